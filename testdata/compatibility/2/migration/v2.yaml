version: 1
root: Vec<Unit>
types:
  Unit:
    was: Actor
    struct:
      hp: {type: u16, was: health}
      mana: {type: Option<u8>, fill: 50}
      state: State
  State:
    enum:
      Resting: {was: Idle}
      Fleeing: {was: [Running], type: f32}
      Hurt: {was: [Hit], damage: {type: u8, was: dmg}}

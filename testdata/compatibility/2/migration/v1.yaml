version: 1
root: Vec<Actor>
types:
  Actor: {struct: {health: u8, cache: any, state: State}}
  State: {enum: {Idle: null, Running: [f32], Hit: {dmg: u8}}}

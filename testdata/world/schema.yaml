# The save format of a small role-playing game. reflectdiff-schema(5) explains each kind and attribute.
version: 1
root: Save
types:
  Save:
    struct:
      saved_at: {type: String, derived: true}       # patched, but only counted in reports
      resources: TypeMap                            # each key names the type of its value
      units: {type: Vec<Unit>, key: id, defines: entities, label: name}
      quests: Map<String, Quest>
      map: Map2d

  Clock: {struct: {day: u32, hour: u8}}
  Seed: {tuple_struct: [u64]}
  Weather: {enum: {Clear: null, Rain: [f32]}}

  Unit:
    struct:
      id: Entity
      name: String
      position: {type: "[f32; 2]", tolerance: 0.001}
      health: Health
      mana: {type: i32, default: 100}               # absent equals 100
      state: State
      target: Option<Entity>
      traits: Set<String>
      bag: Vec<(String, u16)>
      route_cache: {type: any, ignore: true}
  Health: {struct: {current: u16, max: u16}}
  State:
    enum: {Idle: null, Fleeing: [f32], Patrol: {waypoint: u32, loops: bool}}

  Quest: {enum: {Open: null, Done: null, Collecting: {have: u8, need: u8}}}
  Map2d:
    struct:
      width: u32
      tiles: {type: Vec<u8>, grid: width}
      doors: Vec<Door>
  Door: {struct: {x: u32, y: u32, locked: bool}}

rules:
  - {path: map.doors, key: [x, y], unordered: true}

version: 1
types:
  Meters: {tuple_struct: [f32]}
  Pair: {tuple: [u8, u8]}
  Size: {one_of: [u8, String]}
  State:
    enum: {Idle: null, Fleeing: [Meters], Patrol: {waypoint: u32}}

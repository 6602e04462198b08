version: 1
description: Every kind of definition, and every attribute
include: [parts.yaml]
recognize:
  - {has: ["units[*].id"], text: clock, extension: json, root: Save}
root: Save
types:
  Save:
    struct:
      clock: {type: u64, derived: true}
      next_id: {type: u32, counts: entities}
      resources: TypeMap
      units: {type: Vec<Unit>, key: id, defines: entities, label: name, owner: parent}
      doors: any
      width: {type: u8, noise: 0}
      tiles: {type: Vec<u8>, grid: width}
      slots: {type: Vec<char>, positional: true}
      bounds: {type: "[f64; 2]", opaque: true}
      scores: "Map<String, (i8, bool)>"
      note: {type: String, optional: true}
  Unit:
    struct:
      id: Entity
      name: String
      parent: {type: Option<Entity>, parent: true}
      children: {type: Vec<Entity>, children: true, optional: true}
      link: {struct: {to: {type: u32, refers: entities, none: "0", unless: file}, file: String}, partial: true}
      speed: {type: f32, tolerance: 0.01}
      mana: {type: i32, default: 100}
      cache: {type: any, ignore: true}
      traits: Set<String>
      state: Box<State>
    open: true
rules:
  - {path: doors, key: [x, y], unordered: true}

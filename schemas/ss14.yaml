version: 1
description: Space Station 14 maps, formats 2 to 7
recognize:
  - {has: [meta.format, "entities[*].proto"], root: GroupedMap}
  - {has: [meta.format, "entities[*].uid"], root: FlatMap}

root: GroupedMap
types:
  # From format 5 the entities are grouped by prototype.
  GroupedMap: {open: true, struct: {entities: {type: Vec<Group>, key: proto}}}
  Group: {open: true, struct: {entities: Entities}}
  FlatMap: {open: true, struct: {entities: Entities}}
  Entities:
    type: Vec<MapEntity>
    key: uid
    defines: entities
    label: ["components[*].name", type]
    # When a prototype is renamed or split, its entities keep their uids and places.
    retype: type
  MapEntity:
    open: true
    struct:
      uid: Entity
      components: {type: Vec<any>, key: type, optional: true}

rules:
  - path:
      - "**.components[*].parent"
      - "**.components[*].containers.*.ent"
      - "**.components[*].containers.*.ents"
      - "**.components[*].containers.*.entities"
      - "**.components[*].devices"
      - "**.components[*].links"
      - maps
      - orphans
      - nullspace
    refers: entities
    none: invalid
  - {path: "**.components[type=Transform].parent", parent: true}
  # Any component may hold a uid, but nothing outside the components does.
  - {path: ., described: true}
  - {path: "**.components", described: false}
  - {path: ["**.components[type=MapGrid]", "**.components[type=GridAtmosphere]", "**.components[type=DecalGrid]"], described: true}
  - {path: "grids[*].chunks", key: ind}
  - {path: [meta.time, meta.entityCount], derived: true}

version: 1
description: Space Station 14 maps, formats 2 to 7
recognize:
  - {has: [meta.format, "entities[*].proto"], root: GroupedMap}
  - {has: [meta.format, "entities[*].uid"], root: FlatMap}

root: GroupedMap
types:
  # From format 5 the entities are grouped by prototype.
  GroupedMap:
    open: true
    struct:
      grids: {type: Vec<Entity>, optional: true}
      entities: {type: Vec<Group>, key: proto, sorted: proto}
  Group: {open: true, struct: {entities: Entities}}
  # In format 2 the grids have a list of their own, and a grid's entity holds its index.
  FlatMap:
    open: true
    struct:
      grids: {type: Vec<any>, defines: grids, optional: true}
      entities: Entities
  Entities:
    type: Vec<MapEntity>
    key: uid
    sorted: uid
    defines: entities
    new_ids: [1, 2147483647]
    label: ["components[*].name", type]
    # When a prototype is renamed or split, its entities keep their uids and places.
    retype: type
  MapEntity:
    open: true
    struct:
      uid: Entity
      components: {type: Vec<any>, key: type, optional: true, described: false}
      missingComponents: {type: Vec<String>, key: ., optional: true}
  Uid: {type: Entity, refers: entities, none: invalid}

rules:
  # Any component may hold a uid, but outside the components only those declared here do.
  - {path: ., described: true}
  - path:
      - maps
      - orphans
      - nullspace
      - "grids[*].uid"
      - "**.components[*].parent"
      - "**.components[*].containers.*.ent"
      - "**.components[*].containers.*.ents"
      - "**.components[*].containers.*.entities"
      - "**.components[*].configurators"
      - "**.components[*].deviceLists"
      - "**.components[*].devices"
      - "**.components[*].links"
      - "**.components[*].inputs.*[*].uid"
      - "**.components[*].outputs.*[*].uid"
      - "**.components[*].dockedWith"
      - "**.components[*].joints.*.bodyA"
      - "**.components[*].joints.*.bodyB"
      - "**.components[*].*ActionEntity"
    refers: entities
    none: invalid
  - {path: ["**.components[*].linkedPorts", "**.components[*].storedItems"], type: "Map<Uid, any>", described: true}
  # The amounts that maps most often hold, which would otherwise count as possible references.
  - path:
      - "**.components[*].air"
      - "**.components[*].drawRate"
      - "**.components[*].mixture"
      - "**.components[*].powerLoad"
      - "**.components[*].shakeTimes"
      - "**.components[*].startingCharge"
      - "**.components[*].supplyRate"
      - "**.components[*].unspawnedCount"
    described: true
  - {path: "**.components[type=Transform].parent", parent: true}
  - {path: meta.entityCount, computed: {count: entities}}
  - {path: [meta.time, meta.engineVersion, meta.forkVersion], derived: true}

  # A tile is an id from `tilemap`, then a byte each of flags, variant and, from version 7, rotation.
  - {path: tilemap, table: {name: tiles, palette: true}}
  - {path: "grids[*].chunks", key: ind}
  - path: ["grids[*].chunks[*].tiles", "**.components[type=MapGrid].chunks.*.tiles"]
    grid: [16, 16]
    encoded:
      - {when: {version: 7}, bytes: 7}
      - {when: {version: 6}, bytes: 6}
      - {bytes: 4, id_bytes: 2}
    entry_of: tiles
    bits: 32
  - path: ["**.components[type=MapGrid].index", "**.components[*].fixtures[*].shape.grid"]
    refers: grids
    unless: chunks
  - {path: "**.components[type=MapGrid]", described: true}

  # The air on each tile is an index into the grid's gas mixes. Version 2 packs those into bit masks, in `data`.
  - {path: "**.components[type=GridAtmosphere]", scope: gas mixes, described: true}
  - {path: "**.components[type=GridAtmosphere].uniqueMixes", table: {name: gas mixes, palette: true}}
  - {path: "**.components[type=GridAtmosphere].tiles", entry_of: gas mixes}
  - {path: "**.components[type=GridAtmosphere].data", whole: true}
  # Each grid numbers its decals, and of two with one number the game loses one.
  - {path: "**.components[*].chunkCollection", whole: true, described: true}

  # How reports show a map. An entity with no name goes by its prototype.
  - path: ["entities[*].entities[*]", "entities[proto=null]"]
    object:
      name: "components[type=MetaData].name"
      name_beside: proto
      kind: type
      parent: "components[type=Transform].parent"
      parts: components
      part_kind: type
      position: "components[type=Transform].pos"
      implied: [Transform, MetaData]
      routine: [uid, type, parent, name]

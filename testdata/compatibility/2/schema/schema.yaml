version: 1
description: Every attribute that release 1.0.0 did not have, but for those of migration
recognize:
  - {has: [actors], only_entities: true}
types:
  Mood: {enum: [AtEase, OnGuard], any_case: true}
  Span: {tuple_struct: [u8, u8], partial: true}
rules:
  - path: .
    described: true
    assets: {id: guid, local_id: part, sidecar: .meta, sidecar_key: guid, several_ids: false, packed_kinds: false,
             folders: [Assets], first: [.cs], known: {a1: Torch}}
  - {path: actors, key: id, defines: entities, stable: true, new_ids: [100, 199], bits: 16, retype: type, owner: of,
     sorted: id, unique: [name, [x, y]], nonempty: true}
  - {path: "actors[*].mood", type: Mood}
  - {path: "actors[*].span", type: Span}
  - {path: "actors[*].parent", refers: entities, parent: true, none: 0}
  - {path: "actors[*].children", refers: entities, children: true}
  - {path: "actors[*].gear", refers: entities, parts: true}
  - {path: "actors[*].of", refers: entities}
  - {path: "actors[*].order", computed: {rank: [parent]}}
  - {path: "actors[*].turn", whole: true}
  - {path: "actors[*].baked", derived: true, essential: true}
  - {path: "actors[*].frame", depends: sheet}
  - {path: "actors[*].icon.guid", binds: true}
  - {path: "actors[*].watch", refers: entities, prefix: "/actors/", until: /}
  - {path: "actors[*].link", refers: {"actor:": entities}}
  - {path: "actors[*].overrides", json_patch: true}
  - path: "actors[*]"
    object:
      name: name
      kind: type
      parent: parent
      parts: components
      part_kind: type
      part_ids: "gear[*]"
      lists: [children, gear]
      position: .
      y_down: true
      frame: false
      properties: {in: properties, name: name, value: value}
      instance: {of: prefab}
      implied: [Transform]
      routine: [id, order]
      inherited: [layer]
      usual: {visible: true}
      notable: {Light: [colour]}
  - {path: roots, refers: entities, roots: true}
  - {path: count, computed: {count: entities}, unless: frozen}
  - {path: tags, key: .}
  - {path: colours, key: "@"}
  - {path: plugins, key: name, tiebreak: version, until: .}
  - {path: map, scope: tiles}
  - {path: map.palette, table: {name: tiles, by: name, palette: true}}
  - {path: "map.palette[*].uses", computed: uses}
  - {path: map.cells, grid: [width, height], entry_of: tiles, bits: 6, encoded: {bytes: 1, when: {encoding: base64}}}
  - {path: decals, cells: {x: x, y: y, tile: tile, y_up: true}}

version: 1
description: Tiled maps and tilesets in JSON
recognize:
  - {has: [tiledversion]}
  - {has: [layers, tilewidth, orientation]}

rules:
  - {path: ., described: true}
  - {path: "**.layers", key: id, defines: layers, stable: true, label: [name]}
  - {path: "**.layers[*].objects", key: id, defines: entities, stable: true, label: [name, class, type]}
  - {path: nextlayerid, counts: layers, derived: true}
  - {path: nextobjectid, counts: entities, derived: true}

  - {path: "**.properties", key: name, sorted: name}
  # The second path of each pair is for the items of a list.
  - path:
      - "properties[type=object].value"
      - "properties.**.value[type=object].value"
      - "layers.**.properties[type=object].value"
      - "layers.**.value[type=object].value"
      - "tilesets[*].properties[type=object].value"
      - "tilesets[*].properties.**.value[type=object].value"
      - "tilesets[*].tiles[*].properties[type=object].value"
      - "tilesets[*].tiles[*].properties.**.value[type=object].value"
    refers: entities
    none: 0
  # A class may hold references to objects, and only the project's file says where.
  - {path: ["**.properties[type=class].value", "**.value[type=class].value"], described: false}

  # A tile's number is its tileset's `firstgid` plus its place there, which depends on the number of columns. The four
  # highest bits say how it is flipped.
  - path: tilesets
    table: {name: tilesets, id: firstgid, by: [source, name, columns], ranges: true, size: tilecount}
    label: [name, source]
  - path: ["**.layers[*].data", "**.chunks[*].data", "**.layers[*].objects[*].gid"]
    entry_of: tilesets
    bits: 28
    none: 0
  - path: ["**.layers[*].data", "**.chunks[*].data"]
    grid: [width, height]
    encoded:
      - {bytes: 4, compression: zlib, when: {encoding: base64, compression: zlib}}
      - {bytes: 4, compression: gzip, when: {encoding: base64, compression: gzip}}
      - {bytes: 4, compression: zstd, when: {encoding: base64, compression: zstd}}
      - {bytes: 4, when: {encoding: base64}}

  # A layer of an infinite map is as large as its chunks make it.
  - {path: "**.chunks", key: [x, y], sorted: [y, x]}
  - {path: "**.layers[*].startx", computed: {least: [chunks, x]}}
  - {path: "**.layers[*].starty", computed: {least: [chunks, y]}}
  - {path: "**.layers[*].width", computed: {extent: [chunks, x, width]}, unless: data}
  - {path: "**.layers[*].height", computed: {extent: [chunks, y, height]}, unless: data}

  - {path: "**.tiles", key: id, sorted: id, depends: columns}
  # The collision shapes of each tile have ids of their own.
  - {path: "**.objectgroup", scope: shapes}
  - {path: "**.objectgroup.objects", table: {name: shapes, id: id}, label: [name, class, type]}
  - {path: ["**.objectgroup.**.properties[type=object].value", "**.objectgroup.**.value[type=object].value"], entry_of: shapes, none: 0}
  - {path: "**.wangsets", depends: columns}
  # A terrain's tiles name its colours by their places.
  - {path: "**.wangsets[*]", whole: true}

  # How reports show a map: groups hold layers, and layers hold objects.
  - path: "**.layers[*]"
    object:
      name: name
      kind: type
      properties: &properties {in: properties, name: name, value: value}
      routine: [id, name, type, width, height, draworder, encoding, compression]
      usual: {opacity: 1, visible: true}
  - path: "**.layers[*].objects[*]"
    object:
      name: name
      kind: [class, type]
      position: .
      y_down: true
      properties: *properties
      routine: [id, name, class, type]
      usual: {visible: true}

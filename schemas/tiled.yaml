version: 1
description: Tiled maps and tilesets in JSON
recognize:
  - {has: [tiledversion]}
  - {has: [layers, tilewidth, orientation]}

rules:
  - {path: "**.layers", key: id, defines: layers, label: [name]}
  - {path: "**.objects", key: id, defines: entities, label: [name, class, type]}
  - {path: nextlayerid, counts: layers, derived: true}
  - {path: nextobjectid, counts: entities, derived: true}
  - {path: "**.properties", key: name}
  - {path: "**.properties[type=object].value", refers: entities, none: 0}
  - {path: tilesets, key: firstgid, label: [name, source]}
  - {path: "**.tiles", key: id}
  - {path: "**.chunks", key: [x, y]}
  - {path: ["**.layers[*].data", "**.chunks[*].data"], grid: width}

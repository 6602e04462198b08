version: 1
description: Tiled maps and tilesets in JSON
recognize:
  - {has: [tiledversion]}
  - {has: [layers, tilewidth, orientation]}

rules:
  - {path: ., described: true}
  # A class or a list may hold references to objects, and the map does not say where.
  - {path: ["**.properties[type=class].value", "**.properties[type=list].value"], described: false}
  - {path: "**.layers", key: id, defines: layers, stable: true, label: [name]}
  - {path: "**.objects", key: id, defines: entities, stable: true, label: [name, class, type]}
  - {path: nextlayerid, counts: layers, derived: true}
  - {path: nextobjectid, counts: entities, derived: true}
  - {path: "**.properties", key: name}
  - {path: "**.properties[type=object].value", refers: entities, none: 0}
  - {path: tilesets, key: firstgid, label: [name, source]}
  - {path: "**.tiles", key: id}
  - {path: "**.chunks", key: [x, y]}
  - {path: ["**.layers[*].data", "**.chunks[*].data"], grid: [width, height]}

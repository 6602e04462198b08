version: 1
description: glTF 2.0 scenes, whose parts refer to each other by array index
recognize:
  - {has: [asset.version, nodes]}
  - {has: [asset.version, meshes]}
  - {has: [asset.version], extension: gltf}

rules:
  - {path: ., described: true}
  # An extension may hold indices of its own.
  - {path: "**.extensions", described: false}
  - {path: accessors, defines: accessors}
  - {path: buffers, defines: buffers}
  - {path: bufferViews, defines: bufferViews}
  - {path: cameras, defines: cameras}
  - {path: images, defines: images, label: [name, uri]}
  - {path: materials, defines: materials}
  - {path: meshes, defines: meshes}
  - {path: nodes, defines: entities}
  - {path: samplers, defines: samplers}
  - {path: scenes, defines: scenes}
  - {path: skins, defines: skins}
  - {path: textures, defines: textures}

  - path:
      - "meshes[*].primitives[*].attributes"
      - "meshes[*].primitives[*].indices"
      - "meshes[*].primitives[*].targets"
      - "skins[*].inverseBindMatrices"
      - "animations[*].samplers[*].input"
      - "animations[*].samplers[*].output"
    refers: accessors
  - {path: "bufferViews[*].buffer", refers: buffers}
  - {path: "**.bufferView", refers: bufferViews}
  - {path: "nodes[*].camera", refers: cameras}
  - {path: "textures[*].**.source", refers: images}
  - {path: "meshes[*].primitives[*].**.material", refers: materials}
  - {path: "nodes[*].mesh", refers: meshes}
  - path:
      - "nodes[*].children"
      - "scenes[*].nodes"
      - "skins[*].joints"
      - "skins[*].skeleton"
      - "animations[*].channels[*].target.node"
    refers: entities
  - {path: "nodes[*].children", children: true}
  - {path: "scenes[*].nodes", roots: true}
  - {path: "textures[*].sampler", refers: samplers}
  - {path: scene, refers: scenes}
  - {path: "nodes[*].skin", refers: skins}
  - {path: "materials[*].**.*Texture.index", refers: textures}

  # Where the exporter happened to put the data.
  - path: [bufferViews, "**.bufferView", "accessors[*].byteOffset", "buffers[*].byteLength"]
    derived: true
    essential: true
  # Computed from the data.
  - {path: ["accessors[*].min", "accessors[*].max"], derived: true}
  # Parts of two quaternions are no rotation.
  - {path: "nodes[*].rotation", whole: true}
  # Exporters round these differently each time.
  - {path: ["nodes[*].translation", "nodes[*].rotation", "nodes[*].scale", "nodes[*].matrix"], noise: 0.00001}

version: 1
description: glTF 2.0 scenes, whose parts refer to each other by array index
recognize:
  - {has: [asset.version, nodes]}
  - {has: [asset.version, meshes]}
  - {has: [asset.version], extension: gltf}

types:
  ExtensionName: {type: String, refers: used extensions}
  WholeMesh: {whole: true}

rules:
  - {path: ., described: true}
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
  - {path: extensions.EXT_lights_image_based.lights, defines: image-based lights}
  - {path: extensions.KHR_lights_punctual.lights, defines: lights}
  - {path: extensions.KHR_materials_variants.variants, defines: variants}
  - {path: extensions.KHR_xmp_json_ld.packets, defines: packets}

  - path:
      - "animations[*].samplers[*].input"
      - "animations[*].samplers[*].output"
      - "meshes[*].primitives[*].attributes"
      - "meshes[*].primitives[*].indices"
      - "meshes[*].primitives[*].targets"
      - "nodes[*].extensions.EXT_mesh_gpu_instancing.attributes"
      - "skins[*].inverseBindMatrices"
    refers: accessors
  - {path: ["bufferViews[*].buffer", "bufferViews[*].extensions.*_meshopt_compression.buffer"], refers: buffers}
  - path:
      - "accessors[*].bufferView"
      - "accessors[*].sparse.indices.bufferView"
      - "accessors[*].sparse.values.bufferView"
      - "extensions.*.*[*].bufferView"
      - "images[*].bufferView"
      - "meshes[*].primitives[*].extensions.*.bufferView"
    refers: bufferViews
    derived: true
    essential: true
  - {path: "nodes[*].camera", refers: cameras}
  - path:
      - "extensions.EXT_lights_image_based.lights[*].specularImages"
      - "textures[*].extensions.*.source"
      - "textures[*].source"
    refers: images
  - path:
      - "materials[*].extensions.MSFT_lod.ids"
      - "meshes[*].primitives[*].extensions.KHR_materials_variants.mappings[*].material"
      - "meshes[*].primitives[*].material"
    refers: materials
  - {path: "nodes[*].mesh", refers: meshes}
  - path:
      - "animations[*].channels[*].target.node"
      - "nodes[*].extensions.MSFT_lod.ids"
      - "skins[*].joints"
      - "skins[*].skeleton"
    refers: entities
  - {path: "nodes[*].children", refers: entities, children: true, unique: ., nonempty: true}
  - {path: "scenes[*].nodes", refers: entities, roots: true, unique: ., nonempty: true}
  - {path: "textures[*].sampler", refers: samplers}
  - {path: scene, refers: scenes}
  - {path: "nodes[*].skin", refers: skins}
  - path:
      - "materials[*].*Texture.index"
      - "materials[*].extensions.*.*Texture.index"
      - "materials[*].pbrMetallicRoughness.*Texture.index"
    refers: textures
  - {path: "scenes[*].extensions.EXT_lights_image_based.light", refers: image-based lights}
  - {path: "nodes[*].extensions.KHR_lights_punctual.light", refers: lights}
  - {path: "meshes[*].primitives[*].extensions.KHR_materials_variants.mappings[*].variants", refers: variants}
  - {path: "meshes[*].primitives[*].extensions.KHR_materials_variants.mappings", unique: "variants[*]"}
  - {path: [asset.extensions.KHR_xmp_json_ld.packet, "*[*].extensions.KHR_xmp_json_ld.packet"], refers: packets}
  - path: "animations[*].channels[*].target.extensions.KHR_animation_pointer.pointer"
    until: /
    refers:
      /cameras/: cameras
      /extensions/EXT_lights_image_based/lights/: image-based lights
      /extensions/KHR_lights_punctual/lights/: lights
      /materials/: materials
      /meshes/: meshes
      /nodes/: entities
      /scenes/: scenes
      /skins/: skins
      /textures/: textures

  # A primitive has no name, and is known by its geometry.
  - {path: "meshes[*].primitives", key: [attributes.POSITION, indices]}

  # Each animation numbers its own samplers, and may animate a property only once.
  - {path: "animations[*]", scope: animation samplers}
  - {path: "animations[*].samplers", table: {name: animation samplers, palette: true}}
  - {path: "animations[*].channels", key: target}
  - {path: "animations[*].channels[*].sampler", entry_of: animation samplers}

  # An extension must be listed to be used. It may hold indices of its own, unless it is one of those below.
  - {path: extensionsUsed, key: ., unordered: true, defines: used extensions, stable: true}
  - {path: extensionsRequired, key: ., unordered: true, refers: used extensions}
  - {path: "**.extensions", type: "Map<ExtensionName, any>", described: false}
  - path:
      - "**.extensions.EXT_lights_image_based"
      - "**.extensions.EXT_mesh_gpu_instancing"
      - "**.extensions.EXT_meshopt_compression"
      - "**.extensions.EXT_texture_avif"
      - "**.extensions.EXT_texture_webp"
      - "**.extensions.KHR_animation_pointer"
      - "**.extensions.KHR_draco_mesh_compression"
      - "**.extensions.KHR_lights_punctual"
      - "**.extensions.KHR_materials_anisotropy"
      - "**.extensions.KHR_materials_clearcoat"
      - "**.extensions.KHR_materials_diffuse_transmission"
      - "**.extensions.KHR_materials_dispersion"
      - "**.extensions.KHR_materials_emissive_strength"
      - "**.extensions.KHR_materials_ior"
      - "**.extensions.KHR_materials_iridescence"
      - "**.extensions.KHR_materials_pbrSpecularGlossiness"
      - "**.extensions.KHR_materials_sheen"
      - "**.extensions.KHR_materials_specular"
      - "**.extensions.KHR_materials_transmission"
      - "**.extensions.KHR_materials_variants"
      - "**.extensions.KHR_materials_volume"
      - "**.extensions.KHR_texture_basisu"
      - "**.extensions.KHR_texture_transform"
      - "**.extensions.KHR_xmp_json_ld"
      - "**.extensions.MSFT_lod"
    described: true
  # What an application keeps in `extras` is its own business.
  - {path: "**.extras.**.extensions", type: any, described: true}

  # Where the exporter happened to put the data, and what it found there.
  - path: [bufferViews, "accessors[*].byteOffset", "accessors[*].min", "accessors[*].max", "buffers[*].byteLength"]
    derived: true
    essential: true
  # Each of these describes one block of data, or one rotation. Parts of two describe nothing.
  - path:
      - "accessors[*]"
      - "bufferViews[*]"
      - "meshes[*].primitives[*].attributes"
      - "meshes[*].primitives[*].targets"
      - "nodes[*].extensions.EXT_mesh_gpu_instancing"
      - "nodes[*].matrix"
      - "nodes[*].rotation"
      - "skins[*]"
    whole: true
  # The primitives and weights of a mesh must agree on how many morph targets there are, if there are any.
  - {path: "meshes[*]", type: WholeMesh}
  - {path: "meshes[primitives[0].targets=null]", type: any}
  - {path: "nodes[*].matrix", depends: [translation, rotation, scale]}
  # A list may be left out, but may not be empty.
  - path:
      - "*"
      - "animations[*].*"
      - "meshes[*].primitives"
      - "meshes[*].primitives[*].extensions.KHR_materials_variants.mappings"
      - "meshes[*].primitives[*].extensions.KHR_materials_variants.mappings[*].variants"
      - extensions.KHR_lights_punctual.lights
      - extensions.KHR_materials_variants.variants
    nonempty: true
  # Exporters round these differently each time.
  - {path: ["nodes[*].translation", "nodes[*].rotation", "nodes[*].scale", "nodes[*].matrix"], noise: 0.00001}

  # How reports show a scene.
  - path: "nodes[*]"
    object:
      name: name
      children: "children[*]"
      lists: children
      position: translation
      routine: name
      usual: {rotation: [0, 0, 0, 1], scale: [1, 1, 1]}

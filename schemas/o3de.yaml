version: 1
description: O3DE prefabs and levels
recognize:
  - {has: [ContainerEntity.Components]}

rules:
  - {path: ., described: true}
  - {path: Entities, defines: entities, stable: true, label: [Name]}
  - {path: ContainerEntity.Id, refers: entities, defines: entities}
  - {path: Instances, label: [Source]}
  - {path: "**.Components", label: [$type]}
  - {path: "Instances.*.Patches", key: path}
  - path:
      - Entities.*.Id
      - "**.Components.*.Parent Entity"
      - "**.Components.*.Child Entity Order"
    refers: entities
    # No entity, the prefab's own root, or an entity of a nested prefab.
    none: ["", ContainerEntity, "*/*"]
  - {path: "**.Components.*.Parent Entity", parent: true}
  # An override in a nested prefab reaches the entities of this one through `../`.
  - path: "Instances.*.Patches[*].value"
    refers: entities
    prefix: ../
    none: [../, ../ContainerEntity, "../*/*"]

version: 1
description: O3DE prefabs and levels
recognize:
  - {has: [ContainerEntity.Components]}

rules:
  # A nested prefab counts as an entity, so that `Instance_[7]/Entity_[3]` is a reference to it.
  - {path: Entities, defines: entities, stable: true, label: [Name]}
  - {path: Instances, defines: entities, stable: true, label: [Source]}
  - {path: ContainerEntity.Id, refers: entities, defines: entities}
  # Any component may name an entity. Ids are long, so one is known as a reference wherever it stands.
  - {path: [ContainerEntity.Components, Entities.*.Components], label: [$type]}
  - path:
      - Entities.*.Id
      - Entities.*.Components.*.Parent Entity
      - Entities.*.Components.*.Child Entity Order
      - ContainerEntity.Components.*.Child Entity Order
    refers: entities
    until: /
    # No entity, the prefab's own root, or an entity outside the prefab.
    none: ["", ContainerEntity, "../*"]
  - {path: Entities.*.Components.*.Parent Entity, parent: true}
  - {path: [ContainerEntity.Components.*.Child Entity Order, Entities.*.Components.*.Child Entity Order], key: .}
  - {path: Entities.*.Components.*.ComponentOrderEntryArray, key: ComponentId}
  # An asset is named by its `guid` and `subId`, with its path beside them as a hint.
  - {path: [Entities.*.Components.**.assetHint, Entities.*.Components.**.assetId.guid], binds: true}

  # Overrides of a nested prefab. They speak of that prefab's entities, and reach those of this one through `../`.
  - {path: Instances.*.Patches, key: path, json_patch: true, described: true}
  - path: "Instances.*.Patches[*].value"
    refers: entities
    prefix: ../
    until: /
    none: [../, ../ContainerEntity, "../../*"]

  # The editor rounds these anew at each save.
  - {path: [Entities.*.Components.*.Transform Data, "Instances.*.Patches[*].value"], noise: 0.000001}
  # The editor works this out from the entity's own transform and those above it.
  - {path: "**.Components.*.Cached World Transform*", derived: true}
  # This changes at each save, but nothing in the file says what it should be.
  - {path: "**.Components.*.Controller.Configuration.EditorEntityId", derived: true, essential: true}

  # How reports show a level. Children of the prefab's own root are shown at the top.
  - path: [ContainerEntity, Entities.*]
    object:
      name: Name
      parent: Components.*.Parent Entity
      parts: Components
      part_kind: [m_template.$type, $type]
      lists: Child Entity Order
      position: Components.*.Transform Data.Translate
      implied: TransformComponent
      routine:
        [Id, Name, $type, Parent Entity, assetId, loadBehavior, EditorDisabledCompositionComponent,
         EditorEntityIconComponent, EditorEntitySortComponent, EditorInspectorComponent, EditorLockComponent,
         EditorOnlyEntityComponent, EditorPendingCompositionComponent, EditorPrefabComponent, EditorVisibilityComponent]
  - path: Instances.*
    object:
      parent: 'Patches[path="/ContainerEntity/*/Parent Entity"].value'
      instance: {of: Source}
      properties:
        in: Patches
        name: path
        value: [value, op]
        names_object: /ContainerEntity/Name
        places_object: /ContainerEntity/*/Transform Data/Translate
        part_step: Component_*
      routine: Source

version: 1
description: Bevy scenes and worlds (0.12 to 0.19) in RON or JSON, and replies to the remote protocol's world.query
recognize:
  - {has: [resources, entities.*.components]}
  - {has: [entities.*.components.bevy_*]}
  - {has: [resources, "entities[*].id", "entities[*].components"], root: ListedScene}
  - {has: [jsonrpc, "result[*].entity", "result[*].components"], root: QueryReply}
  - {has: ["[0].entity", "[0].components"], root: QueryRows}

root: Scene
types:
  Scene:
    partial: true
    struct:
      resources: TypeMap
      entities:
        type: Map<Entity, SceneEntity>
        defines: entities
        # Name is a string, or a struct when the game is built without Bevy's `serialize` feature.
        label: &name [components.*::Name, components.*::Name.name]
  SceneEntity: {struct: {components: TypeMap}}

  # A scene whose entities are a list, each with its id.
  ListedScene:
    struct:
      resources: TypeMap
      entities: {type: Vec<ListedEntity>, key: id, defines: entities, label: *name}
  ListedEntity: {struct: {id: Entity, components: TypeMap}}

  # The order of the rows follows storage, and means nothing.
  QueryReply: {struct: {result: QueryRows, id: {ignore: true}}, open: true}
  QueryRows: {type: Vec<QueryRow>, key: entity, unordered: true, defines: entities, label: *name}
  QueryRow: {struct: {entity: Entity, components: TypeMap}, open: true}

  bevy_ecs::name::Name: any
  bevy_core::name::Name: {one_of: [String, {struct: {name: String, hash: {type: u64, derived: true}}}]}
  bevy_ecs::hierarchy::ChildOf: &parent {tuple_struct: [Entity], parent: true}
  bevy_ecs::hierarchy::Children: &children {tuple_struct: [Vec<Entity>], children: true}
  bevy_hierarchy::components::parent::Parent: *parent
  bevy_hierarchy::components::children::Children: *children

  # Recomputed every frame from other components.
  bevy_transform::components::global_transform::GlobalTransform: &derived {derived: true}
  bevy_render::view::visibility::InheritedVisibility: *derived
  bevy_render::view::visibility::ViewVisibility: *derived
  bevy_camera::visibility::InheritedVisibility: *derived
  bevy_camera::visibility::ViewVisibility: *derived

version: 1
description: Bevy scenes and worlds (0.12 to 0.19) in RON or JSON, and replies to the remote protocol's world.query
recognize:
  - {has: [resources, entities.*.components]}
  - {has: [entities.*.components.bevy_*]}
  - {has: [resources, "entities[*].id", "entities[*].components"], root: ListedScene}
  - {has: [jsonrpc, "result[*].entity", "result[*].components"], root: QueryReply, only_entities: true}
  - {has: ["[0].entity", "[0].components"], root: QueryRows, only_entities: true}

root: Scene
types:
  Scene:
    partial: true
    struct:
      resources: TypeMap
      entities:
        type: Map<Entity, SceneEntity>
        defines: entities
        # The low half of an id is an index, which counts up from 0 or, from 0.17, down from the top.
        new_ids: &indices [[0, 2147483647], [4294967295, 2147483648]]
        bits: 32
        # Name is a string, or a struct when the game is built without Bevy's `serialize` feature.
        label: &name [components.*::Name, components.*::Name.name]
  SceneEntity:
    struct: {components: TypeMap}
    # How reports show a scene.
    object: &object
      name: *name
      parent:
        - 'components["bevy_ecs::hierarchy::ChildOf"]'
        - 'components["bevy_hierarchy::components::parent::Parent"]'
      parts: components
      lists: ["bevy_*::Children"]
      position: components.bevy_transform*::Transform.translation
      implied: [Transform]
      routine: [id, entity, Name, ChildOf, Parent, Children, TransformTreeChanged]
      usual:
        rotation: [0, 0, 0, 1]
        rotation.w: 1
        scale: [1, 1, 1]
        scale.x: 1
        scale.y: 1
        scale.z: 1
        Visibility: Inherited

  # A scene whose entities are a list, each with its id.
  ListedScene:
    partial: true
    struct:
      resources: TypeMap
      entities: {type: Vec<ListedEntity>, key: id, defines: entities, new_ids: *indices, bits: 32, label: *name}
  ListedEntity: {struct: {id: Entity, components: TypeMap}, object: *object}

  # The order of the rows follows storage, and means nothing.
  QueryReply: {struct: {result: QueryRows, id: {ignore: true}}, open: true}
  QueryRows:
    {type: Vec<QueryRow>, key: entity, unordered: true, defines: entities, new_ids: *indices, bits: 32, label: *name}
  QueryRow: {struct: {entity: Entity, components: TypeMap}, open: true, object: *object}

  bevy_ecs::name::Name: any
  bevy_core::name::Name: {one_of: [String, {struct: {name: String, hash: {type: u64, derived: true}}}]}
  bevy_ecs::hierarchy::ChildOf: &parent {tuple_struct: [Entity], parent: true}
  bevy_ecs::hierarchy::Children: &children {tuple_struct: [Vec<Entity>], children: true}
  bevy_hierarchy::components::parent::Parent: *parent
  bevy_hierarchy::components::children::Children: *children
  bevy_animation::AnimatedBy: &entity {tuple_struct: [Entity]}
  bevy_animation::AnimationTarget: {struct: {player: Entity}, open: true}
  bevy_ui::ui_node::TargetCamera: *entity
  bevy_ui::ui_node::UiTargetCamera: *entity
  bevy_ui::widget::viewport::ViewportNode: {struct: {camera: {refers: entities}}, open: true}
  # A mesh names its joints by their places in this list.
  bevy_mesh::skinning::SkinnedMesh: &skin {struct: {joints: Vec<Entity>}, open: true, whole: true}
  bevy_render::mesh::mesh::skinning::SkinnedMesh: *skin

  # Recomputed every frame from other components.
  bevy_transform::components::global_transform::GlobalTransform: &derived {derived: true}
  bevy_render::view::visibility::InheritedVisibility: *derived
  bevy_render::view::visibility::ViewVisibility: *derived
  bevy_camera::visibility::InheritedVisibility: *derived
  bevy_camera::visibility::ViewVisibility: *derived
  bevy_pbr::light::Cascades: *derived
  bevy_light::cascade::Cascades: *derived
  bevy_ui::ui_node::ComputedNodeTarget: *derived
  bevy_ui::ui_node::ComputedUiTargetCamera: *derived

rules:
  # Parts of two quaternions are no rotation.
  - path:
      - 'entities.*.components["bevy_transform::components::transform::Transform"].rotation'
      - 'entities[*].components["bevy_transform::components::transform::Transform"].rotation'
    whole: true

# What rcheck knows of every release of Bevy. The file of each release has what differs, and the order of its sets.

# Bevy's own crates. Many others also have names that start with bevy_.
crates:
  [bevy, bevy_a11y, bevy_android, bevy_animation, bevy_anti_alias, bevy_app, bevy_asset, bevy_audio, bevy_camera,
   bevy_camera_controller, bevy_clipboard, bevy_color, bevy_core, bevy_core_pipeline, bevy_derive, bevy_dev_tools,
   bevy_diagnostic, bevy_dylib, bevy_ecs, bevy_ecs_macros, bevy_encase_derive, bevy_feathers, bevy_gilrs, bevy_gizmos,
   bevy_gizmos_render, bevy_gltf, bevy_hierarchy, bevy_image, bevy_input, bevy_input_focus, bevy_internal, bevy_light,
   bevy_log, bevy_macro_utils, bevy_material, bevy_math, bevy_mesh, bevy_mikktspace, bevy_pbr, bevy_picking,
   bevy_platform, bevy_post_process, bevy_ptr, bevy_reflect, bevy_remote, bevy_render, bevy_scene, bevy_settings,
   bevy_shader, bevy_solari, bevy_sprite, bevy_sprite_render, bevy_state, bevy_tasks, bevy_text, bevy_time,
   bevy_transform, bevy_ui, bevy_ui_render, bevy_ui_widgets, bevy_utils, bevy_window, bevy_winit,
   bevy_world_serialization]

# What Bevy's own parameters and query terms hold, written as the aliases of a manifest are. Fields that can conflict
# with nothing, such as a Local, are left out.
types:
  # These implement their traits by hand.
  On: []
  Trigger: []
  StaticSystemInput: []
  Gizmos: ["Deferred<GizmoBuffer>", "Res<GizmoConfigStore>"]
  Extract: ["Res<MainWorld>"]  # What it wraps reads another world.
  AssetChanged<A>: ["Changed<A>"]
  RenderEntity: ["&RenderEntity"]
  MainEntity: ["&MainEntity"]
  SystemParamItem<P>: ["P"]
  ComponentIdFor: ["Local"]

  # Functions of Bevy's that games add as systems, each with its parameters.
  log_transitions<S>: ["MessageReader<StateTransitionEvent<S>>"]
  last_transition<S>: ["MessageReader<StateTransitionEvent<S>>"]
  save_to_disk: ["On"]
  checkbox_self_update: ["On", "Commands"]
  slider_self_update: ["On", "Commands"]
  spawn: ["&mut World"]  # The method that makes a system of a scene's function.

  # These are derived, or are aliases.
  Diagnostics: ["Res<DiagnosticsStore>", "Deferred<DiagnosticsBuffer>"]
  DirectionalNavigation: ["ResMut<InputFocus>", "Res<DirectionalNavigationMap>"]
  FallbackImageMsaa:
    - "ResMut<FallbackImageFormatMsaaCache>"
    - "Res<RenderDevice>"
    - "Res<RenderQueue>"
    - "Res<DefaultImageSampler>"
  IsFocusedHelper: ["Query<&ChildOf>", "Option<Res<InputFocus>>", "Option<Res<InputFocusVisible>>"]
  MeshRayCast:
    - "Res<Assets<Mesh>>"
    - "Query<(Read<InheritedVisibility>, Read<ViewVisibility>, Read<Aabb>, Read<GlobalTransform>, Entity),
      Or<(With<Mesh3d>, With<Mesh2d>, With<SimplifiedMesh>)>>"
    - "Query<(Option<Read<Mesh2d>>, Option<Read<Mesh3d>>, Option<Read<SimplifiedMesh>>, Has<RayCastBackfaces>,
      Read<GlobalTransform>), Or<(With<Mesh3d>, With<Mesh2d>, With<SimplifiedMesh>)>>"
  NameOrEntity: ["Option<&Name>", "Entity"]
  PointerTraversal: ["Option<&ChildOf>", "Option<&Window>"]
  TabNavigation:
    - "Query<(Entity, &TabGroup, &Children)>"
    - "Query<(Entity, Option<&TabIndex>, Option<&Children>), Without<TabGroup>>"
    - "Query<&ChildOf>"
  Text2dReader: ["TextReader<Text2d>"]
  Text2dWriter: ["TextWriter<Text2d>"]
  TextUiReader: ["TextReader<Text>"]
  TextUiWriter: ["TextWriter<Text>"]
  TransformHelper: ["Query<&ChildOf>", "Query<&Transform>"]
  UiCameraMap: ["Query<RenderEntity>"]
  UiChildren: ["Query<Option<&Children>, With<Node>>", "Query<Entity, Changed<Children>>", "Query<&ChildOf>"]
  UiRootNodes: ["Query<Entity, (With<Node>, Without<ChildOf>)>"]
  WindowTraversal: ["Option<&ChildOf>", "Option<&Window>"]

# What rcheck knows of Bevy 0.19 beyond bevy.yaml, from the source of 0.19.1.

types:
  AutoDirectionalNavigator:
    - "DirectionalNavigation"
    - "Res<AutoNavigationConfig>"
    - "Query<(Entity, &ComputedUiTargetCamera, &ComputedNode, &UiGlobalTransform, &InheritedVisibility),
      With<AutoDirectionalNavigation>>"
    - "Query<(Entity, &ComputedUiTargetCamera, &ComputedNode, &UiGlobalTransform), With<AutoDirectionalNavigation>>"
  DefaultUiCamera:
    - "Query<(Entity, &Camera, &RenderTarget)>"
    - "Query<Entity, (With<Camera>, With<IsDefaultUiCamera>)>"
    - "Query<Entity, With<PrimaryWindow>>"
  FlushCommands: ["ResMut<PendingCommandBuffers>", "Res<RenderQueue>"]
  PickingMessageWriters:
    - "MessageWriter<Pointer<Cancel>>"
    - "MessageWriter<Pointer<Click>>"
    - "MessageWriter<Pointer<Press>>"
    - "MessageWriter<Pointer<DragDrop>>"
    - "MessageWriter<Pointer<DragEnd>>"
    - "MessageWriter<Pointer<DragEnter>>"
    - "MessageWriter<Pointer<Drag>>"
    - "MessageWriter<Pointer<DragLeave>>"
    - "MessageWriter<Pointer<DragOver>>"
    - "MessageWriter<Pointer<DragStart>>"
    - "MessageWriter<Pointer<Scroll>>"
    - "MessageWriter<Pointer<Move>>"
    - "MessageWriter<Pointer<Out>>"
    - "MessageWriter<Pointer<Over>>"
    - "MessageWriter<Pointer<Leave>>"
    - "MessageWriter<Pointer<Enter>>"
    - "MessageWriter<Pointer<Release>>"
  PopulatedMessageReader<M>: ["MessageReader<M>"]
  RenderContext: ["Deferred<RenderContextState>", "Res<RenderDevice>", "Option<Res<DiagnosticsRecorder>>"]
  TextReader<R>:
    - "Query<(&R, &TextFont, &TextColor, &LineHeight, &LetterSpacing, Option<&Children>)>"
    - "Query<(&TextSpan, &TextFont, &TextColor, &LineHeight, &LetterSpacing, Option<&Children>)>"
  TextWriter<R>:
    - "ResMut<TextIterScratch>"
    - "Query<(&mut R, &mut TextFont, &mut TextColor, &mut LineHeight, &mut LetterSpacing), Without<TextSpan>>"
    - "Query<(&mut TextSpan, &mut TextFont, &mut TextColor, &mut LineHeight, &mut LetterSpacing), Without<R>>"
    - "Query<&Children>"
  "ViewQuery<D, F = ()>": ["Res<CurrentView>", "Query<D, F>"]
  listbox_update_selection: ["On", "Query<&ChildOf>", "Query<&Children>", "Commands"]
  radio_self_update: ["On", "Query<&Children, With<RadioGroup>>", "Query<Entity, With<RadioButton>>", "Commands"]

# For each schedule, the sets of Bevy's default plugins, and how they are ordered. The main App's schedules also have
# those of Bevy's systems that carry order from one set to another.
sets:
  Core2d:
    Core2dSystems::EarlyPostProcess: {before: [Core2dSystems::PostProcess]}
    Core2dSystems::MainPass: {before: [Core2dSystems::EarlyPostProcess]}
    Core2dSystems::PostProcess: {}
    Core2dSystems::Prepass: {before: [Core2dSystems::MainPass]}
  Core3d:
    Core3dSystems::EarlyPostProcess: {before: [Core3dSystems::PostProcess]}
    Core3dSystems::MainPass: {before: [Core3dSystems::EarlyPostProcess]}
    Core3dSystems::PostProcess: {}
    Core3dSystems::Prepass: {before: [Core3dSystems::MainPass]}
  ExtractSchedule:
    AssetExtractionSystems: {}
    DirtySpecializationSystems::CheckForChanges: {before: [DirtySpecializationSystems::CheckForRemovals]}
    DirtySpecializationSystems::CheckForRemovals: {}
    DirtySpecializationSystems::Clear: {before: [DirtySpecializationSystems::CheckForChanges]}
    MaterialExtractionSystems: {}
    MeshExtractionSystems: {}
    RenderSystems::Cleanup: {}
    RenderUiSystems::ExtractBackgrounds: {before: [RenderUiSystems::ExtractImages]}
    RenderUiSystems::ExtractBorders: {before: [RenderUiSystems::ExtractTextBackgrounds]}
    RenderUiSystems::ExtractBoxShadows: {before: [RenderUiSystems::ExtractBackgrounds]}
    RenderUiSystems::ExtractCameraViews: {before: [RenderUiSystems::ExtractBoxShadows]}
    RenderUiSystems::ExtractCursor: {before: [RenderUiSystems::ExtractDebug]}
    RenderUiSystems::ExtractDebug: {}
    RenderUiSystems::ExtractGradient: {}
    RenderUiSystems::ExtractImages: {before: [RenderUiSystems::ExtractTextureSlice]}
    RenderUiSystems::ExtractText: {before: [RenderUiSystems::ExtractCursor]}
    RenderUiSystems::ExtractTextBackgrounds: {before: [RenderUiSystems::ExtractTextShadows]}
    RenderUiSystems::ExtractTextShadows: {before: [RenderUiSystems::ExtractText]}
    RenderUiSystems::ExtractTextureSlice: {before: [RenderUiSystems::ExtractBorders]}
    RenderUiSystems::ExtractViewportNodes: {}
    SpriteSystems::ExtractSprites: {}
  First:
    MessageUpdateSystems: {before: [PickingSystems::Input, PickingSystems::PostInput]}
    PickingSystems::Input: {before: [PickingSystems::PostInput]}
    PickingSystems::PostInput: {}
    TimeSystems: {before: [PickingSystems::Input, PickingSystems::PostInput]}
    mouse_pick_events: {in_set: [PickingSystems::Input], before: [touch_pick_events]}
    touch_pick_events: {in_set: [PickingSystems::Input]}
  Last:
    ExitSystems: {}
    GizmoMeshSystems: {}
    ValidateParentHasComponentSystems: {}
  PostStartup:
    CameraUpdateSystems: {}
    TransformSystems::Propagate: {}
    mark_dirty_trees: {in_set: [TransformSystems::Propagate], before: [propagate_parent_transforms]}
    propagate_parent_transforms: {in_set: [TransformSystems::Propagate], before: [sync_simple_transforms]}
    sync_simple_transforms: {in_set: [TransformSystems::Propagate]}
  PostUpdate:
    AccessibilitySystems::Update: {}
    AmbiguousWithText: {}
    AmbiguousWithUpdateText2dLayout: {}
    AnimationSystems: {before: [UiSystems::Prepare, update_text2d_layout]}
    AssetEventSystems: {before: [VisibilitySystems::CalculateBounds]}
    AudioPlaybackSystems: {}
    CameraUpdateSystems:
      before: [UiSystems::Prepare, assign_objects_to_clusters, build_directional_light_cascades, update_text2d_layout]
    EditableTextSystems: {in_set: [UiSystems::Content]}
    FrustumGizmoSystems: {}
    ImeSystems::UpdatePosition: {}
    InputFocusSystems::FocusChangeEvents: {before: [update_accessibility_nodes]}
    "PropagateSet<ComputedUiRenderTargetInfo>": {in_set: [UiSystems::Propagate]}
    "PropagateSet<ComputedUiTargetCamera>": {in_set: [UiSystems::Propagate]}
    RumbleSystems: {}
    SimulationLightSystems::AssignLightsToClusters: {before: [TransformGizmoRenderStep, update_spot_light_frusta]}
    SimulationLightSystems::CheckLightVisibility: {}
    SimulationLightSystems::UpdateBounds: {}
    SimulationLightSystems::UpdateDirectionalLightCascades: {before: [update_directional_light_frusta]}
    SimulationLightSystems::UpdateLightFrusta: {before: [check_point_light_mesh_visibility]}
    SpriteSystems::ComputeSlices: {}
    TransformGizmoRenderStep: {}
    TransformSystems::Propagate:
      before: [AudioPlaybackSystems, VisibilitySystems::CalculateBounds, VisibilitySystems::UpdateFrusta,
        VisibilitySystems::VisibilityPropagate, assign_objects_to_clusters, build_directional_light_cascades,
        check_point_light_mesh_visibility,
        "propagate_transforms_for<Or<(With<TransformGizmoRoot>, With<GizmoOverlayCamera>, With<TransformGizmoMeshMarker>)>>",
        update_directional_light_frusta, update_frusta, update_gizmo_meshes, update_spot_light_bounding_spheres,
        update_spot_light_frusta]
    UiSystems::Content: {before: [UiSystems::Layout]}
    UiSystems::Layout: {before: [UiSystems::PostLayout]}
    UiSystems::PostLayout: {}
    UiSystems::Prepare: {before: [UiSystems::Propagate]}
    UiSystems::Propagate: {before: [UiSystems::Content]}
    UiSystems::Stack: {}
    VisibilitySystems::CalculateBounds:
      before: [VisibilitySystems::CheckVisibility, check_point_light_mesh_visibility]
    VisibilitySystems::CheckVisibility:
      before: [VisibilitySystems::MarkNewlyHiddenEntitiesInvisible, assign_objects_to_clusters,
        check_point_light_mesh_visibility, update_directional_light_frusta]
    VisibilitySystems::MarkNewlyHiddenEntitiesInvisible: {}
    VisibilitySystems::UpdateFrusta: {before: [VisibilitySystems::CheckVisibility, draw_all_frustum_gizmos]}
    VisibilitySystems::VisibilityPropagate:
      before: [VisibilitySystems::CheckVisibility,
        "propagate_transforms_for<Or<(With<TransformGizmoRoot>, With<GizmoOverlayCamera>, With<TransformGizmoMeshMarker>)>>",
        update_gizmo_meshes]
    advance_animations: {in_set: [AnimationSystems], before: [TransformSystems::Propagate, animate_targets]}
    advance_transitions: {in_set: [AnimationSystems], before: [TransformSystems::Propagate, advance_animations]}
    animate_targets:
      in_set: [AnimationSystems]
      before: [TransformSystems::Propagate, trigger_untargeted_animation_events]
    apply_queued_select_all: {in_set: [UiSystems::PostLayout], before: [update_editable_text_layout]}
    apply_text_edits: {in_set: [EditableTextSystems], before: [update_text2d_layout]}
    assign_objects_to_clusters: {in_set: [SimulationLightSystems::AssignLightsToClusters]}
    build_directional_light_cascades:
      in_set: [SimulationLightSystems::UpdateDirectionalLightCascades]
      before: [TransformGizmoRenderStep]
    calculate_bounds: {in_set: [VisibilitySystems::CalculateBounds], before: [update_skinned_mesh_bounds]}
    calculate_bounds_2d: {in_set: [VisibilitySystems::CalculateBounds], before: [calculate_bounds_2d_sprite_mesh]}
    calculate_bounds_2d_sprite_mesh: {in_set: [VisibilitySystems::CalculateBounds]}
    calculate_bounds_text2d: {in_set: [VisibilitySystems::CalculateBounds]}
    camera_system:
      in_set: [CameraUpdateSystems]
      before: [AssetEventSystems,
        "propagate_transforms_for<Or<(With<TransformGizmoRoot>, With<GizmoOverlayCamera>, With<TransformGizmoMeshMarker>)>>",
        update_frusta, update_gizmo_meshes]
    check_point_light_mesh_visibility:
      in_set: [SimulationLightSystems::CheckLightVisibility]
      before: [VisibilitySystems::MarkNewlyHiddenEntitiesInvisible]
    check_visibility_cpu_culling:
      in_set: [VisibilitySystems::CheckVisibility]
      before:
        ["propagate_transforms_for<Or<(With<TransformGizmoRoot>, With<GizmoOverlayCamera>, With<TransformGizmoMeshMarker>)>>",
        update_gizmo_meshes]
    check_visibility_ranges: {in_set: [VisibilitySystems::CheckVisibility], before: [check_visibility_cpu_culling]}
    compute_slices_on_asset_event: {in_set: [SpriteSystems::ComputeSlices], before: [AssetEventSystems]}
    draw_all_frustum_gizmos: {in_set: [FrustumGizmoSystems]}
    expire_completed_transitions: {in_set: [AnimationSystems], before: [TransformSystems::Propagate]}
    label_changed: {in_set: [UiSystems::PostLayout], before: [AccessibilitySystems::Update, sync_bounds_and_transforms]}
    mark_dirty_trees: {in_set: [TransformSystems::Propagate], before: [propagate_parent_transforms]}
    position_popover: {in_set: [UiSystems::Layout], before: [update_scrollbar_thumb]}
    "propagate_inherited<ComputedUiRenderTargetInfo, (), ChildOf>":
      in_set: ["PropagateSet<ComputedUiRenderTargetInfo>"]
      before: ["propagate_output<ComputedUiRenderTargetInfo, ()>"]
    "propagate_inherited<ComputedUiTargetCamera, (), ChildOf>":
      in_set: ["PropagateSet<ComputedUiTargetCamera>"]
      before: ["propagate_output<ComputedUiTargetCamera, ()>"]
    "propagate_output<ComputedUiRenderTargetInfo, ()>": {in_set: ["PropagateSet<ComputedUiRenderTargetInfo>"]}
    "propagate_output<ComputedUiTargetCamera, ()>": {in_set: ["PropagateSet<ComputedUiTargetCamera>"]}
    propagate_parent_transforms: {in_set: [TransformSystems::Propagate], before: [sync_simple_transforms]}
    "propagate_transforms_for<Or<(With<TransformGizmoRoot>, With<GizmoOverlayCamera>, With<TransformGizmoMeshMarker>)>>":
      in_set: [TransformGizmoRenderStep]
    propagate_ui_target_cameras: {in_set: [UiSystems::Prepare], before: [TransformGizmoRenderStep]}
    scroll_editable_text:
      in_set: [UiSystems::PostLayout]
      before: [InputFocusSystems::FocusChangeEvents, update_ime_position]
    sync_bounds_and_transforms: {in_set: [UiSystems::PostLayout], before: [AccessibilitySystems::Update]}
    sync_simple_transforms: {in_set: [TransformSystems::Propagate]}
    thread_animation_graphs:
      in_set: [AnimationSystems]
      before: [AssetEventSystems, TransformSystems::Propagate, advance_transitions]
    trigger_untargeted_animation_events:
      in_set: [AnimationSystems]
      before: [TransformSystems::Propagate, expire_completed_transitions]
    ui_layout_system: {in_set: [UiSystems::Layout], before: [position_popover, update_scrollbar_thumb]}
    update_accessibility_nodes: {in_set: [AccessibilitySystems::Update]}
    update_directional_light_frusta: {in_set: [SimulationLightSystems::UpdateLightFrusta]}
    update_editable_text_content_size:
      in_set: [UiSystems::Content]
      before: [EditableTextSystems, update_editable_text_styles]
    update_editable_text_layout:
      in_set: [UiSystems::PostLayout]
      before: [AssetEventSystems, InputFocusSystems::FocusChangeEvents, scroll_editable_text, update_ime_position]
    update_editable_text_styles: {in_set: [UiSystems::Content], before: [EditableTextSystems]}
    update_frusta: {in_set: [VisibilitySystems::UpdateFrusta]}
    update_gizmo_meshes:
      in_set: [TransformGizmoRenderStep]
      before:
        ["propagate_transforms_for<Or<(With<TransformGizmoRoot>, With<GizmoOverlayCamera>, With<TransformGizmoMeshMarker>)>>"]
    update_image_content_size_system: {in_set: [AmbiguousWithText, AmbiguousWithUpdateText2dLayout, UiSystems::Content]}
    update_ime_position:
      in_set: [ImeSystems::UpdatePosition, UiSystems::PostLayout]
      before: [AccessibilitySystems::Update]
    "update_removed_limit<ComputedUiRenderTargetInfo, (), ChildOf>":
      in_set: ["PropagateSet<ComputedUiRenderTargetInfo>"]
      before: ["propagate_inherited<ComputedUiRenderTargetInfo, (), ChildOf>"]
    "update_removed_limit<ComputedUiTargetCamera, (), ChildOf>":
      in_set: ["PropagateSet<ComputedUiTargetCamera>"]
      before: ["propagate_inherited<ComputedUiTargetCamera, (), ChildOf>"]
    update_scrollbar_thumb: {in_set: [UiSystems::Layout]}
    update_skinned_mesh_bounds: {in_set: [VisibilitySystems::CalculateBounds]}
    "update_source<ComputedUiRenderTargetInfo, (), ChildOf>":
      in_set: ["PropagateSet<ComputedUiRenderTargetInfo>"]
      before: ["update_removed_limit<ComputedUiRenderTargetInfo, (), ChildOf>"]
    "update_source<ComputedUiTargetCamera, (), ChildOf>":
      in_set: ["PropagateSet<ComputedUiTargetCamera>"]
      before: ["update_removed_limit<ComputedUiTargetCamera, (), ChildOf>"]
    update_spot_light_bounding_spheres:
      in_set: [SimulationLightSystems::UpdateBounds]
      before: [VisibilitySystems::UpdateFrusta]
    update_spot_light_frusta: {in_set: [SimulationLightSystems::UpdateLightFrusta], before: [FrustumGizmoSystems]}
    update_text2d_layout: {before: [AssetEventSystems, TransformGizmoRenderStep, calculate_bounds_text2d]}
    update_viewport_render_target_size:
      in_set: [AmbiguousWithText, AmbiguousWithUpdateText2dLayout, UiSystems::PostLayout]
    window_closed: {in_set: [AccessibilitySystems::Update], before: [update_accessibility_nodes]}
  PreUpdate:
    AssetTrackingSystems: {}
    ImeSystems::HandleEvents: {}
    ImeSystems::ToggleWindowIMEInput: {}
    InputFocusSystems::Dispatch: {before: [listen_for_ime_input_when_text_input_focused, on_ime_input]}
    InputSystems:
      before: ["dispatch_focused_input<GamepadButtonChangedEvent>", "dispatch_focused_input<KeyboardInput>",
        "dispatch_focused_input<MouseWheel>", listen_for_ime_input_when_text_input_focused, on_ime_input,
        ui_focus_system]
    PickingSystems::Backend: {before: [PickingSystems::Hover]}
    PickingSystems::Hover: {before: [PickingSystems::PostHover]}
    PickingSystems::Last: {}
    PickingSystems::PostHover: {before: [PickingSystems::Last]}
    PickingSystems::ProcessInput: {before: [PickingSystems::Backend]}
    UiSystems::Focus: {before: [listen_for_ime_input_when_text_input_focused, on_ime_input]}
    PointerInput::receive: {in_set: [PickingSystems::ProcessInput], before: [RayMap::repopulate]}
    RayMap::repopulate: {in_set: [PickingSystems::ProcessInput]}
    "dispatch_focused_input<GamepadButtonChangedEvent>":
      in_set: [InputFocusSystems::Dispatch]
      before: ["dispatch_focused_input<MouseWheel>"]
    "dispatch_focused_input<KeyboardInput>":
      in_set: [InputFocusSystems::Dispatch]
      before: ["dispatch_focused_input<GamepadButtonChangedEvent>"]
    "dispatch_focused_input<MouseWheel>": {in_set: [InputFocusSystems::Dispatch]}
    gamepad_connection_system: {in_set: [InputSystems], before: [gamepad_event_processing_system]}
    gamepad_event_processing_system: {in_set: [InputSystems]}
    generate_hovermap: {in_set: [PickingSystems::Hover], before: [update_interactions]}
    listen_for_ime_input_when_text_input_focused: {in_set: [ImeSystems::ToggleWindowIMEInput]}
    on_ime_input: {in_set: [ImeSystems::HandleEvents]}
    pointer_events: {in_set: [PickingSystems::Hover]}
    ui_focus_system: {in_set: [UiSystems::Focus]}
    update_interactions: {in_set: [PickingSystems::Hover], before: [update_is_directly_hovered]}
    update_is_directly_hovered: {in_set: [PickingSystems::Hover], before: [pointer_events]}
  Render:
    GizmoRenderSystems::QueueLineGizmos2d: {in_set: [RenderSystems::Queue]}
    GizmoRenderSystems::QueueLineGizmos3d: {in_set: [RenderSystems::Queue]}
    RenderSystems::Cleanup: {before: [RenderSystems::PostCleanup]}
    RenderSystems::CreateViews: {before: [RenderSystems::Specialize]}
    RenderSystems::ExtractCommands: {before: [RenderSystems::PrepareAssets, RenderSystems::PrepareMeshes]}
    RenderSystems::PhaseSort: {before: [RenderSystems::Prepare]}
    RenderSystems::PostCleanup: {}
    RenderSystems::Prepare: {before: [RenderSystems::Render]}
    RenderSystems::PrepareAssets: {before: [RenderSystems::PrepareMeshes]}
    RenderSystems::PrepareBindGroups: {in_set: [RenderSystems::Prepare]}
    RenderSystems::PrepareMeshes: {before: [RenderSystems::CreateViews, RenderSystems::Prepare]}
    RenderSystems::PrepareResources:
      in_set: [RenderSystems::Prepare]
      before: [RenderSystems::PrepareResourcesBatchPhases]
    RenderSystems::PrepareResourcesBatchPhases:
      in_set: [RenderSystems::Prepare]
      before: [RenderSystems::PrepareResourcesWritePhaseBuffers]
    RenderSystems::PrepareResourcesCollectPhaseBuffers:
      in_set: [RenderSystems::Prepare]
      before: [RenderSystems::PrepareResourcesFlush]
    RenderSystems::PrepareResourcesFlush: {in_set: [RenderSystems::Prepare], before: [RenderSystems::PrepareBindGroups]}
    RenderSystems::PrepareResourcesWritePhaseBuffers:
      in_set: [RenderSystems::Prepare]
      before: [RenderSystems::PrepareResourcesCollectPhaseBuffers]
    RenderSystems::PrepareViews: {before: [RenderSystems::Queue]}
    RenderSystems::Queue: {before: [RenderSystems::PhaseSort]}
    RenderSystems::QueueMeshes: {in_set: [RenderSystems::Queue], before: [RenderSystems::QueueSweep]}
    RenderSystems::QueueSweep: {in_set: [RenderSystems::Queue]}
    RenderSystems::Render: {before: [RenderSystems::Cleanup]}
    RenderSystems::Specialize: {before: [RenderSystems::PrepareViews]}
  RenderGraph:
    RenderGraphSystems::Begin: {before: [RenderGraphSystems::Render]}
    RenderGraphSystems::Finish: {}
    RenderGraphSystems::Render: {before: [RenderGraphSystems::Submit]}
    RenderGraphSystems::Submit: {before: [RenderGraphSystems::Finish]}
  RenderStartup:
    MeshPipelineSystems: {}
  RunFixedMainLoop:
    RunFixedMainLoopSystems::AfterFixedMainLoop: {}
    RunFixedMainLoopSystems::BeforeFixedMainLoop: {before: [RunFixedMainLoopSystems::FixedMainLoop]}
    RunFixedMainLoopSystems::FixedMainLoop: {before: [RunFixedMainLoopSystems::AfterFixedMainLoop]}
  SpawnScene:
    SceneSpawnerSystems::SceneSpawn: {}
    SceneSpawnerSystems::WorldInstanceSpawn: {before: [resolve_scene_patches, spawn_queued]}
    resolve_scene_patches: {in_set: [SceneSpawnerSystems::SceneSpawn], before: [spawn_queued]}
    spawn_queued: {in_set: [SceneSpawnerSystems::SceneSpawn]}
    world_instance_spawner: {in_set: [SceneSpawnerSystems::WorldInstanceSpawn], before: [world_instance_spawner_system]}
    world_instance_spawner_system: {in_set: [SceneSpawnerSystems::WorldInstanceSpawn]}

# The default plugins allow ambiguities over these, whatever their type arguments.
allow_ambiguous:
  [AccessibilityNode, Assets, BatchedInstanceBuffer, BatchedInstanceBuffers, DirtySpecializations,
   DirtyWireframeSpecializations, ErasedRenderAssets, ExtractedUiNodes, GizmoHandles, IndirectParametersBuffers,
   MainWorld, MaterialBindGroupAllocators, PendingMeshMaterial2dQueues, PendingMeshMaterialQueues, PendingShadowQueues,
   RenderAssets, RenderMaterial2dBindGroupIds, RenderMaterial2dIds, RenderMaterialBindings, RenderMaterialInstances,
   RenderMesh2dInstances, SpecializedRenderPipelines, TextureCache, ViewBinnedRenderPhases, ViewSortedRenderPhases]

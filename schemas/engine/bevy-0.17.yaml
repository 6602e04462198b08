# What rcheck knows of Bevy 0.17 beyond bevy.yaml, from the source of 0.17.3.

types:
  DefaultUiCamera:
    - "Query<(Entity, &Camera)>"
    - "Query<Entity, (With<Camera>, With<IsDefaultUiCamera>)>"
    - "Query<Entity, With<PrimaryWindow>>"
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
    - "MessageWriter<Pointer<Release>>"
  TextReader<R>:
    - "Query<(&R, &TextFont, &TextColor, Option<&Children>)>"
    - "Query<(&TextSpan, &TextFont, &TextColor, Option<&Children>)>"
  TextWriter<R>:
    - "ResMut<TextIterScratch>"
    - "Query<(&mut R, &mut TextFont, &mut TextColor), Without<TextSpan>>"
    - "Query<(&mut TextSpan, &mut TextFont, &mut TextColor), Without<R>>"
    - "Query<&Children>"

# For each schedule, the sets of Bevy's default plugins, and how they are ordered. The main App's schedules also have
# those of Bevy's systems that carry order from one set to another.
sets:
  ExtractSchedule:
    AssetExtractionSystems: {}
    MaterialExtractEntitiesNeedingSpecializationSystems: {}
    MaterialExtractionSystems: {}
    MeshExtractionSystems: {}
    RenderUiSystems::ExtractBackgrounds: {before: [RenderUiSystems::ExtractImages]}
    RenderUiSystems::ExtractBorders: {before: [RenderUiSystems::ExtractTextBackgrounds]}
    RenderUiSystems::ExtractBoxShadows: {before: [RenderUiSystems::ExtractBackgrounds]}
    RenderUiSystems::ExtractCameraViews: {before: [RenderUiSystems::ExtractBoxShadows]}
    RenderUiSystems::ExtractDebug: {}
    RenderUiSystems::ExtractGradient: {}
    RenderUiSystems::ExtractImages: {before: [RenderUiSystems::ExtractTextureSlice]}
    RenderUiSystems::ExtractText: {before: [RenderUiSystems::ExtractDebug]}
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
    GizmoMeshSystems: {}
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
    AnimationSystems:
      before: [UiSystems::Prepare, calculate_bounds_text2d, "detect_text_needs_rerender<Text2d>", update_text2d_layout]
    AssetEventSystems: {}
    AudioPlaybackSystems: {}
    CameraUpdateSystems:
      before: [UiSystems::Prepare, add_clusters, assign_objects_to_clusters, clear_directional_light_cascades,
        update_text2d_layout]
    InheritWeightSystems: {}
    "PropagateSet<ComputedUiRenderTargetInfo>": {in_set: [UiSystems::Propagate]}
    "PropagateSet<ComputedUiTargetCamera>": {in_set: [UiSystems::Propagate]}
    RumbleSystems: {}
    SimulationLightSystems::AddClusters: {before: [SimulationLightSystems::AssignLightsToClusters]}
    SimulationLightSystems::AssignLightsToClusters: {before: [update_spot_light_frusta]}
    SimulationLightSystems::CheckLightVisibility: {}
    SimulationLightSystems::UpdateDirectionalLightCascades: {before: [update_directional_light_frusta]}
    SimulationLightSystems::UpdateLightFrusta: {before: [check_point_light_mesh_visibility]}
    SpriteSystems::ComputeSlices: {}
    Text2dUpdateSystems: {}
    TransformSystems::Propagate:
      before: [AudioPlaybackSystems, VisibilitySystems::CalculateBounds, VisibilitySystems::UpdateFrusta,
        VisibilitySystems::VisibilityPropagate, assign_objects_to_clusters, check_point_light_mesh_visibility,
        clear_directional_light_cascades, update_directional_light_frusta, update_frusta, update_spot_light_frusta]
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
    VisibilitySystems::UpdateFrusta: {before: [VisibilitySystems::CheckVisibility]}
    VisibilitySystems::VisibilityPropagate: {before: [VisibilitySystems::CheckVisibility]}
    add_clusters: {in_set: [SimulationLightSystems::AddClusters]}
    advance_animations: {in_set: [AnimationSystems], before: [TransformSystems::Propagate, animate_targets]}
    advance_transitions: {in_set: [AnimationSystems], before: [TransformSystems::Propagate, advance_animations]}
    animate_targets:
      in_set: [AnimationSystems]
      before: [InheritWeightSystems, TransformSystems::Propagate, trigger_untargeted_animation_events]
    assign_objects_to_clusters: {in_set: [SimulationLightSystems::AssignLightsToClusters]}
    build_directional_light_cascades: {in_set: [SimulationLightSystems::UpdateDirectionalLightCascades]}
    calculate_bounds_text2d: {in_set: [Text2dUpdateSystems, VisibilitySystems::CalculateBounds]}
    camera_system: {in_set: [CameraUpdateSystems], before: [AssetEventSystems, update_frusta]}
    check_point_light_mesh_visibility:
      in_set: [SimulationLightSystems::CheckLightVisibility]
      before: [VisibilitySystems::MarkNewlyHiddenEntitiesInvisible]
    check_visibility: {in_set: [VisibilitySystems::CheckVisibility]}
    check_visibility_ranges: {in_set: [VisibilitySystems::CheckVisibility], before: [check_visibility]}
    clear_directional_light_cascades:
      in_set: [SimulationLightSystems::UpdateDirectionalLightCascades]
      before: [build_directional_light_cascades]
    compute_slices_on_asset_event: {in_set: [SpriteSystems::ComputeSlices], before: [AssetEventSystems]}
    "detect_text_needs_rerender<Text2d>": {in_set: [Text2dUpdateSystems], before: [update_text2d_layout]}
    "detect_text_needs_rerender<Text>": {in_set: [UiSystems::Content], before: [measure_text_system]}
    expire_completed_transitions: {in_set: [AnimationSystems], before: [TransformSystems::Propagate]}
    mark_dirty_trees: {in_set: [TransformSystems::Propagate], before: [propagate_parent_transforms]}
    measure_text_system: {in_set: [UiSystems::Content]}
    "propagate_inherited<ComputedUiRenderTargetInfo, (), ChildOf>":
      in_set: ["PropagateSet<ComputedUiRenderTargetInfo>"]
      before: ["propagate_output<ComputedUiRenderTargetInfo, ()>"]
    "propagate_inherited<ComputedUiTargetCamera, (), ChildOf>":
      in_set: ["PropagateSet<ComputedUiTargetCamera>"]
      before: ["propagate_output<ComputedUiTargetCamera, ()>"]
    "propagate_output<ComputedUiRenderTargetInfo, ()>": {in_set: ["PropagateSet<ComputedUiRenderTargetInfo>"]}
    "propagate_output<ComputedUiTargetCamera, ()>": {in_set: ["PropagateSet<ComputedUiTargetCamera>"]}
    propagate_parent_transforms: {in_set: [TransformSystems::Propagate], before: [sync_simple_transforms]}
    sync_simple_transforms: {in_set: [TransformSystems::Propagate]}
    text_system: {in_set: [UiSystems::PostLayout], before: [AssetEventSystems]}
    thread_animation_graphs:
      in_set: [AnimationSystems]
      before: [AssetEventSystems, TransformSystems::Propagate, advance_transitions]
    trigger_untargeted_animation_events:
      in_set: [AnimationSystems]
      before: [TransformSystems::Propagate, expire_completed_transitions]
    ui_layout_system: {in_set: [UiSystems::Layout], before: [TransformSystems::Propagate]}
    ui_stack_system: {in_set: [AmbiguousWithText, UiSystems::Stack]}
    update_accessibility_nodes: {in_set: [AccessibilitySystems::Update]}
    update_directional_light_frusta: {in_set: [SimulationLightSystems::UpdateLightFrusta]}
    update_frusta: {in_set: [VisibilitySystems::UpdateFrusta]}
    update_image_content_size_system: {in_set: [AmbiguousWithText, AmbiguousWithUpdateText2dLayout, UiSystems::Content]}
    "update_reparented<ComputedUiRenderTargetInfo, (), ChildOf>":
      in_set: ["PropagateSet<ComputedUiRenderTargetInfo>"]
      before: ["propagate_inherited<ComputedUiRenderTargetInfo, (), ChildOf>"]
    "update_reparented<ComputedUiTargetCamera, (), ChildOf>":
      in_set: ["PropagateSet<ComputedUiTargetCamera>"]
      before: ["propagate_inherited<ComputedUiTargetCamera, (), ChildOf>"]
    "update_source<ComputedUiRenderTargetInfo, ()>":
      in_set: ["PropagateSet<ComputedUiRenderTargetInfo>"]
      before: ["update_stopped<ComputedUiRenderTargetInfo, ()>"]
    "update_source<ComputedUiTargetCamera, ()>":
      in_set: ["PropagateSet<ComputedUiTargetCamera>"]
      before: ["update_stopped<ComputedUiTargetCamera, ()>"]
    update_spot_light_frusta: {in_set: [SimulationLightSystems::UpdateLightFrusta]}
    "update_stopped<ComputedUiRenderTargetInfo, ()>":
      in_set: ["PropagateSet<ComputedUiRenderTargetInfo>"]
      before: ["update_reparented<ComputedUiRenderTargetInfo, (), ChildOf>"]
    "update_stopped<ComputedUiTargetCamera, ()>":
      in_set: ["PropagateSet<ComputedUiTargetCamera>"]
      before: ["update_reparented<ComputedUiTargetCamera, (), ChildOf>"]
    update_text2d_layout: {in_set: [Text2dUpdateSystems], before: [calculate_bounds_text2d]}
    update_viewport_render_target_size:
      in_set: [AmbiguousWithText, AmbiguousWithUpdateText2dLayout, UiSystems::PostLayout]
    window_closed: {in_set: [AccessibilitySystems::Update], before: [update_accessibility_nodes]}
  PreUpdate:
    AssetTrackingSystems: {}
    InputSystems: {before: [ui_focus_system]}
    PickingSystems::Backend: {before: [PickingSystems::Hover]}
    PickingSystems::Hover: {before: [PickingSystems::PostHover]}
    PickingSystems::Last: {}
    PickingSystems::PostHover: {before: [PickingSystems::Last]}
    PickingSystems::ProcessInput: {before: [PickingSystems::Backend]}
    UiSystems::Focus: {}
    PointerInput::receive: {in_set: [PickingSystems::ProcessInput], before: [RayMap::repopulate]}
    RayMap::repopulate: {in_set: [PickingSystems::ProcessInput]}
    gamepad_connection_system: {in_set: [InputSystems], before: [gamepad_event_processing_system]}
    gamepad_event_processing_system: {in_set: [InputSystems]}
    generate_hovermap: {in_set: [PickingSystems::Hover], before: [update_interactions]}
    pointer_events: {in_set: [PickingSystems::Hover]}
    ui_focus_system: {in_set: [UiSystems::Focus]}
    update_interactions: {in_set: [PickingSystems::Hover], before: [update_is_directly_hovered]}
    update_is_directly_hovered: {in_set: [PickingSystems::Hover], before: [pointer_events]}
  Render:
    GizmoRenderSystems::QueueLineGizmos2d: {in_set: [RenderSystems::Queue]}
    GizmoRenderSystems::QueueLineGizmos3d: {in_set: [RenderSystems::Queue]}
    RenderSystems::Cleanup: {before: [RenderSystems::PostCleanup]}
    RenderSystems::ExtractCommands: {before: [RenderSystems::PrepareAssets, RenderSystems::PrepareMeshes]}
    RenderSystems::ManageViews: {before: [RenderSystems::Queue]}
    RenderSystems::PhaseSort: {before: [RenderSystems::Prepare]}
    RenderSystems::PostCleanup: {}
    RenderSystems::Prepare: {before: [RenderSystems::Render]}
    RenderSystems::PrepareAssets: {before: [RenderSystems::PrepareMeshes]}
    RenderSystems::PrepareBindGroups: {in_set: [RenderSystems::Prepare]}
    RenderSystems::PrepareMeshes: {before: [RenderSystems::ManageViews, RenderSystems::Prepare]}
    RenderSystems::PrepareResources:
      in_set: [RenderSystems::Prepare]
      before: [RenderSystems::PrepareResourcesCollectPhaseBuffers]
    RenderSystems::PrepareResourcesCollectPhaseBuffers:
      in_set: [RenderSystems::Prepare]
      before: [RenderSystems::PrepareResourcesFlush]
    RenderSystems::PrepareResourcesFlush: {in_set: [RenderSystems::Prepare], before: [RenderSystems::PrepareBindGroups]}
    RenderSystems::Queue: {before: [RenderSystems::PhaseSort]}
    RenderSystems::QueueMeshes: {in_set: [RenderSystems::Queue], before: [RenderSystems::QueueSweep]}
    RenderSystems::QueueSweep: {in_set: [RenderSystems::Queue]}
    RenderSystems::Render: {before: [RenderSystems::Cleanup]}
    PipelineCache::process_pipeline_queue_system: {in_set: [RenderSystems::Render], before: [render_system]}
    render_system: {in_set: [RenderSystems::Render]}
  RunFixedMainLoop:
    RunFixedMainLoopSystems::AfterFixedMainLoop: {}
    RunFixedMainLoopSystems::BeforeFixedMainLoop: {before: [RunFixedMainLoopSystems::FixedMainLoop]}
    RunFixedMainLoopSystems::FixedMainLoop: {before: [RunFixedMainLoopSystems::AfterFixedMainLoop]}

# The default plugins allow ambiguities over these, whatever their type arguments.
allow_ambiguous:
  [AccessibilityNode, Assets, ExtractedUiNodes, GizmoHandles, SpecializedRenderPipelines]

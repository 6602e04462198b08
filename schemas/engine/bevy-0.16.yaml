# What rcheck knows of Bevy 0.16 beyond bevy.yaml, from the source of 0.16.1.

types:
  PickingEventWriters:
    - "EventWriter<Pointer<Cancel>>"
    - "EventWriter<Pointer<Click>>"
    - "EventWriter<Pointer<Pressed>>"
    - "EventWriter<Pointer<DragDrop>>"
    - "EventWriter<Pointer<DragEnd>>"
    - "EventWriter<Pointer<DragEnter>>"
    - "EventWriter<Pointer<Drag>>"
    - "EventWriter<Pointer<DragLeave>>"
    - "EventWriter<Pointer<DragOver>>"
    - "EventWriter<Pointer<DragStart>>"
    - "EventWriter<Pointer<Scroll>>"
    - "EventWriter<Pointer<Move>>"
    - "EventWriter<Pointer<Out>>"
    - "EventWriter<Pointer<Over>>"
    - "EventWriter<Pointer<Released>>"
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
    ExtractAssetsSet: {}
    ExtractMaterialsSet: {}
    ExtractMeshesSet: {}
    RenderUiSystem::ExtractBackgrounds: {before: [RenderUiSystem::ExtractImages]}
    RenderUiSystem::ExtractBorders: {before: [RenderUiSystem::ExtractTextShadows]}
    RenderUiSystem::ExtractBoxShadows: {before: [RenderUiSystem::ExtractBackgrounds]}
    RenderUiSystem::ExtractCameraViews: {before: [RenderUiSystem::ExtractBoxShadows]}
    RenderUiSystem::ExtractDebug: {}
    RenderUiSystem::ExtractImages: {before: [RenderUiSystem::ExtractTextureSlice]}
    RenderUiSystem::ExtractText: {before: [RenderUiSystem::ExtractDebug]}
    RenderUiSystem::ExtractTextShadows: {before: [RenderUiSystem::ExtractText]}
    RenderUiSystem::ExtractTextureSlice: {before: [RenderUiSystem::ExtractBorders]}
    SpriteSystem::ExtractSprites: {}
  First:
    EventUpdates: {before: [PickSet::Input, PickSet::PostInput]}
    PickSet::Input: {before: [PickSet::PostInput]}
    PickSet::PostInput: {}
    TimeSystem: {before: [PickSet::Input, PickSet::PostInput]}
    mouse_pick_events: {in_set: [PickSet::Input], before: [touch_pick_events]}
    touch_pick_events: {in_set: [PickSet::Input]}
  Last:
    UpdateGizmoMeshes: {}
  PostStartup:
    CameraUpdateSystem: {}
    TransformSystem::TransformPropagate: {}
    mark_dirty_trees: {in_set: [TransformSystem::TransformPropagate], before: [propagate_parent_transforms]}
    propagate_parent_transforms: {in_set: [TransformSystem::TransformPropagate], before: [sync_simple_transforms]}
    sync_simple_transforms: {in_set: [TransformSystem::TransformPropagate]}
  PostUpdate:
    AccessibilitySystem::Update: {}
    AmbiguousWithTextSystem: {}
    AmbiguousWithUpdateText2DLayout: {}
    Animation:
      before: [UiSystem::Prepare, calculate_bounds_text2d, "detect_text_needs_rerender<Text2d>",
        remove_dropped_font_atlas_sets, update_text2d_layout]
    AssetEvents: {}
    AudioPlaySet: {}
    CameraUpdateSystem:
      before: [UiSystem::Prepare, add_clusters, assign_objects_to_clusters, clear_directional_light_cascades]
    RumbleSystem: {}
    SimulationLightSystems::AddClusters: {before: [SimulationLightSystems::AssignLightsToClusters]}
    SimulationLightSystems::AssignLightsToClusters: {before: [update_spot_light_frusta]}
    SimulationLightSystems::CheckLightVisibility: {}
    SimulationLightSystems::UpdateDirectionalLightCascades: {before: [update_directional_light_frusta]}
    SimulationLightSystems::UpdateLightFrusta: {before: [check_point_light_mesh_visibility]}
    SpriteSystem::ComputeSlices: {}
    TransformSystem::TransformPropagate:
      before: [AudioPlaySet, VisibilitySystems::CalculateBounds, VisibilitySystems::UpdateFrusta,
        VisibilitySystems::VisibilityPropagate, assign_objects_to_clusters, check_point_light_mesh_visibility,
        clear_directional_light_cascades, update_directional_light_frusta, update_frusta, update_spot_light_frusta]
    UiSystem::Content: {before: [UiSystem::Layout]}
    UiSystem::Layout: {before: [UiSystem::PostLayout]}
    UiSystem::PostLayout: {}
    UiSystem::Prepare: {before: [UiSystem::Content]}
    UiSystem::Stack: {}
    Update2dText: {}
    VisibilitySystems::CalculateBounds:
      before: [VisibilitySystems::CheckVisibility, check_point_light_mesh_visibility]
    VisibilitySystems::CheckVisibility:
      before: [VisibilitySystems::MarkNewlyHiddenEntitiesInvisible, assign_objects_to_clusters,
        check_point_light_mesh_visibility, update_directional_light_frusta]
    VisibilitySystems::MarkNewlyHiddenEntitiesInvisible: {}
    VisibilitySystems::UpdateFrusta: {before: [VisibilitySystems::CheckVisibility]}
    VisibilitySystems::VisibilityPropagate: {before: [VisibilitySystems::CheckVisibility]}
    add_clusters: {in_set: [SimulationLightSystems::AddClusters]}
    advance_animations: {in_set: [Animation], before: [TransformSystem::TransformPropagate, animate_targets]}
    advance_transitions: {in_set: [Animation], before: [TransformSystem::TransformPropagate, advance_animations]}
    animate_targets:
      in_set: [Animation]
      before: [TransformSystem::TransformPropagate, trigger_untargeted_animation_events]
    assign_objects_to_clusters: {in_set: [SimulationLightSystems::AssignLightsToClusters]}
    build_directional_light_cascades: {in_set: [SimulationLightSystems::UpdateDirectionalLightCascades]}
    calculate_bounds_text2d: {in_set: [Update2dText, VisibilitySystems::CalculateBounds]}
    camera_system: {in_set: [CameraUpdateSystem], before: [AssetEvents, update_frusta]}
    check_point_light_mesh_visibility:
      in_set: [SimulationLightSystems::CheckLightVisibility]
      before: [VisibilitySystems::MarkNewlyHiddenEntitiesInvisible]
    check_visibility: {in_set: [VisibilitySystems::CheckVisibility]}
    check_visibility_ranges: {in_set: [VisibilitySystems::CheckVisibility], before: [check_visibility]}
    clear_directional_light_cascades:
      in_set: [SimulationLightSystems::UpdateDirectionalLightCascades]
      before: [build_directional_light_cascades]
    compute_slices_on_asset_event: {in_set: [SpriteSystem::ComputeSlices], before: [AssetEvents]}
    "detect_text_needs_rerender<Text2d>": {in_set: [Update2dText], before: [update_text2d_layout]}
    "detect_text_needs_rerender<Text>": {in_set: [UiSystem::Content], before: [measure_text_system]}
    expire_completed_transitions: {in_set: [Animation], before: [TransformSystem::TransformPropagate]}
    mark_dirty_trees: {in_set: [TransformSystem::TransformPropagate], before: [propagate_parent_transforms]}
    measure_text_system: {in_set: [UiSystem::Content]}
    propagate_parent_transforms: {in_set: [TransformSystem::TransformPropagate], before: [sync_simple_transforms]}
    remove_dropped_font_atlas_sets:
      in_set: [Update2dText]
      before: [AssetEvents, "detect_text_needs_rerender<Text2d>", text_system]
    sync_simple_transforms: {in_set: [TransformSystem::TransformPropagate]}
    text_system: {in_set: [UiSystem::PostLayout], before: [AssetEvents]}
    thread_animation_graphs:
      in_set: [Animation]
      before: [AssetEvents, TransformSystem::TransformPropagate, advance_transitions]
    trigger_untargeted_animation_events:
      in_set: [Animation]
      before: [TransformSystem::TransformPropagate, expire_completed_transitions]
    ui_layout_system: {in_set: [UiSystem::Layout], before: [TransformSystem::TransformPropagate]}
    ui_stack_system: {in_set: [AmbiguousWithTextSystem, UiSystem::Stack]}
    update_accessibility_nodes: {in_set: [AccessibilitySystem::Update]}
    update_directional_light_frusta: {in_set: [SimulationLightSystems::UpdateLightFrusta]}
    update_frusta: {in_set: [VisibilitySystems::UpdateFrusta]}
    update_image_content_size_system:
      in_set: [AmbiguousWithTextSystem, AmbiguousWithUpdateText2DLayout, UiSystem::Content]
    update_spot_light_frusta: {in_set: [SimulationLightSystems::UpdateLightFrusta]}
    update_text2d_layout: {in_set: [Update2dText], before: [calculate_bounds_text2d]}
    window_closed: {in_set: [AccessibilitySystem::Update], before: [update_accessibility_nodes]}
  PreUpdate:
    InputSystem: {before: [ui_focus_system]}
    PickSet::Backend: {before: [PickSet::Hover]}
    PickSet::Hover: {before: [PickSet::PostHover]}
    PickSet::Last: {}
    PickSet::PostHover: {before: [PickSet::Last]}
    PickSet::ProcessInput: {before: [PickSet::Backend]}
    TrackAssets: {}
    UiSystem::Focus: {}
    PointerInput::receive: {in_set: [PickSet::ProcessInput], before: [RayMap::repopulate]}
    RayMap::repopulate: {in_set: [PickSet::ProcessInput]}
    gamepad_connection_system: {in_set: [InputSystem], before: [gamepad_event_processing_system]}
    gamepad_event_processing_system: {in_set: [InputSystem]}
    generate_hovermap: {in_set: [PickSet::Hover], before: [update_interactions]}
    pointer_events: {in_set: [PickSet::Hover]}
    ui_focus_system: {in_set: [UiSystem::Focus]}
    update_interactions: {in_set: [PickSet::Hover], before: [pointer_events]}
  Render:
    GizmoRenderSystem::QueueLineGizmos2d: {in_set: [RenderSet::Queue]}
    GizmoRenderSystem::QueueLineGizmos3d: {in_set: [RenderSet::Queue]}
    RenderSet::Cleanup: {before: [RenderSet::PostCleanup]}
    RenderSet::ExtractCommands: {before: [RenderSet::PrepareAssets, RenderSet::PrepareMeshes]}
    RenderSet::ManageViews: {before: [RenderSet::Queue]}
    RenderSet::PhaseSort: {before: [RenderSet::Prepare]}
    RenderSet::PostCleanup: {}
    RenderSet::Prepare: {before: [RenderSet::Render]}
    RenderSet::PrepareAssets: {before: [RenderSet::PrepareMeshes]}
    RenderSet::PrepareBindGroups: {in_set: [RenderSet::Prepare]}
    RenderSet::PrepareMeshes: {before: [RenderSet::ManageViews, RenderSet::Prepare]}
    RenderSet::PrepareResources:
      in_set: [RenderSet::Prepare]
      before: [RenderSet::PrepareResourcesCollectPhaseBuffers]
    RenderSet::PrepareResourcesCollectPhaseBuffers:
      in_set: [RenderSet::Prepare]
      before: [RenderSet::PrepareResourcesFlush]
    RenderSet::PrepareResourcesFlush: {in_set: [RenderSet::Prepare], before: [RenderSet::PrepareBindGroups]}
    RenderSet::Queue: {before: [RenderSet::PhaseSort]}
    RenderSet::QueueMeshes: {in_set: [RenderSet::Queue], before: [RenderSet::QueueSweep]}
    RenderSet::QueueSweep: {in_set: [RenderSet::Queue]}
    RenderSet::Render: {before: [RenderSet::Cleanup]}
    PipelineCache::process_pipeline_queue_system: {in_set: [RenderSet::Render], before: [render_system]}
    render_system: {in_set: [RenderSet::Render]}
  RunFixedMainLoop:
    RunFixedMainLoopSystem::AfterFixedMainLoop: {}
    RunFixedMainLoopSystem::BeforeFixedMainLoop: {before: [RunFixedMainLoopSystem::FixedMainLoop]}
    RunFixedMainLoopSystem::FixedMainLoop: {before: [RunFixedMainLoopSystem::AfterFixedMainLoop]}

# The default plugins allow ambiguities over these, whatever their type arguments.
allow_ambiguous:
  [AccessibilityNode, Assets, ExtractedUiNodes, GizmoHandles, SpecializedMeshPipelines, SpecializedRenderPipelines]

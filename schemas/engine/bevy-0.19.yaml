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

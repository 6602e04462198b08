# What rcheck knows of Bevy 0.18 beyond bevy.yaml, from the source of 0.18.1.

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
    - "Query<(&R, &TextFont, &TextColor, &LineHeight, Option<&Children>)>"
    - "Query<(&TextSpan, &TextFont, &TextColor, &LineHeight, Option<&Children>)>"
  TextWriter<R>:
    - "ResMut<TextIterScratch>"
    - "Query<(&mut R, &mut TextFont, &mut TextColor, &mut LineHeight), Without<TextSpan>>"
    - "Query<(&mut TextSpan, &mut TextFont, &mut TextColor, &mut LineHeight), Without<R>>"
    - "Query<&Children>"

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

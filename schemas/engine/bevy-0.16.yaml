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

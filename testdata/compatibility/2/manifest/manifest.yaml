# Every key that version 2 added.
version: 2
rules: bevy-0.18
full_paths: true
apps:
  game:
    allow_ambiguous: ["Messages<*>"]
    schedules:
      Update:
        sets:
          - {name: Physics, external: true}
        systems:
          - name: aim
            function: game::aim
            params: ["Query<&mut game::ui::Cursor>", "Query<&game::map::Cursor>", "MessageWriter<Shot>"]
            pipe: [{name: report, params: ["ResMut<Log>"]}]
            run_if: ["in_state(Screen::Playing)"]
            allow: [{rule: ambiguity, with: chat}]
          - {name: chat, params: ["ResMut<Log>", "MessageWriter<Shot>"], branches: {choice 1: "1"}}
          - {name: mute, params: ["ResMut<Log>"], branches: {choice 1: "2"}, run_if: ["in_state(Screen::Title)"]}
          - {name: step, in_set: Physics, external: true}
          - {name: spin, function: shared::spin, params: ["Gizmos", "ResMut<GizmoConfigStore>"], ambiguous_with_all: true}
  editor:
    systems:
      - {name: spin, function: shared::spin, params: ["Gizmos", "ResMut<GizmoConfigStore>"]}
      - {name: grid, params: ["Gizmos"]}
standalone:
  - {name: on_hit, params: ["On<Hit>", "ResMut<Log>", "Res<Log>"]}

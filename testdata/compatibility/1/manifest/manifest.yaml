version: 1
include: [names.yaml]
allow_ambiguous: [DebugLines]
disabling: [Sleeping]
unreflected: [Scratch]
systems:
  - {name: steer, params: [Movers, "Res<Time>"], in_set: [Physics], run_if: [is_playing]}
  - {name: chase, reads: [Target], writes: [Transform], with: [Enemy], without: [Dead], in_set: Physics}
  - {name: draw_paths, params: ["ResMut<DebugLines>"]}
  - {name: draw_boxes, params: ["ResMut<DebugLines>"], before_weak: [draw_paths]}
  - {name: clash, params: ["Query<&mut Health>", "Query<&Health, With<Boss>>"], ambiguous_with_all: true}
  - {name: heal, params: ["Query<&mut Mana, With<Player>>"]}
  - {name: drain, params: ["Query<&mut Mana, With<Boss>>"], after_weak: [steer]}
sets:
  - {name: Physics, before: [Render], run_if: [{name: is_awake, params: ["Res<Time>"]}]}
  - Render
schedules:
  Startup:
    auto_insert_apply_deferred: false
    chains: [[load, flush, [spawn, place], settle]]
    chains_ignore_deferred: [[settle, greet]]
    chains_weak: [[greet, bow]]
    systems:
      - {name: load, exclusive: true, before_ignore_deferred: [greet]}
      - {name: flush, apply_deferred: true}
      - {name: spawn, deferred: true, writes: [Name], ambiguous_with: [place]}
      - {name: place, writes: [Name], after: [load], after_ignore_deferred: [flush]}
      - settle
      - {name: greet, reads: [Name]}
      - {name: bow, reads: [Name], after: [flush]}
invariants:
  - disjoint: [Player, Enemy]
  - atomic: [Transform, GlobalTransform]
  - {if_any: [Boss], all_of: [Enemy], any_of: [Melee, Ranged], none_of: [Pet], at_most_one_of: [Melee, Ranged]}
  - {if_all: [Marker, Pin], only: [Marker, Pin]}

# A small top-down dungeon game, with a few mistakes left in for rcheck to find.
version: 1
include: [types.yaml]

schedules:
  FixedUpdate:
    sets: [Think, Move, Collide]
    chains:
      - [Think, Move, Collide]
      - [rebuild_grid, [push_apart, find_hits]]
    systems:
      - name: pick_targets
        params: ["Query<(&Transform, &mut Target), With<Enemy>>", "Single<(Entity, &Transform), With<Player>>"]
        in_set: Think
      - name: plan_paths
        params: ["Query<(&Target, &mut Path), Changed<Target>>", "Res<NavGrid>"]
        in_set: Think
        after: pick_targets
      - name: steer_player
        params: ["Single<(&mut Velocity, &Speed), With<Player>>", "Res<Intent>"]
        in_set: Think
      - name: follow_paths
        params: ["Query<(&mut Velocity, &Speed, &Path), With<Enemy>>"]
        in_set: Think
        after: plan_paths
      - name: home_missiles
        params: ["Query<(&mut Velocity, &Homing), With<Projectile>>", "Res<SpatialGrid>"]
        in_set: Think
      - name: integrate
        params: ["Query<Body>", "Res<Time>"]
        in_set: Move
      - name: rebuild_grid
        params: ["ResMut<SpatialGrid>", "Query<(Entity, &Transform, &Collider)>"]
        in_set: Collide
      - name: push_apart
        params: ["Query<(&mut Transform, &Collider), Without<Projectile>>", "Res<SpatialGrid>"]
        in_set: Collide
      - name: find_hits
        params: ["Query<(&Transform, &Damage), With<Projectile>>", "Res<SpatialGrid>", "MessageWriter<Hit>"]
        in_set: Collide

  Update:
    sets:
      - Input
      - {name: Combat, in_set: Gameplay}
      - {name: Loot, in_set: Gameplay, after: Combat}
      - {name: Gameplay, run_if: [{name: is_playing, params: ["Res<State<Screen>>"]}]}
      - Presentation
      - {name: Hud, in_set: Presentation}
      - {name: Audio, in_set: Presentation, ambiguous_with: Audio}
    chains:
      - [Input, Gameplay, Presentation]
      - [read_keyboard, read_gamepad]
      - [tick_cooldowns, [fire_weapon, enemy_attacks]]
      - [[apply_hits, tick_poison, regenerate], find_dead]
    systems:
      - name: read_keyboard
        params: ["Res<ButtonInput<KeyCode>>", "ResMut<Intent>"]
        in_set: Input
      - name: read_gamepad
        params: ["Query<&Gamepad>", "ResMut<Intent>"]
        in_set: Input
      - name: toggle_pause
        params: ["Res<ButtonInput<KeyCode>>", "ResMut<NextState<Screen>>"]
        in_set: Input

      - name: tick_cooldowns
        params: ["Query<&mut Cooldown>", "Res<Time>"]
        in_set: Combat
      - name: fire_weapon
        params: |
          mut commands: Commands,
          intent: Res<Intent>,
          mut player: Single<(&Transform, &Weapon, &mut Cooldown), With<Player>>,
        in_set: Combat
      - name: enemy_attacks
        params: ["Query<(&Target, &Damage, &mut Cooldown), With<Enemy>>", "MessageWriter<Hit>"]
        in_set: Combat
      - name: apply_hits
        params: ["MessageReader<Hit>", "Query<(&mut Health, Option<&Armour>)>"]
        in_set: Combat
        after: enemy_attacks
      - name: tick_poison
        params: ["Query<(&mut Health, &mut Poisoned)>", "Res<Time>"]
        in_set: Combat
      - name: regenerate
        params: ["Query<(&mut Health, &Regeneration), Without<Poisoned>>", "Res<Time>"]
        in_set: Combat
      - name: find_dead
        params: ["Query<(Entity, &Health), Changed<Health>>", "MessageWriter<Died>"]
        in_set: Combat

      - name: drop_loot
        params: ["Commands", "MessageReader<Died>", "Query<(&Transform, &LootTable)>", "ResMut<Dice>"]
        in_set: Loot
      - name: despawn_dead
        params: ["Commands", "MessageReader<Died>"]
        in_set: Loot
      - name: award_score
        params: ["MessageReader<Died>", "Query<&Bounty>", "ResMut<Score>"]
        in_set: Loot
      - name: collect_pickups
        params: ["Commands", "PlayerBag", "Query<(Entity, &Transform, &Pickup)>", "ResMut<Score>"]
        in_set: Loot
      - name: spawn_wave
        params: ["Commands", "ResMut<Waves>", "ResMut<Dice>", "Query<(), With<Enemy>>"]
        in_set: Gameplay
        before: Loot
      - name: expire_projectiles
        params: ["Commands", "Query<(Entity, &mut Lifetime), With<Projectile>>", "Res<Time>"]
        in_set: Gameplay

      - name: follow_player
        params:
          - Single<&Transform, With<Player>>
          - Single<&mut Transform, With<Camera>>
        in_set: Presentation
      - name: shake_camera
        params: ["MessageReader<Hit>", "Single<&mut Transform, With<Camera>>"]
        in_set: Presentation
        after: follow_player
      - name: animate_sprites
        params: ["Query<(&mut Sprite, &mut Animation)>", "Res<Time>"]
        in_set: Presentation
        before: [flash_wounded, blink_pickups]
      - name: flash_wounded
        params: ["Query<&mut Sprite, (With<Enemy>, Changed<Health>)>"]
        in_set: Presentation
      - name: blink_pickups
        params: ["Query<&mut Sprite, With<Pickup>>", "Res<Time>"]
        in_set: Presentation
      - name: draw_colliders
        reads: [Collider]
        writes: [DebugLines]
        in_set: Presentation
      - name: draw_paths
        reads: [Path]
        writes: [DebugLines]
        in_set: Presentation

      - name: show_health
        params: ["Single<&Health, With<Player>>", "Single<&mut Node, With<HealthBar>>"]
        in_set: Hud
      - name: show_score
        params: ["Res<Score>", "Label<ScoreLabel>"]
        in_set: Hud
      - name: show_wave
        params: ["Res<Waves>", "Label<WaveLabel>"]
        in_set: Hud
      - name: play_hits
        params: ["MessageReader<Hit>", "NonSendMut<Mixer>"]
        in_set: Audio
      - name: play_music
        params: ["Res<Waves>", "NonSendMut<Mixer>"]
        in_set: Audio

  Last:
    systems:
      - name: autosave
        params: ["world: &mut World", "mut timer: Local<Timer>"]
      - name: count_frames
        params: ["ResMut<FrameStats>", "Res<Time>"]
        before: autosave

allow_ambiguous: [DebugLines]

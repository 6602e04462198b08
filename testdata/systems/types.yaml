# The game's own parameter types, and which components can occur together.
version: 1
aliases:
  Body:
    transform: "&'static mut Transform"
    velocity: "&'static Velocity"
  PlayerBag:
    - Single<'w, 's, (&'static Transform, &'static mut Inventory), With<Player>>
    - Res<'w, ItemCatalogue>
  Label<Marker>: Single<&mut Text, With<Marker>>

invariants:
  - disjoint: [Player, Enemy, Projectile, Camera]
  - disjoint: [ScoreLabel, WaveLabel, HealthBar]
  - {if_any: [Boss], all_of: [Enemy]}
  - {if_any: [Player, Enemy], all_of: [Health]}

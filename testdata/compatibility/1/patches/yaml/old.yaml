# The first level.
name: Cellar
doors:
  # Needs the key.
  - north  # rusty
  - south
loot: !Chest {gold: 5}
? [1, 2]
: wall
text: |
  It is dark.
---
name: Tower

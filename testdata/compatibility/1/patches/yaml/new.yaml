# The first level.
name: Cellar
doors:
  - south
# Added for the quest.
rat: !Monster  # small
  hp: 4
loot: !Barrel {gold: 5}
? [1, 2]
: floor
text: |
  It is dark.
  Something squeaks.
---
name: Tower
---
name: Roof

meta:
  format: 7
  entityCount: 2
grids:
- 1
tilemap:
  0: Space
entities:
- proto: ""
  entities:
  - uid: 1
    components:
    - type: Transform
      parent: invalid
- proto: Crate
  entities:
  - uid: 2
    components:
    - type: Transform
      parent: 1

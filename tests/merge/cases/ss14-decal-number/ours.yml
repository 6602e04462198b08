meta:
  format: 7
  entityCount: 1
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
    - type: DecalGrid
      chunkCollection:
        version: 2
        nodes:
        - node:
            id: Arrows
          decals:
            0: 1,1
            2: 2,1
        - node:
            id: Rust
          decals:
            1: 4,4

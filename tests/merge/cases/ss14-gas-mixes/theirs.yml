meta:
  format: 3
tilemap:
  0: Space
entities:
- uid: 1
  components:
  - type: Transform
    parent: invalid
  - type: GridAtmosphere
    tiles:
      0,0: 0
      5,5: 1
    uniqueMixes:
    - temperature: 293.15
    - temperature: 600

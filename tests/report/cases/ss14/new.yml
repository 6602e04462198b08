meta:
  format: 6
entities:
- proto: ""
  entities:
  - uid: 1
    components:
    - type: MetaData
      name: Station
- proto: Chair
  entities:
  - uid: 2
    components:
    - type: Transform
      pos: 2.5,1.5
      parent: 1
- proto: WallSolid
  entities:
  - uid: 10
    components:
    - type: Transform
      pos: 0.5,7.5
      parent: 1
  - uid: 11
    components:
    - type: Transform
      pos: 1.5,7.5
      parent: 1
  - uid: 12
    components:
    - type: Transform
      pos: 2.5,7.5
      parent: 1
  - uid: 13
    components:
    - type: Transform
      pos: 3.5,7.5
      parent: 1
  - uid: 14
    components:
    - type: Transform
      pos: 4.5,7.5
      parent: 1
  - uid: 15
    components:
    - type: Transform
      pos: 5.5,7.5
      parent: 1

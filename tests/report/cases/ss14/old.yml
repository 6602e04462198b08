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
      pos: 1.5,1.5
      parent: 1
- proto: Table
  entities:
  - uid: 3
    components:
    - type: Transform
      pos: 4.5,0.5
      parent: 1

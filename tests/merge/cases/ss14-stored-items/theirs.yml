meta:
  format: 7
  entityCount: 3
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
    - type: Storage
      storedItems:
        3:
          position: 0,0
    - type: ContainerContainer
      containers:
        storagebase: !type:Container
          ents:
          - 3
- proto: Crowbar
  entities:
  - uid: 3
    components:
    - type: Transform
      parent: 2

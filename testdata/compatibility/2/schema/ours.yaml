count: 3
roots: [100, 102]
actors:
  - {id: 100, name: Gate, parent: 0, children: [101], mood: at_ease}
  - {id: 101, name: Guard, parent: 100, children: [], span: [1]}
  - {id: 102, name: Well, parent: 0, children: []}
tags: [town, day]
colours:
  - sky: 5
  - sea: 2
map:
  width: 2
  height: 2
  encoding: base64
  palette: [{name: road, uses: 1}, {name: grass, uses: 3}]
  cells: AQEBAA==

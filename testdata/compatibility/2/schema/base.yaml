count: 2
roots: [100]
actors:
  - {id: 100, name: Gate, parent: 0, children: [101], mood: at_ease}
  - {id: 101, name: Guard, parent: 100, children: [], span: [1]}
tags: [town]
colours:
  - sky: 1
  - sea: 2
map:
  width: 2
  height: 2
  encoding: base64
  palette: [{name: grass, uses: 3}, {name: road, uses: 1}]
  cells: AAAAAQ==

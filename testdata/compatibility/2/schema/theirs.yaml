count: 3
roots: [100, 102]
actors:
  - {id: 100, name: Gate, parent: 0, children: [101], mood: at_ease}
  - {id: 101, name: Guard, parent: 100, children: [], span: [1], watch: /actors/102/hp, link: "actor:102"}
  - {id: 102, name: Wolf, parent: 0, children: []}
tags: [wild, town]
colours:
  - sky: 1
  - sea: 6
map:
  width: 2
  height: 2
  encoding: base64
  palette: [{name: grass, uses: 2}, {name: road, uses: 2}]
  cells: AQAAAQ==

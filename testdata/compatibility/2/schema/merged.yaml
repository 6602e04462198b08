count: 4
roots: [100, 102, 103]
actors:
  - {id: 100, name: Gate, parent: 0, children: [101], mood: at_ease}
  - {id: 101, name: Guard, parent: 100, children: [], span: [1], watch: /actors/103/hp, link: "actor:103"}
  - {id: 102, name: Well, parent: 0, children: []}
  - {id: 103, name: Wolf, parent: 0, children: []}
tags: [wild, town, day]
colours:
  - sky: 5
  - sea: 6
map:
  width: 2
  height: 2
  encoding: base64
  palette: [{name: road, uses: 2}, {name: grass, uses: 2}]
  cells: AAEBAA==

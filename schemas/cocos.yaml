version: 1
description: Cocos Creator scenes and prefabs, whose objects refer to each other by array index
recognize:
  - {has: ["[0].__type__"], text: '"cc.'}

rules:
  - {path: ., defines: entities, described: true, label: [_name, __type__], owner: node.__id__}
  - {path: "**.__id__", refers: entities}
  - {path: "[*]._parent.__id__", parent: true}
  - {path: "[*]._children[*].__id__", children: true}
  - {path: "[*]._components[*].__id__", parts: true}

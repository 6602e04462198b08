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

  # How reports show a scene.
  - path: "[*]"
    object:
      name: _name
      kind: __type__
      parent: _parent
      part_ids: "_components[*]"
      lists: [_children, _components]
      position: [_position, _lpos, _trs.array]
      implied: [cc.Node]
      routine: [__type__, __prefab, _name, _objFlags, _id, _parent, _prefab, node, _tag, _cascadeOpacityEnabled, ctor,
                _*BlendFactor, fileId]
      usual: {_active: true, _enabled: true, _opacity: 255, _scaleX: 1, _scaleY: 1, r: 255, g: 255, b: 255, a: 255}
      notable:
        cc.Node: [_active, _position, _lpos, _trs, _contentSize, _color, _opacity, _rotationX, _scaleX, _scaleY]
        cc.Button: [_enabled, clickEvents]
        cc.Label: [_enabled, "*string", _fontSize]
        cc.Sprite: [_enabled, _spriteFrame]
        cc.Widget: [_enabled, _alignFlags, _left, _right, _top, _bottom]
  - path: .
    assets:
      id: __uuid__
      local_id: __id__
      sidecar: .meta
      sidecar_key: uuid
      several_ids: true
      packed_kinds: true
      folders: assets
      first: [js, ts, prefab]

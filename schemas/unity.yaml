version: 1
description: Unity scenes, prefabs, materials and other assets in text form
recognize:
  - {has: ["[0].&"]}

rules:
  # One document per object; its anchor is its fileID. A component is shown under the name of its GameObject.
  - path: .
    key: "&"
    defines: entities
    stable: true
    described: true
    sorted: "&"
    new_ids: [1, 9223372036854775807]
    label: ["*.m_Name", "*.m_Modification.m_Modifications[propertyPath=m_Name].value"]
    owner: "*.m_GameObject.fileID"
    # The components of which a GameObject can have only one.
    unique:
      - "*Transform.m_GameObject.fileID"
      - "Rigidbody*.m_GameObject.fileID"
      - "*MeshRenderer.m_GameObject.fileID"
      - Animation.m_GameObject.fileID
      - Animator.m_GameObject.fileID
      - AudioListener.m_GameObject.fileID
      - Camera.m_GameObject.fileID
      - Canvas.m_GameObject.fileID
      - CanvasGroup.m_GameObject.fileID
      - CanvasRenderer.m_GameObject.fileID
      - CharacterController.m_GameObject.fileID
      - Grid.m_GameObject.fileID
      - Light.m_GameObject.fileID
      - LineRenderer.m_GameObject.fileID
      - LODGroup.m_GameObject.fileID
      - MeshFilter.m_GameObject.fileID
      - NavMeshAgent.m_GameObject.fileID
      - NavMeshObstacle.m_GameObject.fileID
      - ParticleSystem.m_GameObject.fileID
      - SortingGroup.m_GameObject.fileID
      - SpriteRenderer.m_GameObject.fileID
      - Terrain.m_GameObject.fileID
      - Tilemap.m_GameObject.fileID
      - TrailRenderer.m_GameObject.fileID
  - {path: "**.fileID", refers: entities, none: 0, unless: guid, binds: true}

  # A transform of a nested prefab is `stripped` of both fields.
  - {path: "[*].*.m_Father.fileID", parent: true, optional: true}
  - {path: "[*].*.m_Children[*].fileID", children: true, optional: true}
  - {path: "[*].SceneRoots.m_Roots[*].fileID", roots: true}
  # Older versions write a class id in place of `component`.
  - {path: "[*].GameObject.m_Component[*].*.fileID", parts: true}
  - path: ["[*].*.m_RootOrder", "[*].*.m_Modification.m_Modifications[propertyPath=m_RootOrder].value"]
    computed:
      rank: ["*.m_Father.fileID", "*.m_Modification.m_TransformParent.fileID"]
      stands_for: "*.m_PrefabInstance.fileID"

  - {path: "[*].*.m_Modification.m_Modifications", key: [target.fileID, propertyPath], tiebreak: target.guid}
  - {path: "[*].*.m_Modification.m_Removed*", key: [fileID, guid]}
  - {path: "[*].*.m_Modification.m_Added*", key: addedObject.fileID}

  - path:
      - "[*].*.m_LocalEulerAnglesHint"
      - '[*].*.m_Modification.m_Modifications[propertyPath="m_LocalEulerAnglesHint.x"].value'
      - '[*].*.m_Modification.m_Modifications[propertyPath="m_LocalEulerAnglesHint.y"].value'
      - '[*].*.m_Modification.m_Modifications[propertyPath="m_LocalEulerAnglesHint.z"].value'
    derived: true
  # Parts of two quaternions are no rotation.
  - {path: "[*].*.m_LocalRotation", whole: true}
  # The editor rounds these anew when it moves or reparents an object.
  - {path: ["[*].*.m_LocalPosition", "[*].*.m_LocalRotation", "[*].*.m_LocalScale"], noise: 0.000001}

  # A property is written `- _Color: ...`, and before Unity 5.6 as `- first: {name: _Color}`.
  - {path: "[*].Material.m_SavedProperties.*", key: "@", tiebreak: first.name, sorted: ["@", first.name]}
  - {path: "[*].Material.m_*Keywords", key: ., sorted: .}
  - {path: "[*].AnimatorController.m_AnimatorParameters", key: m_Name}

  # The objects of [SerializeReference] fields are numbered within their script.
  - {path: "[*].MonoBehaviour", scope: references}
  - {path: "[*].MonoBehaviour.references.RefIds", table: {name: references, id: rid}, label: [type.class]}
  - {path: "[*].MonoBehaviour.**.rid", entry_of: references}

  # A cell names its tile, sprite, matrix, colour and object by their indices in five lists.
  - {path: "[*].Tilemap", scope: [tiles, sprites, matrices, colors, objects]}
  - path: ["[*].Tilemap.m_Tiles", "[*].Tilemap.m_AnimatedTiles"]
    key: [first.x, first.y, first.z]
    sorted: [first.z, first.y, first.x]
  - {path: "[*].Tilemap.m_Tiles[*].second", whole: true}
  - {path: "[*].Tilemap.m_TileAssetArray", table: {name: tiles, by: m_Data, palette: true}}
  - {path: "[*].Tilemap.m_TileSpriteArray", table: {name: sprites, by: m_Data, palette: true}}
  - {path: "[*].Tilemap.m_TileMatrixArray", table: {name: matrices, by: m_Data, palette: true}}
  - {path: "[*].Tilemap.m_TileColorArray", table: {name: colors, by: m_Data, palette: true}}
  - {path: "[*].Tilemap.m_TileObjectToInstantiateArray", table: {name: objects, by: m_Data, palette: true}}
  - {path: "[*].Tilemap.m_Tiles[*].second.m_TileIndex", entry_of: tiles, none: &no_entry [65535, 4294967295]}
  - {path: "[*].Tilemap.m_Tiles[*].second.m_TileSpriteIndex", entry_of: sprites, none: *no_entry}
  - {path: "[*].Tilemap.m_Tiles[*].second.m_TileMatrixIndex", entry_of: matrices, none: *no_entry}
  - {path: "[*].Tilemap.m_Tiles[*].second.m_TileColorIndex", entry_of: colors, none: *no_entry}
  - {path: "[*].Tilemap.m_Tiles[*].second.m_TileObjectToInstantiateIndex", entry_of: objects, none: *no_entry}
  - {path: "[*].Tilemap.m_Tile*Array[*].m_RefCount", computed: uses}
  - {path: "[*].Tilemap.m_Origin", derived: true}
  - {path: "[*].Tilemap.m_Size.x", computed: {encloses: [m_Tiles, first.x, m_Origin.x]}}
  - {path: "[*].Tilemap.m_Size.y", computed: {encloses: [m_Tiles, first.y, m_Origin.y]}}
  - {path: "[*].Tilemap.m_Size.z", computed: {encloses: [m_Tiles, first.z, m_Origin.z]}}

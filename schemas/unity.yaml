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
    label: ["*.m_Name", "*.m_Modification.m_Modifications[propertyPath=m_Name].value"]
    owner: "*.m_GameObject.fileID"
  - {path: "**.fileID", refers: entities, none: 0, unless: guid, binds: true}
  # A transform of a nested prefab is `stripped` of both fields.
  - {path: "[*].*.m_Father.fileID", parent: true, optional: true}
  - {path: "[*].*.m_Children[*].fileID", children: true, optional: true}
  - {path: "[*].SceneRoots.m_Roots[*].fileID", roots: true}
  # Older versions write a class id in place of `component`.
  - {path: "[*].GameObject.m_Component[*].*.fileID", parts: true}
  - {path: "[*].*.m_Modification.m_Modifications", key: [target.fileID, propertyPath]}
  - path:
      - "[*].*.m_RootOrder"
      - "[*].*.m_LocalEulerAnglesHint"
      - "[*].*.m_Modification.m_Modifications[propertyPath=m_RootOrder].value"
      - '[*].*.m_Modification.m_Modifications[propertyPath="m_LocalEulerAnglesHint.x"].value'
      - '[*].*.m_Modification.m_Modifications[propertyPath="m_LocalEulerAnglesHint.y"].value'
      - '[*].*.m_Modification.m_Modifications[propertyPath="m_LocalEulerAnglesHint.z"].value'
    derived: true
  # Parts of two quaternions are no rotation.
  - {path: "[*].*.m_LocalRotation", whole: true}
  # The editor rounds these anew when it moves or reparents an object.
  - {path: ["[*].*.m_LocalPosition", "[*].*.m_LocalRotation", "[*].*.m_LocalScale"], noise: 0.000001}

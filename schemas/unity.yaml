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
  - {path: "[*].Tilemap.m_Tiles", cells: {x: first.x, y: first.y, tile: second.m_TileSpriteIndex, y_up: true}}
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

  # How reports show a scene.
  - path: "[*]"
    object:
      wrapped: true
      name: m_Name
      kind: m_Script
      parent: [m_Father, m_Modification.m_TransformParent]
      part_ids: "m_Component[*].*"
      lists: [m_Children, m_Component, m_Roots, m_AddedGameObjects, m_AddedComponents]
      position: [m_AnchoredPosition, m_LocalPosition]
      instance:
        of: [m_SourcePrefab, m_ParentPrefab]
        inside: m_PrefabInstance
        original: m_CorrespondingSourceObject
        xor_ids: true
      properties:
        in: m_Modification.m_Modifications
        name: propertyPath
        value: [value, objectReference]
        target: target
        names_object: m_Name
        places_object: m_LocalPosition
      implied: [GameObject, Transform, RectTransform]
      inherited: [m_Layer, m_StaticEditorFlags]
      routine:
        [CanvasRenderer, serializedVersion, m_ObjectHideFlags, m_CorrespondingSourceObject, m_Prefab*, m_*Prefab, m_Name,
         m_GameObject, m_Father, m_RootOrder, m_Script, m_Editor*, m_*AssemblyTypeName, m_CallState, m_Mode, m_Version]
      usual:
        m_Enabled: 1
        m_IsActive: 1
        m_TagString: Untagged
        m_LocalPosition: {x: 0, y: 0, z: 0}
        m_LocalRotation: {x: 0, y: 0, z: 0, w: 1}
        m_LocalScale: &one {x: 1, y: 1, z: 1}
        m_Scale: *one
        m_AnchorMin: &middle {x: 0.5, y: 0.5}
        m_AnchorMax: *middle
        m_Pivot: *middle
        m_AnchoredPosition: {x: 0, y: 0}
        m_Color: &white {r: 1, g: 1, b: 1, a: 1}
        m_fontColor: *white
        m_Interactable: 1
        m_UseGravity: 1
        m_GravityScale: 1
        m_Mass: 1
        m_Volume: 1
        m_Pitch: 1
        m_Speed: 1
      notable:
        Animator: [m_Enabled, m_Controller, m_Avatar, m_ApplyRootMotion]
        AnimatorState: [m_Motion, m_Speed, m_Transitions]
        AnimatorStateMachine: [m_DefaultState]
        AnimatorStateTransition: [m_DstState, m_Conditions, m_HasExitTime]
        AnimationClip: [m_SampleRate, m_Events]
        AudioSource: [m_Enabled, m_audioClip, OutputAudioMixerGroup, m_PlayOnAwake, Loop, m_Volume, m_Pitch]
        Button: [m_Enabled, m_Interactable, m_OnClick]
        Camera: [m_Enabled, orthographic, orthographic size, field of view, m_TargetTexture]
        Canvas: [m_Enabled, m_RenderMode, m_Camera, m_SortingOrder]
        CanvasScaler: [m_Enabled, m_UiScaleMode, m_ReferenceResolution]
        "*Collider*": [m_Enabled, m_IsTrigger, m_Material, m_Size, m_Radius, m_Height, m_Center, m_Offset, m_Mesh]
        EventSystem: [m_Enabled, m_FirstSelected]
        GraphicRaycaster: [m_Enabled]
        Image: [m_Enabled, m_Sprite, m_Color, m_Material]
        "*InputField": [m_Enabled, m_Text, m_OnEndEdit, m_OnValueChanged]
        "*InputModule": [m_Enabled]
        Light: [m_Enabled, m_Type, m_Color, m_Intensity, m_Range]
        Light2D: [m_Enabled, m_LightType, m_Color, m_Intensity, m_PointLightOuterRadius]
        LightmapSettings: [m_LightingSettings]
        Material: [m_Shader, m_SavedProperties]
        NavMeshSettings: [m_NavMeshData]
        OcclusionCullingSettings: [m_OcclusionCullingData]
        ParticleSystem: [lengthInSec, looping, playOnAwake]
        RectTransform: [m_AnchoredPosition, m_SizeDelta, m_LocalScale, m_LocalRotation]
        "*Renderer": [m_Enabled, m_Sprite, m_Mesh, m_Materials, m_Color, m_SortingOrder]
        RenderSettings: [m_Fog, m_SkyboxMaterial, m_Sun]
        Rigidbody*: [m_BodyType, m_Mass, m_UseGravity, m_GravityScale, m_IsKinematic, m_Constraints]
        Scrollbar: &control [m_Enabled, m_Interactable, m_MinValue, m_MaxValue, m_Value, m_IsOn, "*nValueChanged"]
        Slider: *control
        Toggle: *control
        Text: [m_Enabled, m_Text, m_Color]
        TextMeshPro*: [m_Enabled, m_text, m_fontColor, m_fontSize]
        Tilemap: [m_Enabled, m_Tiles, m_Color]
  - path: .
    assets:
      id: guid
      local_id: fileID
      sidecar: .meta
      sidecar_key: guid
      folders: [Assets, Packages, Library/PackageCache]
      first: [cs, prefab, mat]
      # Unity's own assets and the scripts of its packages, whose files are not kept in version control.
      known:
        "0000000000000000e000000000000000#10102": Arial
        "0000000000000000e000000000000000#10202": Cube
        "0000000000000000e000000000000000#10206": Cylinder
        "0000000000000000e000000000000000#10207": Sphere
        "0000000000000000e000000000000000#10208": Capsule
        "0000000000000000e000000000000000#10209": Plane
        "0000000000000000e000000000000000#10210": Quad
        "0000000000000000e000000000000000": built-in
        "0000000000000000f000000000000000#10303": Default-Material
        "0000000000000000f000000000000000#10304": Default-Skybox
        "0000000000000000f000000000000000#10754": Sprites-Default
        "0000000000000000f000000000000000#10905": UISprite
        "0000000000000000f000000000000000": built-in
        4e29b1a8efbd4b44bb3f3716e73f07ff: Button.cs
        0cd44c1031e13a943bb63640046fad76: CanvasScaler.cs
        72ece51f2901e7445ab60da3685d6b5f: CinemachineBrain.cs
        45e653bab7fb20e499bda25e1b646fea: CinemachineVirtualCamera.cs
        3245ec927659c4140ac4f8d17403cc18: ContentSizeFitter.cs
        76c392e42b5098c458856cdf6ecaaaa1: EventSystem.cs
        dc42784cf147c0c48a680349fa168899: GraphicRaycaster.cs
        8a8695521f0d02e499659fee002a26c2: GridLayoutGroup.cs
        30649d3a9faa99c48a7b1166b86bf2a0: HorizontalLayoutGroup.cs
        fe87c0e1cc204ed48ad3b37840f39efc: Image.cs
        d199490a83bb2b844b9695cbf13b01ef: InputField.cs
        01614664b831546d2ae94a42149d80ac: InputSystemUIInputModule.cs
        306cc8c2b49d7114eaa3623786fc2126: LayoutElement.cs
        073797afb82c5a1438f328866b10b3f0: Light2D.cs
        31a19414c41e5ae4aae2af33fee712f6: Mask.cs
        e19747de3f5aca642ab2be37e372fb86: Outline.cs
        c88f5cead0c0b2a4eb05b5900433f8d1: PixelPerfectCamera.cs
        3312d7739989d2b4e91e6319e9a96d76: RectMask2D.cs
        2a4db7a114972834c8e4117be1d82ba3: Scrollbar.cs
        1aa08ab6e0800fa44ae55d278d1423e3: ScrollRect.cs
        cfabb0440166ab443bba8876756fdfa9: Shadow.cs
        67db9e8f0e2ae9c40bc1e2b64352a6b4: Slider.cs
        4f231c4fb786f3946a6b90b886c48677: StandaloneInputModule.cs
        5f7201a12d95ffc409449d95f23cf332: Text.cs
        f4688fdb7df04437aeb418b961361dc5: TextMeshProUGUI.cs
        2da0c512f12947e489f739169773d7ca: TMP_InputField.cs
        9085046f02f69544eb97fd06b6048fe2: Toggle.cs
        2fafe2cfe61f6974895a912c3755e8f1: ToggleGroup.cs
        a79441f348de89743a2939f4d699eac1: UniversalAdditionalCameraData.cs
        59f8146938fff824cb5fd77236b75775: VerticalLayoutGroup.cs
        172515602e62fb746b5d573b38a5fe58: Volume.cs

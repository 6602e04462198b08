"""Edits a glTF asset at random. A new thing goes anywhere in its list, so the indices of others shift."""

from random import Random
from typing import Any

from editor import Editor, NothingToEdit
from facts import Json, true_name
from gltf_file import BUFFER_SIZE
from gltf_model import KINDS, Asset, animated_value

FLOAT, UNSIGNED_SHORT = 5126, 5123
VIEW_SIZE = 1024
AUTHORS = ("base", "ours", "theirs")
# The first node. All joints are below it and stay there, since those of a skin must have a common root.
RIG = "base-rig"


def new_asset(random: Random) -> Asset:
    asset: Asset = {kind: [] for kind in KINDS}
    asset["scenes"] = [{"name": "base-scene", "nodes": [RIG]}]
    asset["nodes"] = [{"name": RIG}]
    editor = AssetEditor(asset, random, "base")
    for add, most in ((editor.add_sampler, 2), (editor.add_texture, 3), (editor.add_material, 4), (editor.add_mesh, 3),
                      (editor.add_variant, 2), (editor.add_joint, 3), (editor.add_skin, 2), (editor.add_node, 7),
                      (editor.add_light, 2), (editor.add_camera, 2), (editor.add_animation, 2), (editor.add_channel, 3),
                      (editor.set_extras, 2), (editor.add_spare_accessor, 2)):
        for _ in range(random.randint(max(1, most - 2), most)):
            try:
                add()
            except NothingToEdit:
                continue
    return asset


def without(value: Any, name: str, field: str = "") -> Any:
    """A copy with no reference to `name`, nor the channels and mappings that had one, nor what that leaves empty."""
    gone: tuple[object, ...] = (name, [], {})
    if isinstance(value, dict):
        return {key: kept for key, inner in value.items() if (kept := without(inner, name, key)) not in gone}
    if field in ("channels", "mappings"):
        return [item for item in value if name not in repr(item)]
    if isinstance(value, list):
        return [without(item, name) for item in value if item != name]
    return value


def extension(holder: Json, name: str) -> Json:
    fields: Json = holder.setdefault("extensions", {}).setdefault(name, {})
    return fields


class AssetEditor(Editor):
    def __init__(self, asset: Asset, random: Random, author: str) -> None:
        super().__init__(random, author)
        self.asset = asset
        # Each author's data has a part of the buffer to itself.
        self.free_offset = AUTHORS.index(author) * BUFFER_SIZE // 4

    def edit(self) -> list[str]:
        return self.make_edits({
            self.add_node: 6, self.remove_node: 3, self.translate_node: 3, self.reparent_node: 2, self.change_mesh: 2,
            self.add_joint: 1, self.add_skin: 1, self.add_light: 3, self.add_camera: 1,
            self.add_mesh: 3, self.add_primitive: 1, self.remove_mesh: 1, self.change_material: 2,
            self.add_material: 3, self.edit_material: 3, self.add_variant: 2, self.map_variant: 2,
            self.add_texture: 2, self.remove_texture: 1, self.add_sampler: 1, self.change_sampler: 1,
            self.add_spare_accessor: 1, self.remove_spare_accessor: 2, self.edit_accessor: 1,
            self.add_animation: 2, self.add_channel: 5, self.remove_channel: 2, self.change_interpolation: 2,
            self.remove_something: 5, self.move_something: 2, self.rename_something: 1, self.set_extras: 3,
        })

    # Things of any kind

    def any_name(self, kind: str) -> str:
        return true_name(self.pick(self.asset[kind])["name"])

    def named(self, kind: str, name: str) -> Json:
        return next(thing for thing in self.asset[kind] if true_name(thing["name"]) == name)

    def insert(self, kind: str, fields: Json, name: str = "") -> str:
        name = name or self.new_name(kind)
        place = len(self.asset[kind]) if self.chance(0.5) else self.random.randint(0, len(self.asset[kind]))
        self.asset[kind].insert(place, {"name": name, **fields})
        return name

    def remove(self, kind: str, name: str) -> None:
        self.asset[kind].remove(self.named(kind, name))
        for things in self.asset.values():
            things[:] = without(things, name)
        self.asset["animations"] = [animation for animation in self.asset["animations"] if "channels" in animation]

    def remove_something(self) -> None:
        kind = self.pick(("materials", "materials", "lights", "variants", "cameras", "skins", "samplers", "animations"))
        self.remove(kind, self.any_name(kind))

    def move_something(self) -> None:
        self.move_one(self.asset[self.pick(("nodes", "meshes", "materials", "lights", "variants", "textures"))])

    def rename_something(self) -> None:
        self.rename(self.pick(self.asset[self.pick(("nodes", "meshes", "materials", "animations"))]))

    def set_extras(self) -> None:
        """They look like references, but are the game's own numbers."""
        holder = self.pick(self.asset[self.pick(("nodes", "meshes", "materials", "textures"))])
        number = self.random.randrange(3)
        holder.setdefault("extras", {}).update(self.pick([
            {"mesh": number}, {"material": number}, {"source": number}, {"bufferView": number},
            {"maskTexture": {"index": number}}]))

    # Nodes

    def subtree(self, name: str) -> list[str]:
        """Children come before their parents."""
        children = self.named("nodes", name).get("children", [])
        return [below for child in children for below in self.subtree(child)] + [name]

    def nodes_outside_rig(self) -> list[str]:
        joints = self.subtree(RIG)
        return [name for node in self.asset["nodes"] if (name := true_name(node["name"])) not in joints]

    def attach(self, name: str, parents: list[str]) -> None:
        if parents and self.chance(0.6):
            self.named("nodes", self.pick(parents)).setdefault("children", []).append(name)
        else:
            self.asset["scenes"][0]["nodes"].append(name)

    def insert_node(self, fields: Json) -> None:
        parents = self.nodes_outside_rig()
        self.attach(self.insert("nodes", {"translation": [self.random.randrange(9) for _ in "xyz"], **fields}), parents)

    def add_node(self) -> None:
        self.insert_node({"mesh": self.any_name("meshes")} if self.chance(0.7) else {})

    def remove_node(self) -> None:
        for name in self.subtree(self.pick(self.nodes_outside_rig() + self.subtree(RIG)[:-1])):
            self.remove("nodes", name)

    def translate_node(self) -> None:
        node = self.pick(node for node in self.asset["nodes"] if "translation" in node)
        node["translation"][self.random.randrange(3)] += self.random.randint(1, 9)

    def reparent_node(self) -> None:
        name = self.pick(self.nodes_outside_rig())
        parents = [other for other in self.nodes_outside_rig() if other not in self.subtree(name)]
        for holder in self.asset["nodes"] + self.asset["scenes"]:
            for field in "children", "nodes":
                if name in holder.get(field, []):
                    holder[field].remove(name)
                    if not holder[field]:
                        del holder[field]
        self.attach(name, parents)

    def change_mesh(self) -> None:
        self.pick(node for node in self.asset["nodes"] if "mesh" in node)["mesh"] = self.any_name("meshes")

    def add_joint(self) -> None:
        parent = self.named("nodes", self.pick(self.subtree(RIG)))
        joint = self.insert("nodes", {"translation": [0, self.random.randint(1, 9), 0]})
        parent.setdefault("children", []).append(joint)
        if self.asset["skins"]:
            self.pick(self.asset["skins"])["joints"].append(joint)

    def add_skin(self) -> None:
        mesh = self.any_name("meshes")
        joints = [RIG, *(joint for joint in self.subtree(RIG)[:-1] if self.chance(0.7))]
        matrices = self.insert_accessor("MAT4", count=16)
        skin = self.insert("skins", {"skeleton": RIG, "joints": joints, "inverseBindMatrices": matrices})
        self.insert_node({"mesh": mesh, "skin": skin})

    def add_light(self) -> None:
        shape = self.pick(("point", "directional"))
        light = self.insert("lights", {"type": shape, "intensity": self.random.randint(2, 99)})
        self.insert_node({"extensions": {"KHR_lights_punctual": {"light": light}}})

    def add_camera(self) -> None:
        lens = {"yfov": self.random.randint(5, 15) / 10, "znear": 0.1}
        self.insert_node({"camera": self.insert("cameras", {"type": "perspective", "perspective": lens})})

    # Accessors

    def insert_accessor(self, shape: str, **fields: object) -> str:
        self.free_offset += VIEW_SIZE
        view = {"buffer": 0, "byteOffset": self.free_offset, "byteLength": VIEW_SIZE}
        name = self.insert("bufferViews", view, f"view-at-{self.free_offset:07}")
        accessor = {"bufferView": name, "type": shape, "componentType": FLOAT, "count": 3, **fields}
        return self.insert("accessors", accessor, f"accessor-of-{name}")

    def add_spare_accessor(self) -> None:
        self.insert_accessor("VEC2")

    def remove_spare_accessor(self) -> None:
        users = repr([self.asset[kind] for kind in ("meshes", "skins", "animations")])
        accessor = self.pick(accessor for accessor in self.asset["accessors"] if accessor["name"] not in users)
        self.remove("accessors", accessor["name"])
        self.remove("bufferViews", accessor["bufferView"])

    def edit_accessor(self) -> None:
        self.pick(self.asset["accessors"])["extras"] = {"checked by": self.author}

    # Meshes

    def new_primitive(self) -> Json:
        """It has what any material or skin needs."""
        attributes = {"POSITION": self.insert_accessor("VEC3", min=[0, 0, 0], max=[1, 1, self.random.randint(1, 9)])}
        if self.asset["meshes"]:
            attributes = self.any_primitive()["attributes"] | attributes
        else:
            attributes |= {"TEXCOORD_0": self.insert_accessor("VEC2"), "WEIGHTS_0": self.insert_accessor("VEC4"),
                           "JOINTS_0": self.insert_accessor("VEC4", componentType=UNSIGNED_SHORT)}
        primitive: Json = {"attributes": attributes}
        if self.chance(0.3):
            primitive["indices"] = self.insert_accessor("SCALAR", componentType=UNSIGNED_SHORT)
        if self.asset["materials"]:
            primitive["material"] = self.any_name("materials")
        return primitive

    def any_primitive(self) -> Json:
        return self.pick(primitive for mesh in self.asset["meshes"] for primitive in mesh["primitives"])

    def add_mesh(self) -> None:
        self.insert_node({"mesh": self.insert("meshes", {"primitives": [self.new_primitive()]})})

    def add_primitive(self) -> None:
        self.insert_anywhere(self.pick(self.asset["meshes"])["primitives"], self.new_primitive())

    def remove_mesh(self) -> None:
        mesh = self.any_name("meshes")
        for node in self.asset["nodes"]:
            if node.get("mesh") == mesh:
                node.pop("skin", None)
        self.remove("meshes", mesh)

    def change_material(self) -> None:
        self.any_primitive()["material"] = self.any_name("materials")

    # Materials

    def set_texture(self, material: Json, texture: str) -> None:
        slot = self.pick(("baseColorTexture", "emissiveTexture", "clearcoatTexture"))
        if slot == "clearcoatTexture":
            extension(material, "KHR_materials_clearcoat")[slot] = {"index": texture}
        else:
            (material if slot == "emissiveTexture" else material["pbrMetallicRoughness"])[slot] = {"index": texture}

    def add_material(self) -> None:
        name = self.insert("materials", {"pbrMetallicRoughness": {"roughnessFactor": self.random.random()}})
        if self.asset["textures"]:
            self.set_texture(self.named("materials", name), self.any_name("textures"))
        if self.asset["meshes"]:
            self.any_primitive()["material"] = name

    def edit_material(self) -> None:
        material = self.pick(self.asset["materials"])
        if self.chance(0.5):
            material["pbrMetallicRoughness"]["roughnessFactor"] = self.random.random()
        else:
            extension(material, "KHR_materials_ior")["ior"] = 1 + self.random.random()

    def set_mapping(self, primitive: Json, material: str, variant: str) -> None:
        fields = extension(primitive, "KHR_materials_variants")
        others = [mapping for mapping in fields.get("mappings", []) if mapping["variants"] != [variant]]
        fields["mappings"] = [*others, {"material": material, "variants": [variant]}]

    def add_variant(self) -> None:
        self.set_mapping(self.any_primitive(), self.any_name("materials"), self.insert("variants", {}))

    def map_variant(self) -> None:
        self.set_mapping(self.any_primitive(), self.any_name("materials"), self.any_name("variants"))

    # Textures

    def add_texture(self) -> None:
        sampler = self.any_name("samplers")
        image = self.new_name("images")
        self.insert("images", {"uri": f"{image}.png"}, image)
        texture = self.insert("textures", {"source": image, "sampler": sampler}, f"texture-of-{image}")
        if self.asset["materials"]:
            self.set_texture(self.pick(self.asset["materials"]), texture)

    def remove_texture(self) -> None:
        texture = self.pick(self.asset["textures"])
        self.remove("textures", texture["name"])
        self.remove("images", texture["source"])

    def add_sampler(self) -> None:
        self.insert("samplers", {"wrapS": self.pick((33071, 33648, 10497))})

    def change_sampler(self) -> None:
        self.pick(self.asset["textures"])["sampler"] = self.any_name("samplers")

    # Animations

    def new_channel(self, others: list[Json]) -> Json:
        kind, pointer, shape = self.pick([
            ("nodes", "", "VEC3"), ("nodes", "", "VEC3"), ("nodes", "/nodes/{}/scale", "VEC3"),
            ("materials", "/materials/{}/pbrMetallicRoughness/roughnessFactor", "SCALAR"),
            ("cameras", "/cameras/{}/perspective/yfov", "SCALAR"),
            ("lights", "/extensions/KHR_lights_punctual/lights/{}/intensity", "SCALAR")])
        name = self.any_name(kind)
        channel: Json = {"target": {"path": "pointer"} if pointer else {"node": name, "path": "translation"}}
        if pointer:
            extension(channel["target"], "KHR_animation_pointer")["pointer"] = pointer.format(name)
        if animated_value(channel) in map(animated_value, others):
            raise NothingToEdit
        times = others[0]["sampler"]["input"] if others else self.insert_accessor("SCALAR", min=[0], max=[2])
        return channel | {"sampler": {"input": times, "output": self.insert_accessor(shape), "interpolation": "LINEAR"}}

    def add_animation(self) -> None:
        self.insert("animations", {"channels": [self.new_channel([])]})

    def add_channel(self) -> None:
        channels = self.pick(self.asset["animations"])["channels"]
        self.insert_anywhere(channels, self.new_channel(channels))

    def remove_channel(self) -> None:
        lists = [animation["channels"] for animation in self.asset["animations"]]
        channels = self.pick(channels for channels in lists if len(channels) > 1)
        channels.remove(self.pick(channels))

    def change_interpolation(self) -> None:
        self.pick(self.pick(self.asset["animations"])["channels"])["sampler"]["interpolation"] = "STEP"

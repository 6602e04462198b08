"""A glTF asset as the editor holds it in memory, where a reference is the true name of its target."""

import re
from collections.abc import Callable
from typing import Any

from facts import Facts, Json, add_fact, add_fields, add_order, true_name

# From a kind, such as "nodes" or "lights", to its things. They are as in the file, but each has a name, and each
# channel of an animation holds its sampler.
Asset = dict[str, list[Json]]

KINDS = ("scenes", "nodes", "meshes", "skins", "cameras", "lights", "materials", "variants", "textures", "images",
         "samplers", "animations", "accessors", "bufferViews")
KIND_NAMED_BY_FIELD = {
    **dict.fromkeys(("nodes", "children", "node", "joints", "skeleton"), "nodes"),
    **dict.fromkeys(("POSITION", "TEXCOORD_0", "JOINTS_0", "WEIGHTS_0", "indices"), "accessors"),
    **dict.fromkeys(("input", "output", "inverseBindMatrices"), "accessors"),
    "mesh": "meshes", "skin": "skins", "camera": "cameras", "light": "lights", "material": "materials",
    "variants": "variants", "index": "textures", "source": "images", "sampler": "samplers", "bufferView": "bufferViews",
}
POINTER = re.compile(r"/(nodes|materials|cameras|lights)/([^/]+)")


def convert_references(value: Any, convert: Callable[[str, str], object], field: str = "") -> Any:
    """A copy of a thing, with convert(kind, reference) in place of each reference."""
    if field == "extras":
        return value
    if isinstance(value, dict):
        return {key: convert_references(inner, convert, key) for key, inner in value.items()}
    if isinstance(value, list):
        return [convert_references(item, convert, field) for item in value]
    if field == "pointer":
        return POINTER.sub(lambda found: f"/{found[1]}/{convert(found[1], found[2])}", value)
    return convert(KIND_NAMED_BY_FIELD[field], str(value)) if field in KIND_NAMED_BY_FIELD else value


def animated_value(channel: Json) -> str:
    target = channel["target"]
    if target["path"] == "pointer":
        return str(target["extensions"]["KHR_animation_pointer"]["pointer"])
    return f"/nodes/{target['node']}/{target['path']}"


def with_keyed_lists(value: Any, field: str = "") -> Any:
    """Makes maps of the lists whose elements merge one by one.

    Other lists are one fact each. A skin's joints are among those, since vertices name joints by their place.
    """
    if isinstance(value, dict):
        return {key: with_keyed_lists(inner, key) for key, inner in value.items()}
    if field == "translation":
        return dict(zip("xyz", value))
    if field == "primitives":
        return {primitive["attributes"]["POSITION"]: with_keyed_lists(primitive) for primitive in value}
    if field == "channels":
        return {animated_value(channel): channel["sampler"] for channel in value}
    if field == "mappings":
        return {variant: mapping["material"] for mapping in value for variant in mapping["variants"]}
    return value


def facts_of(asset: Asset) -> Facts:
    facts: Facts = {}
    for things in asset.values():
        for thing in things:
            name = true_name(thing["name"])
            fields = with_keyed_lists(thing)
            children = fields.pop("children", []) + fields.pop("nodes", [])
            add_fields(facts, (name,), fields)
            add_order(facts, children)
            for child in children:
                add_fact(facts, (child, "in"), name)
    return facts

"""Writes an asset as a glTF file, and reads it back."""

import json
from collections.abc import Iterator
from pathlib import Path

from facts import BadFile, Json, true_name
from gltf_model import KINDS, Asset, convert_references

EXTENSION_THAT_LISTS = {"lights": "KHR_lights_punctual", "variants": "KHR_materials_variants"}
# Many exporters give these no names. The editor names them for their data, so the reader can tell them all the same.
OFTEN_NAMELESS = ("bufferViews", "accessors", "images", "textures")
BUFFER_SIZE = 1 << 20


def name_for_data(asset: Asset, kind: str, thing: Json) -> str:
    if kind == "bufferViews":
        return f"view-at-{thing['byteOffset']:07}"
    if kind == "images":
        return Path(thing["uri"]).stem
    if kind == "accessors":
        return f"accessor-of-{asset['bufferViews'][thing['bufferView']]['name']}"
    return f"texture-of-{asset['images'][thing['source']]['name']}"


def extensions_in(value: object) -> Iterator[str]:
    if isinstance(value, dict):
        yield from value.get("extensions", ())
        value = list(value.values())
    if isinstance(value, list):
        for item in value:
            yield from extensions_in(item)


def write_asset(asset: Asset, names_data: bool) -> str:
    """As an exporter does, it writes no empty list, and declares just the extensions that are in use."""
    indices = {true_name(thing["name"]): index for things in asset.values() for index, thing in enumerate(things)}
    buffer = {"uri": "data.bin", "byteLength": BUFFER_SIZE}
    document: Json = {"asset": {"version": "2.0"}, "scene": 0, "buffers": [buffer]}
    for kind in filter(asset.get, KINDS):
        things = [convert_references(thing, lambda _, name: indices[name]) for thing in asset[kind]]
        if kind in OFTEN_NAMELESS and not names_data:
            for thing in things:
                del thing["name"]
        if kind in EXTENSION_THAT_LISTS:
            document.setdefault("extensions", {})[EXTENSION_THAT_LISTS[kind]] = {kind: things}
        else:
            document[kind] = things
    for animation in document.get("animations", []):
        animation["samplers"] = [channel["sampler"] for channel in animation["channels"]]
        for index, channel in enumerate(animation["channels"]):
            channel["sampler"] = index
    if used := sorted(set(extensions_in(document))):
        document["extensionsUsed"] = used
    return json.dumps(document, indent=1, sort_keys=True) + "\n"


def read_asset(document: Json) -> Asset:
    """For a file that the validator has accepted."""
    asset: Asset = {kind: document.get(kind, []) for kind in KINDS}
    for kind, extension in EXTENSION_THAT_LISTS.items():
        asset[kind] = document.get("extensions", {}).get(extension, {}).get(kind, [])
    for kind in OFTEN_NAMELESS:
        for thing in asset[kind]:
            thing.setdefault("name", name_for_data(asset, kind, thing))
    for animation in asset["animations"]:
        samplers = animation.pop("samplers")
        for channel in animation["channels"]:
            channel["sampler"] = samplers[channel["sampler"]]

    def name_of(kind: str, index: str) -> str:
        # The validator does not follow the pointers of KHR_animation_pointer.
        if int(index) >= len(asset[kind]):
            raise BadFile(f"a reference dangles: {kind}[{index}]")
        return true_name(asset[kind][int(index)]["name"])

    return {kind: [convert_references(thing, name_of) for thing in things] for kind, things in asset.items()}

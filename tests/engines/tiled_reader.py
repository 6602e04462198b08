"""Reads a map that Tiled has saved, and checks the rules of the format that Tiled lets pass when it loads one."""

from collections.abc import Callable
from pathlib import Path

from facts import BadFile, Json, true_name
from tiled_model import Map, Tile, convert_references, layers_below
from tiled_writer import FLIP_SHIFT


def check_unique(what: str, values: list[object]) -> None:
    if len(set(values)) < len(values):
        raise BadFile(f"one {what} is used twice: {values}")


def check_extent(layer: Json, document: Json) -> None:
    if not document["infinite"] and (layer["width"], layer["height"]) != (document["width"], document["height"]):
        raise BadFile(f"a layer has not the size of the map: {layer['name']}")
    check_unique("chunk position", [(chunk["x"], chunk["y"]) for chunk in layer.get("chunks", [])])
    for chunk in layer.get("chunks", []):
        for axis, size in ("x", "width"), ("y", "height"):
            if not 0 <= chunk[axis] - layer[f"start{axis}"] <= layer[size] - chunk[size]:
                raise BadFile(f"a chunk lies outside its layer: {layer['name']}, at {chunk['x']},{chunk['y']}")


def check_rules(document: Json) -> None:
    """For a map as the merge wrote it. Saving it in Tiled would hide these faults, but games read them."""
    layers = list(layers_below(document["layers"]))
    objects = [item for layer in layers for item in layer.get("objects", [])]
    for kind, things in ("layer", layers), ("object", objects):
        check_unique(f"{kind} id", [thing["id"] for thing in things])
        if any(thing["id"] >= document[f"next{kind}id"] for thing in things):
            raise BadFile(f"next{kind}id is too low")
        for thing in things:
            check_unique("property name", [entry["name"] for entry in thing.get("properties", [])])
    for layer in layers:
        if layer["type"] == "tilelayer":
            check_extent(layer, document)
    first_free_gid = 1
    for tileset in document["tilesets"]:
        if tileset["firstgid"] < first_free_gid:
            raise BadFile(f"tilesets overlap or are out of order: at firstgid {tileset['firstgid']}")
        first_free_gid = tileset["firstgid"] + read_tileset(tileset)["tilecount"]
        check_unique("tile id", [tile["id"] for tile in tileset.get("tiles", [])])


def namer(objects: list[Json]) -> Callable[[int], str]:
    """Gives the true name of the object with an id."""
    check_unique("object id", [item["id"] for item in objects])
    names = {item["id"]: true_name(item["name"]) for item in objects}

    def name_of(object_id: int) -> str:
        if object_id not in names:
            raise BadFile(f"a reference dangles: no object has the id {object_id}")
        return names[object_id]

    return name_of


def read_tileset(tileset: Json) -> Json:
    if "source" in tileset:
        name = Path(tileset["source"]).stem
        return {**tileset, "name": name, "tilecount": int(name.rpartition("-")[2]), "shapes": {}}
    shapes = {}
    for tile in tileset.get("tiles", []):
        objects = tile.get("objectgroup", {}).get("objects", [])
        shapes[tile["id"]] = [convert_references(shape, namer(objects)) for shape in objects]
    return {**tileset, "shapes": shapes}


def read_map(document: Json) -> Map:
    """For a map whose tile layers are arrays of numbers."""
    tile_map = Map(document["width"], document["height"], document["infinite"], layers=document["layers"],
                   tilesets=[read_tileset(tileset) for tileset in document["tilesets"]])

    def tile_of(gid: int) -> Tile:
        flips, number = divmod(gid, 1 << FLIP_SHIFT)
        tileset = next(tileset for tileset in reversed(tile_map.tilesets) if tileset["firstgid"] <= number)
        return Tile(true_name(tileset["name"]), number - tileset["firstgid"], flips)

    name_of = namer(tile_map.all_objects())
    for thing in tile_map.all_layers() + tile_map.all_objects():
        thing |= convert_references(thing, name_of)
        if "gid" in thing:
            thing["gid"] = tile_of(thing["gid"])
    for layer in tile_map.all_layers("tilelayer"):
        layer["cells"] = {
            (grid["x"] + index % grid["width"], grid["y"] + index // grid["width"]): tile_of(gid)
            for grid in layer.get("chunks", [layer])
            for index, gid in enumerate(grid.get("data", []))
            if gid
        }
    return tile_map

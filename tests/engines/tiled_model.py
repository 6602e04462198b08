"""A Tiled map as the editor holds it in memory, where a reference is the true name of its target."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from facts import Facts, Json, add_fact, add_fields, add_order, true_name

TILE_SIZE = 8
TILE_COUNTS = (4, 6, 8, 12)


class Tile(NamedTuple):
    tileset: str
    number: int
    flips: int


# It is painted once and never edited, and cells are counted from it, so a resize at any edge changes no cell's facts.
LANDMARK = Tile("base-landmarks", 3, 0)


@dataclass
class Map:
    """Layers, objects and tilesets have the fields of the JSON format, but for these:

    A tile layer has `cells`, from (x, y) to a Tile. An object's `gid` is a Tile. A tileset has no `firstgid`, nor the
    fields that follow from its `tilecount`, and has `shapes`, from a tile's number to its collision objects.
    """

    width: int
    height: int
    infinite: bool
    compression: str | None = None  # None for arrays of numbers, and "" for plain base64
    layers: list[Json] = field(default_factory=list)
    tilesets: list[Json] = field(default_factory=list)
    next_layer_id: int = 1
    next_object_id: int = 1

    def all_layers(self, kind: str | None = None) -> list[Json]:
        return [layer for layer in layers_below(self.layers) if kind in (None, layer["type"])]

    def all_objects(self) -> list[Json]:
        return [item for layer in self.all_layers("objectgroup") for item in layer["objects"]]


def layers_below(layers: list[Json]) -> Iterator[Json]:
    for layer in layers:
        yield layer
        yield from layers_below(layer.get("layers", []))


def convert_references(holder: Json, convert: Callable[..., object]) -> Json:
    """A copy of a layer or object, with the references in its properties converted. Their names give their types."""
    properties = []
    for entry in holder.get("properties", []):
        value = entry["value"]
        if entry["name"] == "target":
            value = convert(value)
        elif entry["name"] == "link":
            value = {**value, "target": convert(value["target"])}
        elif entry["name"] == "route":
            value = [{**stop, "value": convert(stop["value"])} for stop in value]
        properties.append({**entry, "value": value})
    return {**holder, "properties": properties} if properties else dict(holder)


def add_thing(facts: Facts, thing: Json, place: str, fields: tuple[str, ...]) -> str:
    name = true_name(thing["name"])
    add_fields(facts, (name,), {"in": place, **{key: thing[key] for key in ("name", *fields) if key in thing}})
    # A game may hold the id of anything that was there before. Only new things may get another.
    if name.startswith("base") and "id" in thing:
        add_fact(facts, (name, "id"), thing["id"])
    for entry in thing.get("properties", []):
        if entry["name"] == "route":
            add_fields(facts, (name, "route"), {stop["value"]: True for stop in entry["value"]})
        else:
            add_fields(facts, (name,), {entry["name"]: entry["value"]})
    return name


def add_layers(facts: Facts, layers: list[Json], group: str, origin: tuple[int, int]) -> None:
    add_order(facts, [true_name(layer["name"]) for layer in layers])
    for layer in layers:
        name = add_thing(facts, layer, group, ("type", "opacity"))
        add_layers(facts, layer.get("layers", []), name, origin)
        for item in layer.get("objects", []):
            add_thing(facts, item, name, ("x", "y", "gid"))
        for (x, y), tile in layer.get("cells", {}).items():
            add_fact(facts, (f"{name}[{x - origin[0]},{y - origin[1]}]",), tile)


def landmark_position(tile_map: Map) -> tuple[int, int]:
    layers = tile_map.all_layers("tilelayer")
    return next((position for layer in layers for position, tile in layer["cells"].items() if tile == LANDMARK), (0, 0))


def facts_of(tile_map: Map) -> Facts:
    facts: Facts = {}
    x, y = landmark_position(tile_map)
    if not tile_map.infinite:
        add_fields(facts, ("map",), {"left": -x, "top": -y, "right": tile_map.width - x, "bottom": tile_map.height - y})
    add_layers(facts, tile_map.layers, "map", (x, y))
    for tileset in tile_map.tilesets:
        name = add_thing(facts, tileset, "map", ("tilecount",))
        for number, shapes in tileset["shapes"].items():
            for shape in shapes:
                add_thing(facts, shape, f"{name}[{number}]", ("x", "y"))
    return facts

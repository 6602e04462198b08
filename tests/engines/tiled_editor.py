"""Edits a map at random, as a person would in Tiled."""

from random import Random

from editor import Editor, NothingToEdit
from facts import Json, true_name
from tiled_model import LANDMARK, TILE_COUNTS, TILE_SIZE, Map, Tile, convert_references, landmark_position, layers_below

COMPRESSIONS = (None, None, None, "", "zlib", "gzip", "zstd")


def new_map(random: Random) -> Map:
    tile_map = Map(random.randint(5, 8), random.randint(5, 8), random.random() < 0.3, random.choice(COMPRESSIONS))
    editor = MapEditor(tile_map, random, "base")
    tile_map.tilesets.append({"name": LANDMARK.tileset, "tilecount": 4, "shapes": {}})
    for _ in range(3):
        editor.add_tileset()
    cells = {editor.any_position(): editor.any_tile() for _ in range(30)}
    editor.insert_layer("tilelayer", {"cells": cells | {(2, 2): LANDMARK}})
    for edit in editor.add_object_layer, editor.add_group, editor.add_tile_layer, editor.add_object_layer:
        edit()
    for edit in [editor.add_object, editor.set_property, editor.add_collision_shape] * 3:
        try:
            edit()
        except NothingToEdit:
            continue
    return tile_map


def has_landmark(layer: Json) -> bool:
    return any(LANDMARK in part.get("cells", {}).values() for part in layers_below([layer]))


class MapEditor(Editor):
    def __init__(self, tile_map: Map, random: Random, author: str) -> None:
        super().__init__(random, author)
        self.map = tile_map

    def edit(self) -> list[str]:
        return self.make_edits({
            self.paint: 8, self.erase: 2, self.resize: 2, self.change_compression: 1,
            self.add_tileset: 3, self.remove_tileset: 2, self.move_tileset: 2, self.enlarge_tileset: 1,
            self.add_collision_shape: 3,
            self.add_tile_layer: 2, self.add_object_layer: 2, self.add_group: 1, self.remove_layer: 1,
            self.move_layer: 2, self.change_opacity: 1,
            self.add_object: 8, self.remove_object: 2, self.move_object: 2, self.move_object_to_layer: 1,
            self.set_property: 5, self.rename_something: 1,
        })

    # Cells

    def any_position(self) -> tuple[int, int]:
        if self.map.infinite:
            reach = self.pick((6, 6, 6, 6, 40))
            return self.random.randint(-reach // 2, reach), self.random.randint(0, reach)
        return self.random.randrange(self.map.width), self.random.randrange(self.map.height)

    def editable_tilesets(self) -> list[Json]:
        return [tileset for tileset in self.map.tilesets if tileset["name"] != LANDMARK.tileset]

    def any_tile(self) -> Tile:
        tileset = self.pick(self.editable_tilesets())
        flips = self.random.randrange(8) if self.chance(0.3) else 0
        return Tile(true_name(tileset["name"]), self.random.randrange(tileset["tilecount"]), flips)

    def paint(self) -> None:
        cells = self.pick(self.map.all_layers("tilelayer"))["cells"]
        tile = self.any_tile()
        for position in [self.any_position() for _ in range(self.random.randint(1, 3))]:
            if cells.get(position) != LANDMARK:
                cells[position] = tile

    def erase(self) -> None:
        cells = self.pick(self.map.all_layers("tilelayer"))["cells"]
        del cells[self.pick(position for position, tile in cells.items() if tile != LANDMARK)]

    def resize(self) -> None:
        if self.map.infinite:
            raise NothingToEdit
        left, top, right, bottom = self.pick([(0, 0, 2, 0), (0, 0, 0, 1), (0, 0, 1, 2), (0, 0, -1, 0), (0, 0, 0, -1),
                                              (1, 0, 0, 0), (0, 2, 0, 0)])
        width, height = self.map.width + left + right, self.map.height + top + bottom
        landmark_x, landmark_y = landmark_position(self.map)
        if landmark_x >= width or landmark_y >= height:
            raise NothingToEdit
        self.map.width, self.map.height = width, height
        for layer in self.map.all_layers("tilelayer"):
            moved = {(x + left, y + top): tile for (x, y), tile in layer["cells"].items()}
            layer["cells"] = {(x, y): tile for (x, y), tile in moved.items() if x < width and y < height}
        for item in self.map.all_objects():
            item["x"] += left * TILE_SIZE
            item["y"] += top * TILE_SIZE

    def change_compression(self) -> None:
        self.map.compression = self.pick(other for other in COMPRESSIONS if other != self.map.compression)

    # Tilesets

    def add_tileset(self) -> None:
        tileset: Json = {"name": self.new_name("tileset"), "tilecount": self.pick(TILE_COUNTS), "shapes": {}}
        if self.chance(0.3):
            # The name of a tileset in a file of its own ends in its count of tiles, so that the file can be made.
            tileset["name"] += f"-of-{tileset['tilecount']}"
            tileset["source"] = f"../{tileset['name']}.tsj"
        self.map.tilesets.append(tileset)
        if self.map.layers:
            cells = self.pick(self.map.all_layers("tilelayer"))["cells"]
            cells.setdefault(self.any_position(), Tile(tileset["name"], tileset["tilecount"] - 1, 0))

    def remove_tileset(self) -> None:
        if len(self.editable_tilesets()) < 2:
            raise NothingToEdit
        tileset = self.pick(self.editable_tilesets())
        self.map.tilesets.remove(tileset)
        name = true_name(tileset["name"])
        for layer in self.map.all_layers("tilelayer"):
            layer["cells"] = {position: tile for position, tile in layer["cells"].items() if tile.tileset != name}
        self.delete_objects([item for item in self.map.all_objects() if "gid" in item and item["gid"].tileset == name])

    def move_tileset(self) -> None:
        self.move_one(self.map.tilesets)

    def embedded_tilesets(self) -> list[Json]:
        return [tileset for tileset in self.editable_tilesets() if "source" not in tileset]

    def enlarge_tileset(self) -> None:
        tileset = self.pick(self.embedded_tilesets())
        tileset["tilecount"] = self.pick(count for count in TILE_COUNTS if count > tileset["tilecount"])

    def add_collision_shape(self) -> None:
        """Its id, and its reference to another shape, are local to its tile."""
        shapes = self.pick(self.embedded_tilesets()[:2])["shapes"].setdefault(self.random.randrange(2), [])
        shape = self.new_object("shape", 1 + max((other["id"] for other in shapes), default=0))
        if shapes:
            shape["properties"] = [{"name": "target", "type": "object", "value": self.pick(shapes)["name"]}]
        shapes.append(shape)

    # Layers

    def layer_lists(self) -> list[list[Json]]:
        return [self.map.layers, *(group["layers"] for group in self.map.all_layers("group"))]

    def insert_layer(self, kind: str, content: Json) -> Json:
        layer = {"id": self.map.next_layer_id, "name": self.new_name("layer"), "type": kind, "opacity": 1,
                 "visible": True, "x": 0, "y": 0, **content}
        self.map.next_layer_id += 1
        self.insert_anywhere(self.pick(self.layer_lists()), layer)
        return layer

    def take_out_layer(self, layer: Json) -> None:
        next(layers for layers in self.layer_lists() if layer in layers).remove(layer)

    def add_tile_layer(self) -> None:
        self.insert_layer("tilelayer", {"cells": {self.any_position(): self.any_tile() for _ in range(5)}})

    def add_object_layer(self) -> None:
        self.add_object_to(self.insert_layer("objectgroup", {"draworder": "topdown", "objects": []}))

    def add_group(self) -> None:
        self.insert_layer("group", {"layers": []})

    def remove_layer(self) -> None:
        layer = self.pick(layer for layer in self.map.all_layers() if not has_landmark(layer))
        self.delete_objects([item for part in layers_below([layer]) for item in part.get("objects", [])])
        self.take_out_layer(layer)

    def move_layer(self) -> None:
        layer = self.pick(self.map.all_layers())
        self.take_out_layer(layer)
        self.insert_anywhere(self.pick(self.layer_lists()), layer)

    def change_opacity(self) -> None:
        self.pick(self.map.all_layers())["opacity"] = self.pick((0.25, 0.5, 0.75))

    # Objects

    def new_object(self, kind: str, object_id: int) -> Json:
        return {"id": object_id, "name": self.new_name(kind), "type": "", "rotation": 0, "visible": True,
                "x": self.random.randrange(40), "y": self.random.randrange(40), "width": TILE_SIZE, "height": TILE_SIZE}

    def add_object_to(self, layer: Json) -> Json:
        item = self.new_object("object", self.map.next_object_id)
        self.map.next_object_id += 1
        if self.chance(0.4):
            item["gid"] = self.any_tile()
        layer["objects"].append(item)
        return item

    def add_object(self) -> None:
        item = self.add_object_to(self.pick(self.map.all_layers("objectgroup")))
        if self.chance(0.6):
            self.set_property_of(self.pick(self.map.all_objects()), item)

    def delete_objects(self, items: list[Json]) -> None:
        """Also removes the properties that refer to them."""
        names = {true_name(item["name"]) for item in items}
        for layer in self.map.all_layers("objectgroup"):
            layer["objects"] = [item for item in layer["objects"] if true_name(item["name"]) not in names]
        for holder in self.map.all_objects() + self.map.all_layers():
            kept = []
            for entry in holder.pop("properties", []):
                targets: set[str] = set()
                convert_references({"properties": [entry]}, targets.add)
                if not targets & names:
                    kept.append(entry)
            if kept:
                holder["properties"] = kept

    def remove_object(self) -> None:
        self.delete_objects([self.pick(self.map.all_objects())])

    def move_object(self) -> None:
        self.pick(self.map.all_objects())[self.pick("xy")] += self.random.randint(1, 9)

    def move_object_to_layer(self) -> None:
        item = self.pick(self.map.all_objects())
        layers = self.map.all_layers("objectgroup")
        next(layer for layer in layers if item in layer["objects"])["objects"].remove(item)
        self.pick(layers)["objects"].append(item)

    def set_property_of(self, holder: Json, target: Json) -> None:
        name = true_name(target["name"])
        reference = {"type": "object", "value": name}
        choices: list[Json] = [
            {"name": "target", **reference},
            {"name": "target", **reference},
            {"name": "link", "type": "class", "propertytype": "Link", "value": {"target": name}},
            {"name": "route", "type": "list", "value": [reference]},
            # It equals an id, but is no reference.
            {"name": "count", "type": "int", "value": target["id"]},
        ]
        entry = self.pick(choices)
        others = [other for other in holder.get("properties", []) if other["name"] != entry["name"]]
        holder["properties"] = sorted([*others, entry], key=lambda other: str(other["name"]))

    def set_property(self) -> None:
        holder = self.pick(self.map.all_objects() + self.map.all_layers())
        self.set_property_of(holder, self.pick(self.map.all_objects()))

    def rename_something(self) -> None:
        self.rename(self.pick(self.map.all_objects() + self.map.all_layers()))

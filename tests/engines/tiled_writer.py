"""Writes a map in Tiled's JSON format, and the images and tilesets that it needs."""

import base64
import ctypes
import ctypes.util
import functools
import gzip
import json
import re
import struct
import zlib
from pathlib import Path

from facts import Json, true_name
from tiled_model import TILE_COUNTS, TILE_SIZE, Map, Tile, convert_references

CHUNK_SIZE = 16
# A tile's three flip flags are the top bits of its 32-bit gid.
FLIP_SHIFT = 29
VERSIONS = {"tiledversion": "1.8.2", "version": "1.8"}


@functools.cache
def zstd_library() -> ctypes.CDLL:
    return ctypes.CDLL(ctypes.util.find_library("zstd"))


def compress(data: bytes, compression: str) -> bytes:
    if compression == "zstd":
        room = ctypes.create_string_buffer(len(data) + 128)
        size = zstd_library().ZSTD_compress(room, ctypes.c_size_t(len(room)), data, ctypes.c_size_t(len(data)), 3)
        return room.raw[:size]
    if compression == "gzip":
        return gzip.compress(data, mtime=0)
    return zlib.compress(data) if compression == "zlib" else data


def image_fields(tile_count: int) -> Json:
    """A tileset's image is two tiles wide."""
    return {"image": f"../tiles-{tile_count}.pgm", "columns": 2, "tilecount": tile_count,
            "imagewidth": 2 * TILE_SIZE, "imageheight": tile_count // 2 * TILE_SIZE,
            "tilewidth": TILE_SIZE, "tileheight": TILE_SIZE, "margin": 0, "spacing": 0}


def write_assets(maps: list[Path], folder: Path) -> None:
    """Maps look for their assets in the folder above their own."""
    for count in TILE_COUNTS:
        fields = image_fields(count)
        width, height = fields["imagewidth"], fields["imageheight"]
        (folder / Path(fields["image"]).name).write_bytes(b"P5 %d %d 255\n" % (width, height) + bytes(width * height))
    for name, digits in {found for file in maps for found in re.findall(r"([\w-]+-of-(\d+))\.tsj", file.read_text())}:
        tileset = {"type": "tileset", "name": name, **image_fields(int(digits)), **VERSIONS}
        tileset["image"] = Path(tileset["image"]).name
        (folder / f"{name}.tsj").write_text(json.dumps(tileset))


class MapWriter:
    def __init__(self, tile_map: Map) -> None:
        self.map = tile_map
        self.object_ids = {true_name(item["name"]): item["id"] for item in tile_map.all_objects()}
        self.first_gids = {}
        next_gid = 1
        for tileset in tile_map.tilesets:
            self.first_gids[true_name(tileset["name"])] = next_gid
            next_gid += tileset["tilecount"]

    def text(self) -> str:
        document = {
            "type": "map", "orientation": "orthogonal", "renderorder": "right-down", "compressionlevel": -1, **VERSIONS,
            "width": self.map.width, "height": self.map.height, "infinite": self.map.infinite,
            "tilewidth": TILE_SIZE, "tileheight": TILE_SIZE,
            "nextlayerid": self.map.next_layer_id, "nextobjectid": self.map.next_object_id,
            "layers": [self.layer(layer) for layer in self.map.layers],
            "tilesets": [self.tileset(tileset) for tileset in self.map.tilesets],
        }
        # Tiled writes an array of gids on one line.
        return re.sub(r'"(\[[\d, ]*\])"', r"\1", json.dumps(document, indent=1, sort_keys=True))

    def gid(self, tile: Tile | None) -> int:
        return self.first_gids[tile.tileset] + tile.number + (tile.flips << FLIP_SHIFT) if tile else 0

    def grid(self, cells: dict[tuple[int, int], Tile], left: int, top: int, width: int, height: int) -> Json:
        gids = [self.gid(cells.get((left + x, top + y))) for y in range(height) for x in range(width)]
        if self.map.compression is None:
            data = str(gids)
        else:
            data = base64.b64encode(compress(struct.pack(f"<{len(gids)}I", *gids), self.map.compression)).decode()
        return {"x": left, "y": top, "width": width, "height": height, "data": data}

    def chunks(self, cells: dict[tuple[int, int], Tile]) -> Json:
        corners = sorted({(y - y % CHUNK_SIZE, x - x % CHUNK_SIZE) for x, y in cells})
        if not corners:
            return {"chunks": [], "startx": 0, "starty": 0, "width": 0, "height": 0}
        ys, xs = zip(*corners)
        return {"chunks": [self.grid(cells, x, y, CHUNK_SIZE, CHUNK_SIZE) for y, x in corners],
                "startx": min(xs), "width": max(xs) - min(xs) + CHUNK_SIZE,
                "starty": min(ys), "height": max(ys) - min(ys) + CHUNK_SIZE}

    def layer(self, layer: Json) -> Json:
        written = convert_references(layer, self.object_ids.__getitem__)
        if layer["type"] == "group":
            written["layers"] = [self.layer(child) for child in layer["layers"]]
        elif layer["type"] == "objectgroup":
            written["objects"] = [self.map_object(item) for item in layer["objects"]]
        else:
            cells = written.pop("cells")
            if self.map.infinite:
                written |= self.chunks(cells)
            else:
                written |= self.grid(cells, 0, 0, self.map.width, self.map.height)
            if self.map.compression is not None:
                written |= {"encoding": "base64", "compression": self.map.compression}
        return written

    def map_object(self, item: Json) -> Json:
        written = convert_references(item, self.object_ids.__getitem__)
        if "gid" in item:
            written["gid"] = self.gid(item["gid"])
        return written

    def tileset(self, tileset: Json) -> Json:
        written: Json = {"firstgid": self.first_gids[true_name(tileset["name"])]}
        if "source" in tileset:
            return written | {"source": tileset["source"]}
        written |= {"name": tileset["name"], **image_fields(tileset["tilecount"])}
        for number, shapes in sorted(tileset["shapes"].items()):
            ids = {shape["name"]: shape["id"] for shape in shapes}
            group = {"type": "objectgroup", "id": 2, "name": "", "draworder": "index", "opacity": 1, "visible": True,
                     "x": 0, "y": 0, "objects": [convert_references(shape, ids.__getitem__) for shape in shapes]}
            written.setdefault("tiles", []).append({"id": number, "objectgroup": group})
        return written

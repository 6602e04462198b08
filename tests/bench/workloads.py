"""Writes the pairs of files that the diff benchmarks compare. Each is made once and kept under build/."""

from __future__ import annotations

import base64
import json
import random
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import genscene
import genworld

FOLDER = Path("build/bench/data")
Pair = tuple[Path, Path]


def cached(name: str, extension: str, write: Callable[[Path, Path], None]) -> Pair:
    FOLDER.mkdir(parents=True, exist_ok=True)
    old, new = FOLDER / f"{name}-old.{extension}", FOLDER / f"{name}-new.{extension}"
    done = FOLDER / f"{name}.done"
    if not done.exists():
        write(old, new)
        done.touch()
    return old, new


def world(name: str, *options: str) -> Pair:
    def write(old: Path, new: Path) -> None:
        subprocess.run([sys.executable, genworld.__file__, *options, old, new], check=True, stderr=subprocess.DEVNULL)

    return cached(name, "yaml" if "yaml" in options else "json", write)


def scene(objects: int) -> list[Path]:
    """A Unity scene's base, two edited copies of it, and their right merge."""
    paths = [FOLDER / f"scene-{objects}-{name}.unity" for name in ("base", "ours", "theirs", "merged")]

    def write(_old: Path, _new: Path) -> None:
        subprocess.run([sys.executable, genscene.__file__, "--objects", str(objects), *paths], check=True)

    cached(f"scene-{objects}", "unity", write)
    return paths


def unrelated_floats(count: int) -> Pair:
    def write(old: Path, new: Path) -> None:
        for seed, path in enumerate((old, new)):
            rng = random.Random(seed)
            path.write_text("[" + ",".join(f"{rng.random():.5f}" for _ in range(count)) + "]\n")

    return cached(f"floats-{count}", "json", write)


def long_strings() -> tuple[Any, Any]:
    text = base64.b64encode(random.Random(1).randbytes(3_000_000)).decode()
    return {"data": text}, {"data": text[:2_000_000] + "#" + text[2_000_001:]}


def values(name: str, make: Callable[[], tuple[Any, Any]]) -> Pair:
    def write(old: Path, new: Path) -> None:
        for path, value in zip((old, new), make()):
            path.write_text(json.dumps(value, indent=0) + "\n")

    return cached(name, "json", write)


def edited_integers() -> tuple[list[int], list[int]]:
    rng = random.Random(1)
    old = [rng.randrange(1_000_000) for _ in range(200_000)]
    new = list(old)
    for edit in range(100):
        at = rng.randrange(len(new))
        new[at : at + (edit % 3 != 0)] = [] if edit % 3 == 1 else [rng.randrange(1_000_000)]
    return old, new


def permuted(name: str, pair: Pair) -> Pair:
    """The pair with the new world's ids shuffled among its entities, which are then sorted by id."""

    def write(old: Path, new: Path) -> None:
        old.write_bytes(pair[0].read_bytes())
        document = json.loads(pair[1].read_bytes())
        ids = [int(key) for key in document["entities"]]
        renamed = dict(zip(ids, random.Random(1).sample(ids, len(ids))))
        entities = {}
        for key, entity in document["entities"].items():
            components = entity["components"]
            if genworld.CHILD_OF in components:
                components[genworld.CHILD_OF] = renamed[components[genworld.CHILD_OF]]
            if genworld.CHILDREN in components:
                components[genworld.CHILDREN] = [renamed[child] for child in components[genworld.CHILDREN]]
            entities[renamed[int(key)]] = entity
        document["entities"] = {str(key): entities[key] for key in sorted(entities)}
        new.write_text(json.dumps(document, separators=(",", ":")) + "\n")

    return cached(name, "json", write)


def ron(value: Any, indent: str = "", key: str = "") -> str:
    """A generated world's value as Bevy would write it."""
    inner = indent + "  "
    if key in (genworld.CHILD_OF, genworld.CHILDREN):
        return f"({ron(value, indent)})"
    if key == genworld.STATE:
        if isinstance(value, str):
            return value
        ((variant, payload),) = value.items()
        return f"{variant}{ron(payload, indent)}" if isinstance(payload, dict) else f"{variant}({payload})"
    if isinstance(value, list) and key in ("translation", "rotation", "scale", "wind"):
        return f"({', '.join(map(str, value))})"
    if isinstance(value, list):
        return "[" + "".join(f"\n{inner}{ron(item, inner)}," for item in value) + (f"\n{indent}]" if value else "]")
    if not isinstance(value, dict):
        return json.dumps(value)
    is_map = key in ("resources", "entities", "components")
    lines = "".join(
        f"\n{inner}{json.dumps(name) if is_map and not name.isdigit() else name}: {ron(item, inner, name)},"
        for name, item in value.items()
    )
    return f"{{{lines}\n{indent}}}" if is_map else f"({lines}\n{indent})"


def as_ron(name: str, pair: Pair) -> Pair:
    def write(old: Path, new: Path) -> None:
        for source, target in zip(pair, (old, new)):
            target.write_text(ron(json.loads(source.read_bytes())))

    return cached(name, "scn.ron", write)


def nested(size: int) -> tuple[Any, Any]:
    """Lists nested 500 deep around `size` numbers, of which the last differs."""
    sides: list[Any] = [[*range(size), 0], [*range(size), 1, 2]]
    for level in range(500):
        sides = [[level + side, value] for side, value in enumerate(sides)]
    return sides[0], sides[1]


def draws(seed: int, size: int) -> list[int]:
    return random.Random(seed).choices(range(1000), k=size)


# Each takes a number of elements.
WORST_CASES: dict[str, Callable[[int], tuple[Any, Any]]] = {
    "unrelated-lists": lambda size: (draws(1, size), draws(2, size)),
    "equal-elements": lambda size: ([1] + [0] * size, [0] * (size // 2) + [2] + [0] * size + [3]),
    "reversed-list": lambda size: (list(range(size)), [*reversed(range(size)), -1]),
    "many-keys": lambda size: ({f"k{i}": i for i in range(size)}, {f"k{i}": i for i in reversed(range(1, size + 1))}),
    "deep-nesting": nested,
}

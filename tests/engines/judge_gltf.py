#!/usr/bin/env python3
"""Khronos's validator must accept every merge of random edits to a glTF file, and each index must keep its meaning.

Node looks for the package gltf-validator in NODE_PATH.
"""

import copy
import json
import shutil
import subprocess
from pathlib import Path
from random import Random

from facts import Facts
from gltf_editor import AssetEditor, new_asset
from gltf_file import OFTEN_NAMELESS, read_asset, write_asset
from gltf_model import Asset, facts_of
from harness import Case, Engine, Version, main


def replaces_data(base: Asset, side: Asset) -> bool:
    """Whether a side both removed and added, say, an accessor. With no names, no merge can tell that from an edit."""
    for kind in OFTEN_NAMELESS:
        before, after = ({thing["name"] for thing in asset[kind]} for asset in (base, side))
        if before - after and after - before:
            return True
    return False


def edited(base: Asset, random: Random, author: str, names_data: bool) -> Version:
    while True:
        asset = copy.deepcopy(base)
        edits = AssetEditor(asset, random, author).edit()
        if names_data or not replaces_data(base, asset):
            return Version(write_asset(asset, names_data), facts_of(asset), edits)


class Gltf(Engine):
    program = "gltf-validator"
    extension = ".gltf"
    usual_cases = 200

    def is_installed(self) -> bool:
        lookup = ["node", "--eval", "require.resolve('gltf-validator')"]
        return shutil.which("node") is not None and subprocess.run(lookup, capture_output=True).returncode == 0

    def make_case(self, random: Random) -> Case:
        base = new_asset(random)
        names_data = random.random() < 0.5
        ours, theirs = (edited(base, random, author, names_data) for author in ("ours", "theirs"))
        is_entangled = any(edit in ours.edits and edit in theirs.edits for edit in ("reparent_node", "move_something"))
        return Case(Version(write_asset(base, names_data), facts_of(base), []), ours, theirs, is_entangled)

    def load(self, files: list[Path], workspace: Path) -> list[str]:
        script = Path(__file__).with_name("gltf_validate.js")
        errors: list[str] = json.loads(subprocess.check_output(["node", script, *files], timeout=300))
        return errors

    def read_facts(self, file: Path) -> Facts:
        return facts_of(read_asset(json.loads(file.read_text())))


if __name__ == "__main__":
    main(Gltf())

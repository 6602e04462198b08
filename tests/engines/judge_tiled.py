#!/usr/bin/env python3
"""Tiled must load every merge of random edits to a map, and find in it the tiles and objects that the sides meant."""

import copy
import json
import os
import shutil
import subprocess
from pathlib import Path
from random import Random

from facts import BadFile, Facts
from harness import Case, Engine, Version, main
from tiled_editor import MapEditor, new_map
from tiled_model import Map, facts_of
from tiled_reader import check_rules, read_map
from tiled_writer import MapWriter, write_assets


def version_of(tile_map: Map, edits: list[str]) -> Version:
    return Version(MapWriter(tile_map).text(), facts_of(tile_map), edits)


class Tiled(Engine):
    program = "tiled"
    extension = ".tmj"
    usual_cases = 400

    def is_installed(self) -> bool:
        return shutil.which("tiled") is not None

    def make_case(self, random: Random) -> Case:
        base = new_map(random)
        sides = []
        for author in "ours", "theirs":
            tile_map = copy.deepcopy(base)
            sides.append(version_of(tile_map, MapEditor(tile_map, random, author).edit()))
        ours, theirs = sides
        is_entangled = "resize" in ours.edits + theirs.edits or all("move_layer" in side.edits for side in sides)
        return Case(version_of(base, []), ours, theirs, is_entangled)

    def load(self, files: list[Path], workspace: Path) -> list[str]:
        # Tiled 1.8 has no option that runs a script, so the script is an extension in a home folder of its own.
        home = workspace / "home"
        extensions = home / ".config/tiled/extensions"
        extensions.mkdir(parents=True, exist_ok=True)
        shutil.copy(Path(__file__).with_name("tiled_resave.js"), extensions)
        environment = {name: value for name, value in os.environ.items() if not name.startswith("XDG_")}
        environment |= {"HOME": str(home), "QT_QPA_PLATFORM": "offscreen"}
        write_assets(files, workspace)
        (workspace / "maps.json").write_text(json.dumps([str(file) for file in files]))
        errors = workspace / "errors.json"
        errors.unlink(missing_ok=True)
        run = subprocess.run(["tiled", "--export-formats"], cwd=workspace, env=environment, capture_output=True,
                             text=True, timeout=300)
        if not errors.exists():
            raise RuntimeError(f"tiled stopped early in {workspace}, with status {run.returncode}: {run.stderr}")
        return [" ".join(error.split()) for error in json.loads(errors.read_text())]

    def read_facts(self, file: Path) -> Facts:
        try:
            check_rules(json.loads(file.read_text()))
            return facts_of(read_map(json.loads(Path(f"{file}.resaved").read_text())))
        except (KeyError, json.JSONDecodeError) as error:
            raise BadFile(f"malformed: {error!r}") from error


if __name__ == "__main__":
    main(Tiled())

"""Times the search for the names of assets in a large Unity project. The scripts must be named in the report."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

from bench_diff import RDIFF
from timing import Command, race
from workloads import FOLDER

PROJECT = FOLDER / "project"
ASSETS, FOLDERS, ASSETS_TO_A_SCRIPT = 100_000, 1_000, 10


def guid_of(asset: int) -> str:
    return hashlib.md5(str(asset).encode()).hexdigest()


def write_project() -> None:
    done = PROJECT / "done"
    if done.exists():
        return
    for asset in range(ASSETS):
        folder = PROJECT / "Assets" / f"Folder{asset * FOLDERS // ASSETS}"
        folder.mkdir(parents=True, exist_ok=True)
        file = folder / (f"Script{asset}.cs" if asset % ASSETS_TO_A_SCRIPT == 0 else f"Image{asset}.png")
        file.touch()
        Path(f"{file}.meta").write_text(f"fileFormatVersion: 2\nguid: {guid_of(asset)}\n")
    done.touch()


def report_on(name: str, scripts: Sequence[int]) -> Command:
    """Compares two scenes, of which the new one has a component for each of these scripts."""
    old, new = PROJECT / "Assets" / f"{name}-old.unity", PROJECT / "Assets" / f"{name}-new.unity"
    header = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n--- !u!1 &1\nGameObject:\n"
    components = [
        f"--- !u!114 &{2 + index}\nMonoBehaviour:\n  m_GameObject: {{fileID: 1}}\n"
        f"  m_Script: {{fileID: 11500000, guid: {guid_of(script)}, type: 3}}\n"
        for index, script in enumerate(scripts)
    ]
    old.write_text(f"{header}  m_Name: Door\n")
    new.write_text(f"{header}  m_Name: Gate\n{''.join(components)}")
    return [RDIFF, old, new]


def main() -> None:
    write_project()
    scripts = [ASSETS // 4, ASSETS // 4 * 3]
    commands = {
        "no asset": report_on("plain", []),
        "two scripts": report_on("scripts", scripts),
        "an id that no file has": report_on("unknown", [ASSETS]),
    }
    report = race("Names of assets", commands, 9)["two scripts"].output
    if not all(f"Script{script}" in report.read_text() for script in scripts):
        raise RuntimeError(f"{report} does not name the scripts")


if __name__ == "__main__":
    main()

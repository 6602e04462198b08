#!/usr/bin/env python3
"""Holds the programs of another system or toolchain to the usual ones.

Both get the same commands, on the tests' cases and on the corpus if REFLECTDIFF_CORPUS names it, and must print the same
bytes and exit alike. Then a patch, a history and a merge pass from each to the other.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TESTDATA = ROOT / "testdata"


@dataclass(frozen=True)
class Outcome:
    status: int
    out: bytes
    err: bytes


@dataclass(frozen=True)
class Build:
    folder: Path
    emulator: tuple[str, ...] = ()
    lacks_picosat: bool = False

    def run(self, place: Path, program: str, *arguments: str, fed: bytes = b"") -> Outcome:
        command = [*self.emulator, str(self.folder / program), *arguments]
        done = subprocess.run(command, cwd=place, input=fed, capture_output=True, check=False)
        return Outcome(done.returncode, done.stdout, done.stderr)


Command = tuple[Path, list[str]]


def file_named(folder: Path, stem: str) -> str:
    return next(folder.glob(f"{stem}.*")).name


def folders_in(parents: list[Path]) -> list[Path]:
    return sorted(folder for parent in parents for folder in parent.iterdir() if folder.is_dir())


def commands() -> Iterator[Command]:
    corpus = [Path(folder) for folder in [os.environ.get("REFLECTDIFF_CORPUS")] if folder]
    for folder in folders_in([ROOT / "tests/report/cases", *(top / "pairs" for top in corpus)]):
        for form in ("text", "patch", "html"):
            yield folder, ["rdiff", file_named(folder, "old"), file_named(folder, "new"), "--format", form]
    for folder in folders_in([ROOT / "tests/merge/cases", *(top / "merges" for top in corpus)]):
        yield folder, ["rpatch", "merge", *(file_named(folder, side) for side in ("base", "ours", "theirs"))]
    for line in [
        *(f"rdiff scene/old.unity scene/new.unity --format {form}" for form in ("text", "json", "markdown", "tree")),
        "rdiff desync/server desync/client --schema desync/schema.yaml",
        "rdiff world/old.json world/absent.json",
        "rschema infer world/old.json world/new.json",
        "rschema import schemas/registry.json",
        "rschema validate world/old.json --schema world/schema.yaml",
        *(f"rcheck {place} --format {form}" for place in ("game", "systems/systems.yaml") for form in ("text", "sarif")),
        "rcheck extract game",
    ]:
        yield TESTDATA, line.split()


def difference(usual: Build, other: Build, command: Command) -> str | None:
    place, words = command
    expected, found = usual.run(place, *words), other.run(place, *words)
    if expected.status == 2 and "world/absent.json" not in words:
        return f"in {place}, `{' '.join(words)}` tests nothing: {expected.err!r}"
    if found == expected or (other.lacks_picosat and b"built without PicoSAT" in found.err):
        return None
    return f"in {place}, `{' '.join(words)}` differs; it exits with {found.status} and says {found.err[:300]!r}"


def faults_in_exchange(maker: Build, user: Build, place: Path) -> Iterator[str]:
    """What `maker` stores, `user` must be able to work with."""
    name = "Spielstand für 世界 1.json"
    save = place / name
    old = '{\r\n  "name": "Jürgen",\r\n  "hp": 100,\r\n  "gold": 1\r\n}\r\n'.encode()
    new, richer, weaker = old.replace(b"100", b"75"), old.replace(b": 1\r", b": 2\r"), old.replace(b"100", b"5")
    for file, content in {"old": old, "new": new, "richer": richer, "weaker": weaker}.items():
        (place / f"{file}.json").write_bytes(content)

    def check(what: str, last: Outcome, expected: bytes) -> Iterator[str]:
        if last.status != 0 or save.read_bytes() != expected:
            yield f"{what} of {maker.folder} fails in {user.folder}: {last.err!r}"

    for form in ("patch", "binary"):
        save.write_bytes(old)
        patch = maker.run(place, "rdiff", "old.json", "new.json", "--format", form).out
        yield from check(f"a {form} on a pipe", user.run(place, "rpatch", "apply", name, "-", "--in-place", fed=patch), new)

    save.write_bytes(old)
    maker.run(place, "rpatch", "record", name, "-m", "früher")
    save.write_bytes(new)
    maker.run(place, "rpatch", "record", name)
    yield from check("a history", user.run(place, "rpatch", "undo", name), old)
    yield from check("a history that the other has used", maker.run(place, "rpatch", "redo", name), new)

    maker.run(place, "rpatch", "merge", "old.json", "new.json", "richer.json", "-o", "merged.json")
    maker.run(place, "rpatch", "merge", "old.json", "merged.json", "weaker.json", "-o", name)
    resolved = user.run(place, "rpatch", "resolve", name, "--take", "theirs")
    yield from check("a merge with a conflict", resolved, richer.replace(b"100", b"5"))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("usual", type=Path, help="the folder of the usual programs")
    parser.add_argument("other", type=Path, help="the folder of the others")
    parser.add_argument("--emulator", help="what runs the others")
    parser.add_argument("--without-picosat", action="store_true", help="the others may refuse what needs PicoSAT")
    given = parser.parse_args()
    usual = Build(given.usual.resolve())
    other = Build(given.other.resolve(), (given.emulator,) if given.emulator else (), given.without_picosat)

    built = [command for command in commands() if shutil.which(other.folder / command[1][0])]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        faults = [fault for fault in pool.map(lambda command: difference(usual, other, command), built) if fault]
    for maker, user in ((usual, other), (other, usual)):
        with tempfile.TemporaryDirectory() as folder:
            faults += faults_in_exchange(maker, user, Path(folder))
    print(*faults, f"{len(built)} commands compared, and files exchanged both ways: {len(faults)} faults", sep="\n")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())

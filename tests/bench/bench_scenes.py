"""Times rdiff and rpatch against the text tools, on the files that games have. Each result is checked."""

from __future__ import annotations

import os
import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path

import workloads
from bench_diff import RPATCH, check, ours, xdelta
from timing import Command, Timing, race


def against(title: str, own: Command, peers: Mapping[str, Command], inputs: Sequence[Path], rounds: int) -> dict[str, Timing]:
    """The peer comes first, so that our time is printed as a multiple of its."""
    timings = race(title, {**peers, "reflectdiff": own}, rounds)
    size = sum(path.stat().st_size for path in inputs)
    print(f"  memory is {timings['reflectdiff'].peak_mib * 2**20 / size:.2f} x the inputs")
    return timings


def require_bytes(timing: Timing, expected: Path) -> None:
    if timing.output.read_bytes() != expected.read_bytes():
        raise RuntimeError(f"{timing.output} is not {expected}")
    print("  the result has the right bytes\n")


def unity_scene(objects: int, with_peers: bool) -> list[float]:
    base, mine, theirs, merged = workloads.scene(objects)
    title, rounds = f"S1 of {objects} objects", 9 if with_peers else 3

    def peer(name: str, *command: str | Path) -> dict[str, Command]:
        return {name: command} if with_peers else {}

    diffs = against(f"{title} diff", ours((base, mine)), peer("GNU diff", "diff", base, mine), [base, mine], rounds)
    check((base, mine), diffs["reflectdiff"])
    git = peer("git merge-file", "git", "merge-file", "-p", mine, base, theirs)
    merges = against(f"{title} merge", [RPATCH, "merge", base, mine, theirs], git, [base, mine, theirs], rounds)
    require_bytes(merges["reflectdiff"], merged)
    patch = diffs["reflectdiff"].output
    gnu_patch = peer("GNU patch", "patch", "-s", "-o", "-", base, diffs["GNU diff"].output) if with_peers else {}
    applies = against(f"{title} apply", [RPATCH, "apply", base, patch], gnu_patch, [base, patch], rounds)
    require_bytes(applies["reflectdiff"], mine)
    return [timings["reflectdiff"].seconds for timings in (diffs, merges, applies)]


def json_world() -> None:
    w1 = workloads.world("w1", "--entities", "100000")
    copy = shutil.copy(w1[0], w1[0].with_name("w1-copy.json"))
    diffs = against("W1 diff", ours(w1), {"cmp": ["cmp", w1[0], copy], "xdelta3": xdelta(w1)}, w1, 9)
    check(w1, diffs["reflectdiff"])
    patch = diffs["reflectdiff"].output
    peer: dict[str, Command] = {"xdelta3": ["xdelta3", "-d", "-c", "-s", w1[0], diffs["xdelta3"].output]}
    require_bytes(against("W1 apply", [RPATCH, "apply", w1[0], patch], peer, [w1[0], patch], 9)["reflectdiff"], w1[1])


def station_map() -> None:
    corpus = os.environ.get("REFLECTDIFF_CORPUS")
    if not corpus:
        print("Space Station 14: skipped, since REFLECTDIFF_CORPUS names no folder")
        return
    old = max(Path(corpus).glob("pairs/ss14-*/old.yml"), key=lambda path: path.stat().st_size)
    pair = (old, old.with_name("new.yml"))
    check(pair, against("Space Station 14 diff", ours(pair), {"GNU diff": ["diff", *pair]}, pair, 101)["reflectdiff"])


def main() -> None:
    usual = unity_scene(20_000, with_peers=True)
    large = unity_scene(200_000, with_peers=False)
    for work, small_seconds, large_seconds in zip(("diff", "merge", "apply"), usual, large):
        print(f"ten times the objects: {work} takes {large_seconds / small_seconds:.1f} x as long")
    print()
    json_world()
    station_map()


if __name__ == "__main__":
    main()

"""Times the work on very many changes: dense numbers, a long string, long RFC 6902 patches and long chains of patches."""

from __future__ import annotations

import json
import random
import subprocess
from pathlib import Path

import workloads
from bench_diff import RDIFF, RPATCH, check, ours
from bench_scenes import require_bytes
from timing import Command, race

MEMORY_CAP_BYTES = 1_500_000_000


def capped(command: Command) -> Command:
    return ["prlimit", f"--as={MEMORY_CAP_BYTES}", *command]


def dense_numbers() -> None:
    n1 = workloads.unrelated_floats(5_000_000)
    patch = race("N1 under a cap of 1.5 GB", {"patch": capped(ours(n1)), "report": capped([RDIFF, *n1])}, 1)["patch"].output
    require_bytes(race("N1 applied under that cap", {"apply": capped([RPATCH, "apply", n1[0], patch])}, 1)["apply"], n1[1])


def json_patch(count: int) -> tuple[Command, object]:
    """Inserts into a list and a map of `count` entries, at random places. Gives the command and its right result."""
    rng = random.Random(count)
    numbers = list(range(count))
    names = {f"k{k}": k for k in range(count)}
    before = json.dumps({"list": numbers, "map": names})
    operations = []
    for k in range(count // 2):
        at = rng.randrange(len(numbers))
        numbers.insert(at, -k - 1)
        del names[f"k{2 * k}"]
        operations += [{"op": "add", "path": f"/list/{at}", "value": -k - 1}, {"op": "remove", "path": f"/map/k{2 * k}"}]
    file, patch = (workloads.FOLDER / f"rfc-{count}-{name}.json" for name in ("file", "patch"))
    file.write_text(before)
    patch.write_text(json.dumps(operations))
    return [RPATCH, "apply", file, patch], {"list": numbers, "map": names}


def chain(count: int) -> tuple[list[Path], Path, object]:
    """Patches that each change twenty more entries of a map. Gives them, the first file and the last one's value."""
    values = {f"k{k}": 0 for k in range(20 * count)}
    first = workloads.FOLDER / f"chain-{count}.json"
    first.write_text(json.dumps(values))
    patches = [workloads.FOLDER / f"chain-{k}.rpatch" for k in range(count)]
    for k, patch in enumerate(patches):
        changes = [{"op": "modify", "path": [f"k{20 * k + i}"], "old": 0, "new": 1} for i in range(20)]
        patch.write_text(json.dumps({"rpatch": 1, "changes": changes}))
    return patches, first, dict.fromkeys(values, 1)


def require_value(text: bytes, expected: object) -> None:
    if json.loads(text) != expected:
        raise RuntimeError("the result has other values")
    print("  the result has the right values\n")


def main() -> None:
    dense_numbers()
    strings = workloads.values("long-strings", workloads.long_strings)
    check(strings, race("One character in a string of 4 MB", {"rdiff": ours(strings)}, 3)["rdiff"])

    (small, _), (large, expected) = json_patch(5_000), json_patch(50_000)
    timings = race("RFC 6902 operations", {"5,000": small, "50,000": large}, 5)
    require_value(timings["50,000"].output.read_bytes(), expected)

    patches, first, last = chain(1_000)
    commands: dict[str, Command] = {"100": [RPATCH, "compose", *patches[:100]], "1,000": [RPATCH, "compose", *patches]}
    composed = race("Composing patches", commands, 5)["1,000"].output
    require_value(subprocess.run([RPATCH, "apply", first, composed], capture_output=True, check=True).stdout, last)


if __name__ == "__main__":
    main()

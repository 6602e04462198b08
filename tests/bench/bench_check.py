"""rcheck on large manifests, against the time that yaml-cpp takes just to load them."""

import json
import random
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]
RCHECK = str(PROJECT / "build" / "bin" / "rcheck")
YAML_LOAD = str(PROJECT / "build" / "bench" / "yaml_load")
SYSTEMS = 5000
COMPONENTS = 2000
REPEATS = 7
MOST_RATIO = 5
MOST_MIB = 300


@dataclass(frozen=True)
class Cost:
    seconds: float
    mib: float


def run_once(folder: Path, command: list[str]) -> Cost:
    start = time.perf_counter()
    timed = ["/usr/bin/time", "--quiet", "-f", "%M", "-o", str(folder / "peak"), *command]
    result = subprocess.run(timed, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=False)
    if result.returncode > 1:
        sys.exit(result.stderr.decode())
    return Cost(time.perf_counter() - start, int((folder / "peak").read_text()) / 1024)


def measure(folder: Path, *commands: list[str]) -> list[Cost]:
    """Each command's fastest run and most memory. They take turns, so that a busy spell slows them alike."""
    rounds = [[run_once(folder, command) for command in commands] for _ in range(REPEATS)]
    return [Cost(min(cost.seconds for cost in costs), max(cost.mib for cost in costs)) for costs in zip(*rounds)]


def random_query(rng: random.Random) -> str:
    a, b, c, d, e, f = (f"C{index}" for index in rng.sample(range(COMPONENTS), 6))
    data = rng.choice([f"(&mut {a}, &{b})", f"(&{a}, &{b}, Option<&mut {c}>)", f"(Entity, &{a}, &{b})"])
    filters = rng.choice([f"With<{d}>", f"(With<{d}>, Without<{e}>)", f"(Changed<{d}>, Or<(With<{e}>, With<{f}>)>)"])
    return f"Query<{data}, {filters}>"


def large_manifest(stages: int, invariants: int) -> str:
    """A chain of sets that holds all but one system in a hundred."""
    rng = random.Random(1)
    names = [f"Stage{index}" for index in range(stages)]
    lines = ["version: 1", f"chains: [[{', '.join(names)}]]", "systems:"]
    for index in range(SYSTEMS):
        params = [random_query(rng) for _ in range(rng.randint(1, 2))] + ["Res<Time>"]
        if rng.random() < 0.1:
            params.append("Commands")
        lines += [f"  - name: system_{index}", f"    params: {json.dumps(params)}"]
        if rng.random() < 0.99:
            lines.append(f"    in_set: [{rng.choice(names)}]")
    lines.append("invariants:")
    for index in range(invariants):
        a, b, c = (f"C{number}" for number in rng.sample(range(COMPONENTS), 3))
        lines.append(f"  - disjoint: [{a}, {b}, {c}]" if index % 2 else f"  - {{if_any: [{a}], any_of: [{b}, {c}]}}")
    return "\n".join(lines) + "\n"


def wide_filter_manifest(pairs: int) -> str:
    wide = ", ".join(f"Or<(With<L{index}>, With<R{index}>)>" for index in range(pairs))
    last = pairs - 1
    filters = [wide, f"Without<L{last}>, Without<R{last}>", f"Without<L{last}>"]
    return "systems:\n" + "".join(
        f'  - {{name: s{index}, params: ["Query<&mut A, ({text})>"]}}\n' for index, text in enumerate(filters)
    )


def count_findings(manifest: Path, *options: str) -> int:
    report = subprocess.run([RCHECK, str(manifest), *options, "--format", "json"], capture_output=True, check=False)
    return len(json.loads(report.stdout)["findings"])


def main() -> int:
    subprocess.run(["cmake", "--build", str(PROJECT / "build"), "--target", "yaml_load"], check=True)
    is_met = True
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        manifest = folder / "systems.yaml"
        print(f"{SYSTEMS:,} systems over {COMPONENTS:,} components (goal: {MOST_RATIO} times the load, {MOST_MIB} MiB)\n")
        print("| Sets | Invariants | Options | Findings | yaml-cpp | rcheck | Ratio | Memory |\n" + "|---" * 8 + "|")
        cases = [(50, 0, "--format text"), (50, 0, "--format json"), (50, 200, "--rules exact"), (20, 0, "--format text")]
        cases += [(5, 0, "--format text"), (5, 0, "--format json")]
        for stages, invariants, options in cases:
            manifest.write_text(large_manifest(stages, invariants))
            load, cost = measure(folder, [YAML_LOAD, str(manifest)], [RCHECK, str(manifest), *options.split()])
            ratio = cost.seconds / load.seconds
            is_met = is_met and ratio <= MOST_RATIO and cost.mib < MOST_MIB
            print(
                f"| {stages} | {invariants} | `{options}` | {count_findings(manifest, *options.split()):,} "
                f"| {load.seconds:.2f} s | {cost.seconds:.2f} s | {ratio:.1f} | {cost.mib:.0f} MiB |"
            )
        print()
        manifest.write_text(wide_filter_manifest(30))
        for rules in ("bevy-0.19", "exact"):
            [cost] = measure(folder, [RCHECK, str(manifest), "--rules", rules])
            print(f"A filter of 30 Or pairs, {rules}: {cost.seconds * 1e3:.0f} ms, {cost.mib:.0f} MiB")
    return 0 if is_met else 1


if __name__ == "__main__":
    sys.exit(main())

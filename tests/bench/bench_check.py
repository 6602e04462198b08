"""rcheck on large manifests, against the time that yaml-cpp takes just to load them, and on Rust source."""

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
MOST_GROWTH = 12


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


def write_game(folder: Path, modules: int) -> int:
    """A game of one plugin to a module, each with five systems in a set of its own. Gives its lines of source.

    Every module globs a prelude that globs every module, and all use the same names for their functions.
    """
    rng = random.Random(1)
    body = "    for item in &mut query {\n        let speed = (time.delta_secs() * 2.0).min(1.0);\n    }\n" * 8
    files = {"Cargo.toml": '[package]\nname = "game"\nversion = "1.0.0"\n[dependencies]\nbevy = "0.19"\n'}
    for index in range(modules):
        near = [f"Part{rng.randrange(max(0, index - 3), index + 1)}" for _ in range(5)]
        earlier = f".after(Step{index - 1})" if index % 10 else ""
        files[f"src/part{index}.rs"] = (
            f"use crate::prelude::*;\n#[derive(Component)]\npub struct Part{index};\npub struct Step{index};\n"
            f"#[derive(SystemParam)]\nstruct Parts<'w, 's, T>(Query<'w, 's, &'static mut T, With<Part{index}>>);\n"
            "pub fn plugin(app: &mut App) {\n"
            f"    app.configure_sets(Update, Step{index}{earlier})\n"
            f"        .add_systems(Update, ((run0, run1).chain(), run2, run3, run4).in_set(Step{index}));\n}}\n"
        ) + "".join(f"fn run{n}(mut query: Parts<{part}>, time: Res<Time>) {{\n{body}}}\n" for n, part in enumerate(near))
    files["src/main.rs"] = (
        "".join(f"mod part{index};\n" for index in range(modules))
        + "mod prelude {\n    pub use bevy::prelude::*;\n"
        + "".join(f"    pub use crate::part{index}::*;\n" for index in range(modules))
        + "}\nfn main() {\n    let mut app = App::new();\n"
        + "".join(f"    app.add_plugins(part{index}::plugin);\n" for index in range(modules))
        + "}\n"
    )
    (folder / "src").mkdir(parents=True)
    for name, text in files.items():
        (folder / name).write_text(text)
    return sum(text.count("\n") for text in files.values())


def source_scales(folder: Path) -> bool:
    """Whether ten times the source takes no more than MOST_GROWTH times as long."""
    sizes = (100, 1000)
    games = [folder / f"game{modules}" for modules in sizes]
    lines = [write_game(game, modules) for game, modules in zip(games, sizes)]
    costs = measure(folder, *([RCHECK, str(game)] for game in games))
    print(f"\nRust source (goal: ten times as much in {MOST_GROWTH} times as long)\n")
    print("| Lines | Systems | Findings | rcheck | Memory |\n" + "|---" * 5 + "|")
    for game, modules, count, cost in zip(games, sizes, lines, costs):
        print(f"| {count:,} | {5 * modules:,} | {count_findings(game):,} | {cost.seconds:.3f} s | {cost.mib:.0f} MiB |")
    growth = costs[1].seconds / costs[0].seconds
    print(f"\nThe larger takes {growth:.1f} times as long.")
    return growth <= MOST_GROWTH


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
        is_met = source_scales(folder) and is_met
    return 0 if is_met else 1


if __name__ == "__main__":
    sys.exit(main())

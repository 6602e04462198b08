"""Where deltas beat a ring of full copies, and where they do not. Every ratio compares runs of one rsim command."""

import json
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]
WORKLOADS = PROJECT / "testdata" / "workloads"
STORAGES = ("copy", "hash", "tree", "paged")
LEAST_SPEED_UP = 10
MOST_MEMORY = 1 / 3


@dataclass(frozen=True)
class Run:
    storage: str
    tick_ns: float
    peak_bytes: int


def fastest_runs(*arguments: str) -> dict[str, Run]:
    """Each storage under its best strategy. rsim fails if any run disagrees with full copies."""
    command = [str(PROJECT / "build" / "bin" / "rsim"), "delta", "--format", "json", *arguments]
    report = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE, cwd=WORKLOADS).stdout)
    runs = [Run(run["storage"], run["ns_per_tick"], run["peak_bytes"]) for run in report["runs"]]
    return {name: min((run for run in runs if run.storage == name), key=lambda run: run.tick_ns) for name in STORAGES}


def show(*arguments: str) -> dict[str, Run]:
    runs = fastest_runs(*arguments)
    cells = [f"{run.tick_ns / 1e3:,.0f} µs, {run.peak_bytes / 2**20:,.1f} MiB" for run in runs.values()]
    print("|", " | ".join([f"`{' '.join(arguments)}`", *cells]), "|", flush=True)
    return runs


def main() -> int:
    print(f"| rsim delta | {' | '.join(STORAGES)} |\n|{'---|' * (len(STORAGES) + 1)}")
    open_world = show("delta-open-world.yaml")
    for churn in ("0.001", "0.01", "0.1"):
        show("--set", f"churn={churn}", "--set", "ticks=100")
    show("delta-fighting-game.yaml")
    show("delta-strategy-ai.yaml")

    copy = open_world.pop("copy")
    best = min(open_world.values(), key=lambda run: run.tick_ns)
    speed_up = copy.tick_ns / best.tick_ns
    memory = best.peak_bytes / copy.peak_bytes
    print(f"\nIn the open world, {best.storage} is {speed_up:.1f} times as fast as copy (goal: {LEAST_SPEED_UP}),")
    print(f"in {memory:.0%} of its memory (goal: at most {MOST_MEMORY:.0%}).")
    return 0 if speed_up >= LEAST_SPEED_UP and memory <= MOST_MEMORY else 1


if __name__ == "__main__":
    sys.exit(main())

"""Where deltas beat a ring of full copies, and where they do not. Every ratio compares runs of one rsim command."""

import sys
from dataclasses import dataclass

from simulators import STARTS, advice_is_steady, simulate

STORAGES = ("copy", "hash", "tree", "paged")
LEAST_SPEED_UP = {"hash": 10, "tree": 6, "paged": 6}
MOST_MEMORY = 1 / 3


@dataclass(frozen=True)
class Run:
    tick_ns: float
    peak_bytes: int


def show(*arguments: str) -> dict[str, Run]:
    report = simulate("delta", "--strategy", "auto", "--rounds", "5", *arguments)
    runs = {run["storage"]: Run(run["ns_per_tick"], run["peak_bytes"]) for run in report["runs"]}
    cells = [f"{runs[name].tick_ns / 1e3:,.0f} µs, {runs[name].peak_bytes / 2**20:,.1f} MiB" for name in STORAGES]
    print("|", " | ".join([f"`{' '.join(arguments)}`", *cells]), "|", flush=True)
    return runs


def beats_copy(name: str, runs: dict[str, Run]) -> bool:
    speed_up = runs["copy"].tick_ns / runs[name].tick_ns
    memory = runs[name].peak_bytes / runs["copy"].peak_bytes
    met = speed_up >= LEAST_SPEED_UP[name] and memory <= MOST_MEMORY
    print(
        f"{name:5} {speed_up:4.1f} times as fast in {memory:.0%} of the memory",
        f"(at least {LEAST_SPEED_UP[name]}, in at most {MOST_MEMORY:.0%}: {'met' if met else 'MISSED'})",
    )
    return met


def main() -> int:
    print(f"| rsim delta | {' | '.join(STORAGES)} |\n|{'---|' * (len(STORAGES) + 1)}")
    open_world = show("delta-open-world.yaml")
    for churn in ("0.001", "0.01", "0.1"):
        show("--set", f"churn={churn}", "--set", "ticks=100")
    show("delta-fighting-game.yaml")
    show("delta-strategy-ai.yaml")

    print("\nAgainst copy, in the open world")
    goals = [beats_copy(name, open_world) for name in LEAST_SPEED_UP]
    goals.append(advice_is_steady([simulate("delta") for _ in range(STARTS)]))
    return 0 if all(goals) else 1


if __name__ == "__main__":
    sys.exit(main())

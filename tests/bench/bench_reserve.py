"""Entity allocators: the figures of reflectdiff-allocators(7)."""

import sys
from typing import Any

from simulators import STARTS, advice_is_steady, simulate

BASELINE = "flush"
RECOMMENDED = "batched"

Figures = dict[str, dict[str, float]]  # by allocator, then by key


def figures_of(report: Any, table: str = "runs") -> Figures:
    return {
        row["allocator"]: {key: value for key, value in row.items() if isinstance(value, (int, float))}
        for row in report[table]
    }


def show(title: str, figures: Figures, keys: list[str]) -> None:
    print(f"\n{title}\n{'':10}" + "".join(f"  {key:>9}" for key in keys))
    for name, row in figures.items():
        cells = ["-" if key not in row else f"{row[key]:,.{2 if row[key] < 100 else 0}f}" for key in keys]
        print(f"{name:10}" + "".join(f"  {cell:>{max(9, len(key))}}" for key, cell in zip(keys, cells)))


def main() -> int:
    quiet = simulate("reserve", "--set", "remote_threads=0")
    solo, unloaded = figures_of(quiet, "solo"), figures_of(quiet)
    kinds = ["local_fresh_ns", "local_recycled_ns", "bulk_recycled_ns", "remote_fresh_ns", "remote_recycled_ns"]
    show(f"One thread alone ({quiet['machine']})", solo, kinds)
    show("No remote threads", unloaded, ["local_p50_ns", "lookup_ns"])
    space = ["remote_recycled", "indices_used", "bytes", "exhaustion_frame"]
    defaults = [simulate("reserve") for _ in range(STARTS)]
    show("The default workload", figures_of(defaults[0]), ["lookup_ns", "frame_ns", "contended", *space])
    show("14 bits", figures_of(simulate("reserve", "reserve-14-bits.yaml")), space)
    latencies = ["local_p50_ns", "local_p99_ns", "remote_p50_ns", "remote_p99_ns", "flush_ns", "frame_ns", "contended"]
    show("Contended", figures_of(simulate("reserve", "reserve-contended.yaml")), latencies)

    ours, base = solo[RECOMMENDED], solo[BASELINE]
    goals = [
        (f"local fresh / {BASELINE}'s", ours["local_fresh_ns"] / base["local_fresh_ns"], 1.1),
        (f"local recycled / {BASELINE}'s", ours["local_recycled_ns"] / base["local_recycled_ns"], 1.1),
        (
            f"local in the frame loop / {BASELINE}'s",
            unloaded[RECOMMENDED]["local_p50_ns"] / unloaded[BASELINE]["local_p50_ns"],
            1.1,
        ),
        ("remote recycled / local recycled", ours["remote_recycled_ns"] / ours["local_recycled_ns"], 2.0),
    ]
    print(f"\nGoals for {RECOMMENDED}")
    for name, ratio, most in goals:
        print(f"{name:36} {ratio:.2f}x  (at most {most}x: {'met' if ratio <= most else 'MISSED'})")
    steady = advice_is_steady(defaults)
    return 0 if steady and all(ratio <= most for _, ratio, most in goals) else 1


if __name__ == "__main__":
    sys.exit(main())

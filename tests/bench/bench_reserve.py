"""Entity allocators: the figures of reflectdiff-allocators(7). Each is the median of several runs of `rsim reserve`."""

import json
import subprocess
import sys
from pathlib import Path
from statistics import median
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
REPEATS = 9
BASELINE = "flush"
RECOMMENDED = "batched"

Figures = dict[str, dict[str, float]]  # by allocator, then by key


def medians(reports: list[Any], table: str) -> Figures:
    figures: Figures = {}
    for rows in zip(*(report[table] for report in reports)):
        numeric = [key for key in rows[0] if all(isinstance(row[key], (int, float)) for row in rows)]
        figures[rows[0]["allocator"]] = {key: median(row[key] for row in rows) for key in numeric}
    return figures


def simulate(*arguments: str) -> list[Any]:
    command = [str(ROOT / "build/bin/rsim"), "reserve", "--format", "json", *arguments]
    return [json.loads(subprocess.check_output(command, cwd=ROOT)) for _ in range(REPEATS)]


def show(title: str, figures: Figures, keys: list[str]) -> None:
    print(f"\n{title}\n{'':10}" + "".join(f"  {key:>9}" for key in keys))
    for name, row in figures.items():
        cells = ["-" if key not in row else f"{row[key]:,.{2 if row[key] < 100 else 0}f}" for key in keys]
        print(f"{name:10}" + "".join(f"  {cell:>{max(9, len(key))}}" for key, cell in zip(keys, cells)))


def main() -> int:
    quiet = simulate("--set", "remote_threads=0")
    solo, unloaded = medians(quiet, "solo"), medians(quiet, "runs")
    kinds = ["local_fresh_ns", "local_recycled_ns", "bulk_recycled_ns", "remote_fresh_ns", "remote_recycled_ns"]
    show(f"One thread alone ({quiet[0]['machine']})", solo, kinds)
    show("No remote threads", unloaded, ["local_p50_ns", "lookup_ns"])
    space = ["remote_recycled", "indices_used", "bytes", "exhaustion_frame"]
    show("The default workload", medians(simulate(), "runs"), ["lookup_ns", "frame_ns", *space])
    show("14 bits", medians(simulate("testdata/workloads/reserve-14-bits.yaml"), "runs"), space)
    latencies = ["local_p50_ns", "local_p99_ns", "remote_p50_ns", "remote_p99_ns", "flush_ns", "frame_ns", "contended"]
    show("Contended", medians(simulate("testdata/workloads/reserve-contended.yaml"), "runs"), latencies)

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
    return 0 if all(ratio <= most for _, ratio, most in goals) else 1


if __name__ == "__main__":
    sys.exit(main())

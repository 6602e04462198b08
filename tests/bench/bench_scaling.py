"""Times rdiff on inputs of two sizes, one ten times the other. Linear time would give a ratio of 10."""

from __future__ import annotations

from functools import partial

import workloads
from bench_diff import check, ours
from timing import race
from workloads import Pair


def scale(title: str, small: Pair, large: Pair) -> None:
    timings = race(title, {"small": ours(small), "ten times as large": ours(large)}, 3)
    check(large, timings["ten times as large"])


def main() -> None:
    for name, make in workloads.WORST_CASES.items():
        scale(name, *(workloads.values(f"{name}-{size}", partial(make, size)) for size in (100_000, 1_000_000)))
    churned = (workloads.world(f"churned-{size}", "--entities", str(size), "--churn", "1") for size in (10_000, 100_000))
    scale("every entity changed", *churned)
    w1 = workloads.world("w1", "--entities", "100000")
    million = workloads.world("million", "--entities", "1000000")
    scale("W1 and a million entities", w1, million)
    scale("the same with ids permuted", workloads.permuted("w1-permuted", w1), workloads.permuted("million-permuted", million))


if __name__ == "__main__":
    main()

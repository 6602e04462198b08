"""Runs whole programs in turn and reports medians, so that figures from one run can be compared."""

from __future__ import annotations

import os
import statistics
import subprocess
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

OUTPUT = Path("build/bench/out")
Command = Sequence[str | Path]


@dataclass
class Timing:
    seconds: float
    peak_mib: float
    output: Path

    def __str__(self) -> str:
        return f"{self.seconds * 1000:10.1f} ms {self.peak_mib:7.0f} MiB {self.output.stat().st_size / 1000:11,.1f} kB"


def run_once(command: Command, output: Path) -> float:
    """Seconds for one run. Differs exit 1, and git merge-file with its number of conflicts."""
    words = [str(word) for word in command]
    with output.open("wb") as sink:
        start = time.perf_counter()
        child = os.posix_spawnp(words[0], words, os.environ, file_actions=[(os.POSIX_SPAWN_DUP2, sink.fileno(), 1)])
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        seconds = time.perf_counter() - start
    if status not in (0, 1) and not ("merge-file" in words and 0 < status < 128):
        raise RuntimeError(f"{command[0]} failed with {status}")
    return seconds


def peak_mib(command: Command) -> float:
    """Through GNU time, since a child of this process would inherit its high-water mark."""
    report = OUTPUT / "memory"
    subprocess.run(["/usr/bin/time", "-f", "%M", "-o", report, *command], stdout=subprocess.DEVNULL, check=False)
    return int(report.read_text().split()[-1]) / 1024


def race(title: str, commands: Mapping[str, Command], rounds: int) -> dict[str, Timing]:
    """Times each command `rounds` times, and prints its time as a multiple of the first one's."""
    OUTPUT.mkdir(parents=True, exist_ok=True)
    outputs = {name: OUTPUT / f"{title} {name}".replace(" ", "_") for name in commands}
    peaks = {name: peak_mib(command) for name, command in commands.items()}
    samples: dict[str, list[float]] = {name: [] for name in commands}
    for _ in range(rounds):
        for name, command in commands.items():
            samples[name].append(run_once(command, outputs[name]))
    timings = {name: Timing(statistics.median(samples[name]), peaks[name], outputs[name]) for name in commands}
    first = next(iter(timings.values()))
    print(title)
    for name, timing in timings.items():
        print(f"  {name:<26}{timing}  {timing.seconds / first.seconds:7.2f} x", flush=True)
    return timings

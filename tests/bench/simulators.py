"""What the benchmarks of rsim's two simulators share."""

import json
import subprocess
from pathlib import Path
from typing import Any

PROJECT = Path(__file__).resolve().parents[2]
WORKLOADS = PROJECT / "testdata" / "workloads"
STARTS = 5
MOST_RECOMMENDED = 3


def simulate(simulator: str, *arguments: str) -> Any:
    """rsim's report. It fails if any run gives a wrong result."""
    command = [str(PROJECT / "build" / "bin" / "rsim"), simulator, "--format", "json", *arguments]
    report = json.loads(subprocess.check_output(command, cwd=WORKLOADS))
    if report["busy"]:
        print(report["recommendation"][0], flush=True)
    return report


def advice_is_steady(reports: list[Any]) -> bool:
    """Whether separate starts on one workload share a recommended name, and none names many."""
    sets = [report["recommended"] for report in reports]
    steady = bool(set(sets[0]).intersection(*sets)) and max(map(len, sets)) <= MOST_RECOMMENDED
    print(f"\n{len(sets)} starts on the default workload recommend: {'; '.join(', '.join(names) for names in sets)}")
    print(f"(a name in common, and at most {MOST_RECOMMENDED} in each: {'met' if steady else 'MISSED'})")
    return steady

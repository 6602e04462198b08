"""Merges seeded cases, has a real program read each result, and compares what it holds with the truth."""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from random import Random

from facts import BadFile, Facts, are_independent, faults_of_clean_merge, faults_of_kept_side

# The exit status that CMakeLists.txt tells CTest to take for a skipped test.
SKIPPED = 77
BATCH_SIZE = 200
# Without a limit, a merge that always conflicts would pass. Too few cases say nothing about a share.
MOST_NEEDLESS_CONFLICTS = 0.15
FEWEST_CASES_FOR_A_SHARE = 20
CONFLICT = re.compile(r"^<{7}[^\n]*\n(?P<ours>.*?)^={7}\n(?P<theirs>.*?)^>{7}[^\n]*\n?", re.MULTILINE | re.DOTALL)


@dataclass
class Version:
    text: str
    facts: Facts
    edits: list[str]


@dataclass
class Case:
    base: Version
    ours: Version
    theirs: Version
    # Whether the edits get in each other's way although their facts do not show it.
    is_entangled: bool

    def is_plainly_mergeable(self) -> bool:
        return not self.is_entangled and are_independent(self.base.facts, self.ours.facts, self.theirs.facts)


class Engine(ABC):
    """A file format, and the real program that reads it."""

    program: str
    extension: str
    usual_cases: int

    @abstractmethod
    def is_installed(self) -> bool: ...

    @abstractmethod
    def make_case(self, random: Random) -> Case: ...

    @abstractmethod
    def load(self, files: list[Path], workspace: Path) -> list[str]:
        """Runs the program once. Gives its complaint about each file, which is empty if it has none."""

    @abstractmethod
    def read_facts(self, file: Path) -> Facts:
        """For a file that the program has accepted. May raise BadFile."""


class Trial:
    """One case, merged in a folder of its own."""

    def __init__(self, engine: Engine, seed: int, rpatch: Path, workspace: Path) -> None:
        self.engine = engine
        self.seed = seed
        self.case = engine.make_case(Random(seed))
        self.folder = workspace / str(seed)
        self.folder.mkdir()
        inputs = [self.write(name, getattr(self.case, name).text) for name in ("base", "ours", "theirs")]
        self.merge = subprocess.run([rpatch, "merge", *inputs], capture_output=True, text=True, timeout=60)
        # Ours is loaded too, which shows that the editor writes valid files and that the reader understands them.
        self.files_to_load = [inputs[1]]
        self.resolve_errors = ""
        if self.merge.returncode == 0:
            self.files_to_load.append(self.write("clean", self.merge.stdout))
        elif self.merge.returncode == 1:
            self.write("conflicts", self.merge.stdout)
            (self.folder / "messages.txt").write_text(self.merge.stderr)
            for side in "ours", "theirs":
                text = CONFLICT.sub(rf"\g<{side}>", self.merge.stdout)
                self.files_to_load.append(self.write(f"keeping-{side}", text))
            self.resolve_at_random(rpatch, inputs[0])

    def resolve_at_random(self, rpatch: Path, base: Path) -> None:
        """Takes theirs for some of the conflicts, and in a second call ours for the rest."""
        file = self.write("resolved", self.merge.stdout)
        command: list[str | Path] = [rpatch, "resolve", file, "--base", base]
        listing = subprocess.run([*command, "--format", "json"], capture_output=True, text=True, timeout=60)
        self.resolve_errors = listing.stderr
        paths = [conflict["path"] for conflict in json.loads(listing.stdout or "{}").get("conflicts", [])]
        if len(paths) < 2:
            return
        random = Random(self.seed)
        some = [f"--at={path}" for path in random.sample(paths, random.randrange(1, len(paths)))]
        for choice in ["theirs", *some], ["ours"]:
            done = subprocess.run([*command, "--take", *choice], capture_output=True, text=True, timeout=60)
            self.resolve_errors += done.stderr
        self.files_to_load.append(file)

    def write(self, name: str, text: str) -> Path:
        file = self.folder / (name + self.engine.extension)
        file.write_text(text)
        return file

    def faults_in(self, file: Path) -> Iterator[str]:
        try:
            found = self.engine.read_facts(file)
        except BadFile as fault:
            yield str(fault)
            return
        base, ours, theirs = self.case.base.facts, self.case.ours.facts, self.case.theirs.facts
        if file.stem == "clean":
            yield from faults_of_clean_merge(base, ours, theirs, found)
        elif file.stem == "keeping-ours":
            yield from faults_of_kept_side(base, ours, theirs, found)
        elif file.stem == "keeping-theirs":
            yield from faults_of_kept_side(base, theirs, ours, found)
        elif file.stem == "ours":
            yield from faults_of_clean_merge(ours, ours, ours, found)

    def first_fault(self, complaints: dict[Path, str]) -> str | None:
        """As "file: cause: details"."""
        if self.resolve_errors:
            return f"resolved: {self.resolve_errors.strip()}"
        for file in self.files_to_load:
            if complaints[file]:
                return f"{file.stem}: {self.engine.program} says {complaints[file]}"
        faults = [f"{file.stem}: {fault}" for file in self.files_to_load for fault in islice(self.faults_in(file), 1)]
        # Such a conflict offers both answers, so one of its halves must be wrong.
        asks_whether_reference = re.search("may be a count or may refer to .*, whose id becomes", self.merge.stderr)
        if len(faults) > (1 if asks_whether_reference else 0):
            return faults[0]
        if self.merge.returncode not in (0, 1):
            return f"rpatch: exit status {self.merge.returncode}: {self.merge.stderr.strip()}"
        return None

    def print_failure(self, fault: str) -> None:
        print(f"seed {self.seed}: {fault}")
        ours, theirs = ", ".join(self.case.ours.edits), ", ".join(self.case.theirs.edits)
        print(f"    ours: {ours}; theirs: {theirs}; in {self.folder}")


def judged_trials(engine: Engine, seeds: range, rpatch: Path, workspace: Path) -> Iterator[tuple[Trial, str | None]]:
    for start in range(0, len(seeds), BATCH_SIZE):
        trials = [Trial(engine, seed, rpatch, workspace) for seed in seeds[start : start + BATCH_SIZE]]
        files = [file for trial in trials for file in trial.files_to_load]
        complaints = dict(zip(files, engine.load(files, workspace), strict=True))
        for trial in trials:
            yield trial, trial.first_fault(complaints)


def judge(engine: Engine, seeds: range, rpatch: Path, keep_files: bool) -> bool:
    workspace = Path(tempfile.mkdtemp(prefix=f"reflectdiff-{engine.program}-"))
    causes: Counter[str] = Counter()
    conflicts = mergeable = 0
    needless_conflicts = []
    for trial, fault in judged_trials(engine, seeds, rpatch, workspace):
        if fault:
            trial.print_failure(fault)
            causes[": ".join(fault.split(": ")[:2])] += 1
        elif not keep_files:
            shutil.rmtree(trial.folder)
        conflicts += trial.merge.returncode == 1
        if trial.case.is_plainly_mergeable():
            mergeable += 1
            if trial.merge.returncode == 1:
                needless_conflicts.append(trial.seed)

    for cause, count in causes.most_common():
        print(f"{count:5} {cause}")
    print(f"{len(seeds)} merges, {causes.total()} wrong, {conflicts} with conflicts ({conflicts / len(seeds):.0%})")
    share = len(needless_conflicts) / max(mergeable, 1)
    print(f"{mergeable} plainly mergeable, {len(needless_conflicts)} of them with conflicts ({share:.0%})")
    if needless_conflicts:
        print("    the first seeds of those:", *needless_conflicts[:20])
    is_too_cautious = mergeable >= FEWEST_CASES_FOR_A_SHARE and share > MOST_NEEDLESS_CONFLICTS
    if is_too_cautious:
        print(f"error: at most {MOST_NEEDLESS_CONFLICTS:.0%} of the plainly mergeable cases may conflict")
    if causes or keep_files:
        print(f"The files are in {workspace}")
    else:
        shutil.rmtree(workspace)
    return not causes and not is_too_cautious


def main(engine: Engine) -> None:
    parser = argparse.ArgumentParser(description=f"Has {engine.program} judge the merges of random edits.")
    parser.add_argument("programs", type=Path, help="the folder that holds rpatch")
    parser.add_argument("--seed", type=int, help="run only this case, and keep its files")
    arguments = parser.parse_args()
    if not engine.is_installed():
        print(f"{engine.program} is not installed; ./dev test installs it")
        sys.exit(1 if os.environ.get("REFLECTDIFF_REQUIRE_ENGINES") else SKIPPED)
    if arguments.seed is None:
        seeds = range(max(1, round(engine.usual_cases * float(os.environ.get("REFLECTDIFF_TEST_SCALE", "1")))))
    else:
        seeds = range(arguments.seed, arguments.seed + 1)
    passed = judge(engine, seeds, arguments.programs.resolve() / "rpatch", keep_files=arguments.seed is not None)
    sys.exit(0 if passed else 1)

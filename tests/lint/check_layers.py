#!/usr/bin/env python3
"""Checks that includes point the way that the architecture page says, and that only cli/ prints or exits."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

from sources import INCLUDE, ROOT, code_lines, report, source_files

PAGE = "man/reflectdiff-architecture.7.md"
# The order inside src/ecs, lowest first.
ECS_ORDER = ["access", "storage", "entity", "sim"]
# The public headers of the ECS half, whose code is in src/ecs.
ECS_HEADER = re.compile(r"reflectdiff/(storage|allocators)\b.*")
# The folders of src/cli that link the ECS half.
ECS_PROGRAMS = ["rcheck", "rsim"]
PRINTS_OR_EXITS = re.compile(r"\b(std::(cout|cerr|clog|exit|f?puts|f?printf)|fmt::print)\b")


def layers() -> list[str]:
    """The folders of src/, lowest first, from the first column of the page's table."""
    section = (ROOT / PAGE).read_text().partition("# FOLDERS")[2].partition("\n# ")[0]
    first_cells = re.findall(r"^\| (`.*?`) \|", section, re.MULTILINE)
    return re.findall(r"`(\w+)`", " ".join(first_cells))


def fault_in_public_include(quoted: str | None, bracketed: str | None) -> str | None:
    is_standard = bracketed is not None and re.fullmatch(r"\w+", bracketed)
    is_public = quoted is not None and quoted.startswith("reflectdiff/")
    return None if is_standard or is_public else "a public header includes only public and standard ones"


def fault_in_ecs_include(file: Path, header: Path) -> str | None:
    """For a `header` of the ECS half."""
    if file.parts[1] != "ecs":
        is_ecs_program = file.parts[1] == "cli" and file.parts[2] in ECS_PROGRAMS
        return None if is_ecs_program else f"only ecs/, {' and '.join(ECS_PROGRAMS)} link the code of {header}"
    own, other = file.parts[2], header.parts[1]
    if other in ECS_ORDER and ECS_ORDER.index(other) > ECS_ORDER.index(own):
        return f"ecs/{own}/ may not include {other}/, which is built on it"
    return None


def fault_in_source_include(file: Path, header: Path, order: list[str]) -> str | None:
    own, other = file.parts[1], header.parts[0]
    if (other == "ecs" or ECS_HEADER.fullmatch(str(header))) and (fault := fault_in_ecs_include(file, header)):
        return fault
    if other == "reflectdiff":
        return None
    if other not in order or ".." in header.parts:
        return f"write the path of {header} from src/"
    if order.index(other) > order.index(own):
        return f"{own}/ may not include {other}/, which is built on it"
    if own == other == "cli" and header.parts[1] not in ("common", file.parts[2]):
        return "what programs share belongs in cli/common/"
    return None


def faults_in(file: Path, order: list[str]) -> Iterator[str]:
    is_public = file.parts[0] == "include"
    if not is_public and file.parts[1] not in order:
        yield f"{file}: error: {PAGE} does not list the folder {file.parts[1]}"
        return
    if file.parts[1] == "ecs" and file.parts[2] not in ECS_ORDER:
        yield f"{file}: error: ECS_ORDER in {Path(__file__).name} does not list {file.parts[2]}"
        return
    for number, line in code_lines(file):
        fault = None
        if include := INCLUDE.match(line):
            if is_public:
                fault = fault_in_public_include(include[1], include[2])
            elif include[1]:
                fault = fault_in_source_include(file, Path(include[1]), order)
        elif file.parts[1] != "cli" and PRINTS_OR_EXITS.search(line):
            fault = "only cli/ prints or exits"
        if fault:
            yield f"{file}:{number}: error: {fault}"


def main() -> int:
    order = layers()
    return report(fault for file in source_files() for fault in faults_in(file, order))


if __name__ == "__main__":
    sys.exit(main())

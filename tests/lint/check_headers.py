#!/usr/bin/env python3
"""Checks that every header in include/ and src/ compiles alone.

A unity build hides a missing include, since an earlier file of the unit has usually brought it in. Compiling a header
alone takes a second or two, nearly all of it in the standard library, so the standard headers that the project names are
precompiled once. That still finds every missing include of the project or of a library, but not one of the standard's.
The public headers get no such help, because they are compiled in other people's projects.
"""

import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from sources import INCLUDE, ROOT, code_lines, report, source_files

COMPILER = ["clang++-19", "-std=c++20", "-w", "-ferror-limit=3", "-x", "c++-header"]


def standard_headers_in(headers: list[Path]) -> list[str]:
    includes = (INCLUDE.match(line) for header in headers for _, line in code_lines(header))
    return sorted({include[2] for include in includes if include and include[2] and include[2].isidentifier()})


def precompile(names: list[str], folder: Path) -> Path:
    source, precompiled = folder / "standard.hpp", folder / "standard.pch"
    source.write_text("".join(f"#include <{name}>\n" for name in names))
    subprocess.run([*COMPILER, "-fpch-instantiate-templates", source, "-o", precompiled], check=True)
    return precompiled


def fault_in(header: Path, precompiled: Path) -> str | None:
    private_options = [] if header.parts[0] == "include" else ["-Isrc", "-include-pch", str(precompiled)]
    command = [*COMPILER, "-fsyntax-only", "-Iinclude", *private_options, str(header)]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    return None if result.returncode == 0 else f"{header}: error: this header does not compile alone\n{result.stderr}"


def main() -> int:
    # Those for Windows need its headers. Each is the first that some file includes there.
    headers = [file for file in source_files() if file.suffix == ".hpp" and file.parent.name != "windows"]
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        precompiled = precompile(standard_headers_in(headers), Path(folder))
        return report(fault for fault in pool.map(lambda header: fault_in(header, precompiled), headers) if fault)


if __name__ == "__main__":
    sys.exit(main())

#!/usr/bin/env python3
"""Checks that only a dialect's own folder knows which syntax it is. All other code asks the Dialect a question."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SYNTAX = ROOT / "src/syntax"

# The project's own files have a fixed syntax, so the code that writes them may use that dialect's spelling. The
# transcriber is the one piece of RON that needs a schema, and so cannot live below reflect/.
MAY_INCLUDE = {
    "src/syntax/registry.cpp": "",
    "src/reflect/transcribe.cpp": "syntax/ron/scalars.hpp",
    "src/schema/": "syntax/yaml/scalars.hpp",
}


def dialect_folders() -> list[str]:
    return sorted(header.parent.name for header in SYNTAX.glob("*/dialect.hpp"))


def branch_pattern(folders: list[str]) -> re.Pattern[str]:
    """Matches a comparison with one syntax or dialect: by its enumerator, its object or its name."""
    names = "|".join(folders)
    one_dialect = rf"(?:Syntax::\w+|&?\s*(?:{names})::dialect\b|&?\s*dialect_of\(Syntax::\w+\))"
    dialect_name = r"(?:dialect(?:\(\))?(?:\.|->)name|name_of\([\w.>-]*syntax(?:\(\))?\))"
    return re.compile(
        rf"[=!]=\s*{one_dialect}|{one_dialect}\s*[=!]=|\bcase\s+Syntax::|\busing\s+enum\s+Syntax\b"
        rf'|{dialect_name}\s*[=!]=\s*"|"\s*[=!]=\s*[\w.>()-]*{dialect_name}'
    )


def faults_in(name: str, text: str, folders: list[str]) -> Iterator[str]:
    code = re.sub(r"//.*", "", text)

    def error(match: re.Match[str], message: str) -> str:
        line = code.count("\n", 0, match.start()) + 1
        return f"{name}:{line}: error: {message}"

    for branch in branch_pattern(folders).finditer(code):
        yield error(branch, "ask the Dialect a question, in place of this branch on the syntax")
    for include in re.finditer(rf'#\s*include\s*"(syntax/(?:{"|".join(folders)})/[^"]*)"', code):
        if not any(name.startswith(place) and include[1].startswith(header) for place, header in MAY_INCLUDE.items()):
            yield error(include, f"only the dialects may include {include[1]}")


def main() -> int:
    folders = dialect_folders()
    files = sorted(file for top in ("include", "src") for file in (ROOT / top).rglob("*.[ch]pp"))
    faults = [
        fault
        for file in files
        if not any(file.is_relative_to(SYNTAX / folder) for folder in folders)
        for fault in faults_in(file.relative_to(ROOT).as_posix(), file.read_text(), folders)
    ]
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())

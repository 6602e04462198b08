"""The project's C++ files, as the lint checks read them."""

import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
# Group 1 is a path in quotes, and group 2 one in angle brackets.
INCLUDE = re.compile(r'\s*#\s*include\s*(?:"([^"]+)"|<([^>]+)>)')
# A number is matched so that the ' in 1'000 does not start a character.
TOKEN = re.compile(
    r"""(?P<code>^[ \t]*\#[ \t]*include[ \t]*"[^"\n]*"|\b\d[\w']*)
      | //[^\n]* | /\*.*?\*/
      | R"(?P<fence>\w*)\(.*?\)(?P=fence)" | "(?:\\.|[^"\\\n])*" | '(?:\\.|[^'\\\n])+'""",
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)


def source_files() -> list[Path]:
    """The headers and sources of the library and the programs, as paths from the root."""
    return sorted(file.relative_to(ROOT) for top in ("include", "src") for file in (ROOT / top).rglob("*.[ch]pp"))


def code_lines(file: Path) -> Iterator[tuple[int, str]]:
    """Each line and its number, with comments, strings and characters taken out. An include keeps its path."""
    code = TOKEN.sub(lambda token: token["code"] or " " + "\n" * token[0].count("\n"), (ROOT / file).read_text())
    return enumerate(code.split("\n"), 1)


def report(faults: Iterable[str]) -> int:
    """Prints the faults, and gives the exit code."""
    found = list(faults)
    for fault in found:
        print(fault, file=sys.stderr)
    return 1 if found else 0

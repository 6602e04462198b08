#!/usr/bin/env python3
"""Checks that only src/base/platform knows the operating system or the compiler, and that its headers hide the system.

Standard C++ and the required libraries may be used anywhere. A system call cannot be made without its header, so most of
the check is on includes. The rest looks for what a standard header or the compiler offers unasked.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

from sources import INCLUDE, code_lines, report, source_files

PLATFORM = Path("src/base/platform")
# The public headers cannot include src/, so what they need of the compiler is in this one.
PUBLIC_EXCEPTION = Path("include/reflectdiff/detail/compiler.hpp")

STANDARD_HEADER = re.compile(r"[a-z_]+")
LIBRARY_HEADER = re.compile(r"(boost|CLI|fast_float|fmt|picosat|rapidjson|toml\+\+|yaml-cpp)/.*|(utf8|xxhash|yaml|zlib|zstd|zstd_errors)\.h")
SIMD_HEADER = re.compile(r"\w+intrin\.h")
# Standard in name, but of use only to code that makes system calls.
SYSTEM_FACING_HEADERS = {"cerrno", "csignal"}

# What ties code to one compiler or processor. The headers of base/platform may have these.
COMPILER_MARKS = {
    "a compiler's attribute": r"\[\[[^\]]*\b(gnu|clang|msvc)\s*::|\[\[\s*using\b",
    "a builtin, extension or macro of the compiler": r"\b(__(?!VA_ARGS__|VA_OPT__|FILE__|LINE__|func__)\w+|_(?!Exit\b)[A-Z]\w+)",
    "inline assembly": r"\basm\b",
    "a SIMD intrinsic": r"\b_mm\d*_\w+",
    "a pragma": r"^\s*#\s*pragma\s+(?!once\b)",
    "conditional compilation": r"^\s*#\s*(if|ifdef|ifndef|elif)\b",
}
# What ties it to one system. Only the .cpp files of base/platform, and the folder of each system, may have these.
SYSTEM_MARKS = {
    "an operation of std::filesystem": r"\b(fs|filesystem)::(?!(path|filesystem_error)\b)\w+|\b[io]?fstream\b",
    "a path's text in the system's own form": r"\.(generic_)?(u8|w)?string\(\)|\.lexically_normal\(",
    "std::jthread, which libc++ lacks": r"\bstd::jthread\b",
    "the environment": r"\b(secure_getenv|getenv|setenv|unsetenv|putenv)\b",
    "a call of the system's C library": r"(?<![\w>)])(?<!\w\s)::\s*\w+\s*\(|\b(return|else)\s+::\s*\w+\s*\("
    r"|\b(memmem|memrchr|strn?casecmp|(local|gm)time_r|timegm|fileno|popen|mk[sd]temp|realpath)\s*\(",
    "a type or constant of the system": r"\b(errno|(ssize|off|pid|uid|gid|mode)_t|STD(IN|OUT|ERR)_FILENO)\b",
}


def fault_in_include(quoted: str | None, bracketed: str | None, in_platform: bool) -> str | None:
    if quoted is not None:
        folder = Path("src", quoted).parent
        return f"the inside of {folder}" if folder.parent == PLATFORM else None
    assert bracketed is not None
    is_standard = STANDARD_HEADER.fullmatch(bracketed) and bracketed not in SYSTEM_FACING_HEADERS
    if is_standard or LIBRARY_HEADER.fullmatch(bracketed) or (in_platform and SIMD_HEADER.fullmatch(bracketed)):
        return None
    return f"the system header <{bracketed}>"


def faults_in(file: Path) -> Iterator[str]:
    is_seam = file == PUBLIC_EXCEPTION or (file.parent == PLATFORM and file.suffix == ".hpp")
    if file.is_relative_to(PLATFORM) and not is_seam:
        return
    marks = SYSTEM_MARKS if is_seam else COMPILER_MARKS | SYSTEM_MARKS
    advice = "it belongs in a .cpp file" if is_seam else f"only {PLATFORM} may have that"
    for number, line in code_lines(file):
        if include := INCLUDE.match(line):
            fault = fault_in_include(include[1], include[2], is_seam)
        else:
            fault = next((what for what, pattern in marks.items() if re.search(pattern, line)), None)
        if fault:
            yield f"{file}:{number}: error: found {fault}; {advice}"


if __name__ == "__main__":
    sys.exit(report(fault for file in source_files() for fault in faults_in(file)))

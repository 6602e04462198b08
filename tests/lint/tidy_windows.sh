#!/usr/bin/env bash
# Runs clang-tidy, from the checkout's root, on the sources that only the build for Windows has. As in a build, those of
# one program are one unit. The libraries' headers are the same on every system.
set -euo pipefail
standard_library=$(dirname "$(x86_64-w64-mingw32-g++-posix -print-libgcc-file-name)")/include/c++
unit=build/lint/windows_sources.cpp
printf '#include "%s"\n' "$PWD"/{src/base/platform,tests/support,tests/platform}/windows/*.cpp "$PWD"/tests/ports/*.cpp >"$unit"
clang-tidy-22 -quiet -config-file .clang-tidy "$unit" -- --target=x86_64-w64-mingw32 -std=c++20 -Iinclude -Isrc -Itests \
    -nostdinc++ -isystem "$standard_library" -isystem "$standard_library/x86_64-w64-mingw32" -idirafter /usr/include \
    -DNOMINMAX -DWIN32_LEAN_AND_MEAN -D_WIN32_WINNT=0x0A00

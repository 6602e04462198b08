#!/usr/bin/env bash
# check_zip.sh ZIP: unpacks the package for Windows, and uses it from there. Wine must be running.
set -euo pipefail
zip=$(realpath "$1")
# shellcheck source=tests/package/checks.bash
source "$(dirname "$0")/../package/checks.bash"

cmake -E tar xf "$zip"
top="$PWD/Prögram Files"
mv "$(basename "$zip" .zip)" "$top"
for page in "$checkout"/man/*.md; do
    [[ -s $top/manual/$(basename "$page" .md).html ]] || fail "the manual lacks $page"
done
for program in "${programs[@]}"; do
    [[ -s $top/share/reflectdiff/powershell/$program.ps1 ]] || fail "$program has no completions"
    x86_64-w64-mingw32-objdump -p "$top/bin/$program.exe" | sed -n 's/.*DLL Name: //p' >libraries
    exits 1 grep -Eiv '^(advapi32|kernel32|msvcrt|shell32|user32)\.dll$' libraries
    printf '#!/bin/sh\nexec wine "%s" "$@"\n' "$top/bin/$program.exe" >"$top/bin/$program"
    chmod +x "$top/bin/$program"
done
check_programs "$top"
echo "$zip works where it is unpacked, and needs only what Windows has."

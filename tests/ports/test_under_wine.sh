#!/usr/bin/env bash
# test_under_wine.sh PROGRAMS [REGEX]: tests the build for Windows, from the checkout's root, once wine.bash has started
# Wine. PROGRAMS is the folder of scripts that it made. REGEX chooses among the library's tests.
set -euo pipefail
export REFLECTDIFF_PROGRAMS=$1
# The tests themselves are not optimised here, and the usual build runs all the random cases.
export REFLECTDIFF_TEST_SCALE=${REFLECTDIFF_TEST_SCALE-0.3}
list=$(grep -v -e '^#' -e '^$' "$(dirname "$0")/skipped_under_wine.txt")
skipped=$(grep -v '^ ' <<<"$list" | paste -sd '|')
options=(--parallel "$(nproc)" --output-on-failure --no-tests=error --timeout 120)

# The library's tests are programs for Windows. The programs' tests are command lines, which the usual build holds.
ctest --test-dir build/windows "${options[@]}" -R "${2-.}" -E "^(examples/.*|$skipped)\$"
ctest --test-dir build "${options[@]}" -R '^cli/' -E "^($skipped)\$"
python3 "$(dirname "$0")/same_results.py" build/bin "$REFLECTDIFF_PROGRAMS"
printf 'Skipped under Wine:\n%s\n' "$list"

#!/usr/bin/env bash
# check_static.sh PREFIX: the programs in its bin/ load no shared library but the parts of the C library.
set -euo pipefail
prefix=$(realpath "$1")
# shellcheck source=tests/package/checks.bash
source "$(dirname "$0")/checks.bash"

for program in "${programs[@]}"; do
    readelf --dynamic "$prefix/bin/$program" | grep NEEDED >libraries
    exits 1 grep -Ev '\[(libc|libm|ld-linux.*)\.so' libraries
done

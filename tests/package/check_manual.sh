#!/usr/bin/env bash
# check_manual.sh FOLDER: each man page there has a line for whatis, and is set without a warning.
set -euo pipefail
export LC_ALL=C.UTF-8 MANWIDTH=80
status=0
for page in "$1"/*.[1-9]; do
    name=$(basename "${page%.*}")
    faults=$(
        [[ $(lexgrog "$page") == *"\"$name - "* ]] || echo "the NAME section does not start with '$name - '"
        man --warnings --local-file "$page" 2>&1 >/dev/null
    )
    if [[ -n $faults ]]; then
        echo "$page: $faults"
        status=1
    fi
done
exit $status

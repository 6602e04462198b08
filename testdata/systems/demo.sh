#!/usr/bin/env bash
# rcheck on a small game's manifest, and on another's Rust source. Run from the project's root, with the programs on the PATH.
set -euo pipefail
cd testdata/systems

# Findings exit 1, which is what the demo is here to show.
show() {
    printf '\n$ %s\n' "$*"
    "$@" || (($? == 1))
}

show rcheck systems.yaml --world level1.scn.ron
show rcheck systems.yaml --baseline baseline.json
show rcheck plan systems.yaml --world level1.scn.ron

cd ../game
show rcheck . --rules exact

#!/usr/bin/env bash
# Infers a schema from a scene, then checks the scene, and a damaged copy, against its game's type registry.
set -euo pipefail
cd "$(dirname "$0")"

show() {
    printf '\n$ %s\n' "$1"
    bash -c "$1" || [[ $? == 1 ]]
}

show 'rschema infer camp.scn.ron'
show 'rschema validate camp.scn.ron --schema registry.json'
show "sed 's/Idle/Idel/; s/Some(4294967297)/Some(7)/' camp.scn.ron | rschema validate - --schema registry.json"

#!/usr/bin/env bash
# rdiff and rpatch on two saves of a small game. Run from the project's root, with the programs on the PATH.
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp testdata/world/*.{json,ron,yaml} "$scratch"
cd "$scratch"

say() {
    printf '\n# %s\n' "$*"
}

# run STATUS COMMAND...: rdiff exits 1 when the files differ.
run() {
    local expected=$1 status=0
    shift
    printf '$ %s\n' "$*"
    "$@" || status=$?
    ((status == expected))
}

say 'What happened between two saves?'
run 1 rdiff old.json new.json --schema schema.yaml

say 'Write it as a patch. Applied, it gives the new save byte for byte; reversed, the old one.'
run 1 rdiff old.json new.json --schema schema.yaml -o change.rpatch
run 0 head -n 8 change.rpatch
run 0 rpatch apply old.json change.rpatch -o save.json
run 0 cmp save.json new.json
run 0 rpatch apply save.json change.rpatch --reverse --in-place
run 0 cmp save.json old.json

say 'Meanwhile a designer rebalanced the old save. Both touched one line of the goblin, and it still merges.'
run 0 rpatch merge old.json new.json theirs.json --schema schema.yaml -o merged.json
run 1 rdiff new.json merged.json --schema schema.yaml

say "An engine's own files need no schema: this is a Bevy scene."
run 1 rdiff old.scn.ron new.scn.ron

#!/usr/bin/env bash
# run.sh SECONDS [TARGET...]: runs each target of build/fuzz/bin/fuzzer in turn, and prints its totals.
# What a target learns, its log and its faults are in build/fuzz/work/TARGET. Exits 1 if there are faults.
set -euo pipefail
cd "$(dirname "$0")/../.."

# seed TARGET FILE...: one input that holds these files, by their paths from testdata/. A name that is no file stands for itself.
seed() {
    local folder=build/fuzz/work/$1/corpus name separator=
    shift
    mkdir -p "$folder"
    for name; do
        printf %s "$separator"
        if [[ -f testdata/$name ]]; then cat "testdata/$name"; else printf %s "$name"; fi
        separator=$'\n====\n'
    done >"$folder/seed-$(cksum <<<"$*" | cut -d ' ' -f 1)"
}

seed json world/old.json
seed json schemas/registry.json
seed yaml world/schema.yaml
seed yaml systems/systems.yaml
seed ron world/old.scn.ron
seed ron systems/app_data.ron
seed schema world/schema.yaml world/old.json world/new.json
seed schema 'include: [bevy]' world/old.scn.ron world/new.scn.ron
seed schema schemas/registry.json schemas/camp.scn.ron schemas/camp.scn.ron
seed manifest systems/systems.yaml systems/baseline.json
seed manifest systems/app_data.ron
for file in testdata/game/src/*.rs; do seed rust "${file#testdata/}"; done
seed manifest systems/schedule_graph.json
for file in testdata/workloads/*; do seed workload "${file#testdata/}"; done
seed patch world/change.rpatch world/old.json
seed binary_patch world/change.rpatch
# Proofs are looked at only in another file than the patch's own.
for file in testdata/compatibility/2/patches/*/other.*; do
    for patch in change one-way; do seed patch "../${file%/*}/$patch.rpatch" "../$file"; done
done
seed history compatibility/2/history/door.unity.rhistory
seed schema compatibility/2/schema/{schema,base,ours,theirs}.yaml
seed manifest compatibility/2/manifest/{manifest.yaml,baseline.json}
seed round_trip j world/old.json world/new.json
seed round_trip r world/old.scn.ron world/new.scn.ron
seed merge j world/old.json world/new.json world/theirs.json
for case in tests/report/cases/*; do
    files=("$case"/old.* "$case"/new.*)
    seed scene_diff "${files[@]/#/../}"
done
for case in tests/merge/cases/*; do
    files=("$case"/base.* "$case"/ours.* "$case"/theirs.*)
    seed scene_merge "${files[@]/#/../}"
    seed markers "../$case/merged" "../${files[0]}"
done

seconds=$1
shift
(($#)) || mapfile -t all < <(ls tests/fuzz/inputs)
status=0
printf '%-14s %8s %11s %7s %7s\n' target seconds executions edges faults
for target in "${all[@]}" "$@"; do
    [[ -d tests/fuzz/inputs/$target ]] || { echo "error: no fuzz target is named '$target'" >&2 && exit 2; }
    work=build/fuzz/work/$target
    rm -rf "$work/faults"
    mkdir -p "$work/corpus" "$work/faults"
    # The words of a dictionary are the tokens of the syntaxes, and whatever the target's seeds spell.
    { cat tests/fuzz/tokens.dict && grep -aohE '[A-Za-z_]{2,24}' "tests/fuzz/inputs/$target"/* | sort -u | sed 's/.*/"&"/'; } >"$work/dict"
    started=$SECONDS
    build/fuzz/bin/fuzzer --target="$target" --faults="$work/faults" -artifact_prefix="$work/faults/" -dict="$work/dict" \
        -max_total_time="$seconds" -max_len=8192 -len_control=100 -entropic_scale_per_exec_time=1 \
        -timeout=60 -malloc_limit_mb=256 -print_final_stats=1 \
        "$work/corpus" "tests/fuzz/inputs/$target" 2>"$work/log" || status=1
    faults=$(find "$work/faults" -type f ! -name 'slow-unit-*' | wc -l)
    ((faults == 0)) || status=1
    printf '%-14s %8s %11s %7s %7s\n' "$target" $((SECONDS - started)) \
        "$(sed -n 's/^stat::number_of_executed_units: *//p' "$work/log")" \
        "$(sed -n 's/.* cov: \([0-9]*\) .*/\1/p' "$work/log" | tail -n 1)" "$faults"
done
((status == 0)) || echo "See log and faults/ in build/fuzz/work/TARGET. Keep each mended input in tests/fuzz/inputs/TARGET." >&2
exit $status

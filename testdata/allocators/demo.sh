#!/usr/bin/env bash
# Entity allocators in a small id space, then a race that the explorer finds when it is planted.
set -euo pipefail

show() {
    printf '\n$ %s\n' "$*"
    "$@"
}

show rsim reserve testdata/workloads/reserve-14-bits.yaml
show rsim reserve --explore --allocator atomic --plant no-busy-bit || (($? == 1))

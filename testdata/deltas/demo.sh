#!/usr/bin/env bash
# Which storage suits rollback, as more and more of the world changes in a tick.
set -euo pipefail

show() {
    printf '\n$ %s\n' "$*"
    "$@"
}

show rsim delta --strategy auto --set ticks=100 --sweep churn=0.001,0.1

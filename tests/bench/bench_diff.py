"""Times rdiff and rpatch in turn with their peers, and checks that every patch gives the new file."""

from __future__ import annotations

import subprocess
from pathlib import Path

import workloads
from timing import Command, Timing, race
from workloads import Pair

RDIFF, RPATCH, NLOHMANN = "build/bin/rdiff", "build/bin/rpatch", "build/bench/nlohmann_peer"
NODE_MODULES = Path("build/bench/node_modules")


def ours(pair: Pair, *options: str) -> Command:
    return [RDIFF, *pair, "--format", "patch", *options]


def node_peer(name: str, pair: Pair) -> Command:
    return ["env", f"NODE_PATH={NODE_MODULES}", "node", "tests/bench/node_peer.js", name, *pair]


def xdelta(pair: Pair, *options: str) -> Command:
    return ["xdelta3", "-e", "-c", *options, "-s", *pair]


def check(pair: Pair, timing: Timing, *options: str) -> None:
    """The patch must give the new file's values; says whether it gives its bytes too."""
    result = subprocess.run([RPATCH, "apply", pair[0], timing.output], capture_output=True, check=True).stdout
    exact = result == pair[1].read_bytes()
    if not exact:
        subprocess.run([RDIFF, "-q", "--match", "id", *options, "-", pair[1]], input=result, check=True)
    size = sum(path.stat().st_size for path in pair)
    gives = "bytes" if exact else "values"
    print(f"  the patch gives the new file's {gives}; memory is {timing.peak_mib * 2**20 / size:.2f} x the inputs\n")


def compare(title: str, pair: Pair, peers: dict[str, Command], rounds: int) -> dict[str, Timing]:
    timings = race(title, {"rdiff": ours(pair), **peers}, rounds)
    check(pair, timings["rdiff"])
    return timings


def nlohmann(pair: Pair) -> Command:
    return [NLOHMANN, "diff", *pair]


def main_workload(w1: Pair) -> None:
    peers = {"nlohmann": nlohmann(w1), "xdelta3": xdelta(w1)}
    timings = compare("W1", w1, peers | {name: node_peer(name, w1) for name in ("fast-json-patch", "jsondiffpatch")}, 3)
    appliers: dict[str, Command] = {
        "rpatch": [RPATCH, "apply", w1[0], timings["rdiff"].output],
        "nlohmann": [NLOHMANN, "apply", w1[0], timings["nlohmann"].output],
        "xdelta3": ["xdelta3", "-d", "-c", "-s", w1[0], timings["xdelta3"].output],
    }
    race("W1 apply", appliers, 3)
    smallest = {"rdiff binary one-way": ours(w1, "--format", "binary", "--one-way"), "xdelta3 -S none": xdelta(w1, "-S", "none")}
    check(w1, race("W1 smallest patch", smallest, 1)["rdiff binary one-way"])

    ron = workloads.as_ron("w1-ron", w1)
    timings = compare("W1 as RON", ron, {"rdiff on JSON": ours(w1)}, 9)
    per_byte = [timing.seconds / pair[0].stat().st_size for timing, pair in zip(timings.values(), (ron, w1))]
    print(f"  RON takes {per_byte[0] / per_byte[1]:.2f} x the time per byte\n")
    compare("W1 with ids permuted", workloads.permuted("w1-permuted", w1), {"nlohmann on W1": nlohmann(w1)}, 3)


def main() -> None:
    subprocess.run(["cmake", "--build", "build", "--target", "nlohmann_peer"], check=True, stdout=subprocess.DEVNULL)
    if not NODE_MODULES.exists():
        packages = ["fast-json-patch@3", "jsondiffpatch@0.5", "js-yaml@4"]
        subprocess.run(["npm", "install", "--silent", "--prefix", NODE_MODULES.parent, *packages], check=True)
    main_workload(workloads.world("w1", "--entities", "100000"))

    w2 = workloads.world("w2", "--entities", "100000", "--layout", "list", "--shuffle")
    unordered = ("--unordered", "entities")
    timings = compare("W2", w2, {"rdiff --unordered": ours(w2, *unordered), "nlohmann": nlohmann(w2)}, 1)
    check(w2, timings["rdiff --unordered"], *unordered)

    w3 = workloads.world("w3", "--entities", "10000", "--format", "yaml")
    compare("W3", w3, {"fast-json-patch": node_peer("fast-json-patch", w3), "xdelta3": xdelta(w3)}, 5)
    w4 = workloads.values("w4", workloads.edited_integers)
    compare("W4", w4, {"GNU diff": ["diff", *w4], "nlohmann": nlohmann(w4)}, 11)
    w5 = workloads.world("w5", "--entities", "3", "--churn", "0.34", "--pretty")
    compare("W5", w5, {"GNU diff": ["diff", *w5], "nlohmann": nlohmann(w5)}, 301)


if __name__ == "__main__":
    main()

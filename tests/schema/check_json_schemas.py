"""Holds each JSON Schema in schemas/json/ to its examples, and to files that it must refuse. Prints what is wrong."""

import json
import sys
from importlib import import_module
from pathlib import Path
from typing import Any, Iterator

# Imported by name, since the type checker has no stubs for them.
jsonschema = import_module("jsonschema")
yaml = import_module("yaml")

ROOT = Path(__file__).resolve().parents[2]

EXAMPLES = {
    "baseline": ["testdata/**/baseline.json"],
    "delta-workload": ["testdata/workloads/delta-*.yaml"],
    "manifest": ["testdata/systems/*.yaml"],
    "patch": ["testdata/**/*.rpatch"],
    "reserve-workload": ["testdata/workloads/reserve-*.yaml"],
    "schema": ["schemas/*.yaml", "testdata/**/schema.yaml"],
    "settings": ["testdata/**/.rdiff.yaml"],
}

BAD_FILES = {
    "baseline": ["{version: 1}", "{accepted: 3}"],
    "delta-workload": ["{scenario: rolback}", "{entities: -1}"],
    "manifest": ["{sytems: []}", "{systems: [{name: a, wrtes: [B]}]}"],
    "patch": [
        "{rpatch: 3, changes: []}",
        "{rpatch: 1}",
        "{rpatch: 1, changes: [{op: swap, path: []}]}",
        "{rpatch: 1, changes: [{op: delete, path: [{at: 1}]}]}",
    ],
    "reserve-workload": ["{id_bits: 33}", "{frame: 1}"],
    "schema": [
        "{version: 2}",
        "{types: {A: {strcut: {}}}}",
        "{types: {A: {type: u8, enum: [B]}}}",
        "{types: {A: {struct: {b: {type: u8, tolerance: -1}}}}}",
        "{rules: [{key: id}]}",
        "{recognize: [{hass: a}]}",
        "{recognize: [{root: u8}]}",
        "{rules: [{path: a, grid: 0}]}",
        "{types: {A: {enum: [B, B]}}}",
    ],
    "settings": ["{file: {}}", "{files: {'*.sav': {match: name}}}", "{files: {'*.sav': {key: id}}}"],
}


def load(path: Path) -> Any:
    text = path.read_text(encoding="utf-8")
    return yaml.safe_load(text) if path.suffix == ".yaml" else json.loads(text)


def faults_of(name: str, schema: Any) -> Iterator[str]:
    jsonschema.Draft7Validator.check_schema(schema)
    validator = jsonschema.Draft7Validator(schema)
    if name not in EXAMPLES or name not in BAD_FILES:
        yield "this script lists no examples or no bad files for it"
    for pattern in EXAMPLES.get(name, []):
        paths = sorted(ROOT.glob(pattern))
        if not paths:
            yield f"no file matches {pattern}"
        for path in paths:
            for error in validator.iter_errors(load(path)):
                yield f"refuses {path.relative_to(ROOT)} at {list(error.path)}: {error.message}"
    for text in BAD_FILES.get(name, []):
        if validator.is_valid(yaml.safe_load(text)):
            yield f"accepts {text}"


def main() -> int:
    faults = [
        f"{path.name}: {fault}"
        for path in sorted(ROOT.glob("schemas/json/*.schema.json"))
        for fault in faults_of(path.name.removesuffix(".schema.json"), load(path))
    ]
    for fault in faults:
        print(fault)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())

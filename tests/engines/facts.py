"""Says what a merge must hold, in terms that do not depend on ids, indices or encodings.

A file is reduced to facts, such as ("base-node-3", "mesh"): "ours-mesh-1". Each key starts with the true name of the
thing that the fact is about, and a reference is the true name of its target.
"""

from collections.abc import Iterator
from itertools import combinations
from typing import Any

Json = dict[str, Any]
Key = tuple[str, ...]
Facts = dict[Key, object]

# Starts the key of a fact that says which of two things comes first.
ORDER = "order"


class BadFile(Exception):
    """A file breaks a rule of its format."""


def true_name(name: str) -> str:
    """The first word, which a renaming keeps. It tells the judge, but not the merge, which thing this is."""
    return name.partition(" ")[0]


def add_fact(facts: Facts, key: Key, value: object) -> None:
    if key in facts:
        raise BadFile(f"held twice: {'.'.join(key)}")
    facts[key] = value


def add_fields(facts: Facts, key: Key, fields: Json) -> None:
    """Adds a fact for each value in `fields`, and in the maps inside it."""
    for field, value in fields.items():
        if isinstance(value, dict):
            add_fields(facts, (*key, field), value)
        else:
            add_fact(facts, (*key, field), value)


def add_order(facts: Facts, names: list[str]) -> None:
    for first, second in combinations(names, 2):
        facts[ORDER, min(first, second), max(first, second)] = first


def changed_keys(base: Facts, side: Facts) -> set[Key]:
    return {key for key in base.keys() | side.keys() if key[0] != ORDER and base.get(key) != side.get(key)}


def things(facts: Facts) -> set[str]:
    return {key[0] for key in facts if key[0] != ORDER}


def are_independent(base: Facts, ours: Facts, theirs: Facts) -> bool:
    """Whether the sides changed different things, and neither side's changes mention what the other deleted."""
    for side, other in (ours, theirs), (theirs, ours):
        changes = changed_keys(base, side)
        if {key[0] for key in changes} & {key[0] for key in changed_keys(base, other)}:
            return False
        mentions = repr([(key, side.get(key)) for key in changes])
        if any(deleted in mentions for deleted in things(base) - things(other)):
            return False
    return True


def describe(cause: str, key: Key, **files: Facts) -> str:
    values = ", ".join(f"{name} {facts.get(key, 'none')}" for name, facts in files.items())
    return f"{cause}: {'.'.join(key)} ({values})"


def faults_of_clean_merge(base: Facts, ours: Facts, theirs: Facts, result: Facts) -> Iterator[str]:
    for key in sorted({*base, *ours, *theirs, *result}):
        if key[0] == ORDER and not all(key in facts for facts in (base, ours, theirs, result)):
            continue
        changes = [side.get(key) for side in (ours, theirs) if side.get(key) != base.get(key)]
        if len(changes) == 2 and changes[0] != changes[1]:
            cause = "the sides clash"
        elif result.get(key) == (changes[0] if changes else base.get(key)):
            continue
        else:
            cause = "an edit is lost" if result.get(key) == base.get(key) else "neither side wrote this"
        yield describe(cause, key, base=base, ours=ours, theirs=theirs, result=result)


def faults_of_kept_side(base: Facts, kept: Facts, other: Facts, result: Facts) -> Iterator[str]:
    """The side that is kept has all its changes. Each change of the other side may have been merged, or not."""
    saved_from_deletion = (things(base) & things(result)) - things(other)
    for key in sorted({*kept, *other, *result}):
        if key[0] == ORDER or result.get(key) == kept.get(key):
            continue
        if result.get(key) != other.get(key):
            cause = "an edit is lost" if result.get(key) == base.get(key) else "neither side wrote this"
        elif kept.get(key) != base.get(key):
            cause = "an edit is lost"
        elif key[0] in saved_from_deletion:
            cause = "half deleted"
        else:
            continue
        yield describe(cause, key, base=base, kept=kept, other=other, result=result)

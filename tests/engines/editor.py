"""What the random editors of all formats share."""

from collections.abc import Callable, Iterable
from random import Random
from typing import TypeVar

from facts import Json, true_name

T = TypeVar("T")


class NothingToEdit(Exception):
    """The file has nothing that an edit could work on. An edit raises this before it changes anything."""


class Editor:
    def __init__(self, random: Random, author: str) -> None:
        self.random = random
        self.author = author
        self.names_given = 0

    def new_name(self, kind: str) -> str:
        """A name that no other thing has, on either side."""
        self.names_given += 1
        return f"{self.author}-{kind}-{self.names_given:03}"

    def rename(self, thing: Json) -> None:
        thing["name"] = f"{true_name(thing['name'])} renamed by {self.author}"

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def pick(self, candidates: Iterable[T]) -> T:
        choices = list(candidates)
        if not choices:
            raise NothingToEdit
        return self.random.choice(choices)

    def insert_anywhere(self, items: list[T], item: T) -> None:
        items.insert(self.random.randint(0, len(items)), item)

    def move_one(self, items: list[T]) -> None:
        self.insert_anywhere(items, items.pop(self.pick(range(len(items)))))

    def make_edits(self, weights: dict[Callable[[], object], int]) -> list[str]:
        """Makes one to three of these edits, and gives their names."""
        made: list[str] = []
        wanted = self.random.randint(1, 3)
        while len(made) < wanted:
            [edit] = self.random.choices(list(weights), list(weights.values()))
            try:
                edit()
            except NothingToEdit:
                continue
            made.append(edit.__name__)
        return made

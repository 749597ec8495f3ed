"""Chance that falls alike everywhere. Python promises that only of `Random.random`."""

from collections.abc import Iterable, MutableSequence, Sequence
from random import Random
from typing import Any, TypeVar

_Item = TypeVar("_Item")


class PortableRandom(Random):
    """The methods that dealing uses, each on `random` alone."""

    def shuffle(self, x: MutableSequence[Any]) -> None:
        for at in reversed(range(1, len(x))):
            other = int(self.random() * (at + 1))
            x[at], x[other] = x[other], x[at]

    def sample(
        self, population: Sequence[_Item], k: int, *, counts: Iterable[int] | None = None
    ) -> list[_Item]:
        assert counts is None
        items = list(population)
        self.shuffle(items)
        return items[:k]

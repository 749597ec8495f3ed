"""`expert`'s two networks, whose weights are learnt by `kcorner.training.expert`."""

import json
from collections.abc import Sequence
from functools import cache
from operator import mul
from pathlib import Path
from typing import NamedTuple

from kcorner.bots.arithmetic import add_up, weighted_sums
from kcorner.bots.liverpool.expert.clues import Evidence
from kcorner.bots.liverpool.expert.faces import FACES

WEIGHTS = Path(__file__).with_name("weights.json")


class Reader(NamedTuple):
    """Scores each guess about a rival, for each face. It has one hidden layer.

    `facts` has a row for each hidden unit, `clues` for each clue, and `guesses` for each guess.
    """

    facts: list[list[float]]
    clues: list[list[float]]
    biases: list[float]
    guesses: list[list[float]]
    bases: list[float]

    def scores(self, evidence: Evidence) -> list[float]:
        start = weighted_sums(self.facts, self.biases, evidence.facts)
        clues = [pair for pair in zip(evidence.clues, self.clues, strict=True) if pair[0]]
        by_face = []
        for face in range(FACES):
            rows = [row for mask, row in clues if mask >> face & 1]
            hidden = [max(0.0, add_up(unit)) for unit in zip(start, *rows, strict=True)]
            by_face.append(weighted_sums(self.guesses, self.bases, hidden))
        return [score for guess in zip(*by_face, strict=True) for score in guess]


class Valuer(NamedTuple):
    """What a choice is worth: the points by which the seat will beat its average rival in the deal.

    Two hidden layers, with a row of weights for each unit. The first is in two halves.
    """

    context: list[list[float]]
    choice: list[list[float]]
    first_biases: list[float]
    second: list[list[float]]
    second_biases: list[float]
    outputs: list[float]
    base: float

    def start(self, context: Sequence[float]) -> list[float]:
        """The part of the first layer that all of a decision's choices share."""
        return weighted_sums(self.context, self.first_biases, context)

    def value(self, start: Sequence[float], choice: Sequence[float]) -> float:
        hidden = [max(0.0, each) for each in weighted_sums(self.choice, start, choice)]
        hidden = [max(0.0, each) for each in weighted_sums(self.second, self.second_biases, hidden)]
        return add_up(map(mul, self.outputs, hidden), self.base)


@cache
def trained_networks() -> tuple[Reader, Valuer]:
    stored = json.loads(WEIGHTS.read_bytes())
    return Reader(**stored["reader"]), Valuer(**stored["valuer"])

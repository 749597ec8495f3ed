"""What a choice is worth: the points by which the seat will beat its average rival in this deal.

The weights are learnt by `kcorner.training.expert`.
"""

import json
from collections.abc import Sequence
from functools import cache
from operator import mul
from pathlib import Path
from typing import NamedTuple

WEIGHTS = Path(__file__).with_name("weights.json")


class Network(NamedTuple):
    """Two hidden layers, with a row of weights for each unit. The first is in two halves."""

    context: list[list[float]]
    choice: list[list[float]]
    first_biases: list[float]
    second: list[list[float]]
    second_biases: list[float]
    outputs: list[float]
    base: float
    clues: list[float]

    def start(self, context: Sequence[float]) -> list[float]:
        """The part of the first layer that all of a decision's choices share."""
        return _sums(self.context, self.first_biases, context)

    def value(self, start: Sequence[float], choice: Sequence[float]) -> float:
        hidden = [max(0.0, each) for each in _sums(self.choice, start, choice)]
        hidden = [max(0.0, each) for each in _sums(self.second, self.second_biases, hidden)]
        return sum(map(mul, self.outputs, hidden), self.base)


def _sums(rows: list[list[float]], biases: Sequence[float], inputs: Sequence[float]) -> list[float]:
    return [sum(map(mul, row, inputs), bias) for row, bias in zip(rows, biases, strict=True)]


@cache
def trained_network() -> Network:
    return Network(**json.loads(WEIGHTS.read_bytes()))

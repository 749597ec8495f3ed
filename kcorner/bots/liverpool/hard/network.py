"""What a choice is worth: the points by which the seat will beat its average rival in this deal.

Each stage has a network with one hidden layer, learnt by `kcorner.training.hard`. No weight
on a merit is negative, so even in a position unlike any that it met, a better hand is worth more.
"""

import json
from collections.abc import Mapping
from functools import cache
from operator import mul
from pathlib import Path
from typing import NamedTuple, TypeVar

from kcorner.bots.arithmetic import add_up, asinh, weighted_sums
from kcorner.bots.liverpool.hard.features import Features

WEIGHTS = Path(__file__).with_name("weights.json")
_Choice = TypeVar("_Choice")


class Network(NamedTuple):
    """`context` and `merits` have a row for each hidden unit."""

    context: list[list[float]]
    merits: list[list[float]]
    biases: list[float]
    outputs: list[float]
    base: float


Networks = Mapping[str, Network]


@cache
def trained_networks() -> Networks:
    stages = json.loads(WEIGHTS.read_bytes())
    return {stage: Network(**weights) for stage, weights in stages.items()}


def evaluate(choices: Mapping[_Choice, Features], networks: Networks) -> dict[_Choice, float]:
    found: dict[_Choice, float] = {}
    contexts: dict[tuple[float, ...], list[float]] = {}  # The discards all share theirs.
    for choice, (stage, context, merits) in choices.items():
        net = networks[stage]
        if context not in contexts:
            contexts[context] = weighted_sums(net.context, net.biases, context)
        hidden = map(asinh, weighted_sums(net.merits, contexts[context], merits))
        found[choice] = add_up(map(mul, net.outputs, hidden), net.base)
    return found

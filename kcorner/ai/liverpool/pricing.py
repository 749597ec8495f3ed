"""What an outlook is worth: the points by which the seat will beat its average rival in this deal.

Each stage has a network with one hidden layer, learnt by `tests/training/liverpool.py`. No weight
on a merit is negative, so even in a position unlike any that it met, a better hand prices higher.
"""

import json
from collections.abc import Mapping
from functools import cache
from math import asinh
from operator import mul
from pathlib import Path
from typing import NamedTuple, TypeVar

from kcorner.ai.liverpool.outlook import Outlook

WEIGHTS = Path(__file__).with_name("weights.json")
_Choice = TypeVar("_Choice")


class Network(NamedTuple):
    """`scene` and `merits` have a row for each hidden unit."""

    scene: list[list[float]]
    merits: list[list[float]]
    biases: list[float]
    outputs: list[float]
    base: float


Networks = Mapping[str, Network]


@cache
def learnt() -> Networks:
    stages = json.loads(WEIGHTS.read_bytes())
    return {stage: Network(**weights) for stage, weights in stages.items()}


def prices(outlooks: Mapping[_Choice, Outlook], networks: Networks) -> dict[_Choice, float]:
    found: dict[_Choice, float] = {}
    scenes: dict[tuple[float, ...], list[float]] = {}  # The discards all share theirs.
    for choice, (stage, scene, merits) in outlooks.items():
        net = networks[stage]
        if scene not in scenes:
            rows = zip(net.scene, net.biases, strict=True)
            scenes[scene] = [sum(map(mul, row, scene), bias) for row, bias in rows]
        rows = zip(net.merits, scenes[scene], strict=True)
        hidden = (asinh(sum(map(mul, row, merits), start)) for row, start in rows)
        found[choice] = sum(map(mul, net.outputs, hidden), net.base)
    return found

"""The seat in training: it chooses by the network, a little at random, and keeps notes."""

from math import exp
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kcorner.ai.liverpool.expert.faces import WILD, held_over, total
from kcorner.ai.liverpool.expert.inputs import CONTEXT, Scene, context
from kcorner.training.expert.rivals import fits_of
from kcorner.training.expert.table import Table, hand_cost

Floats = NDArray[np.float32]
SECRETS = 14
_LAPSES = 0.02  # The share of choices made blindly, which teaches what blunders cost.


class Mind(NamedTuple):
    """The network's layers and biases, the weights of the clues, and how fast those are learnt.

    A choice that is worth `warmth` points less is made e times less often.
    """

    first: Floats
    first_biases: Floats
    second: Floats
    second_biases: Floats
    last: Floats
    clues: NDArray[np.float64]
    rate: float
    warmth: float


class Notes(NamedTuple):
    """Every choice that was open, and every decision. `counts` says how many there are of each.

    A decision has its first row, its number of rows, the row chosen and its episode.
    """

    rows: Floats
    shares: Floats
    decisions: NDArray[np.int64]
    secrets: Floats
    counts: NDArray[np.int64]


def _added(biases: Floats, inputs: Floats, layer: Floats, start: int) -> Floats:
    sums = biases.copy()
    for at in range(len(inputs)):
        amount = inputs[at]
        if amount != 0:
            for unit in range(len(sums)):
                sums[unit] += amount * layer[start + at, unit]
    return sums


def _value(mind: Mind, shared: Floats, row: Floats) -> float:
    hidden = np.maximum(_added(shared, row, mind.first, CONTEXT), np.float32(0))
    hidden = np.maximum(_added(mind.second_biases, hidden, mind.second, 0), np.float32(0))
    return float((hidden * mind.last).sum())


def _secrets(table: Table, seat: int, drawn: list[float]) -> list[float]:
    """What the pupil can't see. Only the critic is told, which takes luck out of the lessons."""
    seats, fits = len(table.hands), fits_of(table)
    rivals = [(seat + step) % seats for step in range(1, seats)]
    building = [rival for rival in rivals if not table.players[rival].down]
    shorts = [table.shorts[rival] for rival in building]
    stuck = [
        (held_over(table.hands[rival], 0) & ~fits).bit_count() + 0.0
        for rival in rivals
        if table.players[rival].down
    ]
    speeds = [
        (0.05 + total(table.outs[rival], drawn)) / max(1, table.shorts[rival]) ** 2
        for rival in building
    ]
    return [
        float(shorts.count(0)),
        float(shorts.count(1)),
        float(shorts.count(2)),
        float(shorts.count(3)),
        sum(shorts) / len(rivals) / 3,
        table.shorts[rivals[0]] / 3,
        10 * sum(speeds),
        10 * max(speeds) if speeds else 0.0,
        float(stuck.count(0.0)),
        float(stuck.count(1.0)),
        sum(stuck) / len(rivals) / 3,
        sum([table.hands[rival][WILD] for rival in rivals]) / 2,
        min(4, sum([hand_cost(table, rival) for rival in rivals]) / len(rivals) / 50),
        min(4, sum([hand_cost(table, rival) for rival in building]) / len(rivals) / 50),
    ]


def choose(
    table: Table,
    seat: int,
    scene: Scene,
    rows: list[list[float]],
    mind: Mind,
    notes: Notes,
    episode: int,
) -> int:
    first, number = notes.counts[0], notes.counts[1]
    noted = notes.rows[first : first + len(rows)]
    for at, amount in enumerate(context(scene)):
        noted[:, at] = amount
    for index, row in enumerate(rows):
        for at, amount in enumerate(row):
            noted[index, CONTEXT + at] = amount
    shared = _added(mind.first_biases, noted[0, :CONTEXT], mind.first, 0)
    values = [_value(mind, shared, noted[index, CONTEXT:]) for index in range(len(rows))]
    best = values.index(max(values))
    likes = [exp((value - values[best]) / mind.warmth) for value in values]
    luck, chosen, lapses = np.random.random(), best, _LAPSES * min(1, 2 * mind.warmth)
    for index, like in enumerate(likes):
        share = (1 - lapses) * like / sum(likes) + lapses / len(rows)
        notes.shares[first + index] = share
        if 0 <= luck < share:
            chosen = index
        luck -= share
    for at, amount in enumerate((first, len(rows), first + chosen, episode + seat)):
        notes.decisions[number, at] = amount
    for at, secret in enumerate(_secrets(table, seat, scene.beliefs.drawn)):
        notes.secrets[number, at] = secret
    notes.counts[0] += len(rows)
    notes.counts[1] += 1
    return chosen

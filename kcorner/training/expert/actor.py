"""The seat in training: it chooses by the network, a little at random, and keeps notes."""

from math import exp
from typing import NamedTuple

import numpy as np

from kcorner.bots.liverpool.expert.clues import FACTS, Evidence, evidence_of
from kcorner.bots.liverpool.expert.faces import FACES, WILD, held_over, lowest, total
from kcorner.bots.liverpool.expert.inference import GUESSES, Scores
from kcorner.bots.liverpool.expert.inputs import CONTEXT, Scene, context, scene_of
from kcorner.bots.liverpool.expert.position import Position
from kcorner.training.expert.layers import Floats
from kcorner.training.expert.notes import DECISIONS, ROWS, Notes
from kcorner.training.expert.rivals import fits_of
from kcorner.training.expert.table import Table, hand_cost

_LAPSES = 0.02  # The share of choices made blindly, which teaches what blunders cost.


class Weights(NamedTuple):
    """The layers and biases of the reader, and then of the valuer.

    A choice that is worth `temperature` points less is made e times less often.
    """

    evidence: Floats
    evidence_biases: Floats
    guesses: Floats
    guess_biases: Floats
    first: Floats
    first_biases: Floats
    second: Floats
    second_biases: Floats
    last: Floats
    temperature: float


def _added(biases: Floats, inputs: Floats, layer: Floats, start: int) -> Floats:
    sums = biases.copy()
    for at in range(len(inputs)):
        amount = inputs[at]
        if amount != 0:
            for unit in range(len(sums)):
                sums[unit] += amount * layer[start + at, unit]
    return sums


def _scores(mind: Weights, evidence: Evidence) -> Scores:
    """As `Reader.scores`, on arrays."""
    facts = np.array(evidence.facts).astype(np.float32)
    start = _added(mind.evidence_biases, facts, mind.evidence, 0)
    hidden = np.empty((FACES, len(start)), np.float32)
    for face in range(FACES):
        for unit in range(len(start)):
            hidden[face, unit] = start[unit]
    for at, mask in enumerate(evidence.clues):
        while mask:
            face = lowest(mask)
            mask &= mask - 1
            for unit in range(len(start)):
                hidden[face, unit] += mind.evidence[FACTS + at, unit]
    scores = np.empty(GUESSES * FACES, np.float32)
    for guess in range(GUESSES):
        for face in range(FACES):
            score = mind.guess_biases[guess]
            for unit in range(len(start)):
                score += max(hidden[face, unit], np.float32(0)) * mind.guesses[guess, unit]
            scores[guess * FACES + face] = score
    return scores


def read(position: Position, mind: Weights) -> Scene:
    return scene_of(position, [_scores(mind, evidence) for evidence in evidence_of(position)])


def _value(mind: Weights, shared: Floats, row: Floats) -> float:
    hidden = np.maximum(_added(shared, row, mind.first, CONTEXT), np.float32(0))
    hidden = np.maximum(_added(mind.second_biases, hidden, mind.second, 0), np.float32(0))
    return float((hidden * mind.last).sum())


def _secrets(table: Table, seat: int, drawn: list[float]) -> list[float]:
    """What the pupil can't see. Only the critic is told, which takes luck out of the lessons."""
    seats = len(table.hands)
    fits = fits_of(table)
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
    outs = fits if table.players[seat].down else table.outs[seat]
    in_stock = sum([outs >> face & 1 for face in table.stock]) / max(1, len(table.stock))
    return [
        10 * (in_stock - total(outs, drawn)),
        (outs & held_over(table.hands[rivals[-1]], 0)).bit_count() / 2,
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
    mind: Weights,
    notes: Notes,
    episode: int,
) -> int:
    first = notes.counts[ROWS]
    number = notes.counts[DECISIONS]
    noted = notes.rows[first : first + len(rows)]
    for at, amount in enumerate(context(scene)):
        noted[:, at] = amount
    for index, row in enumerate(rows):
        for at, amount in enumerate(row):
            noted[index, CONTEXT + at] = amount
    shared = _added(mind.first_biases, noted[0, :CONTEXT], mind.first, 0)
    values = [_value(mind, shared, noted[index, CONTEXT:]) for index in range(len(rows))]
    best = values.index(max(values))
    likes = [exp((value - values[best]) / mind.temperature) for value in values]
    luck = np.random.random()
    chosen = best
    lapses = _LAPSES * min(1, 2 * mind.temperature)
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
    notes.latest[seat] = number
    notes.counts[ROWS] += len(rows)
    notes.counts[DECISIONS] += 1
    return chosen

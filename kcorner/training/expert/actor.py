"""The seat in training: it chooses by the networks, a little at random, and records its decisions.

The networks are run in plain loops, because Numba can't multiply matrices without SciPy.
"""

from math import exp
from typing import NamedTuple

import numpy as np

from kcorner.bots.liverpool.expert.choices import Row
from kcorner.bots.liverpool.expert.clues import FACT_COUNT, Evidence, evidence_of
from kcorner.bots.liverpool.expert.context import Situation, context_row, situation_of
from kcorner.bots.liverpool.expert.faces import FACES, WILD, faces_held, faces_in, sum_over
from kcorner.bots.liverpool.expert.inference import Scores
from kcorner.bots.liverpool.expert.position import Position
from kcorner.training.expert.layers import Floats, Indices
from kcorner.training.expert.luck import share_of_stock
from kcorner.training.expert.samples import DECISIONS, ROWS, Samples
from kcorner.training.expert.table import Table, faces_that_fit, hand_cost

_BLIND_SHARE = 0.02  # The share of choices made blindly, which teaches what blunders cost.


class Policy(NamedTuple):
    """The weights that an actor plays by, and how far it strays from their best choice.

    Each matrix has a row for each of its inputs, except as noted.
    """

    reader_hidden: Floats
    reader_hidden_biases: Floats
    reader_output: Floats  # It has a row for each output.
    reader_output_biases: Floats
    valuer_first: Floats
    valuer_first_biases: Floats
    valuer_second: Floats
    valuer_second_biases: Floats
    valuer_output: Floats  # One vector, which gives points. A bias would change no choice.
    temperature: float  # A choice that is worth this many points less is made e times less often.


class Lineup(NamedTuple):
    """Who plays a deal, and what its actors choose by and record into."""

    levels: Indices  # For each seat.
    policy: Policy
    samples: Samples
    first_episode: int  # The number of seat 0's episode. The other seats' follow it.


def _add_products(start: Floats, inputs: Floats, weights: Floats, first_row: int) -> Floats:
    """Return `start + inputs @ weights`, using the rows of the weights from `first_row` on."""
    sums = start.copy()
    for index in range(len(inputs)):
        value = inputs[index]
        if value != 0:
            for unit in range(len(sums)):
                sums[unit] += value * weights[first_row + index, unit]
    return sums


def _score_faces(policy: Policy, evidence: Evidence) -> Scores:
    """Run the reader on every face, as the bot's `score_faces` does."""
    facts = np.array(list(evidence.facts)).astype(np.float32)
    from_facts = _add_products(policy.reader_hidden_biases, facts, policy.reader_hidden, 0)
    units = len(from_facts)
    hidden = np.empty((FACES, units), np.float32)
    for face in range(FACES):
        for unit in range(units):
            hidden[face, unit] = from_facts[unit]
    for clue, mask in enumerate(evidence.clues):
        for face in faces_in(mask):
            for unit in range(units):
                hidden[face, unit] += policy.reader_hidden[FACT_COUNT + clue, unit]
    scores = [[0.0] * FACES for _ in policy.reader_output_biases]
    for output, bias in enumerate(policy.reader_output_biases):
        for face in range(FACES):
            score = bias
            for unit in range(units):
                score += max(hidden[face, unit], np.float32(0)) * policy.reader_output[output, unit]
            scores[output][face] = score
    return scores


def read_rivals(position: Position, policy: Policy) -> Situation:
    """Return the position with what the policy's reader believes about the other hands."""
    scores = [_score_faces(policy, evidence) for evidence in evidence_of(position)]
    return situation_of(position, scores)


def _values(policy: Policy, rows: Floats, shared: int) -> list[float]:
    """Run the valuer on each row. The rows' first `shared` inputs are alike, so are added once."""
    start = _add_products(policy.valuer_first_biases, rows[0, :shared], policy.valuer_first, 0)
    values = []
    for index in range(len(rows)):
        first = _add_products(start, rows[index, shared:], policy.valuer_first, shared)
        first = np.maximum(first, np.float32(0))
        second = _add_products(policy.valuer_second_biases, first, policy.valuer_second, 0)
        second = np.maximum(second, np.float32(0))
        values.append(float((second * policy.valuer_output).sum()))
    return values


def _probabilities(values: list[float], temperature: float) -> list[float]:
    """Return the chance of making each choice: a softmax of the values, with a few made blindly."""
    best = max(values)
    odds = [exp((value - best) / temperature) for value in values]
    total = sum(odds)
    blind = _BLIND_SHARE * min(1, 2 * temperature)
    return [(1 - blind) * each / total + blind / len(values) for each in odds]


def _pick_at_random(probabilities: list[float]) -> int:
    """Return an index, each with its probability."""
    roll = np.random.random()
    for index, probability in enumerate(probabilities):
        roll -= probability
        if roll < 0:
            return index
    return probabilities.index(max(probabilities))  # Rounding left their sum just short of 1.


def _hidden_inputs(table: Table, seat: int, drawn: list[float]) -> list[float]:
    """Describe the cards that the actor can't see. Only the critic is told, to explain results.

    `drawn` is the actor's belief about the top of the stock.
    """
    seats = len(table.hands)
    fits = faces_that_fit(table)
    rivals = [(seat + step) % seats for step in range(1, seats)]
    builders = [rival for rival in rivals if not table.players[rival].down]
    rivals_down = [rival for rival in rivals if table.players[rival].down]
    cards_short = [table.cards_short[rival] for rival in builders]
    stuck = [(faces_held(table.hands[rival], 1) & ~fits).bit_count() for rival in rivals_down]
    speeds = [
        (0.05 + sum_over(table.outs[rival], drawn)) / max(1, table.cards_short[rival]) ** 2
        for rival in builders
    ]
    our_outs = fits if table.players[seat].down else table.outs[seat]
    outs_before_us = our_outs & faces_held(table.hands[rivals[-1]], 1)
    return [
        10 * (share_of_stock(table, our_outs) - sum_over(our_outs, drawn)),
        outs_before_us.bit_count() / 2,
        float(cards_short.count(0)),
        float(cards_short.count(1)),
        float(cards_short.count(2)),
        float(cards_short.count(3)),
        sum(cards_short) / len(rivals) / 3,
        table.cards_short[rivals[0]] / 3,
        10 * sum(speeds),
        10 * max(speeds) if speeds else 0.0,
        float(stuck.count(0)),
        float(stuck.count(1)),
        sum(stuck) / len(rivals) / 3,
        sum([table.hands[rival][WILD] for rival in rivals]) / 2,
        min(4, sum([hand_cost(table, rival) for rival in rivals]) / len(rivals) / 50),
        min(4, sum([hand_cost(table, rival) for rival in builders]) / len(rivals) / 50),
    ]


def _copy_into(array: Floats, start: int, values: list[float]) -> None:
    for index, value in enumerate(values):
        array[start + index] = value


def choose(table: Table, seat: int, situation: Situation, rows: list[Row], lineup: Lineup) -> int:
    """Pick one of the choices that the rows describe, record the decision, and return its index."""
    samples = lineup.samples
    decisions = samples.decisions
    first_row = samples.counts[ROWS]
    context = context_row(situation)
    inputs = decisions.rows[first_row : first_row + len(rows)]
    for index, row in enumerate(rows):
        _copy_into(inputs[index], 0, context + row)
    values = _values(lineup.policy, inputs, len(context))
    probabilities = _probabilities(values, lineup.policy.temperature)
    chosen = _pick_at_random(probabilities)

    number = samples.counts[DECISIONS]
    _copy_into(decisions.probabilities, first_row, probabilities)
    _copy_into(decisions.hidden[number], 0, _hidden_inputs(table, seat, situation.beliefs.drawn))
    decisions.first_rows[number] = first_row
    decisions.row_counts[number] = len(rows)
    decisions.chosen_rows[number] = first_row + chosen
    decisions.episodes[number] = lineup.first_episode + seat
    samples.latest_decisions[seat] = number
    samples.counts[ROWS] += len(rows)
    samples.counts[DECISIONS] += 1
    return chosen

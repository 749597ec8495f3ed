"""The training samples that play leaves, in arrays that compiled code can fill."""

from typing import NamedTuple

import numpy as np

from kcorner.bots.liverpool.expert.clues import READER_INPUTS
from kcorner.bots.liverpool.expert.faces import FACES
from kcorner.bots.liverpool.expert.from_view import MOST_SEATS
from kcorner.bots.liverpool.expert.inference import READER_OUTPUTS
from kcorner.bots.liverpool.expert.inputs import VALUER_INPUTS
from kcorner.training.expert.layers import Floats, Indices

HIDDEN_INPUTS = 16  # How many numbers about the hidden cards the critic is given.
LUCK_KINDS = 10
ROWS, DECISIONS, HANDS = range(3)  # The entries of `Samples.counts`.


class Decisions(NamedTuple):
    """The actors' decisions, from which the valuer learns. An *episode* is one seat's deal."""

    # For each choice that was open:
    rows: Floats  # The valuer's inputs.
    probabilities: Floats  # How likely the actor was to make it.
    # For each decision:
    first_rows: Indices
    row_counts: Indices
    chosen_rows: Indices
    episodes: Indices
    hidden: Floats  # What only the critic is told.
    luck: Floats  # Of the draws up to the seat's next decision: its own kinds, then its rivals'.
    # For each episode:
    leads: Floats  # The points by which the seat beat its average rival.


class Hands(NamedTuple):
    """Players' hands, from which the reader learns. Each array has an entry for a hand and face."""

    inputs: Floats  # The reader's inputs.
    unseen: Floats  # The copies that the onlooker couldn't account for.
    targets: Floats  # The truth of each of the reader's outputs.


class Samples(NamedTuple):
    """Room for a round's samples, which is filled from the front."""

    decisions: Decisions
    hands: Hands
    counts: Indices  # The rows, decisions and hands so far.
    latest_decisions: Indices  # For each seat in this deal, or -1 if it has made none.


def blank_samples(rows: int, hands: int) -> Samples:
    """Return room for that many rows and hands. There are never more decisions than rows."""
    return Samples(
        decisions=Decisions(
            rows=np.zeros((rows, len(VALUER_INPUTS)), np.float32),
            probabilities=np.zeros(rows, np.float32),
            first_rows=np.zeros(rows, np.int64),
            row_counts=np.zeros(rows, np.int64),
            chosen_rows=np.zeros(rows, np.int64),
            episodes=np.zeros(rows, np.int64),
            hidden=np.zeros((rows, HIDDEN_INPUTS), np.float32),
            luck=np.zeros((rows, 2 * LUCK_KINDS), np.float32),
            leads=np.zeros(0, np.float32),  # `filled_decisions` adds them.
        ),
        hands=Hands(
            inputs=np.zeros((hands, FACES, len(READER_INPUTS)), np.float32),
            unseen=np.zeros((hands, FACES), np.float32),
            targets=np.zeros((hands, FACES, len(READER_OUTPUTS)), np.float32),
        ),
        counts=np.zeros(3, np.int64),
        latest_decisions=np.zeros(MOST_SEATS, np.int64),
    )


def filled_decisions(samples: Samples, leads: list[float]) -> Decisions:
    """Return the decisions that were made, with the lead that each episode ended on."""
    room = samples.decisions
    rows = samples.counts[ROWS]
    decisions = samples.counts[DECISIONS]
    return Decisions(
        rows=room.rows[:rows],
        probabilities=room.probabilities[:rows],
        first_rows=room.first_rows[:decisions],
        row_counts=room.row_counts[:decisions],
        chosen_rows=room.chosen_rows[:decisions],
        episodes=room.episodes[:decisions],
        hidden=room.hidden[:decisions],
        luck=room.luck[:decisions],
        leads=np.array(leads, np.float32),
    )


def filled_hands(samples: Samples) -> Hands:
    """Return the hands that were sampled."""
    return Hands._make(array[: samples.counts[HANDS]] for array in samples.hands)

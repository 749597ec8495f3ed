"""The arrays that the compiled table fills as it plays."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kcorner.bots.liverpool.expert.clues import CLUES, FACTS
from kcorner.bots.liverpool.expert.faces import FACES
from kcorner.bots.liverpool.expert.from_view import MOST_SEATS
from kcorner.bots.liverpool.expert.inference import GUESSES
from kcorner.bots.liverpool.expert.inputs import CONTEXT, PARTS
from kcorner.training.expert.layers import Floats

INPUTS = CONTEXT + sum(PARTS)
SECRETS = 16
LUCKS = 10
ROWS, DECISIONS, LESSONS = range(3)


class Notes(NamedTuple):
    """`counts` says how many rows, decisions and lessons there are so far.

    A row is a choice that was open, and its share is how likely the pupil was to make it. A
    decision has its first row, its number of rows, the row chosen and its episode; then its
    secrets, and the luck that followed it. `latest` has each seat's last decision, or -1.
    A lesson has, for each face, what was seen, its unseen copies, and each guess's truth.
    """

    rows: Floats
    shares: Floats
    decisions: NDArray[np.int64]
    secrets: Floats
    luck: Floats
    latest: NDArray[np.int64]
    seen: Floats
    unseen: Floats
    truths: Floats
    counts: NDArray[np.int64]


def blank_notes(rows: int, lessons: int) -> Notes:
    return Notes(
        np.zeros((rows, INPUTS), np.float32),
        np.zeros(rows, np.float32),
        np.zeros((rows, 4), np.int64),
        np.zeros((rows, SECRETS), np.float32),
        np.zeros((rows, 2 * LUCKS), np.float32),
        np.zeros(MOST_SEATS, np.int64),
        np.zeros((lessons, FACES, FACTS + CLUES), np.float32),
        np.zeros((lessons, FACES), np.float32),
        np.zeros((lessons, FACES, GUESSES), np.float32),
        np.zeros(3, np.int64),
    )

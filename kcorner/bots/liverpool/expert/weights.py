"""`expert`'s two trained networks, and the file that holds them.

`python -m kcorner.training.expert` writes the file.
"""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple, TypedDict

import numpy as np

from kcorner.bots.liverpool.expert.clues import READER_INPUTS, Evidence
from kcorner.bots.liverpool.expert.faces import FACES
from kcorner.bots.liverpool.expert.inference import READER_OUTPUTS, Scores
from kcorner.bots.liverpool.expert.inputs import VALUER_INPUTS, VALUER_OUTPUTS
from kcorner.bots.liverpool.expert.network import Network, StoredNetwork

WEIGHTS = Path(__file__).with_name("weights.json")


class StoredWeights(TypedDict):
    """The contents of a weights file."""

    reader: StoredNetwork
    valuer: StoredNetwork


class Networks(NamedTuple):
    """The network that reads a rival's hand, and the one that values a choice."""

    reader: Network
    valuer: Network


def networks_from(stored: StoredWeights) -> Networks:
    """Build both networks. Raises UnusableWeights if they were trained for other inputs."""
    return Networks(
        reader=Network(stored["reader"], READER_INPUTS, READER_OUTPUTS),
        valuer=Network(stored["valuer"], VALUER_INPUTS, VALUER_OUTPUTS),
    )


@cache
def trained_networks() -> Networks:
    """Return the networks that the bots play with, reading the file on first use."""
    return networks_from(json.loads(WEIGHTS.read_bytes()))


def score_faces(reader: Network, evidence: Evidence) -> Scores:
    """Run the reader on every face at once, for one rival."""
    faces = np.arange(FACES).reshape(FACES, 1)
    in_clues = (np.array(evidence.clues, np.int64) >> faces) & 1
    facts = np.tile(evidence.facts, (FACES, 1))
    scores: Scores = reader.evaluate(np.hstack([facts, in_clues])).T.tolist()
    return scores

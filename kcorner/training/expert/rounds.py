"""A round of play: deals at varied tables, and the notes that they leave."""

from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kcorner.bots.liverpool.expert.from_view import FACE, costs_of, terms_of
from kcorner.bots.liverpool.expert.position import Terms
from kcorner.core.options import entries_of
from kcorner.games.liverpool import PRESETS, Rules
from kcorner.games.liverpool.contracts import read_contract
from kcorner.games.liverpool.model import pack_for
from kcorner.training.expert import playing
from kcorner.training.expert.actor import Weights
from kcorner.training.expert.layers import Floats
from kcorner.training.expert.notes import ROWS, blank_notes
from kcorner.training.expert.rivals import EASY, GREEDY, NORMAL, PUPIL
from kcorner.training.tables import random_table

_MIXES = [[GREEDY]] * 4 + [[NORMAL], [GREEDY, EASY, NORMAL, PUPIL], [NORMAL, PUPIL]] + [[PUPIL]] * 3
_ODD_HANDS, _ODD_SIZES = 0.03, range(-5, 18)  # Some pupils get a hand of an unusual size.
_MOST_ROWS_A_DEAL = 20_000
_MOST_LESSONS = 600
_USUAL = {
    read_contract(text)[:4] for text in entries_of(PRESETS["standard"].filled({}, 4)["contracts"])
}


class Setting(NamedTuple):
    """A table to play at, in the form that `playing.play` takes."""

    terms: Terms
    costs: NDArray[np.float64]
    pack: NDArray[np.int64]
    seats: int
    remakes: int


class Choices(NamedTuple):
    """The decisions of some deals, and the lead that each episode, one seat's deal, ended with."""

    rows: Floats
    shares: Floats
    secrets: Floats
    luck: Floats
    firsts: NDArray[np.int64]
    counts: NDArray[np.int64]
    chosen: NDArray[np.int64]
    episodes: NDArray[np.int64]
    leads: list[float]


class Lessons(NamedTuple):
    seen: Floats
    unseen: Floats
    truths: Floats


def _usual_table(rng: Random) -> tuple[Rules, int]:
    """One of the seven usual deals."""
    while True:
        rules, seats = random_table(rng)
        if rules.wild_limit == "any" and rules.contracts[0][:4] in _USUAL:
            return rules, seats


def setting_of(rules: Rules, seats: int) -> Setting:
    pack = np.array([FACE[card] for card in pack_for(rules, seats)])
    terms = terms_of(rules, rules.contracts[0])
    return Setting(terms, np.array(costs_of(rules)), pack, seats, min(2, rules.remakes))


def varied_settings(number: int, rng: Random) -> list[Setting]:
    kinds = rng.choices([random_table, _usual_table], [1, 2], k=number)
    return [setting_of(*kind(rng)) for kind in kinds]


def play_round(
    settings: list[Setting], mind: Weights, size: int, seed: int
) -> tuple[Choices, Lessons]:
    """Deals, until `size` choices have been weighed."""
    rng = Random(seed)
    leads = list[float]()
    notes = blank_notes(size + _MOST_ROWS_A_DEAL, _MOST_LESSONS)
    while notes.counts[ROWS] < size:
        terms, costs, pack, seats, remakes = rng.choice(settings)
        styles = np.array([PUPIL, *rng.choices(rng.choice(_MIXES), k=seats - 1)])
        sizes = np.full(seats, terms.dealt)
        if rng.random() < _ODD_HANDS:
            sizes[0] += min(rng.choice(_ODD_SIZES), len(pack) - sizes.sum() - 10)
        pupils = styles, mind, notes, len(leads)
        left = playing.play(terms, costs, pack, sizes, remakes, pupils, rng.getrandbits(31))
        leads += [(sum(left) - cost) / (seats - 1) - cost for cost in left]
    rows, decisions, lessons = notes.counts
    firsts, counts, chosen, episodes = notes.decisions[:decisions].T.copy()
    weighed = notes.rows[:rows], notes.shares[:rows], notes.secrets[:decisions]
    return (
        Choices(*weighed, notes.luck[:decisions], firsts, counts, chosen, episodes, leads),
        Lessons(notes.seen[:lessons], notes.unseen[:lessons], notes.truths[:lessons]),
    )

"""Rounds of play and fitting.

A *critic*, which also sees the hidden cards, values each position. What a choice led to, by TD(λ),
less the critic's value, teaches the network how that choice differs from the others.
"""

from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kcorner.ai.liverpool.expert.inference import CLUES, GUESSES, SITUATIONS
from kcorner.ai.liverpool.expert.inputs import CONTEXT, PARTS
from kcorner.ai.liverpool.expert.network import Network
from kcorner.ai.liverpool.expert.position import Terms
from kcorner.ai.liverpool.expert.reading import FACE, costs_of, terms_of
from kcorner.game.options import entries_of
from kcorner.games.liverpool import PRESETS, Rules
from kcorner.games.liverpool.contracts import read_contract
from kcorner.games.liverpool.model import pack_for
from kcorner.training.expert import playing
from kcorner.training.expert.layers import POINTS, Floats, Layers
from kcorner.training.expert.pupil import SECRETS, Mind, Notes
from kcorner.training.expert.rivals import EASY, GREEDY, NORMAL, PUPIL
from kcorner.training.tables import random_table

INPUTS, HIDDEN = CONTEXT + sum(PARTS), (128, 48)
LAMBDA = 0.4
_BATCH = 768  # Decisions.
_LEVEL = 0.15  # How much it matters that a value is right, beside its differences from the others.
_MIXES = [[GREEDY]] * 5 + [[NORMAL], [GREEDY, EASY, NORMAL, PUPIL], [NORMAL, PUPIL]] + [[PUPIL]] * 2
_ODD_HANDS, _ODD_SIZES = 0.03, range(-5, 18)  # Some pupils get a hand of an unusual size.
_MOST_ROWS_A_DEAL = 20_000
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


class Round(NamedTuple):
    """The notes of some deals, and the lead that each episode, one seat's deal, ended with."""

    rows: Floats
    shares: Floats
    secrets: Floats
    firsts: NDArray[np.int64]
    counts: NDArray[np.int64]
    chosen: NDArray[np.int64]
    episodes: NDArray[np.int64]
    leads: list[float]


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


class School:
    def __init__(self, seed: int, settings: list[Setting], rows: int) -> None:
        """`rows` is about how many choices are weighed in a round."""
        self._rng, self._settings, self._rows = Random(seed), settings, rows
        self.network = Layers((INPUTS, *HIDDEN), seed)
        self.critic = Layers((INPUTS + SECRETS, *HIDDEN), seed + 1)
        self.clues = np.zeros(SITUATIONS * CLUES * GUESSES)
        rows += _MOST_ROWS_A_DEAL
        self.notes = Notes(
            np.zeros((rows, INPUTS), np.float32),
            np.zeros(rows, np.float32),
            np.zeros((rows, 4), np.int64),
            np.zeros((rows, SECRETS), np.float32),
            np.zeros(2, np.int64),
        )

    def mind(self, rate: float, warmth: float) -> Mind:
        first, first_biases, second, second_biases, last, _ = self.network.weights
        outputs = POINTS * last[:, 0]
        return Mind(first, first_biases, second, second_biases, outputs, self.clues, rate, warmth)

    def trained(self) -> Network:
        first, first_biases, second, second_biases, last, base = self.network.weights
        parts = (
            *np.split(first.T, [CONTEXT], axis=1),
            *(first_biases, second.T, second_biases),
            *(POINTS * last[:, 0], POINTS * base[0], self.clues),
        )
        return Network(*(part.astype(float).round(3).tolist() for part in parts))

    def play(self, rate: float, warmth: float) -> Round:
        rng, mind, notes, leads = self._rng, self.mind(rate, warmth), self.notes, list[float]()
        notes.counts[:] = 0
        while notes.counts[0] < self._rows:
            terms, costs, pack, seats, remakes = rng.choice(self._settings)
            styles = np.array([PUPIL, *rng.choices(rng.choice(_MIXES), k=seats - 1)])
            sizes = np.full(seats, terms.dealt)
            if rng.random() < _ODD_HANDS:
                sizes[0] += min(rng.choice(_ODD_SIZES), len(pack) - sizes.sum() - 10)
            pupils = styles, mind, notes, len(leads)
            left = playing.play(terms, costs, pack, sizes, remakes, pupils, rng.getrandbits(31))
            leads += [(sum(left) - cost) / (seats - 1) - cost for cost in left]
        rows, decisions = notes.counts
        firsts, counts, chosen, episodes = notes.decisions[:decisions].T.copy()
        seen = (
            notes.rows[:rows].copy(),
            notes.shares[:rows].copy(),
            notes.secrets[:decisions].copy(),
        )
        return Round(*seen, firsts, counts, chosen, episodes, leads)

    def fit(self, played: Round, rate: float) -> float:
        """One pass. Returns the mean square of what the critic didn't foresee."""
        rows, shares, secrets, firsts, counts, chosen, _, _ = played
        found = self.network.evaluate(rows)
        tops = np.maximum.reduceat(found, firsts)
        is_top = found == np.repeat(tops, counts)
        best = np.maximum.reduceat(np.arange(len(rows)) * is_top, firsts)
        seen, losses = np.hstack([rows[best], secrets]), tops - found[chosen]
        values = self.critic.evaluate(seen)
        returns = _returns(played, values, losses)
        order = np.random.default_rng(self._rng.getrandbits(31)).permutation(len(firsts))
        for batch in np.array_split(order, max(1, len(order) // _BATCH)):
            shifts = firsts[batch] - np.cumsum(counts[batch]) + counts[batch]
            picked = np.arange(counts[batch].sum()) + np.repeat(shifts, counts[batch])
            found = self.network.evaluate(rows[picked])
            made, top = chosen[batch] - shifts, best[batch] - shifts
            surprise = returns[batch] - values[batch] + found[top] - found[made]
            wishes = -np.repeat(surprise, counts[batch]) * shares[picked]
            wishes[made] += surprise + _LEVEL * (returns[batch] - found[made])
            self.network.nudge(wishes, rate)
            foreseen = self.critic.evaluate(seen[batch])
            self.critic.nudge(returns[batch] + losses[batch] - foreseen, rate)
        return float(np.mean((returns + losses - values) ** 2))


def _returns(played: Round, values: Floats, losses: Floats) -> Floats:
    """What each choice led to, had the best choices been made after it."""
    ahead, returns = played.leads.copy(), []
    backwards = (each[::-1].tolist() for each in (played.episodes, values, losses))
    for episode, value, loss in zip(*backwards, strict=True):
        returns.append(ahead[episode])
        ahead[episode] = value + LAMBDA * (ahead[episode] + loss - value)
    return np.array(returns[::-1], np.float32)

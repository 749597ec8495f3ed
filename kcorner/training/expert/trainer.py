"""Fitting the two networks to rounds of play.

A *critic*, which also sees the hidden cards, values each position and each kind of luck. What a
choice led to, by TD(λ), less the critic's value and the luck, teaches the valuer how that choice
differs from the others.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from kcorner.bots.liverpool.expert.clues import CLUES, FACTS
from kcorner.bots.liverpool.expert.inference import GUESSES, HOLDS, SHEDS
from kcorner.bots.liverpool.expert.inputs import CONTEXT
from kcorner.bots.liverpool.expert.network import Reader, Valuer
from kcorner.training.expert.actor import Weights
from kcorner.training.expert.layers import Floats, Layers
from kcorner.training.expert.notes import INPUTS, LUCKS, SECRETS
from kcorner.training.expert.rounds import Choices, Lessons

READER_HIDDEN = 32
HIDDEN = (160, 48)
POINTS = 20  # The last layer of the valuer and of the critic works in units of this many.
LAMBDA = 0.5
_BATCH, _LESSONS_A_BATCH = 768, 64  # The first is of decisions.
_LEVEL = 0.15  # How much it matters that a value is right, beside its differences from the others.


def _points(network: Layers, inputs: Floats) -> Floats:
    values: Floats = POINTS * network.evaluate(inputs)[:, 0]
    return values


def _rounded(*parts: Floats) -> list[Any]:
    return [part.astype(float).round(3).tolist() for part in parts]


class Trainer:
    def __init__(self, seed: int) -> None:
        self._rng = np.random.default_rng(seed)
        self.reader = Layers((FACTS + CLUES, READER_HIDDEN, GUESSES), seed)
        self.valuer = Layers((INPUTS, *HIDDEN, 1), seed + 1)
        self.critic = Layers((INPUTS + SECRETS, *HIDDEN, 1 + 2 * LUCKS), seed + 2)

    def mind(self, temperature: float) -> Weights:
        """A copy of the weights, so that play can go on while they are fitted."""
        evidence, biases, guesses, bases = self.reader.weights
        *hidden, last, _ = self.valuer.weights
        parts = (evidence, biases, guesses.T, bases, *hidden, POINTS * last[:, 0])
        return Weights._make([*(part.copy() for part in parts), temperature])

    def trained(self) -> tuple[Reader, Valuer]:
        evidence, biases, guesses, bases = self.reader.weights
        first, first_biases, second, second_biases, last, base = self.valuer.weights
        reader = _rounded(evidence[:FACTS].T, evidence[FACTS:], biases, guesses.T, bases)
        hidden = _rounded(
            first[:CONTEXT].T, first[CONTEXT:].T, first_biases, second.T, second_biases
        )
        return Reader(*reader), Valuer(*hidden, *_rounded(POINTS * last[:, 0], POINTS * base[0]))

    def _batches(self, number: int, size: int) -> list[NDArray[np.int64]]:
        return np.array_split(self._rng.permutation(number), max(1, number // size))

    def fit_reader(self, lessons: Lessons, rate: float) -> float:
        """One pass down each guess's log loss. Returns the mean square of the errors."""
        errors = []
        for batch in self._batches(len(lessons.seen), _LESSONS_A_BATCH):
            seen, unseen, truths = (part[batch] for part in lessons)
            scores = self.reader.evaluate(seen.reshape(-1, FACTS + CLUES)).reshape(truths.shape)
            guessed = 1 / (1 + np.exp(-scores))
            for guess in (HOLDS, SHEDS):  # These two share cards out among the unseen faces.
                shares = unseen * np.exp(scores[:, :, guess])
                scale = truths[:, :, guess].sum(1) / np.maximum(1e-9, shares.sum(1))
                guessed[:, :, guess] = shares * scale[:, None]
            self.reader.nudge((truths - guessed).reshape(-1, GUESSES), rate)
            errors.append(np.mean((truths - guessed) ** 2))
        return float(np.mean(errors))

    def _criticise(self, seen: Floats, luck: Floats) -> tuple[Floats, Floats]:
        """What each position was worth, and what the draws that followed it added."""
        found = POINTS * self.critic.evaluate(seen)
        return found[:, 0], (found[:, 1:] * luck).sum(1)

    def fit_valuer(self, played: Choices, rate: float) -> float:
        """One pass. Returns the mean square of what the critic didn't foresee."""
        rows, shares, secrets, luck, firsts, counts, chosen, _, _ = played
        found = _points(self.valuer, rows)
        tops = np.maximum.reduceat(found, firsts)
        is_top = found == np.repeat(tops, counts)
        best = np.maximum.reduceat(np.arange(len(rows)) * is_top, firsts)
        seen = np.hstack([rows[best], secrets])
        losses = tops - found[chosen]
        values, windfalls = self._criticise(seen, luck)
        returns = _returns(played, values, losses, windfalls)
        for batch in self._batches(len(firsts), _BATCH):
            shifts = firsts[batch] - np.cumsum(counts[batch]) + counts[batch]
            picked = np.arange(counts[batch].sum()) + np.repeat(shifts, counts[batch])
            found = _points(self.valuer, rows[picked])
            made = chosen[batch] - shifts
            top = best[batch] - shifts
            surprise = returns[batch] - values[batch] + found[top] - found[made]
            wishes = -np.repeat(surprise, counts[batch]) * shares[picked]
            wishes[made] += surprise + _LEVEL * (returns[batch] - found[made])
            self.valuer.nudge(wishes[:, None], rate)
            foreseen = sum(self._criticise(seen[batch], luck[batch]))
            missed = (returns[batch] + losses[batch] + windfalls[batch] - foreseen)[:, None]
            self.critic.nudge(np.hstack([missed, missed * luck[batch]]), rate)
        return float(np.mean((returns + losses - values) ** 2))


def _returns(played: Choices, values: Floats, losses: Floats, windfalls: Floats) -> Floats:
    """What each choice led to, had the best choices followed it, and the draws been average."""
    ahead = played.leads.copy()
    returns = []
    backwards = (each[::-1].tolist() for each in (played.episodes, values, losses, windfalls))
    for episode, value, loss, windfall in zip(*backwards, strict=True):
        ahead[episode] -= windfall
        returns.append(ahead[episode])
        ahead[episode] = value + LAMBDA * (ahead[episode] + loss - value)
    return np.array(returns[::-1], np.float32)

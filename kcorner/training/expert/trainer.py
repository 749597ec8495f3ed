"""Fitting the two networks to rounds of play.

A third network, the *critic*, also sees the hidden cards. It values each position and each kind of
luck. What a choice led to, by TD(λ), less the critic's value and the luck, teaches the valuer how
that choice differs from the others.
"""

from typing import NamedTuple

import numpy as np

from kcorner.bots.liverpool.expert.clues import READER_INPUTS
from kcorner.bots.liverpool.expert.inference import DISCARDS, HOLDS, READER_OUTPUTS
from kcorner.bots.liverpool.expert.inputs import VALUER_INPUTS, VALUER_OUTPUTS
from kcorner.bots.liverpool.expert.network import WEIGHT_SCALE, StoredLayer, StoredNetwork
from kcorner.bots.liverpool.expert.weights import StoredWeights
from kcorner.training.expert.actor import Policy
from kcorner.training.expert.layers import Floats, Indices, Layer, TrainableNetwork
from kcorner.training.expert.samples import HIDDEN_INPUTS, LUCK_KINDS, Decisions, Hands

READER_UNITS = 32
VALUER_UNITS = (160, 48)  # In each hidden layer. The critic has the same.
POINTS = 20  # An output of 1 from the valuer or the critic stands for this many points.
LAMBDA = 0.5
_DECISIONS_PER_BATCH = 768
_HANDS_PER_BATCH = 64
# How much it matters that a value is right in itself, beside its differences from the others.
_ABSOLUTE_ERROR_WEIGHT = 0.15


class _Critique(NamedTuple):
    """What the networks make of each decision of a round, before they are fitted to it."""

    best_rows: Indices  # The choice that the valuer likes most.
    critic_inputs: Floats
    values: Floats  # The critic's, for the position.
    regrets: Floats  # The points that the choice made gave up against the best.
    windfalls: Floats  # The points that the luck of the next draws added.


def _stored_layer(layer: Layer, factor: float = 1) -> StoredLayer:
    """Round a layer, times the factor, to the whole numbers that the bot works in."""
    *weights, biases = np.rint(layer.parameters * factor * WEIGHT_SCALE).astype(int).tolist()
    return StoredLayer(weights=weights, biases=biases)


def _returns(decisions: Decisions, critique: _Critique) -> Floats:
    """Return what each choice led to, had the best choices followed it and the draws been average.

    This is TD(λ), worked backwards from the lead that each episode ended with.
    """
    to_come = decisions.leads.tolist()  # For each episode, from its next decision on.
    episodes = decisions.episodes.tolist()
    values = critique.values.tolist()
    regrets = critique.regrets.tolist()
    windfalls = critique.windfalls.tolist()
    returns = [0.0] * len(episodes)
    for index in reversed(range(len(episodes))):
        episode = episodes[index]
        returns[index] = to_come[episode] - windfalls[index]
        with_best_choice = returns[index] + regrets[index]
        to_come[episode] = values[index] + LAMBDA * (with_best_choice - values[index])
    return np.array(returns, np.float32)


class Trainer:
    """The reader, the valuer and the critic in training. They start from random weights."""

    def __init__(self, seed: int) -> None:
        self._rng = np.random.default_rng(seed)
        reader_sizes = (len(READER_INPUTS), READER_UNITS, len(READER_OUTPUTS))
        valuer_sizes = (len(VALUER_INPUTS), *VALUER_UNITS, len(VALUER_OUTPUTS))
        # The critic gives the position's value, and then the worth of each column of luck.
        critic_sizes = (len(VALUER_INPUTS) + HIDDEN_INPUTS, *VALUER_UNITS, 1 + 2 * LUCK_KINDS)
        self.reader = TrainableNetwork(reader_sizes, seed)
        self.valuer = TrainableNetwork(valuer_sizes, seed + 1)
        self.critic = TrainableNetwork(critic_sizes, seed + 2)

    def policy(self, temperature: float) -> Policy:
        """Return a copy of the weights for the actors, so that play can go on during fitting."""
        reader_hidden, reader_output = self.reader.layers
        first, second, output = self.valuer.layers
        return Policy(
            reader_hidden=reader_hidden.weights.copy(),
            reader_hidden_biases=reader_hidden.biases.copy(),
            reader_output=reader_output.weights.T.copy(),
            reader_output_biases=reader_output.biases.copy(),
            valuer_first=first.weights.copy(),
            valuer_first_biases=first.biases.copy(),
            valuer_second=second.weights.copy(),
            valuer_second_biases=second.biases.copy(),
            valuer_output=POINTS * output.weights.ravel(),
            temperature=temperature,
        )

    def stored_weights(self) -> StoredWeights:
        """Return the reader and the valuer in the form of the bot's weights file."""
        *hidden, output = self.valuer.layers
        reader = StoredNetwork(
            inputs=list(READER_INPUTS),
            outputs=list(READER_OUTPUTS),
            layers=[_stored_layer(layer) for layer in self.reader.layers],
        )
        valuer = StoredNetwork(
            inputs=list(VALUER_INPUTS),
            outputs=list(VALUER_OUTPUTS),
            layers=[*map(_stored_layer, hidden), _stored_layer(output, POINTS)],
        )
        return StoredWeights(reader=reader, valuer=valuer)

    def values(self, rows: Floats) -> Floats:
        """Return the valuer's points for each row."""
        values: Floats = POINTS * self.valuer.forward(rows).ravel()
        return values

    def _batches(self, samples: int, size: int) -> list[Indices]:
        """Shuffle the indices of that many samples into batches of about that size."""
        return np.array_split(self._rng.permutation(samples), max(1, samples // size))

    def fit_reader(self, hands: Hands, learning_rate: float) -> float:
        """Make one pass down each guess's log loss. Return the mean square of the errors."""
        mean_squares = []
        for batch in self._batches(len(hands.inputs), _HANDS_PER_BATCH):
            targets = hands.targets[batch]
            rows = hands.inputs[batch].reshape(-1, len(READER_INPUTS))
            scores = self.reader.forward(rows).reshape(targets.shape)
            guesses = 1 / (1 + np.exp(-scores))
            for output in (HOLDS, DISCARDS):  # These two share cards out among the unseen faces.
                shares = hands.unseen[batch] * np.exp(scores[:, :, output])
                cards = targets[:, :, output].sum(1, keepdims=True)
                total = np.maximum(1e-9, shares.sum(1, keepdims=True))
                guesses[:, :, output] = shares * cards / total
            errors = targets - guesses
            self.reader.backward(errors.reshape(-1, len(READER_OUTPUTS)), learning_rate)
            mean_squares.append(np.mean(errors**2))
        return float(np.mean(mean_squares))

    def _ask_critic(self, inputs: Floats, luck: Floats) -> tuple[Floats, Floats]:
        """Return what each position was worth, and what the draws that followed it added."""
        outputs = POINTS * self.critic.forward(inputs)
        return outputs[:, 0], (outputs[:, 1:] * luck).sum(1)

    def _critique(self, decisions: Decisions) -> _Critique:
        row_values = self.values(decisions.rows)
        # `reduceat` takes the maximum over the rows of each decision.
        best_values = np.maximum.reduceat(row_values, decisions.first_rows)
        is_best = row_values == np.repeat(best_values, decisions.row_counts)
        indices_of_best = np.where(is_best, np.arange(len(row_values)), 0)
        best_rows = np.maximum.reduceat(indices_of_best, decisions.first_rows)
        critic_inputs = np.hstack([decisions.rows[best_rows], decisions.hidden])
        values, windfalls = self._ask_critic(critic_inputs, decisions.luck)
        regrets = best_values - row_values[decisions.chosen_rows]
        return _Critique(best_rows, critic_inputs, values, regrets, windfalls)

    def _valuer_errors(
        self, decisions: Decisions, critique: _Critique, returns: Floats, batch: Indices
    ) -> Floats:
        """Run the valuer on the rows of a batch of decisions, and return each row's error."""
        counts = decisions.row_counts[batch]
        # The batch's rows are packed together, which moves each decision's back by its offset.
        packed_starts = np.cumsum(counts) - counts
        offsets = decisions.first_rows[batch] - packed_starts
        rows = np.arange(counts.sum()) + np.repeat(offsets, counts)
        chosen = decisions.chosen_rows[batch] - offsets
        best = critique.best_rows[batch] - offsets
        values = self.values(decisions.rows[rows])
        expected = critique.values[batch] - (values[best] - values[chosen])
        surprise = returns[batch] - expected
        # A good surprise raises the choice made, and lowers each by how likely it was to be made.
        errors: Floats = -np.repeat(surprise, counts) * decisions.probabilities[rows]
        errors[chosen] += surprise + _ABSOLUTE_ERROR_WEIGHT * (returns[batch] - values[chosen])
        return errors.reshape(-1, 1)

    def _critic_errors(
        self, decisions: Decisions, critique: _Critique, returns: Floats, batch: Indices
    ) -> Floats:
        """Run the critic on a batch of decisions, and return the error of each of its outputs."""
        luck = decisions.luck[batch]
        values, windfalls = self._ask_critic(critique.critic_inputs[batch], luck)
        outcomes = returns[batch] + critique.regrets[batch] + critique.windfalls[batch]
        errors = (outcomes - values - windfalls).reshape(-1, 1)
        return np.hstack([errors, errors * luck])

    def fit_valuer(self, decisions: Decisions, learning_rate: float) -> float:
        """Fit the valuer and the critic in one pass. Return the critic's mean square error."""
        critique = self._critique(decisions)
        returns = _returns(decisions, critique)
        for batch in self._batches(len(returns), _DECISIONS_PER_BATCH):
            errors = self._valuer_errors(decisions, critique, returns, batch)
            self.valuer.backward(errors, learning_rate)
            errors = self._critic_errors(decisions, critique, returns, batch)
            self.critic.backward(errors, learning_rate)
        return float(np.mean((returns + critique.regrets - critique.values) ** 2))

"""Fitting one `Network` by Adam, with its weights on merits kept from going negative."""

import numpy as np
from numpy.typing import NDArray

from kcorner.bots.liverpool.hard.network import Network

HIDDEN = 32
POINTS = 30  # The network works in units of this many.
STEPS = 1500
BATCH = 512
DECAY, PULL = 1e-5, 3e-4  # Towards zero, and towards the weights that training goes on from.

Floats = NDArray[np.float32]


class Learner:
    """An input row has `context` numbers, and then `merits` more."""

    def __init__(self, context: int, merits: int, seed: int) -> None:
        self._context = context
        self._rng = np.random.default_rng(seed)
        rows = [self._rng.normal(0, 0.2, (context, HIDDEN)), self._rng.random((merits, HIDDEN)) / 5]
        start = np.vstack(rows), self._rng.normal(0, 1, HIDDEN), np.full(HIDDEN, 0.1), np.zeros(1)
        self._weights: list[Floats] = [weights.astype(np.float32) for weights in start]
        self._anchors = [np.zeros_like(each) for each in self._weights]
        self._pull = DECAY

    def start_from(self, network: Network) -> None:
        """Go on from those weights, and stay near them where the deals say little."""
        first = np.hstack([network.context, network.merits]).T
        start = first, network.biases, np.divide(network.outputs, POINTS), [network.base / POINTS]
        self._weights = [np.array(weights, np.float32) for weights in start]
        self._anchors = [weights.copy() for weights in self._weights]
        self._pull = PULL

    def evaluate(self, inputs: Floats) -> Floats:
        first, biases, outputs, base = self._weights
        values: Floats = POINTS * (np.arcsinh(inputs @ first + biases) @ outputs + base)
        return values

    def fit(self, inputs: Floats, targets: Floats, rate: float) -> None:
        first, biases, outputs, base = self._weights
        means, squares = ([np.zeros_like(each) for each in self._weights] for _ in range(2))
        for step in range(1, STEPS + 1):
            picked = self._rng.integers(len(inputs), size=BATCH)
            batch = inputs[picked]
            sums = batch @ first + biases
            hidden = np.arcsinh(sums)
            errors = (hidden @ outputs + base - targets[picked] / POINTS) / BATCH
            back = np.outer(errors, outputs) / np.sqrt(1 + sums**2)
            slopes = (
                batch.T @ back + self._pull * (first - self._anchors[0]),
                back.sum(0),
                errors @ hidden + self._pull * (outputs - self._anchors[2]),
                errors.sum(),
            )
            pace = rate * (1 - 0.99**step) ** 0.5 / (1 - 0.9**step)
            for weights, slope, mean, square in zip(
                self._weights, slopes, means, squares, strict=True
            ):
                mean += 0.1 * (slope - mean)
                square += 0.01 * (slope**2 - square)
                weights -= pace * mean / (np.sqrt(square) + 1e-8)
            for weights in (first[self._context :], outputs):
                np.maximum(weights, 0, out=weights)

    def network(self) -> Network:
        first, biases, outputs, base = self._weights
        context, merits = np.split(first.T, [self._context], axis=1)
        parts = context, merits, biases, POINTS * outputs, POINTS * base[0]
        return Network(*(part.astype(float).round(3).tolist() for part in parts))

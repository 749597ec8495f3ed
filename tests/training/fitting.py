"""Fitting one `pricing.Network` by Adam, with its weights on merits kept from going negative."""

import numpy as np

from kcorner.ai.liverpool.pricing import Network

HIDDEN = 32
POINTS = 30  # The network works in units of this many.
STEPS, BATCH = 1500, 512
DECAY = 1e-5


class Learner:
    def __init__(self, scene, merits, seed):
        self._scene, self._rng = scene, np.random.default_rng(seed)
        rows = [self._rng.normal(0, 0.2, (scene, HIDDEN)), self._rng.random((merits, HIDDEN)) / 5]
        start = np.vstack(rows), self._rng.normal(0, 1, HIDDEN), np.full(HIDDEN, 0.1), np.zeros(1)
        self._weights = [weights.astype(np.float32) for weights in start]

    def price(self, inputs):
        first, biases, outputs, base = self._weights
        return POINTS * (np.arcsinh(inputs @ first + biases) @ outputs + base)

    def fit(self, inputs, targets, rate):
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
                batch.T @ back + DECAY * first,
                back.sum(0),
                errors @ hidden + DECAY * outputs,
                errors.sum(),
            )
            pace = rate * (1 - 0.99**step) ** 0.5 / (1 - 0.9**step)
            for weights, slope, mean, square in zip(
                self._weights, slopes, means, squares, strict=True
            ):
                mean += 0.1 * (slope - mean)
                square += 0.01 * (slope**2 - square)
                weights -= pace * mean / (np.sqrt(square) + 1e-8)
            for weights in (first[self._scene :], outputs):
                np.maximum(weights, 0, out=weights)

    def network(self):
        first, biases, outputs, base = self._weights
        scene, merits = np.split(first.T, [self._scene], axis=1)
        parts = scene, merits, biases, POINTS * outputs, POINTS * base[0]
        return Network(*(part.astype(float).round(3).tolist() for part in parts))

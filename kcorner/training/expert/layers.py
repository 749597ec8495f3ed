"""A plain network of rectified layers, and its fitting.

The inputs are strongly correlated, which slows Adam badly. So each layer's steps are taken along
the principal axes of its recent gradients, as in SOAP (Vyas and others, 2024).
"""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
_DECAY = 0.003
_MEMORY = 0.995  # Of the gradients' spread.
_STEPS_BETWEEN_AXES = 50


class Layer:
    """The last row of `weights` is the biases."""

    def __init__(self, weights: Floats) -> None:
        self.weights = weights
        self._steps = 0
        self._mean = np.zeros_like(weights)
        self._square = np.zeros_like(weights)
        self._spreads = [np.zeros((size, size), np.float32) for size in weights.shape]
        self._axes = [np.eye(size, dtype=np.float32) for size in weights.shape]

    def _turn_axes(self) -> None:
        old = self._axes
        self._axes = [np.linalg.eigh(spread)[1] for spread in self._spreads]
        left, right = ((new.T @ was) ** 2 for new, was in zip(self._axes, old, strict=True))
        self._square = left @ self._square @ right.T

    def descend(self, slope: Floats, rate: float) -> None:
        for spread, side in zip(self._spreads, (slope, slope.T), strict=True):
            spread += (1 - _MEMORY) * (side @ side.T - spread)
        if self._steps % _STEPS_BETWEEN_AXES == 1:
            self._turn_axes()
        self._steps += 1
        left, right = self._axes
        self._mean += 0.1 * (slope - self._mean)
        self._square += (1 - _MEMORY) * ((left.T @ slope @ right) ** 2 - self._square)
        size = np.sqrt(self._square / (1 - _MEMORY**self._steps))
        step = left.T @ self._mean @ right / (size + 1e-3 * size.mean() + 1e-9)
        rate *= min(1, self._steps / 200)
        self.weights -= rate * (left @ step @ right.T + _DECAY * self.weights)


class Layers:
    def __init__(self, sizes: tuple[int, ...], seed: int) -> None:
        """`sizes` run from the inputs to the outputs."""
        rng = np.random.default_rng(seed)
        self.layers = []
        for number, (inputs, outputs) in enumerate(pairwise(sizes), 2):
            spread = (1 if number < len(sizes) else 0.1) / inputs**0.5
            weights = rng.normal(0, spread, (inputs + 1, outputs))
            self.layers.append(Layer(weights.astype(np.float32)))
        self._inputs: list[Floats] = []

    @property
    def weights(self) -> list[Floats]:
        """Each layer's matrix, and then its biases."""
        return [part for layer in self.layers for part in (layer.weights[:-1], layer.weights[-1])]

    def evaluate(self, inputs: Floats) -> Floats:
        self._inputs = []
        for layer in self.layers:
            self._inputs.append(inputs)
            inputs = inputs @ layer.weights[:-1]
            inputs += layer.weights[-1]
            if layer is not self.layers[-1]:
                np.maximum(inputs, 0, out=inputs)
        return inputs

    def nudge(self, wishes: Floats, rate: float) -> None:
        """`wishes` says how much each output of the last `evaluate` should have been higher."""
        back = -wishes.astype(np.float32)
        for layer, inputs in zip(reversed(self.layers), reversed(self._inputs), strict=True):
            slope = np.vstack([inputs.T @ back, back.sum(0)])
            if layer is not self.layers[0]:
                back = back @ layer.weights[:-1].T
                back *= inputs > 0
            layer.descend(slope, rate)

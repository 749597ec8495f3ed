"""A network in floats that can be trained, and its optimiser.

The inputs are strongly correlated, which slows Adam badly. So each layer's steps are taken along
the principal axes of its recent gradients, as in SOAP (Vyas and others, 2024).
"""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Indices = NDArray[np.int64]

_WEIGHT_DECAY = 0.003
_MOMENTUM_RATE = 0.1  # The share of the mean gradient that each step replaces.
_VARIANCE_MEMORY = 0.995  # The share of each variance and covariance that a step keeps.
_STEPS_BETWEEN_AXES = 50
_WARM_UP_STEPS = 200


class Layer:
    """A fully connected layer. `parameters` has a row for each input, and then one of biases."""

    def __init__(self, parameters: Floats) -> None:
        self.parameters = parameters
        self._steps = 0
        self._mean_gradient = np.zeros_like(parameters)
        self._variance = np.zeros_like(parameters)  # Of the gradient, along the axes.
        # Each of these two has a matrix for the rows, and one for the columns.
        self._covariances = [np.zeros((size, size), np.float32) for size in parameters.shape]
        self._axes = [np.eye(size, dtype=np.float32) for size in parameters.shape]

    @property
    def weights(self) -> Floats:
        return self.parameters[:-1]

    @property
    def biases(self) -> Floats:
        biases: Floats = self.parameters[-1]
        return biases

    def _update_axes(self) -> None:
        """Turn the axes to the covariances' eigenvectors, and carry the variances over to them."""
        old_rows, old_columns = self._axes
        self._axes = [np.linalg.eigh(covariance).eigenvectors for covariance in self._covariances]
        rows, columns = self._axes
        row_overlap = (rows.T @ old_rows) ** 2
        column_overlap = (columns.T @ old_columns) ** 2
        self._variance = row_overlap @ self._variance @ column_overlap.T

    def descend(self, gradient: Floats, learning_rate: float) -> None:
        """Take one step of Adam, along the principal axes."""
        # Track the gradient's covariances, and now and then turn the axes to follow them. The
        # first turn is at the second step, so that the axes aren't left as they began for long.
        for covariance, side in zip(self._covariances, (gradient, gradient.T), strict=True):
            covariance += (1 - _VARIANCE_MEMORY) * (side @ side.T - covariance)
        if self._steps % _STEPS_BETWEEN_AXES == 1:
            self._update_axes()
        self._steps += 1
        # Update Adam's running mean, and its variance along the axes.
        rows, columns = self._axes
        self._mean_gradient += _MOMENTUM_RATE * (gradient - self._mean_gradient)
        rotated_gradient = rows.T @ gradient @ columns
        self._variance += (1 - _VARIANCE_MEMORY) * (rotated_gradient**2 - self._variance)
        deviation = np.sqrt(self._variance / (1 - _VARIANCE_MEMORY**self._steps))

        # Scale the step along the axes, and turn it back.
        rotated_mean = rows.T @ self._mean_gradient @ columns
        rotated_step = rotated_mean / (deviation + 1e-3 * deviation.mean() + 1e-9)
        step = rows @ rotated_step @ columns.T
        learning_rate *= min(1, self._steps / _WARM_UP_STEPS)
        self.parameters -= learning_rate * (step + _WEIGHT_DECAY * self.parameters)


class TrainableNetwork:
    """Fully connected layers, with a rectifier (ReLU) after each but the last."""

    def __init__(self, sizes: tuple[int, ...], seed: int) -> None:
        """Start from random weights. `sizes` run from the inputs to the outputs."""
        rng = np.random.default_rng(seed)
        self.layers = []
        for depth, (inputs, outputs) in enumerate(pairwise(sizes), 1):
            is_last = depth == len(sizes) - 1
            deviation = (0.1 if is_last else 1) / inputs**0.5
            parameters = rng.normal(0, deviation, (inputs + 1, outputs))
            self.layers.append(Layer(parameters.astype(np.float32)))
        self._layer_inputs: list[Floats] = []

    def forward(self, rows: Floats) -> Floats:
        """Return a row of outputs for each row of inputs, and keep what `backward` will need."""
        self._layer_inputs = []
        values = rows
        for layer in self.layers:
            self._layer_inputs.append(values)
            values = values @ layer.weights
            values += layer.biases
            if layer is not self.layers[-1]:
                np.maximum(values, 0, out=values)
        return values

    def backward(self, errors: Floats, learning_rate: float) -> None:
        """Backpropagate target minus output, for the rows of the last `forward`."""
        output_gradient = -errors.astype(np.float32)
        for layer, inputs in zip(reversed(self.layers), reversed(self._layer_inputs), strict=True):
            gradient = np.vstack([inputs.T @ output_gradient, output_gradient.sum(0)])
            if layer is not self.layers[0]:
                output_gradient = output_gradient @ layer.weights.T
                output_gradient *= inputs > 0
            layer.descend(gradient, learning_rate)

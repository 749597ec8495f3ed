"""A small neural network that gives the same outputs, to the last bit, on every machine.

Products of float matrices differ between processors, so this one works in 64-bit whole numbers,
which never round. Weights are in thousandths, and the values that pass from layer to layer are in
fixed point.

No sum can overflow either. A layer clamps its inputs to 2**32 in fixed point, and a network is
refused if one unit's weights and bias come to 2**30 in size. So every sum stays under 2**62.
"""

from collections.abc import Sequence
from typing import NamedTuple, TypedDict

import numpy as np
from numpy.typing import ArrayLike, NDArray

WEIGHT_SCALE = 1000
"""The whole number that stands for a weight of 1."""
VALUE_SCALE = 1 << 20
"""The whole number that stands for an input or output of 1."""
LARGEST_VALUE = 1 << 32
"""What a layer clamps its inputs to. It stands for 4,096, which is far more than any in play."""
WEIGHT_LIMIT = 1 << 30
"""The sizes of one unit's weights and bias must add up to less than this."""


class UnusableWeights(ValueError):
    """Stored weights were made for other inputs or outputs, or could overflow."""


class StoredLayer(TypedDict):
    """A layer as JSON, in thousandths: a row of weights for each input, and each unit's bias."""

    weights: list[list[int]]
    biases: list[int]


class StoredNetwork(TypedDict):
    """A network as JSON, with the names of its inputs and outputs in order."""

    inputs: list[str]
    outputs: list[str]
    layers: list[StoredLayer]


class _Layer(NamedTuple):
    """A fully connected layer, with a row of `weights` for each input."""

    weights: NDArray[np.int64]
    biases: NDArray[np.int64]

    def apply(self, values: NDArray[np.int64]) -> NDArray[np.int64]:
        """Return each unit's weighted sum for each row of values, all in fixed point."""
        clamped = np.minimum(values, LARGEST_VALUE)
        sums: NDArray[np.int64] = clamped @ self.weights + self.biases * VALUE_SCALE
        return sums // WEIGHT_SCALE


def _load_layer(stored: StoredLayer) -> _Layer:
    """Return the layer as arrays. Raises UnusableWeights if its sums could overflow."""
    for unit in zip(*stored["weights"], stored["biases"], strict=True):
        if sum(map(abs, unit)) >= WEIGHT_LIMIT:
            raise UnusableWeights("a unit's weights are so big that its sum could overflow")
    return _Layer(np.array(stored["weights"], np.int64), np.array(stored["biases"], np.int64))


class Network:
    """Fully connected layers, with a rectifier (ReLU) after each but the last."""

    def __init__(self, stored: StoredNetwork, inputs: Sequence[str], outputs: Sequence[str]):
        """Load the layers. Raises UnusableWeights unless the stored names are these, in order."""
        if stored["inputs"] != list(inputs) or stored["outputs"] != list(outputs):
            changed = {*stored["inputs"], *stored["outputs"]} ^ {*inputs, *outputs}
            difference = ", ".join(sorted(changed)) or "their order"
            raise UnusableWeights(
                f"the weights' inputs and outputs differ from the code's in {difference}: "
                "run python -m kcorner.training.expert"
            )
        self._layers = [_load_layer(layer) for layer in stored["layers"]]

    def evaluate(self, rows: ArrayLike) -> NDArray[np.float64]:
        """Return a row of outputs for each row of inputs."""
        scaled = np.rint(np.asarray(rows, np.float64) * VALUE_SCALE)
        values = scaled.clip(-LARGEST_VALUE, LARGEST_VALUE).astype(np.int64)
        *hidden_layers, output_layer = self._layers
        for layer in hidden_layers:
            values = np.maximum(layer.apply(values), 0)
        return output_layer.apply(values) / VALUE_SCALE

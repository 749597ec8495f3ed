"""The networks' sums are exact, their weights are checked, and NumPy is loaded only for them."""

import json
import os
import subprocess
import sys
from random import Random

import numpy as np
import pytest

from kcorner.bots.liverpool.expert.network import (
    LARGEST_VALUE,
    VALUE_SCALE,
    WEIGHT_LIMIT,
    WEIGHT_SCALE,
    Network,
    UnusableWeights,
)
from kcorner.bots.liverpool.expert.weights import WEIGHTS, networks_from, trained_networks

WITHOUT_NETWORKS = """
import importlib, pkgutil, sys
import kcorner.controls, kcorner.ui
from kcorner.core.record import Record, bot
from kcorner.games.catalog import find_game
from kcorner.live.session import Session
from tests.benchmarks.daily_moves import play_hand

for package in (kcorner.controls, kcorner.ui):
    for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
        importlib.import_module(module.name)
for game, levels in [("kings", ["normal", "hard"]), ("liverpool", ["easy", "normal", "greedy"])]:
    players = tuple(bot(level, seat) for seat, level in enumerate(levels))
    play_hand(Session(Record.new(find_game(game), {}, players), seed=1))
print("numpy" in sys.modules)
"""
THREADS_AFTER_LOADING = """
import os
import kcorner.bots.liverpool.learnt
print(len(os.listdir("/proc/self/task")))
"""


def stored_weights():
    return json.loads(WEIGHTS.read_bytes())


def network_of(*layers):
    return Network({"inputs": [], "outputs": [], "layers": layers}, [], [])


def in_python_integers(layers, row):
    """The same sums in whole numbers of any size, which can neither round nor overflow."""
    values = [round(value * VALUE_SCALE) for value in row]
    lowest = -LARGEST_VALUE
    for layer in layers:
        values = [min(max(value, lowest), LARGEST_VALUE) for value in values]
        units = zip(*layer["weights"], layer["biases"], strict=True)
        sums = [sum(map(int.__mul__, unit, [*values, VALUE_SCALE])) for unit in units]
        values = [total // WEIGHT_SCALE for total in sums]
        lowest = 0
    return [value / VALUE_SCALE for value in values]


@pytest.mark.parametrize("name", ["reader", "valuer"])
@pytest.mark.parametrize("size", [1, 1e30])
def test_the_trained_networks_give_exactly_what_whole_numbers_do(name, size):
    stored = stored_weights()[name]
    rng = Random(1)
    rows = [[rng.uniform(-size, size) for _ in stored["inputs"]] for _ in range(5)]
    outputs = getattr(trained_networks(), name).evaluate(rows)
    assert outputs.tolist() == [in_python_integers(stored["layers"], row) for row in rows]


@pytest.mark.parametrize("sign", [1, -1])
def test_the_largest_weights_and_inputs_do_not_overflow(sign):
    assert WEIGHT_LIMIT * LARGEST_VALUE <= 2**62
    first = {"weights": [[sign * (WEIGHT_LIMIT - 1)] * 2], "biases": [0, 0]}
    second = {
        "weights": [[sign * WEIGHT_LIMIT // 2], [sign * (WEIGHT_LIMIT // 2 - 1)]],
        "biases": [0],
    }
    (outputs,) = network_of(first, second).evaluate([[sign * 1e30]]).tolist()
    assert outputs == in_python_integers([first, second], [sign * 1e30])
    assert sign * outputs[0] > 4e9


def test_weights_that_could_overflow_are_refused():
    with pytest.raises(UnusableWeights, match="overflow"):
        network_of({"weights": [[WEIGHT_LIMIT - 2], [-1]], "biases": [1]})


def test_fixed_point_is_within_a_thousandth_of_a_point_of_floats():
    rows = np.random.default_rng(1).uniform(-1, 2, (50, 135))
    hidden = rows
    for layer in stored_weights()["valuer"]["layers"]:
        sums = (hidden @ layer["weights"] + layer["biases"]) / WEIGHT_SCALE
        hidden = np.maximum(sums, 0)
    assert trained_networks().valuer.evaluate(rows) == pytest.approx(sums, abs=1e-3)


def test_each_input_has_a_name_of_its_own():
    stored = stored_weights()
    for name, count in [("reader", 20 + 78), ("valuer", 135)]:
        assert (
            len(set(stored[name]["inputs"])) == len(stored[name]["layers"][0]["weights"]) == count
        )


@pytest.mark.parametrize("name", ["reader", "valuer"])
@pytest.mark.parametrize("side", ["inputs", "outputs"])
def test_weights_for_other_inputs_or_outputs_are_refused(name, side):
    stored = stored_weights()
    stored[name][side][0] = "phase_of_the_moon"
    with pytest.raises(UnusableWeights, match="phase_of_the_moon"):
        networks_from(stored)


def test_weights_for_the_same_inputs_in_another_order_are_refused():
    stored = stored_weights()
    stored["valuer"]["inputs"].reverse()
    with pytest.raises(UnusableWeights, match="their order"):
        networks_from(stored)


def printed_by(code):
    environment = {name: value for name, value in os.environ.items() if "THREADS" not in name}
    return subprocess.check_output([sys.executable, "-c", code], env=environment, text=True).strip()


@pytest.mark.slow
def test_the_screens_kings_and_the_simple_levels_leave_numpy_unloaded():
    assert printed_by(WITHOUT_NETWORKS) == "False"


@pytest.mark.skipif(sys.platform != "linux", reason="it counts threads in /proc")
def test_loading_numpy_starts_no_threads():
    assert printed_by(THREADS_AFTER_LOADING) == "1"

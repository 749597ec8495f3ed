"""The bots' own arithmetic agrees with Python's, and its last bits are fixed."""

import hashlib
import math
from random import Random

import pytest

from kcorner.bots.arithmetic import add_up, exp, log, power


def spread(low, high):
    rng = Random(0)
    return [low + (high - low) * rng.random() for _ in range(500)]


EXPONENTS = [0.0, 1e-300, *spread(-0.01, 0.01), *spread(-20, 20), *spread(-700, 700)]
POSITIVE = [1.0, 5e-324, 1e300, *spread(0.99, 1.01), *spread(0, 1e-9), *spread(0, 50)]
POWERS = [*zip(spread(0, 1), reversed(spread(-2, 30)), strict=True)]


def test_adding_goes_from_left_to_right_and_keeps_its_rounding():
    assert add_up([0.1] * 10) == 0.9999999999999999  # `sum` gives 1.0 from Python 3.12 on.
    assert add_up([1e100, 1.0, -1e100]) == 0.0
    assert add_up([]) == 0.0


@pytest.mark.parametrize(
    ("ours", "usual", "numbers"), [(exp, math.exp, EXPONENTS), (log, math.log, POSITIVE)]
)
def test_exp_and_log_are_within_the_last_bit(ours, usual, numbers):
    for x in numbers:
        assert abs(ours(x) - usual(x)) <= math.ulp(usual(x)), x


def test_power_is_close():
    for base, exponent in POWERS:
        assert power(base, exponent) == pytest.approx(base**exponent, rel=1e-13, abs=0)


@pytest.mark.parametrize(("base", "exponent"), [(0, 0), (0, 0.5), (0.3, 0), (1, 7.5), (1e-300, 9)])
def test_power_is_exact_where_a_chance_is_nil_or_certain(base, exponent):
    assert power(base, exponent) == base**exponent


@pytest.mark.parametrize("x", [0.0, -1.0])
def test_only_a_positive_number_has_a_logarithm(x):
    with pytest.raises(ValueError, match="no logarithm"):
        log(x)


def test_every_system_gets_these_bits():
    results = [*map(exp, EXPONENTS), *map(log, POSITIVE)]
    results += [power(*pair) for pair in POWERS]
    bits = " ".join(result.hex() for result in results)
    assert hashlib.sha256(bits.encode()).hexdigest()[:12] == "2cebf37bacc3"

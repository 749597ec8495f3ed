"""Arithmetic on floats that gives the same bits on every Python and every system.

Two cards are often worth the same but for rounding, so the last bit can choose a bot's move.
Python's `sum` rounds floats differently from 3.12 on. Its `exp`, `log` and `**` come from the
system's C library, and those differ too. So these functions use only `+`, `-`, `*`, `/` and
`decimal`, whose results are fixed by standards.
"""

from collections.abc import Iterable
from decimal import Context, Decimal
from functools import cache
from math import frexp, ldexp

# `decimal` is exact but slow. So `exp` and `log` ask it only about the nearest point of a grid,
# remember the answer, and go the rest of the way with a short series. That nearly always gives
# the float nearest to the true value.
_GRID = 128
_DECIMAL = Context(prec=40)


def add_up(numbers: Iterable[float]) -> float:
    """Add the numbers from left to right."""
    total = 0.0
    for number in numbers:
        total += number
    return total


def exp(x: float) -> float:
    """Return e to the power of x."""
    point = round(x * _GRID) / _GRID
    nearest, remainder = _exp_at(point)
    gap = x - point
    # This is the Taylor series of exp(gap) - 1, in Horner's form.
    tail = 1 / 24 + gap * (1 / 120 + gap / 720)
    growth = gap + gap * gap * (1 / 2 + gap * (1 / 6 + gap * tail))
    return nearest + (remainder + nearest * growth)


def log(x: float) -> float:
    """Return the natural logarithm of x, which must be above zero."""
    if x <= 0:
        raise ValueError(f"{x} has no logarithm")
    fraction, exponent = frexp(x)
    point = ldexp(round(fraction * _GRID) / _GRID, exponent)
    nearest, remainder = _log_at(point)
    gap = (x - point) / point
    # This is the Taylor series of log(1 + gap), in Horner's form.
    tail = 1 / 5 - gap * (1 / 6 - gap * (1 / 7 - gap / 8))
    growth = gap - gap * gap * (1 / 2 - gap * (1 / 3 - gap * (1 / 4 - gap * tail)))
    return nearest + (remainder + growth)


def power(base: float, exponent: float) -> float:
    """Return the base to that power. The base can't be negative."""
    if exponent == 0:
        return 1.0
    if base == 0 and exponent > 0:
        return 0.0
    return exp(exponent * log(base))


@cache
def _exp_at(point: float) -> tuple[float, float]:
    """Return e to the power of a point of the grid, as `_as_floats` splits it."""
    return _as_floats(_DECIMAL.exp(Decimal(point)))


@cache
def _log_at(point: float) -> tuple[float, float]:
    """Return the logarithm of a point of the grid, as `_as_floats` splits it."""
    return _as_floats(_DECIMAL.ln(Decimal(point)))


def _as_floats(number: Decimal) -> tuple[float, float]:
    """Split a number into the nearest float, and the remainder that this leaves out."""
    nearest = float(number)
    remainder = _DECIMAL.subtract(number, Decimal(nearest))
    return nearest, float(remainder)

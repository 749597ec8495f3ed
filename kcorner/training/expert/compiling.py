"""Compiling the compact table and `expert`'s own code with Numba, in this process only."""

import inspect
import math
from collections.abc import Sequence
from types import ModuleType
from typing import Any

import numba
from numba.core import types
from numba.experimental import jitclass
from numba.extending import intrinsic, overload, overload_method

from kcorner.bots import arithmetic
from kcorner.bots.liverpool.expert.position import Player

_OPTIONS: dict[str, Any] = {"fastmath": True, "no_cfunc_wrapper": True}


def _ones(_: Any, number: Any) -> Any:
    return types.int64(types.int64), lambda _, builder, __, given: builder.ctpop(given[0])


def _leading_zeros(_: Any, number: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, given: Any) -> Any:
        return builder.ctlz(given[0], context.get_constant(types.boolean, False))

    return types.int64(types.int64), emit


# Numba lacks these three of Python's own.
_count_ones = intrinsic(_ones)
_count_zeros = intrinsic(_leading_zeros)
overload_method(types.Integer, "bit_count")(lambda n: lambda n: _count_ones(n))
overload_method(types.Integer, "bit_length")(lambda n: lambda n: 64 - _count_zeros(n))
overload(float)(lambda n: (lambda n: 1.0 * n) if isinstance(n, types.Boolean) else None)

# Training needs speed more than the last bit, so it gets Numba's own arithmetic.
overload(arithmetic.add_up)(lambda numbers: lambda numbers: sum(numbers))
overload(arithmetic.exp)(lambda x: lambda x: math.exp(x))
overload(arithmetic.log)(lambda x: lambda x: math.log(x))


def compile_modules(modules: Sequence[ModuleType], entry: object) -> None:
    """Swap each function of the modules, and `Player`, for its compiled twin.

    Only `entry` can then be called from Python, which halves the time to compile.
    """
    names = {module.__name__ for module in modules}
    twins = {}
    for module in modules:
        for name, value in list(vars(module).items()):
            is_class = value is Player
            if (is_class or inspect.isfunction(value)) and value.__module__ in names:
                if value not in twins:
                    inner = value is not entry
                    jit = numba.njit(**_OPTIONS, no_cpython_wrapper=inner, nogil=not inner)
                    twins[value] = jitclass(value) if is_class else jit(value)
                setattr(module, name, twins[value])

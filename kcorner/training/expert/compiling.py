"""Compiling the compact table and `expert`'s own code with Numba, in this process only."""

import inspect
import math
from typing import Any

import numba
from numba.core import types
from numba.experimental import jitclass
from numba.extending import intrinsic, overload, overload_method

from kcorner.bots import arithmetic
from kcorner.bots.liverpool.expert import (
    choices,
    clues,
    context,
    faces,
    inference,
    plans,
    position,
    prospects,
)
from kcorner.training.expert import actor, luck, melding, playing, reader_samples, rivals, table

_BOT_MODULES = (faces, position, plans, clues, inference, prospects, context, choices)
_TABLE_MODULES = (melding, table, rivals, actor, luck, reader_samples, playing)


def _count_ones(typing_context: Any, number: Any) -> Any:
    """Return the signature and the code generator for LLVM's count of an integer's set bits."""

    def generate(target: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.ctpop(arguments[0])

    return types.int64(types.int64), generate


def _count_leading_zeros(typing_context: Any, number: Any) -> Any:
    """Return the signature and the code generator for LLVM's count of leading zero bits."""

    def generate(target: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        zero_is_undefined = target.get_constant(types.boolean, False)
        return builder.ctlz(arguments[0], zero_is_undefined)

    return types.int64(types.int64), generate


def _teach_numba() -> None:
    """Give Numba its own versions of what the bot's code calls, and Numba can't compile.

    An overload is a function that takes the arguments' types, and returns the function to compile.
    """
    ones = intrinsic(_count_ones)
    leading_zeros = intrinsic(_count_leading_zeros)
    overload_method(types.Integer, "bit_count")(lambda n: lambda n: ones(n))
    overload_method(types.Integer, "bit_length")(lambda n: lambda n: 64 - leading_zeros(n))
    overload(float)(lambda n: (lambda n: 1.0 * n) if isinstance(n, types.Boolean) else None)
    # Training needs speed more than the last bit, so it gets Numba's own arithmetic.
    overload(arithmetic.add_up)(lambda numbers: lambda numbers: sum(numbers))
    overload(arithmetic.exp)(lambda x: lambda x: math.exp(x))
    overload(arithmetic.log)(lambda x: lambda x: math.log(x))


def _compiled(original: object) -> object:
    """Return Numba's version of a function, or of `Player`. It compiles on first use."""
    if original is position.Player:
        return jitclass(original)
    if original is playing.play:
        return numba.njit(original, fastmath=True, no_cfunc_wrapper=True, nogil=True)
    # Leaving out the wrappers that let Python call a function halves the time to compile.
    return numba.njit(original, fastmath=True, no_cfunc_wrapper=True, no_cpython_wrapper=True)


def compile_self_play() -> None:
    """Replace `Player` and every function that plays a deal by its compiled version.

    Of those functions, only `playing.play` can then be called from Python.
    """
    _teach_numba()
    modules = (*_BOT_MODULES, *_TABLE_MODULES)
    module_names = {module.__name__ for module in modules}
    # A function has a name in each module that imports it, and all of them must be replaced.
    uses = [
        (module, name, value)
        for module in modules
        for name, value in vars(module).items()
        if inspect.isfunction(value) or value is position.Player
    ]
    originals = {value for _, _, value in uses if value.__module__ in module_names}
    compiled = {original: _compiled(original) for original in originals}
    for module, name, value in uses:
        setattr(module, name, compiled.get(value, value))

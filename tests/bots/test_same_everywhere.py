"""A seed gives the same moves on every Python and system, however busy the machine is."""

import ast
import os
import subprocess
import sys
from pathlib import Path

import pytest

import kcorner
from kcorner.games.catalog import GAMES

PACKAGE = Path(kcorner.__file__).parent
DECIDING = [
    *(path for name in ("bots", "core", "games") for path in (PACKAGE / name).rglob("*.py")),
    *(path for path in (PACKAGE / "coach").glob("*.py") if path.stem not in ("ledger", "trends")),
    *(PACKAGE / "practice" / f"{key}.py" for key in GAMES),
    PACKAGE / "live" / "session.py",
]
MAY_IMPORT = {
    "math": {"ceil", "comb", "frexp", "inf", "ldexp", "prod", "fsum", "sqrt"},
    "statistics": {"fmean", "pstdev", "stdev"},
    "random": {"Random"},
    "numpy": set(),
    "time": set(),
    "datetime": set(),
}
"""Of the modules that can differ between machines, the names that are known not to."""
EXACT_IN_NUMPY = {
    *("arange", "array", "asarray", "float64", "hstack", "int64"),
    *("maximum", "minimum", "rint", "tile"),
}


def on_an_odd_machine(*words, **environment):
    done = subprocess.run(
        [sys.executable, "-X", "utf8", "-m", "tests.bots.odd_machine", *words],
        cwd=PACKAGE.parent,
        env={**os.environ, "PYTHONHASHSEED": "0", **environment},
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.splitlines()


@pytest.mark.parametrize(
    ("game", "day", "hand", "score_and_digest"),
    [
        ("kings", "2027-01-04", "1", "-5 3a9e8d17939d"),  # A search that is cut short scores -9.
        ("liverpool", "2027-01-18", "2", "0 a13fe4912e42"),  # Two discards are worth the same.
    ],
)
def test_expert_always_plays_these_daily_hands_alike(game, day, hand, score_and_digest):
    assert on_an_odd_machine("daily_hand", game, day, hand) == [score_and_digest]


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_no_level_hint_or_mark_depends_on_the_order_of_a_set(game):
    first, second = (on_an_odd_machine("survey", game, PYTHONHASHSEED=seed) for seed in "12")
    assert first == second
    assert any(line.startswith("expert Hint") for line in first)


@pytest.mark.slow
def test_no_move_or_mark_depends_on_the_kernels_that_numpy_multiplies_with():
    # Any x86-64 processor can run these two, and OpenBLAS ignores them on others.
    kernels = ("Prescott", "Nehalem")
    usual = on_an_odd_machine("reviewed_hand", "liverpool")
    assert any(line.startswith("Mark") for line in usual)
    for name in kernels:
        assert on_an_odd_machine("reviewed_hand", "liverpool", OPENBLAS_CORETYPE=name) == usual


def may_differ(node):
    match node:
        case ast.Import(names=names):
            return any(alias.name in MAY_IMPORT and alias.asname != "np" for alias in names)
        case ast.ImportFrom(module=module, names=names) if module in MAY_IMPORT:
            return any(alias.name not in MAY_IMPORT[module] for alias in names)
        case ast.Attribute(value=ast.Name(id="np" | "numpy"), attr=name):
            return name not in EXACT_IN_NUMPY
        case ast.Call(func=ast.Attribute(attr="sum" | "mean" | "std")):
            return True  # NumPy adds floats in an order that depends on the processor.
        case ast.BinOp(op=ast.Pow(), left=ast.Constant(value=int())):
            return False  # Such as 2**place, which stays a whole number.
        case ast.BinOp(op=ast.Pow()) | ast.AugAssign(op=ast.Pow()) | ast.Name(id="pow"):
            return True
    return False


def test_code_that_chooses_moves_uses_no_clock_and_none_of_the_c_librarys_rounding():
    found = [
        f"{path}:{node.lineno}: {ast.unparse(node)}"
        for path in DECIDING
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if may_differ(node)
    ]
    assert found == []

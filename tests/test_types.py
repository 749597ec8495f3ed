"""mypy accepts the right calls on the Protocols, and rejects the mistakes that they exist for."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

IMPORTS = """\
from kcorner.bots import Brain, Thinking, brain_of
from kcorner.coach import hint
from kcorner.core.game import Game, MoveT, StateT, ViewT
from kcorner.games import kings, liverpool
from kcorner.core.record import Record
from kcorner.live.session import Session
"""
TYPES = {
    "kings": ("kings.State", "kings.View", "kings.Move"),
    "liverpool": ("liverpool.State", "liverpool.View", "liverpool.Move"),
    "shared": ("StateT", "ViewT", "MoveT"),
}
SIGNATURE = (
    "(game: Game[{0}, {1}, {2}], brain: Brain[{1}, {2}], session: Session[{0}, {1}, {2}],"
    " state: {0}, view: {1}, move: {2}, thinking: Thinking) -> None"
)
RIGHT = [
    "game.apply(state, move)",
    "brain.plan(view, 'easy', thinking)",
    "brain_of(game).plan(game.view(state, 0), 'easy', thinking)",
    "brain_of(session.record.game).plan(session.look(0), 'easy', thinking)",
    "session.submit(0, *session.planner(0)(None))",
    "game.apply(state, hint(game, view).moves[0])",
]
WRONG = [
    "game.apply(move, state)",
    "game.apply(view, move)",
    "session.record.game.apply(move, session.record.hands[-1].state)",
    "brain.plan(state, 'easy', thinking)",
    "brain_of(game).plan(state, 'easy', thinking)",
    "brain_of(session.record.game).plan(session.record.hands[-1].state, 'easy', thinking)",
    "hint(game, state)",
    "session.submit(0, state)",
]
RIGHT_FOR_KINGS = [
    "Session(Record.new(kings, {}, [])).submit(0, move)",
    "brain_of(kings).plan(view, 'easy', thinking)",
]
WRONG_FOR_KINGS = [
    "Session(Record.new(liverpool, {}, [])).submit(0, move)",
    "brain_of(kings).plan(state, 'easy', thinking)",
]
ACCEPTED = [(types, call) for types in TYPES for call in RIGHT]
ACCEPTED += [("kings", call) for call in RIGHT_FOR_KINGS]
REJECTED = [(types, call) for types in TYPES for call in WRONG]
REJECTED += [("kings", call) for call in WRONG_FOR_KINGS]


def errors_by_case(folder):
    """Run mypy once, on a file with a line for each case, and return each case's error codes."""
    lines = IMPORTS.splitlines()
    cases = {}
    for types, call in ACCEPTED + REJECTED:
        lines.append(f"def case_{len(lines)}{SIGNATURE.format(*TYPES[types])}: {call}")
        cases[len(lines)] = types, call
    snippet = folder / "snippet.py"
    snippet.write_text("\n".join(lines))
    # From the checkout, mypy finds the project's settings and its cache.
    run = subprocess.run(
        [sys.executable, "-m", "mypy", "--follow-imports=silent", snippet],
        cwd=Path(__file__).parents[1],
        capture_output=True,
        text=True,
    )
    assert run.returncode == 1, run.stdout + run.stderr
    errors = {}
    for line, code in re.findall(r"snippet\.py:(\d+): error: .*\[([a-z-]+)\]$", run.stdout, re.M):
        errors.setdefault(cases[int(line)], set()).add(code)
    return errors


@pytest.mark.slow
def test_mypy_rejects_swapped_arguments_and_a_state_given_to_a_bot_and_nothing_else(tmp_path):
    errors = errors_by_case(tmp_path)
    assert set(errors) == set(REJECTED)
    # `misc` is mypy's code for a type variable that no type can satisfy.
    assert set().union(*errors.values()) <= {"arg-type", "type-var", "misc"}

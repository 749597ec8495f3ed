"""A guided hand: a fixed deal, and a script with one step for each of its moves."""

import re
from collections.abc import Sequence
from typing import Generic, NamedTuple

from kcorner.core.game import MoveT, StateT, ViewT
from kcorner.core.record import Record


class Step(NamedTuple):
    """`move` is a regular expression over file notation. `say` may name keys as {action.id}."""

    move: str
    say: str = ""


def _follows(steps: Sequence[Step], moves: Sequence[MoveT]) -> bool:
    return len(moves) <= len(steps) and all(
        re.fullmatch(step.move, str(move)) for step, move in zip(steps, moves, strict=False)
    )


class Guidance(NamedTuple, Generic[MoveT]):
    """A lesson at one position. `move` is None where the rules don't list the one that it wants."""

    saying: str
    move: MoveT | None
    steps_left: Sequence[Step]

    def allows(self, moves: Sequence[MoveT]) -> bool:
        return _follows(self.steps_left, moves)


class Lesson(NamedTuple, Generic[StateT, ViewT, MoveT]):
    """`record` may already hold some moves, for which `steps` has none."""

    record: Record[StateT, ViewT, MoveT]
    steps: Sequence[Step]
    ending: str

    def at(self, record: Record[StateT, ViewT, MoveT]) -> Guidance[MoveT]:
        """A step with no words of its own keeps those of the one before."""
        if record.to_act is None:
            return Guidance(self.ending, None, ())
        done = len(record.hands[-1].moves) - len(self.record.hands[-1].moves)
        saying = next(step.say for step in self.steps[done::-1] if step.say)
        left = self.steps[done:]
        legal = record.game.legal_moves(record.hands[-1].state)
        return Guidance(saying, next((m for m in legal if _follows(left, [m])), None), left)

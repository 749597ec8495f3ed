"""A guided hand: a fixed deal, and a script with one step for each of its moves."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from kcorner.game import Move
from kcorner.record import Record


class Step(NamedTuple):
    """`move` is a regular expression over file notation. `say` may name keys as {action.id}."""

    move: str
    say: str = ""


class Lesson(NamedTuple):
    """`record` may already hold some moves, for which `steps` has none."""

    record: Record
    steps: Sequence[Step]
    ending: str

    def _index(self, record: Record) -> int:
        return len(record.hands[-1].moves) - len(self.record.hands[-1].moves)

    def saying(self, record: Record) -> str:
        """A step with no words of its own keeps those of the one before."""
        if record.to_act is None:
            return self.ending
        return next(step.say for step in self.steps[self._index(record) :: -1] if step.say)

    def allows(self, record: Record, moves: Sequence[Move]) -> bool:
        steps = self.steps[self._index(record) :]
        return len(moves) <= len(steps) and all(
            re.fullmatch(step.move, str(move)) for step, move in zip(steps, moves, strict=False)
        )

    def scripted_move(self, record: Record) -> Move | None:
        """None for a person's move of several cards, which the rules may not list."""
        legal = record.game.legal_moves(record.hands[-1].state)
        return next((move for move in legal if self.allows(record, [move])), None)

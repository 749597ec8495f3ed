"""A guided hand: a fixed deal, and a script with one step for each of its moves."""

import re
from collections.abc import Sequence
from typing import Generic, NamedTuple

from kcorner.core.game import MoveT, StateT, ViewT
from kcorner.core.record import Record


class Step(NamedTuple):
    """One move of a lesson's script, and what the guide says before it."""

    move: str  # A regular expression over the notation of game files.
    say: str = ""  # It may name keys as {action.id}. If it is empty, the last words stay up.


def _follows(steps: Sequence[Step], moves: Sequence[MoveT]) -> bool:
    """Return whether the moves match the first of those steps, one for one."""
    if len(moves) > len(steps):
        return False
    pairs = zip(steps, moves, strict=False)
    return all(re.fullmatch(step.move, str(move)) for step, move in pairs)


class Guidance(NamedTuple, Generic[MoveT]):
    """What a lesson says and expects at one position."""

    saying: str
    move: MoveT | None  # The next step's move, or None if `legal_moves` doesn't list it.
    steps_left: Sequence[Step]

    def allows(self, moves: Sequence[MoveT]) -> bool:
        """Return whether those are the moves that the script wants next."""
        return _follows(self.steps_left, moves)


class Lesson(NamedTuple, Generic[StateT, ViewT, MoveT]):
    """A guided hand. Its `steps` begin after any moves that `record` already holds."""

    record: Record[StateT, ViewT, MoveT]
    steps: Sequence[Step]
    ending: str  # What the guide says once the hand is over.

    def at(self, record: Record[StateT, ViewT, MoveT]) -> Guidance[MoveT]:
        """Return the guidance for the position that `record` has reached."""
        if record.to_act is None:
            return Guidance(self.ending, None, ())
        hand = record.hands[-1]
        steps_done = len(hand.moves) - len(self.record.hands[-1].moves)
        sayings = [step.say for step in self.steps[: steps_done + 1] if step.say]
        steps_left = self.steps[steps_done:]
        legal = record.game.legal_moves(hand.state)
        scripted = next((move for move in legal if _follows(steps_left, [move])), None)
        return Guidance(sayings[-1], scripted, steps_left)

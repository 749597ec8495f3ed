"""Who wins a hand of two players when the stock is gone, with best play on both sides.

Passing never helps a player who can move: the rival passes back, and then the move is forced. So
the search has each player move in turn, and pass only when stuck.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from kcorner.ai.kings.cardset import SIDE_COUNT, can_play
from kcorner.ai.kings.steps import Step, Stepper

MOVED = -1
"""In place of a count of passes, where ending the turn would add nothing to it."""
OBLIGED = 2
_BETWEEN_CHECKS = 512


class OutOfReach(Exception):
    """The search has used all its steps."""


class Position(NamedTuple):
    """`hand` is to move and `other` waits, after `idle` passes in a row."""

    laid: int
    hand: int
    other: int
    sides: int
    idle: int = 0

    def after(self, step: Step) -> "Position":
        """The rival's position, once the turn has ended there."""
        laid, hand, sides = step
        passed = step == (self.laid, self.hand, self.sides)
        return Position(laid, self.other, hand, sides, min(self.idle + 1, OBLIGED) if passed else 0)


class Effort:
    """Work is counted in steps, so that what is in reach is the same on every machine."""

    def __init__(self, steps: int, check: Callable[[], None]) -> None:
        self.left, self._check = steps, check

    def spend(self) -> None:
        if self.left <= 0:
            raise OutOfReach
        self.left -= 1
        if not self.left % _BETWEEN_CHECKS:
            self._check()


def goes_out(laid: int, hand: int, other: int) -> bool:
    """Each run in the other hand leaves a gap that takes a side, which is the quicker test."""
    return (other >> 4 & ~other).bit_count() <= SIDE_COUNT and can_play(laid, hand)


class Solver:
    """Its methods raise OutOfReach, and what it had learnt by then still holds."""

    def __init__(self, stepper: Stepper, effort: Effort) -> None:
        self.stepper, self.effort = stepper, effort
        self._known: dict[int, bool] = {}

    def wins(self, position: Position) -> bool:
        """Whether the player to move does."""
        laid, hand, other, sides, _ = position
        if goes_out(laid, hand, other) or self._wins_by_moving(laid, hand, other, sides):
            return True
        return self.may_end(position) and not self.wins(position.after((laid, hand, sides)))

    def may_end(self, position: Position) -> bool:
        """Whether the turn may end with no further move."""
        here = position.laid, position.hand, position.sides
        if position.idle >= OBLIGED:
            return not self.stepper.steps(*here)
        return self.stepper.may_stop(*here)

    def winning_turns(self, position: Position) -> Iterator[Step]:
        """Where each turn that keeps a win ends, for a player who has no way out yet."""
        start = position.laid, position.hand, position.sides
        seen = {start}

        def onward(here: Step) -> Iterator[Step]:
            laid, hand, sides = here
            if not self._wins_by_moving(laid, hand, position.other, sides):
                return
            for step in self.stepper.steps(*here):
                if step not in seen:
                    seen.add(step)
                    if self._wins_by_stopping(step[0], step[1], position.other, step[2]):
                        yield step
                    yield from onward(step)

        yield from onward(start)
        if self.may_end(position) and not self.wins(position.after(start)):
            yield start

    def _wins_by_moving(self, laid: int, hand: int, other: int, sides: int) -> bool:
        key = (sides << 52 | hand) << 52 | other
        won = self._known.get(key)
        if won is None:
            self.effort.spend()
            won = False
            for now_laid, now_held, now_sides in self.stepper.steps(laid, hand, sides):
                if self._wins_by_stopping(
                    now_laid, now_held, other, now_sides
                ) or self._wins_by_moving(now_laid, now_held, other, now_sides):
                    won = True
                    break
            self._known[key] = won
        return won

    def _wins_by_stopping(self, laid: int, hand: int, other: int, sides: int) -> bool:
        if (
            not self.stepper.may_stop(laid, hand, sides)
            or goes_out(laid, other, hand)
            or self._wins_by_moving(laid, other, hand, sides)
        ):
            return False
        stuck = not self.stepper.steps(laid, other, sides)
        return not stuck or self._wins_by_moving(laid, hand, other, sides)

"""Who wins a hand of two players when the stock is gone, with best play on both sides.

Passing never helps a player who can move: the rival passes back, and then the move is forced. So
the search has each player move in turn, and pass only when stuck.
"""

from collections.abc import Callable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from kcorner.bots.kings.cardset import SIDE_COUNT, can_play
from kcorner.bots.kings.steps import Step, Stepper

MOVED = -1
"""In place of a count of passes, where ending the turn would add nothing to it."""
OBLIGED = 2
_BETWEEN_CHECKS = 256
_MOST_TRIED = 500


class OutOfReach(Exception):
    """The search has used all its steps."""


class Position(NamedTuple):
    """`hand` is to move and `other` waits, after `idle` passes in a row."""

    laid: int
    hand: int
    other: int
    sides: int
    idle: int = 0

    @property
    def step(self) -> Step:
        return self.laid, self.hand, self.sides

    def after(self, step: Step) -> "Position":
        """The rival's position, once the turn has ended there."""
        laid, hand, sides = step
        passed = step == self.step
        return Position(laid, self.other, hand, sides, min(self.idle + 1, OBLIGED) if passed else 0)


class Effort:
    """Work is counted in steps, so that what is in reach is the same on every machine."""

    def __init__(self, steps: int, check: Callable[[], None]) -> None:
        self.left = steps
        self._check = check

    def spend(self) -> None:
        if self.left <= 0:
            raise OutOfReach
        self.left -= 1
        if not self.left % _BETWEEN_CHECKS:
            self._check()


def goes_out(laid: int, hand: int, other: int) -> bool:
    """Each run in the other hand leaves a gap that takes a side, which is the quicker test."""
    return (other >> 4 & ~other).bit_count() <= SIDE_COUNT and can_play(laid, hand)


def _key(hand: int, other: int, sides: int, moved: bool) -> int:
    """One int takes less memory than a tuple. The cards laid are all the rest."""
    return ((sides << 1 | moved) << 52 | hand) << 52 | other


class Solver:
    """Its methods raise OutOfReach, and what it had learnt by then still holds."""

    def __init__(self, stepper: Stepper, effort: Effort) -> None:
        self.stepper = stepper
        self.effort = effort
        self._known: dict[int, bool] = {}

    def wins(self, position: Position) -> bool:
        """Whether the player to move does."""
        if goes_out(position.laid, position.hand, position.other):
            return True
        return any(self.winning_turns(position))

    def may_end(self, position: Position) -> bool:
        """Whether the turn may end with no further move."""
        if position.idle >= OBLIGED:
            return not self.stepper.can_move(*position.step)
        return self.stepper.may_stop(*position.step)

    def winning_turns(self, position: Position) -> Iterator[Step]:
        """Where turns that keep a win end, for a player who has no way out yet."""
        other = position.other
        for step in self._turns(
            position, lambda s: self._wins_by_moving(*s[:2], other, s[2], True)
        ):
            if step == position.step:
                if not self.wins(position.after(step)):
                    yield step
            elif self._wins_by_stopping(step[0], step[1], other, step[2]):
                yield step

    def toughest_turn(self, position: Position) -> Step | None:
        """For want of a win, the turn that leaves the rival least to do, and so most room to slip.

        It is one not yet known to lose, if there is any. None if every turn lets the rival out.
        """
        other = position.other
        toughest = None
        for step in islice(self._turns(position, lambda _: True), _MOST_TRIED):
            laid, hand, sides = step
            if not goes_out(laid, other, hand):
                if not self._known.get(_key(other, hand, sides, False)):
                    return step
                toughest = toughest or step
        return toughest

    def _turns(self, position: Position, promising: Callable[[Step], bool]) -> Iterator[Step]:
        """Where turns end, likeliest first, but for those that spend a card for nothing."""
        start = position.step
        stepper = self.stepper
        seen = set()

        def onward(laid: int, hand: int, sides: int, moved: bool) -> Iterator[Step]:
            for choice in stepper.choices(laid, hand, position.other, sides, moved):
                step = choice[1:4]
                carry_on = choice[4]
                if (step, carry_on) not in seen:
                    seen.add((step, carry_on))
                    if stepper.may_stop(*step):
                        yield step
                    if carry_on and promising(step):
                        yield from onward(*step, True)

        ending = [start] if self.may_end(position) else []
        # After a move or the rival's pass, ending the turn puts the rival to work for free.
        if position.idle and stepper.can_move(position.laid, position.other, position.sides):
            return chain(ending, onward(*start, False))
        return chain(onward(*start, False), ending)

    def _wins_by_moving(
        self, laid: int, hand: int, other: int, sides: int, moved: bool = False
    ) -> bool:
        key = _key(hand, other, sides, moved)
        won = self._known.get(key)
        if won is None:
            self.effort.spend()
            won = False
            for _, now, held, used, carry_on in self.stepper.choices(
                laid, hand, other, sides, moved
            ):
                if self._wins_by_stopping(now, held, other, used) or (
                    carry_on and self._wins_by_moving(now, held, other, used, True)
                ):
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
        if self.stepper.can_move(laid, other, sides):
            return True
        return self._wins_by_moving(laid, hand, other, sides)

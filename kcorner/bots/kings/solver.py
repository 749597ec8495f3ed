"""Who wins a hand of two players when the stock is gone, with best play on both sides.

It is a depth-first search with a table of known results, over the states of `move_generation`.

Passing never helps a player who can move: the rival passes back, and then the move is forced. So
the search has each player move in turn, and pass only when stuck.
"""

from collections.abc import Callable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from kcorner.bots.kings.cardset import KIND_COUNT, RANK_BITS, SIDE_COUNT, CardSet, can_play
from kcorner.bots.kings.move_generation import MoveGenerator, TurnState

# These are two values of `Position.idle`.
NOT_A_PASS = -1  # Ending the turn now won't count: it has a move, or it began with a stock.
OBLIGED = 2  # Both players have passed, so the one to move must if it can.

_STEPS_BETWEEN_CHECKS = 256
_MOST_TURNS_TRIED = 500  # In looking for the toughest turn.
_CARDSET_BITS = 2 * KIND_COUNT


class OutOfReach(Exception):
    """The search has used all its steps."""


class Position(NamedTuple):
    """A turn state, with the `other` player's hand and the number of passes in a row before it."""

    laid: CardSet
    hand: CardSet
    other: CardSet
    sides: int
    idle: int = 0

    @property
    def state(self) -> TurnState:
        return self.laid, self.hand, self.sides

    def after(self, state: TurnState) -> "Position":
        """Return the rival's position, once this turn has ended in that state."""
        laid, hand, sides = state
        passed = state == self.state
        idle = min(self.idle + 1, OBLIGED) if passed else 0
        return Position(laid, self.other, hand, sides, idle)


class StepBudget:
    """A limit on work. It counts steps and not time, so that every machine gets equally far."""

    def __init__(self, steps: int, check: Callable[[], None]) -> None:
        self.left = steps
        self._check = check

    def spend(self) -> None:
        """Use one step, or raise OutOfReach. Now and then call `check`, which raises to cancel."""
        if self.left <= 0:
            raise OutOfReach
        self.left -= 1
        if not self.left % _STEPS_BETWEEN_CHECKS:
            self._check()


def goes_out(laid: CardSet, hand: CardSet, other: CardSet) -> bool:
    """Return whether the whole of `hand` can be played in this turn."""
    # Each run in the other hand would leave a gap that takes a side, which is quicker to test.
    gaps = (other >> RANK_BITS & ~other).bit_count()
    return gaps <= SIDE_COUNT and can_play(laid, hand)


def _key(hand: CardSet, other: CardSet, sides: int, moved: bool) -> int:
    """Pack a position into one int, which takes less memory than a tuple.

    The cards laid are left out, since they are all those that neither player holds.
    """
    return ((sides << 1 | moved) << _CARDSET_BITS | hand) << _CARDSET_BITS | other


class Solver:
    """Finds the winner of positions, and the turns that win.

    Its methods raise OutOfReach when the budget runs out. What it had learnt by then still holds.
    """

    def __init__(self, generator: MoveGenerator, budget: StepBudget) -> None:
        self.generator = generator
        self.budget = budget
        self._known: dict[int, bool] = {}  # The results of `_wins_by_moving`, by `_key`.

    def wins(self, position: Position) -> bool:
        """Return whether the player to move wins by force."""
        if goes_out(position.laid, position.hand, position.other):
            return True
        return any(self.winning_turns(position))

    def may_end(self, position: Position) -> bool:
        """Return whether the turn may end with no further move."""
        if position.idle >= OBLIGED:
            return not self.generator.can_move(*position.state)
        return self.generator.may_stop(*position.state)

    def winning_turns(self, position: Position) -> Iterator[TurnState]:
        """Yield the end states of turns that keep a forced win. The hand must have no way out."""
        other = position.other

        def wins_by_playing_on(state: TurnState) -> bool:
            laid, hand, sides = state
            return self._wins_by_moving(laid, hand, other, sides, moved=True)

        for state in self._turns(position, wins_by_playing_on):
            if state == position.state:
                won = not self.wins(position.after(state))
            else:
                laid, hand, sides = state
                won = self._wins_by_stopping(laid, hand, other, sides)
            if won:
                yield state

    def toughest_turn(self, position: Position) -> TurnState | None:
        """Return the turn that leaves the rival least to do, for a player with no known win.

        That gives the rival most room to slip. A turn that isn't yet known to lose is preferred.
        Return None if every turn lets the rival go out.
        """
        other = position.other
        first_loser = None
        for state in islice(self._turns(position, lambda _: True), _MOST_TURNS_TRIED):
            laid, hand, sides = state
            if goes_out(laid, other, hand):
                continue
            known_to_lose = self._known.get(_key(other, hand, sides, moved=False))
            if not known_to_lose:
                return state
            if first_loser is None:
                first_loser = state
        return first_loser

    def _turns(
        self, position: Position, worth_continuing: Callable[[TurnState], bool]
    ) -> Iterator[TurnState]:
        """Yield the end states of the turns worth trying, the most promising first.

        A turn is followed beyond a state only if `worth_continuing` says so.
        """
        generator = self.generator
        seen = set()

        def ends_from(laid: CardSet, hand: CardSet, sides: int, moved: bool) -> Iterator[TurnState]:
            choices = generator.choices(laid, hand, position.other, sides, moved)
            for _, laid_after, hand_after, sides_after, may_continue in choices:
                state = laid_after, hand_after, sides_after
                if (state, may_continue) in seen:
                    continue
                seen.add((state, may_continue))
                if generator.may_stop(*state):
                    yield state
                if may_continue and worth_continuing(state):
                    yield from ends_from(*state, moved=True)

        moving = ends_from(*position.state, moved=False)
        stopping = [position.state] if self.may_end(position) else []
        # After a move or the rival's pass, ending the turn makes the rival move, at no cost.
        if position.idle != 0 and generator.can_move(position.laid, position.other, position.sides):
            return chain(stopping, moving)
        return chain(moving, stopping)

    def _wins_by_moving(
        self, laid: CardSet, hand: CardSet, other: CardSet, sides: int, moved: bool = False
    ) -> bool:
        """Return whether the holder of `hand` can force a win by making at least one more move."""
        key = _key(hand, other, sides, moved)
        won = self._known.get(key)
        if won is not None:
            return won
        self.budget.spend()
        won = False
        choices = self.generator.choices(laid, hand, other, sides, moved)
        for _, laid_after, hand_after, sides_after, may_continue in choices:
            won = self._wins_by_stopping(laid_after, hand_after, other, sides_after)
            if may_continue and not won:
                won = self._wins_by_moving(laid_after, hand_after, other, sides_after, True)
            if won:
                break
        self._known[key] = won
        return won

    def _wins_by_stopping(self, laid: CardSet, hand: CardSet, other: CardSet, sides: int) -> bool:
        """Return whether the holder of `hand`, who has moved, forces a win by ending the turn."""
        if not self.generator.may_stop(laid, hand, sides):
            return False
        if goes_out(laid, other, hand) or self._wins_by_moving(laid, other, hand, sides):
            return False
        if self.generator.can_move(laid, other, sides):
            return True  # The rival has to move, and every move loses.
        return self._wins_by_moving(laid, hand, other, sides)  # The rival is stuck, and passes.

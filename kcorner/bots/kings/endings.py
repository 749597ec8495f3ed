"""Exact endings. With two players and no stock, the cards that a seat can't see are its rival's.

This module puts questions about views and real moves to `solver` and `stakes`.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from random import Random

from kcorner.bots.brain import Thinking
from kcorner.bots.kings.card_costs import exact_costs
from kcorner.bots.kings.cardset import KINGS, CardSet, cardset, minus
from kcorner.bots.kings.heuristic import greedy
from kcorner.bots.kings.move_generation import generator_for, plan_to, side_bases, state_after
from kcorner.bots.kings.solver import (
    NOT_A_PASS,
    OBLIGED,
    OutOfReach,
    Position,
    Solver,
    StepBudget,
    goes_out,
)
from kcorner.bots.kings.stakes import ABOVE_ANY, BELOW_ANY, Stakes
from kcorner.bots.kings.turn_builder import Plan, TurnBuilder, laid_cards, way_out
from kcorner.core.dealing import left_of
from kcorner.games.kings.model import Move, Pile
from kcorner.games.kings.views import View

STEPS = 40_000
"""The budget for finding the winner. Using all of it takes about half a second."""
_SCORE_STEPS = 12_000  # The budget for choosing between turns with the same winner.
# An ending with more cards held than this is seldom solved, so its budget is divided.
_MOST_CARDS = 36
_BIG_ENDING_DIVISOR = 8


class Ending:
    """A position with nothing hidden, seen from the seat to act.

    Each question gets a fresh budget of steps, and keeps what the earlier ones found. An answer is
    *out of reach* if the budget runs out first.
    """

    def __init__(
        self, view: View, rivals_hand: Pile, position: Position, thinking: Thinking, steps: int
    ) -> None:
        self.view = view
        self.position = position
        self.rival = left_of(view.table.turn, view.table.seats)
        self.has_stakes = view.table.rules.scoring not in ("corners", "wins")
        """Whether the loser's cards and passes count towards the score."""
        self._rivals_hand = rivals_hand
        self._steps = steps
        self._budget = StepBudget(steps, thinking.check)
        self._solver = Solver(generator_for(view.table), self._budget)
        self._stakes_by_costs: dict[tuple[int, ...], Stakes] = {}

    @cached_property
    def won(self) -> bool | None:
        """Whether the seat to act wins by force, or None if that is out of reach."""
        self._budget.left = self._steps
        try:
            if self.view.table.must_play_drawn:
                return any(self._winning_plans())
            return self._solver.wins(self.position)
        except OutOfReach:
            return None

    @property
    def winner(self) -> int | None:
        """The seat that wins by force, or None if that is out of reach."""
        if self.won is None:
            return None
        return self.view.table.turn if self.won else self.rival

    def wins_after(self, plan: Sequence[Move]) -> bool | None:
        """Return whether the seat wins by force after that turn, or None if out of reach."""
        rivals_turn = self._position_after(plan)
        self._budget.left = self._steps
        if not rivals_turn.other:  # The plan went out.
            return True
        try:
            return not self._solver.wins(rivals_turn)
        except OutOfReach:
            return None

    def lets_rival_out(self, plan: Sequence[Move]) -> bool:
        """Return whether the rival can go out at once after that turn."""
        laid, hand, _ = state_after(self.view, plan)
        return bool(hand) and goes_out(laid, self.position.other, hand)

    def winning_plans(self) -> Iterator[Plan]:
        """Yield turns that keep a forced win, while the budget lasts. If `won`, there is one."""
        self._budget.left = _SCORE_STEPS
        with suppress(OutOfReach):
            yield from self._winning_plans()

    def winning_reply(self, plan: Sequence[Move]) -> CardSet:
        """Return the cards that the rival plays to win, after a plan that `wins_after` refuted.

        The rival must have no way out.
        """
        rivals_turn = self._position_after(plan)
        _, hand_after, _ = next(self._solver.winning_turns(rivals_turn))
        return minus(rivals_turn.hand, hand_after)

    def plan(self) -> Plan:
        """Return the winning turn that scores best, or else the turn that is hardest to answer."""
        if self.won:
            return self.best_scoring_plan()
        if self.view.table.must_play_drawn:
            return tuple(self.view.legal_moves()[:1])
        if toughest := self._solver.toughest_turn(self.position):
            return plan_to(self.view, toughest)
        return self.best_scoring_plan()

    def best_scoring_plan(self) -> Plan:
        """Return the turn that scores best, of those that the budget covers. It keeps any win."""
        view = self.view
        winning = bool(self.won)
        if winning and (view.table.must_play_drawn or way_out(view) or not self.has_stakes):
            return next(self.winning_plans())
        stakes = self.stakes_after((), winning)
        self._budget.left = _SCORE_STEPS
        best = None
        low = BELOW_ANY
        high = ABOVE_ANY
        with suppress(OutOfReach):
            for state in stakes.options(self.position, winning):
                if best is None:
                    best = state
                amount = stakes.amount_after(self.position, state, winning, low, high)
                if low < amount < high:
                    best = state
                    if winning:
                        low = amount
                    else:
                        high = amount
        if best is None:  # Only a loser can have too many turns even to list.
            return greedy(view, Random(0))
        return plan_to(view, best)

    def amount_after(self, plan: Sequence[Move], winning: bool) -> int | None:
        """Return what the loser has yet to pay after that turn, or None if it is out of reach.

        `winning` says whether the seat wins after it. Both sides play their best from there.
        """
        stakes = self.stakes_after(plan, winning)
        state = state_after(self.view, plan)
        _, hand, _ = state
        if not hand:
            return stakes.cost(self.position.other)
        self._budget.left = _SCORE_STEPS
        try:
            return stakes.amount_after(self.position, state, winning)
        except OutOfReach:
            return None

    def stakes_after(self, plan: Sequence[Move], winning: bool) -> Stakes:
        """Return the stakes for the cards that the loser holds after those moves of the seat's."""
        rules = self.view.table.rules
        losers_hand = self._rivals_hand if winning else TurnBuilder(self.view, plan).hand
        costs = exact_costs(rules, losers_hand)
        if costs not in self._stakes_by_costs:
            self._stakes_by_costs[costs] = Stakes(self._solver, rules, costs)
        return self._stakes_by_costs[costs]

    def _position_after(self, plan: Sequence[Move]) -> Position:
        """Return the rival's position after that turn."""
        return self.position.after(state_after(self.view, plan))

    def _winning_plans(self) -> Iterator[Plan]:
        """Yield turns that keep a forced win, on what is left of the budget. Raises OutOfReach."""
        if self.view.table.must_play_drawn:
            for move in self.view.legal_moves():
                if not self._solver.wins(self._position_after([move])):
                    yield (move,)
        elif out := way_out(self.view):
            yield out
        else:
            for state in self._solver.winning_turns(self.position):
                yield plan_to(self.view, state)


def _both_hands(view: View) -> tuple[Pile, Pile] | None:
    """Return the hands of the seat to act and its rival, or None unless the view gives both away.

    The view can be either player's.
    """
    table = view.table
    if view.stock_size or len(table.seats) != 2 or table.winner is not None:
        return None
    own = view.hands[table.turn]
    other = view.hands[left_of(table.turn, table.seats)]
    if own is None and other is None:
        return None
    if own is None and table.must_play_drawn:  # The rival can't tell which card was drawn.
        return None
    return own or tuple(view.unseen()), other or tuple(view.unseen())


def position_of(view: View) -> Position | None:
    """Return the solver's position for a view, or None if a card is hidden or the hand is over."""
    table = view.table
    hands = _both_hands(view)
    if hands is None:
        return None
    own, other = map(cardset, hands)
    # The solver doesn't force kings. A rival can hold one only before its first turn.
    if table.rules.forced_kings and other & KINGS:
        return None
    idle = min(table.idle, OBLIGED) if table.began_without_stock and not table.moved else NOT_A_PASS
    sides = generator_for(table).sides(side_bases(table))
    return Position(laid_cards(view.events), own, other, sides, idle)


def ending_of(view: View, thinking: Thinking, steps: int = STEPS) -> Ending | None:
    """Return the view as an Ending that is yet to be solved, or None if it isn't one."""
    hands = _both_hands(view)
    position = position_of(view)
    if hands is None or position is None:
        return None
    if sum(view.counts) > _MOST_CARDS:
        steps //= _BIG_ENDING_DIVISOR
    mover = view.table.turn
    movers_hand, rivals_hand = hands
    visible = tuple(movers_hand if seat == mover else None for seat in range(len(view.hands)))
    return Ending(view._replace(seat=mover, hands=visible), rivals_hand, position, thinking, steps)


def forced_win(view: View, thinking: Thinking) -> Sequence[Move] | None:
    """Return a turn that wins by force, or None if the hand is lost, hidden or out of reach."""
    ending = ending_of(view, thinking)
    if ending and ending.won:
        return next(ending.winning_plans())
    return None


def wins_by_force(view: View, seat: int, thinking: Thinking) -> bool | None:
    """Return whether that seat goes out first, however the other plays.

    Return None if a card is hidden, or the answer is out of reach.
    """
    table = view.table
    if table.winner is not None:
        return seat == table.winner
    ending = ending_of(view, thinking)
    if ending is None or ending.winner is None:
        return None
    return seat == ending.winner

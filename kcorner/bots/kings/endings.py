"""Exact endings. With two players and no stock, the cards that a seat can't see are its rival's."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from random import Random

from kcorner.bots.brain import Thinking
from kcorner.bots.kings.cardset import KINGS, cardset, minus
from kcorner.bots.kings.heuristic import greedy
from kcorner.bots.kings.solver import MOVED, OBLIGED, Effort, OutOfReach, Position, Solver, goes_out
from kcorner.bots.kings.stakes import UNBOUNDED, Stakes
from kcorner.bots.kings.steps import plan_to, side_bases, step_after, stepper_for
from kcorner.bots.kings.turn_builder import laid_cards, way_out
from kcorner.games.kings.model import Move, Pile
from kcorner.games.kings.views import View

Plan = tuple[Move, ...]

STEPS = 40_000
"""For finding the winner, which takes about half a second if it takes them all."""
_SCORE_STEPS = 12_000
_MOST_CARDS, _LONG_SHOT = 36, 8  # With more cards held, it is seldom worth more than a short look.


class Ending:
    """A position with nothing hidden. Each question has its own allowance of steps."""

    def __init__(self, view: View, position: Position, thinking: Thinking, steps: int) -> None:
        self.view = view
        self.position = position
        self._steps = steps
        self._effort = Effort(steps, thinking.check)
        self._solver = Solver(stepper_for(view.table), self._effort)
        self.stakes = Stakes(self._solver, view.table.rules)

    @cached_property
    def won(self) -> bool | None:
        """Whether the seat to act wins by force. None if that is out of reach."""
        self._effort.left = self._steps
        try:
            if self.view.table.must_play_drawn:
                return any(self._winning_plans())
            return self._solver.wins(self.position)
        except OutOfReach:
            return None

    def wins_after(self, plan: Sequence[Move]) -> bool | None:
        """The same, once it has made those moves and ended its turn."""
        step = step_after(self.view, plan)
        self._effort.left = self._steps
        try:
            return not step[1] or not self._solver.wins(self.position.after(step))
        except OutOfReach:
            return None

    def lets_rival_out(self, plan: Sequence[Move]) -> bool:
        laid, hand, _ = step_after(self.view, plan)
        return bool(hand) and goes_out(laid, self.position.other, hand)

    def winning_plans(self) -> Iterator[Plan]:
        """Turns that keep a win, as many as there are steps for: at least one, if `won`."""
        self._effort.left = _SCORE_STEPS
        with suppress(OutOfReach):
            yield from self._winning_plans()

    def _winning_plans(self) -> Iterator[Plan]:
        if self.view.table.must_play_drawn:
            for move in self.view.legal_moves():
                if not self._solver.wins(self.position.after(step_after(self.view, [move]))):
                    yield (move,)
        elif out := way_out(self.view):
            yield out
        else:
            yield from (plan_to(self.view, s) for s in self._solver.winning_turns(self.position))

    def winning_reply(self, plan: Sequence[Move]) -> int:
        """The cards of a turn that the rival wins with, after a plan that `wins_after` refuted.

        The rival must have no way out.
        """
        position = self.position.after(step_after(self.view, plan))
        return minus(position.hand, next(self._solver.winning_turns(position))[1])

    def plan(self) -> Plan:
        """The best score among the wins. For want of one, whatever is hardest to answer."""
        if self.won:
            return self.best_score()
        if self.view.table.must_play_drawn:
            return tuple(self.view.legal_moves()[:1])
        step = self._solver.toughest_turn(self.position)
        return plan_to(self.view, step) if step else self.best_score()

    def best_score(self) -> Plan:
        """The turn that scores best, of those that there are steps for. A win is never given up."""
        view = self.view
        position = self.position
        stakes = self.stakes
        winning = bool(self.won)
        if winning and (view.table.must_play_drawn or way_out(view) or not stakes.matter):
            return next(self.winning_plans())
        self._effort.left = _SCORE_STEPS
        best = None
        amount = -1 if winning else UNBOUNDED
        with suppress(OutOfReach):
            for step in stakes.options(position, winning):
                best = best or step
                low, high = (amount, UNBOUNDED) if winning else (-1, amount)
                if low < (found := stakes.after(position, step, winning, low, high)) < high:
                    best = step
                    amount = found
        # Only a loser can have too many turns to list.
        return plan_to(view, best) if best else greedy(view, Random(0))

    def amount_after(self, plan: Sequence[Move], winning: bool) -> int | None:
        """What the loser has yet to pay after that turn, with best play. None if out of reach."""
        step = step_after(self.view, plan)
        if not step[1]:
            return self.stakes.cost(self.position.other)
        self._effort.left = _SCORE_STEPS
        try:
            return self.stakes.after(self.position, step, winning)
        except OutOfReach:
            return None


def _hands(view: View) -> tuple[Pile, Pile] | None:
    """Those of the seat to act and its rival, if the view gives both away. Either's view will."""
    table = view.table
    if view.stock_size or len(table.seats) != 2 or table.winner is not None:
        return None
    own, other = (view.hands[seat] for seat in sorted(table.seats, key=lambda s: s != table.turn))
    if own is None and (other is None or table.must_play_drawn):
        return None
    return own or tuple(view.unseen()), other or tuple(view.unseen())


def position_of(view: View) -> Position | None:
    """None if anything is hidden, or the hand is over."""
    table = view.table
    hands = _hands(view)
    if hands is None:
        return None
    own, other = map(cardset, hands)
    if table.rules.forced_kings and other & KINGS:  # Only before the rival's first turn.
        return None
    idle = min(table.idle, OBLIGED) if table.began_dry and not table.moved else MOVED
    sides = stepper_for(table).sides(side_bases(table))
    return Position(laid_cards(view.events), own, other, sides, idle)


def ending_of(view: View, thinking: Thinking, steps: int = STEPS) -> Ending | None:
    hands = _hands(view)
    position = position_of(view)
    turn = view.table.turn
    if hands is None or position is None:
        return None
    if sum(view.counts) > _MOST_CARDS:
        steps //= _LONG_SHOT
    movers = tuple(hands[0] if seat == turn else None for seat in range(len(view.hands)))
    return Ending(view._replace(seat=turn, hands=movers), position, thinking, steps)


def forced_win(view: View, thinking: Thinking) -> Sequence[Move] | None:
    """This turn of a forced win for the seat to act. None if lost, hidden or out of reach."""
    ending = ending_of(view, thinking)
    return next(ending.winning_plans()) if ending and ending.won else None


def wins_by_force(view: View, seat: int, thinking: Thinking) -> bool | None:
    """Whether that seat goes out first, however the other plays. None if hidden or out of reach."""
    table = view.table
    if table.winner is not None:
        return seat == table.winner
    ending = ending_of(view, thinking)
    if ending is None or ending.won is None:
        return None
    return seat in table.seats and ending.won == (seat == table.turn)

"""Exact endings. With two players and no stock, the cards that a seat can't see are its rival's."""

from collections.abc import Sequence

from kcorner.ai.brain import Thinking
from kcorner.ai.kings.cardset import KINGS, cardset
from kcorner.ai.kings.solver import MOVED, OBLIGED, Effort, OutOfReach, Position, Solver
from kcorner.ai.kings.steps import plan_to, side_bases, stepper_for
from kcorner.ai.kings.turn_builder import laid_cards, way_out
from kcorner.games.kings.model import Move
from kcorner.games.kings.views import View

_STEPS = 80_000


def position_of(view: View) -> Position | None:
    """None if anything is hidden, or the hand is over."""
    table = view.table
    if view.stock_size or len(table.seats) != 2 or table.winner is not None:
        return None
    hands = [view.hands[seat] for seat in sorted(table.seats, key=lambda seat: seat != table.turn)]
    if hands == [None, None] or table.must_play_drawn:
        return None
    hand, other = (cardset(view.unseen() if cards is None else cards) for cards in hands)
    if table.rules.forced_kings and other & KINGS:  # Only before the rival's first turn.
        return None
    idle = min(table.idle, OBLIGED) if table.began_dry and not table.moved else MOVED
    sides = stepper_for(table).sides(side_bases(table))
    return Position(laid_cards(view.events), hand, other, sides, idle)


def forced_win(view: View, thinking: Thinking) -> Sequence[Move] | None:
    """This turn of a forced win for the seat to act. None if lost, hidden or out of reach."""
    position = position_of(view)
    if position is None or view.hands[view.table.turn] is None:
        return None
    view = view._replace(seat=view.table.turn)
    if out := way_out(view):
        return out
    solver = Solver(stepper_for(view.table), Effort(_STEPS, thinking.check))
    try:
        step = next(solver.winning_turns(position), None)
    except OutOfReach:
        return None
    return step and plan_to(view, step)


def wins_by_force(view: View, seat: int, thinking: Thinking) -> bool | None:
    """Whether that seat goes out first, however the other plays. None if hidden or out of reach."""
    if view.table.winner is not None:
        return seat == view.table.winner
    position = position_of(view)
    if position is None:
        return None
    solver = Solver(stepper_for(view.table), Effort(_STEPS, thinking.check))
    try:
        return seat in view.table.seats and solver.wins(position) == (seat == view.table.turn)
    except OutOfReach:
        return None

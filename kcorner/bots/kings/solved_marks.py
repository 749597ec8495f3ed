"""The coach's marks in a solved ending, where a cost is what best play on both sides comes to."""

from collections.abc import Sequence

from kcorner.bots.brain import Judgement, Thinking
from kcorner.bots.kings import expert
from kcorner.bots.kings.cardset import minus
from kcorner.bots.kings.differences import missed_way_out
from kcorner.bots.kings.endings import Ending
from kcorner.bots.kings.move_generation import state_after
from kcorner.bots.kings.payoffs import GOING_OUT, card_worth, payoff
from kcorner.bots.kings.solved_reasons import (
    why_loss_is_smaller,
    why_win_is_bigger,
    why_win_was_given_up,
    winning_reply_text,
)
from kcorner.bots.kings.styles import shedding_cards
from kcorner.bots.kings.turn_builder import TurnBuilder
from kcorner.games.kings.model import Move
from kcorner.games.kings.scoring import has_pool, paid, usual_cost

_LEAST_COST = 3  # In cards. Less than this isn't worth a mark in a hand that is decided.


def mark_win_given_up(
    ending: Ending, played: Sequence[Move], thinking: Thinking
) -> Judgement[Move] | None:
    """Return the mark for a turn that gave up a forced win, or None if it gained a corner by it."""
    view = ending.view
    better = expert.choose(view, ending, thinking)
    if view.table.rules.scoring == "corners":
        cost = TurnBuilder(view, better).corners - TurnBuilder(view, played).corners + GOING_OUT
        if cost < 0:  # A corner is worth more than going out.
            return None
    else:
        best_payoff = _payoff_after(ending, better, winning=True)
        cost = best_payoff - _payoff_after(ending, played, winning=False)
    if missed := missed_way_out(view, better, played):
        text = f"{missed.text}; instead, your rival can {winning_reply_text(ending, played)}"
        return Judgement(better, cost, text, missed.kind)
    return Judgement(
        better, cost, why_win_was_given_up(ending, better, played), "gave up a forced win"
    )


def mark_in_won_hand(ending: Ending, played: Sequence[Move]) -> Judgement[Move] | None:
    """Return the mark for a turn that kept a forced win, if another would win much more."""
    better = ending.best_scoring_plan()
    gain = _exact_gain(ending, better, played)
    if not gain:
        return None
    text = why_win_is_bigger(ending, better, played, gain)
    missed = missed_way_out(ending.view, better, played)
    return Judgement(better, gain, text, missed.kind if missed else "settled for a smaller win")


def mark_in_lost_hand(ending: Ending, played: Sequence[Move]) -> Judgement[Move] | None:
    """Return the mark for a turn in a lost hand that let the rival out, if another costs much less.

    A turn that fights on is never marked, since the rival may slip.
    """
    view = ending.view
    if view.table.must_play_drawn or not ending.lets_rival_out(played):
        return None
    better = ending.best_scoring_plan()
    gain = _exact_gain(ending, better, played)
    if not gain:
        return None
    text = why_loss_is_smaller(ending, better, played, gain)
    return Judgement(better, gain, text, "paid too much for a lost hand")


def _exact_gain(ending: Ending, better: Sequence[Move], played: Sequence[Move]) -> int:
    """Return how much more `better` scores than `played`, when both have the same winner.

    Return 0 if the gain is small, or out of reach.
    """
    winning = bool(ending.won)
    if not ending.has_stakes:
        return 0
    best = ending.amount_after(better, winning)
    actual = ending.amount_after(played, winning)
    if best is None or actual is None:
        return 0
    gain = best - actual if winning else actual - best
    return gain if gain >= _LEAST_COST * card_worth(ending.view.table.rules) else 0


def _payoff_after(ending: Ending, plan: Sequence[Move], winning: bool) -> float:
    """Return the seat's payoff for the hand after that turn, which it wins or loses as given."""
    table = ending.view.table
    amount = ending.amount_after(plan, winning) if ending.has_stakes else 0
    if amount is None:
        amount = _guess_amount(ending, plan, winning)
    own = theirs = 0
    if has_pool(table.rules):
        own = paid(table, table.turn)
        theirs = paid(table, ending.rival)
    if winning:
        theirs += amount
    else:
        own += amount
    return payoff(table.rules, rivals=1, won=winning, own_stake=own, their_stakes=theirs)


def _guess_amount(ending: Ending, plan: Sequence[Move], winning: bool) -> int:
    """Guess what the loser pays after that turn: it sheds what it can, but not its last card."""
    laid, hand, _ = state_after(ending.view, plan)
    losers_hand = ending.position.other if winning else hand
    left = minus(losers_hand, shedding_cards(laid, losers_hand))
    return ending.stakes_after(plan, winning).cost(left) or usual_cost(ending.view.table.rules)

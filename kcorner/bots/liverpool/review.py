"""The coach's judgement: what a choice cost, by `expert`'s values."""

from collections.abc import Sequence
from functools import reduce
from statistics import fmean

from kcorner.bots.brain import Judgement, Thinking
from kcorner.bots.liverpool.expert.appraisal import Appraisal, has_a_use
from kcorner.bots.liverpool.learnt import Expert
from kcorner.bots.liverpool.opponent_model import Rivals
from kcorner.bots.liverpool.points import point_scale
from kcorner.bots.liverpool.reasons import fault
from kcorner.bots.liverpool.turns import after, goes_out, plan_turn
from kcorner.core.cards import Card
from kcorner.games.liverpool.model import Move
from kcorner.games.liverpool.scoring import hand_cost
from kcorner.games.liverpool.views import View

# The least cost that earns a mark, in usual points. Less may be only the network's error.
_LEAST_COST = 3.0
_LEAST_COST_OF_A_PLAIN_SLIP = 1.0
_BONUS_AT_RISK = 0.5  # A guess at how often a rival goes out first, if a way out is missed.


def _value_of_going_out(view: View) -> float:
    """Return the usual points that the average rival is likely to be caught with.

    Any bonus for going out counts too, as far as waiting would put it at risk.
    """
    rivals = Rivals(view)
    hidden = tuple(rivals.hidden_cards.elements())
    mean_card_cost = hand_cost(view.table.rules, hidden) / max(1, len(hidden))
    points = mean_card_cost * fmean(view.counts[seat] for seat in rivals.seats)
    points += _BONUS_AT_RISK * view.table.rules.out_bonus
    return points / point_scale(view.table.rules)


def _value_of_turn(view: View, plan: Sequence[Move], thinking: Thinking) -> float:
    """Return the value of a plan that ends in a discard, or goes out."""
    if goes_out(view, plan):
        return _value_of_going_out(view)
    *tabling, discard = plan
    appraisal = Appraisal(reduce(after, tabling, view), thinking)
    # The discard's penalty is left out: it steers the bot, but is no estimate of points.
    (value,) = appraisal.values(appraisal.discard_rows([discard.card]))
    return value


def _cost(view: View, played: Sequence[Move], best: Sequence[Move], thinking: Thinking) -> float:
    """Return how many points more the best plan is worth than the one played."""
    if view.table.phase in ("draw", "buy"):
        gain = Appraisal(view, thinking).gain_from_pickup()
        return gain if best[0].kind in ("take", "buy") else -gain
    if played[0].kind == "pass":
        # Passing up a call leaves the hand as if it had taken the card and discarded it again.
        seat = played[0].seat
        played = [Move(seat, "take"), Move(seat, "discard", view.table.discards[-1:])]
    return _value_of_turn(view, best, thinking) - _value_of_turn(view, played, thinking)


def _is_a_plain_slip(view: View, played: Move, best: Move) -> bool:
    """Return whether the move picks up a useless card, or keeps a finished contract in hand."""
    if played.kind in ("take", "buy"):
        return not has_a_use(view)
    return played.kind == "discard" and best.kind == "down"


def marked_discards(view: View, best: Card, thinking: Thinking) -> frozenset[Card]:
    """Return the cards whose discard `judge` would mark, in a turn that has nothing to table."""
    appraisal = Appraisal(view, thinking)
    cards = sorted(set(view.hand))
    values = dict(zip(cards, appraisal.values(appraisal.discard_rows(cards)), strict=True))
    return frozenset(card for card in cards if values[best] - values[card] >= _LEAST_COST)


def judge(view: View, played: Sequence[Move], thinking: Thinking) -> Judgement[Move] | None:
    """Return `expert`'s plan with its gain and the reason, if it is clearly the better."""
    if view.table.phase == "cut" or goes_out(view, played):
        return None
    best = plan_turn(view, Expert(thinking))
    if list(played) == best:
        return None
    cost = _cost(view, played, best, thinking)
    is_plain = _is_a_plain_slip(view, played[0], best[0])
    if cost < (_LEAST_COST_OF_A_PLAIN_SLIP if is_plain else _LEAST_COST):
        return None
    reason = fault(view, played, best)
    return Judgement(tuple(best), cost * point_scale(view.table.rules), str(reason), reason.kind)

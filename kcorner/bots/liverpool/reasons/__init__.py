"""The words for why a Liverpool move is better than another.

A reason is a fact that holds for the better move, doesn't hold for the other, and counts in the
better move's favour. `differences` says which aspect of the two moves decided between them, and so
which fact to give. If something plainly speaks for the other move, the reason weighs that too.
"""

from collections.abc import Sequence

from kcorner.bots.liverpool.reasons.comparing import Comparison
from kcorner.bots.liverpool.reasons.discarding import for_discarding
from kcorner.bots.liverpool.reasons.drawing import for_answering
from kcorner.bots.liverpool.reasons.facts import Facts
from kcorner.bots.liverpool.reasons.ranking import UNEXPLAINED, Reason
from kcorner.bots.liverpool.reasons.tabling import (
    WRONG_CARDS,
    against_tabling,
    before_discard,
    for_tabling,
)
from kcorner.bots.liverpool.turns import goes_out
from kcorner.games.liverpool.model import Move
from kcorner.games.liverpool.views import View

__all__ = ["Reason", "explain", "fault"]

_ANSWERS = ("take", "draw", "buy", "pass")  # These moves accept or refuse the top discard.


def explain(view: View, plan: Sequence[Move]) -> str:
    """Return why the plan's first move is better than what a player might do instead."""
    return str(_reason(view, plan))


def fault(view: View, played: Sequence[Move], better: Sequence[Move]) -> Reason:
    """Return why one plan is better than the one played, and what kind of mistake that was."""
    if better[0].kind in _ANSWERS or played[0].kind in _ANSWERS or goes_out(view, better):
        return _reason(view, better)
    actual = Facts(before_discard(view, played))
    best = Facts(before_discard(view, better))
    if best.down and not actual.down:
        return _reason(view, better)
    discard = better[-1].card
    kept = played[-1].card
    same_cards = sorted(actual.hand) == sorted(best.hand)
    comparison = None
    if kept != discard and kept in best.hand and discard in actual.hand:
        comparison = Comparison(best, discard, kept, actual)
    by_discard = comparison.reason() if comparison else None
    if same_cards and by_discard:
        return by_discard
    if comparison and same_cards and best.table.melds == actual.table.melds:
        return comparison.judgement()
    by_tabling = against_tabling(view, played, better)
    return by_tabling or by_discard or Reason(UNEXPLAINED, WRONG_CARDS)


def _reason(view: View, plan: Sequence[Move]) -> Reason:
    """Return the reason for the plan's first move, with the kind of mistake that missing it is."""
    move = plan[0]
    table = view.table
    if move.kind == "cut":
        points = table.rules.cut_bonus
        return Reason(f"cutting exactly {table.exact_cut} cards takes {points} off your score")
    if goes_out(view, plan):
        bonus = f", which takes {table.rules.out_bonus} off" if table.rules.out_bonus else ""
        return Reason(f"that empties your hand{bonus}", "missed a way out")
    if move.kind in _ANSWERS:
        return for_answering(Facts(view), move)
    if move.kind == "discard":
        return for_discarding(Facts(view), move.card)
    return for_tabling(view, move)

"""The words for why a Liverpool move is made, or is better than another.

`differences` says which aspect of two moves decided between them. The reason is then a fact about
that aspect, taken from the view and the rules, so it is true even where `expert` is wrong.
"""

from collections import Counter
from collections.abc import Sequence
from functools import reduce

from kcorner.bots.liverpool.reasons.discarding import against_discarding, for_discarding
from kcorner.bots.liverpool.reasons.drawing import for_answering
from kcorner.bots.liverpool.reasons.facts import Facts
from kcorner.bots.liverpool.reasons.ranking import Reason
from kcorner.bots.liverpool.turns import after, goes_out
from kcorner.core.cards import JOKER, Card, labels
from kcorner.core.text import count
from kcorner.games.liverpool.model import Move
from kcorner.games.liverpool.scoring import hand_cost
from kcorner.games.liverpool.suggestions import stuck
from kcorner.games.liverpool.views import View

__all__ = ["Reason", "explain", "fault"]

_ANSWERS = ("take", "draw", "buy", "pass")  # These moves accept or refuse the top discard.
_MOST_NAMED = 5  # More cards than this are counted, and not listed.


def explain(view: View, plan: Sequence[Move]) -> str:
    """Return a true reason for the plan's first move."""
    return str(_reason(view, plan))


def fault(view: View, played: Sequence[Move], better: Sequence[Move]) -> Reason:
    """Return why one plan is better than the one played, and what kind of mistake that was."""
    if better[0].kind in _ANSWERS or played[0].kind in _ANSWERS or goes_out(view, better):
        return _reason(view, better)
    actual = _before_discard(view, played)
    best = _before_discard(view, better)
    if best.table.is_down(view.seat) and not actual.table.is_down(view.seat):
        return _reason(view, better)
    facts = Facts(best)
    best_discard = better[-1].card
    actual_discard = played[-1].card
    same_discard = best_discard == actual_discard
    tabled_differently = same_discard or sorted(actual.hand) != sorted(best.hand)
    if tabled_differently and (reason := _against_tabling(view, played, better)):
        return reason
    if not same_discard and actual_discard in best.hand:
        return against_discarding(facts, actual_discard, best_discard)
    return for_discarding(facts, best_discard)._replace(kind="tabled the wrong cards")


def _reason(view: View, plan: Sequence[Move]) -> Reason:
    """Return the reason for the plan's first move, with the kind of mistake that missing it is."""
    move = plan[0]
    table = view.table
    if move.kind == "cut":
        bonus = table.rules.cut_bonus
        return Reason(f"cutting exactly {table.exact_cut} cards takes {bonus} off your score")
    if goes_out(view, plan):
        return Reason("that empties your hand", "missed a way out")
    if move.kind in _ANSWERS:
        return for_answering(Facts(view), move)
    if move.kind == "discard":
        return for_discarding(Facts(view), move.card)
    if move.kind == "call":
        fits = f"{table.discards[-1]} fits meld {move.plays[0].meld + 1}"
        return Reason(f"{fits}, and calling it earns you a discard", "missed a call")
    tabled = _held_only_in(view, after(view, move))
    if move.kind == "down":
        points = count(hand_cost(table.rules, tabled), "point")
        return Reason(f"you hold the contract, and going down sheds {points}", "didn't go down")
    return _for_tabling(view, [move], tabled)


def _against_tabling(view: View, played: Sequence[Move], better: Sequence[Move]) -> Reason | None:
    """Compare two turns that table different cards, or put them in different places.

    Return None if no plain fact favours the better one.
    """
    actual = _before_discard(view, played)
    best = _before_discard(view, better)
    actual_end = after(actual, played[-1])
    best_end = after(best, better[-1])
    missed = _held_only_in(actual, best)
    wasted = _held_only_in(best, actual)
    if missed and not wasted:
        return _for_tabling(view, better[:-1], missed)
    if best_end.hand.count(JOKER) > actual_end.hand.count(JOKER):
        return Reason("that keeps a joker, which stands for any card", "wasted a joker")
    best_stuck = len(stuck(best_end.table, best_end.hand))
    actual_stuck = len(stuck(actual_end.table, actual_end.hand))
    if best_stuck < actual_stuck:
        cards = count(best_stuck, "card") if best_stuck else "no card"
        text = f"that leaves {cards} without a meld to go on, against {actual_stuck}"
        return Reason(text, "tabled the wrong cards")
    best_points = hand_cost(view.table.rules, best_end.hand)
    actual_points = hand_cost(view.table.rules, actual_end.hand)
    if best_points < actual_points:
        text = f"that leaves you holding {count(best_points, 'point')}, against {actual_points}"
        return Reason(text, "tabled the wrong cards")
    return None


def _for_tabling(view: View, moves: Sequence[Move], cards: Sequence[Card]) -> Reason:
    """Say how many points are shed by the cards, which those moves put on the table."""
    verb = "laying off" if all(move.kind == "lay" for move in moves) else "tabling"
    named = labels(cards) if len(cards) <= _MOST_NAMED else count(len(cards), "card")
    points = count(hand_cost(view.table.rules, cards), "point")
    return Reason(f"{verb} {named} sheds {points}", "missed a lay-off")


def _before_discard(view: View, plan: Sequence[Move]) -> View:
    """Return the view after all of a plan's moves but the last, which is its discard."""
    return reduce(after, plan[:-1], view)


def _held_only_in(view: View, other: View) -> list[Card]:
    """Return the cards that are in the first view's hand and not in the other's."""
    return sorted((Counter(view.hand) - Counter(other.hand)).elements())

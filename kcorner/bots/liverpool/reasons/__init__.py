"""Why a move is made, or is better than another.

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

_ANSWERS = ("take", "draw", "buy", "pass")
_MOST_NAMED = 5


def _gone(before: View, later: View) -> list[Card]:
    return sorted((Counter(before.hand) - Counter(later.hand)).elements())


def _tabling(view: View, moves: Sequence[Move], cards: Sequence[Card]) -> str:
    verb = "laying off" if all(move.kind == "lay" for move in moves) else "tabling"
    named = labels(cards) if len(cards) <= _MOST_NAMED else count(len(cards), "card")
    return f"{verb} {named} sheds {count(hand_cost(view.table.rules, cards), 'point')}"


def _reason(view: View, plan: Sequence[Move]) -> Reason:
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
        told = f"{table.discards[-1]} fits meld {move.plays[0].meld + 1}"
        return Reason(f"{told}, and calling it earns you a discard", "missed a call")
    tabled = _gone(view, after(view, move))
    if move.kind == "down":
        points = count(hand_cost(table.rules, tabled), "point")
        return Reason(f"you hold the contract, and going down sheds {points}", "didn't go down")
    return Reason(_tabling(view, [move], tabled), "missed a lay-off")


def explain(view: View, plan: Sequence[Move]) -> str:
    return str(_reason(view, plan))


def _against_tabling(view: View, played: Sequence[Move], better: Sequence[Move]) -> Reason | None:
    """For two turns that table different cards, or put them in different places."""
    mine, best = (reduce(after, plan[:-1], view) for plan in (played, better))
    ended = after(mine, played[-1])
    ends = after(best, better[-1])
    missed = _gone(mine, best)
    wasted = _gone(best, mine)
    if missed and not wasted:
        return Reason(_tabling(view, better[:-1], missed), "missed a lay-off")
    if ends.hand.count(JOKER) > ended.hand.count(JOKER):
        return Reason("that keeps a joker, which stands for any card", "wasted a joker")
    left, more = (len(stuck(each.table, each.hand)) for each in (ends, ended))
    if left < more:
        told = f"that leaves {count(left, 'card') if left else 'no card'} without a meld to go on"
        return Reason(f"{told}, against {more}", "tabled the wrong cards")
    points, dearer = (hand_cost(view.table.rules, each.hand) for each in (ends, ended))
    if points < dearer:
        told = f"that leaves you holding {count(points, 'point')}, against {dearer}"
        return Reason(told, "tabled the wrong cards")
    return None


def fault(view: View, played: Sequence[Move], better: Sequence[Move]) -> Reason:
    """Why one plan is better than the one played, and what kind of mistake that was."""
    if better[0].kind in _ANSWERS or played[0].kind in _ANSWERS or goes_out(view, better):
        return _reason(view, better)
    mine, best = (reduce(after, plan[:-1], view) for plan in (played, better))
    if best.table.is_down(view.seat) and not mine.table.is_down(view.seat):
        return _reason(view, better)
    facts = Facts(best)
    gone = better[-1].card
    kept = played[-1].card
    tabled_otherwise = sorted(mine.hand) != sorted(best.hand) or gone == kept
    if tabled_otherwise and (reason := _against_tabling(view, played, better)):
        return reason
    if gone != kept and kept in best.hand:
        return against_discarding(facts, kept, gone)
    return for_discarding(facts, gone)._replace(kind="tabled the wrong cards")

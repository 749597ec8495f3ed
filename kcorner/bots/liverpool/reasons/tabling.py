"""Why cards are put on the table, and why in one way and not another."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import reduce

from kcorner.bots.liverpool.reasons.facts import Facts
from kcorner.bots.liverpool.reasons.ranking import NOTABLE_POINTS, WASTED_JOKER, Reason
from kcorner.bots.liverpool.turns import after
from kcorner.core.cards import Card, labels
from kcorner.core.text import count
from kcorner.games.liverpool.model import Move, wilds_in
from kcorner.games.liverpool.scoring import hand_cost
from kcorner.games.liverpool.views import View

_MOST_NAMED = 5  # More cards than this are counted, and not listed.
WRONG_CARDS = "tabled the wrong cards"


def for_tabling(view: View, move: Move) -> Reason:
    """Return the reason to call, go down, meld or lay off, and not to let the chance go."""
    if move.kind == "call":
        fits = f"{view.table.discards[-1]} fits meld {move.plays[0].meld + 1}"
        return Reason(f"{fits}, and calling it earns you an extra discard", "missed a call")
    tabled = _held_only_in(view, after(view, move))
    sheds = "brings you nearer to going out"
    if points := hand_cost(view.table.rules, tabled):
        sheds = f"sheds {count(points, 'point')} that you could be caught with"
    if move.kind == "down":
        return Reason(f"going down now {sheds}", "didn't go down")
    return Reason(f"{_tabling_text([move], tabled)} {sheds}", "missed a lay-off")


def against_tabling(view: View, played: Sequence[Move], better: Sequence[Move]) -> Reason | None:
    """Compare two turns that table different cards, or put them in different places.

    Return None if no plain fact favours the better one.
    """
    best = Facts(reduce(after, better, view))
    actual = Facts(reduce(after, played, view))
    points = best.cost(*best.hand)
    actual_points = actual.cost(*actual.hand)
    holding = f"leaves you holding {count(points, 'point')}, not {actual_points}"
    best_held = before_discard(view, better)
    actual_held = before_discard(view, played)
    missed = _held_only_in(actual_held, best_held)
    if missed and not _held_only_in(best_held, actual_held) and points < actual_points:
        return Reason(f"{_tabling_text(better[:-1], missed)} {holding}", "missed a lay-off")
    if len(wilds_in(best.hand)) > len(wilds_in(actual.hand)):
        text = f"that keeps a {best.contract.wild_noun}, which stands for any card"
        reason = Reason(text, WASTED_JOKER)
    elif found := next(_about_leftovers(best, actual), None):
        reason = found
    elif points < actual_points:
        reason = Reason(f"that {holding}", WRONG_CARDS)
    else:
        return None
    if points >= actual_points + NOTABLE_POINTS:
        return reason._replace(drawback=f"holding {points - actual_points} more points")
    return reason


def _about_leftovers(best: Facts, actual: Facts) -> Iterator[Reason]:
    """Yield ways in which the better turn's leftover cards are easier to get rid of."""
    if len(best.stuck_cards) > len(actual.stuck_cards):
        return
    freed = sorted((set(actual.stuck_cards) & set(best.hand)) - set(best.stuck_cards))
    if freed:
        text = f"that leaves a place to lay off {freed[-1]}, and your way doesn't"
        yield Reason(text, WRONG_CARDS)
    points = best.cost(*best.stuck_cards)
    actual_points = actual.cost(*actual.stuck_cards)
    if points < actual_points:
        text = f"that leaves {count(points, 'point')} that you can't lay off, not {actual_points}"
        yield Reason(text, WRONG_CARDS)
    chance = best.chance_of_a_lay_off
    if chance > actual.chance_of_a_lay_off:
        text = f"that lets you lay off {chance}% of draws, not {actual.chance_of_a_lay_off}%"
        yield Reason(text, WRONG_CARDS)


def _tabling_text(moves: Sequence[Move], cards: Sequence[Card]) -> str:
    """Say that those moves put the cards on the table, as in "laying off 9♣ Q♣"."""
    verb = "laying off" if all(move.kind == "lay" for move in moves) else "tabling"
    named = labels(cards) if len(cards) <= _MOST_NAMED else count(len(cards), "card")
    return f"{verb} {named}"


def before_discard(view: View, plan: Sequence[Move]) -> View:
    """Return the view after all of a plan's moves but the last, which is its discard."""
    return reduce(after, plan[:-1], view)


def _held_only_in(view: View, other: View) -> list[Card]:
    """Return the cards that are in the first view's hand and not in the other's."""
    return sorted((Counter(view.hand) - Counter(other.hand)).elements())

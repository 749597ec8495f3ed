"""Liverpool puzzles. This module meets the `Solver` Protocol.

A bot picks one way to go down, and only then looks for lay-offs, so it can miss a way out. The
search here tries each way in turn.
"""

from collections.abc import Iterator
from itertools import combinations, islice

from kcorner.bots import Thinking
from kcorner.bots.liverpool.turns import after
from kcorner.core.options import Value
from kcorner.core.text import listing
from kcorner.games.liverpool import legality, suggestions
from kcorner.games.liverpool.finder import Melds
from kcorner.games.liverpool.melds import without
from kcorner.games.liverpool.model import Move, Pile, naturals_in, wilds_in
from kcorner.games.liverpool.views import View

DAILY_RULES: dict[str, Value] = {"preset": "standard", "deals": 3, "cut_bonus": 0}
DAILY_SEATS = 3

# Limits of the search. A way out beyond them is too far-fetched to set as a puzzle.
_BIGGEST_HAND = 20
_MOST_WAYS_DOWN = 60
_MOST_POSITIONS = 400


def _suit_variants(hand: Pile, melds: Melds, first: int = 0) -> Iterator[Melds]:
    """Yield the melds with every choice of suits for their books, from `melds[first]` on.

    The finder gives each book once, but it can matter which cards of that rank stay in the hand.
    """
    if first == len(melds):
        yield melds
        return
    meld = melds[first]
    naturals = naturals_in(meld.cards)
    choices = [meld.cards]
    if not meld.suit:  # A book.
        left = without(hand, [card for each in melds for card in each.cards])
        pool = sorted(naturals + [card for card in left if card.rank == meld.low])
        jokers = tuple(wilds_in(meld.cards))
        choices = [cards + jokers for cards in dict.fromkeys(combinations(pool, len(naturals)))]
    for cards in choices:
        changed = (*melds[:first], meld._replace(cards=cards), *melds[first + 1 :])
        yield from _suit_variants(hand, changed, first + 1)


def new_melds(view: View) -> Iterator[Move]:
    """Yield the moves that go down with the bare contract or, once down, make an extra meld."""
    table = view.table
    hand = view.hand
    seat = table.turn
    if not table.is_down(seat):
        for way in islice(legality.contracts_in(table, hand), _MOST_WAYS_DOWN):
            yield from (Move(seat, "down", melds=melds) for melds in _suit_variants(hand, way))
    elif legality.may_lay_off(table, seat):
        for meld in legality.extra_melds_in(table, hand):
            yield from (Move(seat, "meld", melds=melds) for melds in _suit_variants(hand, (meld,)))


def _moves_to_try(view: View) -> Iterator[Move]:
    """Yield the moves that could lead out, likeliest first."""
    lay_off = suggestions.lay_off_all(view)
    if lay_off and len(after(view, lay_off).hand) <= 1:
        yield lay_off
    if not view.table.rules.lay_at_once:
        # Nothing can be laid off after going down, so only the biggest way down can go out.
        yield from suggestions.ways_down(view)[:1]
    yield from new_melds(view)


def way_out(view: View) -> tuple[Move, ...] | None:
    """Return moves that empty the hand in this turn with no draw from the stock, or None."""
    table = view.table
    seat = table.turn
    steps = iter(range(_MOST_POSITIONS))

    def search(view: View) -> tuple[Move, ...] | None:
        if not view.hand:
            return ()
        if len(view.hand) == 1:
            return (Move(seat, "discard", view.hand),)
        for move in _moves_to_try(view):
            if next(steps, None) is None:
                break
            rest = search(after(view, move))
            if rest is not None:
                return move, *rest
        return None

    if not view.acting or len(view.hand) > _BIGGEST_HAND:
        return None
    if table.phase == "draw" and legality.may_take(table):
        take = Move(seat, "take")
        rest = search(after(view, take))
        return None if rest is None else (take, *rest)
    return search(view) if table.phase == "play" else None


def forced_win(view: View, thinking: Thinking) -> None:
    """Return None: the stock stays hidden to the end, so no win is ever certain."""


def wins_by_force(view: View, seat: int, thinking: Thinking) -> None:
    """Return None, for "unknown": the stock stays hidden to the end."""


def givens(view: View) -> str:
    """Name the house rules that make this turn differ from one of the standard game."""
    sentences = []
    if allowed := _extra_rights(view):
        sentences.append(f"House rules: {allowed}.")
    if legality.keeps_discard(view.table):
        sentences.append("Keep a discard.")
    return " ".join(sentences)


def _extra_rights(view: View) -> str:
    """Say what the house rules allow in this turn beyond the standard game, if anything."""
    rules = view.table.rules
    if view.table.is_down(view.seat):
        return "you may make more melds" if rules.extra_melds else ""
    long_melds = "go down with melds of any length" if rules.long_melds else ""
    if not rules.lay_at_once:
        return long_melds
    then = ["lay off"]
    if rules.extra_melds:
        then.append("add melds")
    if rules.swaps != "none":
        then.append(f"swap {view.table.contract.wild_noun}s")
    return f"{long_melds or 'go down'}, then {listing(then, 'or')} at once"

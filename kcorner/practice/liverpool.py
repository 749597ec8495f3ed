"""Liverpool puzzles. This module meets the `Solver` Protocol.

The bots choose a way down before they think of what follows it. This search tries them in turn.
"""

from collections.abc import Iterator
from itertools import chain, combinations, islice

from kcorner.bots import Thinking
from kcorner.bots.liverpool.turns import after
from kcorner.core.cards import JOKER
from kcorner.core.options import Value
from kcorner.core.text import listing
from kcorner.games.liverpool import legality, suggestions
from kcorner.games.liverpool.finder import Melds
from kcorner.games.liverpool.melds import without
from kcorner.games.liverpool.model import Move, Pile
from kcorner.games.liverpool.views import View

DAILY_RULES: dict[str, Value] = {"preset": "standard", "deals": 3, "cut_bonus": 0}
DAILY_SEATS = 3

_BIGGEST_HAND = 20
_WAYS = 60
_STEPS = 400  # Positions, after which a way out is too far-fetched to set.


def _in_every_suit(hand: Pile, melds: Melds, first: int = 0) -> Iterator[Melds]:
    """The finder gives a book once, but which of its rank stay in the hand can matter."""
    if first == len(melds):
        yield melds
        return
    meld = melds[first]
    naturals = [card for card in meld.cards if card != JOKER]
    choices = [meld.cards]
    if not meld.suit:
        left = without(hand, [card for each in melds for card in each.cards])
        pool = sorted(naturals + [card for card in left if card.rank == meld.low])
        jokers = (JOKER,) * meld.cards.count(JOKER)
        choices = [cards + jokers for cards in dict.fromkeys(combinations(pool, len(naturals)))]
    for cards in choices:
        changed = (*melds[:first], meld._replace(cards=cards), *melds[first + 1 :])
        yield from _in_every_suit(hand, changed, first + 1)


def new_melds(view: View) -> Iterator[Move]:
    """The ways to go down with least, or once down to make an extra meld."""
    table = view.table
    hand = view.hand
    seat = view.table.turn
    if not table.is_down(seat):
        for way in islice(legality.contracts_in(table, hand), _WAYS):
            yield from (Move(seat, "down", melds=melds) for melds in _in_every_suit(hand, way))
    elif legality.may_lay_off(table, seat):
        for meld in legality.extra_melds_in(table, hand):
            yield from (Move(seat, "meld", melds=melds) for melds in _in_every_suit(hand, (meld,)))


def way_out(view: View) -> tuple[Move, ...] | None:
    table = view.table
    seat = view.table.turn
    steps = iter(range(_STEPS))

    def search(view: View) -> tuple[Move, ...] | None:
        if len(view.hand) <= 1:
            return (Move(seat, "discard", view.hand),) if view.hand else ()
        lay = suggestions.lay_off_all(view)
        finishing = [lay] if lay and len(after(view, lay).hand) <= 1 else []
        long_ways = [] if table.rules.lay_at_once else suggestions.ways_down(view)[:1]
        for move in chain(finishing, long_ways, new_melds(view)):
            if next(steps, None) is None:
                break
            if (rest := search(after(view, move))) is not None:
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
    """Never: the stock stays hidden to the end."""


def wins_by_force(view: View, seat: int, thinking: Thinking) -> None:
    """Never known, for the same reason."""


def givens(view: View) -> str:
    """Where this turn differs from one of the standard game."""
    table = view.table
    rules = view.table.rules
    if table.is_down(view.seat):
        allowed = "you may make more melds" if rules.extra_melds else ""
    else:
        allowed = "go down with melds of any length" if rules.long_melds else ""
        if rules.lay_at_once:
            ways = {"lay off": True, "add melds": rules.extra_melds}
            ways["swap jokers"] = rules.swaps != "none"
            then = listing([way for way, allows in ways.items() if allows], "or")
            allowed = f"{allowed or 'go down'}, then {then} at once"
    words = [f"House rules: {allowed}."] if allowed else []
    if legality.keeps_discard(table):
        words.append("Keep a discard.")
    return " ".join(words)

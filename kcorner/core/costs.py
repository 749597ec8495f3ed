"""The house rule `costs`, which both games have: what the cards left in a hand cost.

It is a list such as ["2-10: pips", "J-K: 10", "A: 15", "AH: 25"]. A later entry wins, and a card
that none names costs what the game's other rules say.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from kcorner.core.cards import ACE, JOKER, KING, PACK, RANK_PLURALS, RANKS, Card
from kcorner.core.errors import Unreadable
from kcorner.core.options import Entries, Option
from kcorner.core.text import listing, normalise_width, quote
from kcorner.core.values import read_number, read_rank_or_card

PIPS = "pips"
"""The cost that is a card's own rank: 1 for an ace, up to 13 for a king."""

MOST_POINTS = 100
SYNTAX = "Write a cost as A: 20, J-K: 10, 2-10: pips or AH: 25."

_MOST_ENTRIES = len(PACK) + KING + 1  # One for each card, each rank and the joker.
_LONGEST_TEXT = 100
_RANGE_MARK = re.compile(r"\s*(?:[-–—]|\bto\b)\s*", re.IGNORECASE)


class Cost(NamedTuple):
    """One entry of the rule. `str(cost)` is its standard spelling."""

    low: int  # The lowest rank that it names, or 0 for the joker.
    high: int
    suit: str  # It has a suit only if it names one card.
    points: int | None  # None for PIPS.

    def names(self, card: Card) -> bool:
        """Return whether this is a cost for the card. A range leaves out the wild cards in it."""
        rank, suit, _ = card.printed
        if card.wild and self.low != self.high:
            return False
        return self.low <= rank <= self.high and self.suit in ("", suit)

    def __str__(self) -> str:
        cards = RANKS[self.low] + self.suit
        if self.high != self.low:
            cards += f"-{RANKS[self.high]}"
        return f"{cards}: {PIPS if self.points is None else self.points}"


Costs = tuple[Cost, ...]


def listed_cost(costs: Costs, card: Card) -> int | None:
    """Return what the last entry that names a card says that it costs, or None if none does."""
    for cost in reversed(costs):
        if cost.names(card):
            return card.printed.rank if cost.points is None else cost.points
    return None


# Reading


def costs_option(least: int, jokers: bool) -> Option:
    """Declare the rule, for a game whose cards cost at least `least` and which may have jokers."""

    def tidy(text: str) -> str:
        cost = _read_cost(text, least)
        if cost.names(JOKER) and not jokers:
            raise Unreadable("this game has no jokers")
        return str(cost)

    entries = Entries("cost", range(_MOST_ENTRIES + 1), tidy, SYNTAX)
    return Option("Card costs", "Your own costs for the cards left in a hand.", entries)


def read_costs(entries: Iterable[str]) -> Costs:
    """Parse the entries of a rule that has been checked already."""
    return tuple(_read_cost(entry, least=0) for entry in entries)


def _read_cost(text: str, least: int) -> Cost:
    """Parse one entry, such as "J-K: 10" or "aces 20". Raises Unreadable."""
    text = normalise_width(text).strip()
    if len(text) > _LONGEST_TEXT:
        raise Unreadable(f"{quote(text)} is too long for one cost")
    parts = re.fullmatch(r"([^:=]*[^:=\s])\s*[:=\s]\s*([^:=\s]+)", text)
    if parts is None:
        raise Unreadable(f"{quote(text)} must be some cards and their cost, as in J-K: 10")
    cards, price = parts.groups()
    low, high = _read_ends(cards)
    if price.lower() == PIPS and low != JOKER:
        return Cost(low.rank, high.rank, low.suit, None)
    allowed = range(least, MOST_POINTS + 1)
    points = read_number(price, "the cost", allowed, other="" if low == JOKER else PIPS)
    return Cost(low.rank, high.rank, low.suit, points)


def _read_ends(text: str) -> tuple[Card, Card]:
    """Parse "J-K" as its two ends, and a rank or a card as both. Raises Unreadable."""
    ends = [read_rank_or_card(word) for word in _RANGE_MARK.split(text, maxsplit=1)]
    low, high = ends[0], ends[-1]
    if len(ends) == 1:
        return low, high
    if any(end.suit or end == JOKER for end in ends):
        raise Unreadable(f"{quote(text)} is not a range of ranks, such as 2-10")
    if high.rank == ACE < low.rank:
        up_to_king = "K" if low.rank == KING else f"{low}-K"
        raise Unreadable(f"the ace is low in a range, so give {up_to_king} and A a cost each")
    if low.rank > high.rank:
        raise Unreadable(f"a range goes from low to high, as in {high}-{low}")
    return low, high


# Wording


def describe_costs(cards: Sequence[Card], cost_of: Callable[[Card], int]) -> str:
    """Word what each of some natural cards costs: "aces cost 20 and 2 to K cost 5"."""
    usual: dict[int, int] = {}  # The cost that most of the cards of each rank have.
    for rank in sorted({card.rank for card in cards}):
        costs = [cost_of(card) for card in cards if card.rank == rank]
        usual[rank] = max(sorted(costs), key=costs.count)

    def price(rank: int) -> str:
        if rank not in usual:  # It is wild, and a range must not seem to cover it.
            return ""
        beside_its_like = any(usual.get(other) == other for other in (rank - 1, rank + 1))
        return "their pips" if usual[rank] == rank and beside_its_like else str(usual[rank])

    clauses = []
    for words, group in groupby(range(ACE, KING + 1), price):
        if not words:
            continue
        low, *higher = group
        ranks = f"{RANKS[low]} to {RANKS[higher[-1]]}" if higher else RANK_PLURALS[low]
        clauses.append(f"{ranks} cost {words}")
    odd_ones = [card for card in cards if cost_of(card) != usual[card.rank]]
    exceptions = listing(f"{card} costs {cost_of(card)}" for card in odd_ones)
    return f"{listing(clauses)}, but {exceptions}" if exceptions else listing(clauses)

"""Playing cards, and how they are written."""

import re
from collections.abc import Iterable
from typing import NamedTuple

ACE = 1
JACK = 11
QUEEN = 12
KING = 13
RANKS = ("Jk", "A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
RANK_WORDS = ("joker", "ace", *RANKS[2:11], "jack", "queen", "king")
SUITS = ("S", "H", "C", "D")
SYMBOLS = {"S": "♠", "H": "♥", "C": "♣", "D": "♦", "": ""}


class Card(NamedTuple):
    """`str(card)` is for people, and `card.code` for files. A joker has rank 0 and no suit."""

    rank: int
    suit: str

    @property
    def red(self) -> bool:
        return self.suit in ("H", "D")

    @property
    def code(self) -> str:
        return RANKS[self.rank] + self.suit

    def __str__(self) -> str:
        return RANKS[self.rank] + SYMBOLS[self.suit]


JOKER = Card(0, "")
PACK = tuple(Card(rank, suit) for suit in SUITS for rank in range(ACE, KING + 1))

_BY_CODE = {card.code.upper(): card for card in (*PACK, JOKER)}
_BY_CODE |= {"T" + suit: Card(10, suit) for suit in SUITS} | {"JOKER": JOKER}
# The last two are the selectors that phones put after a suit symbol.
_TO_LETTERS = str.maketrans("♠♥♣♦♤♡♧♢", "SHCDSHCD", "\ufe0e\ufe0f")
_SEPARATORS = re.compile(r"[\s,]+")


def find_card(word: str) -> Card | None:
    """The card that a word names, however it is spelt."""
    return _BY_CODE.get(word) or _BY_CODE.get(word.strip().translate(_TO_LETTERS).upper())


def words(text: str) -> list[str]:
    return [word for word in _SEPARATORS.split(text) if word]


def codes(cards: Iterable[Card]) -> str:
    return " ".join(card.code for card in cards)


def labels(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))


def by_rank(card: Card) -> tuple[int, bool, str]:
    """A sort key: kings first, in the order that cards are built."""
    return -card.rank, card.red, card.suit


def by_suit(card: Card) -> tuple[int, int]:
    return (SUITS.index(card.suit) if card.suit else len(SUITS)), -card.rank

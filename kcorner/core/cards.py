"""Playing cards, and how they are written."""

import re
from collections.abc import Collection, Iterable
from typing import NamedTuple

from kcorner.core.text import listing

ACE = 1
JACK = 11
KING = 13
# These three are indexed by a card's rank, which is 0 for a joker.
RANKS = ("Jk", "A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
RANK_WORDS = ("joker", "ace", *RANKS[2:11], "jack", "queen", "king")
RANK_PLURALS = (
    "jokers", "aces", "twos", "threes", "fours", "fives", "sixes", "sevens", "eights", "nines",
    "tens", "jacks", "queens", "kings",
)  # fmt: skip
SUITS = ("S", "H", "C", "D")
SYMBOLS = {"S": "♠", "H": "♥", "C": "♣", "D": "♦", "": ""}


class Card(NamedTuple):
    """A playing card. `str(card)` is for people ("Q♥"), and `card.code` is for files ("QH").

    A card that a house rule makes wild, such as 2♠, is a joker with that card printed on it: see
    `as_wild`. It has no rank or suit, and doesn't equal the natural 2♠, though it is written alike.

    A rank with no suit, such as `Card(7, "")`, is no card, but names any of that rank.
    """

    rank: int  # From ACE to KING, or 0 for a wild card.
    suit: str  # One of SUITS, or "" for a wild card.
    printed_code: str = ""  # Only for a wild card that isn't a plain joker.

    @property
    def wild(self) -> bool:
        """Whether this is a joker, or another card that plays as one."""
        return self.rank == 0

    @property
    def printed(self) -> "Card":
        """The card that this one looks like: the natural 2♠ for a wild 2♠, and else itself."""
        return _BY_CODE[self.printed_code] if self.printed_code else self

    def as_wild(self) -> "Card":
        """Return the wild card on which this card is printed."""
        return Card(0, "", self.code)

    @property
    def red(self) -> bool:
        return self.suit in ("H", "D")

    @property
    def code(self) -> str:
        return self.printed_code or RANKS[self.rank] + self.suit

    def __str__(self) -> str:
        rank, suit, _ = self.printed
        return RANKS[rank] + SYMBOLS[suit]


JOKER = Card(0, "")
PACK = tuple(Card(rank, suit) for suit in SUITS for rank in range(ACE, KING + 1))
"""The 52 cards other than jokers, suit by suit, each from ace to king."""

_BY_CODE = {card.code.upper(): card for card in (*PACK, JOKER)}
_BY_CODE |= {"T" + suit: Card(10, suit) for suit in SUITS}
_BY_CODE["JOKER"] = JOKER
_RANK_BY_WORD = {"t": 10, "six": 6, "deuce": 2, "deuces": 2, "wild": 0, "wilds": 0} | {
    word.lower(): rank
    for rank, (code, plural) in enumerate(zip(RANKS, RANK_PLURALS, strict=True))
    for word in (code, f"{code}'s", plural, plural.removesuffix("s"))
}
# This also deletes the two variation selectors that phones put after a suit symbol.
_TO_LETTERS = str.maketrans("♠♥♣♦♤♡♧♢", "SHCDSHCD", "\ufe0e\ufe0f")
_SEPARATORS = re.compile(r"[\s,]+")


def find_card(word: str) -> Card | None:
    """Return the card that a word such as "QH", "q♥" or "TS" names, or None."""
    if word in _BY_CODE:
        return _BY_CODE[word]
    return _BY_CODE.get(word.strip().translate(_TO_LETTERS).upper())


def find_rank(word: str) -> int | None:
    """Return the rank that a word such as "Q", "10", "queen" or "twos" names, or None."""
    return _RANK_BY_WORD.get(word.lower())


def words(text: str) -> list[str]:
    """Split text at spaces and commas."""
    return [word for word in _SEPARATORS.split(text) if word]


def codes(cards: Iterable[Card]) -> str:
    """Write cards for a file: "QH 10S"."""
    return " ".join(card.code for card in cards)


def labels(cards: Iterable[Card]) -> str:
    """Write cards for people: "Q♥ 10♠"."""
    return " ".join(map(str, cards))


def ranks_and_cards(cards: Collection[Card]) -> list[Card]:
    """Return the cards from the aces up, with all four of a rank as one card that has no suit."""
    named = []
    for rank in range(ACE, KING + 1):
        of_rank = [Card(rank, suit) for suit in SUITS if Card(rank, suit) in cards]
        named += [Card(rank, "")] if len(of_rank) == len(SUITS) else of_rank
    return named


def rank_or_card_name(card: Card) -> str:
    """Name a card, "A♥", or a rank that is given as a card with no suit: "aces"."""
    return str(card) if card.suit else RANK_PLURALS[card.rank]


def name_cards(cards: Collection[Card]) -> str:
    """Name some cards of the pack in words: "twos", or "A♥ and A♦"."""
    return listing(map(rank_or_card_name, ranks_and_cards(cards)))


def by_rank(card: Card) -> tuple[int, bool, str]:
    """Return a key that sorts cards from king down to ace, and black before red within a rank."""
    return -card.rank, card.red, card.suit


def by_suit(card: Card) -> tuple[int, int]:
    """Return a key that sorts cards suit by suit, each from king to ace, and wild ones last."""
    suit_order = SUITS.index(card.suit) if card.suit else len(SUITS)
    return suit_order, -card.rank

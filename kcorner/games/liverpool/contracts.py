"""What a deal asks for, and how that is written: "10: B3 R4", or "12: R4 R4 R4 all"."""

import re
from collections import Counter
from typing import NamedTuple

from kcorner.core.errors import Unreadable
from kcorner.core.text import count, listing, narrow, quote
from kcorner.core.values import read_number

BOOK_SIZE = 3
RUN_SIZE = 4
"""The fewest cards in any book, and in any run."""

MOST_DEALS = 12
MOST_MELDS = 4
DEALT = range(7, 16)
SYNTAX = "Write a deal as 10: B3 R4, for ten cards, a book of 3 and a run of 4."
_SIZES = {"B": range(BOOK_SIZE, 6), "R": range(RUN_SIZE, 11)}
_MELDS = [f"{kind}{size}" for kind, sizes in _SIZES.items() for size in sizes]
_LONGEST_TEXT = 100


class Contract(NamedTuple):
    """`books` and `runs` have each meld's size, longest first. `str(contract)` is in words.

    A `whole` contract takes every card of the hand. The last two fields are the house rules.
    """

    cards: int
    books: tuple[int, ...]
    runs: tuple[int, ...]
    whole: bool = False
    long_melds: bool = False
    wild_limit: str = "any"

    @property
    def size(self) -> int:
        """The fewest cards that make it."""
        return sum(self.books) + sum(self.runs)

    @property
    def melds(self) -> int:
        return len(self.books) + len(self.runs)

    @property
    def any_length(self) -> bool:
        """Whether its melds may go down longer than their sizes."""
        return self.long_melds or self.whole

    @property
    def brief(self) -> str:
        """For a narrow column: "2B 1R", or "1B 1R7" with a run of 7."""
        return " ".join(
            f"{number}{noun[0].upper()}{size or ''}" for number, noun, size in self._groups()
        )

    def most_jokers(self, size: int) -> int:
        """In a meld of that many cards, when it is first tabled."""
        if self.wild_limit == "any":
            return size - 1
        return size // 2 if self.wild_limit == "half" else 1

    def _groups(self) -> list[tuple[int, str, int | None]]:
        """Melds of a kind and size. The usual size goes without saying."""
        return [
            (number, noun, None if sizes[0] == usual else size)
            for noun, sizes, usual in (
                ("book", self.books, BOOK_SIZE),
                ("run", self.runs, RUN_SIZE),
            )
            for size, number in Counter(sizes).items()
        ]

    def __str__(self) -> str:
        return listing(
            f"{count(number, noun)} of {size}" if size else count(number, noun)
            for number, noun, size in self._groups()
        )


def _parse(text: str) -> tuple[int, list[str], bool]:
    """The cards dealt, the melds, and whether it takes the whole hand."""
    if len(text) > _LONGEST_TEXT:
        raise Unreadable(f"{quote(text)} is too long for one deal")
    dealt, colon, rest = narrow(text).upper().partition(":")
    if not colon:
        raise Unreadable(f"{quote(text.strip())} must start with the cards dealt, as in 10: B3 R4")
    cards = read_number(dealt.strip(), "the cards dealt", DEALT)
    words = re.findall(r"[BR][0-9]+|[^\s,]+", rest)
    melds = [word for word in words if word != "ALL"]
    for meld in melds:
        if meld not in _MELDS:
            raise Unreadable(
                f"{quote(meld)} is not a meld; a book is B3 to B5, and a run is R4 to R10"
            )
    if not 1 <= len(melds) <= MOST_MELDS:
        raise Unreadable(f"a deal has 1 to {MOST_MELDS} melds, not {len(melds)}")
    return cards, melds, "ALL" in words


def tidy_contract(text: str) -> str:
    """The deal as kcorner writes it. Raises Unreadable."""
    cards, melds, whole = _parse(text)
    return f"{cards}: {' '.join(melds)}{' all' if whole else ''}"


def read_contract(text: str, long_melds: bool = False, wild_limit: str = "any") -> Contract:
    cards, melds, whole = _parse(text)
    books, runs = (
        tuple(sorted((int(meld[1:]) for meld in melds if meld[0] == kind), reverse=True))
        for kind in _SIZES
    )
    return Contract(cards, books, runs, whole, long_melds, wild_limit)

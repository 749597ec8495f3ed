"""Contracts: the melds that a player needs to go down, and how a contract is written.

"10: B3 R4" deals ten cards each, and asks for a book of 3 and a run of 4. In "12: R4 R4 R4 all",
the word "all" means that the melds must use the whole hand, with no discard. The melds may be
in words, as `meld_words` reads them, and the cards dealt may be left out.
"""

import re
from collections import Counter
from typing import NamedTuple

from kcorner.core.cards import Card
from kcorner.core.errors import Unreadable
from kcorner.core.text import count, listing, normalise_width, quote
from kcorner.core.values import read_number
from kcorner.games.liverpool.meld_words import words_to_codes

BOOK_SIZE = 3  # The fewest cards in any book.
RUN_SIZE = 4  # The fewest cards in any run.

MOST_DEALS = 12  # The most contracts in one game.
MOST_MELDS = 4  # The most melds in one contract.
DEALT = range(7, 16)  # How many cards a contract may deal to each player.
SYNTAX = 'Write a deal as "2 books and 1 run of 7", or with its cards dealt as "13: B3 B3 R7".'

_BOOK_WORDS = [f"B{size}" for size in range(BOOK_SIZE, 6)]
_RUN_WORDS = [f"R{size}" for size in range(RUN_SIZE, 11)]
_LONGEST_TEXT = 100
_USUAL_DEALT = (10, 12)


class _MeldGroup(NamedTuple):
    """Those melds of a contract that have one kind and size, such as two runs of 5."""

    number: int
    noun: str  # "book" or "run".
    size: int | None  # None if it goes without saying, because all of that kind are the least size.


class Contract(NamedTuple):
    """What one deal asks for. `str(contract)` is in words, such as "1 book and 1 run"."""

    cards: int  # How many cards each player is dealt.
    books: tuple[int, ...]  # The size of each book, longest first.
    runs: tuple[int, ...]  # The size of each run, longest first.
    whole: bool = False  # The melds must use every card of the hand.
    # These three are copies of the house rules, so that a contract alone can judge its melds.
    long_melds: bool = False
    wild_limit: str = "any"
    wilds: frozenset[Card] = frozenset()  # No natural copy of these exists.

    @property
    def size(self) -> int:
        """The fewest cards that make the contract."""
        return sum(self.books) + sum(self.runs)

    @property
    def melds(self) -> int:
        """The number of melds."""
        return len(self.books) + len(self.runs)

    @property
    def any_length(self) -> bool:
        """Whether the melds may go down longer than their sizes."""
        return self.long_melds or self.whole

    @property
    def brief(self) -> str:
        """The contract for a narrow column: "2B 1R", or "1B 1R7" if the run has 7 cards."""
        parts = []
        for number, noun, size in self._groups():
            initial = noun[0].upper()
            parts.append(f"{number}{initial}{size or ''}")
        return " ".join(parts)

    @property
    def wild_noun(self) -> str:
        """What to call a wild card: "joker", unless other cards are wild too."""
        return "wild card" if self.wilds else "joker"

    def most_jokers(self, size: int) -> int:
        """Return how many jokers a new meld of that many cards may have, under `wild_limit`."""
        if self.wild_limit == "any":
            return size - 1
        if self.wild_limit == "half":
            return size // 2
        return 1

    def least_naturals(self, size: int) -> int:
        """Return how many natural cards a new meld of that many cards must have."""
        return size - self.most_jokers(size)

    def _groups(self) -> list[_MeldGroup]:
        """Return the melds grouped by kind and size, books first."""
        groups = []
        for noun, sizes, least in (("book", self.books, BOOK_SIZE), ("run", self.runs, RUN_SIZE)):
            all_least = set(sizes) == {least}
            for size, number in Counter(sizes).items():
                groups.append(_MeldGroup(number, noun, None if all_least else size))
        return groups

    def __str__(self) -> str:
        return listing(
            f"{count(number, noun)} of {size}" if size else count(number, noun)
            for number, noun, size in self._groups()
        )


def _parse(text: str, offered: int | None = None) -> tuple[int, list[str], bool]:
    """Split "12: r4 r4 all" into (cards dealt, meld words, whole): (12, ["R4", "R4"], True)."""
    if len(text) > _LONGEST_TEXT:
        raise Unreadable(f"{quote(text)} is too long for one deal")
    dealt, colon, typed = normalise_width(text).upper().rpartition(":")
    codes = words_to_codes(typed, BOOK_SIZE, RUN_SIZE)
    words = re.findall(r"[BR][0-9]+|[^\s,]+", codes)  # Melds may be run together, as in "B3R4".
    melds = [word for word in words if word != "ALL"]
    if unknown := [meld for meld in melds if meld not in _BOOK_WORDS + _RUN_WORDS]:
        raise Unreadable(
            f"{quote(' '.join(unknown))} is not a meld; a book is B3 to B5, and a run is R4 to "
            "R10, or write 2 books and 1 run of 7"
        )
    if not 1 <= len(melds) <= MOST_MELDS:
        raise Unreadable(f"a deal has 1 to {MOST_MELDS} melds, not {len(melds)}")
    if colon:
        cards = read_number(dealt.strip(), "the cards dealt", DEALT)
    elif offered and codes == typed:
        cards = offered  # Whoever types the codes may mean the hand to grow by buying.
    else:
        cards = _cards_for(melds, offered)
    return cards, melds, "ALL" in words


def _cards_for(melds: list[str], offered: int | None) -> int:
    """Return how many cards to deal: those offered or a usual number, if that is enough."""
    size = sum(int(meld[1:]) for meld in melds)
    if offered and offered >= size:
        return offered
    enough_to_go_down = min(size, DEALT[-1])
    return next((cards for cards in _USUAL_DEALT if cards > size), enough_to_go_down)


def _sizes(melds: list[str], letter: str) -> tuple[int, ...]:
    """Return the sizes of the meld words that start with "B", or with "R", longest first."""
    sizes = [int(meld.removeprefix(letter)) for meld in melds if meld.startswith(letter)]
    return tuple(sorted(sizes, reverse=True))


def tidy_contract(text: str, offered: int | None = None) -> str:
    """Return a typed contract in its standard spelling. Raises Unreadable.

    If the text doesn't give the cards dealt, those `offered` are, unless words ask for more.
    """
    cards, melds, whole = _parse(text, offered)
    tidy = f"{cards}: {' '.join(melds)}"
    return f"{tidy} all" if whole else tidy


def read_contract(
    text: str,
    long_melds: bool = False,
    wild_limit: str = "any",
    wilds: frozenset[Card] = frozenset(),
) -> Contract:
    """Parse a contract such as "10: B3 R4", to play under some house rules. Raises Unreadable."""
    cards, melds, whole = _parse(text)
    books = _sizes(melds, "B")
    return Contract(cards, books, _sizes(melds, "R"), whole, long_melds, wild_limit, wilds)

"""The line above the hand: how near it is to the contract, and the cards to look for."""

from collections.abc import Iterator
from enum import Enum, auto
from functools import lru_cache
from itertools import groupby
from typing import Literal, NamedTuple

from kcorner.controls.liverpool.wanted import Wanted
from kcorner.controls.liverpool.wording import book_name
from kcorner.core.cards import ACE, KING, RANKS, SUITS, SYMBOLS, Card, labels, ranks_and_cards
from kcorner.core.text import count
from kcorner.games.liverpool.finder import Nearness, Partial
from kcorner.games.liverpool.model import Pile

_MAX_CARDS_LISTED_SINGLY = 8

Tone = Literal["text", "strong", "muted", "accent", "good", "red"]
Phrase = list[tuple[str, Tone]]
"""Pieces of text, each with how it stands out."""


class _Detail(Enum):
    """How much is said of a meld that is not complete."""

    FULL = auto()  # "♣ run needs 3♣/7♣"
    BRIEF = auto()  # "♣ run: 3♣/7♣"
    NAME_AND_COUNT = auto()  # "♣ run 3/4"
    COUNT = auto()  # "3/4"


class _Needs(NamedTuple):
    """What a meld lacks."""

    words: str
    cards: set[Card]  # The cards that those words stand for.


class _ListItem(NamedTuple):
    """A part of a list of cards, such as "♥ 4–7"."""

    text: str
    all_red: bool = False


def _natural_card(partial: Partial) -> Card | None:
    """Return a card of the meld that is not wild, if it has one."""
    return next((card for card in partial.cards if not card.wild), None)


def _needs(partial: Partial) -> _Needs:
    is_run, cards, lacks = partial
    if not lacks or not _natural_card(partial):
        return _Needs("", set())
    if not is_run:
        return _Needs(f"{len(lacks)} more", {Card(lacks[0].rank, suit) for suit in SUITS})
    ranks = sorted(card.rank for card in cards)
    unbroken = ranks == list(range(ranks[0], ranks[0] + len(cards)))
    if len(lacks) == 1 and unbroken and ranks[0] > ACE:  # A card at either end completes it.
        suit = lacks[0].suit
        below = Card(ranks[0] - 1, suit)
        above = Card(ACE if ranks[-1] == KING else ranks[-1] + 1, suit)
        return _Needs(f"{below}/{above}", {below, above})
    return _Needs(labels(lacks), set(lacks))


def _describe_meld(partial: Partial, detail: _Detail) -> Phrase:
    is_run, cards, lacks = partial
    natural = _natural_card(partial)
    if natural is None:
        return [(f"no {'run' if is_run else 'book'} yet", "muted")]
    name = f"{SYMBOLS[natural.suit]} run" if is_run else book_name(natural.rank)
    if not lacks:
        return [("✓" if detail is _Detail.COUNT else f"✓ {name}", "good")]
    progress: tuple[str, Tone] = (f"{len(cards)}/{len(cards) + len(lacks)}", "text")
    if detail is _Detail.COUNT:
        return [progress]
    if detail is _Detail.NAME_AND_COUNT:
        return [(f"{name} ", "strong"), progress]
    link = ": "
    if detail is _Detail.FULL:
        link = " needs " if is_run else " need "  # A book's name is a plural.
    return [(name, "strong"), (link, "muted"), (_needs(partial).words, "text")]


def _rank_ranges(ranks: list[int]) -> str:
    """Return sorted ranks with three or more in a row as a range, such as "A 4–7 Q K"."""
    words = []
    # Ranks in a row all differ from their indices by the same amount.
    for _, in_a_row in groupby(ranks, lambda rank: rank - ranks.index(rank)):
        names = [RANKS[rank] for rank in in_a_row]
        words += [f"{names[0]}–{names[-1]}"] if len(names) > 2 else names
    return " ".join(words)


@lru_cache(maxsize=8)
def _card_lists(cards: Pile) -> list[list[_ListItem]]:
    """Return the ways to list the cards: one by one if they are few, and then by suit."""
    whole_ranks = [named.rank for named in ranks_and_cards(cards) if not named.suit]
    of_any_suit = [_ListItem(f"any {_rank_ranges(whole_ranks)}")] if whole_ranks else []
    others = [card for card in cards if card.rank not in whole_ranks]
    by_suit = []
    for suit in SUITS:
        if ranks := [card.rank for card in others if card.suit == suit]:
            text = f"{SYMBOLS[suit]} {_rank_ranges(ranks)}"
            by_suit.append(_ListItem(text, all_red=Card(ACE, suit).red))
    lists = []
    if 0 < len(others) <= _MAX_CARDS_LISTED_SINGLY:
        lists.append([_ListItem(labels(others)), *of_any_suit])
    lists.append(by_suit + of_any_suit)
    return lists


def _look_for(items: list[_ListItem]) -> Phrase:
    """Return "look for" and the list."""
    line: Phrase = []
    for text, all_red in items:
        line.append((", " if line else "look for ", "muted"))
        line += [(text, "red" if all_red else "text")]
    return line


def _wordings(near: Nearness, wanted: Wanted) -> Iterator[list[Phrase]]:
    """Yield ways to word the line, as lists of its parts, from the longest to the shortest."""

    def melds(detail: _Detail) -> list[Phrase]:
        return [_describe_meld(partial, detail) for partial in near.partials]

    named_by_melds = set[Card]().union(*(_needs(partial).cards for partial in near.partials))
    extra: list[Phrase] = []
    if wanted.extra:
        too = " too" if wanted.cards or wanted.any_pair else ""
        extra = [[(f"{wanted.extra} helps{too}", "text")]]
    wants_more = wanted.any_pair or wanted.unnamed or wanted.only_wild
    if not wants_more and named_by_melds == set(wanted.cards):
        yield melds(_Detail.FULL) + extra
        yield melds(_Detail.BRIEF) + extra
    counted_melds = melds(_Detail.NAME_AND_COUNT)
    tail = [_ListItem("any pair")] if wanted.any_pair else []
    if wanted.only_wild:
        tail.append(_ListItem("a wild card"))
    if wanted.unnamed:
        tail.append(_ListItem(f"or {count(len(wanted.unnamed), 'other')}"))
    lists = []
    if wanted.cards or tail:
        lists = [_look_for(items + tail) for items in _card_lists(wanted.cards)]
    for card_list in lists:
        yield [*counted_melds, card_list, *extra]
    for card_list in lists:
        yield [card_list, *extra]
    yield counted_melds + extra
    yield melds(_Detail.COUNT) + extra


def nearness_line(near: Nearness, wanted: Wanted, buys: int, width: int) -> Phrase:
    """Return the fullest wording of the line that fits in `width`, or else the shortest.

    `buys` is the number that the hand needs before it is big enough to go down.
    """
    if near.short and not any(partial.lacks for partial in near.partials):
        return [("Too many cards for the contract", "accent")]
    obstacles = []
    if near.short:
        obstacles.append(f"{near.short} short")
    if buys:
        obstacles.append(f"{count(buys, 'buy')} needed")
    summary = ", ".join(obstacles) or "Ready"
    for parts in _wordings(near, wanted):
        line: Phrase = [(summary, "accent")]
        for part in parts:
            line += [(" · ", "muted"), *part]
        if sum(len(text) for text, _ in line) <= width:
            break
    return line

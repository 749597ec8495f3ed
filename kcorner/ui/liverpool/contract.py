"""The line above the hand: how near it is to the contract, and every card that would help."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby

from kcorner.controls.liverpool.wanted import Wanted
from kcorner.controls.liverpool.wording import book_name
from kcorner.core.cards import ACE, JOKER, KING, RANKS, SUITS, SYMBOLS, Card, labels
from kcorner.core.text import count
from kcorner.games.liverpool.finder import Nearness, Partial
from kcorner.games.liverpool.model import Pile
from kcorner.ui.draw.canvas import width_of
from kcorner.ui.draw.look import Look
from kcorner.ui.draw.rows import Row, sentence

_MOST_SPELT_OUT = 8


def _natural(partial: Partial) -> Card | None:
    return next((card for card in partial.cards if card != JOKER), None)


def _needs(partial: Partial) -> tuple[str, set[Card]]:
    """What a meld lacks, in words, with the cards that those words stand for."""
    run, cards, lacks = partial
    if not lacks or not _natural(partial):
        return "", set()
    if not run:
        return f"{len(lacks)} more", {Card(lacks[0].rank, suit) for suit in SUITS}
    ranks = sorted(card.rank for card in cards)
    in_a_row = ranks == list(range(ranks[0], ranks[0] + len(cards)))
    if len(lacks) == 1 and in_a_row and ranks[0] > ACE:
        ends = [Card(rank, lacks[0].suit) for rank in (ranks[0] - 1, ranks[-1] % KING + 1)]
        return "/".join(map(str, ends)), set(ends)
    return labels(lacks), set(lacks)


def _meld(look: Look, partial: Partial, detail: int) -> Row:
    """From `detail` 2 up, it says what the meld needs."""
    run, cards, lacks = partial
    natural = _natural(partial)
    if natural is None:
        return [(f"no {'run' if run else 'book'} yet", look.muted)]
    name = f"{SYMBOLS[natural.suit]} run" if run else book_name(natural.rank)
    if not lacks:
        return [(f"✓ {name}" if detail else "✓", look.good)]
    share = f"{len(cards)}/{len(cards) + len(lacks)}"
    if detail < 2:
        return [(f"{name} " if detail else "", look.strong), (share, look.text)]
    verb = (" needs " if run else " need ") if detail > 2 else ": "
    return [(name, look.strong), (verb, look.muted), *sentence(look, _needs(partial)[0], look.text)]


def _ranks(ranks: list[int]) -> str:
    """Such as "A 4–7 Q K"."""
    words = []
    for _, pairs in groupby(enumerate(ranks), lambda pair: pair[1] - pair[0]):
        stretch = [RANKS[rank] for _, rank in pairs]
        words += [f"{stretch[0]}–{stretch[-1]}"] if len(stretch) > 2 else stretch
    return " ".join(words)


@lru_cache(maxsize=8)
def _lists(cards: Pile) -> list[list[tuple[str, bool]]]:
    """Ways to write the cards, the plainest first. Each part says whether it is all red."""
    whole = [rank for rank in range(ACE, KING + 1) if all(Card(rank, s) in cards for s in SUITS)]
    rest = [card for card in cards if card.rank not in whole]
    of_any_suit = [(f"any {_ranks(whole)}", False)] if whole else []
    by_suit = [
        (f"{SYMBOLS[suit]} {_ranks(ranks)}", Card(ACE, suit).red)
        for suit in SUITS
        if (ranks := [card.rank for card in rest if card.suit == suit])
    ]
    spelt_out = [[(labels(rest), False), *of_any_suit]] if 0 < len(rest) <= _MOST_SPELT_OUT else []
    return [*spelt_out, [*by_suit, *of_any_suit]]


def _look_for(look: Look, parts: list[tuple[str, bool]], complete: bool) -> Row:
    row: Row = []
    for text, red in parts:
        row.append((", " if row else "look for ", look.muted))
        row += [(text, look.red_in(look.text))] if red else sentence(look, text, look.text)
    return row if complete else [*row, (" at least", look.muted)]


def _wordings(look: Look, near: Nearness, wanted: Wanted) -> Iterator[list[Row]]:
    """The fullest first. None names some of the cards that would help without the others."""

    def melds(detail: int) -> list[Row]:
        return [_meld(look, partial, detail) for partial in near.partials]

    named = {card for partial in near.partials for card in _needs(partial)[1]}
    if wanted.complete and named == set(wanted.cards):
        yield melds(3)
        yield melds(2)
    if not wanted.cards:
        yield melds(1)
        yield melds(0)
        return
    lists = [_look_for(look, parts, wanted.complete) for parts in _lists(wanted.cards)]
    for shown in (melds(1), []):
        yield from ([*shown, cards] for cards in lists)
    number = f"{len(wanted.cards)}{'' if wanted.complete else ' or more'}"
    counted = [(f"{number} different cards would help", look.text)]
    yield [*melds(1), counted]
    yield [counted]


def nearness_row(look: Look, near: Nearness, wanted: Wanted, buys: int, width: int) -> Row:
    """`buys` are those that the hand needs before it is big enough to go down."""
    state = [f"{near.short} short"] if near.short else []
    if buys:
        state.append(f"{count(buys, 'buy')} needed")
    head = ", ".join(state) or "Ready", look.accent
    if near.short and not any(partial.lacks for partial in near.partials):
        return [("Too many cards for the contract", look.accent)]
    for parts in _wordings(look, near, wanted):
        row: Row = [head, *(span for part in parts for span in [(" · ", look.muted), *part])]
        if sum(width_of(text) for text, _ in row) <= width:
            break
    return row

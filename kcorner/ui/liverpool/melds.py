"""A meld as rows of inked text, at whatever size there is room for."""

from enum import IntEnum
from itertools import groupby
from typing import NamedTuple

from kcorner.core.cards import RANKS, SYMBOLS, Card
from kcorner.presentation.cards import Tint
from kcorner.presentation.liverpool.player_areas import TintedMeld
from kcorner.ui.draw.cards import INLINE_CARD_WIDTH, symbol
from kcorner.ui.draw.look import Look
from kcorner.ui.draw.rows import Row

_MIN_CARD_WIDTH = 2
_TEXT_ROWS = 2  # The rank, and the suit under it.


class Squeeze(IntEnum):
    """How far a meld is narrowed to fit."""

    WHOLE = 0
    NARROW = 1  # Every card shows, with less space between them.
    ABRIDGED = 2  # Only the cards that decide a lay-off show.


class _ShownCard(NamedTuple):
    """A card of a meld, or an ellipsis that stands for several, as it is written."""

    card: Card
    tint: Tint
    rank: str
    suit: str

    def as_ellipsis(self) -> "_ShownCard":
        return self._replace(rank="…", suit="")

    @property
    def in_two_rows(self) -> list[str]:
        """Its rank over its suit. A wild two has what it stands for over what it is."""
        if self.card.printed_code:
            return [self.rank + self.suit, str(self.card)]
        return [self.rank, self.suit]

    def in_one_row(self, squeeze: Squeeze) -> str:
        """Return its rank and suit. A wild two says what it is too, as "2♠=7★", if it has room."""
        name = self.rank + self.suit
        has_room = squeeze != Squeeze.ABRIDGED
        return f"{self.card}={name}" if self.card.printed_code and has_room else name


def _shown_cards(tinted: TintedMeld) -> list[_ShownCard]:
    """Return a meld's cards. A wild one shows the rank that it stands for, and a star as suit."""
    meld = tinted.meld
    return [
        _ShownCard(card, tint, RANKS[face.rank], symbol(card))
        for card, face, tint in zip(meld.cards, meld.faces, tinted.tints, strict=True)
    ]


def _abridge_book(cards: list[_ShownCard]) -> list[_ShownCard]:
    """Return the first card that is not wild and an ellipsis, tinted as the newest change is."""
    newest = next((shown for shown in reversed(cards) if shown.tint != "plain"), cards[0])
    natural = next((shown for shown in cards if not shown.card.wild), cards[0])
    first = natural._replace(tint=newest.tint)
    return [first, first.as_ellipsis()]


def _abridge_run(cards: list[_ShownCard]) -> list[_ShownCard]:
    """Return the ends and the wild cards, with an ellipsis for each stretch between them."""
    first, *middle, last = cards
    kept = [first]
    for are_wild, group in groupby(middle, lambda shown: shown.card.wild):
        stretch = list(group)
        kept += stretch if are_wild else [stretch[-1].as_ellipsis()]
    return [*kept, last]


def _one_line_texts(cards: list[_ShownCard], run_suit: str, squeeze: Squeeze) -> list[str]:
    """Return each card's text for a meld that is one row high. A book has no `run_suit`."""
    names = [shown.in_one_row(squeeze) for shown in cards]
    if squeeze == Squeeze.WHOLE:
        first, *rest = names
        return [first.rjust(INLINE_CARD_WIDTH), *(f" {name}" for name in rest)]
    if not run_suit:
        return names
    # A squeezed run names its suit once, at the end.
    *ranks, last = [shown.in_one_row(squeeze) if shown.card.wild else shown.rank for shown in cards]
    gap = " " if squeeze == Squeeze.NARROW else ""
    texts = []
    for rank, following in zip(ranks, cards[1:], strict=True):
        runs_together = rank.isalnum() and following.card.wild  # 7 and a wild 8 would read as 78.
        texts.append(rank + (" " if runs_together else gap))
    return [*texts, last + SYMBOLS[run_suit]]


def meld_rows(look: Look, tinted: TintedMeld, height: int, squeeze: Squeeze) -> list[Row]:
    """Return the `height` rows of a meld's picture."""
    cards = _shown_cards(tinted)
    run_suit = tinted.meld.suit
    if squeeze == Squeeze.ABRIDGED:
        cards = _abridge_run(cards) if run_suit else _abridge_book(cards)
    inks = [look.face(shown.card, shown.tint) for shown in cards]
    if not look.solid:  # With no faces to colour, a tint is shown by an underline.
        inks = [
            ink._replace(underline=shown.tint != "plain")
            for ink, shown in zip(inks, cards, strict=True)
        ]
    if height == 1:
        return [list(zip(_one_line_texts(cards, run_suit, squeeze), inks, strict=True))]

    whole = squeeze == Squeeze.WHOLE
    blank_rows = height - _TEXT_ROWS
    rows: list[Row] = [[] for _ in range(height)]
    for index, (shown, ink) in enumerate(zip(cards, inks, strict=True)):
        width = 1 if shown.rank == "…" else _MIN_CARD_WIDTH
        if whole:
            width += blank_rows  # A taller card is wider too.
        texts = shown.in_two_rows + [""] * blank_rows
        width = max(width, *map(len, texts))
        # A ten or a wild two fills its card, so even a squeezed one needs a seam before the next.
        needs_seam = whole or len(texts[0]) > 1
        for row, text in zip(rows, texts, strict=True):
            row.append((text.ljust(width), ink))
            if needs_seam and index < len(cards) - 1:
                row.append(("▕", look.edge(shown.tint)))
    return rows

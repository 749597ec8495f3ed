"""A meld as rows of inked text, at whatever size there is room for."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from kcorner.core.cards import JOKER, RANKS, SYMBOLS, Card
from kcorner.games.liverpool.model import Meld
from kcorner.ui.draw.cards import CHIP
from kcorner.ui.draw.look import Look, Tint
from kcorner.ui.draw.rows import Row

WHOLE, NARROW, ABRIDGED = range(3)
"""How far a meld is squeezed. Abridged, it keeps only what decides a lay-off."""


class Tabled(NamedTuple):
    number: int  # From 0.
    meld: Meld
    tints: tuple[Tint, ...]


class _Cell(NamedTuple):
    card: Card
    tint: Tint
    rank: str
    suit: str


def _cells(tabled: Tabled) -> list[_Cell]:
    """A joker shows the rank that it stands for, and a star for its suit."""
    meld = tabled.meld
    return [
        _Cell(card, tint, RANKS[face.rank], "★" if card == JOKER else SYMBOLS[card.suit])
        for card, face, tint in zip(meld.cards, meld.faces, tabled.tints, strict=True)
    ]


def _abridged(cells: list[_Cell], run: bool) -> Iterator[_Cell]:
    """A book is its first card. A run is its ends and its jokers."""
    if not run:
        tint = next((cell for cell in cells[::-1] if cell.tint != "plain"), cells[0]).tint
        natural = next((cell for cell in cells if cell.card != JOKER), cells[0])
        yield natural._replace(tint=tint)
        yield natural._replace(tint=tint, rank="…", suit="")
        return
    yield cells[0]
    for wild, stretch in groupby(cells[1:-1], lambda cell: cell.card == JOKER):
        inner = list(stretch)
        yield from inner if wild else [inner[-1]._replace(rank="…", suit="")]
    yield cells[-1]


def _one_line(cells: list[_Cell], suit: str, squeeze: int) -> list[str]:
    if squeeze == WHOLE:
        first, *rest = [cell.rank + cell.suit for cell in cells]
        return [first.rjust(CHIP), *(f" {text}" for text in rest)]
    if not suit:
        return [cell.rank + cell.suit for cell in cells]
    # A run names its suit once, at the end.
    *most, last = [f"{cell.rank}★" if cell.card == JOKER else cell.rank for cell in cells]
    return [*(f"{text} " if squeeze == NARROW else text for text in most), last + SYMBOLS[suit]]


def meld_rows(look: Look, tabled: Tabled, height: int, squeeze: int) -> list[Row]:
    cells = _cells(tabled)
    run = bool(tabled.meld.suit)
    if squeeze == ABRIDGED:
        cells = list(_abridged(cells, run))
    line = _one_line(cells, tabled.meld.suit, squeeze)
    rows: list[Row] = [[] for _ in range(height)]
    for at, cell in enumerate(cells):
        ink = look.face(cell.card, cell.tint)
        if not look.solid:
            ink = ink._replace(underline=cell.tint != "plain")
        if height == 1:
            rows[0].append((line[at], ink))
            continue
        width = max(len(cell.rank), len(cell.suit), 1 if cell.rank == "…" else 2)
        seam = not squeeze or cell.rank == "10"
        for row, text in zip(rows, (cell.rank, cell.suit, "", ""), strict=False):
            row.append((text.ljust(width + (0 if squeeze else height - 2)), ink))
            if seam and at < len(cells) - 1:
                row.append(("▕", look.edge(cell.tint)))
    return rows

"""A meld as rows of inked text, at whatever size there is room for."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from kcorner.cards import JOKER, RANKS, SYMBOLS, Card
from kcorner.games.liverpool.model import Meld
from kcorner.ui.draw.look import Look, Tint
from kcorner.ui.draw.rows import Row

SQUEEZES = range(3)
"""0 gives each card its room, 1 narrows them, and 2 keeps only what decides a lay-off."""


class Tabled(NamedTuple):
    index: int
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
    """A book is its rank and size. A run is its ends and its jokers."""
    tint = next((cell.tint for cell in cells[::-1] if cell.tint != "plain"), "plain")
    if not run:
        yield _Cell(Card(1, "S"), tint, cells[0].rank, f"×{len(cells)}")
        return
    yield cells[0]
    for wild, stretch in groupby(cells[1:-1], lambda cell: cell.card == JOKER):
        inner = list(stretch)
        yield from inner if wild else [inner[-1]._replace(rank="…", suit="")]
    yield cells[-1]


def _line(cell: _Cell, squeeze: int, run: bool, last: bool) -> str:
    if not squeeze:
        return f"{cell.rank}{cell.suit}".rjust(3)
    suit = cell.suit if last or not run or cell.card == JOKER else ""
    return cell.rank + suit + " " * (squeeze == 1 and run and not last)


def meld_rows(look: Look, tabled: Tabled, height: int, squeeze: int) -> list[Row]:
    cells, run = _cells(tabled), bool(tabled.meld.suit)
    if squeeze == SQUEEZES[-1]:
        cells = list(_abridged(cells, run))
    # One line names a run's suit once, on its last natural card.
    named = max((at for at, cell in enumerate(cells) if cell.suit not in ("★", "")), default=-1)
    rows: list[Row] = [[] for _ in range(height)]
    for at, cell in enumerate(cells):
        ink = look.face(cell.card, cell.tint)
        if not look.solid:
            ink = ink._replace(underline=cell.tint != "plain")
        if height == 1:
            text = _line(cell, squeeze, run, at == named)
            rows[0].append((text + SYMBOLS[tabled.meld.suit] * (named < 0 and at > 0), ink))
            continue
        width = max(len(cell.rank), len(cell.suit), 1 if cell.rank == "…" else 2)
        seam = not squeeze or cell.rank == "10"
        for row, text in zip(rows, (cell.rank, cell.suit, ""), strict=False):
            row.append((text.ljust(width + (height > 2 and not squeeze)), ink))
            if seam and at < len(cells) - 1:
                row.append(("▕", look.edge(cell.tint)) if look.solid else (" ", look.felt))
    return rows

"""A grid of cells for a painter to fill."""

import unicodedata
from collections.abc import Callable, Hashable, Sequence
from copy import copy
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from rich.cells import get_character_cell_size

from kcorner.core.text import printable


class Ink(NamedTuple):
    """The style of a cell. Colours are spelt as Rich does; "default" is the terminal's own."""

    fg: str = "default"
    bg: str = "default"
    bold: bool = False
    dim: bool = False
    underline: bool = False
    reverse: bool = False


class Rect(NamedTuple):
    """A rectangle of cells. `right` and `bottom` are just outside it."""

    x: int
    y: int
    w: int
    h: int

    @property
    def right(self) -> int:
        return self.x + self.w

    @property
    def bottom(self) -> int:
        return self.y + self.h

    def inset(self, across: int = 1, down: int = 1) -> "Rect":
        """Return what is inside margins of that size, which is empty if they take all the room."""
        width = max(0, self.w - 2 * across)
        height = max(0, self.h - 2 * down)
        return Rect(self.x + across, self.y + down, width, height)

    def split_top(self, rows: int) -> tuple["Rect", "Rect"]:
        """Return the first rows, and the rest."""
        return self._replace(h=rows), self._replace(y=self.y + rows, h=self.h - rows)

    def split_left(self, columns: int) -> tuple["Rect", "Rect"]:
        """Return the first columns, and the rest."""
        return self._replace(w=columns), self._replace(x=self.x + columns, w=self.w - columns)

    def centred(self, w: int, h: int) -> "Rect":
        """Return a rectangle of that size in the middle of this one, cut down if need be."""
        w = min(w, self.w)
        h = min(h, self.h)
        return Rect(self.x + (self.w - w) // 2, self.y + (self.h - h) // 2, w, h)

    def holds(self, x: int, y: int) -> bool:
        return self.x <= x < self.right and self.y <= y < self.bottom


class Button(NamedTuple):
    """A place that can be clicked. One with a `spot` can also be dragged from, or dropped on."""

    rect: Rect
    on_click: Callable[[], object] | None
    spot: Hashable | None = None  # The game's name for what lies there, such as a card.


# Each group of symbols, and the character that stands for them on a terminal with only ASCII.
_ASCII_GROUPS = {
    "♠": "S", "♥": "H", "♣": "C", "♦": "D", "─╌–—−·": "-", "│╎▏▕": "|", "━═": "=",
    "╭╮╰╯├┤┬┴┼┌┐└┘": "+", "┃┏┓┗┛█▓": "#", "║╔╗╚╝•●◆★": "*", "░▒": ":", "▶→›»": ">",
    "◀←‹«": "<", "▲↑": "^", "▼↓": "v", "…": "~", "×": "x", "✓": "+",
    "▁▂": "_", "▃▄": "-", "▅▆": "=", "▇": "#", "▀": '"',
    "’‘": "'", "“”": '"', "±": "~", "○◇": "o", "▎▍▌▋▊▉▐": "|", "▔╸╺": "-",
}  # fmt: skip
_ASCII = {char: plain for chars, plain in _ASCII_GROUPS.items() for char in chars}
_JOINERS = "\u200d\ufe0f"  # Terminals disagree about the width of what these join.


def _in_ascii(char: str) -> str:
    """Return a symbol's stand-in, a letter without its accent, or else a question mark."""
    plain = _ASCII.get(char) or unicodedata.normalize("NFKD", char)[0]
    return plain if plain.isascii() else "?"


@lru_cache(maxsize=2048)
def cells_of(text: str, ascii_only: bool = False) -> tuple[str, ...]:
    """Return one string for each cell that the text fills. A wide character's second is empty."""
    cells: list[str] = []
    for char in printable(text):
        size = get_character_cell_size(char)
        if ascii_only:
            cells += _in_ascii(char) * size
        elif size == 1:
            cells.append(char)
        elif size == 2:
            cells += [char, ""]
        elif cells and char not in _JOINERS:
            # An accent shares the cell of the character before it.
            last = -1 if cells[-1] else -2
            cells[last] += char
    return tuple(cells)


def width_of(text: str) -> int:
    return len(cells_of(text))


def fit(text: str, width: int) -> str:
    """Return the text, cut with an ellipsis if it is wider than that."""
    cells = cells_of(text)
    if len(cells) <= width:
        return text
    if width < 1:
        return ""
    return "".join(cells[: _safe_cut(cells, width - 1)]) + "…"


def _safe_cut(cells: tuple[str, ...], end: int) -> int:
    """Return `end`, or one less if a cut there would go through a wide character."""
    return end - 1 if end < len(cells) and not cells[end] else end


@lru_cache(maxsize=1024)
def wrap(text: str, width: int, indent: int = 0) -> tuple[str, ...]:
    """Return the text as lines of at most `width` cells, all but the first indented."""
    lines = [""]
    for word in text.split(" "):
        joined = f"{lines[-1]} {word}" if lines[-1] else word
        if width_of(joined) <= max(0, width):
            lines[-1] = joined
            continue
        if not lines[-1]:
            lines.pop()
        # A long word, such as a path, is broken and not cut.
        cells = cells_of(word)
        while cells:
            margin = indent if lines else 0
            end = _safe_cut(cells, max(2, width - margin))
            lines.append(" " * margin + "".join(cells[:end]))
            cells = cells[end:]
    return tuple(lines) or ("",)


class Canvas:
    """A grid of cells, each with a character and an ink, and the places that can be clicked.

    Everything is clipped at the edges, and text is never read as markup or escape codes.
    """

    def __init__(self, width: int, height: int, ink: Ink, ascii_only: bool = False) -> None:
        self.width = width
        self.height = height
        self.size = (width, height)
        self.area = Rect(0, 0, width, height)
        self.chars = [[" "] * width for _ in range(height)]
        """The rows of cells. A wide character's second cell holds the empty string."""
        self.inks = [[ink] * width for _ in range(height)]
        self.buttons: list[Button] = []
        self.cursor: tuple[int, int] | None = None
        """Where the selection is, for a terminal's own cursor."""
        self.ascii_only = ascii_only

    def copy(self) -> "Canvas":
        duplicate = copy(self)
        duplicate.chars = [row[:] for row in self.chars]
        duplicate.inks = [row[:] for row in self.inks]
        return duplicate

    def text(self, x: int, y: int, text: str, ink: Ink, width: int | None = None) -> int:
        """Write at most `width` cells, and return the column after them."""
        cells = cells_of(text if width is None else fit(text, width), self.ascii_only)
        after = x + len(cells)
        start = max(x, 0)
        end = min(after, self.width)
        if start >= end or not 0 <= y < self.height:
            return after
        visible = list(cells[start - x : end - x])
        # An edge of the canvas may have cut a wide character in half.
        if not visible[0]:
            visible[0] = " "
        if end < after and not cells[end - x]:
            visible[-1] = " "
        self._put(start, y, visible, ink)
        return after

    def _put(self, x: int, y: int, cells: Sequence[str], ink: Ink) -> None:
        """Replace some cells of a row, and blank what is left of any wide character under them."""
        row = self.chars[y]
        end = x + len(cells)
        if not row[x]:
            row[x - 1] = " "
        if end < self.width and not row[end]:
            row[end] = " "
        row[x:end] = cells
        self.inks[y][x:end] = [ink] * len(cells)

    def right(self, end: int, y: int, text: str, ink: Ink) -> int:
        """Write so as to finish before the column `end`, and return the first column."""
        x = end - width_of(text)
        self.text(x, y, text, ink)
        return x

    def centre(self, rect: Rect, y: int, text: str, ink: Ink) -> None:
        """Write on row `y`, in the middle of the rectangle's columns."""
        margin = max(0, rect.w - width_of(text)) // 2
        self.text(rect.x + margin, y, text, ink, rect.w)

    def fill(self, rect: Rect, ink: Ink, char: str = " ") -> None:
        start = max(rect.x, 0)
        end = min(rect.right, self.width)
        if start >= end:
            return
        cells = cells_of(char, self.ascii_only) * (end - start)
        for y in range(max(rect.y, 0), min(rect.bottom, self.height)):
            self._put(start, y, cells, ink)

    def outline(self, rect: Rect, ink: Ink, lines: str = "╭─╮│╰╯") -> None:
        """Draw a frame on the rectangle's outermost cells, with the six characters of `lines`."""
        top_left, across, top_right, down, bottom_left, bottom_right = tuple(lines)
        edge = across * (rect.w - 2)
        self.text(rect.x, rect.y, top_left + edge + top_right, ink)
        for x in (rect.x, rect.right - 1):
            self.fill(Rect(x, rect.y + 1, 1, rect.h - 2), ink, down)
        self.text(rect.x, rect.bottom - 1, bottom_left + edge + bottom_right, ink)

    def paste(self, x: int, y: int, other: "Canvas", width: int | None = None) -> None:
        """Copy another canvas onto this one: all of it, or its first `width` columns."""
        start = max(x, 0)
        end = min(x + (width or other.width), self.width)
        if start >= end:
            return
        for row in range(max(y, 0), min(y + other.height, self.height)):
            self.chars[row][start:end] = other.chars[row - y][start - x : end - x]
            self.inks[row][start:end] = other.inks[row - y][start - x : end - x]

    def button(
        self, rect: Rect, on_click: Callable[[], object] | None, spot: Hashable | None = None
    ) -> None:
        """Make a rectangle a `Button`. Later buttons lie on top of earlier ones."""
        self.buttons.append(Button(rect, on_click, spot))

    def button_at(self, x: int, y: int) -> Button | None:
        """Return the topmost button on that cell."""
        return next((button for button in reversed(self.buttons) if button.rect.holds(x, y)), None)

    def rows_unlike(self, other: "Canvas") -> list[int]:
        """Return the numbers of the rows that differ from those of a canvas of the same size."""
        return [
            y
            for y in range(self.height)
            if self.chars[y] != other.chars[y] or self.inks[y] != other.inks[y]
        ]

    def runs(self, y: int, start: int, end: int) -> list[tuple[int, str, Ink]]:
        """Return a stretch of one row as (column, text, ink), split where the ink changes."""
        chars = self.chars[y]
        found = []
        for ink, cells in groupby(self.inks[y][start:end]):
            after = start + len(list(cells))
            found.append((start, "".join(chars[start:after]), ink))
            start = after
        return found

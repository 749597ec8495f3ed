"""A grid of cells for a painter to fill."""

import unicodedata
from collections.abc import Callable
from copy import copy
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from rich.cells import get_character_cell_size

from kcorner.core.text import printable


class Ink(NamedTuple):
    """Colours are spelt as Rich spells them; "default" is the terminal's own."""

    fg: str = "default"
    bg: str = "default"
    bold: bool = False
    dim: bool = False
    underline: bool = False
    reverse: bool = False


class Rect(NamedTuple):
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
        """It is empty, and never inside out, if the margins take all the room."""
        width = max(0, self.w - 2 * across)
        height = max(0, self.h - 2 * down)
        return Rect(self.x + across, self.y + down, width, height)

    def split_top(self, rows: int) -> tuple["Rect", "Rect"]:
        return self._replace(h=rows), self._replace(y=self.y + rows, h=self.h - rows)

    def split_left(self, columns: int) -> tuple["Rect", "Rect"]:
        return self._replace(w=columns), self._replace(x=self.x + columns, w=self.w - columns)

    def centred(self, w: int, h: int) -> "Rect":
        w = min(w, self.w)
        h = min(h, self.h)
        return Rect(self.x + (self.w - w) // 2, self.y + (self.h - h) // 2, w, h)

    def holds(self, x: int, y: int) -> bool:
        return self.x <= x < self.right and self.y <= y < self.bottom


_ASCII = {
    char: plain
    for chars, plain in {
        "♠": "S", "♥": "H", "♣": "C", "♦": "D", "─╌–—−·": "-", "│╎▏▕": "|", "━═": "=",
        "╭╮╰╯├┤┬┴┼┌┐└┘": "+", "┃┏┓┗┛█▓": "#", "║╔╗╚╝•●◆★": "*", "░▒": ":", "▶→›»": ">",
        "◀←‹«": "<", "▲↑": "^", "▼↓": "v", "…": "~", "×": "x", "✓": "+",
        "▁▂": "_", "▃▄": "-", "▅▆": "=", "▇": "#", "▀": '"',
        "’‘": "'", "“”": '"', "±": "~", "○◇": "o", "▎▍▌▋▊▉▐": "|", "▔╸╺": "-",
    }.items()
    for char in chars
}  # fmt: skip
_JOINERS = "\u200d\ufe0f"  # Terminals disagree about the width of what these join.


def _in_ascii(char: str) -> str:
    plain = _ASCII.get(char) or unicodedata.normalize("NFKD", char)[0]
    return plain if plain.isascii() else "?"


@lru_cache(maxsize=2048)
def cells_of(text: str, ascii_only: bool = False) -> tuple[str, ...]:
    """One string for each cell that the text fills. A wide character's second cell is empty."""
    cells: list[str] = []
    for char in printable(text):
        size = get_character_cell_size(char)
        if size and ascii_only:
            cells += _in_ascii(char) * size
        elif size:
            cells += (char, "")[:size]
        elif cells and not ascii_only and char not in _JOINERS:
            cells[-1 if cells[-1] else -2] += char
    return tuple(cells)


def width_of(text: str) -> int:
    return len(cells_of(text))


def fit(text: str, width: int) -> str:
    """The text, cut with an ellipsis if it is wider than that."""
    cells = cells_of(text)
    if len(cells) <= width:
        return text
    if width < 1:
        return ""
    return "".join(cells[: width - 1 if cells[width - 1] else width - 2]) + "…"


@lru_cache(maxsize=1024)
def wrap(text: str, width: int, indent: int = 0) -> tuple[str, ...]:
    """Lines of at most `width` cells, all but the first indented."""
    lines = [""]
    for word in text.split(" "):
        joined = f"{lines[-1]} {word}" if lines[-1] else word
        if width_of(joined) <= width:
            lines[-1] = joined
            continue
        if not lines[-1]:
            lines.pop()
        # A long word, such as a path, is broken and not cut.
        cells = cells_of(word)
        while cells:
            margin = indent if lines else 0
            end = max(2, width - margin)
            end -= cells[end : end + 1] == ("",)  # Not through a wide character.
            lines.append(" " * margin + "".join(cells[:end]))
            cells = cells[end:]
    return tuple(lines) or ("",)


class Canvas:
    """Everything is clipped at the edges, and text is never read as markup or escape codes."""

    def __init__(self, width: int, height: int, ink: Ink, ascii_only: bool = False) -> None:
        self.width = width
        self.height = height
        self.size = (width, height)
        self.area = Rect(0, 0, width, height)
        self.chars = [[" "] * width for _ in range(height)]
        self.inks = [[ink] * width for _ in range(height)]
        self.buttons: list[tuple[Rect, Callable[[], object]]] = []
        self.cursor: tuple[int, int] | None = None
        """Where the selection is, for a terminal's own cursor."""
        self.ascii_only = ascii_only

    def copy(self) -> "Canvas":
        twin = copy(self)
        twin.chars = [row[:] for row in self.chars]
        twin.inks = [row[:] for row in self.inks]
        return twin

    def text(self, x: int, y: int, text: str, ink: Ink, width: int | None = None) -> int:
        """Write at most `width` cells, and return the column after them."""
        cells = cells_of(text if width is None else fit(text, width), self.ascii_only)
        after = x + len(cells)
        start = max(x, 0)
        end = min(after, self.width)
        if start >= end or not 0 <= y < self.height:
            return after
        row = self.chars[y]
        if not row[start]:
            row[start - 1] = " "
        row[start:end] = cells[start - x : end - x]
        self.inks[y][start:end] = [ink] * (end - start)
        # Never leave half of a wide character.
        if not row[start]:
            row[start] = " "
        if end < after and not cells[end - x]:
            row[end - 1] = " "
        if end < self.width and not row[end]:
            row[end] = " "
        return after

    def right(self, end: int, y: int, text: str, ink: Ink) -> int:
        """Write so as to finish before the column `end`, and return the first column."""
        x = end - width_of(text)
        self.text(x, y, text, ink)
        return x

    def centre(self, rect: Rect, y: int, text: str, ink: Ink) -> None:
        self.text(rect.x + max(0, rect.w - width_of(text)) // 2, y, text, ink, rect.w)

    def fill(self, rect: Rect, ink: Ink, char: str = " ") -> None:
        start = max(rect.x, 0)
        end = min(rect.right, self.width)
        if start >= end:
            return
        chars = cells_of(char, self.ascii_only) * (end - start)
        inks = [ink] * (end - start)
        for y in range(max(rect.y, 0), min(rect.bottom, self.height)):
            row = self.chars[y]
            if not row[start]:
                row[start - 1] = " "
            row[start:end] = chars
            self.inks[y][start:end] = inks
            if end < self.width and not row[end]:
                row[end] = " "

    def outline(self, rect: Rect, ink: Ink, lines: str = "╭─╮│╰╯") -> None:
        top_left, across, top_right, down, bottom_left, bottom_right = tuple(lines)
        edge = across * (rect.w - 2)
        self.text(rect.x, rect.y, top_left + edge + top_right, ink)
        for x in (rect.x, rect.right - 1):
            self.fill(Rect(x, rect.y + 1, 1, rect.h - 2), ink, down)
        self.text(rect.x, rect.bottom - 1, bottom_left + edge + bottom_right, ink)

    def paste(self, x: int, y: int, other: "Canvas", width: int | None = None) -> None:
        """A picture that was painted once, to be used many times: its first `width` columns."""
        start = max(x, 0)
        end = min(x + (width or other.width), self.width)
        for row in range(max(y, 0), min(y + other.height, self.height)) if start < end else ():
            self.chars[row][start:end] = other.chars[row - y][start - x : end - x]
            self.inks[row][start:end] = other.inks[row - y][start - x : end - x]

    def button(self, rect: Rect, on_click: Callable[[], object]) -> None:
        """Later buttons lie on top of earlier ones."""
        self.buttons.append((rect, on_click))

    def rows_unlike(self, other: "Canvas") -> list[int]:
        """Return the numbers of the rows that differ from those of a canvas of the same size."""
        return [
            y
            for y in range(self.height)
            if self.chars[y] != other.chars[y] or self.inks[y] != other.inks[y]
        ]

    def runs(self, y: int, start: int, end: int) -> list[tuple[int, str, Ink]]:
        """A stretch of one row as (column, text, ink), split where the ink changes."""
        chars = self.chars[y]
        found = []
        for ink, cells in groupby(self.inks[y][start:end]):
            after = start + len(list(cells))
            found.append((start, "".join(chars[start:after]), ink))
            start = after
        return found

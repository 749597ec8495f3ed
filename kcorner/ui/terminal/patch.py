"""The fewest bytes that turn one frame into the next.

Textual redraws a changed line from its widget's left edge and restates the style of every run,
which is 1 to 10 KB for a cursor move, against a budget of 700 B.
"""

import re
from functools import lru_cache
from itertools import compress, count, pairwise
from operator import ne
from typing import NamedTuple

from rich.color import Color, ColorSystem

from kcorner.ui.draw.canvas import Canvas, Ink
from kcorner.ui.draw.look import Depth

_SYSTEMS = {"truecolor": ColorSystem.TRUECOLOR, "256": ColorSystem.EIGHT_BIT}
_ATTRIBUTE_CODES = {"bold": "1", "dim": "2", "underline": "4", "reverse": "7"}
_RESET_INK = "\x1b[m"
_CURSOR_JUMP = 7  # The bytes that a jump costs. A shorter gap is cheaper to write over.
# Terminals disagree about the width of anything but ASCII and the table's own signs.
_UNSURE_WIDTH = re.compile("[^ -~·×±–—‘’“”•…‹›«»←-↓−─-◿★♠♣♥♦✓]")


class _Span(NamedTuple):
    """Columns of one row, from `start` up to but not including `end`."""

    start: int
    end: int


def patch(old: Canvas, new: Canvas, depth: Depth) -> str:
    """Return the codes that change a terminal which shows `old` so that it shows `new`."""
    codes = ""
    runs_by_ink: dict[Ink, list[tuple[int, int, str]]] = {}
    for y in range(new.height):
        spans = _changed_spans(old, new, y)
        if _has_unsure_width(old, y, spans) or _has_unsure_width(new, y, spans):
            codes += _whole_row(new, y, depth)
            continue
        for start, end in spans:
            for x, text, ink in new.runs(y, start, end):
                runs_by_ink.setdefault(ink, []).append((x, y, text))
    codes += _runs_ink_by_ink(runs_by_ink, depth)
    return codes + _RESET_INK if codes else ""


@lru_cache(maxsize=512)
def colour_at(name: str, depth: Depth) -> Color:
    """Return the nearest colour that a terminal of this depth has."""
    if depth == "none":
        return Color.default()
    return Color.parse(name).downgrade(_SYSTEMS.get(depth, ColorSystem.STANDARD))


def move_cursor(x: int, y: int) -> str:
    """Return the code that puts the cursor in a cell, counted from 0."""
    return f"\x1b[{y + 1};{x + 1}H"


def _shortest_move(cursor: tuple[int, int] | None, x: int, y: int) -> str:
    """Return a short code that takes the cursor to a cell. `cursor` is its place, if known."""
    if cursor:
        cursor_x, cursor_y = cursor
        if cursor_y == y and cursor_x < x:
            return f"\x1b[{x - cursor_x}C"
    return move_cursor(x, y) if x else f"\x1b[{y + 1}H"


def _attribute_codes(ink: Ink) -> set[str]:
    return {code for name, code in _ATTRIBUTE_CODES.items() if getattr(ink, name)}


@lru_cache(maxsize=2048)
def _switch_ink(old: Ink, new: Ink, depth: Depth) -> str:
    """Return the code that changes from one ink to another, naming only what differs."""
    codes = []
    if _attribute_codes(old) - _attribute_codes(new):  # An attribute is turned off by a reset.
        old = Ink()
        codes.append("0")
    codes += sorted(_attribute_codes(new) - _attribute_codes(old))
    if new.fg != old.fg:
        codes += colour_at(new.fg, depth).get_ansi_codes(foreground=True)
    if new.bg != old.bg:
        codes += colour_at(new.bg, depth).get_ansi_codes(foreground=False)
    return f"\x1b[{';'.join(codes)}m" if codes else ""


def _same_blank(one: Ink, other: Ink) -> bool:
    """Return whether a space looks the same in both inks."""
    marked = one.reverse or one.underline or other.reverse or other.underline
    return one.bg == other.bg and not marked


def _changed_spans(old: Canvas, new: Canvas, y: int) -> list[_Span]:
    """Return the stretches of a row that must be written again."""
    chars = new.chars[y]
    inks = new.inks[y]
    old_chars = old.chars[y]
    old_inks = old.inks[y]
    if chars == old_chars and inks == old_inks:
        return []
    # This finds the changed columns with no Python loop over the others.
    differs = map(ne, zip(chars, inks, strict=True), zip(old_chars, old_inks, strict=True))
    changed_columns = compress(count(), differs)

    starts: list[int] = []
    ends: list[int] = []
    for x in changed_columns:
        if chars[x] == old_chars[x] == " " and _same_blank(inks[x], old_inks[x]):
            continue
        if ends and (ends[-1] == x or _is_cheap_gap(inks, ends[-1], x)):
            ends[-1] = x + 1
        else:
            starts.append(x if chars[x] else x - 1)  # An empty cell is half of a wide character.
            ends.append(x + 1)
    return list(map(_Span, starts, ends))


def _is_cheap_gap(inks: list[Ink], start: int, end: int) -> bool:
    """Return whether writing unchanged cells again costs less than jumping over them."""
    gap = end - start
    return gap < _CURSOR_JUMP and inks[start - 1 : end] == [inks[end]] * (gap + 1)


def _has_unsure_width(canvas: Canvas, y: int, spans: list[_Span]) -> bool:
    chars = canvas.chars[y]
    return any(_UNSURE_WIDTH.search("".join(chars[start:end])) for start, end in spans)


def _runs_ink_by_ink(runs_by_ink: dict[Ink, list[tuple[int, int, str]]], depth: Depth) -> str:
    """Write runs of (x, y, text) one ink at a time, as changing ink costs more than a jump."""
    codes = ""
    pen = Ink()
    cursor = None
    for ink in sorted(runs_by_ink, key=lambda ink: (ink.bg, ink.fg, ink)):
        codes += _switch_ink(pen, ink, depth)
        pen = ink
        for x, y, text in runs_by_ink[ink]:
            codes += _shortest_move(cursor, x, y) + text
            cursor = (x + len(text), y) if text.isascii() else None
    return codes


def _whole_row(canvas: Canvas, y: int, depth: Depth) -> str:
    """Write a row from left to right, so that a character of unsure width shifts nothing else."""
    codes = ""
    pen = Ink()
    runs = canvas.runs(y, 0, canvas.width)
    ends = [start for start, _, _ in runs[1:]] + [canvas.width]
    for (start, text, ink), end in zip(runs, ends, strict=True):
        codes += _switch_ink(pen, ink, depth)
        pen = ink
        if _UNSURE_WIDTH.search(text):
            codes += _word_by_word(canvas.chars[y], _Span(start, end), y)
        else:
            codes += _shortest_move(None, start, y) + text
    return codes + _RESET_INK


def _word_by_word(chars: list[str], span: _Span, y: int) -> str:
    """Write each word at its own column, over blanks in case it is narrower than it seems."""
    columns = range(span.start + 1, span.end)
    word_ends = [x for x in columns if chars[x] == " " and chars[x - 1] != " "]
    codes = ""
    for left, right in pairwise([span.start, *word_ends, span.end]):
        move = _shortest_move(None, left, y)
        codes += move + " " * (right - left) + move + "".join(chars[left:right])
    return codes

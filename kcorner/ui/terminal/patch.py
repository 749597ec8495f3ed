"""The fewest bytes that turn one frame into the next.

Textual redraws a changed line from its widget's left edge and restates the style of every run,
which is 1 to 10 KB for a cursor move, against a budget of 700 B.
"""

import re
from functools import lru_cache
from itertools import compress, count, pairwise
from operator import ne

from rich.color import Color, ColorSystem

from kcorner.ui.draw.canvas import Canvas, Ink
from kcorner.ui.draw.look import Depth

_SYSTEMS = {"truecolor": ColorSystem.TRUECOLOR, "256": ColorSystem.EIGHT_BIT}
_CURSOR_JUMP = 7  # Its cost in bytes: a shorter gap is cheaper to write over.
# Terminals disagree about the width of anything but ASCII and the table's own signs.
_UNSURE = re.compile("[^ -~·×±–—‘’“”•…‹›«»←-↓−─-◿★♠♣♥♦✓]")


@lru_cache(maxsize=512)
def colour_at(name: str, depth: Depth) -> Color:
    return Color.parse(name).downgrade(_SYSTEMS.get(depth, ColorSystem.STANDARD))


@lru_cache(maxsize=2048)
def _switch(old: Ink, new: Ink, depth: Depth) -> str:
    """From one ink to another, naming only what differs."""
    codes = []
    if any(was and not now for was, now in zip(old[2:], new[2:], strict=True)):
        old = Ink()
        codes = ["0"]
    codes += [code for code, was, now in zip("1247", old[2:], new[2:], strict=True) if now != was]
    for was, now, foreground in ((old.fg, new.fg, True), (old.bg, new.bg, False)):
        if now != was:
            codes += colour_at(now, depth).get_ansi_codes(foreground)
    return f"\x1b[{';'.join(codes)}m" if codes else ""


def _same_blank(one: Ink, other: Ink) -> bool:
    """Whether a space looks the same in both."""
    marked = one.reverse or one.underline or other.reverse or other.underline
    return one.bg == other.bg and not marked


def _changed_spans(old: Canvas, new: Canvas, y: int) -> list[list[int]]:
    chars = new.chars[y]
    inks = new.inks[y]
    old_chars = old.chars[y]
    old_inks = old.inks[y]
    spans: list[list[int]] = []
    if chars == old_chars and inks == old_inks:
        return spans
    differs = map(ne, zip(chars, inks, strict=True), zip(old_chars, old_inks, strict=True))
    for x in compress(count(), differs):
        char = chars[x]
        if char == old_chars[x] == " " and _same_blank(inks[x], old_inks[x]):
            continue
        if spans and (
            (gap := x - spans[-1][1]) == 0
            or (gap < _CURSOR_JUMP and inks[x - gap - 1 : x] == [inks[x]] * (gap + 1))
        ):
            spans[-1][1] = x + 1
        else:
            spans.append([x if char else x - 1, x + 1])
    return spans


def _has_unsure(canvas: Canvas, y: int, spans: list[list[int]]) -> bool:
    return any(_UNSURE.search("".join(canvas.chars[y][start:end])) for start, end in spans)


def _whole_row(new: Canvas, y: int, depth: Depth) -> str:
    """From left to right, and placed afresh after each word that may not be as wide as it seems."""
    drawn = ""
    pen = Ink()
    chars = new.chars[y]
    for start, text, ink in new.runs(y, 0, new.area.w):
        drawn = drawn + _switch(pen, ink, depth)
        pen = ink
        if not _UNSURE.search(text):
            drawn += _move(None, start, y) + text
            continue
        end = next((x for x in range(start, new.area.w) if new.inks[y][x] != ink), new.area.w)
        breaks = [x for x in range(start + 1, end) if chars[x] == " " and chars[x - 1] != " "]
        for left, right in pairwise([start, *breaks, end]):
            here = _move(None, left, y)
            drawn += here + " " * (right - left) + here + "".join(chars[left:right])
    return drawn + "\x1b[m"


def _move(last: tuple[int, int] | None, x: int, y: int) -> str:
    if last and last[1] == y and last[0] < x:
        return f"\x1b[{x - last[0]}C"
    return f"\x1b[{y + 1};{x + 1}H" if x else f"\x1b[{y + 1}H"


def patch(old: Canvas, new: Canvas, depth: Depth) -> str:
    """Runs are grouped by ink, since choosing an ink costs more than moving the cursor."""
    by_ink: dict[Ink, list[tuple[int, int, str]]] = {}
    drawn = ""
    pen = Ink()
    last = None
    for y in range(new.area.h):
        if not (spans := _changed_spans(old, new, y)):
            continue
        if _has_unsure(old, y, spans) or _has_unsure(new, y, spans):
            drawn += _whole_row(new, y, depth)
            continue
        for start, end in spans:
            for x, text, ink in new.runs(y, start, end):
                by_ink.setdefault(ink, []).append((x, y, text))
    for ink in sorted(by_ink, key=lambda ink: (ink.bg, ink.fg, ink)):
        drawn = drawn + _switch(pen, ink, depth)
        pen = ink
        for x, y, text in by_ink[ink]:
            drawn += _move(last, x, y) + text
            last = (x + len(text), y) if text.isascii() else None
    return drawn and drawn + "\x1b[m"

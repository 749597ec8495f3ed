"""The fewest bytes that turn one frame into the next.

Textual redraws a changed line from its widget's left edge and restates the style of every run,
which is several times as much to send over a slow link.
"""

from functools import lru_cache

from rich.color import Color, ColorSystem

from kcorner.ui.draw.canvas import Canvas, Ink
from kcorner.ui.draw.look import Depth

_SYSTEMS = {"truecolor": ColorSystem.TRUECOLOR, "256": ColorSystem.EIGHT_BIT}
_CURSOR_JUMP = 7  # Its cost in bytes: a shorter gap is cheaper to write over.


@lru_cache(maxsize=512)
def colour_at(name: str, depth: Depth) -> Color:
    return Color.parse(name).downgrade(_SYSTEMS.get(depth, ColorSystem.STANDARD))


@lru_cache(maxsize=2048)
def _switch(old: Ink, new: Ink, depth: Depth) -> str:
    """From one ink to another, naming only what differs."""
    codes = []
    if any(was and not now for was, now in zip(old[2:], new[2:], strict=True)):
        old, codes = Ink(), ["0"]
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
    chars, inks, old_chars, old_inks = new.chars[y], new.inks[y], old.chars[y], old.inks[y]
    spans: list[list[int]] = []
    if chars == old_chars and inks == old_inks:
        return spans
    for x, char in enumerate(chars):
        if char == old_chars[x] and (
            inks[x] == old_inks[x] or (char == " " and _same_blank(inks[x], old_inks[x]))
        ):
            continue
        if spans and (
            (gap := x - spans[-1][1]) == 0
            or (gap < _CURSOR_JUMP and inks[x - gap - 1 : x] == [inks[x]] * (gap + 1))
        ):
            spans[-1][1] = x + 1
        else:
            spans.append([x if char else x - 1, x + 1])
    return spans


def patch(old: Canvas, new: Canvas, depth: Depth) -> str:
    """Runs are grouped by ink, since choosing an ink costs more than moving the cursor."""
    by_ink: dict[Ink, list[str]] = {}
    for y in range(new.area.h):
        for start, end in _changed_spans(old, new, y):
            for x, text, ink in new.runs(y, start, end):
                by_ink.setdefault(ink, []).append(f"\x1b[{y + 1};{x + 1}H{text}")
    drawn, pen = "", Ink()
    for ink in sorted(by_ink, key=lambda ink: (ink.bg, ink.fg, ink)):
        drawn += _switch(pen, ink, depth) + "".join(by_ink[ink])
        pen = ink
    return drawn and drawn + "\x1b[m"

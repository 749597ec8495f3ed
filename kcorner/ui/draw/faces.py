"""Cards for where there is room: with corner indices and pips, and overlapping as in a real fan."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from kcorner.core.cards import RANKS, Card
from kcorner.ui.draw.canvas import Canvas, Rect
from kcorner.ui.draw.cards import CHIP, OUTLINES, CardSize, chip, symbol
from kcorner.ui.draw.look import Look, Tint

INDEX = 3
"""The columns of a covered card that must show, for its rank and suit to be read."""

# Five rows of five cells, where * is the suit.
_PICTURES = {
    0: ("★ ★ ★", "     ", "JOKER", "     ", "★ ★ ★"),
    1: ("     ", "╭───╮", "│ * │", "╰───╯", "     "),
    2: ("  *  ", "     ", "     ", "     ", "  *  "),
    3: ("  *  ", "     ", "  *  ", "     ", "  *  "),
    4: ("*   *", "     ", "     ", "     ", "*   *"),
    5: ("*   *", "     ", "  *  ", "     ", "*   *"),
    6: ("*   *", "     ", "*   *", "     ", "*   *"),
    7: ("*   *", "  *  ", "*   *", "     ", "*   *"),
    8: ("*   *", "  *  ", "*   *", "  *  ", "*   *"),
    9: ("*   *", "*   *", "  *  ", "*   *", "*   *"),
    10: ("*   *", "* * *", "     ", "* * *", "*   *"),
    11: (" ╭─› ", "╭┴──╮", "│ J │", "│ * │", "╰───╯"),
    12: (" ○○○ ", "╭┴┴┴╮", "│ Q │", "│ * │", "╰───╯"),
    13: ("▲ ▲ ▲", "├─┴─┤", "│ K │", "│ * │", "╰───╯"),
}


class Face(NamedTuple):
    card: Card
    tint: Tint = "plain"
    foot: str = ""  # A few characters on its bottom edge.
    rank: int = 0  # What a joker stands for.
    covers: bool = False  # It lies on another card, and needs an edge to stand out.
    covered: bool = False  # Only its index shows.
    bundle: int = 0  # It stands for this many covered cards, and shows their number instead.


class Fan(NamedTuple):
    """How cards lie in a row: each `step` columns to the right of the last."""

    size: CardSize
    step: int

    def width(self, cards: int) -> int:
        return self.size.w + self.step * (cards - 1) if cards else 0

    def holds(self, width: int) -> int:
        """How many cards lie in that many columns."""
        return max(0, (width - self.size.w) // self.step + 1)


SPACED_LINE = Fan(CardSize(CHIP, 1), CHIP + 1)
_LARGE_FANS = (Fan(CardSize(11, 7), 4), Fan(CardSize(7, 5), 4), Fan(CardSize(7, 5), INDEX))
_SOLID_FANS = (
    *_LARGE_FANS,
    Fan(CardSize(5, 3), INDEX),
    Fan(CardSize(3, 2), INDEX),
    Fan(CardSize(CHIP, 1), CHIP),
)
_OUTLINED_FANS = (*_LARGE_FANS, Fan(CardSize(5, 4), INDEX), Fan(CardSize(5, 3), 4), SPACED_LINE)


def fans_for(look: Look) -> tuple[Fan, ...]:
    """From the largest to the smallest."""
    return _SOLID_FANS if look.solid else _OUTLINED_FANS


def paint_face(
    canvas: Canvas, look: Look, x: int, y: int, size: CardSize, face: Face, width: int | None = None
) -> None:
    canvas.paste(x, y, _drawn(look, size, face), width)


def paint_fan(canvas: Canvas, look: Look, x: int, y: int, fan: Fan, faces: Sequence[Face]) -> None:
    overlaps = fan.step <= fan.size.w
    last = len(faces) - 1
    for at, face in enumerate(faces):
        laid = face._replace(covers=overlaps and at > 0, covered=overlaps and at < last)
        paint_face(canvas, look, x + at * fan.step, y, fan.size, laid)


def paint_backs(canvas: Canvas, look: Look, x: int, y: int, fan: Fan, cards: int) -> None:
    for at in range(cards):
        rect = Rect(x + at * fan.step, y, *fan.size)
        canvas.fill(rect, look.back, "░")
        if not look.solid and rect.h > 2:
            canvas.outline(rect, look.back)
        elif at:
            canvas.fill(rect._replace(w=1), look.back, "▏")


@lru_cache(maxsize=256)
def _drawn(look: Look, size: CardSize, face: Face) -> Canvas:
    card, tint, foot, stands_for, covers, covered, bundle = face
    ink = look.face(card, tint)
    edge = look.edge(tint)
    rank = RANKS[card.rank or stands_for]
    suit = symbol(card)
    canvas = Canvas(*size, ink if look.solid else look.felt, look.ascii_only)
    whole = inner = canvas.area
    if size.h == 1:
        text, ink = chip(look, card, tint)
        canvas.text(0, 0, (rank + suit).rjust(CHIP) if stands_for else text, ink)
        return canvas
    if not look.solid:
        canvas.outline(whole, edge, OUTLINES[tint])
        inner = whole.inset(0, 1)
    elif covers:
        canvas.fill(whole._replace(w=1), edge, "▏")
    if bundle:  # Half-way down, where it can't pass for a rank.
        canvas.right(INDEX, size.h // 2, f"+{bundle}", edge)
        return canvas
    beside_pips = not covered and size.h == (7 if look.solid else 5)  # A suit would pass for one.
    if inner.h == 1 or beside_pips or (foot and size.h == 2):
        canvas.text(1, inner.y, rank + suit, ink)
    else:
        canvas.text(1, inner.y, rank, ink)
        canvas.text(1, inner.y + 1, suit, ink)
    if not covered:
        if size.h >= 7:
            picture = whole.centred(5, 5)
            for y, row in enumerate(_PICTURES[card.rank], picture.y):
                canvas.text(picture.x, y, row.replace("*", suit), ink)
        elif size.h >= 5:
            canvas.centre(whole, size.h // 2, suit, ink)
        if inner.h > 2 and not (foot and look.solid and size.w < 9):
            canvas.right(size.w - 1, inner.bottom - 1, rank if size.w > 5 else suit, ink)
    canvas.text(1, size.h - 1, foot, edge)
    return canvas

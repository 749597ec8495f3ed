"""Cards for where there is room: with corner indices and pips, and overlapping as in a real fan."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from kcorner.core.cards import RANKS, Card
from kcorner.presentation.cards import Tint
from kcorner.ui.draw.canvas import Canvas, Ink, Rect
from kcorner.ui.draw.cards import INLINE_CARD_WIDTH, OUTLINES, CardSize, inline_card, symbol
from kcorner.ui.draw.look import Look

INDEX = 3
"""The columns of a covered card that must show, for its rank and suit to be read."""

# The middle of a large card, by rank: five rows of five cells, where * is the suit.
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
_WILD_PICTURE = ("  ★  ", "     ", "WILD!", "     ", "  ★  ")


class Face(NamedTuple):
    """A card, and all that decides how it is drawn apart from its size."""

    card: Card
    tint: Tint = "plain"
    foot: str = ""  # A few characters on its bottom edge.
    rank: int = 0  # The rank that a wild card stands for.
    covers: bool = False  # Whether it lies on another card, and needs an edge to stand out.
    index_only: bool = False  # Whether another card hides all but its index.
    bundle: int = 0  # The number of covered cards that it stands for, which it shows instead.


class Fan(NamedTuple):
    """How cards lie in a row: each `step` columns to the right of the last."""

    size: CardSize
    step: int

    def width(self, cards: int) -> int:
        """Return the columns that this many cards take."""
        return self.size.w + self.step * (cards - 1) if cards else 0

    def holds(self, width: int) -> int:
        """Return the number of cards that fit in the width."""
        return max(0, (width - self.size.w) // self.step + 1)


SPACED_LINE = Fan(CardSize(INLINE_CARD_WIDTH, 1), INLINE_CARD_WIDTH + 1)
"""Cards that are one row high, with a space between them."""
_LARGE_FANS = (Fan(CardSize(11, 7), 4), Fan(CardSize(7, 5), 4), Fan(CardSize(7, 5), INDEX))
_SOLID_FANS = (
    *_LARGE_FANS,
    Fan(CardSize(5, 3), INDEX),
    Fan(CardSize(3, 2), INDEX),
    Fan(CardSize(INLINE_CARD_WIDTH, 1), INLINE_CARD_WIDTH),
)
_OUTLINED_FANS = (*_LARGE_FANS, Fan(CardSize(5, 4), INDEX), Fan(CardSize(5, 3), 4), SPACED_LINE)


def fans_for(look: Look) -> tuple[Fan, ...]:
    """Return the fans that suit this look, from the largest to the smallest."""
    return _SOLID_FANS if look.solid else _OUTLINED_FANS


def paint_face(
    canvas: Canvas, look: Look, x: int, y: int, size: CardSize, face: Face, width: int | None = None
) -> None:
    """Paint a card with its top left corner at (x, y): all of it, or its first `width` columns."""
    canvas.paste(x, y, _face_picture(look, size, face), width)


def paint_fan(canvas: Canvas, look: Look, x: int, y: int, fan: Fan, faces: Sequence[Face]) -> None:
    """Paint a row of cards from left to right, each on top of the last."""
    overlaps = fan.step <= fan.size.w
    last = len(faces) - 1
    for index, face in enumerate(faces):
        laid = face._replace(covers=overlaps and index > 0, index_only=overlaps and index < last)
        paint_face(canvas, look, x + index * fan.step, y, fan.size, laid)


def paint_backs(canvas: Canvas, look: Look, x: int, y: int, fan: Fan, cards: int) -> None:
    """Paint a row of that many cards, face down."""
    for index in range(cards):
        rect = Rect(x + index * fan.step, y, *fan.size)
        canvas.fill(rect, look.back, "░")
        if not look.solid and rect.h > 2:
            canvas.outline(rect, look.back)
        elif index > 0:
            canvas.fill(rect._replace(w=1), look.back, "▏")


@lru_cache(maxsize=256)
def _face_picture(look: Look, size: CardSize, face: Face) -> Canvas:
    """Return a card painted on a canvas of its own, to be pasted wherever it is wanted."""
    ink = look.face(face.card, face.tint)
    edge = look.edge(face.tint)
    canvas = Canvas(size.w, size.h, ink if look.solid else look.felt, look.ascii_only)
    if size.h == 1:
        text, ink = inline_card(look, face.card, face.tint)
        if face.rank:
            text = (_rank_of(face) + symbol(face.card)).rjust(INLINE_CARD_WIDTH)
        canvas.text(0, 0, text, ink)
        return canvas
    inside = canvas.area
    if not look.solid:
        canvas.outline(canvas.area, edge, OUTLINES[face.tint])
        inside = canvas.area.inset(0, 1)
    elif face.covers:
        canvas.fill(canvas.area._replace(w=1), edge, "▏")
    if face.bundle:  # The number goes half-way down, where it can't pass for a rank.
        canvas.right(INDEX, size.h // 2, f"+{face.bundle}", edge)
        return canvas
    _paint_top_index(canvas, look, inside, face)
    if not face.index_only:
        _paint_middle(canvas, face.card, ink)
        foot_is_in_the_way = face.foot and look.solid and size.w < 9
        if inside.h > 2 and not foot_is_in_the_way:
            bottom_index = _rank_of(face) if size.w > 5 else symbol(face.card)
            canvas.right(size.w - 1, inside.bottom - 1, bottom_index, ink)
    canvas.text(1, size.h - 1, face.foot, edge)
    return canvas


def _rank_of(face: Face) -> str:
    return RANKS[face.rank or face.card.printed.rank]


def _paint_top_index(canvas: Canvas, look: Look, inside: Rect, face: Face) -> None:
    """Paint the rank with the suit under it, or beside it where that row isn't free.

    A wild two shows "2♠" over a star, and in a meld "7★" over "2♠".
    """
    ink = look.face(face.card, face.tint)
    suit = symbol(face.card)
    # At this height, a suit under the rank would pass for one of the pips.
    pips_are_near = not face.index_only and canvas.height == (7 if look.solid else 5)
    foot_is_next = face.foot and canvas.height == 2
    has_one_row = inside.h == 1 or foot_is_next
    rank = _rank_of(face)
    if has_one_row:
        lines = [rank + suit]
    elif not face.card.printed_code:
        lines = [rank + suit] if pips_are_near else [rank, suit]
    elif face.rank:
        lines = [rank + suit, str(face.card)]
    else:
        lines = [str(face.card)] if pips_are_near else [str(face.card), suit]
    for y, line in enumerate(lines, inside.y):
        canvas.text(1, y, line, ink)


def _paint_middle(canvas: Canvas, card: Card, ink: Ink) -> None:
    """Paint the pips or the picture of a large card, or one pip on a middling one."""
    if canvas.height >= 7:
        place = canvas.area.centred(5, 5)
        picture = _WILD_PICTURE if card.printed_code else _PICTURES[card.rank]
        for y, row in enumerate(picture, place.y):
            canvas.text(place.x, y, row.replace("*", symbol(card)), ink)
    elif canvas.height >= 5:
        canvas.centre(canvas.area, canvas.height // 2, symbol(card), ink)

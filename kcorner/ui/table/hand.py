"""A player's cards in a row. They narrow, then shrink to several rows, to stay in sight."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from kcorner.cards import Card
from kcorner.ui.draw.canvas import Canvas, Rect
from kcorner.ui.draw.cards import CHIP, chip, paint_card, paint_sliver
from kcorner.ui.draw.chrome import scrollbar
from kcorner.ui.draw.look import Look, Tint
from kcorner.ui.widgets.pane import Painter, Pane

_NARROWEST = 3
_GROUP_GAP = 2


class Held(NamedTuple):
    card: Card
    tint: Tint = "plain"
    foot: str = ""  # A few characters on its bottom edge, such as where it plays.
    mark: str = ""  # A word beside it, such as "new".
    raised: bool = False  # Under the cursor.
    starts_group: bool = False


class HandPane(Pane, can_focus=True):
    def __init__(self, painter: Painter) -> None:
        super().__init__(painter, id="hand")


def paint_hand(
    canvas: Canvas,
    look: Look,
    inside: Rect,
    held: Sequence[Held],
    on_click: Callable[[int], object] | None = None,
) -> None:
    if not held:
        return
    width, height = (7, 5) if inside.h >= 6 else (5, 3)
    gaps = _GROUP_GAP * sum(entry.starts_group for entry in held[1:])
    step = min(width + 1, (inside.w + look.solid - gaps) // len(held))
    if step < _NARROWEST:
        rects = _paint_chips(canvas, look, inside, held)
    else:
        span = step * len(held) + gaps - look.solid
        x, rects = inside.x + min(2, inside.w - span), []
        for at, entry in enumerate(held):
            if entry.starts_group and at > 0:
                x += _GROUP_GAP
            column = Rect(x, inside.y, min(width, step - look.solid), height + 1)
            _paint_upright(canvas, look, column, entry)
            rects.append(column)
            x += step
    for at, rect in enumerate(rects):
        if on_click:
            canvas.button(rect, partial(on_click, at))
        if held[at].raised:
            canvas.cursor = rect[:2]


def _paint_upright(canvas: Canvas, look: Look, column: Rect, entry: Held) -> None:
    rect = column._replace(y=column.y + (not entry.raised), h=column.h - 1)
    if rect.w >= (CHIP if look.solid else CHIP + 2):
        paint_card(canvas, look, rect, entry.card, entry.tint, entry.foot)
    else:
        paint_sliver(
            canvas, look, rect._replace(w=min(rect.w, 3)), entry.card, entry.tint, entry.foot
        )
    mark = entry.mark if len(entry.mark) <= column.w else "•"
    canvas.centre(column, rect.bottom if entry.raised else column.y, mark, look.felt_accent)


def _paint_chips(canvas: Canvas, look: Look, inside: Rect, held: Sequence[Held]) -> list[Rect]:
    """Rows of small cards. If even those overflow, the rows around the cursor show."""
    across = inside.w // (CHIP + 1)
    rows = -(-len(held) // across)
    cursor = next((at for at, entry in enumerate(held) if entry.raised), 0)
    top = max(0, min(cursor // across - inside.h // 2, rows - inside.h))
    pitch = 2 if 2 * rows - 1 <= inside.h else 1
    rects = []
    for at, entry in enumerate(held):
        row = at // across - top
        rect = Rect(inside.x + at % across * (CHIP + 1), inside.y + row * pitch, CHIP + 1, 1)
        rects.append(rect if 0 <= row < inside.h else Rect(0, 0, 0, 0))
        if rects[-1].w:
            text, ink = chip(look, entry.card, entry.tint)
            sign, mark = (
                "│" if entry.starts_group else "",
                "•" if len(entry.mark) > 1 else entry.mark,
            )
            if mark and text[0] == " ":  # On the card, it can't be taken for a neighbour's.
                text = mark + text[1:]
            else:
                sign = mark or sign
            canvas.text(rect.x, rect.y, "▶" if entry.raised else sign, look.felt_accent)
            canvas.text(
                rect.x + 1, rect.y, text, ink._replace(underline=True) if entry.foot else ink
            )
    scrollbar(canvas, look, inside, top, rows)
    return rects

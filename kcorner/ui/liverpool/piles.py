"""The stock and the discard."""

from collections.abc import Callable
from typing import NamedTuple

from kcorner.games.liverpool.views import View
from kcorner.ui.draw.canvas import Canvas, Rect
from kcorner.ui.draw.cards import CardSize, paint_back, paint_card, paint_space
from kcorner.ui.draw.look import Look, Tint


class Spot(NamedTuple):
    """What a live table adds to the stock or the discard."""

    key: str = ""
    on_click: Callable[[], object] | None = None
    lit: bool = False


Spots = tuple[Spot, Spot]


def discard_tint(view: View, spots: Spots) -> Tint:
    """A bought or taken discard uncovers one that is no longer on offer."""
    live = view.table.phase in ("draw", "buy", "call", "over")
    return "target" if spots[1].lit else "plain" if live else "dull"


def paint_piles(
    canvas: Canvas, look: Look, inside: Rect, view: View, spots: Spots, size: CardSize
) -> None:
    halves = inside.split_left(inside.w // 2)
    stock, discard = (half.centred(*size)._replace(y=inside.y) for half in halves)
    if view.stock_size:
        label = f" {view.stock_size} " if size.w > 5 else str(view.stock_size)
        paint_back(canvas, look, stock, label)
    else:
        paint_space(canvas, look, stock, "0")
    if not view.discard:
        paint_space(canvas, look, discard, "")
    elif size.h < 5:
        paint_card(canvas, look, discard, view.discard, discard_tint(view, spots))
    else:
        from kcorner.ui.draw.faces import Face, paint_face  # Only here: it costs start-up time.

        face = Face(view.discard, discard_tint(view, spots))
        paint_face(canvas, look, discard.x, discard.y, size, face)
    for half, name, spot in zip(halves, ("stock", "discard"), spots, strict=True):
        if inside.h > size.h:
            ink = look.felt_accent if spot.key else look.felt_faint
            canvas.centre(half, inside.y + size.h, spot.key or name, ink)
        if spot.on_click:
            canvas.button(half, spot.on_click)

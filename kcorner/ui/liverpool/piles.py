"""The painter of the stock and the discard."""

from collections.abc import Callable
from typing import NamedTuple

from kcorner.games.liverpool.views import View
from kcorner.presentation.liverpool.player_areas import discard_tint
from kcorner.ui.draw.canvas import Canvas, Rect
from kcorner.ui.draw.cards import (
    MEDIUM_CARD,
    SMALL_CARD,
    CardSize,
    paint_back,
    paint_card,
    paint_space,
)
from kcorner.ui.draw.look import Look


class PileButton(NamedTuple):
    """What a click on the stock or the discard does just now. By default it does nothing."""

    label: str = ""  # The key that does the same and its verb, such as "Space draw".
    on_click: Callable[[], object] | None = None
    highlighted: bool = False


class PileButtons(NamedTuple):
    """What a live table adds to the two piles."""

    stock: PileButton = PileButton()
    discard: PileButton = PileButton()


def paint_piles(
    canvas: Canvas, look: Look, area: Rect, view: View, buttons: PileButtons, size: CardSize
) -> None:
    """Paint the stock on the left and the discard on the right, with labels if there is room."""
    halves = area.split_left(area.w // 2)
    stock, discard = (half.centred(*size)._replace(y=area.y) for half in halves)
    if view.stock_size:
        label = f" {view.stock_size} " if size.w > SMALL_CARD.w else str(view.stock_size)
        paint_back(canvas, look, stock, label)
    else:
        paint_space(canvas, look, stock, "0")
    if not view.discard:
        paint_space(canvas, look, discard, "")
    elif size.h < MEDIUM_CARD.h:
        paint_card(
            canvas, look, discard, view.discard, discard_tint(view, buttons.discard.highlighted)
        )
    else:
        from kcorner.ui.draw.faces import Face, paint_face  # It costs start-up time.

        face = Face(view.discard, discard_tint(view, buttons.discard.highlighted))
        paint_face(canvas, look, discard.x, discard.y, size, face)
    for half, name, button in zip(halves, ("stock", "discard"), buttons, strict=True):
        if area.h > size.h:
            ink = look.felt_accent if button.label else look.felt_faint
            canvas.centre(half, area.y + size.h, button.label or name, ink)
        canvas.button(half, button.on_click, spot=name)

"""The Layout pane: eight places around the stock."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from kcorner.controls.kings.choices import GRID, STOCK
from kcorner.games.kings.model import CORNERS, PLACES, Pile
from kcorner.games.kings.views import View
from kcorner.ui.draw.canvas import Canvas, Rect
from kcorner.ui.draw.cards import (
    CHIP,
    CardSize,
    chip,
    paint_back,
    paint_card,
    paint_seam,
    paint_sliver,
    paint_space,
)
from kcorner.ui.draw.look import Look, Tint
from kcorner.ui.draw.rows import Row, paint_row, row_width

_LARGER = (CardSize(11, 7), CardSize(7, 5))


class Pointers(NamedTuple):
    """What a live table adds to the layout."""

    keys: tuple[str, ...] = ()  # Each place's direct key.
    targets: tuple[int, ...] = ()  # Where the selection fits.
    aimed: int | None = None  # Where Enter sends it.
    selected: int | None = None
    movable: Mapping[int, str] | None = None  # A label for each pile that can move.
    on_click: Callable[[int], object] | None = None


def _changes(view: View) -> tuple[set[int], int | None]:
    """The places that others changed since the viewer's last turn, and the last to change."""
    changed: set[int] = set()
    latest = None
    for event in reversed(view.events):
        if event.kind == "end" and (event.seat == view.seat or (view.seat is None and changed)):
            break
        if event.kind in ("play", "move"):
            latest = event.target if latest is None else latest
            if event.seat != view.seat or event.forced:
                changed.add(event.target)
    return changed, latest


def _card_size(inside: Rect) -> CardSize:
    cell_w = inside.w // 3
    cell_h = inside.h // 3
    for size in _LARGER:
        if cell_h > size.h and cell_w >= size.w + 10:
            return size
    return CardSize(5, max(1, min(3, cell_h - 1)))


def paint_layout(
    canvas: Canvas, look: Look, inside: Rect, view: View, pointers: Pointers
) -> set[Tint]:
    """Returns the tints that it has used."""
    width, height = _card_size(inside)
    cell_w = min(inside.w // 3, 4 * width)
    cell_h = min(inside.h // 3, height + 3)
    grid = inside.centred(cell_w * 3, cell_h * 3)
    if inside.h % 3 == 1 and grid.bottom < inside.bottom:
        grid = grid._replace(y=grid.y + 1)  # The labels are the bottom margin.
    paint_pile = _paint_pile
    if height >= 5:
        from kcorner.ui.kings import roomy  # Only here: it costs start-up time.

        paint_pile = roomy.paint_fanned_pile
    (changed, latest) = _changes(view)
    used = set[Tint]()
    for at, place in enumerate(GRID):
        cell = Rect(grid.x + at % 3 * cell_w, grid.y + at // 3 * cell_h, cell_w, cell_h)
        spot = cell.centred(width, height + 1)._replace(h=height)
        if pointers.on_click:
            canvas.button(cell, partial(pointers.on_click, place))
        if place == pointers.selected:
            canvas.cursor = spot[:2]
        if place == STOCK:
            _paint_stock(canvas, look, spot, view.stock_size, pointers.selected == STOCK)
            if height >= 5:
                roomy.paint_pool(canvas, look, cell, spot, view)
            continue
        tint: Tint = "latest" if place == latest else "fresh" if place in changed else "plain"
        if place in (pointers.selected, pointers.aimed):
            tint = "selected" if place == pointers.selected else "target"
        if pile := view.table.piles[place]:
            paint_pile(canvas, look, cell, spot, pile, tint)
            used.add(tint)
        else:
            label = "K" if place in CORNERS else "any"
            paint_space(canvas, look, spot, label, tint in ("selected", "target"))
        row = _label(look, place, pointers)
        paint_row(
            canvas, cell.x + max(0, cell.w - row_width(row) + 1) // 2, spot.bottom, row, cell.w
        )
    return used


def _label(look: Look, place: int, pointers: Pointers) -> Row:
    lit = place in pointers.targets
    text = PLACES[place] + (f" [{pointers.keys[place]}]" if pointers.keys else "")
    if moves := (pointers.movable or {}).get(place):
        name = f"▲{text}" if lit else text
        return [(name, look.felt_accent if lit else look.felt_faint), (f" {moves}", look.felt)]
    return [(f"▲{text} ", look.felt_accent) if lit else (f" {text} ", look.felt_faint)]


def _paint_stock(canvas: Canvas, look: Look, spot: Rect, size: int, selected: bool) -> None:
    if size:
        paint_back(canvas, look, spot, f" {size} " if spot.w > 5 or size < 10 else str(size))
    label = "stock" if size else "no stock"
    ink = look.felt_accent if selected else look.felt_faint
    canvas.centre(
        spot.inset(-3, 0), spot.bottom if size or spot.h >= 5 else spot.y + spot.h // 2, label, ink
    )


def _paint_pile(canvas: Canvas, look: Look, cell: Rect, spot: Rect, pile: Pile, tint: Tint) -> None:
    """The base and the exposed card always show, since both decide moves."""
    under: Tint = "selected" if tint == "selected" else "plain"
    *covered, exposed = pile
    if not covered:
        paint_card(canvas, look, spot, exposed, tint)
    elif spot.h == 1:
        link = ("…" if len(covered) > 1 else " ", look.felt)
        row = [chip(look, pile[0], under), link, chip(look, exposed, tint)]
        paint_row(canvas, spot.x - 1, spot.y, row, 2 * CHIP + 1)
    else:
        hidden = len(covered) > 1
        x = cell.x + (cell.w - CHIP - hidden - spot.w + 1) // 2
        paint_sliver(canvas, look, Rect(x, spot.y, CHIP, spot.h), pile[0], under)
        if hidden:
            paint_seam(canvas, look, Rect(x + CHIP, spot.y, 1, spot.h), under)
        paint_card(canvas, look, spot._replace(x=x + CHIP + hidden), exposed, tint)

"""The Layout pane: eight places around the stock."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from kcorner.controls.kings.choices import GRID, STOCK
from kcorner.games.kings.model import CORNERS, PLACES, Pile
from kcorner.games.kings.views import View
from kcorner.ui.draw.canvas import Canvas, Rect, width_of
from kcorner.ui.draw.cards import (
    CHIP,
    chip,
    paint_back,
    paint_card,
    paint_seam,
    paint_sliver,
    paint_space,
)
from kcorner.ui.draw.look import Look, Tint
from kcorner.ui.draw.rows import Row, paint_row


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


def paint_layout(canvas: Canvas, look: Look, inside: Rect, view: View, pointers: Pointers) -> None:
    cell_w, cell_h = inside.w // 3, min(inside.h // 3, 8)
    grid = inside.centred(cell_w * 3, cell_h * 3)
    if inside.h % 3 == 1:
        grid = grid._replace(y=grid.y + 1)  # The labels are the bottom margin.
    large = cell_h >= 7 and cell_w >= 27
    width, height = (7, 5) if large else (5, max(1, min(3, cell_h - 1)))
    changed, latest = _changes(view)
    for at, place in enumerate(GRID):
        cell = Rect(grid.x + at % 3 * cell_w, grid.y + at // 3 * cell_h, cell_w, cell_h)
        spot = cell.centred(width, height + 1)._replace(h=height)
        if pointers.on_click:
            canvas.button(cell, partial(pointers.on_click, place))
        if place == pointers.selected:
            canvas.cursor = spot[:2]
        if place == STOCK:
            _paint_stock(canvas, look, spot, view.stock_size, pointers.selected == STOCK)
            continue
        tint: Tint = "latest" if place == latest else "fresh" if place in changed else "plain"
        if place in (pointers.selected, pointers.aimed):
            tint = "selected" if place == pointers.selected else "target"
        if pile := view.table.piles[place]:
            _paint_pile(canvas, look, cell, spot, pile, tint, large)
        else:
            label = "K" if place in CORNERS else "any"
            paint_space(canvas, look, spot, label, tint in ("selected", "target"))
        row = _label(look, place, pointers)
        size = sum(width_of(text) for text, _ in row)
        paint_row(canvas, cell.x + max(0, cell.w - size + 1) // 2, spot.bottom, row, cell.w)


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
    canvas.centre(spot.inset(-3, 0), spot.bottom if size else spot.y + spot.h // 2, label, ink)


def _paint_pile(
    canvas: Canvas, look: Look, cell: Rect, spot: Rect, pile: Pile, tint: Tint, fanned: bool
) -> None:
    """The base and the exposed card always show, since both decide moves."""
    under: Tint = "selected" if tint == "selected" else "dull"
    *covered, exposed = pile
    if not covered:
        paint_card(canvas, look, spot, exposed, tint)
    elif spot.h == 1:
        link = ("…" if len(covered) > 1 else " ", look.felt)
        row = [chip(look, pile[0], under), link, chip(look, exposed, tint)]
        paint_row(canvas, spot.x - 1, spot.y, row, 2 * CHIP + 1)
    else:
        slivers = covered if fanned else covered[:1]
        hidden = len(slivers) < len(covered)
        tight = 3 * len(slivers) + spot.w >= cell.w and fanned
        steps = [2 if tight and card.rank != 10 else 3 for card in slivers]
        width = min(spot.w, cell.w - sum(steps))
        x = cell.x + (cell.w - sum(steps) - hidden - width + 1) // 2
        for at, (card, step) in enumerate(zip(slivers, steps, strict=True)):
            # With no room for a seam, every other card is lighter.
            shade = "plain" if tight and (len(slivers) - at) % 2 == 0 else under
            paint_sliver(canvas, look, Rect(x, spot.y, step, spot.h), card, shade)
            x += step
        if hidden:
            paint_seam(canvas, look, Rect(x, spot.y, 1, spot.h), under)
        paint_card(canvas, look, spot._replace(x=x + hidden, w=width), exposed, tint)

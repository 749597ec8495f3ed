"""The painter of the Kings layout: eight places in a grid round the stock."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from kcorner.controls.kings.choices import GRID, GRID_SIDE, STOCK
from kcorner.games.kings.model import CORNERS, PLACES, Pile
from kcorner.games.kings.views import View
from kcorner.presentation.cards import Tint
from kcorner.presentation.kings import recent_changes
from kcorner.ui.draw.canvas import Canvas, Rect
from kcorner.ui.draw.cards import (
    INLINE_CARD_WIDTH,
    SMALL_CARD,
    CardSize,
    inline_card,
    paint_back,
    paint_card,
    paint_seam,
    paint_sliver,
    paint_space,
)
from kcorner.ui.draw.look import Look
from kcorner.ui.draw.rows import Row, paint_row, row_width

_LARGE_CARDS = (CardSize(11, 7), CardSize(7, 5))
_MIN_FANNED_HEIGHT = 5  # Piles of cards this high are fanned out, and the pool's chips are drawn.
_FAN_COLUMNS = 10  # The columns that a fanned pile needs beyond its exposed card.
_MAX_CELL_WIDTH_IN_CARDS = 4
_MAX_ROWS_BESIDES_CARD = 3  # In each cell: its label, and two blank rows.
_STOCK_LABEL_OVERHANG = 3  # "no stock" is wider than a card.


class Selection(NamedTuple):
    """What a live table adds to the layout: what is selected, and where it can go."""

    keys: tuple[str, ...] = ()  # Each place's direct key.
    targets: tuple[int, ...] = ()  # The places where the selection fits.
    aimed_at: int | None = None  # The place to which Enter sends it.
    selected_place: int | None = None
    pile_moves: Mapping[int, str] = {}  # A label such as "p→N" for each pile that can move.
    on_click: Callable[[int], object] | None = None  # Takes a place.


def place_tints(view: View, selection: Selection) -> dict[int, Tint]:
    """Return the tint of each place that stands out."""
    changed, latest = recent_changes(view)
    tints: dict[int, Tint] = dict.fromkeys(changed, "fresh")
    if latest is not None:
        tints[latest] = "latest"
    if selection.aimed_at is not None:
        tints[selection.aimed_at] = "target"
    if selection.selected_place is not None:
        tints[selection.selected_place] = "selected"
    return tints


def _card_size(area: Rect) -> CardSize:
    """Return the largest size of card that leaves each cell a row for its label."""
    cell_width = area.w // GRID_SIDE
    max_height = area.h // GRID_SIDE - 1
    for size in _LARGE_CARDS:
        if size.h <= max_height and size.w + _FAN_COLUMNS <= cell_width:
            return size
    return SMALL_CARD._replace(h=max(1, min(SMALL_CARD.h, max_height)))


def _cells(area: Rect, card: CardSize) -> dict[int, Rect]:
    """Return the cell of each place, and of the stock, in a grid in the middle of the area."""
    width = min(area.w // GRID_SIDE, _MAX_CELL_WIDTH_IN_CARDS * card.w)
    height = min(area.h // GRID_SIDE, card.h + _MAX_ROWS_BESIDES_CARD)
    grid = area.centred(width * GRID_SIDE, height * GRID_SIDE)
    if area.h % GRID_SIDE == 1 and grid.bottom < area.bottom:
        # A single spare row goes at the top, since the labels serve as the bottom margin.
        grid = grid._replace(y=grid.y + 1)
    cells = {}
    for index, place in enumerate(GRID):
        row, column = divmod(index, GRID_SIDE)
        cells[place] = Rect(grid.x + column * width, grid.y + row * height, width, height)
    return cells


def paint_layout(canvas: Canvas, look: Look, area: Rect, view: View, selection: Selection) -> None:
    """Paint the stock and the eight places, with cards as large as the area allows."""
    card = _card_size(area)
    fanned = card.h >= _MIN_FANNED_HEIGHT
    paint_pile = _paint_pile
    if fanned:
        from kcorner.ui.kings import roomy  # It costs start-up time.

        paint_pile = roomy.paint_fanned_pile
    tints = place_tints(view, selection)
    for place, cell in _cells(area, card).items():
        card_and_label = cell.centred(card.w, card.h + 1)
        card_area = card_and_label._replace(h=card.h)
        tint = tints.get(place, "plain")
        if selection.on_click:
            canvas.button(cell, partial(selection.on_click, place), spot=place)
        if tint == "selected":
            canvas.cursor = (card_area.x, card_area.y)
        if place == STOCK:
            _paint_stock(canvas, look, card_area, view.stock_size, tint == "selected")
            if fanned:
                roomy.paint_pool(canvas, look, cell, card_area, view)
            continue
        if pile := view.table.piles[place]:
            paint_pile(canvas, look, cell, card_area, pile, tint)
        else:
            takes = "K" if place in CORNERS else "any"
            paint_space(canvas, look, card_area, takes, tint in ("selected", "target"))
        label = _place_label(look, place, selection)
        indent = max(0, cell.w - row_width(label) + 1) // 2
        paint_row(canvas, cell.x + indent, card_area.bottom, label, cell.w)


def _place_label(look: Look, place: int, selection: Selection) -> Row:
    """Return a place's name and key, after ▲ if the selection fits, and where its pile can go."""
    name = PLACES[place]
    if selection.keys:
        name += f" [{selection.keys[place]}]"
    fits = place in selection.targets
    ink = look.felt_accent if fits else look.felt_faint
    if pile_move := selection.pile_moves.get(place):
        return [(f"▲{name}" if fits else name, ink), (f" {pile_move}", look.felt)]
    return [(f"▲{name} " if fits else f" {name} ", ink)]


def _paint_stock(canvas: Canvas, look: Look, area: Rect, cards: int, selected: bool) -> None:
    label_y = area.bottom
    if cards:
        room_for_spaces = area.w > SMALL_CARD.w or cards < 10
        paint_back(canvas, look, area, f" {cards} " if room_for_spaces else str(cards))
    elif area.h < _MIN_FANNED_HEIGHT:  # The pool isn't drawn in its place, so the label is.
        label_y = area.y + area.h // 2
    label = "stock" if cards else "no stock"
    ink = look.felt_accent if selected else look.felt_faint
    canvas.centre(area.inset(-_STOCK_LABEL_OVERHANG, 0), label_y, label, ink)


def _paint_pile(
    canvas: Canvas, look: Look, cell: Rect, card_area: Rect, pile: Pile, tint: Tint
) -> None:
    """Paint a pile of small cards as its base and its exposed card, since both decide moves."""
    base = pile[0]
    exposed = pile[-1]
    base_tint: Tint = "selected" if tint == "selected" else "plain"
    hides_cards = len(pile) > 2
    if len(pile) == 1:
        paint_card(canvas, look, card_area, exposed, tint)
    elif card_area.h == 1:
        link = ("…" if hides_cards else " ", look.felt)
        row = [inline_card(look, base, base_tint), link, inline_card(look, exposed, tint)]
        paint_row(canvas, card_area.x - 1, card_area.y, row, row_width(row))
    else:
        seam_width = 1 if hides_cards else 0
        x = cell.x + (cell.w - INLINE_CARD_WIDTH - seam_width - card_area.w + 1) // 2
        sliver = card_area._replace(x=x, w=INLINE_CARD_WIDTH)
        seam = card_area._replace(x=sliver.right, w=seam_width)
        paint_sliver(canvas, look, sliver, base, base_tint)
        if hides_cards:
            paint_seam(canvas, look, seam, base_tint)
        paint_card(canvas, look, card_area._replace(x=seam.right), exposed, tint)

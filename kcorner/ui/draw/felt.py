"""A card table from above: felt inside a rail with round corners."""

from functools import lru_cache

from kcorner.ui.draw.canvas import Canvas, Ink, Rect
from kcorner.ui.draw.look import Look

RAIL = 2
"""The rail's width in columns. It is one row deep."""

# The top left corner, with two dots to a cell: . is the floor, # the rail, and a blank the felt.
_CORNER = (
    ".....###",
    "...#####",
    "..####  ",
    ".###    ",
    ".##     ",
    "###     ",
)


def paint_felt(canvas: Canvas, look: Look, top: bool = True, bottom: bool = True) -> Rect:
    """Fill the canvas with a table, and return the room on its felt.

    Without its `top` or `bottom` rail, the table goes on in another pane.
    """
    canvas.paste(0, 0, _table_picture(look, canvas.area, top, bottom))
    return _felt_in(canvas.area, top, bottom)


def _felt_in(area: Rect, top: bool, bottom: bool) -> Rect:
    above = 1 if top else 0
    below = 1 if bottom else 0
    return Rect(RAIL, above, area.w - 2 * RAIL, area.h - above - below)


@lru_cache(maxsize=8)
def _table_picture(look: Look, area: Rect, top: bool, bottom: bool) -> Canvas:
    canvas = Canvas(area.w, area.h, look.felt, look.ascii_only)
    felt = _felt_in(area, top, bottom)
    if look.rail.bg == look.felt.bg:
        # A line stands in for a rail with no colour. An open end of it falls outside the canvas.
        canvas.outline(Rect(0, felt.y - 1, area.w, felt.h + 2), look.border)
        return canvas
    canvas.fill(area, look.rail)
    canvas.fill(felt, look.felt)
    for y in range(len(_CORNER) // 2):
        if top:
            _paint_corner_row(canvas, look, y, row=y, outer_half="▀")
        if bottom:
            _paint_corner_row(canvas, look, area.h - 1 - y, row=y, outer_half="▄")
    return canvas


def _paint_corner_row(canvas: Canvas, look: Look, y: int, row: int, outer_half: str) -> None:
    """Paint one row of cells of `_CORNER` at the left edge, and its mirror image at the right."""
    colours = {".": look.text.bg, "#": look.rail.bg, " ": look.felt.bg}
    outer_dots = _CORNER[2 * row]
    inner_dots = _CORNER[2 * row + 1]
    for x, (outer_dot, inner_dot) in enumerate(zip(outer_dots, inner_dots, strict=True)):
        ink = Ink(fg=colours[outer_dot], bg=colours[inner_dot])
        char = " " if ink.fg == ink.bg or look.ascii_only else outer_half
        canvas.text(x, y, char, ink)
        canvas.text(canvas.width - 1 - x, y, char, ink)

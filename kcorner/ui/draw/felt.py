"""A card table from above: felt inside a rail with round corners."""

from functools import lru_cache

from kcorner.ui.draw.canvas import Canvas, Ink, Rect
from kcorner.ui.draw.look import Look

RAIL = 2
"""Its width in columns. It is one row deep."""

# The top left corner, two dots to a row: . is the floor, # the rail, and a blank the felt.
_CORNER = (".....###", "...#####", "..####  ", ".###    ", ".##     ", "###     ")


def paint_felt(canvas: Canvas, look: Look, top: bool = True, bottom: bool = True) -> Rect:
    """Without its `top` or `bottom`, it goes on in another pane. Returns the room on the felt."""
    canvas.paste(0, 0, _drawn(look, canvas.area, top, bottom))
    return Rect(RAIL, top, canvas.area.w - 2 * RAIL, canvas.area.h - top - bottom)


@lru_cache(maxsize=8)
def _drawn(look: Look, area: Rect, top: bool, bottom: bool) -> Canvas:
    canvas = Canvas(area.w, area.h, look.felt, look.ascii_only)
    if look.rail.bg == look.felt.bg:
        beyond = Rect(0, top - 1, area.w, area.h + 2 - top - bottom)
        canvas.outline(beyond, look.border)
        return canvas
    canvas.fill(area, look.rail)
    canvas.fill(Rect(RAIL, top, area.w - 2 * RAIL, area.h - top - bottom), look.felt)
    colours = {".": look.text.bg, "#": look.rail.bg, " ": look.felt.bg}
    for y, rows in enumerate(zip(_CORNER[::2], _CORNER[1::2], strict=True)):
        for x, dots in enumerate(zip(*rows, strict=True)):
            outer, inner = (colours[dot] for dot in dots)
            for drawn, row, half in ((top, y, "▀"), (bottom, area.h - 1 - y, "▄")):
                char = " " if outer == inner or look.ascii_only else half
                for column in (x, area.w - 1 - x) if drawn else ():
                    canvas.text(column, row, char, Ink(outer, inner))
    return canvas

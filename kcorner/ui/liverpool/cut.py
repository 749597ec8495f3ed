"""The painter of the cut by eye: the pack from the side, with no numbers on it."""

from collections.abc import Callable
from functools import partial

from kcorner.games.liverpool.model import Table
from kcorner.presentation.liverpool.cut import ABOUT_SLIPS, cut_instructions
from kcorner.ui.draw.canvas import Canvas, Rect
from kcorner.ui.draw.chrome import paint_frame
from kcorner.ui.draw.look import Look

_EIGHTHS = " ▏▎▍▌▋▊▉"  # A cell that is filled from the left by 0 to 7 eighths.
_PACK_HEIGHTS = ((40, 9), (24, 5))  # The lowest felt for each height of the pack.
_MIN_PACK_HEIGHT = 3
_SIDE_MARGIN = 2
_ROWS_ABOVE_PACK = 5  # Three lines of instructions, a blank row, and the labels of its ends.
_ROWS_BELOW_PACK = 5  # The pointer, a warning, and blank rows.


def paint_cut(
    canvas: Canvas, look: Look, roomy: bool, table: Table, depth: int, aim: Callable[[int], object]
) -> None:
    """Paint the pack with `depth` cards lifted. A click on it calls `aim` with another depth."""
    felt = _paint_background(canvas, look, table, roomy)
    cards = len(table.pack)
    heights_that_fit = [height for lowest, height in _PACK_HEIGHTS if felt.h >= lowest]
    pack_height = max(heights_that_fit, default=_MIN_PACK_HEIGHT)
    pack_width = min(felt.w - 2 * _SIDE_MARGIN, cards)
    block = felt.centred(pack_width, _ROWS_ABOVE_PACK + pack_height + _ROWS_BELOW_PACK)
    for y, line in enumerate(cut_instructions(table), block.y):
        canvas.centre(felt, y, line, look.felt)
    pack = Rect(block.x, block.y + _ROWS_ABOVE_PACK, block.w, pack_height)
    _paint_pack(canvas, look, pack, depth, cards)
    canvas.centre(felt, pack.bottom + 2, ABOUT_SLIPS, look.felt_faint)
    for column in range(pack.w):
        depth_at_middle = round((column + 0.5) * cards / pack.w)
        canvas.button(Rect(pack.x + column, pack.y, 1, pack.h + 1), partial(aim, depth_at_middle))


def _paint_background(canvas: Canvas, look: Look, table: Table, roomy: bool) -> Rect:
    """Paint a titled pane, or a round table if `roomy`, and return the felt."""
    contract = str(table.contract)
    if not roomy:
        return paint_frame(canvas, look, canvas.area, "The cut", contract, focused=True, felt=True)
    from kcorner.ui.draw.felt import paint_felt  # It costs start-up time.

    felt = paint_felt(canvas, look)
    canvas.centre(felt, 0, f" The cut · {contract} ", look.rail._replace(bold=True))
    return felt


def _paint_pack(canvas: Canvas, look: Look, pack: Rect, depth: int, cards: int) -> None:
    """Paint the pack as a bar that is filled as far as the cut, with a pointer under that."""
    lifted_eighths = depth * pack.w * len(_EIGHTHS) // cards
    whole_columns, eighths = divmod(lifted_eighths, len(_EIGHTHS))
    lifted, rest = pack.split_left(whole_columns)
    canvas.fill(rest, look.back, "░")
    canvas.fill(lifted, look.felt_accent, "█")
    if eighths:
        ink = look.felt_accent._replace(bg=look.back.bg)
        canvas.fill(rest._replace(w=1), ink, _EIGHTHS[eighths])
    canvas.text(rest.x, pack.bottom, "▲", look.felt_accent)
    canvas.cursor = (rest.x, pack.bottom)
    canvas.text(pack.x, pack.y - 1, "top", look.felt_faint)
    canvas.right(pack.right, pack.y - 1, "bottom", look.felt_faint)

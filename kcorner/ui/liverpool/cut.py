"""The cut by eye: the pack from the side, with no numbers on it."""

from collections.abc import Callable
from functools import partial

from kcorner.games.liverpool.model import Table
from kcorner.ui.draw.canvas import Canvas, Rect
from kcorner.ui.draw.chrome import pane
from kcorner.ui.draw.look import Look

_EIGHTHS = " ▏▎▍▌▋▊▉"


def _paint_table(canvas: Canvas, look: Look, table: Table, roomy: bool) -> Rect:
    contract = str(table.contract)
    if not roomy:
        return pane(canvas, look, canvas.area, "The cut", contract, focused=True, felt=True)
    from kcorner.ui.draw.felt import paint_felt  # Only here: it costs start-up time.

    felt = paint_felt(canvas, look)
    canvas.centre(felt, 0, f" The cut · {contract} ", look.rail._replace(bold=True))
    return felt


def paint_cut(
    canvas: Canvas, look: Look, roomy: bool, table: Table, depth: int, aim: Callable[[int], object]
) -> None:
    felt = _paint_table(canvas, look, table, roomy)
    size = len(table.pack)
    thick = 3 if felt.h < 24 else 5 if felt.h < 40 else 9
    block = felt.centred(min(felt.w - 4, size), thick + 10)
    hands = f"{table.seats} hands of {table.contract.cards}"
    lines = (
        f"{hands} and the face-up card make {table.exact_cut}.",
        f"Lift exactly that many of the {size}, by eye,",
        f"and {table.rules.cut_bonus} comes off your score.",
    )
    for y, line in enumerate(lines, block.y):
        canvas.centre(felt, y, line, look.felt)
    whole, part = divmod(depth * block.w * len(_EIGHTHS) // size, len(_EIGHTHS))
    pack = Rect(block.x, block.y + 5, block.w, thick)
    lifted, rest = pack.split_left(whole)
    canvas.fill(rest, look.back, "░")
    canvas.fill(lifted, look.felt_accent, "█")
    if part:
        edge = look.felt_accent._replace(bg=look.back.bg)
        canvas.fill(rest._replace(w=1), edge, _EIGHTHS[part])
    canvas.text(rest.x, pack.bottom, "▲", look.felt_accent)
    canvas.cursor = (rest.x, pack.bottom)
    canvas.text(pack.x, pack.y - 1, "top", look.felt_faint)
    canvas.right(pack.right, pack.y - 1, "bottom", look.felt_faint)
    canvas.centre(felt, pack.bottom + 2, "Your thumb may slip a card or two.", look.felt_faint)
    for x in range(pack.w):
        column = Rect(pack.x + x, pack.y, 1, thick + 1)
        canvas.button(column, partial(aim, round((x + 0.5) * size / pack.w)))

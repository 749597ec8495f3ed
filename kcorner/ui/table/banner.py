"""A moment, as a banner across the table on which its cards turn up one by one."""

from collections.abc import Sequence
from math import ceil

from kcorner.core.cards import Card
from kcorner.ui.draw.canvas import Canvas, Rect, width_of, wrap
from kcorner.ui.draw.faces import Face, Fan, fans_for, paint_fan
from kcorner.ui.draw.lettering import lettering
from kcorner.ui.draw.look import Look
from kcorner.ui.draw.rows import paint_row, row_width, sentence
from kcorner.ui.table.moments import Moment

_GAP = 2


def paint_banner(canvas: Canvas, look: Look, moment: Moment, progress: float) -> None:
    area = canvas.area.inset()
    airy = int(area.h >= 24)
    room = area.w - 2 - 8 * airy
    caption = wrap(moment.caption, room)
    tallest = 5 if airy or (look.ascii_only and area.h > 10) else 3  # ASCII has only the largest.
    letters = lettering(moment.headline, room, tallest, look.ascii_only)
    words = len(letters) + len(caption) + 2 + 3 * airy
    fitting = (
        fan
        for fan in fans_for(look)
        if fan.size.h <= min(area.h - words, area.h // 4) and _span(moment.cards, fan) <= room
    )
    fan = next(fitting, None) if moment.cards else None
    widest = max(*map(width_of, (*letters, *caption)), _span(moment.cards, fan) if fan else 0)
    box = area.centred(widest + 14 if airy else area.w, words + (fan.size.h + airy if fan else 0))
    canvas.fill(box, look.text)
    canvas.outline(box, look.accent, "╔═╗║╚╝")
    for y, row in enumerate(letters, box.y + 1 + airy):
        canvas.centre(box, y, row, look.accent)
    for y, line in enumerate(caption, box.y + 1 + 2 * airy + len(letters)):
        spans = sentence(look, line, look.strong)
        paint_row(canvas, box.x + (box.w - row_width(spans)) // 2, y, spans, box.w)
    if fan:
        line_of_cards = Rect(box.x, box.bottom - 1 - airy - fan.size.h, box.w, fan.size.h)
        _paint_cards(canvas, look, line_of_cards, moment.cards, fan, progress)
    canvas.button(canvas.area, lambda: None)  # A click ends it, and plays nothing that it hid.


def _span(groups: Sequence[Sequence[Card]], fan: Fan) -> int:
    return sum(fan.width(len(group)) + _GAP for group in groups) - _GAP


def _paint_cards(
    canvas: Canvas,
    look: Look,
    line: Rect,
    groups: Sequence[Sequence[Card]],
    fan: Fan,
    progress: float,
) -> None:
    left = ceil(sum(map(len, groups)) * progress)
    x = line.x + (line.w - _span(groups, fan)) // 2
    for group in groups:
        paint_fan(canvas, look, x, line.y, fan, [Face(card) for card in group[: max(0, left)]])
        x = x + fan.width(len(group)) + _GAP
        left = left - len(group)

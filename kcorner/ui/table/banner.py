"""The painter of a moment: a banner across the table, on which cards turn up one by one."""

from collections.abc import Sequence
from math import ceil

from kcorner.core.cards import Card
from kcorner.ui.draw.canvas import Canvas, Rect, width_of, wrap
from kcorner.ui.draw.faces import Face, Fan, fans_for, paint_fan
from kcorner.ui.draw.lettering import lettering
from kcorner.ui.draw.look import Look
from kcorner.ui.draw.rows import paint_row, row_width, sentence

_BORDER = 1
_GROUP_GAP = 2
_MIN_SPACIOUS_HEIGHT = 24  # From here up, the banner has margins and blank rows between its parts.
_MIN_SIDE_MARGIN = 4
_USUAL_SIDE_MARGIN = 6
_LARGE_LETTER_HEIGHT = 5
_SMALL_LETTER_HEIGHT = 3
_MIN_HEIGHT_FOR_LARGE_ASCII = 11


def paint_banner(
    canvas: Canvas,
    look: Look,
    headline: str,
    caption: str,
    groups: Sequence[Sequence[Card]],
    progress: float,
) -> None:
    """Paint a headline in large letters, a caption, and the share `progress` of the cards."""
    area = canvas.area.inset()
    spacious = area.h >= _MIN_SPACIOUS_HEIGHT
    gap = 1 if spacious else 0
    margin = _MIN_SIDE_MARGIN if spacious else 0
    max_width = area.w - 2 * (_BORDER + margin)
    letter_height = _letter_height(look, area.h)
    headline_rows = lettering(headline, max_width, letter_height, look.ascii_only)
    caption_rows = wrap(caption, max_width)

    height = 2 * _BORDER + gap + len(headline_rows) + gap + len(caption_rows) + gap
    content_width = max(map(width_of, (*headline_rows, *caption_rows)))
    max_card_height = min(area.h - height, area.h // 4)
    fan = _largest_fan(look, groups, max_width, max_card_height)
    if fan:
        height += fan.size.h + gap
        content_width = max(content_width, _cards_width(groups, fan))
    width = content_width + 2 * (_BORDER + _USUAL_SIDE_MARGIN) if spacious else area.w
    box = area.centred(width, height)

    canvas.fill(box, look.text)
    canvas.outline(box, look.accent, "╔═╗║╚╝")
    headline_y = box.y + _BORDER + gap
    for y, letters in enumerate(headline_rows, headline_y):
        canvas.centre(box, y, letters, look.accent)
    for y, line in enumerate(caption_rows, headline_y + len(headline_rows) + gap):
        row = sentence(look, line, look.strong)
        paint_row(canvas, box.x + (box.w - row_width(row)) // 2, y, row, box.w)
    if fan:
        cards_y = box.bottom - _BORDER - gap - fan.size.h
        card_area = Rect(box.x, cards_y, box.w, fan.size.h)
        _paint_cards(canvas, look, card_area, groups, fan, progress)
    canvas.button(canvas.area, lambda: None)  # A click ends it, and plays nothing that it hid.


def _letter_height(look: Look, height: int) -> int:
    # ASCII has only the large letters, so it uses them in less room.
    needed = _MIN_HEIGHT_FOR_LARGE_ASCII if look.ascii_only else _MIN_SPACIOUS_HEIGHT
    return _LARGE_LETTER_HEIGHT if height >= needed else _SMALL_LETTER_HEIGHT


def _largest_fan(
    look: Look, groups: Sequence[Sequence[Card]], width: int, height: int
) -> Fan | None:
    """Return the largest fan in which the cards fit, or None if there is none or are no cards."""
    if not groups:
        return None
    for fan in fans_for(look):
        if fan.size.h <= height and _cards_width(groups, fan) <= width:
            return fan
    return None


def _cards_width(groups: Sequence[Sequence[Card]], fan: Fan) -> int:
    return sum(fan.width(len(group)) + _GROUP_GAP for group in groups) - _GROUP_GAP


def _paint_cards(
    canvas: Canvas,
    look: Look,
    area: Rect,
    groups: Sequence[Sequence[Card]],
    fan: Fan,
    progress: float,
) -> None:
    """Paint the cards that have turned up so far, each where it will lie in the end."""
    left_to_paint = ceil(sum(map(len, groups)) * progress)
    x = area.x + (area.w - _cards_width(groups, fan)) // 2
    for group in groups:
        faces = [Face(card) for card in group[:left_to_paint]]
        paint_fan(canvas, look, x, area.y, fan, faces)
        left_to_paint -= len(faces)
        x += fan.width(len(group)) + _GROUP_GAP

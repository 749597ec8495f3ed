"""The painters of a moment: a banner on the table, on which cards turn up one by one."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from kcorner.core.cards import Card
from kcorner.ui.draw.canvas import Canvas, Ink, Rect, width_of, wrap
from kcorner.ui.draw.chrome import paint_frame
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
_PLAIN_SIDE_MARGIN = 2
_MAX_PLAIN_CARD_HEIGHT = 3


class News(NamedTuple):
    """What a banner shows just now."""

    headline: str
    caption: str
    groups: Sequence[Sequence[Card]]
    progress: float  # The share of the cards that have turned up.


def paint_gold(canvas: Canvas, look: Look, news: News) -> None:
    """Paint a headline in large letters, with the caption and the cards under it."""
    headline, caption, groups, progress = news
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
    caption_y = headline_y + len(headline_rows) + gap
    _paint_caption(canvas, look, box._replace(y=caption_y), caption_rows, look.strong)
    if fan:
        cards_y = box.bottom - _BORDER - gap - fan.size.h
        card_area = Rect(box.x, cards_y, box.w, fan.size.h)
        _paint_cards(canvas, look, card_area, groups, fan, progress)
    _cover_buttons(canvas)


def paint_plain(canvas: Canvas, look: Look, news: News) -> None:
    """Paint the same news in a small frame, with the headline as its title and no gold."""
    headline, caption, groups, progress = news
    area = canvas.area.inset()
    max_width = area.w - 2 * _BORDER - 2
    caption_rows = wrap(caption, max_width)
    height = 2 * _BORDER + len(caption_rows)
    content_width = max(map(width_of, caption_rows))
    max_card_height = min(area.h - height, area.h // 4, _MAX_PLAIN_CARD_HEIGHT)
    fan = _largest_fan(look, groups, max_width, max_card_height)
    if fan:
        height += fan.size.h
        content_width = max(content_width, _cards_width(groups, fan))
    box = area.centred(content_width + 2 * (_BORDER + _PLAIN_SIDE_MARGIN), height)

    inside = paint_frame(canvas, look, box, headline.capitalize())
    caption_area, card_area = inside.split_top(len(caption_rows))
    _paint_caption(canvas, look, caption_area, caption_rows, look.text)
    if fan:
        _paint_cards(canvas, look, card_area, groups, fan, progress)
    _cover_buttons(canvas)


def _cover_buttons(canvas: Canvas) -> None:
    """Make a click end the banner, and play nothing that it hid."""
    canvas.button(canvas.area, lambda: None)


def _paint_caption(canvas: Canvas, look: Look, area: Rect, lines: Sequence[str], ink: Ink) -> None:
    """Paint centred lines, from the top of the area down."""
    for y, line in enumerate(lines, area.y):
        row = sentence(look, line, ink)
        paint_row(canvas, area.x + (area.w - row_width(row)) // 2, y, row, area.w)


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

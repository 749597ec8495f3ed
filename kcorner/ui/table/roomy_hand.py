"""The viewer's hand, fanned out on the near side of a roomy table."""

from collections.abc import Sequence
from typing import NamedTuple

from kcorner.presentation.cards import Held
from kcorner.ui.draw.canvas import Canvas, Rect
from kcorner.ui.draw.cards import CardSize
from kcorner.ui.draw.faces import INDEX, Face, paint_face
from kcorner.ui.draw.look import Look

_GROUP_GAP = 2
_MIN_STEP_FOR_PIPS = 8  # A card of which fewer columns show has only its corner index.
_NARROW_CARD = CardSize(5, 5)
_MIN_OUTLINED_HEIGHT = 3  # In fewer rows, an outline leaves no room for a face.


class FannedRow(NamedTuple):
    """A row of cards that may overlap, centred in an area."""

    area: Rect
    size: CardSize
    cards: Sequence[Held]
    step: int  # The columns from one card to the next of its group, or 0 if they don't fit.

    @property
    def is_legible(self) -> bool:
        """Whether enough of each card shows for its rank, suit and mark to be read."""
        return self.step > INDEX

    def paint(self, canvas: Canvas, look: Look) -> list[Rect]:
        """Paint the row, and return the area of each card."""
        area, size, cards, step = self
        group_starts = _group_starts(cards)
        overlapping = step < size.w
        x = area.x + (area.w - _span(size, cards, step)) // 2
        rects = []
        for index, held in enumerate(cards):
            first_in_group = index == 0 or index in group_starts
            last_in_group = index == len(cards) - 1 or index + 1 in group_starts
            covers = overlapping and not first_in_group
            covered = overlapping and not last_in_group
            index_only = covered and step < _MIN_STEP_FOR_PIPS
            face = Face(held.card, held.tint, held.foot, covers=covers, index_only=index_only)
            visible_width = step if covered else size.w
            # A card that shows its pips is drawn narrower, so that they stay centred.
            drawn_size = size if index_only else size._replace(w=visible_width)
            card_y = area.y if held.raised else area.y + 1
            mark_y = area.y + size.h if held.raised else area.y
            paint_face(canvas, look, x, card_y, drawn_size, face, visible_width)
            canvas.text(x + 1, mark_y, held.mark, look.felt_accent)
            rects.append(Rect(x, area.y, visible_width, size.h + 1))
            x += size.w + _GROUP_GAP if last_in_group else step
        return rects


def arrange_fan(look: Look, area: Rect, size: CardSize, cards: Sequence[Held]) -> list[FannedRow]:
    """Return the cards in one row or two, or no rows if they would hide each other's marks."""
    for card_size in (size, _NARROW_CARD):
        row = _fit_row(area, card_size, cards)
        if row.is_legible:
            return [row]
    upper_area, lower_area = area.split_top(area.h // 2)
    small = _NARROW_CARD._replace(h=upper_area.h - 1)
    if small.h < _MIN_OUTLINED_HEIGHT and not look.solid:
        return []
    # The hand is best split between two groups, as near to its middle as can be.
    middle = (len(cards) + 1) // 2
    between_groups = sorted(_group_starts(cards), key=lambda index: abs(index - middle))
    for split in (*between_groups, middle):
        upper = _fit_row(upper_area, small, cards[:split])
        lower = _fit_row(lower_area, small, cards[split:])
        if upper.is_legible and lower.is_legible:
            return [upper, lower]
    return []


def _group_starts(cards: Sequence[Held]) -> list[int]:
    """Return the indices of the cards that have a gap before them."""
    return [index for index, held in enumerate(cards) if index > 0 and held.starts_group]


def _span(size: CardSize, cards: Sequence[Held], step: int) -> int:
    """Return the width of a row, in which the last card of each group shows whole."""
    gaps = len(_group_starts(cards))
    steps = max(0, len(cards) - 1 - gaps)
    return size.w + gaps * (size.w + _GROUP_GAP) + steps * step


def _fit_row(area: Rect, size: CardSize, cards: Sequence[Held]) -> FannedRow:
    """Return the cards spread as widely as the area allows."""
    # A step of exactly one card is left out, since cards that only touch run together.
    for step in (size.w + 1, *range(size.w - 1, 0, -1)):
        if _span(size, cards, step) <= area.w:
            return FannedRow(area, size, cards, step)
    return FannedRow(area, size, cards, step=0)

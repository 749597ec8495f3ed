"""The viewer's hand on the near side of a roomy table."""

from collections.abc import Sequence

from kcorner.ui.draw.canvas import Canvas, Rect
from kcorner.ui.draw.cards import CardSize, Held
from kcorner.ui.draw.faces import INDEX, Face, paint_face
from kcorner.ui.draw.look import Look

_GROUP_GAP = 2
_ROOM_FOR_PIPS = 8
_NARROW = 5


def paint_fanned_hand(
    canvas: Canvas, look: Look, room: Rect, size: CardSize, held: Sequence[Held]
) -> list[Rect] | None:
    """In one row or two. Returns where each card lies, or None if they would hide their marks."""
    for card in (size, CardSize(_NARROW, _NARROW)):
        if _step(room, card, held) > INDEX:
            return _paint_row(canvas, look, room, card, held)
    small = CardSize(_NARROW, room.h // 2 - 1)
    half = (len(held) + 1) // 2
    if small.h < 3 and not look.solid:  # An outline would leave no room for a face.
        return None
    upper, lower = room.split_top(room.h // 2)
    between_groups = [at for at, start in enumerate(_starts(held)) if start]
    for at in (*sorted(between_groups, key=lambda at: abs(at - half)), half):
        first = held[:at]
        rest = held[at:]
        if min(_step(upper, small, first), _step(lower, small, rest)) > INDEX:
            rects = _paint_row(canvas, look, upper, small, first)
            return rects + _paint_row(canvas, look, lower, small, rest)
    return None


def _starts(held: Sequence[Held]) -> list[bool]:
    return [at > 0 and entry.starts_group for at, entry in enumerate(held)]


def _span(size: CardSize, held: Sequence[Held], step: int) -> int:
    """The last card of each group shows whole."""
    return size.w + sum(size.w + _GROUP_GAP if start else step for start in _starts(held)[1:])


def _step(room: Rect, size: CardSize, held: Sequence[Held]) -> int:
    """The widest that fits, but for that at which cards only touch, and so run together."""
    steps = (size.w + 1, *range(size.w - 1, 0, -1))
    return next((step for step in steps if _span(size, held, step) <= room.w), 0)


def _paint_row(
    canvas: Canvas, look: Look, room: Rect, size: CardSize, held: Sequence[Held]
) -> list[Rect]:
    starts = _starts(held)
    step = _step(room, size, held)
    x = room.x + (room.w - _span(size, held, step)) // 2 - step
    rects = []
    for at, (entry, start) in enumerate(zip(held, starts, strict=True)):
        x += size.w + _GROUP_GAP if start else step
        covered = step < size.w and at < len(held) - 1 and not starts[at + 1]
        face = Face(
            entry.card,
            entry.tint,
            entry.foot,
            covers=step < size.w and at > 0 and not start,
            covered=covered and step < _ROOM_FOR_PIPS,
        )
        rect = Rect(x, room.y, step if covered else size.w, size.h + 1)
        shown = size if face.covered else size._replace(w=rect.w)
        paint_face(canvas, look, x, room.y + (not entry.raised), shown, face, rect.w)
        canvas.text(x + 1, room.y + size.h * entry.raised, entry.mark, look.felt_accent)
        rects.append(rect)
    return rects

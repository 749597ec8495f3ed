"""The viewer's hand on the near side of a roomy table."""

from collections.abc import Sequence

from kcorner.ui.draw.canvas import Canvas, Rect
from kcorner.ui.draw.cards import CardSize, Held
from kcorner.ui.draw.faces import INDEX, Face, paint_face
from kcorner.ui.draw.look import Look

_GROUP_GAP = 2
_ROOM_FOR_PIPS = 8


def paint_fanned_hand(
    canvas: Canvas, look: Look, room: Rect, size: CardSize, held: Sequence[Held]
) -> list[Rect] | None:
    """Returns where each card lies, or None if they would hide each other's marks."""
    starts = [at > 0 and entry.starts_group for at, entry in enumerate(held)]
    whole = size.w + sum(starts) * (size.w + _GROUP_GAP)  # The last of each group shows whole.
    step = min(size.w + 1, (room.w - whole) // max(1, len(held) - 1 - sum(starts)))
    if step <= INDEX:
        return None
    step -= step == size.w  # Cards that only touch would run together.
    span = whole + step * (len(held) - 1 - sum(starts))
    x, rects = room.x + (room.w - span) // 2 - step, []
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

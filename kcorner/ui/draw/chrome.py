"""The furniture of a page: panes, title bar and scrollbar."""

from kcorner.ui.draw.canvas import Canvas, Ink, Rect, fit, width_of
from kcorner.ui.draw.look import Look


def edge_ink(look: Look, focused: bool) -> Ink:
    """Return the ink of a pane's frame."""
    return look.accent._replace(bold=False) if focused else look.border


def paint_frame(
    canvas: Canvas,
    look: Look,
    rect: Rect,
    title: str,
    note: str = "",
    *,
    focused: bool = False,
    felt: bool = False,
) -> Rect:
    """Paint a titled frame, with `note` at the right of its top edge. Return the room inside."""
    inside = rect.inset()
    canvas.fill(inside, look.felt if felt else look.text)
    canvas.outline(rect, edge_ink(look, focused))
    after_title = rect.x + 2
    if title:
        text = f" {fit(title, rect.w - 6)} "
        after_title = canvas.text(rect.x + 2, rect.y, text, _title_ink(look, focused))
    if note and width_of(note) + 4 <= rect.right - after_title:
        canvas.right(rect.right - 2, rect.y, f" {note} ", look.muted)
    return inside


def _title_ink(look: Look, focused: bool) -> Ink:
    if not focused:
        return look.strong
    return look.cursor if look.colourless else look.accent


def paint_title_bar(
    canvas: Canvas, look: Look, title: str, detail: str = "", note: str = ""
) -> None:
    """Paint a page's top row. When it is tight, the detail stays and the title goes."""
    note_x = canvas.right(canvas.width - 1, 0, note, look.accent)
    room = note_x - 2
    if detail and width_of(f"{title} · {detail}") > room:
        canvas.text(1, 0, detail, look.muted, room)
        return
    after_title = canvas.text(1, 0, title, look.strong, room)
    if detail:
        canvas.text(after_title, 0, f" · {detail}", look.muted)


def paint_scrollbar(canvas: Canvas, look: Look, inside: Rect, top: int, total: int) -> None:
    """Paint a thumb on the frame to the right of `inside`, if there is more to see.

    `top` is the first row in sight, of `total` rows in all.
    """
    if total <= inside.h or inside.h < 1:
        return
    length = max(1, inside.h * inside.h // total)
    offset = round(top * (inside.h - length) / (total - inside.h))
    canvas.fill(Rect(inside.right, inside.y + offset, 1, length), look.muted, "┃")


def follow(top: int, cursor: int, rows: int, total: int) -> int:
    """Return the first row to show: `top`, moved as little as keeps the cursor in sight.

    There is room for `rows` rows, of `total` in all.
    """
    top = max(top, cursor - rows + 1)
    top = min(top, cursor, total - rows)
    return max(0, top)

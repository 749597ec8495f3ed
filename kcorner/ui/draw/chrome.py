"""The furniture of a page: panes, title bar and scrollbar."""

from kcorner.ui.draw.canvas import Canvas, Ink, Rect, fit, width_of
from kcorner.ui.draw.look import Look


def edge_ink(look: Look, focused: bool) -> Ink:
    return look.accent._replace(bold=False) if focused else look.border


def pane(
    canvas: Canvas,
    look: Look,
    rect: Rect,
    title: str,
    note: str = "",
    *,
    focused: bool = False,
    felt: bool = False,
) -> Rect:
    """A titled box, with `note` at the right of its top edge. Returns the room inside."""
    inside = rect.inset()
    canvas.fill(inside, look.felt if felt else look.text)
    canvas.outline(rect, edge_ink(look, focused))
    after = rect.x + 2
    if title:
        ink = (look.cursor if look.colourless else look.accent) if focused else look.strong
        after = canvas.text(after, rect.y, f" {fit(title, rect.w - 6)} ", ink)
    if note and width_of(note) + 4 <= rect.right - after:
        canvas.right(rect.right - 2, rect.y, f" {note} ", look.muted)
    return inside


def title_bar(canvas: Canvas, look: Look, title: str, detail: str = "", note: str = "") -> None:
    """The top row. When it is tight, the detail stays and the title goes."""
    room = canvas.right(canvas.area.w - 1, 0, note, look.accent) - 2
    x = 1
    if not detail or width_of(f"{title} · {detail}") <= room:
        x = canvas.text(x, 0, title, look.strong, room)
        detail = f" · {detail}" if detail else ""
    canvas.text(x, 0, detail, look.muted, room + 1 - x)


def scrollbar(canvas: Canvas, look: Look, inside: Rect, top: int, total: int) -> None:
    """A thumb on the right edge of the pane around `inside`, when there is more to see."""
    if total <= inside.h or inside.h < 1:
        return
    size = max(1, inside.h * inside.h // total)
    at = round(top * (inside.h - size) / (total - inside.h))
    canvas.fill(Rect(inside.right, inside.y + at, 1, size), look.muted, "┃")


def follow(top: int, cursor: int, rows: int, total: int) -> int:
    """The first row to show, moved as little as keeps the cursor in sight."""
    return max(0, min(max(top, cursor - rows + 1), cursor, total - rows))

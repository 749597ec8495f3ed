"""A player's cards in a row. They narrow, then shrink to several rows, to stay in sight."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from kcorner.ui.draw.canvas import Canvas, Rect, width_of
from kcorner.ui.draw.cards import CHIP, CardSize, Held, chip, paint_card, paint_sliver
from kcorner.ui.draw.chrome import pane, scrollbar
from kcorner.ui.draw.look import Look
from kcorner.ui.draw.rows import Row, paint_row, row_width
from kcorner.ui.table.legend import Legend, Mark
from kcorner.ui.widgets.pane import Pane

__all__ = ["HandPane", "Held", "Tray", "paint_hand"]

_NARROWEST = 3
_GROUP_GAP = 2
_DOT = Mark("new", "•")
_UNDERLINE = Mark("can play", "underlined:")


class Tray(NamedTuple):
    """What a game shows of the viewer's hand."""

    held: Sequence[Held]
    note: str
    on_click: Callable[[int], object]
    marks: Sequence[Mark]
    line: Callable[[int], Row] | None = None  # Above the cards, for the width that it has.
    question: str = ""  # For somebody whose cards are hidden.


class HandPane(Pane, can_focus=True):
    """`has_owner` is false for somebody who only watches, whose table then takes its room."""

    def __init__(
        self,
        tray: Callable[[], Tray],
        has_owner: Callable[[], bool],
        in_play: Callable[[], bool],
        paint_notice: Callable[[Canvas, Rect], None],
        has_line: bool = False,
    ) -> None:
        super().__init__(id="hand")
        self._tray = tray
        self.has_owner = has_owner
        self._in_play = in_play
        self._paint_notice = paint_notice
        self._has_line = has_line
        self.legend = Legend()
        self._card = CardSize(5, 3)
        self._roomy = False

    def fit(self, card: CardSize, roomy: bool) -> None:
        self._card = card
        self._roomy = roomy
        self.styles.height = card.h + 3 + self._has_line

    def paint(self, canvas: Canvas) -> None:
        tray = self._tray()
        room = (self._paint_roomy if self._roomy else self._paint_compact)(canvas, tray)
        if not tray.held and not tray.note:
            hidden = "Hands are hidden between turns."
            canvas.centre(room, room.y + (room.h - 1) // 2, hidden, self.look.felt_faint)
            canvas.centre(room, room.y + (room.h + 1) // 2, tray.question, self.look.felt_accent)

    def _paint_compact(self, canvas: Canvas, tray: Tray) -> Rect:
        look = self.look
        area = canvas.area
        room = pane(canvas, look, area, "Hand", tray.note, focused=self._in_play(), felt=True)
        if tray.line:
            line, room = room.split_top(1)
            canvas.fill(line, look.text)
            paint_row(canvas, line.x + 1, line.y, tray.line(line.w - 2), line.w - 1)
        marks = [*paint_hand(canvas, look, room, tray.held, tray.on_click), *tray.marks]
        self.legend.paint(canvas, look, marks, range(9, area.w - width_of(tray.note) - 5), 0)
        self._paint_notice(canvas, Rect(0, area.h - 1, area.w, 1))
        return room

    def _paint_roomy(self, canvas: Canvas, tray: Tray) -> Rect:
        from kcorner.ui.draw.felt import paint_felt  # Only here: they cost start-up time.
        from kcorner.ui.table.roomy_hand import paint_fanned_hand

        look = self.look
        (_, _, width, height) = canvas.area
        felt = paint_felt(canvas, look, top=False).inset(3, 0)
        line, room = felt.split_top(self._has_line)
        room = room._replace(h=self._card.h + 1)
        if tray.line and (words := tray.line(line.w - 2)):
            row = [(" ", look.text), *words, (" ", look.text)]
            paint_row(canvas, line.x + max(0, line.w - row_width(row)) // 2, line.y, row, line.w)
        marks = list(tray.marks)
        if rects := tray.held and paint_fanned_hand(canvas, look, room, self._card, tray.held):
            _wire(canvas, tray.held, rects, tray.on_click)
        else:
            marks += paint_hand(canvas, look, room, tray.held, tray.on_click)
        note = f" {tray.note} " if tray.note else ""
        ink = look.cursor if self._in_play() else look.rail
        end = canvas.right(width - 7, height - 1, note, ink)
        self.legend.paint(canvas, look, marks, range(6, end), height - 1, look.rail)
        self._paint_notice(canvas, Rect(0, height - 2, width, 1))
        return room


def paint_hand(
    canvas: Canvas,
    look: Look,
    inside: Rect,
    held: Sequence[Held],
    on_click: Callable[[int], object] | None = None,
) -> list[Mark]:
    """Returns the marks that stand in for words, where there is no room for those."""
    if not held:
        return []
    width, height = (7, 5) if inside.h >= 6 else (5, 3)
    gaps = _GROUP_GAP * sum(entry.starts_group for entry in held[1:])
    step = min(width + 1, (inside.w + look.solid - gaps) // len(held))
    if step < _NARROWEST:
        rects = _paint_chips(canvas, look, inside, held)
    else:
        span = step * len(held) + gaps - look.solid
        x = inside.x + min(2, inside.w - span)
        rects = []
        for at, entry in enumerate(held):
            if entry.starts_group and at > 0:
                x += _GROUP_GAP
            column = Rect(x, inside.y, min(width, step - look.solid), height + 1)
            _paint_upright(canvas, look, column, entry)
            rects.append(column)
            x += step
    _wire(canvas, held, rects, on_click)
    dotted = step - look.solid < len("new") and any(entry.mark == "new" for entry in held)
    underlined = step < _NARROWEST and any(entry.foot for entry in held)
    return [mark for mark, used in ((_DOT, dotted), (_UNDERLINE, underlined)) if used]


def _wire(
    canvas: Canvas,
    held: Sequence[Held],
    rects: Sequence[Rect],
    on_click: Callable[[int], object] | None,
) -> None:
    for at, rect in enumerate(rects):
        if on_click:
            canvas.button(rect, partial(on_click, at))
        if held[at].raised:
            canvas.cursor = rect[:2]


def _paint_upright(canvas: Canvas, look: Look, column: Rect, entry: Held) -> None:
    rect = column._replace(y=column.y + (not entry.raised), h=column.h - 1)
    if rect.w >= (CHIP if look.solid else CHIP + 2):
        paint_card(canvas, look, rect, entry.card, entry.tint, entry.foot)
    else:
        paint_sliver(
            canvas, look, rect._replace(w=min(rect.w, 3)), entry.card, entry.tint, entry.foot
        )
    mark = entry.mark if len(entry.mark) <= column.w else "•"
    canvas.centre(column, rect.bottom if entry.raised else column.y, mark, look.felt_accent)


def _paint_chips(canvas: Canvas, look: Look, inside: Rect, held: Sequence[Held]) -> list[Rect]:
    """Rows of small cards. If even those overflow, the rows around the cursor show."""
    across = max(1, inside.w // (CHIP + 1))
    rows = -(-len(held) // across)
    cursor = next((at for at, entry in enumerate(held) if entry.raised), 0)
    top = max(0, min(cursor // across - inside.h // 2, rows - inside.h))
    pitch = 2 if 2 * rows - 1 <= inside.h else 1
    rects = []
    for at, entry in enumerate(held):
        row = at // across - top
        rect = Rect(inside.x + at % across * (CHIP + 1), inside.y + row * pitch, CHIP + 1, 1)
        rects.append(rect if 0 <= row < inside.h else Rect(0, 0, 0, 0))
        if rects[-1].w:
            text, ink = chip(look, entry.card, entry.tint)
            sign = "│" if entry.starts_group else ""
            mark = "•" if len(entry.mark) > 1 else entry.mark
            if mark and text[0] == " ":  # On the card, it can't be taken for a neighbour's.
                text = mark + text[1:]
            else:
                sign = mark or sign
            canvas.text(rect.x, rect.y, "▶" if entry.raised else sign, look.felt_accent)
            canvas.text(
                rect.x + 1, rect.y, text, ink._replace(underline=True) if entry.foot else ink
            )
    scrollbar(canvas, look, inside, top, rows)
    return rects

"""The pane of the viewer's hand. Its cards narrow, and then shrink to one row, to stay in sight."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from math import ceil
from typing import TYPE_CHECKING, NamedTuple

from textual.geometry import Offset, Size

from kcorner.presentation.cards import Held
from kcorner.ui.draw.canvas import Button, Canvas, Rect, width_of
from kcorner.ui.draw.cards import (
    INLINE_CARD_WIDTH,
    MEDIUM_CARD,
    SMALL_CARD,
    CardSize,
    inline_card,
    paint_card,
    paint_sliver,
)
from kcorner.ui.draw.chrome import paint_frame, paint_scrollbar
from kcorner.ui.draw.look import Look
from kcorner.ui.draw.rows import Row, paint_row, row_width
from kcorner.ui.table.legend import Legend, LegendEntry
from kcorner.ui.widgets.pane import MeasuredPane

if TYPE_CHECKING:  # Only a large window needs it, and it costs start-up time.
    from kcorner.ui.table.roomy_hand import FannedRow

# The columns that text on a roomy table's rail leaves clear for the round corners.
RAIL_TEXT_LEFT = 6
RAIL_TEXT_RIGHT = 7

_MIN_UPRIGHT_STEP = 3  # With fewer columns than this for each card, they become one row high.
_MAX_SLIVER_WIDTH = 3
_INLINE_STEP = INLINE_CARD_WIDTH + 1  # The column before a card is for the cursor or a mark.
_GROUP_GAP = 2
_LEFT_MARGIN = 2
_FELT_MARGIN = 3
_ROWS_BESIDES_CARDS = 3  # Two edges, and a row for the selected card to rise into.
_TITLE_END = 9  # The column after the frame's corner and " Hand ".
_NOTE_MARGINS = 5  # The spaces, corner and line round the note on the frame.


class HandDisplay(NamedTuple):
    """What a game shows in the hand pane."""

    cards: Sequence[Held] = ()
    note: str = ""  # Shown on the pane's edge, such as "7 cards".
    on_click: Callable[[int], object] | None = None  # Takes the index of a card.
    legend: Sequence[LegendEntry] = ()
    progress_line: Callable[[int], Row] | None = None  # Takes a width. Shown above the cards.
    question: str = ""  # Shown to somebody whose cards are hidden.
    spots: Sequence[Hashable] = ()  # Each card's name in a drag.


class HandPane(MeasuredPane):
    """The pane that shows the viewer's cards.

    `has_owner` is false for somebody who only watches, whose table then takes this pane's room.
    `is_active` is true while the pane has the focus in the viewer's own turn.
    """

    def __init__(
        self,
        read_hand: Callable[[], HandDisplay],
        has_owner: Callable[[], bool],
        is_active: Callable[[], bool],
        paint_notice: Callable[[Canvas, Rect], None],
        has_progress_line: bool = False,
    ) -> None:
        super().__init__(id="hand")
        self._read_hand = read_hand
        self.has_owner = has_owner
        self._is_active = is_active
        self._paint_notice = paint_notice
        self._progress_rows = 1 if has_progress_line else 0
        self.legend = Legend()
        self._hand = HandDisplay()
        self._card_size = SMALL_CARD
        self._roomy = False

    def fit(self, card_size: CardSize, roomy: bool) -> None:
        """Set the layout, and make the pane high enough for cards of that size."""
        self._card_size = card_size
        self._roomy = roomy
        self.styles.height = card_size.h + _ROWS_BESIDES_CARDS + self._progress_rows

    def measure(self, size: Size) -> None:
        self._hand = self._read_hand()
        _, card_area = self._areas(size)
        stand_ins = []
        if not self._fanned_rows(card_area):
            stand_ins = _stand_in_legend(self.look, card_area, self._hand.cards)
        width = len(self._legend_columns(size.width))
        if self._roomy:
            entries = [*self._hand.legend, *stand_ins]
            self.legend.choose(self.look, entries, size, width, self.look.rail)
        else:
            entries = [*stand_ins, *self._hand.legend]
            self.legend.choose(self.look, entries, size, width, self.look.muted)

    def paint(self, canvas: Canvas) -> None:
        progress_area, card_area = self._areas(Size(*canvas.size))
        if self._roomy:
            self._paint_roomy(canvas, progress_area, card_area)
        else:
            self._paint_compact(canvas, progress_area, card_area)
        if not self._hand.cards and not self._hand.note:
            y = card_area.y + (card_area.h - 1) // 2
            canvas.centre(card_area, y, "Hands are hidden between turns.", self.look.felt_faint)
            canvas.centre(card_area, y + 1, self._hand.question, self.look.felt_accent)

    def spot_at(self, cell: Offset) -> Hashable | None:
        """Return the nearest card's spot, so that a drop in a gap or past the end isn't lost."""

        def distance(button: Button) -> tuple[int, int]:
            rect = button.rect
            rows = max(rect.y - cell.y, cell.y - rect.bottom + 1, 0)
            columns = max(rect.x - cell.x, cell.x - rect.right + 1, 0)
            return rows, columns

        # A terminal reports a pointer that has left its window as being at the edge.
        inside = self.canvas.area.inset(1, 0)
        in_sight = [button for button in self.canvas.buttons if button.rect.w]
        return min(in_sight, key=distance).spot if in_sight and inside.holds(*cell) else None

    def _areas(self, size: Size) -> tuple[Rect, Rect]:
        """Return the areas of the progress line and of the cards, in a pane of that size."""
        if not self._roomy:
            return Rect(0, 0, *size).inset().split_top(self._progress_rows)
        from kcorner.ui.table.ring import felt_area  # It costs start-up time.

        felt = felt_area(size, top=False).inset(_FELT_MARGIN, 0)
        progress_area, rest = felt.split_top(self._progress_rows)
        return progress_area, rest._replace(h=self._card_size.h + 1)

    def _fanned_rows(self, card_area: Rect) -> "list[FannedRow]":
        """Return the cards as a fan, or no rows if they must be drawn in the compact way."""
        if not (self._roomy and self._hand.cards):
            return []
        from kcorner.ui.table.roomy_hand import arrange_fan  # It costs start-up time.

        return arrange_fan(self.look, card_area, self._card_size, self._hand.cards)

    @property
    def _rail_note(self) -> str:
        return f" {self._hand.note} " if self._hand.note else ""

    def _legend_columns(self, width: int) -> range:
        if self._roomy:
            return range(RAIL_TEXT_LEFT, width - RAIL_TEXT_RIGHT - width_of(self._rail_note))
        return range(_TITLE_END, width - width_of(self._hand.note) - _NOTE_MARGINS)

    def _paint_compact(self, canvas: Canvas, progress_area: Rect, card_area: Rect) -> None:
        look = self.look
        hand = self._hand
        paint_frame(
            canvas, look, canvas.area, "Hand", hand.note, focused=self._is_active(), felt=True
        )
        if hand.progress_line:
            canvas.fill(progress_area, look.text)
            row = hand.progress_line(progress_area.w - 2)
            paint_row(canvas, progress_area.x + 1, progress_area.y, row, progress_area.w - 1)
        _add_buttons(canvas, hand, paint_hand(canvas, look, card_area, hand.cards))
        self.legend.paint(canvas, self._legend_columns(canvas.width), 0)
        self._paint_notice(canvas, Rect(0, canvas.height - 1, canvas.width, 1))

    def _paint_roomy(self, canvas: Canvas, progress_area: Rect, card_area: Rect) -> None:
        from kcorner.ui.draw.felt import paint_felt  # It costs start-up time.

        look = self.look
        hand = self._hand
        paint_felt(canvas, look, top=False)
        progress = hand.progress_line(progress_area.w - 2) if hand.progress_line else []
        if progress:
            row = [(" ", look.text), *progress, (" ", look.text)]
            indent = max(0, progress_area.w - row_width(row)) // 2
            paint_row(canvas, progress_area.x + indent, progress_area.y, row, progress_area.w)
        if fanned_rows := self._fanned_rows(card_area):
            rects = []
            for fanned_row in fanned_rows:
                rects += fanned_row.paint(canvas, look)
        else:
            rects = paint_hand(canvas, look, card_area, hand.cards)
        _add_buttons(canvas, hand, rects)
        rail_y = canvas.height - 1
        legend_columns = self._legend_columns(canvas.width)
        note_ink = look.cursor if self._is_active() else look.rail
        canvas.text(legend_columns.stop, rail_y, self._rail_note, note_ink)
        self.legend.paint(canvas, legend_columns, rail_y, centred=True)
        self._paint_notice(canvas, Rect(0, rail_y - 1, canvas.width, 1))


class _Spacing(NamedTuple):
    """How upright cards share a row."""

    card: CardSize  # Narrowed if need be.
    step: int  # The columns from one card's left edge to the next's.
    span: int  # The columns that the whole row takes.


def _spacing(look: Look, area: Rect, cards: Sequence[Held]) -> _Spacing:
    full = MEDIUM_CARD if area.h > MEDIUM_CARD.h else SMALL_CARD
    card_gap = 1 if look.solid else 0  # Solid cards would run together without one.
    group_gaps = _GROUP_GAP * sum(held.starts_group for held in cards[1:])
    step = min(full.w + 1, (area.w + card_gap - group_gaps) // len(cards))
    card = CardSize(min(full.w, step - card_gap), full.h)
    return _Spacing(card, step, span=step * len(cards) + group_gaps - card_gap)


def _stand_in_legend(look: Look, area: Rect, cards: Sequence[Held]) -> list[LegendEntry]:
    """Return entries for the signs that `paint_hand` uses where cards are too narrow for words."""
    if not cards:
        return []
    spacing = _spacing(look, area, cards)
    entries = []
    if spacing.card.w < len("new") and any(held.mark == "new" for held in cards):
        entries.append(LegendEntry("new", "•"))
    if spacing.step < _MIN_UPRIGHT_STEP and any(held.foot for held in cards):
        entries.append(LegendEntry("can play", "underlined:"))
    return entries


def paint_hand(canvas: Canvas, look: Look, area: Rect, cards: Sequence[Held]) -> list[Rect]:
    """Paint cards side by side, or one row high if they don't fit. Return the area of each."""
    if not cards:
        return []
    spacing = _spacing(look, area, cards)
    if spacing.step < _MIN_UPRIGHT_STEP:
        return _paint_inline_cards(canvas, look, area, cards)
    return _paint_upright_cards(canvas, look, area, cards, spacing)


def _add_buttons(canvas: Canvas, hand: HandDisplay, rects: Sequence[Rect]) -> None:
    """Make each card a button, and put the terminal's cursor on the selected one."""
    for index, rect in enumerate(rects):
        if hand.on_click:
            spot = hand.spots[index] if hand.spots else None
            canvas.button(rect, partial(hand.on_click, index), spot)
        if hand.cards[index].raised:
            canvas.cursor = (rect.x, rect.y)


def _paint_upright_cards(
    canvas: Canvas, look: Look, area: Rect, cards: Sequence[Held], spacing: _Spacing
) -> list[Rect]:
    """Paint one row of cards, and return the area of each."""
    x = area.x + min(_LEFT_MARGIN, area.w - spacing.span)
    columns = []
    for index, held in enumerate(cards):
        if held.starts_group and index > 0:
            x += _GROUP_GAP
        column = Rect(x, area.y, spacing.card.w, spacing.card.h + 1)
        _paint_upright_card(canvas, look, column, held)
        columns.append(column)
        x += spacing.step
    return columns


def _paint_upright_card(canvas: Canvas, look: Look, column: Rect, held: Held) -> None:
    """Paint a card in a column that is one row taller, with its mark in the spare row."""
    if held.raised:
        card_area, mark_area = column.split_top(column.h - 1)
    else:
        mark_area, card_area = column.split_top(1)
    min_whole_width = (
        INLINE_CARD_WIDTH if look.solid else INLINE_CARD_WIDTH + 2
    )  # An outline takes two columns.
    if column.w >= min_whole_width:
        paint_card(canvas, look, card_area, held.card, held.tint, held.foot)
    else:
        sliver = card_area._replace(w=min(column.w, _MAX_SLIVER_WIDTH))
        paint_sliver(canvas, look, sliver, held.card, held.tint, held.foot)
    mark = held.mark if len(held.mark) <= column.w else "•"
    canvas.centre(column, mark_area.y, mark, look.felt_accent)


def _paint_inline_cards(
    canvas: Canvas, look: Look, area: Rect, cards: Sequence[Held]
) -> list[Rect]:
    """Paint rows of one-line cards, and return the area of each, which is empty if out of sight.

    If the rows overflow, those round the cursor are shown.
    """
    per_row = max(1, area.w // _INLINE_STEP)
    row_count = ceil(len(cards) / per_row)
    cursor = next((index for index, held in enumerate(cards) if held.raised), 0)
    top_row = max(0, min(cursor // per_row - area.h // 2, row_count - area.h))
    double_spaced = 2 * row_count - 1 <= area.h
    row_step = 2 if double_spaced else 1
    rects = []
    for index, held in enumerate(cards):
        row, column = divmod(index, per_row)
        if top_row <= row < top_row + area.h:
            x = area.x + column * _INLINE_STEP
            y = area.y + (row - top_row) * row_step
            _paint_inline_card(canvas, look, x, y, held)
            rects.append(Rect(x, y, _INLINE_STEP, 1))
        else:
            rects.append(Rect(0, 0, 0, 0))
    paint_scrollbar(canvas, look, area, top_row, row_count)
    return rects


def _paint_inline_card(canvas: Canvas, look: Look, x: int, y: int, held: Held) -> None:
    """Paint a one-line card, after a column for the cursor, a mark or the start of a group."""
    text, ink = inline_card(look, held.card, held.tint)
    mark = "•" if len(held.mark) > 1 else held.mark
    prefix = "│" if held.starts_group else ""
    if mark and text.startswith(" "):  # On the card, it can't be taken for a neighbour's.
        text = mark + text[1:]
    elif mark:
        prefix = mark
    if held.foot:
        ink = ink._replace(underline=True)
    canvas.text(x, y, "▶" if held.raised else prefix, look.felt_accent)
    canvas.text(x + 1, y, text, ink)

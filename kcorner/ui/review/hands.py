"""Every seat's cards in a few rows, for the screens that step through moves."""

from collections.abc import Iterable
from math import ceil
from typing import Generic

from textual.geometry import Size

from kcorner.core.cards import by_rank
from kcorner.core.game import MoveT, StateT, ViewT
from kcorner.core.record import Record
from kcorner.core.text import count
from kcorner.ui.draw.canvas import Canvas, Rect, width_of
from kcorner.ui.draw.cards import INLINE_CARD_WIDTH
from kcorner.ui.draw.look import Look
from kcorner.ui.draw.rows import Row, card_rows, labelled, pad, paint_rows
from kcorner.ui.table.board import Board
from kcorner.ui.widgets.pane import Painter, Pane

_MIN_TABLE_HEIGHT = 8
_FRAME = 2  # The rows, or the columns, that the pane's frame takes.
_CARD_STEP = INLINE_CARD_WIDTH + 1
_NAME_MARGINS = 3  # The mark of the turn and a space before a name, and a space after it.
_MIN_CUT_NAME_WIDTH = 12


class HandList(Generic[StateT, ViewT, MoveT]):
    """Sizes and paints a list of the players, each with their cards."""

    def __init__(self, record: Record[StateT, ViewT, MoveT]) -> None:
        self._names = record.names
        self._longest_name = max(map(width_of, record.names))
        self._most_cards: list[int] = []  # Indexed by seat.

    def make_room_for(self, views: Iterable[ViewT]) -> None:
        """Size the list for the biggest hands in `views`, so that the table keeps still."""
        counts = (view.counts for view in views)
        self._most_cards = [max(of_one_seat) for of_one_seat in zip(*counts, strict=True)]

    def pane_under(self, board: Board, painter: Painter, folded_height: int = 0) -> Pane:
        """Return a pane for the list, which folds up while the table itself shows the hands."""

        def height(room: Size) -> int:
            table_size = Size(board.table.outer_size.width, room.height - folded_height)
            return folded_height if board.table.shows_hands(table_size) else self._height(room)

        return Pane(painter, height=height)

    def _label_width(self, width: int) -> int:
        """Return the width of the names with their margins, in a list of that width.

        A long name is cut only so that a hand may keep to one row.
        """
        spare = width - _NAME_MARGINS - _CARD_STEP * max(self._most_cards, default=0)
        return min(self._longest_name, max(_MIN_CUT_NAME_WIDTH, spare)) + _NAME_MARGINS

    def _height(self, room: Size) -> int:
        width = room.width - _FRAME
        per_row = (width - self._label_width(width)) // _CARD_STEP
        rows = sum(max(1, ceil(cards / per_row)) for cards in self._most_cards)
        return min(rows + _FRAME, room.height - _MIN_TABLE_HEIGHT)

    def paint(
        self,
        canvas: Canvas,
        look: Look,
        area: Rect,
        view: ViewT,
        to_act: int | None,
        seat_in_sight: int | None,
    ) -> None:
        """Paint the list. If it doesn't all fit, it starts as late as `seat_in_sight` needs."""
        label_width = self._label_width(area.w)
        cards_width = area.w - label_width - 1
        rows: list[Row] = []
        first_row = 0
        for seat, (cards, size) in enumerate(zip(view.hands, view.counts, strict=True)):
            name = pad(f"{'▶' if seat == to_act else ' '} {self._names[seat]}", label_width - 1)
            label = [(f"{name} ", look.felt_accent if seat == to_act else look.felt)]
            if cards is None:
                hand = [[(f"{count(size, 'card')} face down" if size else "", look.felt_faint)]]
            else:
                hand = card_rows(look, sorted(cards, key=by_rank), cards_width, look.felt)
            rows += labelled(label, hand, look.felt)
            if seat == seat_in_sight:
                first_row = max(0, len(rows) - area.h)
        paint_rows(canvas, area, rows[first_row:])

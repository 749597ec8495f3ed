"""Every seat's cards in a few rows, for the screens that step through moves."""

from collections.abc import Iterable
from typing import Generic

from textual.geometry import Size

from kcorner.core.cards import by_rank
from kcorner.core.game import MoveT, StateT, ViewT
from kcorner.core.record import Record
from kcorner.core.text import count
from kcorner.ui.draw.canvas import Canvas, Rect, width_of
from kcorner.ui.draw.look import Look
from kcorner.ui.draw.rows import Row, card_rows, labelled, pad, paint_rows
from kcorner.ui.games import screens_for
from kcorner.ui.table.board import Board
from kcorner.ui.widgets.pane import Painter, Pane

_LEAST_TABLE = 8


class Hands(Generic[StateT, ViewT, MoveT]):
    def __init__(self, record: Record[StateT, ViewT, MoveT]) -> None:
        self._names = record.names
        self._holdings = screens_for(record.game).holdings
        self._longest_name = max(map(width_of, record.names))
        self._most_cards: list[int] = []

    def make_room_for(self, views: Iterable[ViewT]) -> None:
        """For all the moves at once, so that the table keeps still from one to the next."""
        counts = ([size for _, size in self._holdings(view)] for view in views)
        self._most_cards = [max(sizes) for sizes in zip(*counts, strict=True)]

    def pane_under(self, board: Board, painter: Painter, folded: int = 0) -> Pane:
        """It is only `folded` rows high while the table itself shows the hands."""

        def height(room: Size) -> int:
            table = Size(board.table.outer_size.width, room.height - folded)
            return folded if board.table.shows_hands(table) else self._height(room)

        return Pane(painter, height=height)

    def _name_width(self, inside: int) -> int:
        """With its margins. A long one is cut only so that a hand may keep to one row."""
        spare = inside - 3 - 4 * max(self._most_cards, default=0)
        return min(self._longest_name, max(12, spare)) + 3

    def _height(self, room: Size) -> int:
        across = (room.width - 2 - self._name_width(room.width - 2)) // 4
        wanted = sum(max(1, -(-most // across)) for most in self._most_cards)
        return min(wanted + 2, room.height - _LEAST_TABLE)

    def paint(
        self,
        canvas: Canvas,
        look: Look,
        inside: Rect,
        view: ViewT,
        to_act: int | None,
        in_sight: int | None,
    ) -> None:
        """Where they don't all fit, the rows scroll as far as the seat that is `in_sight`."""
        rows: list[Row] = []
        name_width = self._name_width(inside.w)
        room = inside.w - 1 - name_width
        last_needed = 0
        for seat, (cards, size) in enumerate(self._holdings(view)):
            name = pad(f"{'▶' if seat == to_act else ' '} {self._names[seat]}", name_width - 1)
            label = [(f"{name} ", look.felt_accent if seat == to_act else look.felt)]
            shown = [[(f"{count(size, 'card')} face down" if size else "", look.felt_faint)]]
            if cards is not None:
                shown = card_rows(look, sorted(cards, key=by_rank), room, look.felt)
            rows += labelled(label, shown, look.felt)
            if seat == in_sight:
                last_needed = len(rows)
        paint_rows(canvas, inside, rows[max(0, last_needed - inside.h) :])

"""The panes above the hand at Kings, for a live table and for a replay."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from textual.geometry import Size
from textual.widget import Widget

from kcorner.core.record import Record
from kcorner.games.kings.scoring import has_pool
from kcorner.games.kings.views import View
from kcorner.presentation.kings import stakes, total_text, totals
from kcorner.ui.draw.canvas import Canvas, Ink, Rect, fit, width_of
from kcorner.ui.draw.chrome import paint_frame
from kcorner.ui.draw.look import Look
from kcorner.ui.kings.layout import Selection, paint_layout, place_tints
from kcorner.ui.table.board import Board, TablePane
from kcorner.ui.table.hand import HandPane
from kcorner.ui.table.legend import RECENT_CARD_ENTRIES, LegendEntry
from kcorner.ui.table.log import LogPane
from kcorner.ui.widgets.pane import MeasuredPane

if TYPE_CHECKING:  # Only a large window needs it, and it costs start-up time.
    from kcorner.ui.table.ring import Ring

ReadPosition = Callable[[], tuple[Record, View]]

_TINT_ENTRIES = (*RECENT_CARD_ENTRIES, LegendEntry("goes here", tint="target"))

_NARROW_SIDE_WIDTH = 25
_WIDE_SIDE_WIDTH = 32
_MIN_WINDOW_FOR_WIDE_SIDE = 76

# The scores pane.
_WIDTH_BESIDES_NAME = 16  # Its frame, the marks of the turn and the dealer, and the figures.
_MIN_WIDTH_FOR_LONG_LABELS = 30
_MIN_INSIDE_FOR_DEALER_KEY = 23
_MIN_SPARE_ROWS_FOR_HEADING = 9
_MIN_LOG_HEIGHT = 3
_MIN_SCORES_HEIGHT = 3


def make_board(
    position: ReadPosition,
    log: LogPane,
    selection: Callable[[], Selection] = Selection,
    hand: HandPane | None = None,
) -> Board:
    """Return the layout, with the scores and the log beside it. A replay has no hand."""

    def side_width(window_width: int) -> int:
        is_wide = window_width >= _MIN_WINDOW_FOR_WIDE_SIDE
        return _WIDE_SIDE_WIDTH if is_wide else _NARROW_SIDE_WIDTH

    def wanted_side_width() -> int:
        record, _ = position()
        return _width_for_whole_names(record)

    log.shares_edge = True
    scores = ScoresPane(position, log)
    return Board(LayoutPane(position, selection), scores, log, side_width, hand, wanted_side_width)


class LayoutPane(TablePane):
    """The stock and the eight places, with the players round them if there is room."""

    def __init__(self, position: ReadPosition, selection: Callable[[], Selection]) -> None:
        super().__init__("layout")
        self._read_position = position
        self._read_selection = selection
        self._record, self._view = position()
        self._selection = Selection()

    def read_position(self) -> None:
        self._record, self._view = self._read_position()
        self._selection = self._read_selection()
        self.turn_to(self._view.seat)

    def arrange_ring(self, felt: Rect) -> "Ring | None":
        from kcorner.ui.kings.roomy import arrange_players  # It costs start-up time.

        return arrange_players(
            self.look, felt, self._record, self._view, self.near_seat, self.joins_hand
        )

    def measure_cards(self, size: Size, round_table: bool) -> list[LegendEntry]:
        selection = self._selection
        tints = place_tints(self._view, selection)
        piles = self._view.table.piles
        tints_in_use = {tints.get(place) for place, pile in enumerate(piles) if pile}
        entries = [entry for entry in _TINT_ENTRIES if entry.tint in tints_in_use]
        if selection.targets:
            entries.append(LegendEntry("fits", "▲"))
        entries += [LegendEntry("moves the pile", move) for move in selection.pile_moves.values()]
        if selection.keys and selection.targets:
            entries.append(LegendEntry("plays there", f"[{selection.keys[0]}]"))
        return entries

    def paint_compact(self, canvas: Canvas) -> None:
        inside = paint_frame(
            canvas, self.look, canvas.area, "Layout", focused=self.is_focused, felt=True
        )
        paint_layout(canvas, self.look, inside, self._view, self._selection)

    def paint_roomy(self, canvas: Canvas, felt: Rect, ring: "Ring") -> None:
        paint_layout(canvas, self.look, ring.seating.centre, self._view, self._selection)


class ScoresPane(MeasuredPane):
    """The pool, and each player's cards in hand and total.

    The log below supplies its bottom edge, and covers its lower rows when it needs more room.
    """

    def __init__(self, position: ReadPosition, log: LogPane) -> None:
        super().__init__(id="scores", height=self._visible_height)
        self._position = position
        self._log = log
        self._frame_height = 0  # With the rows that the log covers.

    def _full_height(self, side: Size) -> int:
        """Return the height of the whole frame, which has a heading if the side has the room."""
        record, _ = self._position()
        seats = len(record.players)
        heading_rows = 1 if side.height - seats >= _MIN_SPARE_ROWS_FOR_HEADING else 0
        return seats + heading_rows + 2

    def _visible_height(self, side: Size) -> int:
        """Return the rows that the log leaves it, or 0 if they are too few to be of use."""
        full_height = self._full_height(side)
        if side.height - full_height < _MIN_LOG_HEIGHT:
            return 0
        rows = min(full_height - 1, side.height - self._log.wanted_height(side.width))
        return rows if rows >= _MIN_SCORES_HEIGHT else 0

    def measure(self, size: Size) -> None:
        assert isinstance(self.parent, Widget)
        self._frame_height = self._full_height(self.parent.outer_size)

    def paint(self, canvas: Canvas) -> None:
        look = self.look
        record, view = self._position()
        wide = canvas.width >= _MIN_WIDTH_FOR_LONG_LABELS
        title = "Pool" if has_pool(view.table.rules) else "Scores"
        frame = canvas.area._replace(h=self._frame_height)
        inside = paint_frame(
            canvas, look, frame, title, stakes(view, wide), focused=self.is_focused
        )
        heading, players = inside.split_top(inside.h - len(view.counts))
        total_width = len("total")
        if heading.h > 0:
            _paint_heading(canvas, look, heading, wide)
        else:  # With no heading to stay under, the figures close up to make room for a long name.
            lacking = max(0, _width_for_whole_names(record) - canvas.width)
            widest = max(len(total_text(view, total)) for total in totals(view))
            total_width = max(total_width - lacking, widest)
        _paint_players(canvas, look, players, record, view, total_width)


def _width_for_whole_names(record: Record) -> int:
    """Return the width at which the scores pane cuts no name."""
    return max(map(width_of, record.names)) + _WIDTH_BESIDES_NAME


def _paint_dealer_mark(canvas: Canvas, look: Look, x: int, y: int) -> int:
    """Paint the dealer's D, and return the column after it."""
    return canvas.text(x, y, "D", look.muted._replace(reverse=True))


def _paint_heading(canvas: Canvas, look: Look, area: Rect, wide: bool) -> None:
    canvas.right(area.right - 1, area.y, "cards total" if wide else "held total", look.muted)
    if area.w >= _MIN_INSIDE_FOR_DEALER_KEY:
        x = _paint_dealer_mark(canvas, look, area.x + 2, area.y)
        canvas.text(x + 1, area.y, "dealer", look.muted)


def _paint_players(
    canvas: Canvas, look: Look, area: Rect, record: Record, view: View, total_width: int
) -> None:
    """Paint a row for each player: their name, the number of their cards, and their total."""
    table = view.table
    lowest_wins = record.game.lowest_wins(table.rules)
    for seat, total in enumerate(totals(view)):
        y = area.y + seat
        dealt_in = seat in table.seats
        name_ink = count_ink = look.text if dealt_in else look.muted
        if seat == table.turn:
            name_ink = look.accent
            count_ink = look.strong
        total_ink = look.for_score(total, lowest_wins)
        figure = total_text(view, total).rjust(total_width)
        total_x = canvas.right(area.right - 1, y, figure, total_ink)
        cards = str(view.counts[seat]) if dealt_in else "out"
        cards_x = canvas.right(total_x - 1, y, cards.rjust(2), count_ink)
        name_area = Rect(area.x, y, cards_x - 1 - area.x, 1)
        _paint_name(canvas, look, name_area, record, view, seat, name_ink)


def _paint_name(
    canvas: Canvas, look: Look, area: Rect, record: Record, view: View, seat: int, ink: Ink
) -> None:
    """Paint a name, with marks for the turn and the dealer, and "away" or a bot's level."""
    player = record.players[seat]
    is_dealer = seat == view.table.dealer
    end = area.right - len(" D") if is_dealer else area.right
    turn_mark = "▶" if seat == view.table.turn else " "
    name = f"{turn_mark} {record.names[seat]}"
    if player.presence:
        name = fit(name, end - area.x - len(player.presence) - 1)
    x = canvas.text(area.x, area.y, name, ink, end - area.x)
    if player.presence:
        x = canvas.text(x + 1, area.y, player.presence, look.bad)
    elif not player.human and x + len(player.level) < end:
        x = canvas.text(x + 1, area.y, player.level, look.muted)
    if is_dealer:
        _paint_dealer_mark(canvas, look, x + 1, area.y)

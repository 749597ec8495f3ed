"""How a table's panes share the window.

A table has two layouts. The compact one is a row of framed panes above the hand. The roomy one,
for large windows, seats the players round one big felt table with a rail.
"""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from textual.geometry import Size

from kcorner.ui.draw.canvas import Canvas, Rect
from kcorner.ui.draw.cards import CardSize
from kcorner.ui.table.hand import RAIL_TEXT_LEFT, RAIL_TEXT_RIGHT, HandPane
from kcorner.ui.table.legend import Legend, LegendEntry
from kcorner.ui.table.log import LogPane
from kcorner.ui.widgets.base_app import page_of
from kcorner.ui.widgets.pane import Group, MeasuredPane, Painter, Pane

if TYPE_CHECKING:  # Only a large window needs it, and it costs start-up time.
    from kcorner.ui.table.ring import Ring

_MIN_ROOMY_WINDOW = Size(116, 38)
_MIN_COMPACT_TABLE_WIDTH = 40
_MIN_ROOMY_TABLE_WIDTH = 84
_MIN_ROOMY_SIDE_WIDTH = 30
_MIN_ROWS_ABOVE_LOG = 3  # Enough for the other side pane to be of use.
_WINDOW_COLUMNS_PER_SIDE_COLUMN = 7  # The side panes get one in this many further columns.
_HAND_CARD_SIZES = (  # The smallest window for each size of card in the hand.
    (Size(170, 54), CardSize(13, 9)),
    (Size(140, 46), CardSize(11, 7)),
    (Size(100, 32), CardSize(7, 5)),
    (Size(0, 0), CardSize(5, 3)),
)


def _at_least(size: Size, minimum: Size) -> bool:
    return size.width >= minimum.width and size.height >= minimum.height


class TablePane(MeasuredPane):
    """The pane that shows the cards in play. Each game has a subclass for both layouts."""

    def __init__(self, id: str) -> None:
        super().__init__(id=id)
        self.roomy = False
        """Whether to try seating the players round the table. The board decides."""
        self.joins_hand = False
        """Whether the viewer's hand lies just below, on the same table."""
        self.near_seat = 0
        """The seat at the bottom of a roomy table."""
        self.legend = Legend()
        self.overlay: Painter | None = None
        """A painter for what lies on top of the cards, such as a banner."""
        self._crowded_sizes: set[Size] = set()
        self._measured_size = Size(0, 0)
        self._ring: Ring | None = None  # The players as arranged for the measured size.

    def read_position(self) -> None:
        """Take from the game whatever the other methods need of the present position."""
        raise NotImplementedError

    def arrange_ring(self, felt: Rect) -> "Ring | None":
        """Return the players arranged round the felt, or None if their cards don't all fit."""
        raise NotImplementedError

    def measure_cards(self, size: Size, round_table: bool) -> Sequence[LegendEntry]:
        """Update any state that depends on the layout, and return the legend's entries."""
        raise NotImplementedError

    def paint_compact(self, canvas: Canvas) -> None:
        """Paint the compact layout, frame included."""
        raise NotImplementedError

    def paint_roomy(self, canvas: Canvas, felt: Rect, ring: "Ring") -> None:
        """Paint whatever the roomy layout has besides the felt and the players round it."""
        raise NotImplementedError

    def turn_to(self, viewer: int | None) -> None:
        """Put the viewer at the bottom. The table doesn't turn while nobody's cards are shown."""
        if viewer is not None:
            self.near_seat = viewer

    def shows_hands(self, size: Size) -> bool:
        """Return whether every seat's cards have so far had room round a table of that size."""
        return self.roomy and size not in self._crowded_sizes

    def note_crowding(self, size: Size) -> None:
        """Remember that some seat's cards had no room round a table of that size."""
        if self.shows_hands(size):
            self._crowded_sizes.add(size)
            if not self.joins_hand:
                page_of(self).redraw()  # A replay then lists the hands in a pane of their own.

    def measure(self, size: Size) -> None:
        self.read_position()
        self._measured_size = size
        self._ring = self._ring_for(size)
        if not (self._ring and self._ring.shows_every_hand):
            self.note_crowding(size)
        round_table = self._ring is not None
        entries = self.measure_cards(size, round_table)
        columns = self._legend_columns(size.width, round_table)
        ink = self.look.rail if round_table else self.look.muted
        self.legend.choose(self.look, entries, size, len(columns), ink)

    def paint(self, canvas: Canvas) -> None:
        size = Size(*canvas.size)
        ring = self._ring if size == self._measured_size else self._ring_for(size)
        legend_columns = self._legend_columns(size.width, ring is not None)
        if ring:
            from kcorner.ui.draw.felt import paint_felt  # It costs start-up time.

            felt = paint_felt(canvas, self.look, bottom=not self.joins_hand)
            ring.paint(canvas)
            self.paint_roomy(canvas, felt, ring)
            canvas.text(legend_columns.stop, 0, self._focus_label, self.look.cursor)
            self.legend.paint(canvas, legend_columns, 0, centred=True)
        else:
            self.paint_compact(canvas)
            self.legend.paint(canvas, legend_columns, size.height - 1)
        if self.overlay:
            self.overlay(canvas)

    def _ring_for(self, size: Size) -> "Ring | None":
        """Return the players round a table of that size, or None if it must be compact."""
        if not self.roomy:
            return None
        from kcorner.ui.table.ring import felt_area  # It costs start-up time.

        return self.arrange_ring(felt_area(size, bottom=not self.joins_hand))

    @property
    def _focus_label(self) -> str:
        """The word on the rail that shows the focus, since a roomy table has no frame."""
        return " Table " if self.is_focused else ""

    def _legend_columns(self, width: int, round_table: bool) -> range:
        if round_table:
            return range(RAIL_TEXT_LEFT, width - RAIL_TEXT_RIGHT - len(self._focus_label))
        return range(1, width - 1)


class Board(Group):
    """The container of the table, the panes beside it and the hand, which it also sizes.

    Sizes are set here, since a stylesheet's breakpoints would restyle the screen at start-up.
    `compact_side_width` takes the window's width, and returns that of the side panes. They widen
    to `wanted_side_width`, and for a long hint, as far as the table can spare the columns.
    """

    def __init__(
        self,
        table: TablePane,
        above_log: Pane,
        log: LogPane,
        compact_side_width: Callable[[int], int],
        hand: HandPane | None,
        wanted_side_width: Callable[[], int] = lambda: 0,
    ) -> None:
        self.table = table
        self.hand = hand
        self._log = log
        self._side = Group(above_log, log, id="side")
        children = [table, self._side, hand] if hand else [table, self._side]
        super().__init__(*children, id="board")
        self._compact_side_width = compact_side_width
        self._wanted_side_width = wanted_side_width
        self._window = Size(0, 0)
        self._fitted: tuple[Size, int, bool] | None = None  # What the styles were last set for.
        self._was_my_turn = False

    def position_changed(self, my_turn: bool) -> None:
        """Tell the legends that a live table shows a new position."""
        turn_ended = self._was_my_turn and not my_turn
        self._was_my_turn = my_turn
        self.table.legend.position_changed(turn_ended)
        if self.hand:
            self.hand.legend.position_changed(turn_ended)

    def fit_window(self, window: Size) -> None:
        self._window = window
        self.repaint()

    def repaint(self) -> None:
        """Restyle the panes if the window, the side's width or the hand's presence has changed."""
        roomy = _at_least(self._window, _MIN_ROOMY_WINDOW)
        side_width = self._side_width(roomy)
        shows_hand = self.hand is not None and self.hand.has_owner()
        if self._fitted == (self._window, side_width, shows_hand):
            return
        self._fitted = (self._window, side_width, shows_hand)
        self.table.roomy = roomy
        self.table.joins_hand = shows_hand
        self.styles.layout = "vertical" if roomy else "horizontal"
        self._side.styles.width = side_width
        self._side.styles.dock = "right" if roomy else "none"
        if self.hand:
            self.hand.fit(self._hand_card_size(), roomy)
            self.hand.styles.dock = "none" if roomy else "bottom"
            self.hand.display = shows_hand

    def _side_width(self, roomy: bool) -> int:
        window_width = self._window.width
        if roomy:
            extra_columns = window_width - _MIN_ROOMY_WINDOW.width
            usual = _MIN_ROOMY_SIDE_WIDTH + extra_columns // _WINDOW_COLUMNS_PER_SIDE_COLUMN
            widest = window_width - _MIN_ROOMY_TABLE_WIDTH
        else:
            usual = self._compact_side_width(window_width)
            widest = window_width - _MIN_COMPACT_TABLE_WIDTH
        width = max(usual, min(self._wanted_side_width(), widest))
        log_height = self._side.outer_size.height - _MIN_ROWS_ABOVE_LOG
        return self._log.width_for_advice(range(width, max(width, widest) + 1), log_height)

    def _hand_card_size(self) -> CardSize:
        return next(card for window, card in _HAND_CARD_SIZES if _at_least(self._window, window))

"""How a table's panes share the window: compactly, or with the players round one big table."""

from collections.abc import Callable, Sequence

from textual.geometry import Size

from kcorner.ui.draw.canvas import Canvas, Rect
from kcorner.ui.draw.cards import CardSize
from kcorner.ui.table.hand import HandPane
from kcorner.ui.table.legend import Legend, Mark
from kcorner.ui.widgets.base_app import page_of
from kcorner.ui.widgets.pane import Group, Painter, Pane

ROOMY = Size(116, 38)
_HAND_CARDS = ((Size(170, 54), CardSize(13, 9)), (Size(140, 46), CardSize(11, 7)))
_LEAST_TABLE, _LEAST_ROUND_TABLE = 40, 84  # Columns.
_MIDDLING = Size(100, 32)


def _at_least(size: Size, least: Size) -> bool:
    return size.width >= least.width and size.height >= least.height


class TablePane(Pane, can_focus=True):
    """The cards in play. A game paints them, and the screen may lay something over them."""

    def __init__(self, id: str) -> None:
        super().__init__(id=id)
        self.roomy = False
        """Whether to try seating the players round the table. The board decides."""
        self.joins_hand = False
        """Whether the viewer's hand lies just below, on the same table."""
        self.legend = Legend()
        self.overlay: Painter | None = None
        self._near_seat = 0
        self._crowded_sizes: set[Size] = set()

    def shows_hands(self, size: Size) -> bool:
        """Whether each seat's cards have so far had room round a table of that size."""
        return self.roomy and size not in self._crowded_sizes

    def note_crowding(self, canvas: Canvas) -> None:
        size = Size(canvas.area.w, canvas.area.h)
        if self.shows_hands(size):
            self._crowded_sizes.add(size)
            if not self.joins_hand:
                page_of(self).redraw()  # A replay then lists the hands.

    def near_seat(self, viewer: int | None) -> int:
        """The seat at the bottom. The table doesn't turn while nobody's cards are shown."""
        if viewer is not None:
            self._near_seat = viewer
        return self._near_seat

    def paint_compact(self, canvas: Canvas) -> Sequence[Mark]:
        """Returns the marks that it has used."""
        raise NotImplementedError

    def paint_roomy(self, canvas: Canvas, felt: Rect) -> Sequence[Mark] | None:
        """Likewise, or None if the cards don't all fit round a table."""
        raise NotImplementedError

    def paint(self, canvas: Canvas) -> None:
        look = self.look
        (_, _, width, height) = canvas.area
        marks = None
        if self.roomy:
            from kcorner.ui.draw.felt import paint_felt  # Only here: it costs start-up time.

            marks = self.paint_roomy(canvas, paint_felt(canvas, look, bottom=not self.joins_hand))
        if marks is None:
            self.note_crowding(canvas)
            marks = self.paint_compact(canvas)
            self.legend.paint(canvas, look, marks, range(1, width - 1), height - 1)
        else:
            end = canvas.right(width - 7, 0, " Table " if self.is_focused else "", look.cursor)
            self.legend.paint(canvas, look, marks, range(6, end), 0, look.rail)
        if self.overlay:
            self.overlay(canvas)


class Board(Group):
    """Sizes are set here, since a stylesheet's breakpoints would restyle the screen at start-up.

    `side_width` is that of the panes beside a compact table, given the window's. They get
    as much more of `side_wants` as the table can spare.
    """

    def __init__(
        self,
        table: TablePane,
        side: Sequence[Pane],
        side_width: Callable[[int], int],
        hand: HandPane | None,
        side_wants: Callable[[], int] = lambda: 0,
    ) -> None:
        self.table = table
        self.hand = hand
        self._side = Group(*side, id="side")
        super().__init__(table, self._side, *([hand] if hand else []), id="board")
        self._side_width = side_width
        self._side_wants = side_wants
        self._window = Size(0, 0)
        self._fitted: object = None
        self._was_my_turn = False

    def see(self, my_turn: bool) -> None:
        """The position has changed, at a live table."""
        for legend in (self.table.legend, *([self.hand.legend] if self.hand else [])):
            legend.see(turn_ended=self._was_my_turn and not my_turn)
        self._was_my_turn = my_turn

    def fit_window(self, window: Size) -> None:
        self._window = window
        self.repaint()

    def repaint(self) -> None:
        window = self._window
        hand = self.hand
        roomy = _at_least(window, ROOMY)
        shown = bool(hand and hand.has_owner())
        usual_width = (
            30 + (window.width - ROOMY.width) // 7 if roomy else self._side_width(window.width)
        )
        spare = window.width - (_LEAST_ROUND_TABLE if roomy else _LEAST_TABLE)
        width = max(usual_width, min(self._side_wants(), spare))
        if self._fitted == (window, width, shown):
            return
        self._fitted = (window, width, shown)
        self.table.roomy = roomy
        self.table.joins_hand = shown
        self.styles.layout = "vertical" if roomy else "horizontal"
        self._side.styles.width = width
        self._side.styles.dock = "right" if roomy else "none"
        if hand:
            usual = CardSize(7, 5) if _at_least(window, _MIDDLING) else CardSize(5, 3)
            size = next((size for least, size in _HAND_CARDS if _at_least(window, least)), usual)
            hand.fit(size, roomy)
            hand.styles.dock = "none" if roomy else "bottom"
            hand.display = shown

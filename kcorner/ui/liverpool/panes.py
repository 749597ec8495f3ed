"""The panes above the hand at Liverpool, for a live table and for a replay."""

from collections.abc import Callable

from textual.geometry import Size

from kcorner.ui.draw.canvas import Canvas
from kcorner.ui.draw.cards import MEDIUM_CARD, SMALL_CARD
from kcorner.ui.draw.chrome import paint_frame
from kcorner.ui.liverpool.melds_pane import MeldChoice, MeldsPane, ReadPosition
from kcorner.ui.liverpool.piles import PileButtons, paint_piles
from kcorner.ui.table.board import Board
from kcorner.ui.table.hand import HandPane
from kcorner.ui.table.log import LogPane
from kcorner.ui.widgets.pane import Pane

_SIDE_WIDTHS = ((100, 34), (76, 26), (0, 23))  # The narrowest window for each width of the side.

# The heights of the Piles pane.
_MEDIUM_CARDS_WITH_LABELS = 8
_SMALL_CARDS_WITH_LABELS = 6
_SMALL_CARDS = 5
_ONE_LINE = 3

_MIN_SIDE_FOR_MEDIUM_CARDS = Size(30, 24)
_MIN_LOG_HEIGHT = 5


def make_board(
    position: ReadPosition,
    log: LogPane,
    choice: Callable[[], MeldChoice] = MeldChoice,
    buttons: Callable[[], PileButtons] = PileButtons,
    hand: HandPane | None = None,
) -> Board:
    """Return the melds, with the piles and the log beside them. A replay has no hand."""
    melds = MeldsPane(position, choice, buttons)
    return Board(melds, PilesPane(melds, log), log, _side_width, hand)


def _side_width(window_width: int) -> int:
    return next(width for narrowest, width in _SIDE_WIDTHS if window_width >= narrowest)


class PilesPane(Pane):
    """The stock and the discard, for when they don't lie in the middle of a round table."""

    def __init__(self, melds: MeldsPane, log: LogPane) -> None:
        super().__init__(height=self._wanted_height)
        self._melds = melds
        self._log = log

    def _wanted_height(self, side: Size) -> int:
        """Return the height. The piles shrink for a log that needs the room, or give way to it."""
        if self._melds.roomy and self._melds.shows_piles:
            return 0
        minimum = _MIN_SIDE_FOR_MEDIUM_CARDS
        if side.width >= minimum.width and side.height >= minimum.height:
            heights = (_MEDIUM_CARDS_WITH_LABELS, _SMALL_CARDS_WITH_LABELS, _ONE_LINE)
        else:
            heights = (_SMALL_CARDS_WITH_LABELS, _SMALL_CARDS, _ONE_LINE)
        spare = side.height - max(self._log.wanted_height(side.width), _MIN_LOG_HEIGHT)
        for height in heights:
            if height <= spare:
                return height
        return 0 if self._log.panel else _ONE_LINE

    def paint(self, canvas: Canvas) -> None:
        inside = paint_frame(canvas, self.look, canvas.area, "Piles", felt=True)
        if inside.h > MEDIUM_CARD.h:
            size = MEDIUM_CARD
        else:
            size = SMALL_CARD._replace(h=min(SMALL_CARD.h, inside.h))
        _, view = self._melds.position()
        paint_piles(canvas, self.look, inside, view, self._melds.pile_buttons(), size)

"""The panes above the hand, for a live table and for a replay."""

from collections.abc import Callable

from textual.geometry import Size

from kcorner.core.record import Record
from kcorner.games.liverpool.model import Pile
from kcorner.games.liverpool.views import View
from kcorner.ui.draw.canvas import Canvas
from kcorner.ui.draw.cards import CardSize
from kcorner.ui.draw.chrome import pane
from kcorner.ui.liverpool.melds_pane import MeldsPane, Offer
from kcorner.ui.liverpool.piles import Spot, Spots, paint_piles
from kcorner.ui.table.board import Board
from kcorner.ui.table.hand import HandPane
from kcorner.ui.table.log import LogPane
from kcorner.ui.widgets.pane import Pane


def holdings(view: View) -> list[tuple[Pile | None, int]]:
    return list(zip(view.hands, view.counts, strict=True))


def board(
    position: Callable[[], tuple[Record, View]],
    log: LogPane,
    offer: Callable[[], Offer] = Offer,
    spots: Callable[[], Spots] = lambda: (Spot(), Spot()),
    hand: HandPane | None = None,
) -> Board:
    melds = MeldsPane(position, offer, spots)

    def paint(canvas: Canvas) -> None:
        inside = pane(canvas, log.look, canvas.area, "Piles", felt=True)
        size = CardSize(7, 5) if inside.h > 5 else CardSize(5, min(3, inside.h))
        paint_piles(canvas, log.look, inside, position()[1], spots(), size)

    def height(side: Size) -> int:
        """The piles shrink for a log that needs the room, and in the end give way to it."""
        if melds.roomy and melds.shows_piles:
            return 0
        spare = side.height - max(log.wants(side.width), 5)
        sizes = (8, 6, 3) if side.height >= 24 and side.width >= 30 else (6, 5, 3)
        return next((size for size in sizes if size <= spare), 0 if log.aside else 3)

    def side_width(window: int) -> int:
        return 23 if window < 76 else 26 if window < 100 else 34

    return Board(melds, (Pane(paint, height=height), log), side_width, hand)

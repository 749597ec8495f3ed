"""The panes above the hand, for a live table and for a replay."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from textual.geometry import Size
from textual.widget import Widget

from kcorner.games.liverpool import bookkeeping
from kcorner.games.liverpool.model import Pile
from kcorner.games.liverpool.views import View
from kcorner.record import Record
from kcorner.text import whose
from kcorner.ui.draw.canvas import Canvas, Rect
from kcorner.ui.draw.cards import paint_back, paint_card, paint_space
from kcorner.ui.draw.chrome import pane
from kcorner.ui.draw.look import Look, Tint
from kcorner.ui.liverpool.seats import MeldsPane, Offer
from kcorner.ui.table.log import LogPane
from kcorner.ui.widgets.pane import Group, Pane


class Spot(NamedTuple):
    """What a live table adds to the stock or the discard."""

    key: str = ""
    on_click: Callable[[], object] | None = None
    lit: bool = False


def holdings(view: View) -> list[tuple[Pile | None, int]]:
    return list(zip(view.hands, view.counts, strict=True))


def remark(view: View, names: Sequence[str]) -> str:
    table, remarks = view.table, []
    if table.winner is None:
        remarks.append("The stock ran out.")
    if [event.kind for event in view.events[-3:]] == ["call", "discard", "out"]:
        called = view.events[-4]
        remarks.append(f"{whose(names[called.seat])} {called.card} was called: Liverpool!")
    if bonus := bookkeeping.cut_bonus(view, table.cutter):
        remarks.append(f"{whose(names[table.cutter])} cut was exact, which takes {bonus} off.")
    return " ".join(remarks)


def board(
    position: Callable[[], tuple[Record, View]],
    log: LogPane,
    offer: Callable[[], Offer] = Offer,
    spots: Callable[[], tuple[Spot, Spot]] = lambda: (Spot(), Spot()),
) -> Widget:
    def paint(canvas: Canvas) -> None:
        inside = pane(canvas, log.look, canvas.area, "Piles", felt=True)
        _paint_piles(canvas, log.look, inside, position()[1], spots())

    def height(side: Size) -> int:
        """The piles shrink for a log that needs the room, and in the end give way to it."""
        spare = side.height - max(log.wants(side.width), 5)
        sizes = (8, 6, 3) if side.height >= 24 and side.width >= 30 else (6, 5, 3)
        return next((size for size in sizes if size <= spare), 0 if log.aside else 3)

    side = Group(Pane(paint, height=height), log, id="side")
    return Group(MeldsPane(position, offer), side, id="board", classes="liverpool")


def _paint_piles(
    canvas: Canvas, look: Look, inside: Rect, view: View, spots: tuple[Spot, Spot]
) -> None:
    width, height = (7, 5) if inside.h > 5 else (5, min(3, inside.h))
    halves = inside.split_left(inside.w // 2)
    stock, discard = (half.centred(width, height)._replace(y=inside.y) for half in halves)
    if view.stock_size:
        paint_back(
            canvas, look, stock, f" {view.stock_size} " if width > 5 else str(view.stock_size)
        )
    else:
        paint_space(canvas, look, stock, "0")
    # A bought or taken discard uncovers one that is no longer on offer.
    live = view.table.phase in ("draw", "buy", "call", "over")
    tint: Tint = "target" if spots[1].lit else "plain" if live else "dull"
    if view.discard:
        paint_card(canvas, look, discard, view.discard, tint)
    else:
        paint_space(canvas, look, discard, "")
    for half, name, spot in zip(halves, ("stock", "discard"), spots, strict=True):
        if inside.h > height:
            ink = look.felt_accent if spot.key else look.felt_faint
            canvas.centre(half, inside.y + height, spot.key or name, ink)
        if spot.on_click:
            canvas.button(half, spot.on_click)

"""The panes above the hand, for a live table and for a replay."""

from collections.abc import Callable

from textual.geometry import Size
from textual.widget import Widget

from kcorner.core.record import Record
from kcorner.core.text import count
from kcorner.games.kings.model import Pile
from kcorner.games.kings.scoring import has_pool, pool
from kcorner.games.kings.views import View
from kcorner.ui.draw.canvas import Canvas, Rect, width_of
from kcorner.ui.draw.chrome import pane
from kcorner.ui.draw.look import Look
from kcorner.ui.kings.layout import Pointers, paint_layout
from kcorner.ui.table.board import Board, TablePane
from kcorner.ui.table.hand import HandPane
from kcorner.ui.table.legend import CHANGED, Mark
from kcorner.ui.table.log import LogPane
from kcorner.ui.widgets.pane import Pane

Position = Callable[[], tuple[Record, View]]

_TINTS = (*CHANGED, Mark("goes here", tint="target"))
_BESIDE_A_NAME = 16


def holdings(view: View) -> list[tuple[Pile | None, int]]:
    return list(zip(view.hands, view.counts, strict=True))


def board(
    position: Position,
    log: LogPane,
    pointers: Callable[[], Pointers] = Pointers,
    hand: HandPane | None = None,
) -> Board:
    def side_width(window: int) -> int:
        return 25 if window < 76 else 32

    def for_whole_names() -> int:
        return max(map(width_of, position()[0].names)) + _BESIDE_A_NAME

    log.shares_edge = True
    side = (ScoresPane(position, log), log)
    return Board(LayoutPane(position, pointers), side, side_width, hand, for_whole_names)


class LayoutPane(TablePane):
    def __init__(self, position: Position, pointers: Callable[[], Pointers]) -> None:
        super().__init__("layout")
        self._position = position
        self._pointers = pointers

    def paint_compact(self, canvas: Canvas) -> list[Mark]:
        inside = pane(canvas, self.look, canvas.area, "Layout", focused=self.is_focused, felt=True)
        return self._paint_layout(canvas, inside)

    def paint_roomy(self, canvas: Canvas, felt: Rect) -> list[Mark] | None:
        from kcorner.ui.kings.roomy import paint_players  # Only here: it costs start-up time.

        record, view = self._position()
        near = self.near_seat(view.seat)
        laid = paint_players(canvas, self.look, felt, record, view, near, self.joins_hand)
        if not laid:
            return None
        middle, seated = laid
        if not seated.every_hand:
            self.note_crowding(canvas)
        return self._paint_layout(canvas, middle)

    def _paint_layout(self, canvas: Canvas, inside: Rect) -> list[Mark]:
        pointers = self._pointers()
        used = paint_layout(canvas, self.look, inside, self._position()[1], pointers)
        marks = [mark for mark in _TINTS if mark.tint in used]
        marks += [Mark("fits", "▲")] if pointers.targets else []
        marks += [Mark("moves the pile", label) for label in (pointers.movable or {}).values()]
        if pointers.keys and pointers.targets:
            marks.append(Mark("plays there", f"[{pointers.keys[0]}]"))
        return marks


class ScoresPane(Pane, can_focus=True):
    """The log supplies its bottom edge, and covers it when in need of more room."""

    def __init__(self, position: Position, log: LogPane) -> None:
        super().__init__(id="scores", height=self._uncovered)
        self._position = position
        self._log = log

    def _whole(self, side: Size) -> int:
        seats = len(self._position()[0].players)
        return seats + (3 if side.height - seats >= 9 else 2)

    def _uncovered(self, side: Size) -> int:
        rows = min(self._whole(side) - 1, side.height - self._log.wants(side.width))
        return rows if rows > 2 and side.height - self._whole(side) >= 3 else 0

    def paint(self, canvas: Canvas) -> None:
        assert isinstance(self.parent, Widget)
        rect = canvas.area._replace(h=self._whole(self.parent.outer_size))
        _paint_scores(canvas, self.look, rect, *self._position(), self.is_focused)


def _stake(view: View, wide: bool) -> str:
    rules = view.table.rules
    if has_pool(rules):
        target = f" · to {rules.target}" if rules.target and wide else ""
        return count(pool(view.table), "chip") + target
    if rules.scoring == "corners":
        return "most corners"
    if rules.scoring == "wins":
        return f"first to {rules.target}"
    return f"{'out' if rules.scoring == 'knockout' else 'ends'} at {rules.target}"


def _paint_scores(
    canvas: Canvas, look: Look, rect: Rect, record: Record, view: View, focused: bool
) -> None:
    wide = rect.w >= 30
    title = "Pool" if has_pool(view.table.rules) else "Scores"
    inside = pane(canvas, look, rect, title, _stake(view, wide), focused=focused)
    table = view.table
    end = inside.right - 1
    top = inside.bottom - len(view.counts)
    if top > inside.y:
        canvas.right(end, inside.y, "cards total" if wide else "held total", look.muted)
    lowest_wins = record.game.lowest_wins(table.rules)
    totals = [total + table.corners[seat] for seat, total in enumerate(table.standing.totals)]
    shown = [f"{n:+}" if n and table.rules.scoring == "net" else str(n) for n in totals]
    column = len("total")
    if top <= inside.y:  # With no heading to keep under, the figures close up for a long name.
        lacking = max(map(width_of, record.names)) + _BESIDE_A_NAME - rect.w
        column = max(column - max(0, lacking), *map(len, shown))
    for seat, (player, name) in enumerate(zip(record.players, record.names, strict=True)):
        y = top + seat
        active = seat == table.turn
        ink = look.accent if active else look.text if seat in table.seats else look.muted
        total = shown[seat].rjust(column)
        edge = canvas.right(end, y, total, look.for_score(totals[seat], lowest_wins))
        held = str(view.counts[seat]) if seat in table.seats else "out"
        edge = canvas.right(edge - 1, y, held.rjust(2), look.strong if active else ink) - 1
        dealt = 2 if seat == table.dealer else 0
        x = canvas.text(
            inside.x, y, f"{'▶' if active else ' '} {name}", ink, edge - inside.x - dealt
        )
        if player.presence:
            x = canvas.text(min(x + 1, edge - dealt - 4), y, player.presence, look.bad)
        elif not player.human and x + len(player.level) + dealt < edge:
            x = canvas.text(x + 1, y, player.level, look.muted)
        if dealt:
            canvas.text(x + 1, y, "D", look.muted._replace(reverse=True))
    if top > inside.y and inside.w >= 23:
        x = canvas.text(inside.x + 2, inside.y, "D", look.muted._replace(reverse=True))
        canvas.text(x + 1, inside.y, "dealer", look.muted)

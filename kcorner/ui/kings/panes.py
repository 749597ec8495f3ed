"""The panes above the hand, for a live table and for a replay."""

from collections.abc import Sequence

from kcorner.games.kings.model import Pile
from kcorner.games.kings.scoring import has_pool, pool
from kcorner.games.kings.views import View
from kcorner.record import Record
from kcorner.text import count
from kcorner.ui.draw.canvas import Canvas, Rect
from kcorner.ui.draw.chrome import edge_ink, pane
from kcorner.ui.draw.look import Look
from kcorner.ui.kings.layout import Pointers, paint_layout
from kcorner.ui.table.log import Log

_NO_POINTERS = Pointers()
# By the table's least width. At 120 the side gives up two columns so that a full pile can fan.
_SIDE_WIDTHS = ((130, 38), (120, 30), (76, 32), (0, 25))


def holdings(view: View) -> list[tuple[Pile | None, int]]:
    return list(zip(view.hands, view.counts, strict=True))


def remark(view: View, names: Sequence[str]) -> str:
    turns = sum(event.kind == "end" for event in view.events)
    waiting = len(view.table.seats) - 1 - turns
    if waiting <= 0:
        return "Totals count pools won, not payments." * (view.table.rules.scoring == "pools")
    others = f"{count(waiting, 'player')} had" if turns else "anyone else had"
    return f"All seven cards went down in one turn, before {others} played."


def paint_position(
    canvas: Canvas,
    look: Look,
    area: Rect,
    record: Record,
    view: View,
    log: Log,
    pointers: Pointers = _NO_POINTERS,
    focus: str = "",
) -> None:
    side_width = next(width for least, width in _SIDE_WIDTHS if area.w >= least)
    layout, side = area.split_left(area.w - side_width)
    inside = pane(canvas, look, layout, "Layout", focused=focus == "Layout", felt=True)
    paint_layout(canvas, look, inside, view, pointers)
    seats = len(record.players)
    roomy = side.h - seats >= 9
    scores, rest = side.split_top(seats + 2 + roomy)
    _paint_pool(canvas, look, scores, record, view, focus == "Pool")
    # The two panes share an edge. A log that needs more room covers the scores.
    height = min(side.h, max(rest.h + 1, log.wants(look, side.w)))
    if height >= side.h - 2 or rest.h < 3:
        height = side.h
    below = side._replace(y=side.bottom - height, h=height)
    log.paint(canvas, look, below)
    if height < side.h:
        edge = edge_ink(look, log.focused or bool(log.aside))
        canvas.text(below.x, below.y, "├", edge)
        canvas.text(below.right - 1, below.y, "┤", edge)


def _stake(view: View, wide: bool) -> str:
    rules = view.table.rules
    if has_pool(rules):
        target = f" · to {rules.target}" if rules.target and wide else ""
        return count(pool(view.table), "chip") + target
    if rules.scoring == "corners":
        return "most corners"
    return f"{'out' if rules.scoring == 'knockout' else 'ends'} at {rules.target}"


def _paint_pool(
    canvas: Canvas, look: Look, rect: Rect, record: Record, view: View, focused: bool
) -> None:
    wide = rect.w >= 30
    inside = pane(canvas, look, rect, "Pool", _stake(view, wide), focused=focused)
    table, end = view.table, inside.right - 1
    top = inside.bottom - len(view.counts)
    if top > inside.y:
        canvas.right(end, inside.y, "cards total" if wide else "held total", look.muted)
    lowest_wins = record.game.lowest_wins(table.rules)
    for seat, (player, name) in enumerate(zip(record.players, record.names, strict=True)):
        y, active = top + seat, seat == table.turn
        ink = look.accent if active else look.text if seat in table.seats else look.muted
        total = table.standing.totals[seat] + table.corners[seat]
        shown = f"{total:+}" if total and table.rules.scoring == "net" else str(total)
        edge = canvas.right(end, y, shown.rjust(5), look.for_score(total, lowest_wins))
        held = str(view.counts[seat]) if seat in table.seats else "out"
        edge = canvas.right(edge - 1, y, held.rjust(2), look.strong if active else ink) - 1
        dealt = 2 * (seat == table.dealer)
        x = canvas.text(
            inside.x, y, f"{'▶' if active else ' '} {name}", ink, edge - inside.x - dealt
        )
        if not player.human and x + len(player.level) + dealt < edge:
            x = canvas.text(x + 1, y, player.level, look.muted)
        if dealt:
            canvas.text(x + 1, y, "D", look.muted._replace(reverse=True))

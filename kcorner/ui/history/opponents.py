"""Each person's record against every other person and level, with how the lead has moved."""

from collections.abc import Callable
from itertools import accumulate

from kcorner.history import HeadToHead, Score, Summary, head_to_heads
from kcorner.ui.draw.canvas import Canvas, Rect, width_of
from kcorner.ui.draw.chart import Chart, Series, paint_chart
from kcorner.ui.draw.chrome import pane
from kcorner.ui.draw.look import Look
from kcorner.ui.draw.rows import Row, pad, paint_message
from kcorner.ui.widgets.progress import Report

_LEAST_RECORD = 12
_MOST_RECORD = 20


class Opponents:
    TITLE = "Opponents"
    PICKING = "chart"

    def __init__(self) -> None:
        self._records: list[HeadToHead] = []
        self._widest = (0, 0)
        self._finished = False

    @property
    def size(self) -> int:
        return len(self._records)

    def work(self, sessions: list[Summary], report: Report, cancelled: Callable[[], bool]) -> None:
        if not self._finished:
            records = head_to_heads(sessions)
            self._widest = (
                max((width_of(each.person) for each in records), default=0),
                max((width_of(each.against) for each in records), default=0),
            )
            self._records = records
            self._finished = True

    def status(self) -> str:
        return "Won–lost, by score, against the best bot of each level." if self._records else ""

    def paint_empty(self, canvas: Canvas, look: Look, room: Rect) -> None:
        if self._finished:
            advice = "Finish a hand, and your record against each opponent will be here."
            paint_message(canvas, look, room, "No opponents yet", "", advice)

    def _widths(self, width: int) -> tuple[int, int, int]:
        """Of the person, the opponent, and each record."""
        person = self._widest[0] + 2
        against = max(self._widest[1], len("against")) + 1
        record = max(_LEAST_RECORD, min(_MOST_RECORD, (width - 1 - person - against) // 2))
        room = width - 1 - 2 * record
        person = min(person, max(room // 2, room - against))
        return person, min(against, room - person), record

    def heading(self, width: int) -> str:
        person, against, record = self._widths(width)
        return f"{'':<{person}}{'Against':<{against}}{'Hands':>{record}}{'Sessions':>{record}}"

    def row(self, look: Look, at: int, width: int) -> Row:
        each = self._records[at]
        (person, against, record) = self._widths(width)
        return [
            (pad(each.person, person - 1) + " ", look.strong),
            (pad(each.against, against), look.text),
            *self._cells(look, each.hands, record),
            *self._cells(look, each.sessions, record),
        ]

    def _cells(self, look: Look, score: Score, width: int) -> Row:
        won, lost, _ = score
        if not any(score):
            return [("–".rjust(width), look.muted)]
        return [(f"{won}–{lost}".rjust(width), look.for_score(won - lost, False))]

    def paint_detail(self, canvas: Canvas, look: Look, at: int) -> None:
        each = self._records[at]
        title = f"{each.person} against {each.against}"
        note = "hands won, less hands lost"
        inside = pane(canvas, look, canvas.area, title, note).inset(1, 0)
        tally = "Hands: won {}, lost {}, tied {}".format(*each.hands)
        canvas.text(inside.x, inside.y, tally, look.text, inside.w)
        leads = [0, *accumulate(each.outcomes)]
        lead = f"{abs(leads[-1])} {'ahead' if leads[-1] > 0 else 'behind'}"
        series = Series(lead if leads[-1] else "level", leads, look.accent)
        chart = Chart(range(len(leads)), [series], "hand")
        paint_chart(canvas, look, inside.split_top(1 + (inside.h > 10))[1], chart)

"""The statistics: wins, mistakes and opponents. A section is worked out once it is first shown."""

from collections.abc import Callable, Iterable
from functools import partial

from textual.geometry import Size
from textual.widget import Widget

from kcorner.core.text import count
from kcorner.history import Summary, sessions
from kcorner.storage.saves import BadFile
from kcorner.ui.draw.canvas import Canvas
from kcorner.ui.draw.chrome import pane
from kcorner.ui.draw.rows import Row, paint_message
from kcorner.ui.history.browser import UNREADABLE
from kcorner.ui.history.mistakes import Mistakes
from kcorner.ui.history.opponents import Opponents
from kcorner.ui.history.section import Section
from kcorner.ui.history.wins import Wins
from kcorner.ui.widgets.base_app import bindings, start_work
from kcorner.ui.widgets.page import FooterKey, Page
from kcorner.ui.widgets.pane import Pane
from kcorner.ui.widgets.progress import Progress, Report
from kcorner.ui.widgets.scrolling import LongList, paint_thumb

_READING = ("Reading your games", "Only new and changed ones will be read next time.")
_FRAME = 3  # The rows of the table's pane that are not its section's.


class StatsScreen(Page[None]):
    BINDINGS = bindings(
        "stats any.left any.right", section="section(1)", left="section(-1)", right="section(1)"
    )
    KEY_CONTEXTS = ("stats",)

    def __init__(self) -> None:
        super().__init__()
        self._sessions: list[Summary] | None = None
        self._wins = Wins()
        self._sections: tuple[Section, ...] = (self._wins, Mistakes(), Opponents())
        self._shown = 0
        self._reading = Progress(self.redraw)
        self._problem = ""
        self._list = LongList(lambda: self._section.size, self._row)

    @property
    def _section(self) -> Section:
        return self._sections[self._shown]

    def compose_body(self) -> Iterable[Widget]:
        yield Pane(self._paint_table, self._list, classes="headed")
        yield Pane(self._paint_detail, height=self._detail_height)

    def on_screen_resume(self) -> None:
        start_work(self, self._read if self._sessions is None else self._work)

    async def _read(self) -> None:
        def read(report: Report, cancelled: Callable[[], bool]) -> list[Summary]:
            found = sessions(report)
            self._wins.work(found, report, cancelled)
            return found

        try:
            self._sessions = await self._reading.run(read)
        except BadFile as error:
            self._sessions = []
            self._problem = str(error)
        self.redraw()
        start_work(self, self._work)

    async def _work(self) -> None:
        """Starting it again, for another section, calls off what was under way."""
        if self._sessions is not None and self._section is not self._wins:
            work = partial(self._section.work, self._sessions)
            await Progress(self.redraw, advice=True).run(work)
            self.redraw()

    def action_section(self, step: int) -> None:
        self._shown = (self._shown + step) % len(self._sections)
        self._list.move_to(0)
        start_work(self, self._work)

    def titles(self) -> tuple[str, ...]:
        return "Statistics", count(self._wins.hands, "hand") if self._wins.hands else ""

    def status(self) -> str:
        return self._section.status()

    def _row(self, at: int, width: int) -> Row:
        return self._section.row(self.look, at, width) if at < self._section.size else []

    def _detail_height(self, room: Size) -> int:
        table = min(self._section.size + _FRAME, room.height // 2 + room.height // 20)
        return room.height - table if self._section.size else 0

    def _paint_table(self, canvas: Canvas) -> None:
        look = self.look
        section = self._section
        note = f"{self._shown + 1} of {len(self._sections)}"
        inside = pane(canvas, look, canvas.area, section.TITLE, note)
        if self._sessions is None:
            self._reading.paint(canvas, look, inside, *_READING)
        elif self._problem:
            paint_message(canvas, look, inside, UNREADABLE, "", self._problem)
        elif not section.size:
            section.paint_empty(canvas, look, inside)
        else:
            canvas.text(inside.x + 2, inside.y, section.heading(inside.w - 2), look.muted)
            paint_thumb(canvas, self._list)

    def _paint_detail(self, canvas: Canvas) -> None:
        if size := self._section.size:
            self._section.paint_detail(canvas, self.look, min(self._list.cursor, size - 1))

    def footer(self) -> list[FooterKey]:
        following = self._sections[(self._shown + 1) % len(self._sections)]
        return [
            ("stats.section", following.TITLE.lower()),
            ("any.up any.down", self._section.PICKING if self._section.size > 1 else ""),
            ("any.back", "cancel" if self._sessions is None else "back"),
        ]

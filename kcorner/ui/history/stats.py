"""The statistics screen: the player's progress, their wins, and any other people's records."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from textual.containers import Horizontal, HorizontalGroup
from textual.geometry import Size
from textual.widget import Widget
from textual.widgets import Digits, Tab, Tabs

from kcorner.controls.base import step_round
from kcorner.core.text import count
from kcorner.history import Summary, others_have_played, sessions
from kcorner.storage.saves import BadFile
from kcorner.ui.draw.canvas import Canvas
from kcorner.ui.draw.chart import paint_chart
from kcorner.ui.draw.rows import paint_message, paint_rows
from kcorner.ui.history.browser import UNREADABLE
from kcorner.ui.history.opponents import Opponents
from kcorner.ui.history.progress import ProgressSection
from kcorner.ui.history.section import Detail, Section
from kcorner.ui.history.stats_table import StatsTable
from kcorner.ui.history.wins import Wins
from kcorner.ui.widgets.base_app import start_work
from kcorner.ui.widgets.bindings import bindings
from kcorner.ui.widgets.page import FooterKey
from kcorner.ui.widgets.pane import Pane
from kcorner.ui.widgets.panel import PANEL_CSS, Panel, PanelPage, plain
from kcorner.ui.widgets.progress import Progress, ProgressView, Report

_READING = ("Reading your games", "Only new and changed ones will be read next time.")
_HEADLINES = 3
_FEWEST_SUMMARY_LINES = 3
_FEWEST_CHART_LINES = 7
_LINES_FOR_A_GAP = 12  # A chart's panel with this many has a blank line under its summary.


class _Tabs(Tabs, can_focus=False, inherit_bindings=False):
    """Stock tabs that leave the focus to the table, and the keys to the page."""


class StatsScreen(PanelPage[None]):
    """A tab for each section, with its table above more about the row that is picked."""

    CSS_PATH = [PANEL_CSS, Path(__file__).with_suffix(".tcss")]
    AUTO_FOCUS = "StatsTable"
    BINDINGS = bindings(
        "stats any.left any.right", section="section(1)", left="section(-1)", right="section(1)"
    )
    KEY_CONTEXTS = ("stats",)

    def __init__(self) -> None:
        super().__init__(classes="-empty -table-only")
        self._sessions: list[Summary] | None = None
        """The saved sessions, once they have been read."""
        self._problem = ""
        """Why they couldn't be read."""
        self._reading = Progress(self.redraw)
        self._progress = ProgressSection()
        self._wins = Wins()
        self._sections: list[Section] = [self._progress, self._wins]
        self._section = self._sections[0]
        self._detail: Detail | None = None
        """What is shown of the row that is picked, if there are any rows."""

    def compose_body(self) -> Iterable[Widget]:
        self._tabs = _Tabs(*(Tab(each.TITLE, id=each.TITLE) for each in self._sections))
        self._table = StatsTable()
        self._digits = [Digits() for _ in range(_HEADLINES)]
        self._chart_panel = Panel("", Pane(self._paint_chart), id="chart")
        message = Pane(self._paint_message, ProgressView(self._reading, *_READING), id="message")
        yield Horizontal(
            Panel("", self._table, message, id="table", classes="active"),
            HorizontalGroup(*self._digits, id="headlines"),
            id="figures",
        )
        yield self._chart_panel
        yield self._tabs

    def size_classes(self, window: Size) -> dict[str, bool]:
        classes = super().size_classes(window)
        # Big digits need a large window, and characters that ASCII lacks.
        classes["-headlines"] = classes["-wide"] and classes["-tall"] and not self.look.ascii_only
        return classes

    def titles(self) -> tuple[str, ...]:
        hands = self._wins.hands_played
        return "Statistics", count(hands, "hand") if hands else ""

    def status(self) -> str:
        return self._section.status()

    def footer(self) -> list[FooterKey]:
        return [
            ("stats.section", self._section_after(1).TITLE.lower()),
            ("any.up any.down", self._section.DETAIL_NAME if self._table.row_count > 1 else ""),
            ("any.back", "cancel" if self._sessions is None else "back"),
        ]

    # Choosing a section, and working it out.

    def action_section(self, step: int) -> None:
        self._tabs.active = self._section_after(step).TITLE

    def _section_after(self, step: int) -> Section:
        return step_round(self._sections, self._section, step)

    def on_tabs_tab_activated(self, event: Tabs.TabActivated) -> None:
        section = next(each for each in self._sections if event.tab.id == each.TITLE)
        if section is not self._section:
            self._section = section
            self._table.move_cursor(row=0)
            self._show_section()
            start_work(self, self._fill_in)

    def on_screen_resume(self) -> None:
        self._show_section()
        start_work(self, self._read_sessions if self._sessions is None else self._fill_in)

    async def _read_sessions(self) -> None:
        def read(report: Report, _: Callable[[], bool]) -> tuple[list[Summary], list[Section]]:
            found = sessions(report)
            # Alone against bots, the Wins tab says all that Opponents would.
            more: list[Section] = [Opponents()] if others_have_played(found) else []
            for section in (*self._sections, *more):
                section.prepare(found)
            return found, more

        try:
            self._sessions, more = await self._reading.run(read)
        except BadFile as error:
            self._sessions, more = [], []
            self._problem = str(error)
        for section in more:
            self._sections.append(section)
            await self._tabs.add_tab(Tab(section.TITLE, id=section.TITLE))
        self.set_class(bool(more), "-opponents")
        self._show_section()
        start_work(self, self._fill_in)

    async def _fill_in(self) -> None:
        """Have the coach work while its tab is showing. Starting this again cancels the last."""
        if self._sessions is not None and self._section is self._progress:
            fill_in = partial(self._progress.fill_in, self._sessions)
            await Progress(self._show_section, advice=True).run(fill_in)
            self._show_section()

    # Showing it.

    def on_data_table_row_highlighted(self) -> None:
        self._show_picked_row()

    def _show_section(self) -> None:
        rows = [] if self._sessions is None else self._section.rows(self.look)
        self.set_class(not rows, "-empty")
        self._table.show(self._section.COLUMNS, rows)
        self._show_picked_row()

    def _show_picked_row(self) -> None:
        self.redraw()
        table = self._table
        detail = self._section.detail(self.look, table.cursor_row) if table.row_count else None
        self._detail = detail
        self.set_class(detail is None, "-table-only")
        if detail is None:
            return
        self._chart_panel.border_title = plain(detail.title)
        self._chart_panel.border_subtitle = plain(detail.unit)
        for digits, headline in zip(self._digits, detail.headlines, strict=True):
            digits.border_title = plain(headline.caption)
            digits.update(headline.figure)

    def _paint_chart(self, canvas: Canvas) -> None:
        if self._detail is None:
            return
        if self._detail.chart is None:
            paint_rows(canvas, canvas.area, self._detail.summary)
            return
        summary_lines = max(_FEWEST_SUMMARY_LINES, canvas.height - _FEWEST_CHART_LINES)
        summary = self._detail.summary[:summary_lines]
        paint_rows(canvas, canvas.area, summary)
        gap = 1 if canvas.height >= _LINES_FOR_A_GAP else 0
        _, below_summary = canvas.area.split_top(len(summary) + gap)
        paint_chart(canvas, self.look, below_summary, self._detail.chart)

    def _paint_message(self, canvas: Canvas) -> None:
        """Say why the table has no rows, unless the games are still being read."""
        if self._sessions is None:
            return
        if self._problem:
            paint_message(canvas, self.look, canvas.area, UNREADABLE, "", self._problem)
        elif message := self._section.empty_message():
            headline, *advice = message
            paint_message(canvas, self.look, canvas.area, headline, "", *advice)

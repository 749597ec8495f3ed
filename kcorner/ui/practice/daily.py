"""The daily deal at a table, and its result."""

from collections.abc import Callable
from typing import Any

from kcorner.core.record import Record
from kcorner.core.text import as_sentence, count
from kcorner.live.session import Session
from kcorner.practice import progress, schedule
from kcorner.practice.daily import YARDSTICK, Comparison, Daily, DailySession, mark_for
from kcorner.practice.daily_files import Go
from kcorner.practice.requests import DailyRequest
from kcorner.storage.files import real_path
from kcorner.storage.saves import BadFile
from kcorner.ui.draw.rows import Row, centred, prose
from kcorner.ui.menus.today import DATE_CHECK_SECONDS
from kcorner.ui.table.screen import TableScreen
from kcorner.ui.table.summary_rows import with_top_margin
from kcorner.ui.table.wording import signed
from kcorner.ui.table_app import TableApp
from kcorner.ui.widgets.bindings import bindings
from kcorner.ui.widgets.dialogs import ask
from kcorner.ui.widgets.messages import GoHome, ShowReplay
from kcorner.ui.widgets.page import FooterKey
from kcorner.ui.widgets.scrolling import TextPage

SitDown = Callable[[Session, str, Callable[[TableScreen[Any, Any]], None]], None]
"""Opens a table, given a session, a notice to show, and a function that adjusts the table."""

_LABEL_WIDTH = 7
_SCORE_WIDTH = 9
_LEAD_WIDTH = 9


class DailyDealLauncher:
    """Opens tables for a day's deal: the first go, which counts, and any further ones.

    A finished go opens at its result. Lines added to `parting` are printed on quitting.
    """

    def __init__(
        self, app: TableApp, request: DailyRequest, sit_down: SitDown, parting: list[str]
    ) -> None:
        self._app = app
        self._sit_down = sit_down
        self._parting = parting
        self.daily = Daily(request)

    def play(self, go: Go) -> None:
        """Start or resume that go, or say why its file can't be opened."""
        try:
            session = self.daily.session(go)
        except BadFile as error:
            lines = [str(error), "", "The file is as it was, and nothing has been dealt."]
            ask(self._app, "This daily deal can't be opened", lines, declined=self._app.stay)
        else:
            self._open_table(session, go)

    def resume(self, session: Session) -> None:
        """Resume a go that was opened as a saved game. A copy of the first counts as another."""
        assert session.file
        is_first = real_path(session.file.path) == real_path(self.daily.path("first"))
        daily_session = DailySession(session.record, session.file, self.daily.day)
        self._open_table(daily_session, "first" if is_first else "again")

    def _open_table(self, session: Session, go: Go) -> None:
        daily = self.daily
        hands = count(daily.game.session_length(session.record.rules) or 0, daily.game.HAND)
        about = f"Play {hands}, scored against {YARDSTICK} in your seat."
        if go == "again":
            about = "Another go: your first result stands."

        def adjust_table(table: TableScreen[Any, Any]) -> None:
            table.flow.title = "Daily deal"
            table.no_hints_reason = "the daily deal has no hints"
            table.flow.make_standings = lambda: ResultScreen(self, go, session.record)
            # As the table's own worker, it would stop behind every summary.
            self._app.run_worker(daily.work_out_par(self._redraw), group="daily")

        notice = daily.notice or about
        daily.notice = ""
        self._sit_down(session, notice, adjust_table)

    def _redraw(self) -> None:
        if self._app.pages:
            self._app.pages[-1].redraw()

    def print_on_quitting(self, line: str) -> None:
        """Have a line printed on quitting, since not every terminal lets a program copy."""
        if line not in self._parting:
            self._parting.append(line)


class ResultScreen(TextPage[None]):
    """The scores of the daily deal beside the expert's, and a line to share."""

    BINDINGS = bindings("daily any.confirm", confirm="back")
    KEY_CONTEXTS = ("daily",)
    HEADING = "Result"
    QUESTION = True

    def __init__(self, launcher: DailyDealLauncher, go: Go, record: Record) -> None:
        super().__init__()
        self._launcher = launcher
        self._daily = launcher.daily
        # The result is the first go's, unless that is missing or unfinished.
        first = record if go == "first" else self._daily.stored("first")
        self._first_go = first if first and first.finished else record
        self._other_go = record if go == "again" else self._daily.stored("again")
        self._read_day()

    def _read_day(self) -> None:
        self._today = schedule.today()
        self._days_in_a_row = progress.load().days_in_a_row(self._today)

    def on_mount(self) -> None:
        self.set_interval(DATE_CHECK_SECONDS, self._check_date)

    def _check_date(self) -> None:
        """Bring the streak and the word about tomorrow up to date after midnight."""
        if self._today != schedule.today():
            self._read_day()
            self.redraw()

    @property
    def _result(self) -> Comparison:
        return self._daily.compare(self._first_go)

    @property
    def _is_midway(self) -> bool:
        """Whether another go has been started and not finished."""
        return bool(self._other_go and not self._other_go.finished)

    def subject(self) -> Record:
        return self._first_go

    def titles(self) -> tuple[str, ...]:
        streak = f"{self._days_in_a_row} days in a row" if self._days_in_a_row > 1 else ""
        return "Daily deal", f"{self._daily.game.TITLE} · {self._daily.day}", streak

    def rows(self, width: int, height: int) -> list[Row]:
        look = self.look
        result = self._result
        headline = f"{YARDSTICK.capitalize()} is still playing your cards…"
        share: list[Row] = []
        if result.complete:
            headline = as_sentence(f"you finish {result.outcome()}")
            share = prose(look, ["", "To share, with no card given away:"], width, look.muted)
            share += prose(look, [self._daily.line_to_share(result)], width, look.strong)
        rows = [*prose(look, [headline, ""], width, look.accent), *self._scores(result), *share]
        if self._daily.day == self._today:
            rows += prose(look, ["", "There are new cards tomorrow."], width, look.muted)
        return with_top_margin([centred(row, width, look.text) for row in rows], height)

    def _scores(self, result: Comparison) -> list[Row]:
        """Return a table with a column for each go and for the expert, and a row for each hand."""
        columns = {"you": result.yours, YARDSTICK: result.par}
        if self._other_go and self._other_go.finished:
            columns["again"] = self._daily.compare(self._other_go).yours
        hands = len(result.yours)

        # The expert may still be playing, and so have fewer scores.
        def of_hand(scores: list[int], index: int) -> int | None:
            return scores[index] if index < len(scores) else None

        def total(scores: list[int]) -> int | None:
            return sum(scores) if len(scores) >= hands else None

        names = "".join(name.rjust(_SCORE_WIDTH) for name in columns)
        rows = [[(" " * _LABEL_WIDTH + names + " " * _LEAD_WIDTH, self.look.muted)]]
        for index in range(hands):
            label = f"{self._first_go.game.HAND.capitalize()} {index + 1}"
            scores = [of_hand(column, index) for column in columns.values()]
            rows.append(self._score_row(label, scores, of_hand(result.leads, index)))
        totals = [total(column) for column in columns.values()]
        return [*rows, self._score_row("Total", totals, total(result.leads))]

    def _score_row(self, label: str, scores: list[int | None], lead: int | None) -> Row:
        """Return a row of scores and the player's lead on the expert. None is not yet known."""
        look = self.look
        row = [(label.ljust(_LABEL_WIDTH), look.muted)]
        for score in scores:
            text = "…" if score is None else signed(self._first_go, score)
            row.append((text.rjust(_SCORE_WIDTH), look.text))
        lead_text = "" if lead is None else f"   {mark_for(lead)} {abs(lead) or ''}"
        lead_ink = look.for_score(lead or 0, lowest_wins=False)
        return [*row, (lead_text.ljust(_LEAD_WIDTH), lead_ink)]

    def status(self) -> str:
        better = "Low" if self._first_go.game.lowest_wins(self._first_go.rules) else "High"
        return f"{better} scores win. ▲ is where you beat {YARDSTICK}."

    def own_keys(self) -> list[FooterKey]:
        return [
            ("daily.copy", "copy" if self._result.complete else ""),
            ("daily.replay", "replay"),
            ("daily.expert", YARDSTICK if self._daily.par.finished_hands else ""),
            ("daily.again", "go on" if self._is_midway else "again"),
            ("any.back", "home"),
        ]

    def action_copy(self) -> None:
        if self._result.complete:
            line = self._daily.line_to_share(self._result)
            self.app.copy_to_clipboard(line)
            self._launcher.print_on_quitting(line)
            self.notice = "Copied. It is also printed when you quit."

    def action_replay(self) -> None:
        self.post_message(ShowReplay(self._first_go, 0))

    def action_expert(self) -> None:
        if self._daily.par.finished_hands:
            self.post_message(ShowReplay(self._daily.par, 0))

    def action_again(self) -> None:
        self._launcher.play("again")

    def action_back(self) -> None:
        self.post_message(GoHome())

"""The daily deal at a table, and its result."""

from typing import Any

from kcorner.core.record import Record
from kcorner.core.text import as_sentence, count
from kcorner.live.session import Session
from kcorner.practice import progress, schedule
from kcorner.practice.daily import YARDSTICK, Daily
from kcorner.practice.daily_files import Go
from kcorner.practice.par import scores_of, why_not_credited
from kcorner.practice.requests import DailyRequest
from kcorner.storage.files import real_path
from kcorner.storage.saves import BadFile
from kcorner.ui.draw.rows import Row, centred, prose
from kcorner.ui.menus.today import DATE_CHECK_SECONDS
from kcorner.ui.practice.par import ParScreen, SitDown, explain_refusal, start_par
from kcorner.ui.table.screen import TableScreen
from kcorner.ui.table.summary_rows import with_top_margin
from kcorner.ui.table_app import TableApp
from kcorner.ui.widgets.bindings import bindings
from kcorner.ui.widgets.messages import GoHome
from kcorner.ui.widgets.page import FooterKey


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
            explain_refusal(self._app, "daily deal", error)
        else:
            self._open_table(session, go)

    def resume(self, session: Session) -> None:
        """Resume a go that was opened as a saved game. A copy of the first counts as another."""
        assert session.file
        is_first = real_path(session.file.path) == real_path(self.daily.path("first"))
        daily_session = self.daily.play(session.record, session.file)
        self._open_table(daily_session, "first" if is_first else "again")

    def _open_table(self, session: Session, go: Go) -> None:
        daily = self.daily
        hands = count(daily.game.session_length(session.record.rules) or 0, daily.game.HAND)
        about = f"Play {hands}, scored against {YARDSTICK} in your seat."
        if go == "again":
            about = "Another go: your first result stands."

        def adjust_table(table: TableScreen[Any, Any]) -> None:
            table.flow.title = "Daily deal"
            table.flow.contest = "daily deal"
            table.no_hints_reason = "the daily deal has no hints"
            table.flow.make_standings = lambda: ResultScreen(self, go, session.record)
            start_par(self._app, daily)

        notice = daily.notice or about
        daily.notice = ""
        self._sit_down(session, notice, adjust_table)

    def print_on_quitting(self, line: str) -> None:
        """Have a line printed on quitting, since not every terminal lets a program copy."""
        if line not in self._parting:
            self._parting.append(line)


class ResultScreen(ParScreen):
    """The scores of the daily deal beside the expert's, and a line to share."""

    BINDINGS = bindings("daily any.confirm", confirm="back", expert="watch_par")
    KEY_CONTEXTS = ("daily",)

    def __init__(self, launcher: DailyDealLauncher, go: Go, record: Record) -> None:
        self._launcher = launcher
        self._daily = launcher.daily
        # The result is the first go's, unless that is missing or unfinished.
        first = record if go == "first" else self._daily.stored("first")
        super().__init__(self._daily, first if first and first.finished else record)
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
    def _is_midway(self) -> bool:
        """Whether another go has been started and not finished."""
        return bool(self._other_go and not self._other_go.finished)

    @property
    def _may_share(self) -> bool:
        return self.result.complete and self.result.credited

    def titles(self) -> tuple[str, ...]:
        streak = f"{self._days_in_a_row} days in a row" if self._days_in_a_row > 1 else ""
        return "Daily deal", f"{self._daily.game.TITLE} · {self._daily.day}", streak

    def _headline(self) -> str:
        if reason := why_not_credited(self.record):
            return f"This doesn't count, since {reason}."
        if not self.result.complete:
            return f"{YARDSTICK.capitalize()} is still playing your cards…"
        return as_sentence(f"you finish {self.result.outcome(YARDSTICK)}")

    def rows(self, width: int, height: int) -> list[Row]:
        look = self.look
        more_columns = {}
        if self._other_go and self._daily.compare(self._other_go).credited:
            more_columns["again"] = scores_of(self._other_go)
        rows = prose(look, [self._headline(), ""], width, look.accent)
        rows += self.score_rows(YARDSTICK, more_columns)
        if self._may_share:
            rows += prose(look, ["", "To share, with no card given away:"], width, look.muted)
            rows += prose(look, [self._daily.line_to_share(self.result)], width, look.strong)
        if self._daily.day == self._today:
            rows += prose(look, ["", "There are new cards tomorrow."], width, look.muted)
        return with_top_margin([centred(row, width, look.text) for row in rows], height)

    def status(self) -> str:
        return self.how_to_read(YARDSTICK)

    def own_keys(self) -> list[FooterKey]:
        return [
            ("daily.copy", "copy" if self._may_share else ""),
            ("daily.replay", "replay" if self.record.finished_hands else ""),
            ("daily.expert", YARDSTICK if self._daily.par.finished_hands else ""),
            ("daily.again", "go on" if self._is_midway else "again"),
            ("daily.verdict", "verdict" if self.record.finished_hands else ""),
            ("any.back", "home"),
        ]

    def action_copy(self) -> None:
        if self._may_share:
            line = self._daily.line_to_share(self.result)
            self.app.copy_to_clipboard(line)
            self._launcher.print_on_quitting(line)
            self.notice = "Copied. It is also printed when you quit."

    def action_again(self) -> None:
        self._launcher.play("again")

    def action_back(self) -> None:
        self.post_message(GoHome())

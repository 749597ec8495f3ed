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
from kcorner.ui.draw.canvas import width_of
from kcorner.ui.draw.rows import Row, prose
from kcorner.ui.menus.today import DATE_CHECK_SECONDS
from kcorner.ui.table.screen import TableScreen
from kcorner.ui.table.wording import signed
from kcorner.ui.table_app import TableApp
from kcorner.ui.widgets.base_app import bindings
from kcorner.ui.widgets.dialogs import ask
from kcorner.ui.widgets.messages import GoHome, ShowReplay
from kcorner.ui.widgets.page import FooterKey
from kcorner.ui.widgets.scrolling import TextPage

SitDown = Callable[[Session, str, Callable[[TableScreen[Any, Any]], None]], None]
_COLUMN = 9


class DailyGoes:
    """A finished first go opens at its result. `parting` takes a line to leave for the shell."""

    def __init__(
        self, app: TableApp, request: DailyRequest, sit_down: SitDown, parting: list[str]
    ) -> None:
        self._app = app
        self._sit_down = sit_down
        self._parting = parting
        self.daily = Daily(request)

    def play(self, go: Go) -> None:
        try:
            session = self.daily.session(go)
        except BadFile as error:
            lines = [str(error), "", "The file is as it was, and nothing has been dealt."]
            ask(self._app, "This daily deal can't be opened", lines, declined=self._app.stay)
        else:
            self._sit_at(session, go)

    def go_on_with(self, session: Session) -> None:
        """For a file that was opened as a saved game. A copy of a go counts as another go."""
        assert session.file
        is_first = real_path(session.file.path) == real_path(self.daily.path("first"))
        daily_session = DailySession(session.record, session.file, self.daily.day)
        self._sit_at(daily_session, "first" if is_first else "again")

    def _sit_at(self, session: Session, go: Go) -> None:
        daily = self.daily
        hands = count(daily.game.length(session.record.rules) or 0, daily.game.HAND)
        about = f"Play {hands}, scored against {YARDSTICK} in your seat."
        if go == "again":
            about = "Another go: your first result stands."

        def dress(table: TableScreen[Any, Any]) -> None:
            table.flow.occasion = "Daily deal"
            table.no_hints = "the daily deal has no hints"
            table.flow.standings = lambda: ResultScreen(self, go, session.record)
            # As the table's own worker, it would stop behind every summary.
            self._app.run_worker(daily.work_out_par(self._redraw), group="daily")

        notice = daily.notice or about
        daily.notice = ""
        self._sit_down(session, notice, dress)

    def _redraw(self) -> None:
        if self._app.pages:
            self._app.pages[-1].redraw()

    def leave_for_the_shell(self, line: str) -> None:
        """Not every terminal lets a program copy."""
        if line not in self._parting:
            self._parting.append(line)


class ResultScreen(TextPage[None]):
    BINDINGS = bindings("daily any.confirm", confirm="back")
    KEY_CONTEXTS = ("daily",)
    HEADING = "Result"
    QUESTION = True

    def __init__(self, goes: DailyGoes, go: Go, record: Record) -> None:
        super().__init__()
        self._goes = goes
        self._daily = goes.daily
        first = record if go == "first" else self._daily.stored("first")
        self._first = first if first and first.finished else record
        self._again = record if go == "again" else self._daily.stored("again")
        self._read_day()

    def _read_day(self) -> None:
        self._today = schedule.today()
        self._days = progress.load().days_in_a_row(self._today)

    def on_mount(self) -> None:
        self.set_interval(DATE_CHECK_SECONDS, self._check_date)

    def _check_date(self) -> None:
        if self._today != schedule.today():
            self._read_day()
            self.redraw()

    @property
    def _result(self) -> Comparison:
        return self._daily.compare(self._first)

    @property
    def _is_midway(self) -> bool:
        return bool(self._again and not self._again.finished)

    def subject(self) -> Record:
        return self._first

    def titles(self) -> tuple[str, ...]:
        run = f"{self._days} days in a row" if self._days > 1 else ""
        return "Daily deal", f"{self._daily.game.TITLE} · {self._daily.day}", run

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
        margins = [(width - sum(width_of(text) for text, _ in row)) // 2 for row in rows]
        centred = [[(" " * gap, look.text), *row] for gap, row in zip(margins, rows, strict=True)]
        return [*[[]] * max(0, (height - len(rows)) // 3), *centred]

    def _scores(self, result: Comparison) -> list[Row]:
        look = self.look
        record = self._first
        hands = len(result.yours)
        columns = {"you": result.yours, YARDSTICK: result.par}
        if self._again and self._again.finished:
            columns["again"] = self._daily.compare(self._again).yours

        def row(label: str, scores: list[int | None], lead: int | None) -> Row:
            cells = ("…" if score is None else signed(record, score) for score in scores)
            verdict = "" if lead is None else f"{mark_for(lead)} {abs(lead) or ''}"
            return [
                (f"{label:7}", look.muted),
                *((cell.rjust(_COLUMN), look.text) for cell in cells),
                (f"   {verdict:6}", look.for_score(lead or 0, lowest_wins=False)),
            ]

        def at(scores: list[int], index: int) -> int | None:
            return scores[index] if index < len(scores) else None

        def total(scores: list[int]) -> int | None:
            return sum(scores) if len(scores) >= hands else None

        word = record.game.HAND.capitalize()
        header = "".join(name.rjust(_COLUMN) for name in columns)
        return [
            [(f"{'':7}{header}{'':9}", look.muted)],
            *(
                row(f"{word} {n + 1}", [at(c, n) for c in columns.values()], at(result.leads, n))
                for n in range(hands)
            ),
            row("Total", list(map(total, columns.values())), total(result.leads)),
        ]

    def status(self) -> str:
        better = "Low" if self._first.game.lowest_wins(self._first.rules) else "High"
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
            self._goes.leave_for_the_shell(line)
            self.notice = "Copied. It is also printed when you quit."

    def action_replay(self) -> None:
        self.post_message(ShowReplay(self._first, 0))

    def action_expert(self) -> None:
        if self._daily.par.finished_hands:
            self.post_message(ShowReplay(self._daily.par, 0))

    def action_again(self) -> None:
        self._goes.play("again")

    def action_back(self) -> None:
        self.post_message(GoHome())

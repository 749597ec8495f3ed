"""Trying a challenge at a table, as often as the player likes. Nothing here is saved as a game."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from textual.worker import Worker

from kcorner.ai import Thinking
from kcorner.background import in_thread
from kcorner.host.challenge import Challenge, Verdict
from kcorner.host.hosting import Host
from kcorner.session import Session
from kcorner.text import as_sentence
from kcorner.ui.games import screens_for
from kcorner.ui.puzzles.line import LineScreen
from kcorner.ui.puzzles.verdict import VerdictBox
from kcorner.ui.table.log import Aside
from kcorner.ui.table_app import TableApp
from kcorner.ui.widgets.base_app import start_work
from kcorner.ui.widgets.dialogs import ask
from kcorner.ui.widgets.messages import GoHome

_GIVEN_UP = Verdict(False, "Given up")


class Setting(NamedTuple):
    """What a puzzle and a retry each make of a try."""

    challenge: Challenge
    titles: Callable[[], tuple[str, ...]]
    answer: str  # What its best line is called.
    onward: Mapping[str, Callable[[], object]]  # To the next one, if there is one.
    leave: str
    settle: Callable[[Verdict, bool], Sequence[str]] = lambda verdict, hinted: ()
    """Takes the first verdict, and whether there were hints. Returns what came of it."""


class Attempt:
    """Meets `Goal`. Its table goes on top of whatever is open, and no bot ever moves at it."""

    def __init__(self, app: TableApp, setting: Setting) -> None:
        self._app, self._setting, self._challenge = app, setting, setting.challenge
        self._hints = 0
        self._settled = False
        self._sit_down()

    def _sit_down(self) -> None:
        record = self._challenge.record
        self._session = Session(record, seed=0)
        self._judging: Worker[None] | None = None
        seats = Host(self._session).seats(record.humans)
        self.table = screens_for(record.game).table(seats, self._app.preferences, None)
        self.table.flow.goal = self
        self._app.push_screen(self.table)

    def _get_up(self, then: Callable[[], object]) -> Callable[[], object]:
        def go() -> None:
            while self.table in self._app.screen_stack:
                self._app.pop_screen()
            then()

        return go

    def _leave(self) -> None:
        if not self._app.pages:
            self._app.post_message(GoHome())

    @property
    def _is_over(self) -> bool:
        return self._challenge.is_over(self._session.record)

    def titles(self) -> tuple[str, ...]:
        return self._setting.titles()

    def aside(self) -> Aside:
        goal, *givens = self._challenge.brief()
        if not self._hints:
            return Aside("Goal", [goal, *givens])
        moves, phrase = self._challenge.solution[: self._hints], self._challenge.record.game.phrase
        hints = [f"{at}. {as_sentence(phrase(move))}" for at, move in enumerate(moves, 1)]
        return Aside("Goal", [goal, *hints[-3:], *givens])

    def status(self) -> str:
        return "Weighing your turn…" if self._is_over else ""

    def hint(self) -> None:
        if self._is_over:
            return
        solution = tuple(self._challenge.solution)
        made = self._session.record.hands[-1].moves[len(self._challenge.record.hands[-1].moves) :]
        found = len(made) if made == solution[: len(made)] else 0
        self._hints = min(max(self._hints, found) + 1, len(solution))
        if made and not found:
            undo = self.table.label("table.undo")
            self.table.notice = f"Hints start from the beginning. {undo} takes a move back."

    def menu(self) -> None:
        setting = self._setting
        choices = {
            "Back to the table": lambda: None,
            "Start again": self._get_up(self._sit_down),
            f"{'Show' if self._settled else 'Give up, and see'} {setting.answer}": self._give_up,
            setting.leave: self._get_up(self._leave),
        }
        ask(self._app, "Menu", self._challenge.brief()[:1], choices)

    def follow(self) -> None:
        if self._is_over and (not self._judging or self._judging.is_cancelled):
            self._judging = start_work(self.table, self._judge)

    async def _judge(self) -> None:
        tried, judge = self._session.record, self._challenge.judge
        self._announce(await in_thread(lambda stop: judge(tried, Thinking(0, stop)), "advice"))

    def _give_up(self) -> None:
        self._announce(_GIVEN_UP)
        self._show_line()

    def _announce(self, verdict: Verdict) -> None:
        setting = self._setting
        outcome = () if self._settled else setting.settle(verdict, bool(self._hints))
        self._settled = True
        onward = {label: self._get_up(go) for label, go in setting.onward.items()}
        leave = {setting.leave: self._get_up(self._leave)}
        study = {
            "Try again": self._get_up(self._sit_down),
            f"Show {setting.answer}": self._show_line,
        }
        choices = study | onward | leave
        if verdict.passed or verdict is _GIVEN_UP:
            choices = (onward or leave) | study | leave
        self._app.push_screen(VerdictBox(verdict, outcome, choices, leave[setting.leave]))

    def _show_line(self) -> None:
        title = as_sentence(self._setting.answer).removesuffix(".")
        self._app.push_screen(LineScreen(self._challenge, title))

"""Trying a challenge at a table, as often as the player likes. Nothing here is saved as a game."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple, Protocol

from textual.worker import Worker

from kcorner.bots import Thinking
from kcorner.core.game import Move
from kcorner.core.text import as_sentence
from kcorner.live.background import in_thread
from kcorner.live.challenge import BestLine, Challenge, Verdict
from kcorner.live.runner import Runner
from kcorner.live.session import Session
from kcorner.ui.games import screens_for
from kcorner.ui.practice.line import LineScreen
from kcorner.ui.practice.verdict import VerdictBox
from kcorner.ui.table.log import Aside
from kcorner.ui.table_app import TableApp
from kcorner.ui.widgets.base_app import start_work
from kcorner.ui.widgets.dialogs import ask
from kcorner.ui.widgets.messages import GoHome

_GIVEN_UP = Verdict(False, "Given up")


class Stake(Protocol):
    """What rides on a first try. It is told at once, so that leaving the table undoes nothing."""

    def hints_shown(self) -> int:
        """On earlier visits."""

    def keep_hints(self, shown: int) -> str:
        """Returns what went wrong, if anything did."""

    def settle(self, verdict: Verdict, hinted: bool) -> Sequence[str]:
        """Takes the first verdict, and whether there were hints. Returns what came of it."""


class Setting(NamedTuple):
    """What a puzzle and a retry each make of a try."""

    challenge: Challenge
    titles: Callable[[], tuple[str, ...]]
    answer: str  # What its best line is called.
    onward: Mapping[str, Callable[[], object]]  # To the next one, if there is one.
    leave: str
    stake: Stake | None = None  # Only for a challenge that is quick to judge.


class Attempt:
    """Meets `Goal`. Its table goes on top of whatever is open, and no bot ever moves at it.

    Only the first turn is settled. A win can then be played out, with a new table for each turn.
    """

    def __init__(self, app: TableApp, setting: Setting) -> None:
        self._app = app
        self._setting = setting
        self._challenge = setting.challenge
        self._hints = setting.stake.hints_shown() if setting.stake else 0
        self._settled = False
        self._sit_down(setting.challenge)

    def _sit_down(self, challenge: Challenge) -> None:
        if challenge is not self._challenge:
            self._challenge = challenge
            self._hints = 0
        record = challenge.record
        self._session = Session(record, seed=0)
        self._judging: Worker[None] | None = None
        self._outcome: Sequence[str] = ()  # Of the try at this table, if that is the first.
        seats = Runner(self._session).seats(record.humans)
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

    @property
    def _made(self) -> tuple[Move, ...]:
        return self._session.record.hands[-1].moves[len(self._challenge.record.hands[-1].moves) :]

    def _followed(self) -> int | None:
        """How many moves of the solution have been made. None if the try has left it."""
        made = self._made
        return len(made) if made == tuple(self._challenge.solution[: len(made)]) else None

    def aside(self) -> Aside:
        goal, *givens = self._challenge.brief()
        moves = self._challenge.solution[: self._hints]
        phrase = self._challenge.record.game.phrase
        hints = [f"{at}. {as_sentence(phrase(move))}" for at, move in enumerate(moves, 1)]
        return Aside("Goal", [goal, *hints[self._followed() :], *givens])

    def status(self) -> str:
        return "Weighing your turn…" if self._is_over else ""

    def hint(self) -> Move | None:
        if self._is_over:
            return None
        solution = self._challenge.solution
        followed = self._followed()
        if followed is None:
            undo = self.table.label("table.undo")
            self.table.notice = f"Hints start from the beginning. {undo} takes a move back."
            self._show_hints(max(self._hints, 1))
            return None
        self._show_hints(min(max(self._hints, followed) + 1, len(solution)))
        return solution[followed]

    def _show_hints(self, shown: int) -> None:
        self._hints = shown
        if stake := self._open_stake:
            self.table.notice = stake.keep_hints(shown) or self.table.notice

    @property
    def _open_stake(self) -> Stake | None:
        return None if self._settled else self._setting.stake

    def _settle(self, verdict: Verdict) -> None:
        if stake := self._open_stake:
            self._outcome = stake.settle(verdict, bool(self._hints))
        self._settled = True

    def menu(self) -> None:
        setting = self._setting
        choices = {
            "Back to the table": lambda: None,
            "Start again": self._get_up(partial(self._sit_down, setting.challenge)),
            f"{'Show' if self._settled else 'Give up, and see'} {setting.answer}": self._give_up,
            setting.leave: self._get_up(self._leave),
        }
        ask(self._app, "Menu", self._challenge.brief()[:1], choices)

    def follow(self) -> None:
        if self._is_over and self._open_stake:
            # Not left to the worker, which the menu or quitting would stop before its verdict.
            self._settle(self._challenge.judge(self._session.record, Thinking(0)))
        if self._is_over and (not self._judging or self._judging.is_cancelled):
            self._judging = start_work(self.table, self._judge)

    async def _judge(self) -> None:
        tried = self._session.record
        judge = self._challenge.judge
        verdict = await in_thread(lambda stop: judge(tried, Thinking(0, stop)), "advice")
        if verdict.sequel and self._challenge is not self._setting.challenge:
            await self._play_on(verdict.sequel)
        else:
            self._announce(verdict)

    async def _play_on(self, sequel: Callable[[Thinking], Challenge]) -> None:
        challenge = await in_thread(lambda stop: sequel(Thinking(0, stop)), "advice")
        self._get_up(partial(self._sit_down, challenge))()

    def _give_up(self) -> None:
        if not self._settled:
            self._announce(_GIVEN_UP)
        self._show_answer()

    def _announce(self, verdict: Verdict) -> None:
        setting = self._setting
        self._settle(verdict)
        onward = {label: self._get_up(go) for label, go in setting.onward.items()}
        leave = {setting.leave: self._get_up(self._leave)}
        again = setting.challenge if verdict.passed else self._challenge
        study: dict[str, Callable[[], object]] = {
            "Try again": self._get_up(partial(self._sit_down, again))
        }
        if verdict.rebuttal:
            study["Show how it loses"] = partial(
                self._show_line, "how it loses", self._made, verdict.rebuttal
            )
        study[f"Show {setting.answer}"] = self._show_answer
        choices = study | onward | leave
        if verdict.passed or verdict is _GIVEN_UP:
            choices = (onward or leave) | study | leave
        if sequel := verdict.sequel:
            play_on = partial(self._play_on, sequel)
            choices = {"Play it out": lambda: start_work(box, play_on), **choices}
        box: VerdictBox = VerdictBox(verdict, self._outcome, choices, leave[setting.leave])
        self._app.push_screen(box)

    def _show_answer(self) -> None:
        self._show_line(self._setting.answer, self._challenge.solution, self._challenge.best_line)

    def _show_line(
        self, name: str, first_turn: Sequence[Move], whole_line: Callable[[Thinking], BestLine]
    ) -> None:
        title = as_sentence(name).removesuffix(".")
        self._app.push_screen(LineScreen(title, self._challenge.record, first_turn, whole_line))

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
from kcorner.ui.draw.rows import Row, prose
from kcorner.ui.games import screens_for
from kcorner.ui.practice.line import LineScreen
from kcorner.ui.table.log import TextPanel
from kcorner.ui.table_app import TableApp
from kcorner.ui.widgets.base_app import start_work
from kcorner.ui.widgets.dialogs import Dialog, ask
from kcorner.ui.widgets.messages import GoHome
from kcorner.ui.widgets.page import FooterKey

_GIVEN_UP = Verdict(False, "Given up")

_Choice = Callable[[], object]


class Scorekeeper(Protocol):
    """Keeps the result of a first try. It is told at once, so that leaving undoes nothing."""

    def hints_shown(self) -> int:
        """Return the number of hints that were shown on earlier visits."""

    def record_hints(self, shown: int) -> str:
        """Store the number of hints shown, and return what went wrong, if anything did."""

    def record_verdict(self, verdict: Verdict, hinted: bool) -> Sequence[str]:
        """Store the first verdict, and return sentences on what came of it."""


class AttemptSetup(NamedTuple):
    """A challenge, with the words and the choices in which puzzles, retries and lessons differ."""

    challenge: Challenge
    titles: Callable[[], tuple[str, ...]]
    answer_name: str  # What its best line is called, such as "the solution".
    next_choices: Mapping[str, _Choice]  # The choice that leads to the next challenge, if any.
    leave_label: str
    scorekeeper: Scorekeeper | None = None  # Only for a challenge that is quick to judge.
    on_verdict: Callable[[], object] = lambda: None  # Called whenever a try's verdict is shown.


class VerdictBox(Dialog[_Choice]):
    """The box that says how a try went.

    A choice leaves it open, so that closing the screen of the solution comes back to it.
    """

    def __init__(
        self, verdict: Verdict, more: Sequence[str], choices: Mapping[str, _Choice], leave: _Choice
    ) -> None:
        lines = [verdict.headline, *filter(None, [verdict.detail, *more])]
        super().__init__("Verdict", lines, choices)
        self.verdict = verdict
        self._leave = leave

    def wrap_text(self, width: int) -> list[Row]:
        look = self.look
        headline, *details = self.lines
        ink = look.bad
        if self.verdict.passed:
            headline = f"★ {headline}"
            ink = look.good
        rows = prose(look, [headline], width, ink._replace(bold=True))
        return rows + prose(look, details, width, look.text)

    def footer(self) -> list[FooterKey]:
        *keys, _usual_back = super().footer()
        return [*keys, ("any.back", "leave")]

    def action_confirm(self) -> None:
        act_on_choice = self.chosen
        act_on_choice()

    def action_back(self) -> None:
        self._leave()


class Attempt:
    """Opens a table for a challenge, on top of whatever is open, and acts as the table's `Goal`.

    No bot ever moves at it. Only the first try of the first turn is scored. A win can then be
    played out, with a new challenge and a new table for each further turn.
    """

    def __init__(self, app: TableApp, setup: AttemptSetup) -> None:
        self._app = app
        self._setup = setup
        self._challenge = setup.challenge  # The setup's own, or a later turn that follows from it.
        self._hints_shown = setup.scorekeeper.hints_shown() if setup.scorekeeper else 0
        self._has_verdict = False
        self._open_table(setup.challenge)

    def _open_table(self, challenge: Challenge) -> None:
        if challenge is not self._challenge:
            self._challenge = challenge
            self._hints_shown = 0
        record = challenge.record
        self._session = Session(record, seed=0)
        self._judging: Worker[None] | None = None
        self._score_lines: Sequence[str] = ()  # The scorekeeper's, if this try is the first.
        seats = Runner(self._session).seats(record.humans)
        self.table = screens_for(record.game).table(seats, self._app.preferences)
        self.table.flow.goal = self
        self._app.push_screen(self.table)

    def _close_table(self) -> None:
        """Close the table, and every screen on top of it."""
        while self.table in self._app.screen_stack:
            self._app.pop_screen()

    def _restart(self, challenge: Challenge) -> None:
        self._close_table()
        self._open_table(challenge)

    def _move_on(self, open_next: _Choice) -> None:
        self._close_table()
        open_next()

    def _leave(self) -> None:
        self._close_table()
        if not self._app.pages:
            self._app.post_message(GoHome())

    @property
    def _is_over(self) -> bool:
        return self._challenge.is_over(self._session.record)

    @property
    def _moves_made(self) -> tuple[Move, ...]:
        """The player's moves in this try."""
        start = len(self._challenge.record.hands[-1].moves)
        return self._session.record.hands[-1].moves[start:]

    def _moves_followed(self) -> int | None:
        """Return how many moves of the solution have been made, or None if the try has left it."""
        made = self._moves_made
        return len(made) if made == tuple(self._challenge.solution[: len(made)]) else None

    def titles(self) -> tuple[str, ...]:
        return self._setup.titles()

    def panel(self) -> TextPanel:
        """Return the goal, the hints that have not been played yet, and the given facts."""
        goal, *facts = self._challenge.brief()
        moves = self._challenge.solution[: self._hints_shown]
        phrase = self._challenge.record.game.describe_move
        hints = [f"{number}. {as_sentence(phrase(move))}" for number, move in enumerate(moves, 1)]
        played = self._moves_followed() or 0
        return TextPanel("Goal", [goal, *hints[played:], *facts])

    def status(self) -> str:
        return "Weighing your turn…" if self._is_over else ""

    def hint(self) -> Move | None:
        """Show one more move of the solution, and return the one to make now, if on its line."""
        if self._is_over:
            return None
        solution = self._challenge.solution
        followed = self._moves_followed()
        if followed is None:
            undo = self.table.label("table.undo")
            self.table.notice = f"Hints start from the beginning. {undo} takes a move back."
            self._show_hints(max(self._hints_shown, 1))
            return None
        known = max(self._hints_shown, followed)
        self._show_hints(min(known + 1, len(solution)))
        return solution[followed]

    def _show_hints(self, shown: int) -> None:
        self._hints_shown = shown
        if scorekeeper := self._waiting_scorekeeper:
            problem = scorekeeper.record_hints(shown)
            self.table.notice = problem or self.table.notice

    @property
    def _waiting_scorekeeper(self) -> Scorekeeper | None:
        """The scorekeeper, if there is one and it has had no verdict yet."""
        return None if self._has_verdict else self._setup.scorekeeper

    def _record_verdict(self, verdict: Verdict) -> None:
        if scorekeeper := self._waiting_scorekeeper:
            self._score_lines = scorekeeper.record_verdict(verdict, hinted=self._hints_shown > 0)
        self._has_verdict = True

    def open_menu(self) -> None:
        setup = self._setup
        show = "Show" if self._has_verdict else "Give up, and see"
        choices: dict[str, _Choice] = {
            "Back to the table": lambda: None,
            "Start again": partial(self._restart, setup.challenge),
            f"{show} {setup.answer_name}": self._give_up,
            setup.leave_label: self._leave,
        }
        goal, *_ = self._challenge.brief()
        ask(self._app, "Menu", [goal], choices)

    def position_changed(self) -> None:
        """Start to judge the try, if it is over."""
        if not self._is_over:
            return
        if self._waiting_scorekeeper:
            # This isn't left to the worker, which the menu or quitting would stop too soon.
            self._record_verdict(self._challenge.judge(self._session.record, Thinking(0)))
        if not self._judging or self._judging.is_cancelled:
            self._judging = start_work(self.table, self._judge)

    async def _judge(self) -> None:
        """Announce the verdict or, while a win is being played out, go on to the next turn."""
        tried = self._session.record
        judge = self._challenge.judge
        verdict = await in_thread(lambda stop: judge(tried, Thinking(0, stop)), "advice")
        playing_out = self._challenge is not self._setup.challenge
        if playing_out and verdict.sequel:
            await self._play_on(verdict.sequel)
        else:
            self._announce(verdict)

    async def _play_on(self, sequel: Callable[[Thinking], Challenge]) -> None:
        """Open a table at the player's next turn, once `sequel` has made the replies."""
        challenge = await in_thread(lambda stop: sequel(Thinking(0, stop)), "advice")
        self._restart(challenge)

    def _give_up(self) -> None:
        if not self._has_verdict:
            self._announce(_GIVEN_UP)
        self._show_answer()

    def _announce(self, verdict: Verdict) -> None:
        """Record the verdict if it is the first, and open its box."""
        self._record_verdict(verdict)
        self._setup.on_verdict()
        choices = self._choices_after(verdict)
        if sequel := verdict.sequel:
            play_on = partial(self._play_on, sequel)
            choices = {"Play it out": lambda: start_work(box, play_on), **choices}
        box: VerdictBox = VerdictBox(verdict, self._score_lines, choices, self._leave)
        self._app.push_screen(box)

    def _choices_after(self, verdict: Verdict) -> dict[str, _Choice]:
        """Return the choices in order. Trying again comes first only after a failed try."""
        setup = self._setup
        again = setup.challenge if verdict.passed else self._challenge
        study: dict[str, _Choice] = {"Try again": partial(self._restart, again)}
        if verdict.rebuttal:
            study["Show how it loses"] = partial(
                self._show_line, "how it loses", self._moves_made, verdict.rebuttal
            )
        study[f"Show {setup.answer_name}"] = self._show_answer
        onward = {label: partial(self._move_on, go) for label, go in setup.next_choices.items()}
        leave = {setup.leave_label: self._leave}
        if not verdict.passed and verdict is not _GIVEN_UP:
            return {**study, **onward, **leave}
        if onward:
            return {**onward, **study, **leave}
        return {**leave, **study}

    def _show_answer(self) -> None:
        challenge = self._challenge
        self._show_line(self._setup.answer_name, challenge.solution, challenge.best_line)

    def _show_line(
        self, name: str, first_turn: Sequence[Move], whole_line: Callable[[Thinking], BestLine]
    ) -> None:
        title = as_sentence(name).removesuffix(".")
        self._app.push_screen(LineScreen(title, self._challenge.record, first_turn, whole_line))

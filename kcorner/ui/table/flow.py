"""Moving a live game along: bots at a pace, hand-overs, and the end of each hand."""

from collections.abc import Callable, Sequence
from typing import Any

from kcorner.game import Illegal, Move
from kcorner.record import Record
from kcorner.session import Session
from kcorner.text import whose
from kcorner.ui import opening
from kcorner.ui.draw.canvas import fit
from kcorner.ui.page import Page, Task
from kcorner.ui.shell import Shell
from kcorner.ui.table.keeper import Keeper
from kcorner.ui.table.lesson import Lesson

BEATS = {"slow": 1.2, "normal": 0.7, "fast": 0.3, "instant": 0.0}
"""Seconds for which each of a bot's moves stands alone."""
_BEATS_BEFORE_SUMMARY = 2
_WATCH_EVERY = 1.0
_NAME_CELLS = 16


class TableFlow(Page):
    """Decides who sees what, and when. It paints nothing."""

    def __init__(self, shell: Shell, session: Session, lesson: Lesson | None = None) -> None:
        super().__init__(shell)
        self.session, self.lesson = session, lesson
        self.names = [fit(name, _NAME_CELLS) for name in session.record.names]
        self.keeper = Keeper(shell, session)
        humans = session.record.humans
        self.viewer: int | None = humans[0] if len(humans) == 1 else None
        """The seat whose cards are on screen."""
        self.view: Any = None
        self._plan: list[Move] = []
        self._pending: Task | None = None
        self._shown_at = 0.0
        self._skipping = False
        self._rushing = False
        self._summarised = False
        self._had_turn = False

    def seen(self) -> None:
        """`view` has changed."""

    def beats_before(self, move: Move) -> float:
        """How long the table should stand before this bot's move. 0 shows it with the last."""
        return 1

    def answer_for(self, seat: int) -> Move | None:
        """A move that a person has asked to have made for them, such as declining a buy."""
        return None

    def keeps_cards(self) -> bool:
        """With several people here, whether the viewer's cards stay up while another seat acts."""
        return False

    def has_secrets(self) -> bool:
        """Whether anybody holds cards that a hand-over must hide."""
        return True

    def asked_of(self, seat: int) -> str:
        """What a seat is to do, such as "Ann's turn"."""
        return f"{whose(self.names[seat])} turn"

    def open_menu(self) -> None:
        raise NotImplementedError

    @property
    def record(self) -> Record:
        return self.session.record

    @property
    def my_turn(self) -> bool:
        return (
            self.viewer is not None and self.record.to_act == self.viewer and not self.keeper.lost
        )

    @property
    def knocked_out(self) -> bool:
        """Whether there are people here, and none of them will be dealt in again."""
        record = self.record
        seats = record.game.dealt_in(record.rules, record.standing)
        return bool(record.humans) and set(seats).isdisjoint(record.humans)

    def subject(self) -> Record:
        return self.record

    def shown(self) -> None:
        self.later(_WATCH_EVERY, self._watch)
        if self.view is not None:
            self._proceed()
        elif self.record.finished:
            self.keeper.attempt(self.session.advance)  # A copy has no file until this saves it.
            self._look()
            self._show_standings()
        else:
            self.deal()

    def may_close(self, go_on: Callable[[], None]) -> bool:
        return self.keeper.may_close(go_on)

    def closed(self) -> None:
        self.keeper.close()

    def make(self, *moves: Move) -> bool:
        """Make a person's moves, or refuse them all."""
        if self.lesson and not self.lesson.allows(self.record, moves):
            self.refuse("not that one just now: follow the guide")
            return False
        try:
            made = self.keeper.attempt(lambda: self.session.submit(moves[0].seat, *moves))
        except Illegal as error:
            self.refuse(str(error))
            return False
        self.shell.guard.spend()
        if made:
            self._proceed()
        return made

    def take_back(self) -> None:
        seat = self.viewer
        if seat is not None and self.keeper.attempt(lambda: self.session.take_back(seat)):
            self._proceed()

    def deal(self) -> None:
        """Go on to the next hand, or to the one in progress."""
        self._summarised = self._had_turn = False
        try:
            dealt = self.keeper.attempt(self.session.advance)
        except Illegal as error:
            dealt = False
            self.refuse(str(error))
        if dealt:
            self._proceed()
        elif self.record.hands:
            self._look()

    def skip_ahead(self) -> None:
        """Show the rest of the bots' moves at once."""
        self.shell.guard.spend()
        if self.keeper.lost:
            self.keeper.explain_loss()
        elif self.record.to_act is None:
            self.show_result()
        else:
            self._skipping = True
            if self._plan:
                self._proceed()

    def rush_to_result(self) -> None:
        self._rushing = True
        self.skip_ahead()

    def show_result(self) -> None:
        from kcorner.ui.pages.results import SummaryPage

        self._summarised, self._skipping = True, False
        if not self._rushing:
            opening.stop_offering_guide(self.shell, self.record.game)
            self.shell.open(SummaryPage(self.shell, self))
        elif self.record.finished:
            self._show_standings()
        else:
            self.deal()

    def _show_standings(self) -> None:
        from kcorner.ui.pages.results import StandingsPage

        self._summarised, self._rushing = True, False
        self.shell.open(StandingsPage(self.shell, self.record))

    def _watch(self) -> None:
        self.later(_WATCH_EVERY, self._watch)
        self.keeper.watch()

    def _look(self) -> None:
        view = self.session.look(self.viewer)
        if view != self.view:
            self.view, self._shown_at = view, self.shell.host.now()
            self.seen()

    def _beat(self) -> float:
        return 0 if self._skipping or self._rushing else BEATS[self.shell.settings.pace]

    def _proceed(self) -> None:
        if self._pending:
            self._pending.cancel()
        record, seat = self.record, self.record.to_act
        if len(record.humans) > 1 and seat != self.viewer and not self.keeps_cards():
            self.viewer = None
        self._look()
        if self.keeper.lost:
            return
        if seat is None:
            self._had_turn = False
            if not self._summarised:
                self._pending = self.later(self._beat() * _BEATS_BEFORE_SUMMARY, self.show_result)
        elif not record.players[seat].human:
            self._had_turn = False
            self._run_bot(seat)
        elif answer := self.answer_for(seat):
            self._had_turn = False
            self._play([answer])  # At once, or the question would flash up.
        else:
            self._await_person(seat)

    def _await_person(self, seat: int) -> None:
        self._skipping = False
        if seat != self.viewer and not self.has_secrets():
            self.viewer, self._had_turn = seat, False
            self._look()
        if seat != self.viewer:
            from kcorner.ui.table.handover import HandoverPage

            def ready() -> None:
                self.viewer, self._had_turn = seat, False
                self.shell.back()

            self.shell.open(HandoverPage(self.shell, self.asked_of(seat), ready, self.open_menu))
        elif not self._had_turn:
            self._had_turn = True
            self.shell.guard.arrive(self.shell.host.now())

    def _run_bot(self, seat: int) -> None:
        if self.lesson and (scripted := self.lesson.scripted_move(self.record)):
            self._plan = [scripted]
        if not self._plan:
            self._pending = self.think(self.session.planner(seat), self._planned)
            return
        beat = self._beat()
        wait = self._shown_at + beat * self.beats_before(self._plan[0]) - self.shell.host.now()
        moves = self._plan[:1] if beat else self._plan
        self._pending = self.later(max(0, wait), lambda: self._play(moves))

    def _planned(self, plan: Sequence[Move]) -> None:
        self._plan = list(plan)
        self._proceed()

    def _play(self, moves: Sequence[Move]) -> None:
        self._plan = self._plan[len(moves) :]
        if self.keeper.attempt(lambda: self.session.submit(moves[0].seat, *moves)):
            self._proceed()

"""The summary after each hand, and the standings after the last."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Literal

from kcorner.core.errors import Illegal
from kcorner.core.record import Record
from kcorner.core.text import count
from kcorner.live import Seat
from kcorner.presentation.moments import Ending
from kcorner.presentation.summary import has_won
from kcorner.presentation.wording import hand_title
from kcorner.ui.draw.rows import Row
from kcorner.ui.table.moments import Animation
from kcorner.ui.table.podium import standings_rows, with_confetti
from kcorner.ui.table.summary_rows import SummaryRows
from kcorner.ui.widgets.base_app import start_work
from kcorner.ui.widgets.bindings import bindings
from kcorner.ui.widgets.messages import (
    GoHome,
    GoToLobby,
    Play,
    ShowCoach,
    ShowReplay,
    ShowSheet,
    ShowVerdict,
)
from kcorner.ui.widgets.page import FooterKey, Page
from kcorner.ui.widgets.scrolling import TextPage

if TYPE_CHECKING:  # A hosted table has no need of the coach.
    from kcorner.ui.table.verdicts import Verdicts

SummaryChoice = Literal["next hand", "to the result"]
_CONFETTI_SECONDS = 1.0
_REVIEW_KEYS = [("result.replay", "replay"), ("result.coach", "coach"), ("result.sheet", "scores")]


class _ResultScreen(TextPage[SummaryChoice | None]):
    """A page of results, from which the replay, the coach and the scores can be opened."""

    BINDINGS = bindings("result any.confirm")
    KEY_CONTEXTS = ("result",)
    QUESTION = True

    def __init__(self, record: Record) -> None:
        super().__init__()
        self.record = record

    def subject(self) -> Record:
        return self.record

    def _last_finished_hand(self) -> int:
        """Return its index, or refuse the key if the session was given up before there was one."""
        if not self.record.finished_hands:
            raise Illegal(f"no {self.record.game.HAND} was finished")
        return len(self.record.finished_hands) - 1

    def _verdict_seat(self) -> int | None:
        """Return whose verdict to open, or None for the first person's."""
        return None

    def action_replay(self) -> None:
        self.post_message(ShowReplay(self.record, self._last_finished_hand()))

    def action_coach(self) -> None:
        self.post_message(ShowCoach(self.record, self._last_finished_hand()))

    def action_verdict(self) -> None:
        self._last_finished_hand()
        self.post_message(ShowVerdict(self.record, self._verdict_seat()))

    def action_sheet(self) -> None:
        self.post_message(ShowSheet(self.record))


class SummaryScreen(_ResultScreen):
    """The summary of a hand. It returns how to go on, or None to go back to the table."""

    HEADING = "Summary"

    def __init__(
        self,
        record: Record,
        ending: Ending,
        knocked_out: bool,
        title: str,
        make_standings: Callable[[], Page[Any]],
    ) -> None:
        super().__init__(record)
        self._hand = record.hands[-1]
        self._summary = SummaryRows(record, ending)
        self._may_skip = knocked_out and not record.finished
        self._title = title or record.game.TITLE
        self._make_standings = make_standings

    def titles(self) -> tuple[str, ...]:
        return self._title, hand_title(self.record, self._hand.number)

    def rows(self, width: int, height: int) -> list[Row]:
        return self._summary.rows(self.look, width, height)

    def _next_step(self) -> str:
        return "final standings" if self.record.finished else f"next {self.record.game.HAND}"

    def status(self) -> str:
        return f"{self.label('any.confirm')} goes on to the {self._next_step()}."

    def own_keys(self) -> list[FooterKey]:
        skip = ("result.skip", "to the result" if self._may_skip else "")
        keys = [("any.confirm", self._next_step()), skip, ("any.chat", "chat"), *_REVIEW_KEYS]
        return [*keys, ("any.back", "table")]

    def action_confirm(self) -> None:
        if self.record.finished:
            self.app.push_screen(self._make_standings())
        else:
            self.dismiss("next hand")

    def action_skip(self) -> None:
        if self._may_skip:
            self.dismiss("to the result")


class StandingsScreen(_ResultScreen):
    """The final standings, with the coach's verdict and the offer of a rematch.

    Confetti falls if play has just ended in a win for somebody at this screen.
    """

    HEADING = "Final standings"

    def __init__(self, record: Record, seat: Seat, just_ended: bool) -> None:
        super().__init__(record)
        self._friends = seat.latest.friends
        self._just_ended = just_ended
        self._confetti = Animation(self)
        self._own_seats = record.humans
        if self._friends:
            own_seat = seat.latest.view.seat
            self._own_seats = () if own_seat is None else (own_seat,)
        self._won = any(has_won(record, own) for own in self._own_seats)
        self._verdicts: Verdicts | None = None
        # Friends' verdicts wait to be asked for, or they would slow the host's computer at once.
        if self._own_seats and record.finished_hands and not self._friends:
            from kcorner.ui.table import verdicts

            self._verdicts = verdicts.Verdicts(self, record, self._own_seats)

    def on_mount(self) -> None:
        if self._won and self._just_ended and self.app.preferences.settings.pace != "instant":
            self._confetti.start(_CONFETTI_SECONDS, moving_seconds=_CONFETTI_SECONDS)

    def skips(self, action: str) -> bool:
        # A key that was only meant to end the confetti must not leave the standings unread.
        falling = self._confetti.running
        self._confetti.stop()
        return falling and action in ("confirm", "back")

    def on_screen_resume(self) -> None:
        if self._verdicts:
            start_work(self, self._verdicts.work_out)

    def titles(self) -> tuple[str, ...]:
        game = self.record.game
        hands = len(self.record.finished_hands)
        return game.TITLE, f"{self.record.rules_title} · {count(hands, game.HAND)}"

    def rows(self, width: int, height: int) -> list[Row]:
        verdict = self._verdict_rows(width)
        rows = standings_rows(self.look, self.record, width, height, self._won, verdict)
        if self._confetti.running:
            return with_confetti(self.look, rows, width, height, self._confetti.progress)
        return rows

    def _verdict_rows(self, width: int) -> list[Row]:
        """Return the gist of the verdict, and the key that shows the rest."""
        if not self.record.finished_hands:
            return []
        rows = self._verdicts.in_brief(width) if self._verdicts else []
        found = self._verdicts.found if self._verdicts else []
        has_turns = any(verdict.best or verdict.costliest for verdict in found)
        more = "your best and costliest turns" if has_turns else "the coach's verdict"
        key = (self.label("result.verdict"), self.look.accent)
        return [[], *rows, [key, (f" shows {more}.", self.look.muted)]]

    def status(self) -> str:
        if self._confetti.running:
            return "Any key skips."
        enter = self.label("any.confirm")
        if not self._friends:
            return f"{enter} deals a rematch, with the same rules."
        if not self._friends.is_member:
            return f"{enter} goes to the lobby."
        return f"{enter} asks for a rematch. {self.label('any.back')} goes to the lobby."

    def own_keys(self) -> list[FooterKey]:
        only_watches = self._friends and not self._friends.is_member
        return [
            ("any.confirm", "lobby" if only_watches else "rematch"),
            *([("result.verdict", "verdict"), *_REVIEW_KEYS] if self.record.finished_hands else []),
            ("any.back", "lobby" if self._friends else "home"),
        ]

    def action_confirm(self) -> None:
        record = self.record
        if self._friends:
            self.post_message(GoToLobby(for_a_rematch=True))
        else:
            self.post_message(Play(Record.new(record.game, record.chosen, record.players)))

    def _verdict_seat(self) -> int | None:
        return next(iter(self._own_seats), None)

    def action_back(self) -> None:
        self.post_message(GoToLobby(for_a_rematch=False) if self._friends else GoHome())

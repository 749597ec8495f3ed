"""The summary after each hand, and the standings after the last."""

from collections.abc import Callable
from functools import partial

from kcorner.controls.hotseat import Hotseat
from kcorner.core.record import Record
from kcorner.core.text import count
from kcorner.presentation.people import Choices, ways_to_go_on
from kcorner.presentation.summary import HandSummary, has_won, places, plain_headline, who_won
from kcorner.presentation.wording import hand_title
from kcorner.web.actions import Button
from kcorner.web.replay import open_replay
from kcorner.web.scores import Scores
from kcorner.web.screen import Screen, Shell


class _Result(Screen):
    """A screen of results, from which the score sheet and the last hand's replay can be opened."""

    def __init__(self, shell: Shell, record: Record) -> None:
        super().__init__(shell)
        self.record = record
        self.title = record.game.TITLE

    def open_scores(self) -> None:
        self.shell.open(Scores(self.shell, self.record))

    async def open_replay(self) -> None:
        await open_replay(self.shell, self.record, len(self.record.finished_hands) - 1)


class Summary(_Result):
    NAME = "summary"

    def __init__(
        self, shell: Shell, hotseat: Hotseat, summary: HandSummary, show_final: Callable[[], None]
    ) -> None:
        super().__init__(shell, summary.record)
        self._hotseat = hotseat
        self.summary = summary
        self._show_final = show_final
        self.detail = hand_title(self.record, self.record.hands[-1].number)

    def status(self) -> str:
        if self._hotseat.shared.cannot_deal:
            return "This game's file is full, so it can't go on."
        return self._hotseat.wait_words()

    @property
    def ways_on(self) -> Choices:
        return ways_to_go_on(self.shell.visit) if self._hotseat.is_held_up else {}

    def buttons(self) -> list[Button]:
        if self.record.finished:
            return [Button("Final standings", self._show_final, "main")]
        friends = self._hotseat.shared.friends
        assert friends
        # With no person left to wait for, the next hand is dealt when an onlooker asks.
        is_awaited = self._hotseat.viewer in friends.not_ready or not friends.not_ready
        ready = self._hotseat.seat.ready if is_awaited else None
        return [Button(f"Next {self.record.game.HAND}", ready, "main")]


class FinalStandings(_Result):
    NAME = "final"

    def __init__(self, shell: Shell, record: Record, own_seat: int | None) -> None:
        super().__init__(shell, record)
        self.places = places(record)
        self.is_own_win = has_won(record, own_seat)
        win = who_won(record)
        self.headline = f"{win}!" if self.is_own_win else plain_headline(record, win)
        hands = count(len(record.finished_hands), record.game.HAND)
        self.detail = f"{record.rules_title} · {hands}"

    def buttons(self) -> list[Button]:
        visit = self.shell.visit
        lobby = partial(visit.leave_results, for_a_rematch=False)
        if not visit.is_member:
            return [Button("To the lobby", lobby, "main")]
        again = partial(visit.leave_results, for_a_rematch=True)
        return [Button("Play again", again, "main"), Button("To the lobby", lobby)]

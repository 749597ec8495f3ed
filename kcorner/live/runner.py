"""Running a game for the people at this keyboard, who may pause it, hurry it, or be guided."""

from collections.abc import Iterable
from dataclasses import replace

from kcorner.core.errors import Illegal
from kcorner.core.game import MoveT, StateT, ViewT
from kcorner.live.base_runner import BEATS, IDLE, ONLY_ALONE, BaseRunner, BaseSeat, now
from kcorner.live.lesson import Lesson
from kcorner.live.seat import Memo, Refusal, Seat, Seats, Update
from kcorner.live.session import Session


class Runner(BaseRunner[StateT, ViewT, MoveT]):
    """The runner of a game that is not hosted. With a `lesson`, the bots follow its script."""

    def __init__(
        self,
        session: Session[StateT, ViewT, MoveT],
        pace: str = "instant",
        lesson: Lesson[StateT, ViewT, MoveT] | None = None,
    ) -> None:
        self._lesson = lesson
        self._taken: set[int | None] = set()  # The seats handed out; None for an onlooker's.
        self._looking = 0  # How many of those are on a screen that shows the table.
        self._hurrying = False
        self._delayed_move: MoveT | None = None  # A person's, to be made for them after a pause.
        self._delayed_since = 0.0
        # The person whose hand a bot is playing out. It isn't saved, so a resume gives it back.
        self._stand_in: int | None = None
        super().__init__(session, pace)

    def seat(self, number: int | None) -> Seat[ViewT, MoveT]:
        """Hand out a person's seat, or an onlooker's for None. Raises ValueError for a bot's."""
        seat = LocalSeat(self, number)
        self._taken.add(number)
        self._looking += 1
        return seat

    def seats(self, numbers: Iterable[int]) -> Seats[ViewT, MoveT]:
        """Hand out what one screen needs: those people's seats, and an onlooker's."""
        return {number: self.seat(number) for number in (None, *numbers)}

    def update_for(self, seat: int | None) -> Update[ViewT, MoveT]:
        update = self.published.update_for(seat)
        if self._lesson:
            return replace(update, guidance=self._lesson.at(self.published.record))
        if seat is not None and seat == self._stand_in:
            return replace(update, stand_in=True)
        return update

    # Waiting for people

    def count_looking(self, change: int) -> None:
        """Count a seat's screen coming back to the table (+1), or leaving it (-1)."""
        self._looking += change
        self._wake_up.set()

    def _is_paused(self) -> bool:
        return bool(self._taken) and not self._looking

    def mark_ready(self, seat: int | None) -> None:
        if seat in self._ready:
            return
        self._ready.add(seat)
        if self._all_ready():
            self._hurrying = False
            self._deal_now()  # The screen's next key must find the new hand.

    def _all_ready(self) -> bool:
        """Wait for the people who are seated, or else for any onlooker, or else for nobody."""
        awaited = (self._taken - {None}) or self._taken
        return awaited <= self._ready

    # Turns

    def _is_played_by_person(self, seat: int | None) -> bool:
        return seat in self.session.record.humans and seat != self._stand_in

    async def _take_turn(self, seat: int) -> float:
        if not self._is_played_by_person(seat):
            return await self._play_bot(seat)
        self._plan = []
        move = self._delayed_move
        if move is None:
            return IDLE
        seconds_left = self._delayed_since + self._beat - now()
        if seconds_left > 0:
            return seconds_left
        self._delayed_move = None
        await self.submit(move.seat, self.published.serial, [move])
        return 0

    async def _think(self, seat: int) -> list[MoveT]:
        scripted = self._lesson.at(self.session.record).move if self._lesson else None
        return [scripted] if scripted else await super()._think(seat)

    def submit_after_pause(self, serial: int, move: MoveT | None) -> None:
        """Make a person's move after one beat, unless the position changes. None calls it off."""
        if serial == self.published.serial:
            self._delayed_move = move
            self._delayed_since = now()
            self._wake_up.set()

    def set_stand_in(self, seat: int | None) -> None:
        """Have a bot play that person's seat until the hand ends. None gives it back at once."""
        to_act = self.session.record.to_act
        if to_act is None:
            return
        self._stand_in = seat
        self._delayed_move = None
        self._hurrying = False
        if to_act in self.session.record.humans:
            self._plan = []
            self.published.shown_at = now()  # A first move waits a beat, like any other.
        self.publish()

    async def give_up(self, seat: int) -> Refusal | None:
        """End the session as lost by that person."""
        try:
            await self.change(lambda: self.session.give_up(seat))
        except Illegal as error:
            return str(error)
        return self.autosave.lost or None

    def hurry(self) -> None:
        """Drop the pauses until a person is to act, or the next hand is dealt."""
        if self._delayed_move or not self._is_played_by_person(self.session.record.to_act):
            self._hurrying = True
            self.publish()

    @property
    def _beat(self) -> float:
        return 0 if self._hurrying else BEATS[self.pace]

    def _show_position(self) -> None:
        super()._show_position()
        self._delayed_move = None
        to_act = self.session.record.to_act
        if to_act is None:
            self._stand_in = None
        if self._is_played_by_person(to_act):
            self._hurrying = False


class LocalSeat(BaseSeat[StateT, ViewT, MoveT]):
    """A `Seat` at a `Runner`'s game."""

    _runner: Runner[StateT, ViewT, MoveT]
    _away = False

    def submit_after_pause(self, serial: int, move: MoveT | None) -> None:
        if self.number is None:
            return
        if move is None or move.seat == self.number:
            self._runner.submit_after_pause(serial, move)

    def set_stand_in(self, wanted: bool) -> Refusal | None:
        if self.number is None or not self.latest.plays_alone:
            return ONLY_ALONE
        self._runner.set_stand_in(self.number if wanted else None)
        return None

    async def give_up(self) -> Refusal | None:
        if self.number is None or not self.latest.plays_alone:
            return ONLY_ALONE
        return await self._runner.give_up(self.number)

    @property
    def memo(self) -> Memo:
        return {} if self.number is None else self._runner.autosave.memo_of(self.number)

    def store_memo(self, memo: Memo) -> None:
        if self.number is not None:
            self._runner.autosave.store_memo(self.number, memo)

    def hurry(self) -> None:
        self._runner.hurry()

    def set_away(self, away: bool) -> None:
        if away != self._away:
            self._away = away
            self._runner.count_looking(-1 if away else +1)

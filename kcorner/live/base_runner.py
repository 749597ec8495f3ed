"""What every running game needs: dealing, the bots' turns at a pace, and taking people's moves.

`runner.Runner` completes it for people at one keyboard, and `clubs.room_runner.RoomRunner` for a
hosted table.
"""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import suppress
from typing import Generic

from kcorner.core.errors import Illegal
from kcorner.core.game import MoveT, StateT, ViewT
from kcorner.live.autosave import Autosave
from kcorner.live.background import in_thread
from kcorner.live.published import PublishedState
from kcorner.live.seat import STAND_IN_LEVEL, Refusal, Update
from kcorner.live.session import Session

BEATS = {"slow": 1.2, "normal": 0.7, "fast": 0.3, "instant": 0.0}
"""For each pace, the seconds of pause before a bot's move."""
IDLE = 1.0
"""Seconds that the loop sleeps when nothing is due, and so between its checks of the file."""
TOO_LATE = "the table has moved on"
ONLY_WATCHING = "an onlooker can only watch"
ONLY_ALONE = "that is only for one person playing against bots"


def now() -> float:
    """Return the event loop's time, in seconds."""
    return asyncio.get_running_loop().time()


class BaseRunner(ABC, Generic[StateT, ViewT, MoveT]):
    """The loop that drives a session. Every change is saved first, and published afterwards.

    Making one deals a hand, if one is due. `run` then plays the bots, screen or no screen.
    """

    def __init__(self, session: Session[StateT, ViewT, MoveT], pace: str) -> None:
        self.session = session
        self.pace = pace
        self.autosave = Autosave(session)
        self.published = PublishedState(session.record)
        self._ready: set[int | None] = set()  # For the next hand. None stands for any onlooker.
        self._plan: list[MoveT] = []  # The moves that the bot to act has yet to make.
        self._wake_up = asyncio.Event()
        self._changing = asyncio.Lock()
        self._deal_now()
        if not session.record.hands:
            self._deal_unsaved()

    # What each kind of table decides for itself

    @abstractmethod
    def update_for(self, seat: int | None) -> Update[ViewT, MoveT]:
        """Return the published game as that seat knows it, or as an onlooker does for None."""

    @abstractmethod
    def mark_ready(self, seat: int | None) -> None:
        """Note that a person, or an onlooker for None, is ready for the next hand."""

    @abstractmethod
    def _all_ready(self) -> bool:
        """Return whether the next hand may be dealt."""

    @abstractmethod
    def _is_paused(self) -> bool:
        """Return whether the game should wait, because nobody is there to see it."""

    @abstractmethod
    async def _take_turn(self, seat: int) -> float:
        """Do what is due in that seat's turn. Returns the seconds to wait before the next step."""

    # The loop

    async def run(self) -> None:
        """Run the game until it is done, or another window or an edit takes its file."""
        next_check = now() + IDLE
        while not (self.autosave.lost or self._is_done()):
            self._wake_up.clear()
            if seconds := await self._step():
                await self._sleep(min(seconds, next_check - now()))
            if now() >= next_check:
                next_check = now() + IDLE
                await self._check_file()

    def close(self) -> None:
        """Let go of the game's file, rescuing any unsaved moves."""
        self.autosave.close()

    def _is_done(self) -> bool:
        """Return whether the session is over and saved."""
        return self.published.record.finished and not self.session.save_error

    async def _step(self) -> float:
        """Do the next thing that is due. Returns the seconds to wait before the next step."""
        if self._changing.locked() or self._is_paused():
            return IDLE
        record = self.session.record
        if record.to_act is not None:
            return await self._take_turn(record.to_act)
        if record.finished or self.published.cannot_deal or not self._all_ready():
            return IDLE
        await self.change(self._deal)
        return 0

    async def _sleep(self, seconds: float) -> None:
        """Wait that long, or until something wakes the loop."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._wake_up.wait()

    async def _check_file(self) -> None:
        async with self._changing:
            if self.autosave.check():
                self.publish()

    # Bots

    @property
    def _beat(self) -> float:
        """The seconds of pause before a bot's move."""
        return BEATS[self.pace]

    async def _play_bot(self, seat: int) -> float:
        """Take one step of a bot's turn: think, pause or move. Returns the seconds to wait."""
        record = self.session.record
        if not self._plan:
            plan = await self._think(seat)
            if self.session.record is record:  # The seat's own player may have come back and moved.
                self._plan = plan
            return 0
        beats = record.game.beats_before(record.hands[-1].state, self._plan[0], record.humans)
        seconds_left = self.published.shown_at + self._beat * beats - now()
        if seconds_left > 0:
            return seconds_left
        moves = self._plan[:1] if self._beat else self._plan
        self._plan = self._plan[len(moves) :]
        await self.change(lambda: self.session.submit_for_bot(seat, *moves))
        return 0

    async def _think(self, seat: int) -> list[MoveT]:
        """Return the moves of the bot in that seat, or of a stand-in if the seat is a person's."""
        level = STAND_IN_LEVEL if seat in self.session.record.humans else None
        return list(await in_thread(self.session.planner(seat, level), "bot"))

    # People's moves

    async def submit(self, seat: int, serial: int, moves: Sequence[MoveT]) -> Refusal | None:
        """Make all of a person's moves or none, in the position that `serial` identifies."""
        return await self._change_if_current(serial, lambda: self.session.submit(seat, *moves))

    async def take_back(self, seat: int, serial: int) -> Refusal | None:
        """Undo a person's last move, in the position that `serial` identifies."""
        return await self._change_if_current(serial, lambda: self.session.take_back(seat))

    async def _change_if_current(self, serial: int, change: Callable[[], None]) -> Refusal | None:
        """Make a change unless the position has moved on. Returns why not, if it wasn't made."""

        def checked_change() -> None:
            if serial != self.published.serial:
                raise Illegal(TOO_LATE)
            change()

        try:
            await self.change(checked_change)
        except Illegal as error:
            return str(error)
        return self.autosave.lost or None

    # Changing the game

    async def change(self, change: Callable[[], None]) -> None:
        """Call a function that changes and saves the session, and then publish the result.

        Changes are made one at a time. If the function raises Illegal, so does this.
        """
        try:
            async with self._changing:
                if await self._attempt(change):
                    self._show_position()
                self.publish()
        finally:
            self._wake_up.set()

    async def _attempt(self, change: Callable[[], None]) -> bool:
        """Call the function, unless the file has been lost. Returns whether the change was made."""
        return self.autosave.attempt(change)

    def _deal(self) -> None:
        try:
            self.session.advance()
        except Illegal as error:
            self.published.cannot_deal = str(error)

    def _deal_now(self) -> None:
        """Deal if a hand is due, and publish it, without waiting for the loop."""
        if self.autosave.attempt(self._deal):
            self._show_position()
        self.publish()

    def _deal_unsaved(self) -> None:
        """Deal though the file is already lost: a table needs a hand, even to say so."""
        without_file = Session(self.session.record)
        without_file.advance()
        self.session.record = without_file.record
        self._show_position()
        self.publish()

    def _show_position(self) -> None:
        """Make the session's position the published one."""
        record = self.session.record
        self.published.set_position(record, now())
        if record.to_act is not None:
            self._ready.clear()

    def publish(self) -> None:
        """Wake the screens and the loop, because something that they depend on has changed."""
        self.published.beat = self._beat
        self.published.save_error = self.session.save_error or ""
        self.published.stopped = self.autosave.lost
        self.published.changes.notify()
        self._wake_up.set()


class BaseSeat(Generic[StateT, ViewT, MoveT]):
    """The part of `Seat` that is the same at every table. `number` is None for an onlooker."""

    def __init__(self, runner: BaseRunner[StateT, ViewT, MoveT], number: int | None) -> None:
        if number is not None and number not in runner.session.record.humans:
            raise ValueError(f"seat {number + 1} is not a person's")
        self.number = number
        self._runner = runner
        self._changes = runner.published.changes
        self._latest: Update[ViewT, MoveT] | None = None
        self._latest_count = 0  # The count of changes when `_latest` was made.

    @property
    def latest(self) -> Update[ViewT, MoveT]:
        if self._latest is None or self._latest_count != self._changes.count:
            self._latest = self._make_update()
            self._latest_count = self._changes.count
        return self._latest

    def _make_update(self) -> Update[ViewT, MoveT]:
        return self._runner.update_for(self.number)

    async def watch(self) -> AsyncIterator[Update[ViewT, MoveT]]:
        while True:
            seen = self._changes.count
            yield self.latest
            await self._wait_for_change(seen)

    async def _wait_for_change(self, seen: int) -> None:
        await self._changes.wait_past(seen)

    async def submit(self, serial: int, moves: Sequence[MoveT]) -> Refusal | None:
        if self.number is None:
            return ONLY_WATCHING
        guidance = self.latest.guidance
        if guidance and not guidance.allows(moves):
            return "not that one just now: follow the guide"
        return await self._runner.submit(self.number, serial, moves)

    async def take_back(self, serial: int) -> Refusal | None:
        if self.number is None:
            return ONLY_WATCHING
        return await self._runner.take_back(self.number, serial)

    def set_stand_in(self, wanted: bool) -> Refusal | None:
        return ONLY_ALONE

    async def give_up(self) -> Refusal | None:
        return ONLY_ALONE

    def ready(self) -> None:
        if self._runner.published.record.to_act is None:
            self._runner.mark_ready(self.number)

"""Running a game: dealing, the bots' turns at a pace, and the seats through which people play."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Generic

from kcorner.background import in_thread
from kcorner.game import Illegal, MoveT, StateT, ViewT
from kcorner.host.lesson import Lesson
from kcorner.host.safekeeping import Safekeeping
from kcorner.host.seat import Refusal, Seat, Seats, Update
from kcorner.record import Record
from kcorner.session import Session

BEATS = {"slow": 1.2, "normal": 0.7, "fast": 0.3, "instant": 0.0}
"""Seconds for which each of a bot's moves stands alone."""
_CHECK_EVERY = 1.0  # Seconds between looks at the file.


class Host(Generic[StateT, ViewT, MoveT]):
    """Making one deals a hand, if one is due. `run` then plays the bots, screen or no screen."""

    def __init__(
        self,
        session: Session[StateT, ViewT, MoveT],
        pace: str = "instant",
        lesson: Lesson[StateT, ViewT, MoveT] | None = None,
    ) -> None:
        self.session, self.pace, self._lesson = session, pace, lesson
        self.safekeeping = Safekeeping(session)
        self._seats: list[_Seat[StateT, ViewT, MoveT]] = []
        self._serial = 0
        self._changed = asyncio.Event()  # Each change sets this one, and makes another.
        self._nudged = asyncio.Event()
        self._plan: list[MoveT] = []
        self._shown_at = asyncio.get_running_loop().time()
        self._hurrying = False
        self._cannot_deal = ""
        self._finished_part = replace(session.record, hands=(), extras={})
        self._deal()

    def seat(self, number: int | None) -> Seat[ViewT, MoveT]:
        """A person's seat, or an onlooker's for None."""
        if number is not None and number not in self.session.record.humans:
            raise ValueError(f"seat {number + 1} is not a person's")
        self._seats.append(_Seat(self, number))
        return self._seats[-1]

    def seats(self, numbers: Iterable[int]) -> Seats[ViewT, MoveT]:
        """For one screen."""
        return {number: self.seat(number) for number in (None, *numbers)}

    async def run(self) -> None:
        """Until the session is over and saved, or its file is no longer this host's."""
        clock, keeping = asyncio.get_running_loop().time, self.safekeeping
        next_check = clock() + _CHECK_EVERY
        while not keeping.lost and (self.session.save_error or not self.session.record.finished):
            self._nudged.clear()
            if wait := await self._step():
                with suppress(TimeoutError):
                    async with asyncio.timeout(min(wait, next_check - clock())):
                        await self._nudged.wait()
            if clock() >= next_check:
                next_check = clock() + _CHECK_EVERY
                if keeping.check():
                    self._tell()

    async def _step(self) -> float:
        """Do what is due, or return the seconds until something might be."""
        record = self.session.record
        seat = record.to_act
        if self._seats and all(taken.away for taken in self._seats):
            return _CHECK_EVERY
        if seat is None and not (self._seats or record.finished or self._cannot_deal):
            self._deal()
            return 0
        if seat is None or record.players[seat].human:
            return _CHECK_EVERY
        if not self._plan:
            scripted = self._lesson.at(record).move if self._lesson else None
            planner = self.session.planner(seat)
            self._plan = [scripted] if scripted else list(await in_thread(planner))
            return 0
        if (wait := self._time_until(self._plan[0])) > 0:
            return wait
        moves = self._plan[:1] if self._beat else self._plan
        self._plan = self._plan[len(moves) :]
        self._change(lambda: self.session.submit(seat, *moves))
        return 0

    @property
    def _beat(self) -> float:
        return 0 if self._hurrying else BEATS[self.pace]

    def _time_until(self, move: MoveT) -> float:
        if not self._beat:
            return 0
        record = self.session.record
        beats = record.game.beats_before(record.hands[-1].state, move, record.humans)
        return self._shown_at + self._beat * beats - asyncio.get_running_loop().time()

    def _deal(self) -> None:
        self._hurrying, self._cannot_deal = False, ""
        for taken in self._seats:
            taken.is_ready = False
        try:
            self._change(self.session.advance)
        except Illegal as error:
            self._cannot_deal = str(error)
            self._tell()

    def _deal_if_all_ready(self) -> None:
        """Onlookers are waited for only where there are no people."""
        people = [taken for taken in self._seats if taken.number is not None]
        if all(taken.is_ready for taken in people or self._seats):
            self._deal()

    def _answer(self, serial: int, change: Callable[[], None]) -> Refusal | None:
        if serial != self._serial:
            return "the table has moved on"
        try:
            self._change(change)
        except Illegal as error:
            return str(error)
        return self.safekeeping.lost or None

    def _change(self, change: Callable[[], None]) -> None:
        if self.safekeeping.attempt(change):
            self._serial += 1
            self._shown_at = asyncio.get_running_loop().time()
            if self.session.record.to_act in self.session.record.humans:
                self._hurrying = False
        self._tell()

    def _tell(self) -> None:
        changed, self._changed = self._changed, asyncio.Event()
        changed.set()
        self._nudged.set()

    def _update(self, seat: int | None) -> Update[ViewT, MoveT]:
        session, record = self.session, self.session.record
        return Update(
            self._serial,
            self._finished_hands(),
            record.hands[-1].number,
            session.look(seat),
            record.to_act,
            seat is not None and session.can_take_back(seat),
            self._beat,
            self._lesson.at(record) if self._lesson else None,
            session.save_error or "",
            self.safekeeping.lost,
            self._cannot_deal,
        )

    def _finished_hands(self) -> Record[StateT, ViewT, MoveT]:
        record = self.session.record
        if len(self._finished_part.hands) != len(record.hands) - bool(record.live):
            self._finished_part = replace(self._finished_part, hands=record.finished_hands)
        return self._finished_part


class _Seat(Generic[StateT, ViewT, MoveT]):
    """Meets `Seat`, for a screen in the host's own process."""

    def __init__(self, host: Host[StateT, ViewT, MoveT], number: int | None) -> None:
        self._host, self.number = host, number
        self.away = self.is_ready = False
        self._known: tuple[asyncio.Event, Update[ViewT, MoveT]] | None = None

    @property
    def latest(self) -> Update[ViewT, MoveT]:
        if self._known is None or self._known[0].is_set():
            self._known = self._host._changed, self._host._update(self.number)
        return self._known[1]

    async def watch(self) -> AsyncIterator[Update[ViewT, MoveT]]:
        while True:
            changed = self._host._changed
            yield self.latest
            await changed.wait()

    async def submit(self, serial: int, moves: Sequence[MoveT]) -> Refusal | None:
        host, seat, guidance = self._host, self.number, self.latest.guidance
        if seat is None:
            return "an onlooker can't play"
        if guidance and not guidance.allows(moves):
            return "not that one just now: follow the guide"
        return host._answer(serial, lambda: host.session.submit(seat, *moves))

    async def take_back(self, serial: int) -> Refusal | None:
        host, seat = self._host, self.number
        if seat is None:
            return "an onlooker can't play"
        return host._answer(serial, lambda: host.session.take_back(seat))

    def ready(self) -> None:
        if self._host.session.record.to_act is None:
            self.is_ready = True
            self._host._deal_if_all_ready()

    def hurry(self) -> None:
        record = self._host.session.record
        if record.to_act not in record.humans:
            self._host._hurrying = True
            self._host._tell()

    def set_away(self, away: bool) -> None:
        self.away = away
        self._host._nudged.set()

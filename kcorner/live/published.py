"""What a host has made known, and the seats that each tell one screen its own part of that."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from dataclasses import replace
from typing import Generic, Protocol, TypeVar

from kcorner.core.game import CHANCE, Move, MoveT, StateT, ViewT
from kcorner.core.record import Record, shown_name
from kcorner.live.autosave import Autosave
from kcorner.live.lesson import Lesson
from kcorner.live.offers import OpenOffer
from kcorner.live.presence import Presence, name_of
from kcorner.live.seat import Memo, Refusal, Update

_Move = TypeVar("_Move", bound=Move, contravariant=True)
_NOT_PLAYING = "an onlooker can only watch"
_PLAYERS_FIRST = 0.15  # Seconds for which a party's watchers leave the processor to its players,
_LONGEST_LAG = 1.0  # unless they have waited this long.
_ONE_FRAME = 0.015


class PublishedState(Generic[StateT, ViewT, MoveT]):
    """It lags the session while a move is being saved, and while an offer is open."""

    def __init__(
        self,
        record: Record[StateT, ViewT, MoveT],
        lesson: Lesson[StateT, ViewT, MoveT] | None,
        presence: Presence | None,
    ) -> None:
        self.record = record
        self.lesson = lesson
        self.presence = presence
        self.offer: OpenOffer[StateT, MoveT] | None = None
        self.serial = 0
        self.shown_at = 0.0
        self.beat = 0.0
        self.not_ready: tuple[int, ...] = ()
        self.save_error = self.stopped = self.cannot_deal = ""
        self.changed = asyncio.Event()
        """Each change sets this one, and makes another."""
        self.watchers_turn = asyncio.Lock()
        self._finished_part = replace(record, hands=(), extras={}, warnings=())

    def show(
        self,
        record: Record[StateT, ViewT, MoveT],
        offer: OpenOffer[StateT, MoveT] | None,
        now: float,
    ) -> None:
        if self.presence and len(record.hands) != len(self.record.hands):
            self.presence.rewind_log(0)
        self.record, self.offer, self.serial, self.shown_at = record, offer, self.serial + 1, now
        if len(self._finished_part.hands) != len(record.hands) - bool(record.live):
            self._finished_part = replace(self._finished_part, hands=record.finished_hands)

    def publish(self) -> None:
        changed = self.changed
        self.changed = asyncio.Event()
        changed.set()

    def name(self, seat: int) -> str:
        return shown_name(name_of(self.record.players[seat], seat), seat)

    def lines_logged(self) -> int:
        """It is the same for every seat, though the words differ."""
        return len(self.record.game.narrate(self.update_for(None).view, self.record.names))

    def update_for(self, seat: int | None) -> Update[ViewT, MoveT]:
        record = self.record
        finished = self._finished_part
        presence = self.presence
        state = record.hands[-1].state
        to_act = record.to_act
        if self.offer:
            put = self.offer.state_for(seat)
            state, to_act = (state, CHANCE) if put is None else (put, seat)
        if presence:
            finished = replace(finished, players=presence.as_seen_by(seat, record.players))
        return Update(
            self.serial,
            finished,
            record.hands[-1].number,
            record.game.view(state, seat, record.past(len(record.hands) - 1)),
            to_act,
            seat is not None and seat == to_act and record.game.can_take_back(state),
            self.beat,
            self.lesson.at(record) if self.lesson else None,
            self.save_error,
            self.stopped,
            self.cannot_deal,
            presence.friends(seat, self.not_ready, bool(self.offer) and to_act == seat)
            if presence
            else None,
        )


class _Runner(Protocol[_Move]):
    autosave: Autosave

    def lapse(self, serial: int, move: _Move | None) -> None: ...
    async def submit(self, seat: int, serial: int, moves: Sequence[_Move]) -> Refusal | None: ...
    async def take_back(self, seat: int, serial: int) -> Refusal | None: ...
    def ready(self, seat: int | None) -> None: ...
    def hurry(self) -> None: ...
    def nudge(self) -> None: ...


class RunnerSeat(Generic[StateT, ViewT, MoveT]):
    """Meets `Seat`, for a screen in the host's own process."""

    def __init__(
        self,
        host: _Runner[MoveT],
        published: PublishedState[StateT, ViewT, MoveT],
        number: int | None,
    ) -> None:
        self._host = host
        self._published = published
        self.number = number
        self.away = False
        self._known: tuple[asyncio.Event, Update[ViewT, MoveT]] | None = None

    @property
    def latest(self) -> Update[ViewT, MoveT]:
        if self._known is None or self._known[0].is_set():
            self._known = self._published.changed, self._published.update_for(self.number)
        return self._known[1]

    async def watch(self) -> AsyncIterator[Update[ViewT, MoveT]]:
        while True:
            changed = self._published.changed
            yield self.latest
            await changed.wait()
            if self.number is None and self._published.presence:
                await self._let_players_go_first()

    async def _let_players_go_first(self) -> None:
        published = self._published
        clock = asyncio.get_running_loop().time
        latest = clock() + _LONGEST_LAG
        async with published.watchers_turn:
            await asyncio.sleep(_ONE_FRAME)
            while (wait := min(published.shown_at + _PLAYERS_FIRST, latest) - clock()) > 0:
                await asyncio.sleep(wait)

    async def submit(self, serial: int, moves: Sequence[MoveT]) -> Refusal | None:
        if self.number is None:
            return _NOT_PLAYING
        if (guidance := self.latest.guidance) and not guidance.allows(moves):
            return "not that one just now: follow the guide"
        return await self._host.submit(self.number, serial, moves)

    async def take_back(self, serial: int) -> Refusal | None:
        if self.number is None:
            return _NOT_PLAYING
        return await self._host.take_back(self.number, serial)

    def lapse(self, serial: int, move: MoveT | None) -> None:
        if self.number is not None and (move is None or move.seat == self.number):
            self._host.lapse(serial, move)

    @property
    def memo(self) -> Memo:
        return {} if self.number is None else self._host.autosave.memo_of(self.number)

    def keep(self, memo: Memo) -> None:
        """A guest's keys write nothing on this machine but their moves."""
        presence = self._published.presence
        if self.number is not None and (not presence or self.number == presence.host_seat):
            self._host.autosave.keep_memo(self.number, memo)

    def say(self, text: str) -> Refusal | None:
        presence = self._published.presence
        now = asyncio.get_running_loop().time()
        if self.number is None or not presence:
            return _NOT_PLAYING
        return presence.chat(self.number, self._published.name(self.number), text, now)

    def ready(self) -> None:
        self._host.ready(self.number)

    def hurry(self) -> None:
        self._host.hurry()

    def set_away(self, away: bool) -> None:
        self.away = away
        self._host.nudge()

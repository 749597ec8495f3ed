"""All that one person's screens get of a room: no file, no code, and only their own seat."""

import asyncio
from collections.abc import AsyncIterator
from dataclasses import replace
from typing import NamedTuple

from kcorner.clubs.presence import placeholder_name
from kcorner.clubs.room import Room
from kcorner.clubs.room_runner import RoomRunner
from kcorner.core.errors import Illegal
from kcorner.core.game import MoveT, StateT, ViewT
from kcorner.core.record import Record
from kcorner.live.base_runner import ONLY_WATCHING, BaseSeat, now
from kcorner.live.seat import Friends, Memo, Refusal, Seats, Update

# After a move, watchers leave the processor to the players' screens. All are in seconds.
_PLAYERS_HEAD_START = 0.15
_LONGEST_WATCHER_LAG = 1.0
_ONE_FRAME = 0.015


class SeatStatus(NamedTuple):
    """A row in the list of who is at the table."""

    name: str
    state: str  # "invited", "here", "ready", "away", "bot plays", or such as "easy bot".


def seat_status(room: Room, seat: int) -> SeatStatus:
    player = room.record.players[seat]
    presence = room.presence
    in_lobby = room.runner is None
    if not player.human:
        state = f"{player.level} bot"
    elif seat in presence.stand_ins:
        state = "bot plays"
    elif in_lobby and seat in presence.ready:
        state = "ready"
    elif presence.is_here(seat):
        state = "here"
    else:
        state = "invited" if in_lobby else "away"
    return SeatStatus(room.name(seat), state)


class Visit:
    """One connection's stay in a room, from when it is made until `end`.

    `seat` is None for a watcher.
    """

    def __init__(self, room: Room, seat: int | None) -> None:
        self._room = room
        self.seat = seat
        self.settings = {} if seat is None else room.guest_settings.setdefault(seat, {})
        """Where this guest's settings are kept, in place of a file."""
        record = room.record
        self.set_up = Record.new(record.game, record.chosen, record.players)
        """The table's game, rules and players, with no cards."""
        self.headless = room.headless
        room.arrive(seat)

    def end(self) -> None:
        self._room.leave(self.seat)

    def changes(self) -> AsyncIterator[None]:
        """Yield once now, and whenever the people present or the game in play change."""
        return self._room.changes.watch()

    @property
    def statuses(self) -> list[SeatStatus]:
        """The name and state of every seat."""
        return [seat_status(self._room, seat) for seat in range(len(self._room.record.players))]

    @property
    def name(self) -> str:
        """The visitor's name. It is empty for a watcher, and until a player has given theirs."""
        if self.seat is None:
            return ""
        name = self._room.name(self.seat)
        return "" if name == placeholder_name(self.seat) else name

    @property
    def game_number(self) -> int:
        """A number that is 0 in the lobby, and goes up with each game that starts."""
        return len(self._room.invitations.games) if self._room.runner else 0

    def seats(self) -> Seats:
        """Return this visitor's seats at the game in play: an onlooker's, and any of their own."""
        runner = self._room.runner
        assert runner
        numbers = [None] if self.seat is None else [None, self.seat]
        return {number: RoomSeat(self._room, runner, number) for number in numbers}

    async def introduce(self, name: str) -> None:
        """Give the visitor's name, which also says that they are ready. Raises Illegal."""
        if self.seat is not None:
            await self._room.introduce(self.seat, name)

    @property
    def may_choose_stand_ins(self) -> bool:
        """Whether this guest decides on stand-ins, as any player does where there is no host."""
        return self.headless and self.seat is not None

    def toggle_stand_in(self, seat: int) -> None:
        """Have a bot play for somebody who is away, or stop it doing so. Raises Illegal."""
        if not self.may_choose_stand_ins:
            raise Illegal("only the host can do that")
        self._room.toggle_stand_in(seat)


class RoomSeat(BaseSeat[StateT, ViewT, MoveT]):
    """A `Seat` at a hosted game. It adds the room's people and chat to what the runner tells."""

    _runner: RoomRunner[StateT, ViewT, MoveT]

    def __init__(
        self, room: Room, runner: RoomRunner[StateT, ViewT, MoveT], number: int | None
    ) -> None:
        super().__init__(runner, number)
        self._room = room

    def _make_update(self) -> Update[ViewT, MoveT]:
        room = self._room
        runner = self._runner
        update = runner.update_for(self.number)
        players = room.presence.players_seen_by(self.number, runner.published.record.players)
        friends = Friends(
            options=room.invitations.options,
            remarks=room.chat.remarks_for(self.number, update.number),
            not_ready=runner.not_ready(),
            seconds_to_answer=runner.answer_time if runner.is_asking(self.number) else 0,
        )
        return replace(update, record=replace(update.record, players=players), friends=friends)

    async def _wait_for_change(self, seen: int) -> None:
        await super()._wait_for_change(seen)
        if self.number is None:
            await self._let_players_go_first()

    async def _let_players_go_first(self) -> None:
        """Hold a watcher back until the table has been still for a moment, or for too long."""
        deadline = now() + _LONGEST_WATCHER_LAG
        async with self._room.watchers_queue:
            await asyncio.sleep(_ONE_FRAME)
            while True:
                still_at = self._runner.published.shown_at + _PLAYERS_HEAD_START
                seconds_left = min(still_at, deadline) - now()
                if seconds_left <= 0:
                    return
                await asyncio.sleep(seconds_left)

    async def take_back(self, serial: int) -> Refusal | None:
        refusal = await super().take_back(serial)
        if self.number is not None and not refusal:
            self._room.report(self.number, "take", "a move back")
        return refusal

    def say(self, text: str) -> Refusal | None:
        if self.number is None:
            return ONLY_WATCHING
        try:
            self._room.say(self.number, text)
        except Illegal as error:
            return str(error)
        return None

    @property
    def memo(self) -> Memo:
        if self.number is None:
            return {}
        saved = self._runner.autosave.memo_of(self.number)
        return self._runner.guest_memos.get(self.number, saved)

    def store_memo(self, memo: Memo) -> None:
        if self.number is None:
            return
        if self.number == self._room.own_seat:
            self._runner.autosave.store_memo(self.number, memo)
        else:
            self._runner.guest_memos[self.number] = memo

    def submit_after_pause(self, serial: int, move: MoveT | None) -> None:
        """Do nothing: a pass that comes by itself would tell the others about the hand."""

    def hurry(self) -> None:
        """Do nothing: one person can't take the others past what they are watching."""

    def set_away(self, away: bool) -> None:
        """Do nothing: the game goes on while anybody is connected, whatever they are reading."""

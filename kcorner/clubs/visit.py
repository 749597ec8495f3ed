"""All that one guest's screens get of a gathering: no file, no code, and only their own seat."""

from collections.abc import AsyncIterator
from typing import Any, NamedTuple

from kcorner.clubs.room import Room, unnamed
from kcorner.core.errors import Illegal
from kcorner.core.record import Record
from kcorner.live.seat import Seats


class SeatStatus(NamedTuple):
    name: str
    state: str


def place(room: Room, seat: int) -> SeatStatus:
    player = room.record.players[seat]
    presence = room.presence
    if not player.human:
        state = f"{player.level} bot"
    elif seat in presence.stand_ins:
        state = "bot plays"
    elif room.host:
        state = "here" if presence.here[seat] else "away"
    else:
        state = "ready" if seat in room.ready else "here" if presence.here[seat] else "invited"
    return SeatStatus(room.name(seat), state)


class Visit:
    """It begins when it is made. `seat` is None for a watcher."""

    def __init__(self, room: Room, seat: int | None) -> None:
        self._room = room
        self.seat = seat
        self.kept: dict[str, Any] = {} if seat is None else room.kept.setdefault(seat, {})
        record = room.record
        self.game = record.game
        self.preset = record.rules.preset
        self.set_up = Record.new(record.game, record.chosen, record.players)
        """The table's rules, with no cards."""
        self.headless = room.headless
        room.arrive(seat)

    def end(self) -> None:
        self._room.leave(self.seat)

    def changes(self) -> AsyncIterator[None]:
        return self._room.changes()

    @property
    def places(self) -> list[SeatStatus]:
        return [place(self._room, seat) for seat in range(len(self._room.record.players))]

    @property
    def name(self) -> str:
        """Empty until it has been given."""
        name = "" if self.seat is None else self._room.name(self.seat)
        return "" if name == unnamed(self.seat or 0) else name

    @property
    def games_begun(self) -> int:
        """Nought in the lobby. A rematch counts one more."""
        return len(self._room.invitations.games) if self._room.host else 0

    def seats(self) -> Seats:
        assert self._room.host
        return self._room.host.seats(() if self.seat is None else (self.seat,))

    async def introduce(self, name: str) -> None:
        if self.seat is not None:
            await self._room.introduce(self.seat, name)

    @property
    def may_choose_stand_ins(self) -> bool:
        return self.headless and self.seat is not None

    def stand_in(self, seat: int) -> None:
        if not self.may_choose_stand_ins:
            raise Illegal("only the host can do that")
        self._room.stand_in(seat)

"""All that one guest's screens get of a gathering: no file, no code, and only their own seat."""

from collections.abc import AsyncIterator
from typing import Any, NamedTuple

from kcorner.clubs.room import Gathering, unnamed
from kcorner.core.errors import Illegal
from kcorner.core.record import Record
from kcorner.live.seat import Seats


class Place(NamedTuple):
    name: str
    state: str


def place(gathering: Gathering, seat: int) -> Place:
    player, party = gathering.record.players[seat], gathering.party
    if not player.human:
        state = f"{player.level} bot"
    elif seat in party.stand_ins:
        state = "bot plays"
    elif gathering.host:
        state = "here" if party.here[seat] else "away"
    else:
        state = "ready" if seat in gathering.ready else "here" if party.here[seat] else "invited"
    return Place(gathering.name(seat), state)


class Visit:
    """It begins when it is made. `seat` is None for a watcher."""

    def __init__(self, gathering: Gathering, seat: int | None) -> None:
        self._gathering, self.seat = gathering, seat
        self.kept: dict[str, Any] = {} if seat is None else gathering.kept.setdefault(seat, {})
        record = gathering.record
        self.game, self.preset = record.game, record.rules.preset
        self.set_up = Record.new(record.game, record.chosen, record.players)
        """The table's rules, with no cards."""
        self.headless = gathering.headless
        gathering.arrive(seat)

    def end(self) -> None:
        self._gathering.leave(self.seat)

    def changes(self) -> AsyncIterator[None]:
        return self._gathering.changes()

    @property
    def places(self) -> list[Place]:
        return [place(self._gathering, seat) for seat in range(len(self._gathering.record.players))]

    @property
    def name(self) -> str:
        """Empty until it has been given."""
        name = "" if self.seat is None else self._gathering.name(self.seat)
        return "" if name == unnamed(self.seat or 0) else name

    @property
    def games_begun(self) -> int:
        """Nought in the lobby. A rematch counts one more."""
        return len(self._gathering.invitations.games) if self._gathering.host else 0

    def seats(self) -> Seats:
        assert self._gathering.host
        return self._gathering.host.seats(() if self.seat is None else (self.seat,))

    async def introduce(self, name: str) -> None:
        if self.seat is not None:
            await self._gathering.introduce(self.seat, name)

    @property
    def may_choose_stand_ins(self) -> bool:
        return self.headless and self.seat is not None

    def stand_in(self, seat: int) -> None:
        if not self.may_choose_stand_ins:
            raise Illegal("only the host can do that")
        self._gathering.stand_in(seat)

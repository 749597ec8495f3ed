"""A club's past games, for its visitors: the standings, finished hands, and games put aside."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

from kcorner.clubs.club import Club
from kcorner.clubs.names import public_name
from kcorner.clubs.room import Room
from kcorner.clubs.standings import PERIODS, MemberResults, Period, games_of, standings
from kcorner.core.errors import Illegal
from kcorner.core.record import HUMAN, Player, Record
from kcorner.history import Summary
from kcorner.live.background import in_thread
from kcorner.live.session import Session
from kcorner.storage.saves import BadFile, GameFile, load

# The reason could quote a card or a path, so only the host is told it.
_UNREADABLE = "that game's file can't be read; the host has been told why"
_Read = TypeVar("_Read")


class Results(NamedTuple):
    """All that a visitor is shown of the past."""

    standings: dict[Period, list[MemberResults]]
    games: list[Summary]  # Those that have a finished hand, newest first.
    unreadable: int  # How many more games there are, whose files are damaged.


def _with_names_of_today(club: Club, game: Summary) -> Summary:
    """Return a game with its members called what they are now, and nobody called "You"."""
    names = [public_name(Player(name, HUMAN), seat) for seat, name in enumerate(game.names)]
    for seat, member in game.members:
        names[seat] = club.member(member).name or names[seat]
    return game._replace(names=tuple(names))


class Archive:
    """Reads a club's games, one visitor at a time and off the event loop. It raises Illegal."""

    def __init__(self, room: Room) -> None:
        self._room = room
        self._known: set[Path] = set()  # The games that this visitor has been told of.
        self._reading: asyncio.Task[object] | None = None

    async def results(self) -> Results:
        club = self._room.club

        def work_out(_: object) -> Results:
            sound, damaged = games_of(club)
            tables = {period: standings(club, sound, period) for period in PERIODS}
            games = [_with_names_of_today(club, game) for game in reversed(sound) if game.played]
            return Results(tables, games, len(damaged))

        results = await self._read(work_out)
        self._known |= {game.path for game in results.games}
        return results

    async def put_aside(self) -> list[Summary]:
        """Return the games that can be taken up, newest first."""
        club = self._room.club
        sound, damaged = await self._read(lambda _: games_of(club))
        names = {Path(path).name for path in club.put_aside}
        waiting = [game for game in sound if game.path.name in names and not game.winners]
        self._known |= {game.path for game in waiting}
        for gone in names - {game.path.name for game in (*waiting, *damaged)}:
            self._room.change_club_anyway(partial(Club.forget_put_aside, path=Path(gone)))
        return [_with_names_of_today(club, game) for game in reversed(waiting)]

    async def finished_part(self, game: Summary) -> Record:
        """Return a game without any hand in play, and without its file's own keys and warnings."""
        self._check_known(game)
        record = await self._read(lambda _: load(game.path))
        if len(record.players) != len(game.names):
            raise Illegal("that game's file has changed; open the standings again")
        players = tuple(map(Player, game.names, game.levels))
        return replace(record, players=players, hands=record.finished_hands).without_file_keys()

    async def take_up(self, game: Summary) -> None:
        """Put a game that was put aside back on the table."""
        self._check_known(game)
        room = self._room
        room.refuse_during_play()
        await self._read(lambda _: load(game.path))  # The slow part, which opening then skips.
        room.refuse_during_play()
        try:
            file, record = GameFile.open(game.path)
        except BadFile as error:
            raise self._told_to_host(error) from None
        room.take_up(Session(record, file))

    def _check_known(self, game: Summary) -> None:
        if game.path not in self._known:
            raise Illegal("that is not one of this club's games")

    async def _read(self, work: Callable[[object], _Read]) -> _Read:
        async def in_turn() -> _Read:
            async with self._room.reading:
                return await in_thread(work)

        # The work can't be called off, so a visitor who backs out and asks again waits for it.
        while self._reading and not self._reading.done():
            await asyncio.wait([self._reading])
        reading = self._reading = asyncio.create_task(in_turn())
        try:
            return await asyncio.shield(reading)
        except BadFile as error:
            raise self._told_to_host(error) from None

    def _told_to_host(self, error: BadFile) -> Illegal:
        self._room.warnings.append(str(error))
        self._room.publish()
        return Illegal(_UNREADABLE)

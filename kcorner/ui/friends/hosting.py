"""Hosting from this window: the door for guests, and the host's own visit to the table."""

from collections.abc import Callable
from typing import Any

from kcorner.game import Illegal
from kcorner.host.gathering import Gathering, own_name, with_guests
from kcorner.host.invitations import Invitations
from kcorner.host.visit import Visit
from kcorner.record import Record
from kcorner.saves import GameFile
from kcorner.session import Session
from kcorner.ui.friends.following import follow
from kcorner.ui.friends.lobby import Door, LobbyScreen
from kcorner.ui.preferences import Preferences
from kcorner.ui.widgets.base_app import BaseApp, start_work
from kcorner.ui.widgets.page import Page


def newly_hosted(record: Record, preferences: Preferences) -> Gathering:
    """The first person of a set-up is the host. Any others, or else one more, are guests."""
    own, *guests = record.humans or (0,)
    name = record.players[own].name
    chosen = record.players[own].human and name not in ("You", f"Player {own + 1}")
    guests = guests or [(own + 1) % len(record.players)]
    record = with_guests(record, own, guests, name if chosen else own_name())
    session = Session(record, GameFile.create(record))
    return Gathering(session, Invitations(), preferences.settings.pace, headless=False)


def hosted_again(session: Session, preferences: Preferences) -> Gathering:
    assert session.file
    invitations = Invitations.of(session.file.path) or Invitations()
    return Gathering(session, invitations, preferences.settings.pace, headless=False)


class Hosting:
    def __init__(
        self,
        app: BaseApp,
        gathering: Gathering,
        door: Door,
        start_over: Callable[[Page[Any]], None],
    ) -> None:
        self._gathering, self.door = gathering, door
        visit = Visit(gathering, gathering.own_seat)

        async def keep_up() -> None:
            await follow(app, visit, self.lobby, start_over)

        self._following = start_work(app, keep_up)

    @classmethod
    async def open(
        cls,
        app: BaseApp,
        gathering: Gathering,
        make_door: Callable[[Gathering], Door],
        start_over: Callable[[Page[Any]], None],
    ) -> "Hosting":
        """Raises Illegal."""
        door = make_door(gathering)
        await door.listen(gathering.invitations.address, gathering.invitations.port)
        try:
            gathering.open()
        except Illegal:
            await door.close()
            raise
        return cls(app, gathering, door, start_over)

    def lobby(self) -> LobbyScreen:
        return LobbyScreen(self._gathering, self.door)

    async def close(self) -> None:
        self._following.cancel()
        await self.door.close()

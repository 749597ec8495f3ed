"""Hosting from this window: the door for guests, and the host's own visit to the table."""

import asyncio
from collections.abc import Callable
from contextvars import Context
from typing import Any

from textual.worker import Worker

from kcorner.clubs.invitations import Invitations
from kcorner.clubs.presence import guess_host_name, with_guests
from kcorner.clubs.reopening import codes_for
from kcorner.clubs.room import Room
from kcorner.clubs.visit import Visit
from kcorner.core.errors import Illegal
from kcorner.core.record import Record
from kcorner.live.session import Session
from kcorner.storage.saves import GameFile
from kcorner.storage.saves.folder import as_argument
from kcorner.ui.friends.following import follow
from kcorner.ui.friends.lobby import Listener, LobbyScreen
from kcorner.ui.preferences import Preferences
from kcorner.ui.table_app import TableApp
from kcorner.ui.widgets.base_app import start_work
from kcorner.ui.widgets.dialogs import ask
from kcorner.ui.widgets.page import Page


def newly_hosted(record: Record, preferences: Preferences) -> Room:
    """The first person of a set-up is the host. Any others, or else one more, are guests."""
    own, *guests = record.humans or (0,)
    name = record.players[own].name
    chosen = record.players[own].human and name not in ("You", f"Player {own + 1}")
    guests = guests or [(own + 1) % len(record.players)]
    record = with_guests(record, own, guests, name if chosen else guess_host_name())
    session = Session(record, GameFile.create(record))
    return Room(session, Invitations(), preferences.settings.pace, headless=False)


def hosted_again(session: Session, preferences: Preferences) -> Room:
    """Raises BadFile."""
    assert session.file
    invitations, warnings = codes_for(session.file.path, session.record)
    room = Room(session, invitations, preferences.settings.pace, headless=False)
    room.warnings += warnings
    return room


class Hosting:
    """An open table. Its game runs apart from the host's app, and so outlives a fault there."""

    def __init__(self, room: Room, listener: Listener) -> None:
        self.room = room
        self.listener = listener
        self.playing = asyncio.create_task(room.run(), context=Context())
        self._following: Worker[None] | None = None

    @classmethod
    async def open(cls, room: Room, make_listener: Callable[[Room], Listener]) -> "Hosting":
        """Raises Illegal."""
        listener = make_listener(room)
        await listener.listen(room.invitations.address, room.invitations.port)
        try:
            room.open()
        except Illegal:
            await listener.close()
            raise
        return cls(room, listener)

    def show_in(self, app: TableApp) -> None:
        """Bring the host to the table, in that app."""

        async def keep_up() -> None:
            visit = Visit(self.room, self.room.own_seat)
            try:
                await follow(app, visit, self.lobby, show)
            finally:
                visit.end()

        def show(page: Page[Any]) -> None:
            app.start_over(page)
            if self.room.warnings:
                ask(app, "About this table", self.room.warnings)
                self.room.warnings = []

        self._following = start_work(app, keep_up)

    async def wait(self) -> None:
        """Until the game stops, or raises. Giving up the wait leaves it running."""
        await asyncio.shield(self.playing)

    def lobby(self) -> LobbyScreen:
        return LobbyScreen(self.room, self.listener)

    def stop(self) -> None:
        """Stop the game at once. `close` then sends the guests away."""
        self.playing.cancel()
        if self._following:
            self._following.cancel()

    async def close(self) -> None:
        self.stop()
        await self.listener.close()

    def way_back(self) -> list[str]:
        """A line for the shell, if the table was left before the deal."""
        if self.room.record.hands:
            return []
        game = as_argument(self.room.path)
        return [f"To open the table again, with the same lines: kcorner host {game}"]

"""Hosting from this window: the server for guests, and the host's own visit to the table."""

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
from kcorner.ui.friends.following import follow_room
from kcorner.ui.friends.lobby import Listener, LobbyScreen
from kcorner.ui.preferences import Preferences
from kcorner.ui.table_app import TableApp
from kcorner.ui.widgets.base_app import start_work
from kcorner.ui.widgets.dialogs import ask
from kcorner.ui.widgets.page import Page


def new_room(record: Record, preferences: Preferences) -> Room:
    """Make a room for a set-up. Its first person hosts; the others, or one more, are guests."""
    own_seat, *guest_seats = record.humans or (0,)
    if not guest_seats:
        guest_seats = [(own_seat + 1) % len(record.players)]
    host = record.players[own_seat]
    has_name = host.human and host.name not in ("You", f"Player {own_seat + 1}")
    host_name = host.name if has_name else guess_host_name()
    record = with_guests(record, own_seat, guest_seats, host_name)
    session = Session(record, GameFile.create(record))
    return Room(session, Invitations(), preferences.settings.pace, headless=False)


def reopened_room(session: Session, preferences: Preferences) -> Room:
    """Make a room for a saved game, with the codes that it had before. Raises BadFile."""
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
        # A fresh context keeps the task from belonging to the host's app.
        self.playing = asyncio.create_task(room.run(), context=Context())
        self._following: Worker[None] | None = None

    @classmethod
    async def open(cls, room: Room, make_listener: Callable[[Room], Listener]) -> "Hosting":
        """Start listening for guests, and open the room. Raises Illegal."""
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

        async def visit_room() -> None:
            visit = Visit(self.room, self.room.own_seat)
            try:
                await follow_room(app, visit, self.lobby, show)
            finally:
                visit.end()

        def show(page: Page[Any]) -> None:
            app.start_over(page)
            if self.room.warnings:
                ask(app, "About this table", self.room.warnings)
                self.room.warnings = []

        self._following = start_work(app, visit_room)

    async def wait(self) -> None:
        """Wait until the game stops, and raise any fault of its. Cancelling leaves it running."""
        await asyncio.shield(self.playing)

    def lobby(self) -> LobbyScreen:
        return LobbyScreen(self.room, self.listener)

    def stop(self) -> None:
        """Stop the game at once. `close` then sends the guests away."""
        self.playing.cancel()
        if self._following:
            self._following.cancel()

    async def close(self) -> None:
        """Stop the game, and send the guests away."""
        self.stop()
        await self.listener.close()

    def parting_words(self) -> list[str]:
        """Return a line for the shell on how to reopen the table, if it was left in the lobby."""
        if self.room.record.hands:
            return []
        game = as_argument(self.room.path)
        return [f"To open the table again, with the same ssh lines: kcorner host {game}"]

"""Hosting from this window: the server for guests, and the host's own visit to the table."""

import asyncio
import shlex
from collections.abc import Callable
from contextvars import Context
from functools import partial
from pathlib import Path

from textual.worker import Worker

from kcorner.clubs.folder import listed_clubs
from kcorner.clubs.names import guess_host_name
from kcorner.clubs.opening import Host, new_table, room_for_club, room_for_game, with_guests
from kcorner.clubs.reopening import club_for
from kcorner.clubs.room import Room
from kcorner.clubs.store import existing_club
from kcorner.clubs.visit import Visit
from kcorner.core.errors import Illegal
from kcorner.core.record import Record
from kcorner.core.text import printable
from kcorner.live.session import Session
from kcorner.storage.saves import BadFile
from kcorner.storage.saves.folder import as_argument
from kcorner.ui.friends.following import Follower
from kcorner.ui.friends.listener import Listener
from kcorner.ui.friends.organiser import OrganiserLobby
from kcorner.ui.friends.set_up import HostSetupScreen
from kcorner.ui.preferences import Preferences
from kcorner.ui.table_app import TableApp
from kcorner.ui.widgets.base_app import start_work
from kcorner.ui.widgets.dialogs import ask
from kcorner.ui.widgets.messages import OpenClub

_MOST_CLUBS_OFFERED = 10


def _host(preferences: Preferences) -> Host:
    return Host(preferences.settings.pace, headless=False)


def new_room(record: Record, preferences: Preferences) -> Room:
    """Make a room for a set-up. Its first person hosts; the others, or one more, are guests."""
    own_seat, *guest_seats = record.humans or (0,)
    if not guest_seats:
        guest_seats = [(own_seat + 1) % len(record.players)]
    host = record.players[own_seat]
    has_name = host.human and host.name not in ("You", f"Player {own_seat + 1}")
    host_name = host.name if has_name else guess_host_name()
    return new_table(with_guests(record, own_seat, guest_seats, host_name), _host(preferences))


def reopened_room(session: Session, preferences: Preferences) -> Room:
    """Make a room for a saved game, at the club that it had. Raises BadFile or Illegal."""
    assert session.file
    store, warnings = club_for(session.file.path, session.record)
    room = room_for_game(store, session, _host(preferences))
    room.warnings += warnings
    return room


def club_room(name: str, preferences: Preferences) -> Room:
    """Make a room for a named club. Raises BadFile or Illegal."""
    return room_for_club(existing_club(name), _host(preferences))


def offer_tables(app: TableApp) -> None:
    """Set up a new table, or first ask whether to open one of the host's clubs instead."""

    def set_up() -> None:
        app.push_screen(HostSetupScreen())

    try:
        clubs = listed_clubs()
    except BadFile:
        clubs = []  # Opening a new table says what is wrong with the folder.
    names = sorted(club.name for club in clubs if club.name)[:_MOST_CLUBS_OFFERED]
    lines = [f"A club's file can't be read: {club.file}" for club in clubs if club.name is None]
    if not (names or lines):
        set_up()
        return
    choices = {
        f"Open {printable(name)}": partial(app.post_message, OpenClub(name)) for name in names
    }
    ask(app, "Friends", lines, {**choices, "Set up a new table": set_up})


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
        await listener.listen()
        try:
            room.open()
        except Illegal:
            await listener.close()
            raise
        return cls(room, listener)

    def show_in(self, app: TableApp) -> None:
        """Bring the host to the table, in that app."""

        def show_warnings() -> None:
            if warnings := self.room.take_warnings():
                ask(app, "About this table", warnings)

        async def visit_room() -> None:
            visit = Visit(self.room, self.room.host, is_host=True)
            make_lobby = partial(OrganiserLobby, visit, self.room, self.listener)
            try:
                await Follower(app, visit, make_lobby).follow(show_warnings)
            finally:
                visit.end()

        self._following = start_work(app, visit_room)

    async def wait(self) -> None:
        """Wait until the game stops, and raise any fault of its. Cancelling leaves it running."""
        await asyncio.shield(self.playing)

    def stop(self) -> None:
        """Stop the game at once. `close` then sends the guests away."""
        self.playing.cancel()
        self.room.stop_dealing()
        if self._following:
            self._following.cancel()

    async def close(self) -> None:
        """Stop the game, and send the guests away."""
        self.stop()
        await self.listener.close()

    def parting_words(self) -> list[str]:
        """Return a line for the shell on how to open the table again, unless Continue will."""
        club = self.room.club
        game = self.room.game
        if club.name:
            arguments = f"--club {shlex.quote(club.name)}"
        elif game and game.record.hands and not game.record.finished:
            return []
        else:
            arguments = as_argument(game.autosave.path if game else Path(club.games[-1]))
        return [f"To open the table again, with the same lines and links: kcorner host {arguments}"]

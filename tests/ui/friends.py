"""Guests' real apps at one room, on the false clock and with no network."""

import asyncio
from dataclasses import replace
from functools import reduce

from kcorner.clubs.club import Club
from kcorner.clubs.opening import Host, room_for_club, room_for_game
from kcorner.clubs.store import ClubStore
from kcorner.clubs.visit import Visit
from kcorner.core.record import Player as Seat
from kcorner.live.session import Session
from kcorner.storage import paths
from kcorner.storage.saves import GameFile, dumps
from kcorner.ui.draw.look import Abilities
from kcorner.ui.guest import GuestApp
from kcorner.ui.terminal.remote import RemoteTerminal
from tests.ui.harness import Player
from tests.ui.past_games import played

PEOPLE = (Seat("Ann", "human"), Seat("Ben", "human"), Seat("Cy", "human"))


def within_loop(work):
    """Call a function that needs a running event loop, and return its result."""

    async def run():
        return work()

    return Player.loop.run_until_complete(run())


def open_room(record, seed=1, pace="fast", headless=True, **options):
    """Open a table for that game, and start it running. `options` are fields of its `Club`."""
    session = Session(record, GameFile.create(record), seed)
    return running(room_for_game(ClubStore(Club(**options)), session, Host(pace, headless)))


def open_club(*names, headless=True, pace="fast", **options):
    """Open a named club of those members at its lobby. Their ids count from 1."""
    club = reduce(Club.invite, names, Club(name="Smiths", **options))
    return running(room_for_club(ClubStore(club), Host(pace, headless, seed=1)))


def give_games(club):
    """Write a finished game of each kind for the club's first three members."""
    paths.saves_dir().mkdir(parents=True, exist_ok=True)
    for record in (played(count=1, hands=1), played("liverpool", count=1, deals=1)):
        players = [member.player for member in club.members[:3]] + list(record.players[3:])
        record = replace(
            record,
            players=tuple(players),
            started="2020-03-06T20:00:00",
            extras={"own_seat": 0, "club_id": club.id},
        )
        (paths.saves_dir() / f"{record.game.KEY}.toml").write_text(dumps(record), encoding="utf-8")


def running(room):
    within_loop(room.open)
    room.running = within_loop(lambda: asyncio.create_task(room.run()))
    return room


def go_to(player, label):
    """Put a form's cursor on the row with that label."""
    for _ in player.page.form.rows:
        if player.page.form.current.field.label == label:
            return player
        player.press("down")
    raise AssertionError(player.screen)


def rings(guest):
    """How often the guest's bell has rung."""
    return guest.wait(0).app.sent.count("\a")


class Guest(Player):
    """Someone who joins as the member for a first game's seat, or watches for None."""

    RESIZE_TIME = 0.3  # A guest's resizes are batched for a quarter of a second.

    def __init__(self, room, seat, size=(80, 24), depth="256", ascii_only=False):
        def start():
            sent = []
            self.visit = Visit(room, None if seat is None else seat + 1)
            terminal = RemoteTerminal(sent.append, *size)
            self.app = GuestApp(self.visit, Abilities(depth, ascii_only), terminal)
            self.app.sent = sent
            self._running = asyncio.create_task(self.app.run_async(size=size))

        within_loop(start)
        self.everyone.append(self)
        self.wait(0.05)

    def close(self):
        if not self._running.done():
            self.do(self.app.leave, 0)
            within_loop(self.visit.end)
        self.loop.run_until_complete(self._running)

    def report_size(self, *size):
        self.loop.call_soon(self.app.terminal.resize, *size)

    @property
    def screen(self):
        self.wait(0)
        return super().screen

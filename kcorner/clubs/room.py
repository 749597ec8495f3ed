"""Friends at one table, from the lobby through the game to each rematch."""

import asyncio
import getpass
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from kcorner.clubs.invitations import WATCH, Invitations
from kcorner.core.errors import Illegal
from kcorner.core.record import HUMAN, Player, Record, bot, shown_name
from kcorner.core.text import NAME_LIMIT, printable, says
from kcorner.live.autosave import Autosave
from kcorner.live.presence import Presence, name_of
from kcorner.live.runner import Runner
from kcorner.live.session import Session
from kcorner.storage import paths
from kcorner.storage.files import make_private, real_path, why
from kcorner.storage.saves import BadFile, GameFile
from kcorner.storage.saves.hosted import HostingMark
from kcorner.storage.saves.provenance import TABLE_ID, original_id, own_seat, with_own_seat
from kcorner.storage.saves.rescues import Version, is_copy_of
from kcorner.storage.tomlfile import SUFFIX

_NO_SEAT = (
    "Every player in this game is a guest, as at a headless table, so this window only watches. "
    "To play, join by your seat's line."
)
_LOOK_EVERY = 0.5  # Seconds between looks for a code that was revoked from outside.


def unnamed(seat: int) -> str:
    return f"Guest {seat + 1}"


def own_name() -> str:
    """A first guess at the host's name."""
    with suppress(OSError, LookupError):
        if (user := getpass.getuser()) != "root":
            return user.capitalize()
    return "Host"


def with_guests(record: Record, own: int | None, guests: list[int], name: str) -> Record:
    """The same set-up, with people in those seats and the host's own seat recorded."""
    players = list(record.players)
    for seat in guests:
        players[seat] = Player(unnamed(seat), HUMAN)
    if own is not None:
        players[own] = Player(name, HUMAN)
    return with_own_seat(replace(record, players=tuple(players)), own)


class Room:
    """Its changes raise Illegal, with a reason fit to show."""

    def __init__(self, session: Session, invitations: Invitations, pace: str, headless: bool):
        assert session.file
        record = session.record
        self.session = session
        self.invitations = invitations
        self._pace = pace
        self.headless = headless
        self.own_seat = None if headless else own_seat(record)
        session.record = with_own_seat(record, self.own_seat)
        self.presence = Presence(invitations.options, self.own_seat)
        self.presence.listeners.append(self._tell)
        self.ready: set[int] = set()
        """In the lobby."""
        self.watchers = 0
        self.host: Runner | None = None
        self.autosave = Autosave(session)
        self.kept: dict[int, dict[str, Any]] = {}
        """Whatever a seat's screen wants back when its player returns."""
        self.warnings: list[str] = []
        """Sentences for the host to read as the table opens."""
        self._changed = asyncio.Event()
        self._mark: HostingMark | None = None

    @property
    def record(self) -> Record:
        return self.session.record

    @property
    def path(self) -> Path:
        assert self.session.file
        return self.session.file.path

    @property
    def pace(self) -> str:
        return self._pace

    @pace.setter
    def pace(self, pace: str) -> None:
        self._pace = pace
        if self.host:
            self.host.pace = pace

    def name(self, seat: int) -> str:
        return shown_name(name_of(self.record.players[seat], seat), seat)

    def open(self) -> None:
        """Once the server listens. A game that has begun goes straight on."""
        try:
            self._note_game()
        except Illegal as error:
            if not self._codes_are_stored():
                raise
            self.warnings.append(f"The lines are the same as before, but {error}.")
        if self.autosave.attempt(self.session.save):
            self.warnings += self._mark_game()
        else:
            self.warnings.append(self.autosave.lost)
        if self.own_seat is None and not self.headless and self.record.humans:
            self.warnings.append(_NO_SEAT)
        if self.record.hands:
            self.start()

    def start(self) -> None:
        if not self.host:
            self.host = Runner(self.session, self._pace, presence=self.presence)
            self.autosave = self.host.autosave
            self.presence.changed()

    async def run(self) -> None:
        """Until the game's file is no longer this host's."""
        async with asyncio.TaskGroup() as tasks:
            looking = tasks.create_task(self._notice_revoked_codes())
            while not self.host:
                await self._changed.wait()
            await self.host.run()
            while not self.autosave.lost:
                self._rematch()
                await self.host.run()
            looking.cancel()
        self._unmark_game()

    def close(self) -> None:
        """The game and its codes stay, even from a lobby: its lines may have been sent."""
        self.autosave.close()
        if self._mark and not self.autosave.lost:
            with suppress(Illegal):  # The game may have been rescued, or the disk have room again.
                self._note_game()
        self._unmark_game()

    async def changes(self) -> AsyncIterator[None]:
        """Once now, and then whenever who is here, the codes or the game in play change."""
        while True:
            changed = self._changed
            yield
            await changed.wait()

    # Coming and going

    def arrive(self, seat: int | None) -> None:
        if seat is None:
            self.watchers += 1
            self._wake()
            return
        self.presence.here[seat] += 1
        self.presence.stand_ins.discard(seat)
        if self.host and self.presence.here[seat] == 1:
            self.presence.note_of(seat, self.name(seat), lambda who: f"{says(who, 'be')} here.")
        self.presence.changed()

    def leave(self, seat: int | None) -> None:
        if seat is None:
            self.watchers -= 1
            self._wake()
            return
        self.presence.here[seat] -= 1
        if not self.presence.here[seat]:
            self.ready.discard(seat)
            if self.host:
                self.presence.note_of(seat, self.name(seat), lambda who: f"{says(who, 'be')} away.")
        self.presence.changed()

    async def introduce(self, seat: int, name: str) -> None:
        """Give a seat its player's name, which also says that they are ready."""
        name = " ".join(printable(name).split())[:NAME_LIMIT]
        others = [self.name(other) for other in range(len(self.record.players)) if other != seat]
        if not name or name.casefold() in ("you", unnamed(seat).casefold()):
            raise Illegal("type the name that the others know you by")
        if name.casefold() in map(str.casefold, others):
            raise Illegal("somebody at this table has that name")
        if self.host:
            await self.host.change(lambda: self._seat(seat, Player(name, HUMAN)))
        else:
            self.autosave.attempt(lambda: self._seat(seat, Player(name, HUMAN)))
        self.ready.add(seat)
        if self.headless and self.ready >= set(self.record.humans):
            self.start()
        self.presence.changed()

    def stand_in(self, seat: int) -> None:
        """Have a bot play for somebody who is away, until they are back. Again to stop it."""
        if self.presence.here[seat]:
            raise Illegal(f"{self.name(seat)} is here")
        self.presence.stand_ins ^= {seat}
        does = "stands in" if seat in self.presence.stand_ins else "no longer stands in"
        self.presence.note(f"A bot {does} for {self.name(seat)}.", seat, f"A bot {does} for you.")

    # The host's choices

    def fill(self, seat: int, level: str) -> None:
        """In the lobby, give a seat to a bot of that level, or keep it for a guest."""
        if self.presence.here[seat]:
            raise Illegal(f"{self.name(seat)} has that seat; revoke its code first")
        player = Player(unnamed(seat), HUMAN) if level == HUMAN else bot(level, seat)
        self.autosave.attempt(lambda: self._seat(seat, player))
        with self._keeping_invitations():
            self.invitations.invite(self.record.humans)

    def revoke(self, seat: int) -> None:
        with self._keeping_invitations():
            self.invitations.revoke(seat)
        if seat != WATCH:
            self.kept.pop(seat, None)

    def choose(self, change: Callable[[Invitations], object]) -> None:
        with self._keeping_invitations():
            change(self.invitations)

    def _seat(self, seat: int, player: Player) -> None:
        players = (*self.record.players[:seat], player, *self.record.players[seat + 1 :])
        self.session.record = replace(self.record, players=players)
        self.session.save()

    def _note_game(self) -> None:
        """Make this the table's last game, with a code for each person."""
        path = str(real_path(self.path))
        with self._keeping_invitations():
            self.invitations.games = [*(g for g in self.invitations.games if g != path), path]
            self.invitations.invite(self.record.humans)

    def _codes_are_stored(self) -> bool:
        with suppress(BadFile):
            stored = self.invitations.stored()
            return stored is not None and stored.codes == self.invitations.codes
        return False

    def _mark_game(self) -> list[str]:
        """Keep other users and other windows away from the game. Returns any warning."""
        # A save may fail, and the files that a copy leaves behind hold the same cards.
        original = paths.saves_dir() / f"{original_id(self.path, self.record)}{SUFFIX}"
        earlier = [original] if is_copy_of(Version(self.path, self.record), original) else []
        for game in (*earlier, *map(Path, self.invitations.games)):
            make_private(game)
        self._unmark_game()
        try:
            self._mark = HostingMark(self.path)
        except OSError as error:
            return [f"Other windows can't be told that this game is being hosted: {why(error)}."]
        return []

    def _unmark_game(self) -> None:
        if self._mark:
            self._mark.remove()
        self._mark = None

    def _rematch(self) -> None:
        old = self.record
        record = with_own_seat(Record.new(old.game, old.chosen, old.players), self.own_seat)
        self.autosave.close()
        self.session = Session(record, GameFile.create(record))
        self.host = None
        for kept in self.kept.values():
            kept.pop("controls", None)
        try:
            self._note_game()
        except Illegal:  # The codes can't name the game, so it names them.
            self.session.record = replace(
                record, extras={**record.extras, TABLE_ID: self.invitations.file.stem}
            )
        for warning in self._mark_game():
            self.presence.note(warning)
        self.start()

    @contextmanager
    def _keeping_invitations(self) -> Iterator[None]:
        self.invitations.catch_up()
        try:
            yield
            self.invitations.save()
        except OSError as error:
            raise Illegal(f"the codes can't be saved: {why(error)}") from None
        except BadFile as error:
            raise Illegal(f"the codes can't be saved over {error}") from None
        finally:
            self.presence.changed()

    async def _notice_revoked_codes(self) -> None:
        while True:
            before = dict(self.invitations.codes)
            await asyncio.sleep(_LOOK_EVERY)
            self.invitations.catch_up()
            if self.invitations.codes != before:
                self._wake()

    def _tell(self) -> None:
        if self.host:
            self.host.tell()
        self._wake()

    def _wake(self) -> None:
        changed = self._changed
        self._changed = asyncio.Event()
        changed.set()

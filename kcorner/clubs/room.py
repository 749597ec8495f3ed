"""A hosted table, from the lobby through the game to each rematch."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from kcorner.clubs.chat import Chat, LogPosition, one_line
from kcorner.clubs.invitations import Invitations
from kcorner.clubs.presence import Presence, placeholder_name, public_name
from kcorner.clubs.room_runner import RoomRunner
from kcorner.core.errors import Illegal
from kcorner.core.record import HUMAN, Player, Record, bot, shown_name
from kcorner.core.text import NAME_LIMIT, with_verb
from kcorner.live.autosave import Autosave
from kcorner.live.base_runner import now
from kcorner.live.published import Changes
from kcorner.live.seat import RoomOptions
from kcorner.live.session import Session
from kcorner.storage import paths
from kcorner.storage.files import failure_reason, make_private, real_path
from kcorner.storage.saves import BadFile, GameFile
from kcorner.storage.saves.hosted import HostingMark
from kcorner.storage.saves.provenance import TABLE_ID, original_id, own_seat, with_own_seat
from kcorner.storage.saves.rescues import Version, is_copy_of
from kcorner.storage.settings import Settings
from kcorner.storage.tomlfile import SUFFIX

_NO_SEAT = (
    "Every player in this game is a guest, as at a headless table, so this window only watches. "
    "To play, join by your seat's ssh line."
)
_CODE_CHECK_SECONDS = 0.5  # How often to look for a code that `kcorner revoke` has replaced.


class Room:
    """A hosted table: its invitations, the people present, their chat, and the game in play.

    A method that refuses a change raises Illegal, with a reason fit to show.
    """

    def __init__(self, session: Session, invitations: Invitations, pace: str, headless: bool):
        assert session.file
        self.session = session
        self.invitations = invitations
        self._pace = pace
        self.headless = headless
        self.own_seat = None if headless else own_seat(session.record)
        """The host's seat, or None if the host isn't playing."""
        session.record = with_own_seat(session.record, self.own_seat)
        self.autosave = Autosave(session)
        self.runner: RoomRunner | None = None
        """The game in play, or None in the lobby."""
        self.presence = Presence()
        self.chat = Chat()
        self.guest_settings: dict[int, dict[str, Settings]] = {}
        """Each guest's settings, which are never saved, for when they come back."""
        self.warnings: list[str] = []
        """Sentences for the host to read as the table opens."""
        self.changes = Changes()
        """Counts each change to the people present, the invitations or the game in play."""
        self.watchers_queue = asyncio.Lock()
        """Watchers take turns at this, so that their screens are redrawn one at a time."""
        self._hosting_mark: HostingMark | None = None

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
        if self.runner:
            self.runner.pace = pace

    def name(self, seat: int) -> str:
        """Return what everybody else calls the player in that seat."""
        return shown_name(public_name(self.record.players[seat], seat), seat)

    def _publish(self) -> None:
        """Wake whoever watches the room, and whoever watches its game."""
        if self.runner:
            self.runner.publish()
        self.changes.notify()

    # From opening to closing

    def open(self) -> None:
        """Store the game and its codes, once the server listens. A game that has begun goes on."""
        try:
            self._register_game()
        except Illegal as error:
            if not self.invitations.codes_are_stored():
                raise
            self.warnings.append(f"The ssh lines are the same as before, but {error}.")
        if self.autosave.attempt(self.session.save):
            self.warnings += self._protect_game()
        else:
            self.warnings.append(self.autosave.lost)
        if self.own_seat is None and not self.headless and self.record.humans:
            self.warnings.append(_NO_SEAT)
        if self.record.hands:
            self.start()

    def start(self) -> None:
        """Leave the lobby and deal, unless the game has started already."""
        if self.runner:
            return
        answer_time = self.invitations.options.answer_time
        self.runner = RoomRunner(self.session, self._pace, self.presence, answer_time)
        self.autosave = self.runner.autosave
        self._publish()

    async def run(self) -> None:
        """Run the game and each rematch, until another window or an edit takes the game's file."""
        async with asyncio.TaskGroup() as tasks:
            checking_codes = tasks.create_task(self._notice_revoked_codes())
            while not self.runner:
                await self.changes.wait_past(self.changes.count)
            await self.runner.run()
            while not self.autosave.lost:
                self._start_rematch()
                await self.runner.run()
            checking_codes.cancel()
        self._remove_hosting_mark()

    def _start_rematch(self) -> None:
        old = self.record
        record = with_own_seat(Record.new(old.game, old.chosen, old.players), self.own_seat)
        self.autosave.close()
        self.session = Session(record, GameFile.create(record))
        self.runner = None
        self.chat.rewind(0)
        try:
            self._register_game()
        except Illegal:  # The file of codes can't name the game, so the game names that file.
            extras = {**record.extras, TABLE_ID: self.invitations.file.stem}
            self.session.record = replace(record, extras=extras)
        for warning in self._protect_game():
            self._remark(warning)
        self.start()

    def close(self) -> None:
        """Close the game's file. The game and its codes are kept, for those who were invited."""
        self.autosave.close()
        if self._hosting_mark and not self.autosave.lost:
            # Store the game's path again. A failed save may have moved it to another folder, or an
            # earlier try at storing it may have failed. If this one does, nobody is left to tell.
            with suppress(Illegal):
                self._register_game()
        self._remove_hosting_mark()

    # Coming and going

    def arrive(self, seat: int | None) -> None:
        """Count a screen that has joined, for a seat or a watcher. It ends any stand-in."""
        if seat is None:
            self.presence.watchers += 1
            self.changes.notify()
            return
        was_away = not self.presence.is_here(seat)
        self.presence.screens[seat] += 1
        self.presence.stand_ins.discard(seat)
        if self.runner and was_away:
            self.report(seat, "be", "here")
        self._publish()

    def leave(self, seat: int | None) -> None:
        """Count a screen that has left, for a seat or a watcher."""
        if seat is None:
            self.presence.watchers -= 1
            self.changes.notify()
            return
        self.presence.screens[seat] -= 1
        if not self.presence.is_here(seat):
            self.presence.ready.discard(seat)
            if self.runner:
                self.report(seat, "be", "away")
        self._publish()

    async def introduce(self, seat: int, name: str) -> None:
        """Give a seat its player's name, which also says that they are ready."""
        player = Player(self._checked_name(seat, name), HUMAN)
        if self.runner:
            await self.runner.change(lambda: self._save_player(seat, player))
        else:
            self.autosave.attempt(lambda: self._save_player(seat, player))
        self.presence.ready.add(seat)
        if self.headless and self.presence.ready.issuperset(self.record.humans):
            self.start()
        self._publish()

    def _checked_name(self, seat: int, typed: str) -> str:
        """Return a typed name, tidied. Raises Illegal if it would confuse the others."""
        name = one_line(typed)[:NAME_LIMIT]
        if name.casefold() in ("", "you", placeholder_name(seat).casefold()):
            raise Illegal("type the name that the others know you by")
        for other in range(len(self.record.players)):
            if other != seat and self.name(other).casefold() == name.casefold():
                raise Illegal("somebody at this table has that name")
        return name

    def _save_player(self, seat: int, player: Player) -> None:
        players = list(self.record.players)
        players[seat] = player
        self.session.record = replace(self.record, players=tuple(players))
        self.session.save()

    def toggle_stand_in(self, seat: int) -> None:
        """Have a bot play for somebody who is away until they are back, or stop it doing so."""
        if self.presence.is_here(seat):
            raise Illegal(f"{self.name(seat)} is here")
        self.presence.stand_ins ^= {seat}
        does = "stands in" if seat in self.presence.stand_ins else "no longer stands in"
        self._remark(f"A bot {does} for {self.name(seat)}.", seat, f"A bot {does} for you.")

    # Remarks in the log

    def say(self, seat: int, text: str) -> None:
        """Add a line of chat to everybody's log."""
        if line := self.chat.accept_line(seat, text, now()):
            self._remark(f"{self.name(seat)}: “{line}”", seat, f"You: “{line}”")

    def report(self, seat: int, verb: str, rest: str) -> None:
        """Log a sentence about a player: "Ann is here." for others, "You are here." for Ann."""
        for_others = f"{with_verb(self.name(seat), verb)} {rest}."
        self._remark(for_others, seat, f"{with_verb('You', verb)} {rest}.")

    def _remark(self, text: str, subject: int | None = None, text_for_subject: str = "") -> None:
        self.chat.add(self._log_position(), text, subject, text_for_subject)
        self._publish()

    def _log_position(self) -> LogPosition:
        """Return how far the published log has got. It is as long for every seat."""
        if not self.runner:
            return LogPosition(hand=0, lines=0)
        update = self.runner.update_for(None)
        lines = update.record.game.narrate(update.view, update.record.names)
        return LogPosition(update.number, len(lines))

    # The host's choices

    def fill_seat(self, seat: int, level: str) -> None:
        """In the lobby, give a seat to a bot of that level, or keep it for a guest with HUMAN."""
        if self.presence.is_here(seat):
            raise Illegal(f"{self.name(seat)} has that seat; revoke its code first")
        player = Player(placeholder_name(seat), HUMAN) if level == HUMAN else bot(level, seat)
        self.autosave.attempt(lambda: self._save_player(seat, player))
        with self._editing_invitations():
            self.invitations.invite(self.record.humans)

    def revoke(self, seat: int) -> None:
        """Replace the code of a seat, or of WATCH. Whoever used the old one is sent away."""
        with self._editing_invitations():
            self.invitations.revoke(seat)
        self.guest_settings.pop(seat, None)
        if self.runner:
            self.runner.guest_memos.pop(seat, None)

    def set_options(self, options: RoomOptions) -> None:
        with self._editing_invitations():
            self.invitations.options = options
            if self.runner:
                self.runner.answer_time = options.answer_time

    def save_invitations(self) -> None:
        """Store the invitations as they stand, as after the server has changed their address."""
        with self._editing_invitations():
            pass

    # The files

    @contextmanager
    def _editing_invitations(self) -> Iterator[None]:
        """Take in any revoked code before the block, and save and publish the invitations after."""
        self.invitations.reload_codes()
        try:
            yield
            self.invitations.save()
        except OSError as error:
            raise Illegal(f"the codes can't be saved: {failure_reason(error)}") from None
        except BadFile as error:
            raise Illegal(f"the codes can't be saved over {error}") from None
        finally:
            self._publish()

    async def _notice_revoked_codes(self) -> None:
        while True:
            before = dict(self.invitations.codes)
            await asyncio.sleep(_CODE_CHECK_SECONDS)
            self.invitations.reload_codes()
            if self.invitations.codes != before:
                self.changes.notify()

    def _register_game(self) -> None:
        """Store this game as the table's latest, with a code for each person."""
        path = str(real_path(self.path))
        with self._editing_invitations():
            earlier = [game for game in self.invitations.games if game != path]
            self.invitations.games = [*earlier, path]
            self.invitations.invite(self.record.humans)

    def _protect_game(self) -> list[str]:
        """Keep other users and other windows away from the game. Returns any warning."""
        # A save may fail, and the files that a copy leaves behind hold the same cards.
        original = paths.saves_dir() / f"{original_id(self.path, self.record)}{SUFFIX}"
        if is_copy_of(Version(self.path, self.record), original):
            make_private(original)
        for game in self.invitations.games:
            make_private(Path(game))
        self._remove_hosting_mark()
        try:
            self._hosting_mark = HostingMark(self.path)
        except OSError as error:
            reason = failure_reason(error)
            return [f"Other windows can't be told that this game is being hosted: {reason}."]
        return []

    def _remove_hosting_mark(self) -> None:
        if self._hosting_mark:
            self._hosting_mark.remove()
        self._hosting_mark = None

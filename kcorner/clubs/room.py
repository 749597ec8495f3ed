"""A club while it is open: from the lobby to a game and back, for as long as the host runs."""

import asyncio
from collections.abc import Container
from contextlib import suppress
from pathlib import Path

from kcorner.clubs.chat import Chat, LogPosition, Wording, about, naming, outcome_of
from kcorner.clubs.club import Club, Member
from kcorner.clubs.hosted_game import HostedGame, with_member_ids
from kcorner.clubs.idling import IdleClock
from kcorner.clubs.lobby import Lobby, lobby_of, seat_members
from kcorner.clubs.plan import rules_of
from kcorner.clubs.presence import Presence
from kcorner.clubs.store import ClubStore, Edit, NotSaved, refuse_if_open
from kcorner.core.errors import Illegal
from kcorner.core.text import as_sentence
from kcorner.live.autosave import Autosave
from kcorner.live.base_runner import now
from kcorner.live.published import Changes
from kcorner.live.session import Session
from kcorner.storage.files import make_private
from kcorner.storage.saves import GameFile
from kcorner.storage.saves.hosted import HostingMark
from kcorner.storage.saves.provenance import with_own_seat

COUNTDOWN_SECONDS = 5
"""How long a named headless club waits to deal once all are ready, for anybody still arriving."""
_TICK_SECONDS = 0.25  # Between two looks at the clocks, and at the club's file.
_NO_SEAT = (
    "Every player in this game is a guest, as at a headless table, so this window only watches. "
    "To play, join by your seat's ssh line."
)


class Room:
    """An open club: its file, the people present, their chat, and the game on the table.

    `session` is a game to put on the table, and `seed` fixes the deals of the first new one. A
    method that refuses a change raises Illegal. `Visit` decides who may call which.
    """

    def __init__(
        self,
        store: ClubStore,
        pace: str,
        headless: bool,
        session: Session | None = None,
        seed: int | None = None,
    ) -> None:
        self.store = store
        self._pace = pace
        self.headless = headless
        self._seed = seed
        self.game: HostedGame | None = None
        """The game in play, or the one that has just ended, or a set-up that waits to be dealt."""
        self.game_number = 0
        """A number that goes up with each game that starts."""
        self.presence = Presence()
        self.idle = IdleClock()
        self.chat = Chat()
        self.deal_at: float | None = None
        """When the countdown ends, if one is running."""
        self.warnings: list[str] = []
        """Sentences for the host alone, since they may name files."""
        self.changes = Changes()
        """Counts each change to the people present, the club, or which game is on the table."""
        self.watchers_queue = asyncio.Lock()
        """Watchers take turns at this, so that their screens are redrawn one at a time."""
        self.reading = asyncio.Lock()
        """Visitors take turns at this to read the club's games."""
        self._lobby: Lobby | None = None
        self._playing: asyncio.Task[None] | None = None
        self._mark: HostingMark | None = None
        self._is_open = False
        self._may_deal = True
        if session:
            self._put_on_table(session)

    @property
    def club(self) -> Club:
        return self.store.club

    @property
    def host(self) -> int | None:
        """The member at the host's own window, if there is one."""
        organiser = self.club.organiser
        if self.headless or organiser is None or not self.club.member(organiser).code:
            return None
        return organiser

    @property
    def autosave(self) -> Autosave | None:
        return self.game.autosave if self.game and not self.game.closed else None

    @property
    def pace(self) -> str:
        return self._pace

    @pace.setter
    def pace(self, pace: str) -> None:
        self._pace = pace
        if self.game and self.game.runner:
            self.game.runner.pace = pace

    @property
    def game_in_play(self) -> HostedGame | None:
        return self.game if self.game and self.game.in_play else None

    @property
    def _undealt_game(self) -> HostedGame | None:
        return self.game if self.game and not self.game.runner else None

    @property
    def expects_everybody(self) -> bool:
        """Whether even those who haven't come have seats, as in a nameless table's first game."""
        return self._undealt_game is not None and not self.club.name

    @property
    def lobby(self) -> Lobby:
        if self._lobby is None:
            self._lobby = lobby_of(self.club, self.presence, self.expects_everybody)
        return self._lobby

    def publish(self) -> None:
        """Follow up a change to the people or the club, and wake whoever watches."""
        self._lobby = None
        if self._is_open and self._may_deal and not self.game_in_play:
            self._follow_lobby()
        if self.game and self.game.runner:
            self.game.runner.set_company(self.game.company(self.club, self.presence, self.host))
        self.changes.notify()

    def remark(self, wording: Wording) -> None:
        """Add a line to everybody's log."""
        position = self.game.log_position() if self.game else LogPosition(0, 0)
        self.chat.add(position, wording)
        self.publish()

    def take_warnings(self) -> list[str]:
        """Return what the host has yet to be told."""
        warnings = self.warnings
        self.warnings = []
        return warnings

    # From opening to closing

    def open(self) -> None:
        """Store the club and any game, once the server listens. A game that has begun goes on."""
        refuse_if_open(self.club)
        try:
            self.store.change()
        except NotSaved as error:
            if not self.store.codes_are_stored():
                raise
            self.warnings.append(f"The invitations are the same as before, but {error}.")
        with suppress(OSError):  # `HostedGame.protect` reports the same failure.
            self._mark = HostingMark(self.club.file)
        for path in self.club.games:  # A release once left them open to other users.
            make_private(Path(path))
        self._is_open = True
        if game := self.game:
            self._secure(game)
            if game.record.hands:
                self._start(game)
                if game.record.humans and not (self.headless or self.host):
                    self.warnings.append(_NO_SEAT)
        self.publish()

    async def run(self) -> None:
        """Run game after game. It ends only if a nameless table loses its game's file."""
        async with asyncio.TaskGroup() as tasks:
            ticking = tasks.create_task(self._keep_time())
            while True:
                while not (game := self.game_in_play):
                    await self.changes.wait_past(self.changes.count)
                assert game.runner
                following = tasks.create_task(self._welcome_latecomers(game))
                self._playing = tasks.create_task(game.runner.run())
                await asyncio.wait([self._playing])
                following.cancel()
                if game.closed:  # It was put aside.
                    continue
                if game.autosave.lost and not self.club.name:
                    break
                self._after_game(game)
            ticking.cancel()
        game.unprotect()
        self._remove_mark()

    def stop_dealing(self) -> None:
        """Start no more games, since those who leave as the club closes would look like a cue."""
        self._may_deal = False

    def close(self) -> None:
        """Close the game's file, and save what members have changed. It can all be opened again."""
        if self.game and not self.game.closed:
            self._release(self.game)
        if self._is_open:
            self._is_open = False
            self._sync_club()
        self._remove_mark()

    def _remove_mark(self) -> None:
        if self._mark:
            self._mark.remove()
        self._mark = None

    # The club's file

    def change_club(self, edit: Edit) -> None:
        """Make a change that counts only if it can be saved, such as an invitation."""
        try:
            self.store.change(edit)
        finally:
            self.publish()

    def change_club_anyway(self, edit: Edit) -> None:
        """Make a change that holds even while it can't be saved. It is saved in a moment."""
        self.store.stage(edit)
        self.publish()

    def shut_out(self, edit: Edit) -> None:
        """Make a change that ends an invitation. That holds even if this raises NotSaved."""
        self.store.stage(edit)
        self.change_club(lambda club: club)

    def refresh_club(self) -> None:
        """Take in what a command has changed in the club's file, and save what is staged."""
        before = self.club, len(self.warnings)
        self._sync_club(wait=False)
        if (self.club, len(self.warnings)) != before:
            self.publish()

    def _sync_club(self, wait: bool = True) -> None:
        if trouble := self.store.sync(wait):
            self.warnings.append(f"{as_sentence(trouble)} Play goes on with the same lines.")

    # Coming and going

    def arrive(self, member: int | None) -> None:
        """Count a screen that has joined, a member's or a watcher's. It ends any stand-in."""
        if member is None:
            self.presence.watchers += 1
            self.changes.notify()
            return
        was_away = not self.presence.is_here(member)
        self.presence.screens[member] += 1
        self.presence.stand_ins.discard(member)
        self.idle.reset(member)
        if was_away and (member != self.host or self.game_in_play):
            self.remark(about(self.club.member(member), "be", "here"))
        self.publish()

    def leave(self, member: int | None) -> None:
        """Count a screen that has left."""
        presence = self.presence
        if member is None:
            presence.watchers -= 1
            self.changes.notify()
            return
        presence.screens[member] -= 1
        if presence.is_here(member):
            return
        del presence.screens[member]
        presence.ready.discard(member)
        if self.club.name and not presence.screens:  # The evening is over.
            self.presence = Presence(watchers=presence.watchers, stand_ins=presence.stand_ins)
        self.remark(about(self.club.member(member), "be", "away"))

    def note_activity(self, member: int) -> bool:
        """Note that a member is looking. Returns whether that ended a stand-in or a warning."""
        was_warned = member in self.idle.warned
        before = self.idle.warned, self.idle.is_held_up
        self.idle.reset(member)
        if member in self.presence.stand_ins:
            self.set_stand_in(self.club.member(member), False)
            return True
        if (self.idle.warned, self.idle.is_held_up) != before:
            self.publish()
        return was_warned

    def set_stand_in(self, member: Member, wanted: bool) -> None:
        """Have a bot play for a member until they are back, or stop it doing so."""
        if wanted == (member.id in self.presence.stand_ins):
            return
        self.presence.stand_ins ^= {member.id}
        does = "stands in" if wanted else "no longer stands in"
        self.remark(naming(member, f"A bot {does} for {{}}."))

    def awaited(self) -> list[Member]:
        """Return the members whom the game in play is waiting for."""
        game = self.game_in_play
        if not (game and game.runner and self.presence.screens):
            return []
        holders = game.holders(self.club)
        return [holders[seat] for seat in game.runner.awaited() if seat in holders]

    async def _keep_time(self) -> None:
        while True:
            await asyncio.sleep(_TICK_SECONDS)
            self.refresh_club()
            if self.game_in_play:
                self._watch_for_idlers()
            elif self.deal_at is not None:
                self.publish()

    def _watch_for_idlers(self) -> None:
        before = self.idle.warned, self.idle.is_held_up
        awaited = [member.id for member in self.awaited()]
        for member in self.idle.advance(awaited, self.club.turn_time, now()):
            self.set_stand_in(self.club.member(member), True)
        if (self.idle.warned, self.idle.is_held_up) != before:
            self.publish()

    async def _welcome_latecomers(self, game: HostedGame) -> None:
        """At each new hand, announce whoever has taken a seat, and work out who is next."""
        assert game.runner
        before = game.record
        async for _ in game.runner.published.changes.watch():
            record = game.record
            for seat, member in game.holders(self.club).items():
                if seat not in before.humans:
                    self.remark(about(member, "take", f"{before.names[seat]}'s seat"))
            if (len(record.hands), record.standing) != (len(before.hands), before.standing):
                self.publish()
            before = record

    # From the lobby to a game, and back

    def _follow_lobby(self) -> None:
        """Keep an undealt game's file up to date, and deal once everybody is ready."""
        lobby = self.lobby
        if self._undealt_game and lobby.record:
            self._undealt_game.set_up(lobby.record, self.club, self.host)
        host_agrees = self.headless or self.host in self.presence.ready
        if not (lobby.record and lobby.players and host_agrees) or lobby.awaited:
            self.deal_at = None
            return
        if self.deal_at is None:
            self.deal_at = now() + (COUNTDOWN_SECONDS if self.headless and self.club.name else 0)
        if now() >= self.deal_at:
            self.deal()

    def deal(self, without: Container[int] = ()) -> None:
        """Start the game that the lobby has set up, leaving out any of those members."""
        self.refuse_during_play()
        players = [member for member in self.lobby.players if member.id not in without]
        record, fault = seat_members(self.club, players)
        if record is None:
            raise Illegal(fault)
        game = self._undealt_game
        if game:
            game.set_up(record, self.club, self.host)
            self._list(game)
        else:
            game = self._put_on_table(Session(record, GameFile.create(record), self._seed))
            # The club's file comes first, so that no kill leaves a game which it won't go on with.
            self._sync_club()
            self._secure(game)
        self._start(game)
        self.remark(Wording(f"{record.game.TITLE} begins."))

    def take_up(self, session: Session) -> None:
        """Go on with a game that was put aside."""
        self.refuse_during_play()
        if self._undealt_game:
            self._release(self._undealt_game)
        game = self._put_on_table(session)
        self._sync_club()
        self._secure(game)
        self._start(game)

    async def put_aside(self) -> None:
        """Take the game off the table, unfinished, and bring everybody back to the lobby."""
        game = self.game_in_play
        if not (game and game.runner) or game.record.finished:
            raise Illegal("no game is being played")
        if game.session.save_error:
            raise Illegal("the game can't be put aside while it can't be saved")
        await game.runner.stop()
        if not game.closed:
            self._after_game(game)
            if self._playing:
                self._playing.cancel()  # A bot may be thinking.

    def refuse_during_play(self) -> None:
        if self.game_in_play:
            raise Illegal("a game has begun")

    def _put_on_table(self, session: Session) -> HostedGame:
        """Make a game the club's, with a member for each person in it."""
        record = with_member_ids(session.record, self.club)
        session.record = record = with_own_seat(record, None)
        game = self.game = HostedGame(session)
        self.store.stage(lambda club: club.with_people_of(record))
        game.mark_host(self.club, self.host)
        self._list(game)
        return game

    def _list(self, game: HostedGame) -> None:
        path, record = game.path, game.record
        self.store.stage(lambda club: club.with_game(path, record))

    def _secure(self, game: HostedGame) -> None:
        """Save the game as the club's, and keep other windows from it."""
        if game.autosave.attempt(game.session.save):
            self.warnings += game.protect()
        else:
            self.warnings.append(game.autosave.lost)

    def _start(self, game: HostedGame) -> None:
        game.start(self._pace, rules_of(game.record, self.club.rule_sets).name)
        self.game_number += 1
        self._seed = None
        self.deal_at = None
        self.idle = IdleClock()
        self.chat.rewind(0)
        for flags in (self.presence.ready, self.presence.at_results, self.presence.stand_ins):
            flags.clear()
        self.publish()

    def _release(self, game: HostedGame) -> None:
        """Close a game's file, and note where it is, since a failed save may have moved it."""
        game.close()
        if self._is_open and not game.autosave.lost:
            self._list(game)
        if moved_to := game.autosave.moved_to:
            self.warnings.append(f"The game is saved as {moved_to}")

    def _after_game(self, game: HostedGame) -> None:
        """Go back to the lobby, by way of the results if the game was finished."""
        self._release(game)
        record = game.record
        self.presence.stand_ins.clear()
        self.idle = IdleClock()
        if record.finished:
            self.presence.at_results = {member.id for member in game.holders(self.club).values()}
            self.remark(outcome_of(record))
            return
        path = game.path
        self.store.stage(lambda club: club.with_put_aside(path))
        self._sync_club()
        self.game = None
        if lost := game.autosave.lost:
            self.warnings.append(f"{lost} It has been put aside: {path}")
        self.remark(Wording(f"{record.game.TITLE} has been put aside."))

"""All that one person's screens get of a room, and the one place that says who may do what.

A visit has no file, no code and only its own seat. Anybody may look. A member may also chat, play,
sit out and call for a stand-in. The game is the host's to choose, or any member's if there is none.
"""

import asyncio
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from dataclasses import replace
from math import ceil

from kcorner.clubs.archive import Archive
from kcorner.clubs.chat import Wording, about
from kcorner.clubs.club import Member
from kcorner.clubs.hosted_game import HostedGame
from kcorner.clubs.idling import WARNING_SECONDS
from kcorner.clubs.names import checked_persons_name, name_key
from kcorner.clubs.plan import Plan, is_played_by
from kcorner.clubs.room import Room
from kcorner.clubs.room_seat import ONE_FRAME, RoomSeat
from kcorner.clubs.roster import Person, roster
from kcorner.core.errors import Illegal
from kcorner.core.game import Game
from kcorner.core.record import Record
from kcorner.core.text import listing
from kcorner.history import Summary
from kcorner.live.base_runner import ONLY_WATCHING, now
from kcorner.live.seat import Refusal, Remark, Seats
from kcorner.storage.rulesets import RuleSet

_MEMBERS_HEAD_START = 0.3  # Seconds.


class Visit:
    """One connection's stay in a room, from when it is made until `end`.

    `member` is None for a watcher. A method that refuses raises Illegal. An onlooker whose
    screen `is_slow_to_draw`, as a terminal is, hears of each move after the players.
    """

    def __init__(
        self, room: Room, member: int | None, is_host: bool = False, is_slow_to_draw: bool = True
    ) -> None:
        self._room = room
        self._is_slow_to_draw = is_slow_to_draw
        self.member = member
        self.is_host = is_host
        """Whether this is the host's own window."""
        self._archive = Archive(room)
        self._people: list[Person] = []
        self._people_as_of = -1  # The room's count of changes.
        # The number of the game that this visitor saw being played, until they leave its results.
        self._watched_game = room.game_number if room.game_in_play else None
        if self._is_counted:
            room.arrive(member)

    @property
    def _is_counted(self) -> bool:
        """Whether the others are told of this visit. A host who isn't playing is no watcher."""
        return self.member is not None or not self.is_host

    def end(self) -> None:
        if self._is_counted:
            self._room.leave(self.member)

    async def changes(self) -> AsyncIterator[None]:
        """Yield once now, and whenever the people, the club or the game on the table change."""
        async for _ in self._room.changes.watch():
            if self._room.game_in_play:
                self._watched_game = self._room.game_number
            yield

    async def lobby_changes(self) -> AsyncIterator[None]:
        """Do as `changes` does, but have watchers hear of each after the members, one at a time."""
        async for _ in self._room.changes.watch():
            async with self.taking_turn():
                await asyncio.sleep(ONE_FRAME if self._is_watcher else 0)
            yield

    @asynccontextmanager
    async def taking_turn(self) -> AsyncIterator[None]:
        """Make a watcher wait for the members, and for other watchers, before slow drawing."""
        if not self._is_watcher:
            yield
            return
        await asyncio.sleep(_MEMBERS_HEAD_START)
        async with self._room.watchers_queue:
            yield

    # Who the visitor is

    @property
    def _me(self) -> Member:
        if self.member is None:
            raise Illegal(ONLY_WATCHING)
        return self._room.club.member(self.member)

    @property
    def _is_watcher(self) -> bool:
        return self.member is None and not self.is_host

    @property
    def name(self) -> str:
        """The visitor's name. It is empty for a watcher, and until a member has given theirs."""
        return "" if self.member is None else self._me.name

    @property
    def needs_name(self) -> bool:
        return self.member is not None and not self.name

    @property
    def is_member(self) -> bool:
        """Whether the visitor is the host, or a member who has given their name."""
        return self.is_host or bool(self.name)

    @property
    def archive(self) -> Archive:
        """The club's past games."""
        if not self.is_member:
            raise Illegal("only members can see the club's games")
        return self._archive

    @property
    def may_choose(self) -> bool:
        """Whether this visitor picks the game and its players, and may put one aside."""
        return self.is_host or (self._room.headless and bool(self.name))

    def _must_choose(self) -> None:
        if not self.may_choose:
            raise Illegal("only the host can do that" if self.name else ONLY_WATCHING)

    def introduce(self, name: str) -> None:
        """Give the visitor's name. In a named club only the organiser can change it afterwards."""
        room = self._room
        name = checked_persons_name(name)
        if name == self.name:
            return
        record = room.game.record if room.game and not room.game.closed else None
        bots = [player for player in record.players if not player.human] if record else []
        if any(name_key(bot.name) == name_key(name) for bot in bots):
            raise Illegal("somebody else has that name")
        if self.is_host and self.member is None:
            self._become_organiser(name)
            return
        me = self._me
        if me.name and room.club.name and not self.is_host:
            raise Illegal("only the organiser can change your name")
        room.change_club_anyway(lambda club: club.rename(me.id, name))
        if not (me.name or self.is_host):
            room.remark(about(self._me, "join", "the table"))

    def _become_organiser(self, name: str) -> None:
        """Make the host a member, or the member who has that name already."""
        room = self._room
        if namesake := room.club.named(name):
            game = room.game_in_play
            is_playing = game and game.seat_of(namesake.id, room.club) is not None
            if is_playing or room.presence.is_here(namesake.id):
                raise Illegal("somebody else has that name")
        room.change_club(lambda club: club.with_organiser(name))
        self.member = room.club.organiser
        room.arrive(self.member)

    @property
    def settings(self) -> Mapping[str, object]:
        """The settings that this member has changed."""
        return {} if self.member is None else self._me.settings

    def store_settings(self, changes: Mapping[str, object]) -> None:
        """Keep a member's changes to their settings, for whenever they come back."""
        member = self.member
        if member is not None:
            self._room.store.stage(lambda club: club.with_settings(member, changes))

    # What there is to see

    @property
    def club_name(self) -> str:
        return self._room.club.name

    @property
    def headless(self) -> bool:
        return self._room.headless

    @property
    def in_play(self) -> bool:
        return self._room.game_in_play is not None

    @property
    def watchers(self) -> int:
        return self._room.presence.watchers

    @property
    def set_up(self) -> Record | None:
        """The game in play or else the next, with no cards. None if that can't be played."""
        if game := self._room.game_in_play:
            return replace(game.record, hands=()).without_file_keys()
        return self._room.lobby.record

    @property
    def people(self) -> list[Person]:
        """Everybody who has a seat, in order, and then the other members."""
        room = self._room
        if self._people_as_of != room.changes.count:  # A page asks many times for each key.
            self._people = roster(room.club, room.presence, self.set_up, self.in_play)
            self._people_as_of = room.changes.count
        return self._people

    @property
    def members(self) -> list[Person]:
        """Every member, in the order in which they were invited."""
        by_id = {person.member: person for person in self.people}
        return [by_id[member.id] for member in self._room.club.members]

    @property
    def remarks(self) -> tuple[Remark, ...]:
        return self._room.chat.remarks_for(self.member)

    def say(self, text: str) -> Refusal | None:
        """Add a line of chat to everybody's log. Returns why not, if it wasn't added."""
        if self.needs_name:
            return "type your name first"
        try:
            wording = self._room.chat.accept_line(self._me, text, now())
        except Illegal as error:
            return str(error)
        if wording:
            self._room.remark(wording)
        return None

    # The lobby

    @property
    def plan(self) -> Plan:
        return self._room.club.plan

    @property
    def rule_sets(self) -> tuple[RuleSet, ...]:
        """The rules that the club has played by, latest first."""
        return self._room.club.rule_sets

    def last_rules_of(self, game: Game) -> RuleSet:
        return self._room.club.last_rules_of(game)

    @property
    def fault(self) -> str:
        """Why the next game can't be dealt as it stands, or "" if it can."""
        return self._room.lobby.fault

    @property
    def is_ready(self) -> bool:
        return self.member in self._room.presence.ready

    @property
    def sits_out(self) -> bool:
        return self.member in self._room.presence.sitting_out

    @property
    def awaited(self) -> list[Person]:
        """The others whom the next game is waiting for. A host waits only for those yet to come."""
        ids = {member.id for member in self._room.lobby.awaited} - {self.member}
        awaited = [person for person in self.people if person.member in ids]
        return [each for each in awaited if not each.is_here] if self.is_host else awaited

    @property
    def seconds_to_deal(self) -> int | None:
        """What is left of the countdown, if one is running."""
        deal_at = self._room.deal_at
        return None if deal_at is None else max(1, ceil(deal_at - now()))

    @property
    def games_put_aside(self) -> int:
        return len(self._room.club.put_aside)

    def set_ready(self, ready: bool) -> None:
        """Say whether the visitor is ready for the next game. Being ready is also sitting in."""
        room = self._room
        me = self._me
        room.refuse_during_play()
        if not me.name:
            raise Illegal("type your name first")
        if ready and self.sits_out and not self.is_host:
            self.set_sitting_out(me.id, False)
        if ready:
            room.presence.ready.add(me.id)
        else:
            room.presence.ready.discard(me.id)
        room.publish()

    def set_sitting_out(self, member: int, sits_out: bool) -> None:
        """Keep a member out of the next game, and out of any bot's seat, or let them in again."""
        room = self._room
        if member != self.member:
            self._must_choose()
        elif member in room.presence.benched:
            raise Illegal("the host has asked you to sit this one out")
        by_organiser = self.is_host and member != self.member
        room.presence.set_sitting_out(member, sits_out, by_organiser)
        room.publish()

    def choose(self, plan: Plan) -> None:
        """Set the next game up. With other rules, everybody must say again that they are ready."""
        self._must_choose()
        room = self._room
        room.refuse_during_play()
        if plan.rules != self.plan.rules:
            room.presence.ready.clear()
        room.change_club_anyway(lambda club: club.with_plan(plan))

    def deal(self) -> None:
        """Deal now to all who have seats, ready or not."""
        if not self.is_host:
            raise Illegal("only the host can do that")
        self._room.deal()

    def start_without_the_rest(self) -> None:
        """Deal now, with bots for those who are awaited. They can take over between hands."""
        self._must_choose()
        room = self._room
        room.refuse_during_play()
        if not (self.is_host or self.is_ready):
            raise Illegal("say that you are ready first")
        left_out = {each.member: each for each in self.awaited if each.member is not None}
        if not left_out:
            raise Illegal("the game is waiting for nobody")
        room.deal(without=left_out)
        # Somebody who is here but idle would hold up the second hand too.
        room.presence.sitting_out |= {member for member in left_out if left_out[member].is_here}
        room.publish()

    async def take_up(self, game: Summary) -> None:
        """Go on with one of the games that were put aside."""
        self._must_choose()
        await self.archive.take_up(game)

    # The table

    @property
    def _table(self) -> HostedGame | None:
        """The game that this visitor should be looking at, or None for the lobby."""
        room = self._room
        game = room.game
        if not (game and game.runner) or self.needs_name:
            return None
        if game.in_play:
            return game
        if game.seat_of(self.member, room.club) is not None:
            return game if self.member in room.presence.at_results else None
        return game if self._watched_game == room.game_number else None

    @property
    def place(self) -> tuple[int, int | None] | None:
        """The number of the game to show, with the visitor's seat in it, or None for the lobby."""
        game = self._table
        if game is None:
            return None
        return self._room.game_number, game.seat_of(self.member, self._room.club)

    def seats(self) -> Seats:
        """Return this visitor's seats at that game: an onlooker's, and any of their own."""
        game = self._table
        assert game
        own = game.seat_of(self.member, self._room.club)
        return {
            number: RoomSeat(self._room, game, self.member, number, self._is_slow_to_draw)
            for number in {None, own}
        }

    def leave_results(self, for_a_rematch: bool) -> None:
        """Go back to the lobby after a game. Asking for a rematch agrees only to the same rules."""
        room = self._room
        if room.game_in_play:
            raise Illegal("the game is not saved yet")
        self._watched_game = None
        if self.member is not None:
            room.presence.at_results.discard(self.member)
            same_rules = room.game and is_played_by(room.game.record, self.plan.rules)
            if for_a_rematch and same_rules and self.member not in room.presence.benched:
                self.set_ready(True)
        room.publish()

    async def put_aside(self) -> None:
        self._must_choose()
        await self._room.put_aside()

    # Stand-ins

    @property
    def is_warned(self) -> bool:
        """Whether a bot is about to stand in for this visitor."""
        return self.member in self._room.idle.warned

    @property
    def has_stand_in(self) -> bool:
        return self.member in self._room.presence.stand_ins

    def note_activity(self) -> bool:
        """Note a key or a click. Returns whether it ended a stand-in, or the warning of one."""
        return self.member is not None and self._room.note_activity(self.member)

    @property
    def idlers(self) -> list[str] | None:
        """The others who are here and are holding play up, or None if who they are is a secret."""
        game = self._room.game_in_play
        if game and game.runner and game.runner.has_open_offer:
            return None
        return [member.shown_name for member in self._idle_members()]

    def _idle_members(self) -> list[Member]:
        room = self._room
        others = [member for member in room.awaited() if member.id != self.member]
        return [member for member in others if room.presence.is_here(member.id)]

    def warn_idlers(self) -> None:
        """Warn those who are holding play up. A bot stands in for any who then presses no key."""
        if not self.is_member:
            raise Illegal(ONLY_WATCHING)
        who = listing(self.idlers or ["whoever hasn't answered"])
        for member in self._idle_members():
            self._room.idle.warn(member.id, now())
        unless = f"unless they are back in {WARNING_SECONDS} s"
        self._room.remark(Wording(f"A bot will stand in for {who}, {unless}."))

    def set_stand_in(self, member: int, wanted: bool) -> None:
        """Have a bot play for somebody who is away, until they are back, or stop it doing so."""
        room = self._room
        if not self.is_member:
            raise Illegal(ONLY_WATCHING)
        absent = room.club.member(member)
        if wanted and room.presence.is_here(member):
            raise Illegal(f"{absent.shown_name} is here")
        room.set_stand_in(absent, wanted)

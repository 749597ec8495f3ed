"""All that a club keeps from one evening to the next. A change returns a new `Club`."""

import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Self

from kcorner.clubs.addresses import LOOPBACK, guess_address, is_loopback, is_private, url_authority
from kcorner.clubs.codes import new_code, same_code
from kcorner.clubs.names import checked_persons_name, name_key, public_name
from kcorner.clubs.plan import Plan, is_played_by, preset_rules, rules_of
from kcorner.core.errors import Illegal
from kcorner.core.game import Game
from kcorner.core.record import HUMAN, Player, Record
from kcorner.games.catalog import GAMES, find_game
from kcorner.storage import paths
from kcorner.storage.rulesets import RuleSet
from kcorner.storage.saves.notes import Memo
from kcorner.storage.saves.provenance import MEMBER_ID, members_of, own_seat

USUAL_PORT = 2222
_PAGE_PORT_OFFSET = 6000  # Tables that differ in their `ssh` ports then differ in these too.
_HIGHEST_PORT = 65_535
CLUB_ANSWER_TIME = 10
"""Seconds after which silence passes a buy in a named club, unless its organiser says otherwise."""
WATCH = -1
"""What the watchers' code admits to, in place of a member's id."""


@dataclass(frozen=True)
class Member:
    """A person who has been invited. One who was removed stays listed, for their results."""

    id: int  # From 1. Game files name a member by it.
    name: str = ""  # Empty until they give one.
    code: str = field(default_factory=new_code)  # Empty once they are removed.
    successor: int | None = None  # Who got their seat, when it was revoked at a nameless table.
    settings: Mapping[str, object] = field(default_factory=dict)  # Those that they have changed.
    memo: Memo = field(default_factory=dict)  # The part of a seat's memo that outlasts a game.

    @property
    def shown_name(self) -> str:
        return self.name or f"Guest {self.id}"

    @property
    def player(self) -> Player:
        """The member as a game's record has them."""
        return Player(self.shown_name, HUMAN, {MEMBER_ID: self.id})


def _new_file() -> Path:
    return paths.hosting_dir() / f"{os.urandom(6).hex()}.json"


@dataclass(frozen=True)
class Club:
    """A table that lasts. A method that refuses a change raises Illegal."""

    file: Path = field(default_factory=_new_file)
    name: str = ""
    roll: tuple[Member, ...] = ()
    """Everybody who is or has been a member."""
    organiser: int | None = None
    """The member who plays at the host's own window."""
    watch_code: str = field(default_factory=new_code)
    listen: str = LOOPBACK
    port: int = USUAL_PORT
    address: str = ""
    """The name to print in `ssh` lines and links, or "" to guess one."""
    has_page: bool = True
    web_port: int | None = None
    """The page's port, once it has been given one or has got one."""
    url: str = ""
    """The address of a tunnel or a proxy that leads to the page, or "" if there is none."""
    hints: bool = True
    chosen_answer_time: int | None = None
    turn_time: int = 0
    """Seconds after which a bot stands in for somebody who is idle; 0 for never."""
    games: tuple[str, ...] = ()
    """The real paths of its games. The last is the one that was on the table most recently."""
    put_aside: tuple[str, ...] = ()
    """Those of the games that wait to be taken up again."""
    plan: Plan = field(default_factory=lambda: Plan.usual(find_game(GAMES[0])))
    rule_sets: tuple[RuleSet, ...] = ()
    """The named rules that it has chosen, and each game's last nameless ones. Latest first."""

    @property
    def id(self) -> str:
        return self.file.stem

    @property
    def answer_time(self) -> int:
        """Seconds after which silence passes a buy or a call; 0 for never."""
        if self.chosen_answer_time is None:
            return CLUB_ANSWER_TIME if self.name else 0
        return self.chosen_answer_time

    # Members

    @property
    def members(self) -> list[Member]:
        """Everybody whose invitation holds."""
        return [member for member in self.roll if member.code]

    @property
    def next_id(self) -> int:
        return max((member.id for member in self.roll), default=0) + 1

    def member(self, member_id: int) -> Member:
        """Return the member with that id. An unknown one counts as removed."""
        found = (member for member in self.roll if member.id == member_id)
        return next(found, None) or Member(member_id, code="")

    def holder_of(self, member_id: int) -> Member:
        """Return whoever now holds the seats that were that member's."""
        member = self.member(member_id)
        return member if member.successor is None else self.holder_of(member.successor)

    def named(self, name: str) -> Member | None:
        """Return the member who has that name, or one that looks like it."""
        key = name_key(name)
        return next((each for each in self.members if name_key(each.shown_name) == key), None)

    def with_member(self, member: Member) -> Self:
        """Return the club with that member added, or in the place of the one with their id."""
        by_id = {each.id: each for each in (*self.roll, member)}
        return replace(self, roll=tuple(by_id.values()))

    def invite(self, name: str) -> Self:
        """Add a member, unless there is one of that name. A removed one gets their place back."""
        name = checked_persons_name(name)
        if self.named(name):
            return self
        for former in self.roll:
            if name_key(former.name) == name_key(name) and former.successor is None:
                return self.with_member(replace(former, name=name, code=new_code()))
        return self.with_member(Member(self.next_id, name))

    def invite_guest(self) -> Self:
        """Add a member who will give their own name."""
        return self.with_member(Member(self.next_id))

    def with_organiser(self, name: str) -> Self:
        """Make the member of that name the organiser, inviting them if need be."""
        club = self.invite(name)
        member = club.named(name)
        assert member
        return replace(club, organiser=member.id)

    def rename(self, member_id: int, name: str) -> Self:
        name = checked_persons_name(name)
        member = self.member(member_id)
        if name_key(name) != name_key(member.name):
            if self.named(name):
                raise Illegal("somebody else has that name")
            # The standings go by name. Only a newcomer can be that former member, come back.
            if member.name and any(name_key(each.name) == name_key(name) for each in self.roll):
                raise Illegal("a former member has that name, and results under it")
        return self.with_member(replace(member, name=name))

    def with_settings(self, member_id: int, changes: Mapping[str, object]) -> Self:
        member = self.member(member_id)
        return self.with_member(replace(member, settings={**member.settings, **changes}))

    def with_memo(self, member_id: int, memo: Memo) -> Self:
        return self.with_member(replace(self.member(member_id), memo=memo))

    def remove(self, member_id: int) -> Self:
        """End a member's invitation."""
        return self.with_member(replace(self.member(member_id), code=""))

    def revoke(self, member_id: int) -> Self:
        """Replace the code of a member, or of WATCH.

        At a table with no name the new line may be for somebody else, so it is a new member's.
        """
        if member_id == WATCH:
            return replace(self, watch_code=new_code())
        member = self.member(member_id)
        if self.name or member_id == self.organiser or not member.name:
            return self.with_member(replace(member, code=new_code()))
        successor = Member(self.next_id)
        seats = dict(self.plan.last_seats)
        if member_id in seats:
            seats[successor.id] = seats.pop(member_id)
        club = replace(self, plan=self.plan._replace(last_seats=seats))
        club = club.with_member(replace(member, code="", successor=successor.id))
        return club.with_member(successor)

    def with_people_of(self, record: Record) -> Self:
        """Make a member of each person in a game, and give any who lacks a name the game's.

        A table with no name and no organiser also takes the game's host for that.
        """
        club = self
        for seat, member_id in members_of(record).items():
            if not any(member.id == member_id for member in club.roll):
                club = club.with_member(Member(member_id))
            if not club.member(member_id).name:
                with suppress(Illegal):  # They will be asked for one.
                    club = club.rename(member_id, public_name(record.players[seat], seat))
            is_host = seat == own_seat(record) and club.member(member_id).code
            if is_host and club.organiser is None and not club.name:
                club = replace(club, organiser=member_id)
        return club

    # Codes

    def code_of(self, member_id: int) -> str:
        """Return the code of a member, or of WATCH."""
        return self.watch_code if member_id == WATCH else self.member(member_id).code

    def admits(self, code: str) -> int | None:
        """Return the id of the member whose code that is, or WATCH, or None if it is wrong."""
        ids = [WATCH, *(member.id for member in self.members)]
        matches = [each for each in ids if same_code(code, self.code_of(each))]
        return matches[0] if matches else None

    @cached_property
    def shown_address(self) -> str:
        return self.address or guess_address(self.listen)

    def advice_on_address(self) -> str:
        """Return a sentence on whom the lines won't work for, or "" if anybody can use them."""
        address = self.shown_address
        if is_loopback(self.listen) and not self.address:
            return "Only this computer, or a tunnel to it, can reach the table."
        if is_private(address):
            return f"{address} works only on this network."
        return ""

    def line(self, member_id: int) -> str:
        """Return the `ssh` command that a member pastes, or that WATCH does."""
        return f"ssh -p {self.port} {self.code_of(member_id)}@{self.shown_address}"

    @property
    def page_port(self) -> int:
        """The page's port, or else the one that it will try first, which is 0 for any."""
        if self.web_port is not None:
            return self.web_port
        usual = self.port + _PAGE_PORT_OFFSET
        return usual if self.port and usual <= _HIGHEST_PORT else 0

    def link(self, member_id: int) -> str | None:
        """Return the link that a member opens, or that WATCH does, or None if there is no page.

        The code is its fragment, which a browser keeps out of every request and log.
        """
        if not self.has_page:
            return None
        page = self.url or f"http://{url_authority(self.shown_address, self.page_port)}/"
        return f"{page}#{self.code_of(member_id)}"

    def invitation(self, member_id: int) -> list[str]:
        """Return the line, and then any link."""
        return [way for way in (self.line(member_id), self.link(member_id)) if way]

    @property
    def links_need_https(self) -> bool:
        """Whether the links name an address on the internet, from where they will be refused."""
        address = self.shown_address
        return self.has_page and not (self.url or is_private(address) or is_loopback(address))

    # Games

    def last_rules_of(self, game: Game) -> RuleSet:
        """Return the rules that the club last chose for a game, or else its usual ones."""
        return next((each for each in self.rule_sets if each.game is game), preset_rules(game))

    def with_plan(self, plan: Plan) -> Self:
        """Set the next game up, and remember its rules."""
        rules = plan.rules

        def is_replaced(other: RuleSet) -> bool:
            return other.game is rules.game and other.name.lower() == rules.name.lower()

        others = [other for other in self.rule_sets if not is_replaced(other)]
        return replace(self, plan=plan, rule_sets=(rules, *others))

    def with_game(self, path: Path, record: Record) -> Self:
        """Note that a game is on the table, and make the next one a rematch of it."""
        plan = self.plan
        if not is_played_by(record, plan.rules):
            plan = Plan.like(record, rules_of(record, self.rule_sets))
        seats = {self.holder_of(member).id: seat for seat, member in members_of(record).items()}
        club = self.with_plan(plan._replace(last_seats=seats))
        others = [game for game in self.games if game != str(path)]
        return replace(club.forget_put_aside(path), games=(*others, str(path)))

    def with_put_aside(self, path: Path) -> Self:
        """Note that an unfinished game has left the table, to be taken up later."""
        club = self.forget_put_aside(path)
        games = club.games if str(path) in club.games else (*club.games, str(path))
        return replace(club, games=games, put_aside=(*club.put_aside, str(path)))

    def forget_put_aside(self, path: Path) -> Self:
        # They are told apart by name, which a move of the data folder doesn't change.
        others = [game for game in self.put_aside if Path(game).name != path.name]
        return replace(self, put_aside=tuple(others))

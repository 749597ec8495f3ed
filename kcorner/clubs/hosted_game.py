"""One of a club's games while it is on the table: its file, and which member has which seat."""

from dataclasses import replace
from pathlib import Path

from kcorner.clubs.chat import LogPosition
from kcorner.clubs.club import Club, Member
from kcorner.clubs.names import name_key, public_name
from kcorner.clubs.presence import Presence
from kcorner.clubs.room_runner import Company, RoomRunner
from kcorner.core.record import RULES_NAME, Player, Record
from kcorner.live.autosave import Autosave
from kcorner.live.session import Session
from kcorner.storage import paths
from kcorner.storage.files import failure_reason, make_private, real_path
from kcorner.storage.saves.hosted import HostingMark
from kcorner.storage.saves.provenance import (
    CLUB_ID,
    JOINED_AT,
    MEMBER_ID,
    club_of,
    members_of,
    original_id,
    outside_any_club,
    with_own_seat,
)
from kcorner.storage.saves.rescues import Version, is_copy_of
from kcorner.storage.tomlfile import SUFFIX


def with_member_ids(record: Record, club: Club) -> Record:
    """Return a game that names the club, and a different member for each person."""
    taken: set[int] = set()
    free_id = max([club.next_id - 1, *members_of(record).values()]) + 1
    for seat, member_id in members_of(record).items():
        player = record.players[seat]
        added_by_hand = club_of(record) == club.id and MEMBER_ID not in player.extras
        if member_id in taken or member_id < 1 or added_by_hand:
            member_id = free_id
            free_id += 1
        taken.add(member_id)
        extras = {**player.extras, MEMBER_ID: member_id}
        record = record.with_player(seat, player._replace(extras=extras))
    return replace(record, extras={**record.extras, CLUB_ID: club.id})


class HostedGame:
    """A game on the table. Until `start` it is only a set-up, which the lobby may change."""

    def __init__(self, session: Session) -> None:
        assert session.file
        self.session = session
        self.autosave = Autosave(session)
        self.runner: RoomRunner | None = None
        self.closed = False
        """Whether its file has been let go. Screens may still be showing its result."""
        self._mark: HostingMark | None = None

    @property
    def path(self) -> Path:
        """The real path of its file, which a rescue changes."""
        return real_path(self.autosave.path)

    @property
    def record(self) -> Record:
        """The game as far as screens have been shown it."""
        return self.runner.published.record if self.runner else self.session.record

    @property
    def in_play(self) -> bool:
        return self.runner is not None and not self.closed

    def holders(self, club: Club) -> dict[int, Member]:
        """Return the member who holds each person's seat."""
        return {seat: club.holder_of(member) for seat, member in members_of(self.record).items()}

    def seat_of(self, member: int | None, club: Club) -> int | None:
        seats = (seat for seat, holder in self.holders(club).items() if holder.id == member)
        return next(seats, None)

    def log_position(self) -> LogPosition:
        """Return how far the published log has got. It is as long for every seat."""
        if not self.runner:
            return LogPosition(hand=0, lines=0)
        update = self.runner.update_for(None)
        lines = update.record.game.narrate(update.view, update.record.names)
        return LogPosition(update.number, len(lines))

    # Before the deal

    def set_up(self, wanted: Record, club: Club, host: int | None) -> None:
        """Give the game the lobby's rules and players, keeping the rest of its file."""
        old = self.session.record
        new = replace(wanted, started=old.started, practice=old.practice, extras=old.extras)
        if old.game is new.game and len(old.players) == len(new.players):
            pairs = zip(outside_any_club(old.players), new.players, strict=True)
            players = [each._replace(extras={**was.extras, **each.extras}) for was, each in pairs]
            new = replace(new, players=tuple(players), opening=old.opening)
        if (new.game, new.chosen, new.players) != (old.game, old.chosen, old.players):
            self.session.record = new
            self.mark_host(club, host)
            self.autosave.attempt(self.session.save)

    def mark_host(self, club: Club, host: int | None) -> None:
        """Note in the game which seat is the host's, if any is."""
        self.session.record = with_own_seat(self.session.record, self.seat_of(host, club))

    def protect(self) -> list[str]:
        """Keep other users and other windows away from the game. Returns any warning."""
        # A save may fail, and the file that a copy leaves behind holds the same cards.
        original = paths.saves_dir() / f"{original_id(self.path, self.record)}{SUFFIX}"
        if is_copy_of(Version(self.path, self.record), original):
            make_private(original)
        make_private(self.path)
        try:
            self._mark = HostingMark(self.path)
        except OSError as error:
            reason = failure_reason(error)
            return [f"Other windows can't be told that this game is being hosted: {reason}."]
        return []

    def start(self, pace: str, rules_name: str) -> None:
        """Deal, or go on from where the game stands."""
        record = self.session.record
        if rules_name:
            self.session.record = replace(record, extras={RULES_NAME: rules_name, **record.extras})
        self.runner = RoomRunner(self.session, pace)
        self.autosave = self.runner.autosave

    def close(self) -> None:
        """Let go of the file, rescuing any unsaved moves."""
        self.closed = True
        self.autosave.close()
        self.unprotect()

    def unprotect(self) -> None:
        if self._mark:
            self._mark.remove()
        self._mark = None

    # Coming and going

    def latecomers(self, club: Club, presence: Presence) -> dict[int, Member]:
        """Return who will take which bot's seat at the next deal."""
        record = self.record
        game = record.game
        last_hand = game.session_length(record.rules)
        if record.finished or (record.current_hand and record.current_hand.number == last_hand):
            return {}
        free = [s for s in game.dealt_in(record.rules, record.standing) if s not in record.humans]
        seated = {holder.id for holder in self.holders(club).values()}
        # Whoever came first keeps the seat that they were promised.
        promised = {}
        for member in map(club.member, presence.screens):
            wants_seat = member.id not in presence.sitting_out
            if free and wants_seat and member.name and member.code and member.id not in seated:
                namesakes = [s for s in free if name_key(record.names[s]) == name_key(member.name)]
                seat = (namesakes or free)[0]
                free.remove(seat)
                promised[seat] = member
        return promised

    def company(self, club: Club, presence: Presence, host: int | None) -> Company:
        """Return what the runner should know of the people."""
        holders = self.holders(club)
        latecomers = self.latecomers(club, presence)
        stand_ins = [
            seat
            for seat, member in holders.items()
            if member.id in presence.stand_ins or not member.code
        ]
        own_seats = (seat for seat, member in (holders | latecomers).items() if member.id == host)
        return Company(
            anybody_here=presence.screens.total() > 0,
            stand_ins=frozenset(stand_ins),
            renamed={} if self.record.finished else self._renamed(holders),
            latecomers={seat: member.player for seat, member in latecomers.items()},
            own_seat=next(own_seats, None),
            answer_time=club.answer_time,
        )

    def _renamed(self, holders: dict[int, Member]) -> dict[int, Player]:
        """Return the player for each seat whose member, or whose member's name, has changed."""
        changed = {}
        for seat, member in holders.items():
            player = self.session.record.players[seat]
            has_new_name = member.name != public_name(player, seat)
            is_successor = player.extras.get(MEMBER_ID) != member.id
            if not (member.name and (has_new_name or is_successor)):
                continue
            extras = {**player.extras, MEMBER_ID: member.id}
            if is_successor and name_key(member.name) != name_key(player.name):
                extras[JOINED_AT] = self.record.standing.played + 1
            changed[seat] = player._replace(name=member.name, extras=extras)
        return changed

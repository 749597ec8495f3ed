"""Making the room for a new table, a saved game or a named club."""

import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from kcorner.clubs.club import Club, Member
from kcorner.clubs.hosted_game import with_member_ids
from kcorner.clubs.plan import Plan, rules_of
from kcorner.clubs.reopening import last_game
from kcorner.clubs.room import Room
from kcorner.clubs.store import ClubStore, refuse_if_open
from kcorner.core.record import Record
from kcorner.live.session import Session
from kcorner.storage.files import real_path
from kcorner.storage.rulesets import RuleSet, saved_sets
from kcorner.storage.saves import BadFile, GameFile, load
from kcorner.storage.saves.provenance import with_own_seat
from kcorner.storage.saves.rescues import Version, is_copy_of


class Host(NamedTuple):
    """How a room is to be run."""

    pace: str
    headless: bool
    seed: int | None = None
    rules: RuleSet | None = None  # The rule set that was asked for by name, if one was.


def with_guests(record: Record, own: int | None, guests: Iterable[int], host_name: str) -> Record:
    """Return the same set-up with guests in those seats, and the host in their `own`, if any."""
    for seat in guests:
        record = record.with_player(seat, Member(seat + 1).player)
    if own is not None:
        record = record.with_player(own, Member(own + 1, host_name).player)
    return with_own_seat(record, own)


def new_table(record: Record, host: Host) -> Room:
    """Open a table with no name, for a set-up that `with_guests` made."""
    return room_for_game(
        ClubStore(Club()), Session(record, GameFile.create(record), host.seed), host
    )


def room_for_game(store: ClubStore, session: Session, host: Host) -> Room:
    """Open a club with that game on its table. Any other that it was playing is put aside."""
    assert session.file
    refuse_if_open(store.club)
    record = with_member_ids(session.record, store.club)
    if host.headless:
        record = with_own_seat(record, None)
    session.record = record
    if host.headless and not store.club.name:  # Everybody who has been a guest there stays one.
        store.stage(lambda club: replace(club, organiser=None))
    store.stage(lambda club: club.with_people_of(record))
    if not (record.hands and store.club.rule_sets):
        _plan_like(store, record, host)
    other = _unfinished_game(store.club, [])
    if other and not _is_same_game(other, session):
        store.stage(lambda club: club.with_put_aside(real_path(other)))
    return Room(store, host.pace, host.headless, session)


def room_for_club(store: ClubStore, host: Host, next_game: Record | None = None) -> Room:
    """Open a named club at its unfinished game, or else its lobby. `next_game` puts that aside."""
    refuse_if_open(store.club)
    warnings: list[str] = []
    unfinished = _unfinished_game(store.club, warnings)
    session = None
    if next_game:
        _plan_like(store, next_game, host)
        if unfinished:
            store.stage(lambda club: club.with_put_aside(real_path(unfinished)))
            warnings.append("The unfinished game has been put aside. The lobby can take it up.")
    elif unfinished:
        file, record = GameFile.open(unfinished)
        session = Session(record, file)
    room = Room(store, host.pace, host.headless, session, host.seed)
    room.warnings += warnings
    return room


def _plan_like(store: ClubStore, record: Record, host: Host) -> None:
    """Set the next game up like that one, with its rules under their name if they have one."""
    asked_for = [host.rules] if host.rules else []
    saved, _ = saved_sets()
    # A set that changes nothing would rename its preset unasked.
    known = [*asked_for, *store.club.rule_sets, *(rules for rules in saved if rules.changed)]
    plan = Plan.like(record, rules_of(record, known))
    store.stage(lambda club: club.with_plan(plan._replace(last_seats=club.plan.last_seats)))


def _unfinished_game(club: Club, warnings: list[str]) -> Path | None:
    """Return the file of the game that the club was in the middle of, adding any warning."""
    path = last_game(club)
    if path is None or not os.path.exists(path):
        return None
    try:
        record = load(path)
    except BadFile as error:
        warnings.append(f"The last game can't go on: {error}")
        return None
    return path if record.hands and not record.finished else None


def _is_same_game(other: Path, session: Session) -> bool:
    """Return whether a file is the session's own, or the one of which it is a copy."""
    assert session.file
    version = Version(session.file.path, session.record)
    return real_path(other) == real_path(version.path) or is_copy_of(version, other)

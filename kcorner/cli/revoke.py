"""The `revoke` command: replace the code of a seat, or of the watchers."""

import argparse

from kcorner.cli.club import print_invitation
from kcorner.cli.common import UsageError, print_json
from kcorner.clubs.club import WATCH, Club
from kcorner.clubs.folder import listed_clubs
from kcorner.clubs.reopening import club_of_game, where_now
from kcorner.clubs.store import ClubStore, NotSaved, existing_club
from kcorner.core.record import Record
from kcorner.core.text import listing
from kcorner.storage.saves import BadFile, SaveFailed, find, load_good_part
from kcorner.storage.saves.hosted import hosted_among
from kcorner.storage.saves.provenance import members_of


def _open_club() -> ClubStore:
    """Return the one club that is open. Raises UsageError if there are none or several."""
    open_now = hosted_among(club.file for club in listed_clubs())
    if not open_now:
        raise UsageError("no game is being hosted; name one")
    if len(open_now) > 1:
        raise UsageError("several games are being hosted; name one")
    return ClubStore.read(open_now.pop())


def _club_and_game(args: argparse.Namespace) -> tuple[ClubStore, Record | None]:
    """Return the club that is meant, and the game whose seats --seat counts."""
    if args.file and args.club is not None:
        raise UsageError("give either GAME or --club")
    if args.file:
        path = find(args.file)
        record = load_good_part(path)
        if store := club_of_game(path, record):
            return store, record
        raise BadFile(path, "it has not been hosted, so it has no codes")
    store = _open_club() if args.club is None else existing_club(args.club)
    games = store.club.games
    return store, load_good_part(where_now(games[-1])) if games else None


def _member_in(seat: int, club: Club, record: Record | None) -> int:
    """Return the id of the member who holds a seat, which counts from 1. Raises UsageError."""
    if record:
        members = members_of(record)
    else:  # The game's file is gone, or damaged.
        members = {seat: member for member, seat in club.plan.last_seats.items()}
        members = members or {member.id - 1: member.id for member in club.roll if not club.name}
    holders = {number + 1: club.holder_of(member) for number, member in members.items()}
    with_codes = [number for number, holder in holders.items() if holder.code]
    if seat not in with_codes:
        others = f"--seat can be {listing(with_codes, 'or')}" if with_codes else "no seat has one"
        raise UsageError(f"seat {seat} has no code; {others}")
    return holders[seat].id


def run(args: argparse.Namespace) -> int:
    """Store a new code and print it. An open table closes the old one's links within a second."""
    names_seat = args.seat is not None
    if names_seat == args.watch:  # Both were given, or neither.
        raise UsageError("give either --seat N or --watch")
    store, record = _club_and_game(args)
    member = WATCH if args.watch else _member_in(args.seat, store.club, record)
    if record:  # A file in format 1 leaves the names to its game.
        store.stage(lambda club: club.with_people_of(record))
    try:
        store.change(lambda club: club.revoke(member))
    except NotSaved as error:
        raise SaveFailed(f"not revoked, as {error}") from None
    club = store.club
    holder = WATCH if args.watch else club.holder_of(member).id
    if args.json:
        print_json({"seat": args.seat, "code": club.code_of(holder)})
    else:
        print("The old code is revoked. The new invitation is:")
        print_invitation(club, holder)
    return 0

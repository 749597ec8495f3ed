"""The `host` command: open a table or a club for friends, in this window or with no screen."""

import argparse
from dataclasses import replace

from kcorner.cli.common import UsageError, load_played
from kcorner.cli.game_flags import DEFAULT_SEATS, named_rule_set, new_record
from kcorner.cli.screens import require_terminal, show
from kcorner.clubs.addresses import checked_address
from kcorner.clubs.names import checked_name, guess_host_name, name_key
from kcorner.clubs.opening import Host, new_table, room_for_club, room_for_game, with_guests
from kcorner.clubs.reopening import find_table
from kcorner.clubs.room import Room
from kcorner.clubs.store import ClubStore, Edit, find_club, found_or_new, with_name
from kcorner.core.errors import Illegal
from kcorner.core.record import Record
from kcorner.core.text import quote
from kcorner.live.session import Session
from kcorner.storage.saves import GameFile, find
from kcorner.storage.saves.hosted import refuse_if_hosted
from kcorner.storage.settings import load_settings

_NEW_GAME_FLAGS = ("game", "rules", "rule", "players", "guests", "level", "seed")


def run(args: argparse.Namespace) -> int:
    """Host until it is stopped, and return the exit status."""
    if args.json and not args.headless:
        raise UsageError("--json goes with --headless")
    if not args.headless:
        require_terminal()
    options = _options(args)
    room = _make_room(args)
    room.store.stage(options)
    if not args.headless:
        return show(room, args)
    from kcorner.cli.headless import run_headless  # It imports the server, which is slow.

    return run_headless(room, args.json)


def _options(args: argparse.Namespace) -> Edit:
    """Return the edit by which the flags that were given override what the club had last time."""
    try:
        address = None if args.address is None else checked_address(args.address)
    except Illegal as error:
        raise UsageError(f"--address: {error}") from None
    flags = {
        "listen": args.listen,
        "port": args.port,
        "address": address,
        "hints": args.hints,
        "chosen_answer_time": args.answer_time,
        "turn_time": args.turn_time,
    }
    given = {field: value for field, value in flags.items() if value is not None}
    return lambda club: replace(club, **given)


def _make_room(args: argparse.Namespace) -> Room:
    if args.club is not None:
        try:
            checked_name(args.club)
        except Illegal as error:
            raise UsageError(f"--club: {error}") from None
    host = Host(args.pace or load_settings()[0].pace, args.headless, args.seed)
    game_flags = [flag for flag in _NEW_GAME_FLAGS if getattr(args, flag) not in (None, [])]
    if args.file and game_flags:
        raise UsageError(f"--{game_flags[0]} is for a new session, so it can't go with a GAME")
    if args.file:
        return _reopen(args, host)
    if args.club is not None and not game_flags:
        return room_for_club(found_or_new(args.club), host)
    record = _new_record(args)
    if named := named_rule_set(args):
        _, rules = named
        host = host._replace(rules=rules)
    if args.club is None:
        return new_table(record, host)
    return room_for_club(found_or_new(args.club), host, record)


def _new_record(args: argparse.Namespace) -> Record:
    """Set a game up with the host in the first seat, unless headless, and the guests next."""
    guests = args.guests or 1
    own_seat = None if args.headless else 0
    first_guest = 0 if args.headless else 1
    people = first_guest + guests
    args.players = args.players or max(DEFAULT_SEATS, people)
    if people > args.players:
        beside = "" if args.headless else " beside you"
        raise UsageError(f"{args.players} players leave no room for {guests} guests{beside}")
    return with_guests(new_record(args), own_seat, range(first_guest, people), guess_host_name())


def _reopen(args: argparse.Namespace, host: Host) -> Room:
    """Return the room for a saved game, at its own club if it has one."""
    path, store, warnings = find_table(find(args.file))
    refuse_if_hosted(path)
    if args.club is not None:
        _give_name(store, args.club)
    if load_played(path).finished and store.club.name:
        room = room_for_club(store, host)
    else:
        file, record = GameFile.open(path)
        room = room_for_game(store, Session(record, file), host)
    room.warnings += warnings
    return room


def _give_name(store: ClubStore, name: str) -> None:
    """Make a game's nameless table a club of that name, unless it is that club already."""
    current = store.club.name
    if name_key(current) == name_key(name):
        return
    if current:
        raise UsageError(f"that game is {quote(current)}'s, and not {quote(name)}'s")
    if find_club(name):
        raise UsageError(f"there is a club called {quote(name)} already, and that game isn't its")
    store.stage(with_name(name))

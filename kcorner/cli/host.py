"""The `host` command: open a table or a club for friends, in this window or with no screen."""

import argparse
from collections.abc import Callable
from dataclasses import replace

from kcorner.cli.common import UsageError, load_played
from kcorner.cli.game_flags import DEFAULT_SEATS, chosen_game, named_rule_set, new_record
from kcorner.cli.screens import require_terminal, show
from kcorner.clubs.addresses import checked_address, checked_url
from kcorner.clubs.club import Club
from kcorner.clubs.names import checked_name, guess_host_name, name_key
from kcorner.clubs.opening import Host, new_table, room_for_club, room_for_game, with_guests
from kcorner.clubs.reopening import find_table
from kcorner.clubs.room import Room
from kcorner.clubs.store import ClubStore, Edit, find_club, found_or_new, with_name
from kcorner.core.errors import Illegal
from kcorner.core.options import spell
from kcorner.core.record import Record
from kcorner.core.text import quote
from kcorner.games.catalog import find_game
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


def _checked(flag: str, typed: str | None, check: Callable[[str], str]) -> str | None:
    """Return a flag's value as `check` tidies it, or None if it wasn't given."""
    try:
        return None if typed is None else check(typed)
    except Illegal as error:
        raise UsageError(f"{flag}: {error}") from None


def _options(args: argparse.Namespace) -> Edit:
    """Return the edit by which the flags that were given override what the club had last time."""
    asks_for_page = args.web_port is not None or bool(args.url)
    if asks_for_page and args.web is False:
        raise UsageError("--no-web can't go with --web-port or --url")
    flags = {
        "listen": args.listen,
        "port": args.port,
        "address": _checked("--address", args.address, checked_address),
        "has_page": True if asks_for_page else args.web,
        "web_port": args.web_port,
        "url": _checked("--url", args.url, checked_url),
        "hints": args.hints,
        "chosen_answer_time": args.answer_time,
        "turn_time": args.turn_time,
    }
    given = {field: value for field, value in flags.items() if value is not None}
    return lambda club: replace(club, **given)


def _make_room(args: argparse.Namespace) -> Room:
    _checked("--club", args.club, checked_name)
    host = Host(args.pace or load_settings()[0].pace, args.headless, args.seed)
    game_flags = [flag for flag in _NEW_GAME_FLAGS if getattr(args, flag) not in (None, [])]
    if args.file and game_flags:
        raise UsageError(f"--{game_flags[0]} is for a new session, so it can't go with a GAME")
    if args.file:
        return _reopen(args, host)
    store = None if args.club is None else found_or_new(args.club)
    if store and not game_flags:
        return room_for_club(store, host)
    chosen_game(args)  # This refuses an unknown game as bad usage.
    if named := named_rule_set(args):
        _, rules = named
        host = host._replace(rules=rules)
    if store is None:
        return new_table(_new_record(args), host)
    _fill_in_flags(args, store.club)
    return room_for_club(store, host, _new_record(args))


def _fill_in_flags(args: argparse.Namespace, club: Club) -> None:
    """Give each flag of a new game that was left out the value that the club had last."""
    if args.rules is not None:
        return
    game = club.plan.rules.game if args.game is None else find_game(chosen_game(args))
    plan = club.plan.with_rules(club.last_rules_of(game))
    args.game = game.KEY
    args.rules = plan.rules.preset
    args.rule = [
        *(f"{key}={spell(value)}" for key, value in plan.rules.changed.items()),
        *args.rule,
    ]
    args.level = args.level or plan.bots[-1].level
    if not args.guests:
        args.players = args.players or len(plan.bots)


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
    if load_played(path).finished and store.club.name and store.club.rule_sets:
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

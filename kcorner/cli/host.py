"""The `host` command: open a table for friends, in this window or with no screen."""

import argparse
import asyncio
import json
import signal
import sys
from dataclasses import replace

from kcorner.cli.common import UsageError, load_played
from kcorner.cli.game_flags import DEFAULT_SEATS, new_record
from kcorner.cli.output import complain
from kcorner.cli.screens import require_terminal, show
from kcorner.clubs.invitations import LOOPBACK, WATCH, Invitations
from kcorner.clubs.presence import guess_host_name, with_guests
from kcorner.clubs.reopening import find_table
from kcorner.clubs.room import Room
from kcorner.core.errors import Illegal
from kcorner.live.session import Session
from kcorner.storage.saves import GameFile, find
from kcorner.storage.saves.folder import as_argument
from kcorner.storage.saves.hosted import refuse_if_hosted
from kcorner.storage.settings import load_settings

_NEW_GAME_FLAGS = ("game", "rules", "rule", "players", "guests", "level", "seed")


def run(args: argparse.Namespace) -> int:
    """Host a new or a saved game until it is stopped, and return the exit status."""
    if args.json and not args.headless:
        raise UsageError("--json goes with --headless")
    if args.headless:
        return _run_headless(_make_room(args), args.json)
    require_terminal()
    return show(_make_room(args), args)


def _make_room(args: argparse.Namespace) -> Room:
    if args.file:
        session, invitations, warnings = _reopen(args)
    else:
        session = _new_session(args)
        invitations = Invitations()
        warnings = []
    _apply_flags(args, invitations)
    pace = args.pace
    if not pace:
        settings, _ = load_settings()
        pace = settings.pace
    room = Room(session, invitations, pace, args.headless)
    room.warnings += warnings
    return room


def _new_session(args: argparse.Namespace) -> Session:
    """Set a game up with the host in the first seat, unless headless, and the guests next."""
    guests = args.guests or 1
    own_seat = None if args.headless else 0
    first_guest = 0 if args.headless else 1
    people = first_guest + guests
    args.players = args.players or max(DEFAULT_SEATS, people)
    if people > args.players:
        beside = "" if args.headless else " beside you"
        raise UsageError(f"{args.players} players leave no room for {guests} guests{beside}")
    record = with_guests(new_record(args), own_seat, range(first_guest, people), guess_host_name())
    return Session(record, GameFile.create(record), args.seed)


def _reopen(args: argparse.Namespace) -> tuple[Session, Invitations, list[str]]:
    """Return a saved game's session, its table's invitations, and any warnings for the host."""
    for flag in _NEW_GAME_FLAGS:
        if getattr(args, flag) not in (None, []):
            raise UsageError(f"--{flag} is for a new session, so it can't go with a GAME")
    path, invitations, warnings = find_table(find(args.file))
    refuse_if_hosted(path)
    load_played(path)
    file, record = GameFile.open(path)
    return Session(record, file), invitations, warnings


def _apply_flags(args: argparse.Namespace, invitations: Invitations) -> None:
    """Let the flags that were given override what the table had last time."""
    if args.listen is not None:
        invitations.address = args.listen
    if args.port is not None:
        invitations.port = args.port
    if args.hints is not None:
        invitations.options = replace(invitations.options, hints=args.hints)
    if args.answer_time is not None:
        invitations.options = replace(invitations.options, answer_time=args.answer_time)


def _run_headless(room: Room, as_json: bool) -> int:
    streams = sys.stdout, sys.stderr
    sys.setswitchinterval(0.0005)  # A thinking bot then gives way to a key at once.
    try:
        return asyncio.run(_serve(room, as_json))
    finally:
        sys.stdout, sys.stderr = streams  # Guests' apps that overlap leave them captured.
        room.close()
        if path := room.autosave.moved_to:
            print(f"The game is saved as {path}", file=sys.stderr)


async def _serve(room: Room, as_json: bool) -> int:
    """Serve guests until a signal comes, and return its exit status.

    Raises Illegal if another window or an edit takes the game's file.
    """
    from kcorner.server.ssh import Server  # It costs start-up time and memory.

    server = Server(room)
    signals = _catch_signals()
    await server.listen(room.invitations.address, room.invitations.port)
    room.open()
    for warning in room.warnings:
        complain(f"warning: {warning}")
    describe = _json_announcement if as_json else _text_announcement
    print(describe(room, server.fingerprint), flush=True)
    playing = asyncio.create_task(room.run())
    signalled = asyncio.create_task(signals.get())
    try:
        await asyncio.wait([playing, signalled], return_when=asyncio.FIRST_COMPLETED)
    finally:
        await server.close()
    if signalled.done():
        return 128 + signalled.result()
    playing.result()  # This raises any fault in the game itself.
    raise Illegal(f"hosting has stopped: {room.autosave.lost}")


def _catch_signals() -> asyncio.Queue[int]:
    """Return a queue of the signals to stop. One that is ignored, as under nohup, stays ignored."""
    loop = asyncio.get_running_loop()
    signals: asyncio.Queue[int] = asyncio.Queue()

    def on_signal(number: int, frame: object) -> None:
        loop.call_soon_threadsafe(signals.put_nowait, number)

    for name in ("SIGTERM", "SIGINT", "SIGHUP"):
        number = getattr(signal, name, None)  # Windows has no hang-up.
        if number and signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, on_signal)
    return signals


def _json_announcement(room: Room, fingerprint: str) -> str:
    codes = room.invitations.codes
    return json.dumps(
        {
            "path": str(room.path),
            "port": room.invitations.port,
            "fingerprint": fingerprint,
            "seats": [{"seat": seat + 1, "code": codes[seat]} for seat in room.record.humans],
            "watch": codes[WATCH],
        }
    )


def _text_announcement(room: Room, fingerprint: str) -> str:
    invitations = room.invitations
    lines = [f"Hosting {room.record.game.TITLE}. Send each friend one line:"]
    lines += [f"  Seat {seat + 1}:  {invitations.line(seat)}" for seat in room.record.humans]
    lines += [f"  Watch:   {invitations.line(WATCH)}", f"The host key is {fingerprint}"]
    if invitations.address == LOOPBACK:
        lines.append("Only this computer, or a tunnel, can reach it. To share: --listen 0.0.0.0")
    game = as_argument(room.path)
    lines.append(f"Ctrl+C stops. To go on later: kcorner host {game} --headless")
    return "\n".join(lines)

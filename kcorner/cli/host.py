"""`kcorner host`."""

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

_FOR_A_NEW_GAME = ("game", "rules", "rule", "players", "guests", "level", "seed")


def _new_session(args: argparse.Namespace) -> Session:
    guests = args.guests or 1
    first = 0 if args.headless else 1
    args.players = args.players or max(DEFAULT_SEATS, first + guests)
    if first + guests > args.players:
        beside = "" if args.headless else " beside you"
        raise UsageError(f"{args.players} players leave no room for {guests} guests{beside}")
    record = new_record(args)
    own = None if args.headless else 0
    record = with_guests(record, own, list(range(first, first + guests)), guess_host_name())
    return Session(record, GameFile.create(record), args.seed)


def _old_session(args: argparse.Namespace) -> tuple[Session, Invitations, list[str]]:
    if given := [name for name in _FOR_A_NEW_GAME if getattr(args, name) not in (None, [])]:
        raise UsageError(f"--{given[0]} is for a new session, so it can't go with a GAME")
    path, invitations, warnings = find_table(find(args.file))
    refuse_if_hosted(path)
    load_played(path)
    file, record = GameFile.open(path)
    return Session(record, file), invitations, warnings


def run(args: argparse.Namespace) -> int:
    if args.json and not args.headless:
        raise UsageError("--json goes with --headless")
    if not args.headless:
        require_terminal()
    if args.file:
        session, invitations, warnings = _old_session(args)
    else:
        session = _new_session(args)
        invitations = Invitations()
        warnings = []
    invitations.address = invitations.address if args.listen is None else args.listen
    invitations.port = invitations.port if args.port is None else args.port
    if args.hints is not None:
        invitations.options = replace(invitations.options, hints=args.hints)
    if args.answer_time is not None:
        invitations.options = replace(invitations.options, answer_time=args.answer_time)
    pace = args.pace or load_settings()[0].pace
    room = Room(session, invitations, pace, args.headless)
    room.warnings += warnings
    if not args.headless:
        return show(room, args)
    streams = sys.stdout, sys.stderr
    sys.setswitchinterval(0.0005)  # A thinking bot then gives way to a key at once.
    try:
        return asyncio.run(_serve(room, args.json))
    finally:
        sys.stdout, sys.stderr = streams  # Apps that overlap leave them captured.
        room.close()
        if path := room.autosave.moved_to:
            print(f"The game is saved as {path}", file=sys.stderr)


async def _serve(room: Room, as_json: bool) -> int:
    from kcorner.server.ssh import Server

    loop = asyncio.get_running_loop()
    server = Server(room)
    signals: asyncio.Queue[int] = asyncio.Queue()

    def on_signal(number: int, frame: object) -> None:
        loop.call_soon_threadsafe(signals.put_nowait, number)

    for name in ("SIGTERM", "SIGINT", "SIGHUP"):
        if (number := getattr(signal, name, None)) and signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, on_signal)
    await server.listen(room.invitations.address, room.invitations.port)
    room.open()
    for warning in room.warnings:
        complain(f"warning: {warning}")
    _announce(room, server.fingerprint, as_json)
    playing = asyncio.create_task(room.run())
    stop = asyncio.create_task(signals.get())
    try:
        await asyncio.wait([playing, stop], return_when=asyncio.FIRST_COMPLETED)
    finally:
        await server.close()
    if stop.done():
        return 128 + stop.result()
    playing.result()
    raise Illegal(f"hosting has stopped: {room.autosave.lost}")


def _announce(room: Room, fingerprint: str, as_json: bool) -> None:
    path = room.path
    invitations = room.invitations
    seats = room.record.humans
    if as_json:
        codes = [{"seat": seat + 1, "code": invitations.codes[seat]} for seat in seats]
        facts = {"path": str(path), "port": invitations.port, "fingerprint": fingerprint}
        print(json.dumps({**facts, "seats": codes, "watch": invitations.codes[WATCH]}), flush=True)
        return
    lines = [f"Hosting {room.record.game.TITLE}. Send each friend one line:"]
    lines += [f"  Seat {seat + 1}:  {invitations.line(seat)}" for seat in seats]
    lines += [f"  Watch:   {invitations.line(WATCH)}", f"The host key is {fingerprint}"]
    if invitations.address == LOOPBACK:
        lines.append("Only this computer, or a tunnel, can reach it. To share: --listen 0.0.0.0")
    lines.append(f"Ctrl+C stops. To go on later: kcorner host {as_argument(path)} --headless")
    print("\n".join(lines), flush=True)

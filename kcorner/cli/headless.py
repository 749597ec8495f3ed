"""Hosting with no screen: printing how to join, and then who comes and goes."""

import asyncio
import json
import os
import queue
import shlex
import signal
import sys
import time
from contextlib import suppress
from itertools import chain, repeat
from typing import TextIO

from kcorner.cli.club import advice_for_commands
from kcorner.cli.output import complain
from kcorner.clubs.club import WATCH
from kcorner.clubs.room import Room
from kcorner.core.errors import Illegal
from kcorner.core.text import count, printable
from kcorner.live.background import start_thread
from kcorner.server.listener import Server
from kcorner.storage.saves.folder import as_argument

_MOST_LINES_WAITING = 1000


def run_headless(room: Room, as_json: bool) -> int:
    """Serve the room until a signal comes, and return the exit status."""
    streams = sys.stdout, sys.stderr
    sys.setswitchinterval(0.0005)  # A thinking bot then gives way to a key at once.
    try:
        return asyncio.run(_serve(room, as_json))
    finally:
        sys.stdout, sys.stderr = streams  # Guests' apps that overlap leave them captured.
        room.close()
        _print_warnings(room)


def _print_warnings(room: Room) -> None:
    for warning in room.take_warnings():
        complain(f"warning: {warning}")


async def _serve(room: Room, as_json: bool) -> int:
    """Serve guests until a signal comes, and return its exit status.

    Raises Illegal if another window or an edit takes the game of a table with no name.
    """
    server = Server(room)
    signals = _catch_signals()
    await server.listen()
    room.open()
    _print_warnings(room)
    describe = _json_announcement if as_json else _text_announcement
    print(describe(room, server.fingerprint), flush=True)
    errors = _Printer(sys.stderr)
    # A program that asked for JSON finds nothing else on stdout.
    reporting = asyncio.create_task(
        _report(room, errors if as_json else _Printer(sys.stdout), errors)
    )
    playing = asyncio.create_task(room.run())
    signalled = asyncio.create_task(signals.get())
    try:
        await asyncio.wait([playing, signalled], return_when=asyncio.FIRST_COMPLETED)
    finally:
        reporting.cancel()
        room.stop_dealing()
        await server.close()
    if signalled.done():
        return 128 + signalled.result()
    playing.result()  # This raises any fault in the game itself.
    assert room.autosave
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


class _Printer:
    """Prints lines from a thread, so that a pipe which nobody reads can't hold the table up."""

    def __init__(self, stream: TextIO | None) -> None:
        self._lines: queue.Queue[str] = queue.Queue(_MOST_LINES_WAITING)
        if stream:
            start_thread(lambda: self._write_to(stream))

    def print(self, line: str) -> None:
        with suppress(queue.Full):
            self._lines.put_nowait(f"{printable(line)}\n")

    def _write_to(self, stream: TextIO) -> None:
        with suppress(OSError, ValueError):
            while True:
                # The stream's own `write` takes a lock, which this thread could hold at exit.
                data = self._lines.get().encode(stream.encoding, stream.errors or "replace")
                os.write(stream.fileno(), data)


async def _report(room: Room, news: _Printer, errors: _Printer) -> None:
    """Print the room's notices, but not its chat, for ever."""
    last_printed = -1
    watchers = 0
    async for _ in room.changes.watch():
        remarks = [each for each in room.chat.remarks_for(None) if each.number > last_printed]
        lines = [remark.text for remark in remarks if not remark.is_chat]
        if remarks:
            last_printed = remarks[-1].number
        if room.presence.watchers != watchers:
            watchers = room.presence.watchers
            lines.append(f"Watching now: {watchers}.")
        for line in lines:
            news.print(f"{time.strftime('%H:%M')} {line}")
        for warning in room.take_warnings():
            errors.print(f"kcorner: warning: {warning}")


def _json_announcement(room: Room, fingerprint: str) -> str:
    game = room.game
    club = room.club
    holders = game.holders(club) if game else {}
    seats = [
        {"seat": seat + 1, "code": each.code, "link": club.link(each.id)}
        for seat, each in holders.items()
        if each.code
    ]
    return json.dumps(
        {
            "path": str(game.autosave.path) if game else None,
            "port": club.port,
            "web_port": club.web_port if club.has_page else None,
            "fingerprint": fingerprint,
            "seats": seats,
            "watch": club.watch_code,
            "watch_link": club.link(WATCH),
        }
    )


def _text_announcement(room: Room, fingerprint: str) -> str:
    club = room.club
    lines = _club_heading(room) if club.name else _lines_to_send(room)
    lines.append(f"The host key is {fingerprint}")
    lines += advice_for_commands(club)
    if room.game and not club.name:
        game = as_argument(room.game.autosave.path)
        lines.append(f"Ctrl+C stops. To go on later: kcorner host {game} --headless")
    else:
        lines.append("Ctrl+C stops.")
    return "\n".join(map(printable, lines))


def _club_heading(room: Room) -> list[str]:
    """Return lines with no code in them, since a service's output goes to a log."""
    club = room.club
    members = count(len(club.members), "member")
    return [
        f"{club.name} is open at {club.shown_address}, port {club.port}, with {members}.",
        *([f"Its page is on port {club.web_port}."] if club.has_page else []),
        f"For somebody's invitation: kcorner club invite {shlex.quote(club.name)} PERSON",
    ]


def _lines_to_send(room: Room) -> list[str]:
    club = room.club
    assert room.game
    what = "one line, or on a phone the link under it" if club.has_page else "one line"
    lines = [f"Hosting {room.game.record.game.TITLE}. Send each friend {what}:"]
    for seat, member in room.game.holders(club).items():
        if member.code:
            lines += _labelled(f"Seat {seat + 1}:", club.invitation(member.id))
    return lines + _labelled("Watch:", club.invitation(WATCH))


def _labelled(label: str, invitation: list[str]) -> list[str]:
    labels = chain([label], repeat(""))
    return [f"  {each:9}{way}" for way, each in zip(invitation, labels, strict=False)]

"""A club against its budgets, in Markdown: python -m tests.benchmarks.friends

Guests are real OpenSSH clients on the loopback, each in an 80×24 pty with 256 colours. The exit
status is 1 if a budget is missed.
"""

import compileall
import os
import re
import select
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path
from statistics import median, quantiles

import kcorner
from kcorner.clubs.store import change_or_make, find_club
from kcorner.storage import paths
from kcorner.storage.saves import dumps
from tests.benchmarks.table import Results
from tests.benchmarks.table_probes import answer, cpu_ms
from tests.server.table import ClubTable, club_command, key_for
from tests.terminal.window import Window
from tests.ui.past_games import played

CONNECTED = 40
_scratch = tempfile.TemporaryDirectory()
_FRAME_END = b"\x1b[?2026l"


def resident_mib(table):
    status = Path(f"/proc/{table.process.pid}/status").read_text()
    return int(re.search(r"VmRSS:\s*(\d+)", status)[1]) / 1024


def _settle(windows, quiet):
    """Read every window until none has had output for `quiet` seconds."""
    while ready := select.select([window.master for window in windows], [], [], quiet)[0]:
        for window in windows:
            if window.master in ready:
                window.read()


def _ms_to_reach(seats, mover, key):
    """Return the ms from the key until each of those screens has a whole new frame."""
    waiting = {seat.master: (seat, len(seat.output)) for seat in seats}
    start = time.perf_counter()
    mover.press(key)
    while waiting:
        ready = select.select(list(waiting), [], [], 2)[0]
        if not ready:
            return None  # It was no move: a question, say, or one answer to an open offer.
        for master in ready:
            seat, before = waiting[master]
            seat.read()
            if _FRAME_END in seat.output[before:]:
                del waiting[master]
    return (time.perf_counter() - start) * 1000


def _fill(table):
    """Connect everybody. Returns the guests, everybody, and each watcher's ms to join."""
    guests = table.seat_everybody()
    everybody = list(guests)
    times = []
    while len(everybody) < CONNECTED:
        _settle(everybody, 0.1)
        start = time.perf_counter()
        window = table.enter_context(Window(program=table.command(table.watch)))
        while _FRAME_END not in window.output:
            window.read(1)
        times.append((time.perf_counter() - start) * 1000)
        window.wait_for("? help")
        everybody.append(window)
        if len(everybody) == len(guests) + 1:
            table.first_mib = resident_mib(table)
    return guests, everybody, times


def _moves(table, guests, everybody, wanted, count):
    """Play on, and return the ms of `count` moves after which `wanted` holds of the record."""
    times = []
    while len(times) < count:
        _settle(everybody, 0.3)
        record = table.record
        if record.to_act is None:
            for guest in guests:
                guest.wait_for("Summary")
                guest.press("pagedown")
            time.sleep(0.3)
            for guest in guests:
                guest.press("enter")
        elif offer := record.game.pending_offers(record.hands[-1].state):
            for seat in offer:
                if seat < len(guests):
                    guests[seat].press("pagedown space")
        elif record.to_act < len(guests) and (key := key_for(mover := guests[record.to_act])):
            mover.press("pagedown")
            _settle(everybody, 0.05)
            ms = _ms_to_reach(guests, mover, key)
            made = len(record.hands[-1].moves)
            after = table.record
            if ms and wanted(after.rewound(len(record.hands) - 1, made + 1)):
                times.append(ms)
    return times


def p95(times):
    return quantiles(times, n=20, method="inclusive")[-1]


def new_club(members, *flags):
    """A new club in a folder of its own. Nobody's silence passes, which would hide a wait."""
    os.environ["KCORNER_HOME"] = tempfile.mkdtemp(dir=_scratch.name)
    names = [f"Friend {number}" for number in range(members)]
    return ClubTable(names, *flags, "--seed", 1, "--answer-time", 0)


def _in_the_lobby(results, full, guests, everybody):
    """Put the game aside, which takes all 40 to the lobby at once, and then change the next."""
    chooser = guests[0]
    chooser.act("p")
    _settle(everybody, 0.3)
    chooser.act("up enter")
    _settle(everybody, 0.3)
    start = time.perf_counter()
    chooser.press("down enter")
    for guest in guests:
        guest.wait_until(lambda guest=guest: "Lobby" in guest.text, pause=0.002)
    ms = (time.perf_counter() - start) * 1000
    results.row("Every member is back in the lobby", full, f"{ms:.0f} ms")
    for window in everybody:
        window.wait_for("Lobby")
    _settle(everybody, 2)
    keys = [answer(chooser, "down") for _ in range(len(guests))]
    results.limit("A key in the lobby", full, median(k.ms for k in keys), 16, " ms", digits=1)
    results.limit("A key in the lobby", full, median(k.size for k in keys), 700, " B")
    assert "▶ Game" in chooser.text
    times = []
    for _ in range(20):
        chooser.press(f"c h i {len(times) % 10}")
        _settle(everybody, 2)  # This keeps within the limit on chat.
        times.append(_ms_to_reach(guests, chooser, "enter"))
    results.limit("Chat in the lobby reaches every member, p95", full, p95(times), 150, " ms")


def _memory_in_the_lobby(results, full):
    with new_club(8, "--game", "liverpool") as table:
        first, *others = [*table.codes, *[table.watch] * (CONNECTED - len(table.codes))]
        everybody = [table.join(first, "Lobby")]
        before = resident_mib(table)
        for code in others:
            everybody.append(table.join(code, "Lobby"))
            _settle(everybody, 0.4)
        each = (resident_mib(table) - before) / len(others)
        results.limit("Memory for one more guest in the lobby", full, each, 2, " MiB", digits=2)


def _standings(results, games=1000):
    with new_club(4) as table:
        club = find_club("Smiths").club
        players = tuple(member.player for member in club.members)
        extras = {"own_seat": 0, "club_id": club.id}
        samples = [played("kings", count=8, hands=8), played("liverpool", count=7)]
        texts = [dumps(replace(each, players=players, extras=extras)) for each in samples]
        paths.saves_dir().mkdir()
        files = [paths.saves_dir() / f"{number}.toml" for number in range(games)]
        for number, file in enumerate(files):
            file.write_text(texts[number % 2], encoding="utf-8")
        change_or_make("Smiths", lambda club: replace(club, games=tuple(map(str, files))))
        start = time.perf_counter()
        assert len(club_command("show")["games"]) == games
        subject = f"{games:,} games"
        results.row("`club show`, with no cache", subject, f"{time.perf_counter() - start:.0f} s")
        member = table.join(table.codes[0], "Lobby")
        opened = []
        for _ in range(9):
            _settle([member], 0.3)
            opened.append(answer(member, "s", lambda: "Avg place" in member.text))
            member.act("escape")
        note = f" (the first {opened[0].ms:.0f})"
        results.limit("Open the standings", subject, median(k.ms for k in opened), 400, " ms", note)
        results.limit("Open the standings", subject, median(k.size for k in opened), 8000, " B")


def main():
    compileall.compile_dir(Path(kcorner.__file__).parent, quiet=1)
    results = Results()
    full = "8 seats, 32 watchers"
    with _scratch:
        with new_club(8, "--game", "liverpool", "--players", 8) as table:
            guests, everybody, joins = _fill(table)
            results.limit("From connecting to the table", full, median(joins), 300, " ms")
            times = _moves(table, guests, everybody, lambda _: True, 40)
            note = f" (median {median(times):.0f})"
            results.limit("A move reaches every seat, p95", full, p95(times), 150, " ms", note)
            _settle(everybody, 0.3)
            cpu = cpu_ms(table)
            keys = [answer(guests[0], "right") for _ in range(50)]
            note = f" ({(cpu_ms(table) - cpu) / len(keys):.1f} ms of the host's CPU)"
            results.limit("A guest's key", full, median(k.ms for k in keys), 16, " ms", note, 1)
            results.limit("A guest's key", full, median(k.size for k in keys), 700, " B")
            each = (resident_mib(table) - table.first_mib) / (len(joins) - 1)
            results.limit("Memory for one more guest", full, each, 2, " MiB", digits=2)
            _in_the_lobby(results, full, guests, everybody)
        _memory_in_the_lobby(results, full)
        _standings(results)
        for game, seats, rules in (("liverpool", 8, "deals=7"), ("kings", 6, "hands=99")):
            new = ("--game", game, "--players", seats, "--rule", rules)
            with new_club(seats - 1, *new, "--level", "expert") as table:
                guests, everybody, _ = _fill(table)
                times = _moves(
                    table, guests, everybody, lambda r, last=seats - 1: r.to_act == last, 8
                )
                subject = f"{game.title()}, {seats - 1} guests, {CONNECTED} connected"
                results.limit(
                    "The same as an expert thinks, slowest", subject, max(times), 200, " ms"
                )
    return int(results.missed > 0)


if __name__ == "__main__":
    sys.exit(main())

"""A hosted table against its budgets, in Markdown: python -m tests.benchmarks.friends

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
from pathlib import Path
from statistics import median, quantiles

import kcorner
from tests.benchmarks.table import Results
from tests.benchmarks.table_probes import answer, cpu_ms
from tests.server.table import Table, key_for
from tests.terminal.window import Window

CONNECTED = 40
_FRAME_END = b"\x1b[?2026l"


def _resident_mib(table):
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
    guests = table.seat_everybody(*(f"Friend {n}" for n in range(len(table.codes))))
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
            table.first_mib = _resident_mib(table)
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


def _p95(times):
    return quantiles(times, n=20, method="inclusive")[-1]


def main():
    compileall.compile_dir(Path(kcorner.__file__).parent, quiet=1)
    results = Results()
    full = "8 seats, 32 watchers"
    with tempfile.TemporaryDirectory() as home:
        os.environ["KCORNER_HOME"] = home
        with Table("--game", "liverpool", "--guests", "8", "--seed", "1") as table:
            guests, everybody, joins = _fill(table)
            results.limit("From connecting to the table", full, median(joins), 300, " ms")
            times = _moves(table, guests, everybody, lambda _: True, 40)
            note = f" (median {median(times):.0f})"
            results.limit("A move reaches every seat, p95", full, _p95(times), 150, " ms", note)
            _settle(everybody, 0.3)
            cpu = cpu_ms(table)
            keys = [answer(guests[0], "right") for _ in range(50)]
            note = f" ({(cpu_ms(table) - cpu) / len(keys):.1f} ms of the host's CPU)"
            results.limit("A guest's key", full, median(k.ms for k in keys), 16, " ms", note, 1)
            results.limit("A guest's key", full, median(k.size for k in keys), 700, " B")
            each = (_resident_mib(table) - table.first_mib) / (len(joins) - 1)
            results.limit("Memory for one more guest", full, each, 2, " MiB", digits=2)
        for game, seats, rules in (("liverpool", 8, "deals=7"), ("kings", 6, "hands=99")):
            new = ("--game", game, "--players", seats, "--guests", seats - 1, "--rule", rules)
            with Table(*new, "--level", "expert", "--seed", "1") as table:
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

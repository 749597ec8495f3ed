"""What long sessions and many sessions cost: python -m tests.benchmarks.storage [--full]

`--full` adds 5,000 hands, near the limit on a file, and 10,000 sessions. It takes some minutes.
"""

import argparse
import os
import tempfile
import time
import tracemalloc
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import cache
from pathlib import Path
from statistics import median
from typing import NamedTuple

from kcorner import history
from kcorner.core.record import Record, default_players
from kcorner.games.catalog import find_game
from kcorner.live.session import Session
from kcorner.storage import saves

SEATS = 4
DISTINCT_SESSIONS = 10


@cache
def _played(hands, seed):
    """Return a finished session of Kings, with a normal bot playing for the person."""
    record = Record.new(find_game("kings"), {"hands": hands}, default_players(SEATS))
    session = Session(record, seed=seed)
    while not session.record.finished:
        session.advance()
        while (seat := session.record.to_act) is not None:
            session.submit(seat, *session.planner(seat, "normal")(None))
    return session.record


def fill(folder, sessions):
    """Write that many finished sessions of the default length into a saves folder."""
    folder.mkdir(parents=True, exist_ok=True)
    for number in range(sessions):
        started = datetime(2024, 1, 1, tzinfo=UTC) + timedelta(hours=number)
        record = _played(2 * SEATS, number % DISTINCT_SESSIONS)
        path = folder / f"{started:%Y%m%d}-{number:04}.toml"
        path.write_text(saves.dumps(replace(record, started=started.isoformat())), encoding="utf-8")
        os.utime(path, (started.timestamp(),) * 2)


def write_long_session(path, hands):
    """Write an unfinished session of that many finished hands. Whole rounds of deals repeat."""
    record = _played(10 * SEATS, 0)
    repeated = tuple(record.hands[index % len(record.hands)] for index in range(hands))
    unending = Record.new(record.game, {"hands": 100_000}, record.players)
    path.write_text(saves.dumps(replace(unending, hands=repeated)), encoding="utf-8")


class _Run(NamedTuple):
    """What one call returned, and how long it took."""

    result: object
    wall_ms: float
    cpu_ms: float


def _timed(work):
    wall_start = time.perf_counter()
    cpu_start = time.process_time()
    result = work()
    wall = time.perf_counter() - wall_start
    cpu = time.process_time() - cpu_start
    return _Run(result, wall * 1000, cpu * 1000)


def _report(label, runs):
    wall = median(run.wall_ms for run in runs)
    cpu = median(run.cpu_ms for run in runs)
    print(f"  {label:<34}{wall:>10,.1f} ms{cpu:>10,.1f} ms CPU", flush=True)


def _report_memory(label, work):
    tracemalloc.start()
    work()
    print(f"  {label:<34}{tracemalloc.get_traced_memory()[1] / 2**20:>10,.1f} MiB", flush=True)
    tracemalloc.stop()


def _changed(path):
    """Add a blank line to a file and return it, so that no open is answered from memory."""
    with path.open("a") as stream:
        stream.write("\n")
    return path


def long_session(home, hands):
    path = home / "long.toml"
    write_long_session(path, hands)
    print(f"One session of {hands:,} hands, {path.stat().st_size / 1e6:.2f} MB")
    opens = [_timed(lambda: saves.GameFile.open(_changed(path))) for _ in range(3)]
    _report("open", opens)
    file, record = opens[-1].result
    session = Session(record, file, seed=0)
    moves = []
    while len(moves) < 40:
        session.advance()
        seat = session.record.to_act
        move = session.planner(seat, "normal")(None)[0]
        moves.append(_timed(lambda seat=seat, move=move: session.submit(seat, move)))
    assert session.save_error is None
    _report("a move with its autosave", moves)
    _report_memory("peak memory to open", lambda: saves.load(_changed(path)))


def many_sessions(home, sessions):
    fill(home / "saves", sessions)
    print(f"{sessions:,} finished sessions of {2 * SEATS} hands")
    _report("look for a game to continue", [_timed(saves.latest_unfinished) for _ in range(5)])
    _report("history, no cache", [_timed(history.sessions)])
    _report("history", [_timed(history.sessions) for _ in range(5)])

    def statistics():
        assert history.statistics(history.sessions()).overall.sessions.played == sessions

    _report("history and statistics", [_timed(statistics) for _ in range(5)])
    _report_memory("peak memory for both", statistics)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--full", action="store_true")
    full = parser.parse_args().full
    for measure, sizes in ((long_session, (100, 1000, 5000)), (many_sessions, (100, 1000, 10_000))):
        for size in sizes if full else sizes[:2]:
            with tempfile.TemporaryDirectory() as home:
                os.environ["KCORNER_HOME"] = home
                measure(Path(home), size)


if __name__ == "__main__":
    main()

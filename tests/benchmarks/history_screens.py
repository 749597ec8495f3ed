"""Time keys on the screens of a long history: python -m tests.benchmarks.history_screens"""

import os
import tempfile
import time
from pathlib import Path
from statistics import median

from tests.benchmarks.storage import fill, write_long_session
from tests.ui.harness import Player, false_clock

SESSIONS = HANDS = 1000
RUNS = 7


def _measure(label, before, key, shows, runs=RUNS):
    times = []
    for _ in range(runs):
        with false_clock():
            player = Player().press(before)
            wall, cpu = time.perf_counter(), time.process_time()
            player.press(key)
            times.append(((time.perf_counter() - wall) * 1000, (time.process_time() - cpu) * 1000))
            assert shows in player.screen, player.screen
    wall, cpu = map(median, zip(*times, strict=True))
    print(f"  {label:<34}{wall:>10,.1f} ms{cpu:>10,.1f} ms CPU", flush=True)


def main():
    with tempfile.TemporaryDirectory() as home:
        os.environ["KCORNER_HOME"] = home
        fill(Path(home, "saves"), SESSIONS)
        print(f"{SESSIONS:,} sessions")
        _measure("history, no cache", "", "h", f"{SESSIONS} sessions", runs=1)
        _measure("history", "", "h", f"{SESSIONS} sessions")
        _measure("a step down the list", "h", "down", f"2 of {SESSIONS}")
        _measure("a letter of a search", "h /", "k", f"{SESSIONS} of {SESSIONS}")
    with tempfile.TemporaryDirectory() as home:
        os.environ["KCORNER_HOME"] = home
        Path(home, "saves").mkdir()
        write_long_session(Path(home, "saves", "long.toml"), HANDS)
        print(f"One session of {HANDS:,} hands, already read")
        _measure("its score sheet", "h", "enter", f"hands 1–{HANDS}")
        _measure("a step down the sheet", "h enter", "down", "Hand 2")


if __name__ == "__main__":
    main()

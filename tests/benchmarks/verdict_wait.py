"""How soon the verdict shows after the last summary, and how keys fare while hands are reviewed.

`python -m tests.benchmarks.verdict_wait` resumes sessions at their last hand, in the real program.
It moves the cursor until the earlier hands are reviewed, plays the hand, and leaves its summary at
once. It exits with status 1 if a budget is missed.
"""

import argparse
import os
import re
import sys
import tempfile
import time
from dataclasses import replace
from itertools import count, islice
from math import ceil

from kcorner.coach.store import Reviews
from kcorner.core.record import HUMAN, Player
from kcorner.games.catalog import GAMES, find_game
from kcorner.storage.saves import GameFile
from kcorner.training.verdicts.samples import Table, play
from tests.benchmarks import table_probes as probes
from tests.terminal.window import Window, write_settings

VERDICT_SECONDS = 2
KEY_MS = 50
_PATIENCE = 600


def before_the_last_hand(game, seed):
    """Return a session of four under the default rules, with a person in `hard`'s place."""
    levels = ["hard", "normal", "normal", "normal"]
    record = play(game, Table(seed, next(iter(game.PRESETS)), levels, []))
    record = record.rewound(len(record.hands) - 1, 0)
    return replace(record, players=(Player("You", HUMAN), *record.players[1:]))


def keys_during_reviews(window, record):
    """Return the milliseconds for each cursor move, until the finished hands are all reviewed."""
    reviews = Reviews(record)
    last = len(record.finished_hands) - 1
    times = []
    while len(reviews.findings(last).marks) < len(record.players):
        probes.settle(window, 0.2)
        times.append(probes.answer(window, "right").ms)
    return times


def seconds_to_verdict(window):
    """Play the hand, and return the seconds from its summary to the level, and to the luck."""
    while (step := probes.next_key(window)) and "Summary" not in window.text:
        window.act(step[0])
    start = time.perf_counter()
    window.press("pagedown enter")
    waits = []
    for pattern in ("played like|Too few decisions", r", luck [-+\d]"):
        window.wait_until(lambda p=pattern: re.search(p, window.text), pattern, _PATIENCE, 0.01)
        waits.append(time.perf_counter() - start)
    return waits


def measure(game, seed, pace):
    with tempfile.TemporaryDirectory() as home:
        os.environ["KCORNER_HOME"] = home
        write_settings(home, f'pace = "{pace}"\nguided = ["kings", "liverpool"]\n')
        record = before_the_last_hand(game, seed)
        file = GameFile.create(record)
        file.save(record)
        file.close()
        with Window("resume", file.path) as window:
            probes.next_key(window)
            if "Summary" in window.text:  # A bot went out at once, so there are no keys to time.
                return None
            keys = keys_during_reviews(window, record)
            return keys, *seconds_to_verdict(window), probes.peak_mib(window)


def p95(values):
    return sorted(values)[ceil(0.95 * len(values)) - 1]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=GAMES)
    parser.add_argument("--sessions", type=int, default=20)
    parser.add_argument("--pace", default="normal", help="instant has no pause before a summary")
    args = parser.parse_args()
    missed = False
    for key in [args.game] if args.game else GAMES:
        tries = (measure(find_game(key), seed, args.pace) for seed in count())
        runs = list(islice(filter(None, tries), args.sessions))
        keys, levels, lucks, peaks = zip(*runs, strict=True)
        key_ms = p95([ms for times in keys for ms in times])
        print(
            f"{key}, p95: the level in {p95(levels):.2f} s, luck and play in {p95(lucks):.2f} s, "
            f"a key in {key_ms:.0f} ms. Peak memory {max(peaks):.0f} MiB."
        )
        missed |= p95(lucks) > VERDICT_SECONDS or key_ms > KEY_MS
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())

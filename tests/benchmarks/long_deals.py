"""What a deal ten times as long costs: python -m tests.benchmarks.long_deals [--review]

It exits with status 1 if a budget is missed. `--review` adds the coach, which takes minutes.
"""

import argparse
import gc
import io
import subprocess
import sys
import tempfile
import tracemalloc
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path
from time import process_time

from kcorner.cli import main as kcorner
from kcorner.storage.saves import dumps, load
from tests.long_deals import long_liverpool, stalled_kings

STOCKS = 2, 20
MOST_TIMES = 12
MOST_MIB = 100
MIB = 2**20
OTHER_FILE = Path(__file__).parents[1] / "fixtures" / "format1" / "kings.toml"
# The kernel's own mark, since ru_maxrss would start from this process's size.
PEAK_OF_REPLAY = """
import re, sys
from pathlib import Path
from kcorner.storage.saves import load
positions = list(load(Path(sys.argv[1])).hands[0].positions())
print(re.search(r"VmHWM:\\s*(\\d+)", Path("/proc/self/status").read_text())[1])
"""


def command(*words):
    with redirect_stdout(io.StringIO()):
        assert kcorner([str(word) for word in words]) == 0


def every_position(hand):
    for state in hand.positions():
        hand.game.to_act(state)


def every_view(hand):
    for state in hand.positions():
        hand.game.view(state, 0)


def jobs_for(record, folder, review):
    """Return the jobs to time on a finished deal, by name, and the file that holds the deal."""
    hand = record.hands[0]
    finished, unfinished = (folder / f"{len(hand.moves)}-{name}.toml" for name in "fu")
    finished.write_text(dumps(record))
    turn = max(index for index, move in enumerate(hand.moves) if move.kind in ("discard", "play"))
    unfinished.write_text(dumps(record.rewound(0, turn)))
    jobs = {
        "Open": partial(load, finished),
        "Every position": partial(every_position, hand),
        "A view of every position": partial(every_view, hand),
        "Undo": partial(hand.rewound, len(hand.moves) - 1),
        "Narration": partial(hand.game.narrate, hand.open_view, record.names),
        "check": partial(command, "check", finished),
        "export": partial(command, "export", finished),
        "export --transcript": partial(command, "export", "--transcript", finished),
        "hint": partial(command, "hint", unfinished),
    }
    if review:
        jobs["review"] = partial(command, "review", "--seat", 1, finished)
    return jobs, finished


def start_cold():
    load(OTHER_FILE)  # The file opened last is remembered, and would not be replayed.
    gc.collect()


def seconds(job):
    start_cold()
    start = process_time()
    job()
    return process_time() - start


def peak_mib(job):
    start_cold()
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / MIB


def compare(name, short, long):
    """Print a row, and say whether it is within budget. The two lengths take turns."""
    runs = [(seconds(short), seconds(long)) for _ in range(2 if name == "review" else 7)]
    quick, slow = map(min, zip(*runs, strict=True))
    small, large = peak_mib(short), peak_mib(long)
    print(
        f"{name:25}{quick * 1000:8.0f} ms{slow * 1000:8.0f} ms{slow / quick:6.1f} ×"
        f"{small:8.2f} MiB{large:8.2f} MiB{large / small:6.1f} ×",
        flush=True,
    )
    return max(slow / quick, large / small) <= MOST_TIMES and large <= MOST_MIB


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--review", action="store_true")
    review = parser.parse_args().review
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        records = [long_liverpool(stocks) for stocks in STOCKS]
        print("Liverpool, moves:", *(len(record.hands[0].moves) for record in records))
        (short, _), (long, path) = (jobs_for(record, folder, review) for record in records)
        in_budget = [compare(name, short[name], long[name]) for name in short]
        kib = subprocess.check_output([sys.executable, "-c", PEAK_OF_REPLAY, path])
        resident = int(kib) / 1024
        print(f"A whole process that holds every position of the long deal: {resident:.0f} MiB")
        record = stalled_kings()
        print("Kings, moves:", len(record.hands[0].moves))
        for name, job in jobs_for(record, folder, review=False)[0].items():
            print(f"{name:25}{min(seconds(job) for _ in range(5)) * 1000:8.1f} ms", end="")
            print(f"{peak_mib(job):8.2f} MiB")
    return 0 if all(in_budget) and resident <= MOST_MIB else 1


if __name__ == "__main__":
    sys.exit(main())

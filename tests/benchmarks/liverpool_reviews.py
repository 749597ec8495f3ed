"""The CPU that one process takes to review 20 Liverpool deals, imports included.

python -m tests.benchmarks.liverpool_reviews [--against CHECKOUT]

The deals are between simple bots, and seat 1 is reviewed. Another checkout of kcorner is
timed at the same moment on the same files, so that a busy machine slows both alike.
"""

import argparse
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

THIS_CHECKOUT = Path(__file__).parents[2]
ARENA = "arena --game liverpool --bots normal,normal,normal,easy --hands 28 --seed 1 --jobs 1"
# This runs in each checkout, so it uses only the public `kcorner.cli.main`.
REVIEWER = """
import contextlib, io, itertools, sys, time
from kcorner.cli import main

deals = itertools.product(sys.argv[1:], "1234567")
for game, deal in itertools.islice(deals, 20):
    with contextlib.redirect_stdout(io.StringIO()):
        assert main(["review", game, "--hand", deal, "--seat", "1", "--json"]) == 0
print(time.process_time())
"""


def start_python(checkout, home, *arguments):
    """Start a Python that imports kcorner from that checkout."""
    environment = {**os.environ, "PYTHONPATH": str(checkout), "KCORNER_HOME": str(home)}
    command = [sys.executable, *arguments]
    return subprocess.Popen(command, cwd=checkout, env=environment, stdout=subprocess.PIPE)


def output_of(process):
    output, _ = process.communicate()
    if process.returncode:
        sys.exit(f"a child process ended with status {process.returncode}")
    return output


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", type=Path, metavar="CHECKOUT", help="time this one too")
    other = parser.parse_args().against
    checkouts = [THIS_CHECKOUT, other.resolve()] if other else [THIS_CHECKOUT]
    with TemporaryDirectory() as name:
        home = Path(name, "home")
        folder = Path(name, "games")
        arena = ["-m", "kcorner", *ARENA.split(), "--save-dir", folder]
        output_of(start_python(THIS_CHECKOUT, home, *arena))
        games = sorted(folder.glob("*.toml"))
        reviewers = [start_python(checkout, home, "-c", REVIEWER, *games) for checkout in checkouts]
        seconds = [float(output_of(reviewer)) for reviewer in reviewers]
    for checkout, spent in zip(checkouts, seconds, strict=True):
        print(f"{spent:6.2f} s  {checkout}")
    if other:
        ours, theirs = seconds
        print(f"This checkout takes {ours / theirs:.0%} of the other's CPU.")


if __name__ == "__main__":
    main()

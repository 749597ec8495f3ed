"""Play `expert`'s side of both daily deals, and print a digest of each day's moves.

Two runs should print the same lines, whatever the Python and however busy the machine.
The times go to standard error, so that `diff` sees only the moves.
"""

import argparse
import hashlib
import platform
import sys
import time
from datetime import date, timedelta

from kcorner.games.catalog import GAMES
from kcorner.practice.daily import Daily
from kcorner.practice.par import with_yardstick
from kcorner.practice.requests import DailyRequest


def expert_session(game_key, day):
    """Return an unsaved session of that day's deals, with `expert` in the player's seat."""
    daily = Daily(DailyRequest(game_key, day))
    return daily.play(with_yardstick(daily.new_record, "expert"), None)


def play_hand(session):
    """Deal the next hand, have the bots play it out, and return it."""
    session.advance()
    while (seat := session.record.to_act) is not None:
        session.submit(seat, *session.planner(seat)(None))
    return session.record.hands[-1]


def digest(hand):
    """Return a few characters that change if any seat's move does."""
    moves = "\n".join(str(move) for move in hand.moves)
    return hashlib.sha256(moves.encode()).hexdigest()[:12]


def line_for(game_key, day):
    """Return the day, the game, and then `expert`'s score and the digest for each hand."""
    session = expert_session(game_key, day)
    words = [f"{day} {game_key:9}"]
    while not session.record.finished:
        hand = play_hand(session)
        words.append(f"{hand.result.scores[0]:4} {digest(hand)}")
    return " ".join(words)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--start", type=date.fromisoformat, default=date(2027, 1, 1))
    parser.add_argument("--days", type=int, default=60)
    arguments = parser.parse_args()
    started = time.perf_counter()
    for offset in range(arguments.days):
        day = arguments.start + timedelta(days=offset)
        for game_key in GAMES:
            print(line_for(game_key, day), flush=True)
    wall = time.perf_counter() - started
    times = f"{wall:.0f} s, of which {time.process_time():.0f} s on the CPU"
    print(f"Python {platform.python_version()}: {times}", file=sys.stderr)


if __name__ == "__main__":
    main()

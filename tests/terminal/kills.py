"""kill -9 at random moments in play: python -m tests.terminal.kills [--kills 200] [--seed N]

After each kill, every game file must open, and must hold all that the screen had shown. The next
run resumes the same game, so one session is killed many times over.
"""

import argparse
import os
import re
import tempfile
import time
from collections import Counter
from pathlib import Path
from random import Random

from kcorner import history
from kcorner.presentation.log import newest_first
from kcorner.storage import saves
from tests.terminal.playing import MY_TURN, next_key, saved_moves
from tests.terminal.window import Window, write_settings

_KILLS_A_SESSION = 10
_SIZE = (130, 60)  # Room in the log for much of a hand.


def last_shown(window):
    """The hand's number and its log, as last seen at the table, or None on any other screen."""
    lines = window.lines
    top = next((y for y, line in enumerate(lines) if "├─ Log" in line), None)
    if top is None:
        return None
    left = lines[top].index("├─ Log")
    rows = [line[left:] for line in lines[top + 1 :]]
    log = rows[: next(y for y, row in enumerate(rows) if row.startswith("╰"))]
    number = int(re.search(r"hand (\d+)", lines[0])[1])
    return number, " ".join(" ".join(row.strip("│") for row in log).split())


def as_logged(lines):
    return " ".join(reversed([entry.text for entry in newest_first(lines)]))


def holds(record, number, log):
    """Whether that hand, at some move in the file, had the log that was shown."""
    if len(record.hands) < number:
        return False
    game = record.game
    for state in record.hands[number - 1].positions():
        lines = game.narrate(game.view(state, 0, ()), record.names)
        if as_logged(lines).endswith(log):
            return True
    return False


def _play_and_kill(window, rng):
    """Returns what was last shown. The kill comes within 30 ms of a key, while saves are made."""
    window.wait_for("─ Log", "Summary")
    for _ in range(rng.randrange(8)):
        window.wait_for(MY_TURN, "Summary")
        window.act(next_key(window))
    window.wait_for(MY_TURN, "Summary")
    seen = last_shown(window)
    window.press(f"pagedown {next_key(window)}")
    deadline = time.monotonic() + 0.03 * rng.random() ** 2
    while (left := deadline - time.monotonic()) > 0:
        window.read(left)
    window.process.kill()
    window.wait_for_exit()
    window.forget_half_a_frame()
    return last_shown(window) or seen


def kill_in_play(home, kills, seed):
    """Raises AssertionError at the first loss. Returns counts of what was tested."""
    rng, counts, folder, before = Random(seed), Counter(), Path(home) / "saves", []
    for kill in range(kills):
        new = ("new", "--rule", "hands=1000", "--seed", seed)
        with Window(*(("resume",) if kill else new), size=_SIZE) as window:
            shown = _play_and_kill(window, rng)
        [game] = folder.glob("*.toml")
        record, moves = saves.load(game), saved_moves(home)
        assert not shown or holds(record, *shown), f"seed {seed}, kill {kill} lost a move: {shown}"
        assert moves[: len(before)] == before, f"seed {seed}, kill {kill} changed earlier moves"
        assert len(history.sessions()) == 1, "a stray file is listed as a game"
        counts["kills"] += 1
        counts["screens checked against the file"] += bool(shown)
        counts["kills in mid-save"] += any(path != game for path in folder.iterdir())
        counts["moves"] += len(moves) - len(before)
        before = moves
    return counts


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    args, counts = parser.parse_args(), Counter()
    for done in range(0, args.kills, _KILLS_A_SESSION):
        with tempfile.TemporaryDirectory() as home:
            os.environ["KCORNER_HOME"] = home
            write_settings(home)
            counts += kill_in_play(home, min(_KILLS_A_SESSION, args.kills - done), args.seed + done)
        print(", ".join(f"{count} {what}" for what, count in counts.items()), flush=True)
    print("Every file opened, and held every move that had been shown.")


if __name__ == "__main__":
    main()

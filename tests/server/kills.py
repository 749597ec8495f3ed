"""kill -9 of the host at random moments: python -m tests.server.kills [--kills 200] [--nameless]

After each, the game file must hold all that any guest's screen had shown. The host is then started
again on the same club, or the same game, and the same lines bring the guests back.
"""

import argparse
import os
import re
import tempfile
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path
from random import Random

from kcorner.core.record import Player
from tests.server.table import ClubTable, Table, key_for, play_until
from tests.terminal.kills import as_logged, last_shown

_SIZE = (130, 60)
_KILLS_A_SESSION = 20
_PERSON = r"(?:Ann|Ben|You|Guest \d)"
_REMARKS = (
    rf"{_PERSON} (?:(?:is|are) (?:here|away)|joins? the table)\.|Kings in the Corner begins\."
)


def _holds(record, seat, number, log):
    """Whether that hand, at some move in the file, had the log that this seat was shown."""
    parts = [part.strip() for part in re.split(_REMARKS, log) if part.strip()]
    players = [Player("You", p.level) if at == seat else p for at, p in enumerate(record.players)]
    names, game = replace(record, players=tuple(players)).names, record.game
    states = record.hands[number - 1].positions() if len(record.hands) >= number else ()
    return any(_reads_as(game.narrate(game.view(state, seat), names), parts) for state in states)


def _reads_as(lines, parts):
    """Whether a log ends with those parts. A remark between two splits a turn's sentence too."""
    if len(parts) < 2:
        return as_logged(lines).endswith("".join(parts))
    splits = (at for at in range(len(lines)) if as_logged(lines[at:]) == parts[-1])
    return any(_reads_as(lines[:at], parts[:-1]) for at in splits)


def _press(guests, pause):
    """One key from whoever is to act."""

    def pressed():
        for guest in guests:
            if key := key_for(guest) or ("Summary" in guest.text and "enter"):
                guest.press(f"pagedown {key}")
                return True
        return False

    guests[0].wait_until(pressed, "a turn", pause=0.005)
    deadline = time.monotonic() + pause
    while time.monotonic() < deadline:
        for guest in guests:
            guest.read(0.0005)


def kill_in_play(kills, seed, nameless=False):
    """Raises AssertionError at the first loss. Returns counts of what was tested."""
    rng, counts, before = Random(seed), Counter(), []
    game = ("--guests", "2", "--rule", "hands=1000", "--seed", seed)
    with Table(*game) if nameless else ClubTable(("Ann", "Ben"), *game) as table:
        guests = table.seat_everybody("Ann", "Ben", size=_SIZE)
        # On a busy machine every kill could come before the first move, and so test nothing.
        play_until(guests, lambda: table.moves)
        for kill in range(kills):
            for _ in range(rng.randrange(4)):
                _press(guests, 0.08)
            _press(guests, 0.03 * rng.random() ** 2)
            table.process.kill()
            for guest in guests:
                guest.wait_for_exit()
                guest.output[:] = guest.output[: guest.output.rindex(b"\x1b[?2026l") + 8]
            record, moves = table.record, table.moves
            for seat, shown in enumerate(map(last_shown, guests)):
                assert not shown or _holds(record, seat, *shown), f"kill {kill} lost {shown}"
                counts["screens checked against the file"] += bool(shown)
            assert moves[: len(before)] == before, f"kill {kill} changed earlier moves"
            counts["kills in mid-save"] += len(list(Path(table.path).parent.iterdir())) > 1
            counts.update(kills=1, moves=len(moves) - len(before))
            before = moves
            table.kill_and_restart()
            assert table.facts["path"] == table.path, "the game didn't go on"
            guests = [table.join(code, "·", size=_SIZE) for code in table.codes]
    return counts


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--nameless", action="store_true", help="a table that is no named club")
    args, counts = parser.parse_args(), Counter()
    kills = args.kills
    for done in range(0, kills, _KILLS_A_SESSION):
        with tempfile.TemporaryDirectory() as home:
            os.environ["KCORNER_HOME"] = home
            counts += kill_in_play(min(_KILLS_A_SESSION, kills - done), done, args.nameless)
        print(", ".join(f"{count} {what}" for what, count in counts.items()), flush=True)
    print("The file held every move that any guest had been shown.")


if __name__ == "__main__":
    main()

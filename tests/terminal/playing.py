"""Playing Kings in a `Window` as a person would: by reading the screen and pressing keys.

`python -m tests.terminal.playing PROGRAM` plays a hand with an installed kcorner.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from kcorner.storage import saves
from tests.terminal.window import Window, write_settings

MY_TURN, SUMMARY, STANDINGS = "Your turn", "Summary", "Final standings"
MID_TURN = Path(__file__).parent.parent / "samples" / "chips-mid-turn.toml"


def await_turn(window):
    """Wait until a key is wanted. Returns MY_TURN, SUMMARY or STANDINGS."""
    states = (MY_TURN, SUMMARY, STANDINGS)

    def state():
        title, pane = window.lines[:2]
        return next((s for s in states if title.endswith(s) or pane[3:].startswith(s)), None)

    return window.wait_until(state, states)


def next_key(window):
    """Play whatever the table offers, and end the turn when nothing is left."""
    return "enter" if window.status.startswith("Enter") else "space"


def play_hand(window):
    while await_turn(window) == MY_TURN:
        window.act(next_key(window))


def play_into_turn(window):
    """Play on until a move has been made in a turn that is not over."""
    while True:
        state = await_turn(window)
        if state == MY_TURN and "undo" in window.footer:
            return
        window.act(next_key(window))


def saved_game(home):
    [path] = (Path(home) / "saves").glob("*.toml")
    return path


def saved_moves(home):
    return [str(move) for hand in saves.load(saved_game(home)).hands for move in hand.moves]


def main(program):
    with tempfile.TemporaryDirectory() as home:
        os.environ["KCORNER_HOME"] = home
        write_settings(home)
        with Window("new", "--rule", "hands=1", program=[program], cwd=home) as window:
            play_hand(window)
            print(window.text)
            assert window.quit() == 0 and window.restored
        report = subprocess.check_output([program, "check", saved_game(home), "--json"], cwd=home)
        assert json.loads(report)["finished"]


if __name__ == "__main__":
    main(sys.argv[1])

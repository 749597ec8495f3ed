"""Plays, kills, resumes and replays both games under Wine, then runs the plain commands."""

import json
import os
import select
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.benchmarks.table_probes import next_key
from tests.terminal.playing import play_into_turn, saved_moves
from tests.terminal.window import Window, environment, write_settings

WINE = {name: os.environ[name] for name in ("WINEPREFIX", "WINEDEBUG", "HOME")}


class WineWindow(Window):
    """Keys go through Wine's console. The screen is read from the copy that `recorded` makes."""

    def __init__(self, python, home, *args):
        self._copy = tempfile.NamedTemporaryFile()  # noqa: SIM115
        program = ["wine", python, Path(__file__).with_name("recorded.py"), self._copy.name]
        super().__init__(*args, program=program, env={**WINE, "TERM": None}, cwd=home)

    def act(self, keys):
        """Wine's console passes on no PgDn or arrow, so only time can satisfy the slip guard."""
        time.sleep(0.3)
        before = self.text
        self.press(keys)
        self.wait_until(lambda: self.text != before, f"{keys} to do something")

    def receive(self, wait):
        while select.select([self.master], [], [], 0)[0]:
            os.read(self.master, 65536)
        data = self._copy.read()
        time.sleep(0 if data else min(wait, 0.02))
        return data


def play_out(window):
    while (step := next_key(window)) and "Summary" not in window.text:
        window.act(step[0])


def try_game(python, home, *new):
    with WineWindow(python, home, "new", "--seed", "2", *new) as window:
        if "liverpool" in new:
            for _ in range(3):
                window.act(next_key(window)[0])
            next_key(window)
        else:
            play_into_turn(window)
        made, shown = saved_moves(home), window.lines[1:-3]
    with WineWindow(python, home, "resume") as window:  # The last window was killed.
        window.wait_until(lambda: window.lines[-4:-3] == shown[-1:] and "? help" in window.footer)
        assert saved_moves(home) == made
        play_out(window)
        print(window.text)
        assert window.quit() == 0
    with WineWindow(python, home, "replay") as window:
        window.wait_for("move 0 of")
        window.press("space")
        window.wait_for("move 3 of")
        assert window.quit() == 0


def try_commands(python, home):
    def run(*args):
        command = ["wine", python, "-m", "kcorner", *args]
        done = subprocess.run(command, env=environment(**WINE), cwd=home, capture_output=True)
        assert done.returncode == 0, (args, done.stderr)
        print("kcorner", *args, "->", len(done.stdout), "bytes")
        return done.stdout

    [game] = (path.stem for path in Path(home, "saves").glob("*.toml"))
    assert json.loads(run("check", game, "--json"))["finished"]
    assert game.encode() in run("history")
    for args in (["stats"], ["review", game], ["export", game, "--hand", "1"], ["--help"]):
        assert run(*args)
    assert run("hint", Path(__file__).parents[1] / "samples" / "chips-mid-turn.toml")
    assert json.loads(
        run("arena", "--bots", "normal,greedy", "--hands", "20", "--jobs", "2", "--json")
    )


def main(python):
    for new in (("--rule", "hands=1"), ("--game", "liverpool", "--rule", "deals=1")):
        with tempfile.TemporaryDirectory() as home:
            os.environ["KCORNER_HOME"] = home
            write_settings(home)
            try_game(python, home, *new)
            try_commands(python, home)
    print("All passed")


if __name__ == "__main__":
    main(sys.argv[1])

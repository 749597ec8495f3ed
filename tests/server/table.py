"""A headless host in a process of its own, and guests who join it with the real OpenSSH client."""

import json
import subprocess
from contextlib import ExitStack

from kcorner.clubs.store import find_club
from kcorner.storage.saves import load
from tests.terminal.window import KCORNER, PATIENCE, Window, environment

SSH = (
    *("ssh", "-F", "none", "-e", "none", "-o", "StrictHostKeyChecking=no"),
    *("-o", "UserKnownHostsFile=/dev/null", "-o", "LogLevel=INFO", "-o", "IdentityAgent=none"),
)


class Table(ExitStack):
    """Use it in a `with`, which ends the host and every guest."""

    def __init__(self, *args, program=KCORNER):
        super().__init__()
        self._program = program
        self.start(*args, "--port", "0")

    def start(self, *args):
        command = [*map(str, (*self._program, "host", *args)), "--headless", "--json"]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "stdin": subprocess.DEVNULL}
        self.process = subprocess.Popen(
            [*command, "--pace", "instant"], env=environment(), start_new_session=True, **pipes
        )
        self.callback(self.process.communicate)
        self.callback(self.process.kill)
        line = self.process.stdout.readline()
        assert line, self.process.stderr.read().decode()
        self.facts = json.loads(line)
        self.port, self.watch = self.facts["port"], self.facts["watch"]

    @property
    def path(self):
        return self.facts["path"]

    @property
    def codes(self):
        return [seat["code"] for seat in self.facts["seats"]]

    def kill_and_restart(self):
        self.process.kill()
        self.process.wait()
        self.start(*self._reopening())

    def _reopening(self):
        return (self.path,)

    def command(self, code, *options):
        return [*SSH, *options, "-p", str(self.port), f"{code}@127.0.0.1"]

    def join(self, code, shows="? help", **more):
        window = self.enter_context(Window(program=self.command(code), **more))
        window.wait_for(shows)
        return window

    def run(self, code, *options, remote=()):
        command = [*self.command(code, *options), *remote]
        return subprocess.run(
            command, env=environment(), input="", capture_output=True, text=True, timeout=PATIENCE
        )

    def seat_everybody(self, *names, **more):
        guests = [self.join(code, "Your name", **more) for code in self.codes]
        for guest, name in zip(guests, names, strict=True):
            guest.send(f"{name}\r")
        for guest in guests:
            guest.wait_for("Esc menu", "Summary", "Enter cut")
        return guests

    @property
    def record(self):
        return load(self.path)

    @property
    def moves(self):
        return [str(move) for hand in self.record.hands for move in hand.moves]


class ClubTable(Table):
    """The same for the Smiths' club, with those members."""

    def __init__(self, names, *args, **more):
        self.invitations = {name: club_command("invite", name) for name in names}
        super().__init__("--club", "Smiths", *args, **more)

    def _reopening(self):
        return ("--club", "Smiths")

    @property
    def path(self):
        """The file of the latest game."""
        return find_club("Smiths").club.games[-1]

    @property
    def codes(self):
        return [invitation["code"] for invitation in self.invitations.values()]

    def seat_everybody(self, *names, **more):
        guests = [self.join(code, "says that you are ready", **more) for code in self.codes]
        for guest in guests:
            guest.send("\r")
        for guest in guests:
            guest.wait_for("Esc menu", "Summary", "Enter cut")
        return guests


def club_command(command, *arguments):
    """Return the JSON that a `club` command prints about the Smiths."""
    line = [*KCORNER, "club", command, "Smiths", *arguments, "--json"]
    return json.loads(subprocess.run(line, env=environment(), capture_output=True).stdout)


def drop(window):
    """As a dropped link would."""
    window.process.kill()
    window.process.wait()


def key_for(window):
    """What a simple player presses now, in either game, or None if nothing is asked of them."""
    window.read()
    lines = window.lines
    title, status, footer = lines[0], lines[-2].strip(), lines[-1]
    if not any(asked in title for asked in ("Your turn", "You may", "Your cut")):
        return None
    if "Space draws" in status or status.startswith("b buys"):
        return "space"
    if status.startswith("Enter"):
        return "enter"
    if "you must move" in window.text:
        return "m" if "m pile" in footer else "right"
    return "d" if "d discard" in footer else "space"


def play_until(guests, done):
    """Each guest plays as soon as their screen asks."""

    def step():
        for guest in guests:
            if not done() and (key := key_for(guest)):
                before = guest.text
                guest.press(f"pagedown {key}")
                guest.read(0.3)
                if guest.text == before or guest.status.endswith("anyway."):
                    guest.read(0.06)  # A refusal drops the keys that follow it at once.
        return done()

    guests[0].wait_until(step, "the play to get there", patience=120, pause=0.002)

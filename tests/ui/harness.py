"""The real app, on a false clock, in a terminal that only records what it is sent."""

import asyncio
import itertools
import shutil
from contextlib import contextmanager
from operator import call
from pathlib import Path
from unittest.mock import patch

from textual import _time, events
from textual.driver import Driver
from textual.geometry import Size

from kcorner.core.cards import PACK
from kcorner.core.record import Record, default_players
from kcorner.core.values import read_cards
from kcorner.games import kings
from kcorner.games.kings.model import Deal
from kcorner.live import background
from kcorner.live.session import Session
from kcorner.storage import paths
from kcorner.storage.saves import GameFile
from kcorner.ui.app import KcornerApp
from kcorner.ui.draw.look import Abilities
from kcorner.ui.preferences import Preferences
from kcorner.ui.terminal.internals import parse
from tests.false_clock import FalseClockLoop

SAMPLES = Path(__file__).parent.parent / "samples"
UNHURRIED = 1.1
"""Seconds between keys that no guard takes for a slip."""


class Recorder(Driver):
    def start_application_mode(self):
        self._app.sent = []

    def write(self, data):
        self._app.sent.append(data)

    def disable_input(self):
        pass

    def stop_application_mode(self):
        pass


class Listener:
    """A server at which nobody knocks. Tests of real guests are in tests/server."""

    fingerprint, guests = "SHA256:" + "x" * 43, 0

    def __init__(self, room):
        self.room = room

    async def listen(self, edit=lambda club: club):
        self.room.change_club_anyway(edit)

    async def close(self):
        pass


def text_of(canvas):
    return "\n".join("".join(row).rstrip() for row in canvas.chars)


class Player:
    """Someone at the keyboard. `opening` is as for `KcornerApp`."""

    RESIZE_TIME = 0.02
    """Seconds within which a resize has been drawn."""

    loop = None
    everyone = []  # noqa: RUF012

    def __init__(self, opening=None, size=(80, 24), depth="truecolor", ascii_only=False):
        async def start():
            self.app = KcornerApp(
                opening, Preferences(Abilities(depth, ascii_only)), Listener, Recorder
            )
            self._running = asyncio.create_task(self.app.run_async(size=size))

        self.loop.run_until_complete(start())
        self.everyone.append(self)
        self.wait(0.05)

    def close(self):
        """Leave as a hang-up would, and return the lines left for the shell."""
        if not self._running.done():
            self.do(self.app.leave, 0)
        self.loop.run_until_complete(self._running)
        self.app.current_game.close()
        return self.app.current_game.parting_words

    @property
    def clock(self):
        return self.loop.time()

    @property
    def exit_status(self):
        return self.app.return_value

    @property
    def page(self):
        return self.app.screen

    @property
    def controls(self):
        return self.app.pages[0].controls

    @property
    def session(self):
        running = self.app.current_game.running
        return getattr(running, "game", running).session

    @property
    def record(self):
        return self.session.record

    @property
    def my_turn(self):
        return getattr(self.page, "my_turn", False)

    @property
    def screen(self):
        return text_of(self.app.frame)

    @property
    def words(self):
        """The screen as one line, for finding a sentence that may have been wrapped."""
        return " ".join(self.screen.replace("│", " ").replace("┃", " ").split())

    @property
    def status(self):
        return self.screen.split("\n")[-2].strip()

    @property
    def footer(self):
        return self.screen.split("\n")[-1].strip()

    def wait(self, seconds):
        self.loop.run_until_complete(asyncio.sleep(seconds + 1e-6))
        return self.finish_instant()

    def glancing(self):
        """Draw only one frame in twenty, for a long test that doesn't read the screen."""
        draw = self.app._draw
        frames = itertools.count()

        async def draw_now_and_then():
            await (draw() if next(frames) % 20 == 0 else self.app._wait_for_messages())

        self.app._draw = draw_now_and_then
        return self

    def do(self, work, *arguments):
        """Run something as the app would."""
        self.app.call_later(work, *arguments)
        return self.wait(0.02)

    def send(self, *inputs):
        for event in inputs:
            self.app.post_message(event)
        return self.wait(0)

    def finish_instant(self):
        """Let everything happen that can happen without time passing."""

        async def idle():
            await asyncio.sleep(0)
            while self.loop._ready:
                await asyncio.sleep(0)

        self.loop.run_until_complete(idle())
        if self.app.crash:
            raise self.app.crash
        return self

    def report_size(self, *size):
        """Tell the app of a resize, and don't wait for it to answer."""
        self.app.post_message(events.Resize(Size(*size), Size(*size)))

    def resize(self, *size):
        self.report_size(*size)
        return self.wait(self.RESIZE_TIME)

    def paste(self, text):
        return self.send(events.Paste(text))

    def wait_until(self, ready, limit=600):
        for _ in range(limit * 20):
            if ready():
                return self
            self.wait(0.05)
        raise AssertionError(f"still waiting at:\n{self.screen}")

    def press(self, keys, gap=UNHURRIED):
        """Space-separated keys, each `gap` seconds after the last."""
        for key in keys.split():
            self.wait(gap).send(key_event(key))
        return self

    def burst(self, keys):
        """Keys that all arrive in one read."""
        return self.wait(UNHURRIED).send(*map(key_event, keys.split()))

    def click(self, text, gap=UNHURRIED):
        """Click the last place on the screen that shows this text."""
        self.wait(gap)
        y, line = [row for row in enumerate(self.screen.split("\n")) if text in row[1]][-1]
        return self.click_at(line.index(text), y)

    def click_at(self, x, y):
        return self.send(*click_events(x, y))


@contextmanager
def false_clock():
    """Run any players on a false clock. Background work is done in line, and takes no time."""
    loop = Player.loop = FalseClockLoop()
    with (
        patch.object(_time, "get_time", loop.time),
        patch.multiple(background, start_thread=call, _LONGEST_WAIT=0),
    ):
        try:
            yield
        finally:
            while Player.everyone:
                Player.everyone.pop().close()
            loop.finish()


def key_event(key):
    key = {"space": " "}.get(key, key)
    return parse(key)[0] if len(key) == 1 else events.Key(key, None)


def click_events(x, y):
    return [*parse(f"\x1b[<0;{x + 1};{y + 1}M"), *parse(f"\x1b[<0;{x + 1};{y + 1}m")]


def saved_sample(name):
    """A copy of a sample in the saves folder."""
    paths.saves_dir().mkdir(parents=True, exist_ok=True)
    return shutil.copyfile(SAMPLES / f"{name}.toml", paths.saves_dir() / f"{name}.toml")


def resumed(path):
    file, record = GameFile.open(path)
    return Session(record, file, seed=1)


def started(record, seed=1):
    return Session(record, GameFile.create(record), seed)


def dealt(hand, cross, stock="", players=None, **rules):
    """A Kings session in which seat 1 leads with that hand. The other cards lie in pack order."""
    players = players or default_players(2)
    hand, cross, stock = (read_cards(cards, "test") for cards in (hand, cross, stock))
    rest = [card for card in PACK if card not in hand + cross + stock]
    others = [tuple(rest.pop() for _ in range(7)) for _ in players[1:]]
    deal = Deal(len(players) - 1, (hand, *others), cross, (*stock, *rest))
    return started(Record.new(kings, rules, players).deal(deal))


def biggest_hand():
    """A two-player session in which seat 1 holds the whole stock too: 41 cards."""
    session = dealt("2S 2C 3S 3C 4S 4C 5S", "AS AC AH AD")
    state = session.record.hands[0].state
    swollen = state._replace(hands=(state.hands[0] + state.stock, state.hands[1]), stock=())
    object.__setattr__(session.record.hands[0], "state", swollen)
    return session


def moves_of(session):
    return [str(move) for move in session.record.hands[-1].moves]

"""The whole interface without a terminal, on a false clock."""

import heapq
import itertools
import shutil
from pathlib import Path

from kcorner import paths
from kcorner.cards import PACK
from kcorner.game.reading import read_cards
from kcorner.games import kings
from kcorner.games.kings.model import Deal
from kcorner.record import Record, default_players
from kcorner.saves import GameFile
from kcorner.session import Session
from kcorner.ui.draw.look import Abilities
from kcorner.ui.opening import begin
from kcorner.ui.shell import Shell

SAMPLES = Path(__file__).parent.parent / "samples"
UNHURRIED = 0.8
"""Seconds between keys that no guard takes for a slip."""


class FakeHost:
    """Background work runs in line, as a timer that is due at once."""

    def __init__(self):
        self.clock = 1000.0
        self.status = None
        self._timers = []
        self._order = itertools.count()

    def show(self, frame):
        pass

    def now(self):
        return self.clock

    def later(self, delay, work):
        heapq.heappush(self._timers, (self.clock + delay, next(self._order), work))

    def soon(self, work):
        self.later(0, work)

    in_background = soon

    def give_way(self):
        pass

    def pause(self):
        pass

    def leave(self, status):
        self.status = status

    def run(self, seconds):
        end = self.clock + seconds
        while self._timers and self._timers[0][0] <= end:
            self.clock, _, work = heapq.heappop(self._timers)
            work()
        self.clock = end


class Player:
    """Someone at the keyboard. `opening` is as for `kcorner.ui.launch`."""

    def __init__(self, opening=None, size=(80, 24), depth="truecolor", ascii_only=False):
        self.host = FakeHost()
        self.shell = Shell(self.host, Abilities(depth, ascii_only))
        begin(self.shell, opening)
        self.shell.resize(*size)

    @property
    def page(self):
        return self.shell.page

    @property
    def screen(self):
        return str(self.shell.frame)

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
        self.host.run(seconds)
        return self

    def wait_until(self, ready, limit=600):
        for _ in range(limit * 20):
            if ready():
                return self
            self.wait(0.05)
        raise AssertionError(f"still waiting at:\n{self.screen}")

    def press(self, keys, gap=UNHURRIED):
        """Space-separated keys, each `gap` seconds after the last."""
        for key in keys.split():
            self.wait(gap)
            self.shell.key(key, self.host.clock)
        return self.wait(0)

    def burst(self, keys):
        """Keys that all arrive in one read."""
        self.wait(UNHURRIED)
        for key in keys.split():
            self.shell.key(key, self.host.clock)
        return self.wait(0)

    def click(self, text, gap=UNHURRIED):
        """Click the last place on the screen that shows this text."""
        self.wait(gap)
        y, line = [row for row in enumerate(self.screen.split("\n")) if text in row[1]][-1]
        self.shell.click(line.index(text), y, self.host.clock)
        return self.wait(0)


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

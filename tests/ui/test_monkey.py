"""Random keys, clicks, drags and resizes never crash a page, spoil its picture or spoil a file.

`KCORNER_RESIZES=10000 pytest tests/ui/test_monkey.py -k resize` is the long run.
"""

import asyncio
import os
import pkgutil
from contextlib import suppress
from importlib import import_module
from itertools import count
from math import ceil
from random import Random

import pytest

import kcorner.ui
from kcorner.controls.keys import ACTIONS
from kcorner.core.errors import Illegal
from kcorner.core.record import Player as Seat
from kcorner.core.record import Record
from kcorner.games.catalog import find_game
from kcorner.storage.saves import load, saved_games
from kcorner.storage.settings import save_settings
from kcorner.ui.table.screen import TableScreen
from kcorner.ui.widgets.page import Page
from tests.rules.liverpool_positions import random_contract
from tests.terminal.window import drag_codes
from tests.ui import scenes
from tests.ui.emulator import Emulator
from tests.ui.harness import UNHURRIED, Player, click_events, key_event, saved_sample, started
from tests.ui.mouse import Mouse, events_of, spots_on
from tests.ui.scenes import SCENES

pytestmark = pytest.mark.slow

SEEDS = int(os.environ.get("KCORNER_MONKEYS", "4"))
KEYS = sorted({key for action in ACTIONS.values() for key in action.keys} - {"ctrl+q", "ctrl+c"})
KEYS += ["enter"] * 25 + ["space"] * 8 + ["right", "down", "escape", "d"] * 4 + ["backspace", "é"]
SIZES = [(60, 20), (80, 24), (61, 37), (119, 21), (120, 40), (200, 60), (30, 8)]

# Each side of the sizes at which a layout changes.
EDGES = [(59, 20), (60, 19), (60, 20), (76, 24), (100, 32), (110, 34), (115, 38), (116, 37)]
EDGES += [(116, 38), (140, 46), (160, 45), (170, 54)]
PALETTES = {"colour": ["truecolor", "256"], "plain": ["16", "none"]}
# The suite resizes each scene a few times. A long run adds whole rounds, each with a new seed.
RESIZES_IN_ALL = int(os.environ.get("KCORNER_RESIZES", "0"))
RESIZES_EACH = 25 if RESIZES_IN_ALL else 2
ROUNDS = max(1, ceil(RESIZES_IN_ALL / (RESIZES_EACH * len(SCENES) * len(PALETTES))))


def random_session(rng, game):
    preset = rng.choice(list(game.PRESETS))
    levels = ["human", *rng.choices(["human", "easy", "greedy"], [1, 3, 3], k=7)]
    seats = [Seat(f"名 {n}" * rng.choice([1, 9]), level) for n, level in enumerate(levels)]
    rules = {"preset": preset}
    for key in game.PRESETS[preset].defaults:
        if choices := game.OPTIONS[key].choices():
            rules[key] = rng.choice(choices)[0]
    if "hands" in game.PRESETS[preset].defaults:
        rules["hands"] = 2
    if "contracts" in game.OPTIONS and rng.random() < 0.5:
        rules["contracts"] = [random_contract(rng, most=14) for _ in range(3)]
    try:
        record = Record.new(game, rules, seats[: rng.choice(game.PRESETS[preset].seats)])
    except Illegal:
        return random_session(rng, game)
    return started(record, rng.randrange(1000))


def any_cell(rng, player):
    """Mostly on a card or a pile, if there are any, and now and then outside the window."""
    spots = list(spots_on(player.page).values())
    if spots and rng.random() < 0.8:
        return rng.choice(spots)
    return tuple(rng.randrange(-3, side + 3) for side in player.app.size)


def drag_at_random(rng, player):
    """The game may move on in the middle of it, and the button may be left down."""
    mouse = Mouse(player).press(any_cell(rng, player), gap=1)
    for _ in range(rng.randrange(3)):
        mouse.move(any_cell(rng, player))
        player.wait(rng.choice([0, 0, 1]))
    if rng.random() < 0.8:
        mouse.release(any_cell(rng, player))


@pytest.mark.parametrize("game", ["kings", "liverpool"])
@pytest.mark.parametrize("seed", range(SEEDS))
def test_a_monkey_does_no_harm(game, seed, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    rng = Random(f"{game} {seed}")
    saved_sample("chips-finished")
    saved_sample("chips-illegal")
    opening = random_session(rng, find_game(game)) if seed % 4 else None
    player = Player(opening, depth=rng.choice(["256", "16", "none"]), ascii_only=seed % 2 == 0)
    for _ in range(300):
        roll = rng.random()
        if roll < 0.02 or player.app.size == SIZES[-1]:
            player.resize(*rng.choice(SIZES))
        elif roll < 0.12:
            player.wait(1).click_at(*(rng.randrange(side) for side in player.app.size))
        elif roll < 0.27:
            drag_at_random(rng, player)
        else:
            key = rng.choice(KEYS)
            slow = key in "hc" and rng.random() < 0.9  # Hints and reviews take real time.
            player.press("enter" if slow else key, rng.choice([0, 0.1, 0.8, 0.8]))
        assert player.screen.isascii() or not player.app.look.ascii_only
    for saved in saved_games():
        assert saved.id == "chips-illegal" or load(saved.path).hands


class Resizer:
    """A monkey that resizes its window among its keys and clicks, and checks what it then sees."""

    def __init__(self, player, rng):
        self.player = player
        self.rng = rng
        self.terminal = Emulator(player)
        self.checked = 0

    @property
    def has_left(self):
        return self.player.app.leaving

    def resize_alone(self):
        """Resize, with no key that could lead to another page."""
        self.rng.choice([self.jump, self.jump, self.race_a_move])()

    def resize_among_input(self):
        for _ in range(self.rng.randrange(4)):
            self.player.wait(self.rng.choice([0, 0.1, UNHURRIED, UNHURRIED]))
            self.send_input()
        self.player.wait(self.rng.choice([0, UNHURRIED, UNHURRIED]))
        ways = [self.race_input, self.race_a_move, self.drag, self.bounce]
        self.rng.choices(ways, [5, 2, 2, 1])[0]()

    def jump(self):
        self.terminal.resize(*self.any_size())
        self.check()

    def race_input(self):
        """A key or a click comes with the resize, or a few milliseconds to one side of it."""
        steps = [self.send_input, lambda: self.terminal.resize(*self.any_size())]
        self.rng.shuffle(steps)
        steps[0]()
        self.pause()
        steps[1]()
        self.check()

    def race_a_move(self):
        """At a table, resize in the instant of the next move, if one comes."""

        async def next_move(seat):
            updates = seat.watch()
            await anext(updates)
            with suppress(TimeoutError):
                await asyncio.wait_for(anext(updates), 2)

        if isinstance(self.player.page, TableScreen):
            self.player.loop.run_until_complete(next_move(self.player.page.hotseat.seat))
        self.jump()

    def drag(self):
        """A few cells at a time. The app has time to draw some steps, and others overtake it."""
        across = self.rng.choice([-3, -1, 0, 1, 3])
        down = self.rng.choice([-1, -1, 0, 1])
        for _ in range(self.rng.randrange(1, 6)):
            width, height = self.terminal.size
            self.terminal.resize(max(1, width + across), max(1, height + down))
            if self.rng.random() < 0.2:
                self.send_input()
            if self.rng.random() < 0.5:
                self.check()
            else:
                self.pause()
        self.check()

    def bounce(self):
        """End at the size that it began at, when the terminal has lost some cells."""
        size = self.terminal.size
        self.terminal.resize(*self.any_size())
        self.pause()
        self.terminal.resize(*size)
        self.check()

    def any_size(self):
        rng = self.rng
        sizes = [
            rng.choice(EDGES),
            (rng.randint(60, 130), rng.randint(20, 44)),
            (rng.randint(1, 70), rng.randint(1, 24)),
            (rng.randint(60, 270), rng.randint(20, 90)),
        ]
        return rng.choices(sizes, [6, 10, 2, 1])[0]

    def send_input(self):
        key = self.rng.choice(KEYS)
        events = [key_event("enter" if key == "h" and self.rng.random() < 0.9 else key)]
        if self.rng.random() < 0.2:
            events = click_events(*(self.rng.randrange(side) for side in self.terminal.size))
        elif self.rng.random() < 0.2:
            ends = (any_cell(self.rng, self.player) for _ in range(2))
            events = events_of(drag_codes(*ends))
        for event in events:
            self.player.app.post_message(event)

    def pause(self):
        """Wait for no time, or for less than it takes Textual to pass a resize on."""
        if seconds := self.rng.choice([0, 0, 1e-6, 0.004]):
            self.player.loop.run_until_complete(asyncio.sleep(seconds))

    def check(self):
        self.player.wait(self.player.RESIZE_TIME)
        if not self.has_left:
            self.terminal.assert_fresh()
            self.checked += 1


@pytest.mark.parametrize("palette", PALETTES)
@pytest.mark.parametrize("scene", SCENES)
@pytest.mark.parametrize("seed", range(ROUNDS))
def test_after_a_resize_the_terminal_equals_a_fresh_drawing(
    seed, scene, palette, monkeypatch, tmp_path
):
    scenes.make_quick(monkeypatch, tmp_path)
    rng = Random(f"{seed} {scene} {palette}")
    # A game that the monkey starts gets seeded deals too.
    monkeypatch.setattr(
        "kcorner.live.session.Random", lambda given=f"{seed} {scene}": Random(given)
    )
    checked = 0
    for visit in count():  # A guest's keys may take them away from the table.
        monkeypatch.setenv("KCORNER_HOME", str(tmp_path / f"home-{visit}"))
        save_settings(theme=rng.choice(["felt", "felt", "light", "terminal"]))
        depth = rng.choice(PALETTES[palette])
        player = SCENES[scene].open(depth=depth, ascii_only=rng.random() < 0.2)
        monkey = Resizer(player, rng)
        page = player.page
        monkey.resize_alone()
        assert player.page is page
        while checked + monkey.checked < RESIZES_EACH and not monkey.has_left:
            monkey.resize_among_input()
        checked += monkey.checked
        if checked >= RESIZES_EACH:
            break


def subclasses(base):
    return {base}.union(*map(subclasses, base.__subclasses__()))


def test_the_scenes_reach_every_page_and_box():
    """Opening a scene asserts that its page is on top."""
    for module in pkgutil.walk_packages(kcorner.ui.__path__, "kcorner.ui."):
        import_module(module.name)
    pages = {page.__name__ for page in subclasses(Page) if page.__module__.startswith("kcorner.")}
    only_bases = {
        "Page",
        "Box",
        "PanelPage",
        "FormPage",
        "TextPage",
        "TurnsPage",
        "ParScreen",
        "TableScreen",
        "_ResultScreen",
    }
    assert {scene.page for scene in SCENES.values()} == pages - only_bases

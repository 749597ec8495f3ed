"""Random keys, clicks and resizes never crash a page, spill out of ASCII or spoil a file."""

import os
from random import Random

import pytest

from kcorner.controls.keys import ACTIONS
from kcorner.game import Illegal
from kcorner.games.catalog import find_game
from kcorner.record import Player as Seat
from kcorner.record import Record
from kcorner.saves import load, saved_games
from tests.rules.liverpool_positions import random_contract
from tests.ui.harness import Player, saved_sample, started

SEEDS = int(os.environ.get("KCORNER_MONKEYS", "4"))
KEYS = sorted({key for action in ACTIONS.values() for key in action.keys} - {"ctrl+q", "ctrl+c"})
KEYS += ["enter"] * 25 + ["space"] * 8 + ["right", "down", "escape", "d"] * 4 + ["backspace", "é"]
SIZES = [(60, 20), (80, 24), (61, 37), (119, 21), (120, 40), (200, 60), (30, 8)]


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
        else:
            key = rng.choice(KEYS)
            slow = key in "hc" and rng.random() < 0.9  # Hints and reviews take real time.
            player.press("enter" if slow else key, rng.choice([0, 0.1, 0.8, 0.8]))
        assert player.screen.isascii() or not player.app.look.ascii_only
    for saved in saved_games():
        assert saved.id == "chips-illegal" or load(saved.path).hands

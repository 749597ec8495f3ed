"""A picture of each screen that both games share, and of the Kings table in every dress."""

from dataclasses import replace

import pytest

from kcorner.core.record import Player as Seat
from kcorner.storage.saves import load
from kcorner.storage.settings import save_settings
from tests.ui.harness import SAMPLES, Player, biggest_hand, dealt, started
from tests.ui.snapshots import picture

SMALL, LARGE = (60, 20), (120, 40)


def sample(name):
    return load(SAMPLES / f"{name}.toml")


def table(name="chips-mid-turn", hand=1, moves=9, **more):
    return Player(started(sample(name).rewound(hand, moves)), **more)


def big_hand(**more):
    return Player(started(sample("chips-big-hand")), **more).press("q")


def summary(name="chips-finished", hand=0, **more):
    record = sample(name)
    *before, last = record.hands[hand].moves
    seats = [
        p._replace(level="human" if at == last.seat else "easy")
        for at, p in enumerate(record.players)
    ]
    player = Player(
        started(replace(record, players=tuple(seats)).rewound(hand, len(before))), **more
    )
    host = player.app.keeper.running  # The recorded last move is made by hand, in its bot's name.
    shown = host.published
    shown._finished_part = replace(shown._finished_part, players=record.players)
    return player.do(host.seat(last.seat).submit, shown.serial, [last]).wait(2)


def themed(theme, **settings):
    save_settings(theme=theme, **settings)
    return table()


def hand_over():
    people = (Seat("Ann", "human"), Seat("Ben", "human"))
    return Player(dealt("KS QH 9D 7S 5C 3S AD", "8H 7C 10S 2D", players=people))


SCENES = {
    "home": Player,
    "setup": lambda: Player().press("n down"),
    "setup-rules": lambda: Player().press(
        "n right down left down left left end enter down down right"
    ),
    "setup-contracts": lambda: Player().press("n right down left end enter down enter end up up"),
    "settings": lambda: Player().press("s"),
    "help": lambda: table().press("?"),
    "menu": lambda: table().press("escape"),
    "guide": lambda: Player().press("g enter"),
    "hand_over": hand_over,
    "piles": lambda: table().press("v"),
    "refusal": lambda: table().press("9 n"),
    "way_out": lambda: Player(dealt("KS QH JC 10D 9C 8D 7S", "3H 3D 3S 3C")).press("h"),
    "summary": summary,
    "summary_small": lambda: summary("chips-must-move", size=SMALL),
    "summary_large": lambda: summary(size=LARGE),
    "going_out": lambda: SCENES["way_out"]().press("enter").wait(0.6),
    "standings": lambda: summary(hand=1).press("enter"),
    "replay": lambda: Player((sample("chips-finished"), 0)).press("down down down down right"),
    "replay_small": lambda: Player((sample("chips-must-move"), 0), SMALL).press("end up up"),
    "table": table,
    "table_small": lambda: table("chips-must-move", 0, 40, size=SMALL),
    "table_large": lambda: table("typed", 0, 56, size=LARGE),
    "table_knockout": lambda: table("knockout", len(sample("knockout").hands) - 1, 6),
    "big_hand": big_hand,
    "big_hand_small": lambda: big_hand(size=SMALL),
    "biggest_hand_small": lambda: Player(biggest_hand(), SMALL),
    "too_small": lambda: table(size=(40, 12)),
    "theme_dark": lambda: themed("dark"),
    "theme_light": lambda: themed("light"),
    "theme_contrast": lambda: themed("contrast"),
    "theme_terminal": lambda: themed("terminal"),
    "four_colours": lambda: themed("felt", four_colour=True),
    "colours_256": lambda: table(depth="256"),
    "ascii": lambda: table(ascii_only=True),
    "ascii_16_colours": lambda: table(depth="16", ascii_only=True),
    "no_colour": lambda: table(depth="none"),
    "no_colour_big_hand": lambda: big_hand(depth="none"),
}


@pytest.mark.parametrize("scene", SCENES)
def test_screen(snapshot, scene):
    assert picture(SCENES[scene]()) == snapshot


@pytest.mark.parametrize("scene", ["table", "table_small", "setup-rules", "replay", "menu"])
def test_a_frame_made_of_changes_is_the_same_as_one_drawn_afresh(scene):
    player = SCENES[scene]().press("right down tab right")
    patched = picture(player)
    assert picture(player.press("ctrl+l")) == patched

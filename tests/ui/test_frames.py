"""Pictures of the frames that the app sends to its terminal.

They show what Textual's own screenshots can't: fewer colours, ASCII, the screens of guests who
share a table, and an exact instant of an animation.
"""

import pytest

from kcorner.coach import reviews
from kcorner.core.record import Player as Seat
from kcorner.storage.settings import save_settings
from kcorner.ui.history.sheet import SheetScreen
from kcorner.ui.review.coach import CoachScreen
from tests.ui.friends import PEOPLE, Guest, open_room
from tests.ui.harness import Player, dealt, started
from tests.ui.liverpool_driver import TO_GOING_DOWN, TO_LAYING_OFF, seated, staged
from tests.ui.past_games import Critic, exact_cut, fill_history, sample, showing, unreviewed
from tests.ui.scenes import SCENES
from tests.ui.snapshots import picture

SMALL = (60, 20)
PLAIN = {"size": SMALL, "depth": "none", "ascii_only": True}
WAY_OUT = ("KS QH JC 10D 9C 8D 7S", "3H 3D 3S 3C")


def table(name="chips-mid-turn", hand=1, moves=9, **more):
    return Player(started(sample(name).rewound(hand, moves)), **more)


def statistics(**more):
    fill_history()
    return Player(**more).press("t")


DEPTHS = {
    "colours_256": lambda: table(depth="256"),
    "ascii": lambda: table(ascii_only=True),
    "ascii_16_colours": lambda: table(depth="16", ascii_only=True),
    "no_colour": lambda: table(depth="none"),
    "no_colour_big_hand": lambda: Player(started(sample("chips-big-hand")), depth="none").press(
        "q"
    ),
    "liverpool_no_colour": lambda: seated(staged(TO_LAYING_OFF), depth="none"),
    "liverpool_ascii": lambda: seated(staged(TO_GOING_DOWN), depth="16", ascii_only=True),
    "setup_ascii_16_colours": lambda: Player(depth="16", ascii_only=True).press("n down"),
    "settings_no_colour": lambda: Player(depth="none").press("s down"),
    "statistics_plain": lambda: statistics(**PLAIN),
    "sheet_chart_plain": lambda: showing(SheetScreen, exact_cut(), **PLAIN).press("v"),
    "coach_plain": lambda: showing(CoachScreen, unreviewed(sample("chips-finished")), 0, **PLAIN),
}


@pytest.mark.parametrize("scene", DEPTHS)
def test_depth(snapshot, scene, monkeypatch):
    monkeypatch.setattr(reviews, "brain_of", lambda _: Critic())
    save_settings(guided=("liverpool",))
    assert picture(DEPTHS[scene]()) == snapshot


def last_hand_won():
    people = (Seat("You", "human"), Seat("Otter", "normal"))
    return Player(dealt(*WAY_OUT, players=people, hands=1)).press("h enter").wait(3)


MOMENTS = {
    "bot_playing_small": lambda: table("chips-must-move", 0, 40, size=SMALL),
    "going_out": lambda: Player(dealt(*WAY_OUT)).press("h enter").wait(0.6),
    "confetti": lambda: last_hand_won().press("enter"),
    "going_down_huge": lambda: seated(staged(TO_GOING_DOWN), size=(200, 55)).press("enter").wait(1),
}


@pytest.mark.parametrize("scene", MOMENTS)
def test_moment(snapshot, scene):
    save_settings(guided=("liverpool",))
    assert picture(MOMENTS[scene]()) == snapshot


def arrival():
    room = Player().press("f enter down").app.current_game.running
    return Guest(room, 1).press("B e n")


def kings_guests():
    room = open_room(dealt(*WAY_OUT, players=PEOPLE[:2]).record)
    return Guest(room, 0), Guest(room, 1)


def chat():
    ann, ben = kings_guests()
    ann.press("c H e l l o enter")
    return ben.press("c H i")


def offer(seat, size=(80, 24)):
    room = open_room(staged(players=PEOPLE))
    ann, _, _ = (Guest(room, number, size) for number in range(3))
    shown = Guest(room, seat, size)
    ann.press("space")
    return shown.wait(2)


def early_buy():
    room = open_room(staged(players=PEOPLE), name="Smiths")
    Guest(room, 0), Guest(room, 2)
    return room


GUESTS = {
    "arrival": arrival,
    "chat": chat,
    "people": lambda: kings_guests()[1].press("p"),
    "offer_small": lambda: offer(1, SMALL),
    "watcher": lambda: offer(None),
    "early_buy": lambda: Guest(early_buy(), 1),
    "club_lobby": lambda: SCENES["club_lobby"].open().press("enter"),
    "club_lobby_small": lambda: SCENES["club_lobby"].open(size=SMALL),
    "club_standings": SCENES["club_standings"].open,
    "club_games": SCENES["club_games"].open,
}


@pytest.mark.parametrize("scene", GUESTS)
def test_guest(snapshot, scene, monkeypatch):
    monkeypatch.setenv("LOGNAME", "ann")
    assert picture(GUESTS[scene]()) == snapshot


PATCHED = {
    "table": table,
    "table_small": MOMENTS["bot_playing_small"],
    "setup_rules": lambda: Player().press("n right down left down left left end enter down down"),
    "replay": lambda: Player((sample("chips-finished"), 0)).press("down down down down right"),
    "menu": lambda: table().press("escape"),
}


@pytest.mark.parametrize("scene", PATCHED)
def test_a_frame_made_of_changes_is_the_same_as_one_drawn_afresh(scene):
    player = PATCHED[scene]().press("right down tab right")
    patched = picture(player)
    assert picture(player.press("ctrl+l")) == patched

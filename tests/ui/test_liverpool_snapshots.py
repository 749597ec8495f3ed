"""A picture of the Liverpool table in each phase, size and dress."""

import pytest

from kcorner.live.session import Session
from kcorner.storage.settings import save_settings
from tests.ui.harness import Player
from tests.ui.liverpool_driver import (
    TO_GOING_DOWN,
    TO_LAYING_OFF,
    TO_THE_BUY,
    big_hand,
    full_table,
    played_until,
    seated,
    staged,
    ten_card_run,
)
from tests.ui.snapshots import picture

SMALL, LARGE = (60, 20), (120, 40)


def guide():
    return Player(size=SMALL).press("g down enter")


def run_of_ten():
    player = seated(ten_card_run()).press("b")
    player.wait_until(lambda: player.controls.phase == "draw").press("space")
    return player.wait_until(lambda: player.controls.phase == "play")


def replay():
    session = Session(staged(TO_LAYING_OFF))
    Player(session).press("l d")
    return Player((session.record, 0)).press("end left")


SCENES = {
    "cut": lambda: seated(played_until(lambda view: view.table.phase == "cut")),
    "buy": lambda: seated(staged(TO_THE_BUY)),
    "contract": lambda: seated(staged(TO_GOING_DOWN)),
    "ten-card-run": run_of_ten,
    "swap": lambda: seated(staged(TO_LAYING_OFF)).press("j enter"),
    "eight": lambda: seated(full_table()),
    "thirty-small": lambda: seated(big_hand(30, first_deal=6), size=SMALL),
    "no-colour": lambda: seated(staged(TO_LAYING_OFF), depth="none"),
    "ascii": lambda: seated(staged(TO_GOING_DOWN), depth="16", ascii_only=True),
    "pickups": lambda: seated(staged(TO_LAYING_OFF)).press("v"),
    "guide-small": guide,
    "replay": replay,
    "going-down-huge": lambda: seated(staged(TO_GOING_DOWN), size=(200, 55)).press("enter").wait(1),
    "large": lambda: seated(staged(TO_LAYING_OFF), size=LARGE),
}


@pytest.mark.parametrize("scene", SCENES)
def test_liverpool_scene(snapshot, scene):
    save_settings(guided=("liverpool",))
    assert picture(SCENES[scene]()) == snapshot

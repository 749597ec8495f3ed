"""A picture of each screen of a game with friends."""

from random import Random

import pytest

from kcorner.clubs import invitations
from tests.ui.friends import PEOPLE, Guest, gathered
from tests.ui.harness import Player, dealt
from tests.ui.liverpool_driver import staged
from tests.ui.snapshots import picture

SMALL = (60, 20)


@pytest.fixture(autouse=True)
def same_codes(monkeypatch):
    monkeypatch.setattr(invitations, "secrets", Random(1))
    monkeypatch.setenv("LOGNAME", "ann")


def lobby(**more):
    return Player(**more).press("f enter down")


def arrival():
    return Guest(lobby().app.keeper.running, 1).press("B e n")


def kings():
    table = gathered(dealt("KS QH JC 10D 9C 8D 7S", "3H 3D 3S 3C", players=PEOPLE[:2]).record)
    return Guest(table, 0), Guest(table, 1)


def chat():
    ann, ben = kings()
    ann.press("c H e l l o enter")
    return ben.press("c H i")


def offer(seat, size=(80, 24)):
    table = gathered(staged(players=PEOPLE))
    ann, _, _ = (Guest(table, number, size) for number in range(3))
    shown = Guest(table, seat, size)
    ann.press("space")
    return shown.wait(2)


SCENES = {
    "lobby": lobby,
    "lobby_small": lambda: lobby(size=SMALL),
    "arrival": arrival,
    "chat": chat,
    "people": lambda: kings()[1].press("p"),
    "offer_small": lambda: offer(1, SMALL),
    "watcher": lambda: offer(None),
}


@pytest.mark.parametrize("scene", SCENES)
def test_shared_screen(snapshot, scene):
    assert picture(SCENES[scene]()) == snapshot

"""With `assists = "none"`, the table looks the same whatever the hand could do."""

import re

import pytest

from kcorner.storage.settings import save_settings
from tests.ui.harness import Player, dealt, moves_of
from tests.ui.liverpool_driver import (
    TO_GOING_DOWN,
    TO_LAYING_OFF,
    TO_THE_BUY,
    TO_THE_DRAW,
    position,
    seated,
)
from tests.ui.test_liverpool_table import at, hand, my_moves

HAND = "KS QH 9D 7S 5C 3S AD"
GIVEAWAYS = re.compile(r"→\w|★\d|▲|✓|\d short|Ready|which|can be laid|You can go|way \d|Nothing")


@pytest.fixture(autouse=True)
def no_assists(home):
    save_settings(guided=("kings", "liverpool"), assists="none")


def below_the_board(player):
    frame = player.app.frame
    return frame.chars[-8:], frame.inks[-8:]


@pytest.mark.parametrize("rules", [{}, {"must_play": True}])
def test_a_kings_hand_looks_the_same_whatever_fits(rules):
    much, little = (
        Player(dealt("QH 9D 7S 5C 3S AD JD", cross, **rules))
        for cross in ("8H 7C 10S 2C", "AS AC AH 3D")
    )
    for key in ("home", "right", "right", "7", "m"):
        assert below_the_board(much.press(key)) == below_the_board(little.press(key))
        assert not GIVEAWAYS.search(much.screen)


def test_kings_moves_are_tried_and_refused_with_the_reason():
    session = dealt(HAND, "8H 7C 10S 2D")
    player = Player(session).press("5")
    assert player.status == "Enter plays 5♣, if it fits."
    assert "needs a red 6" in player.press("enter").screen
    player.press("9 enter m m enter")
    assert moves_of(session) == ["p1 play 9D S", "p1 move E N"]


def test_a_hint_gives_one_move_and_not_the_way_out():
    player = at(TO_LAYING_OFF).press("h").wait(1)
    assert "Hint" in player.screen and not re.search(r"\bout\b", player.screen)


@pytest.mark.parametrize("moves", [TO_THE_BUY, TO_THE_DRAW, TO_GOING_DOWN, TO_LAYING_OFF])
def test_no_liverpool_card_is_marked_or_grouped(moves):
    player = at(moves)
    for key in ["right"] * 3 + ["s"] * 3 + ["m", "l"]:
        assert not GIVEAWAYS.search(player.press(key).screen), player.screen
        assert "|" not in hand(player) and not player.controls.ways.preview
    assert "takes" not in player.press("v").screen


def test_the_contract_is_picked_by_hand():
    player = at(TO_GOING_DOWN).press("enter")
    assert "Pick the cards to table first." in player.screen
    player.press("4 space 5 space 6 space 7 space 7 space 7 space 7 space enter")
    assert my_moves(player)[-1] == "down 7D 7H 7S / 4C 5C 6C 7C"


def test_a_lay_off_is_tried_and_a_discard_is_never_questioned():
    player = at(TO_LAYING_OFF).press("2")
    assert player.status == "d discards 2♦. Enter lays it off, if it fits."
    assert "2♦ fits no meld" in player.press("enter").screen
    assert my_moves(player.press("8 enter j d"))[-2:] == ["lay 8C m4", "discard JD"]


def test_enter_tries_the_whole_hand_where_the_contract_takes_it_all():
    cards = "2S 3S 4S 5S 7H 8H 9H 10H 3D 4D 5D 6D"
    player = seated(position([cards], "7D", moves="p1 take", first_deal=7)).press("enter")
    assert player.record.hands[0].result.winner == 0


def test_the_setting_takes_effect_at_the_table():
    player = at(TO_LAYING_OFF).press("escape down down enter end up up right escape")
    assert "→4" in player.screen

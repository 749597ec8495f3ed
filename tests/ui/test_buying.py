"""Who is stopped for a buy, buying in a bot's pause, and answering in the open."""

import pytest

from kcorner.core.record import Player as Seat
from kcorner.live.base_runner import BEATS
from kcorner.storage.settings import load_settings, save_settings
from tests.ui.liverpool_driver import (
    position,
    seated,
    staged,
)
from tests.ui.test_liverpool_table import at, hand, my_moves

OPENING = "p1 draw, p2 pass, p3 pass, p1 discard KH, p2 draw, p3 pass"
BEFORE_IT_IS_LEFT = f"{OPENING}, p2 discard 9S"
USELESS = f"{BEFORE_IT_IS_LEFT}, p3 draw"
THREE = (Seat("Ann", "human"), Seat("Ben", "human"), Seat("Cy", "human"))
BEAT = BEATS["normal"]


@pytest.fixture(autouse=True)
def no_offer_of_a_guide(home):
    save_settings(guided=("liverpool",))


def test_a_card_that_does_not_help_is_passed_after_a_pause():
    player = at(USELESS).wait(BEAT / 2)
    assert player.status == "Boar leaves 9♠. b buys it. Enter skips ahead."
    assert my_moves(player)[-1] == "discard KH"
    assert my_moves(player.wait(BEAT))[-1] == "pass"


@pytest.mark.parametrize("moves", [USELESS, BEFORE_IT_IS_LEFT])
def test_any_card_can_be_bought_from_when_it_lands(moves):
    player = at(moves).press("b", gap=BEAT / 2).wait(2 * BEAT)
    assert my_moves(player)[-1] == "buy" and "9S" in hand(player)


def test_asking_for_a_card_that_goes_elsewhere_buys_no_other():
    player = at(f"{OPENING}, p2 discard 4S")
    assert "You have asked for 4♠" in player.press("b", gap=BEAT / 2).status
    while not {"buy", "pass"} & set(my_moves(player)):
        player.press({"draw": "space", "play": "d", "buy": "space"}.get(player.controls.phase, "a"))
    assert "p3 take" in map(str, player.record.hands[0].moves[:10])
    assert "buy" not in my_moves(player)


def test_the_pause_stands_still_behind_another_screen_and_starts_again():
    player = at(USELESS).press("v", gap=0.1).wait(10).press("v").wait(BEAT / 2)
    assert my_moves(player.press("b", gap=0))[-1] == "buy"


def test_skipping_ahead_passes_at_once_and_stops_at_the_next_turn():
    player = at(USELESS).press("enter", gap=0.1).wait(0.05)
    assert my_moves(player)[-1] == "pass" and player.controls.phase == "draw"


def test_the_instant_pace_has_no_pause():
    save_settings(pace="instant")
    assert at(USELESS).controls.phase == "draw"


@pytest.mark.parametrize("settings", [{"buy_offers": "all"}, {"assists": "none"}])
def test_a_setting_asks_every_time(settings):
    save_settings(**settings)
    assert at(USELESS).wait(60).controls.phase == "buy"


def test_a_key_changes_that_setting_even_in_the_pause():
    player = at(USELESS).press("i", gap=BEAT / 2).wait(60)
    assert player.controls.phase == "buy" and load_settings()[0].buy_offers == "all"
    assert my_moves(player.press("i").wait(2 * BEAT))[-1] == "pass"


def test_people_at_one_keyboard_answer_in_the_open():
    player = seated(staged(players=THREE)).press("enter")
    hidden = ("7♠", "10♦", "A♠")  # One from each hand.
    for key, status in [
        ("space", "Ben: b buys Q♠. Space passes."),
        ("h", "Ben: b buys Q♠. Space passes."),
        ("space", "Cy: b buys Q♠. Space passes."),
        ("b", "Ann: Enter shows your cards again."),
        ("space", "Ann: Enter shows your cards again."),
    ]:
        assert player.press(key).page is player.table and player.status == status
        assert not any(card in player.screen for card in hidden)
    assert list(map(str, player.record.hands[0].moves[2:])) == ["p1 draw", "p2 pass", "p3 buy"]
    assert player.press("enter").controls.phase == "play" and "7♠" in player.screen


def test_a_doubled_key_does_not_answer_for_the_next_person():
    player = seated(staged("p1 draw", players=THREE)).press("space").press("space", gap=0.15)
    assert player.status.startswith("Cy:")


def test_after_a_look_at_ones_cards_the_keyboard_is_handed_back():
    player = seated(staged(players=THREE)).press("enter space enter")
    assert "look away" in player.screen
    assert "10♦" in player.press("enter").screen
    assert player.press("b").page is not player.table and "Ann's turn" in player.screen


def test_taking_the_discard_can_be_undone_until_the_next_move():
    player = seated(position(["KH 2S 5D 3H 9C 4H 8S JD QC 4D"], "KH")).press("k" + " ," * 9)
    before = hand(player)
    assert "u undo" in player.press("enter").footer
    assert hand(player.press("u")) == before and player.controls.phase == "draw"
    assert my_moves(player.press("space u")) == ["draw"]

"""A slip of the finger never costs a move."""

from random import Random

import pytest

from kcorner.core.record import Player as Seat
from kcorner.core.record import default_players
from kcorner.storage.settings import save_settings
from tests.ui.harness import Player, dealt, key_event, moves_of

HAND, CROSS = "KS QH JC 9D 5C 3S AD", "8H 7C 10S 2D"
PEOPLE = (Seat("Ann", "human"), Seat("Ben", "human"))


def sit(hand=HAND, cross=CROSS, **more):
    session = dealt(hand, cross, **more)
    return Player(session), session


def hold(player, key, delay=0.5, seconds=8):
    player.press(key).press(key, delay).press(f"{key} " * int(seconds / 0.03), 0.03)


def mine(session):
    return [move for move in moves_of(session) if move.startswith("p1")]


@pytest.mark.parametrize("gap", [0, 0.05, 0.12, 0.19])
def test_a_doubled_enter_makes_one_move(gap):
    player, session = sit()
    player.press("enter").press("enter", gap)
    assert moves_of(session) == ["p1 play KS NW"]


@pytest.mark.parametrize("gap", [0.25, 0.5, 0.7, 1])
def test_each_deliberate_enter_is_a_move(gap):
    player, session = sit()
    player.press("enter").press("enter enter", gap).wait(0.15)
    assert moves_of(session) == ["p1 play KS NW", "p1 play QH NW", "p1 play JC NW"]


def test_a_key_that_follows_a_deliberate_repeat_keeps_its_place():
    player, session = sit()
    player.press("enter").press("enter", 0.5).press("9 enter", 0.03)
    assert moves_of(session) == ["p1 play KS NW", "p1 play QH NW", "p1 play 9D S"]


def test_enter_again_after_a_look_is_meant():
    player, session = sit()
    player.press("enter enter enter")
    assert len(moves_of(session)) == 3


@pytest.mark.slow
@pytest.mark.parametrize("delay", [0.2, 0.5, 0.66, 1])
@pytest.mark.parametrize("key", ["enter", "space"])
@pytest.mark.parametrize("pace", ["normal", "instant"])
def test_a_held_key_makes_one_move(key, delay, pace):
    save_settings(pace=pace)
    player, session = sit(players=default_players(2, "hoarder"))
    hold(player, key, delay, seconds=2)
    assert len(mine(session)) == 1


def test_a_held_enter_leaves_the_summary_up():
    player, session = sit("KS QH JC 10D 9C 8D 7S", "3H 3D 3S 3C")
    player.burst("k enter q enter j enter t enter 9 enter 8 enter")
    hold(player, "enter", seconds=3)
    assert "Summary" in player.screen
    assert len(session.record.hands) == 1


def test_a_held_enter_on_the_home_screen_makes_no_move(monkeypatch):
    # In some deals the first turn has no choice, and rightly passes by itself.
    monkeypatch.setattr("kcorner.live.session.Random", lambda given=1: Random(given))
    player = Player()
    hold(player, "enter", seconds=3)
    assert player.wait_until(lambda: player.my_turn) and mine(player.session) == []


def test_a_burst_is_kept_in_order():
    player, session = sit()
    player.burst("k enter q enter m enter 5 e 9 enter space")
    assert moves_of(session) == [
        *("p1 play KS NW", "p1 play QH NW", "p1 move E N"),
        *("p1 play 5C E", "p1 play 9D S", "p1 end"),
    ]


@pytest.mark.parametrize("wrong", ["5 enter", "8", "q n"])
def test_a_refusal_drops_the_rest_of_the_burst(wrong):
    player, session = sit()
    player.burst(f"9 enter {wrong} k enter space")
    assert moves_of(session) == ["p1 play 9D S"]
    player.press("k enter")
    assert len(moves_of(session)) == 2


def test_keys_in_a_bots_turn_never_play():
    player, session = sit(players=default_players(4, "hoarder"))
    player.press("space").press("k i n m u h enter", 0.01)
    assert player.my_turn  # Enter skipped ahead.
    assert mine(session) == ["p1 end"]


def test_keys_typed_before_the_turn_came_are_dropped():
    save_settings(pace="instant")
    player, session = sit(players=default_players(2, "hoarder"))
    early = [key_event(key) for key in ("k", "enter", "space")]
    player.press("space").send(*early)
    assert mine(session) == ["p1 end"]


def test_a_skip_that_lands_just_after_the_turn_comes_does_not_pass():
    player, session = sit(players=default_players(2, "hoarder"))
    player.press("space left", 0.3).wait_until(lambda: player.my_turn)
    player.press("space", 0.1)
    assert mine(session) == ["p1 end"]


@pytest.mark.parametrize("fragment", list("ABCD"))
def test_a_split_arrow_key_does_nothing_final(fragment):
    player, session = sit()
    player.press(f"9 escape [ {fragment} escape", 0.3)
    assert moves_of(session) == []
    assert player.status == "Enter plays 9♦ on 10♠ (S)."


def test_pasted_text_presses_no_key():
    player, session = sit()
    player.wait(1).paste("k\ri ")
    assert moves_of(session) == []


def test_a_hand_over_hides_the_cards_and_outlasts_a_held_key():
    player, session = sit(players=PEOPLE, stock="6S")
    assert "Ann's turn" in player.screen
    assert "K♠" not in player.screen  # Also on a resume, which starts the same way.
    hold(player, "enter", seconds=1)
    assert "K♠" in player.screen
    assert moves_of(session) == []

    hold(player, "space", seconds=1)
    assert "Pass the keyboard" in player.screen
    player.press("enter")
    assert "Ann passes." in player.screen
    assert "6♠" not in player.screen
    assert "Q♥" not in player.screen
    player.press("space enter")
    assert "6♠" in player.screen
    assert "drawing" not in player.screen


def test_no_hand_shows_while_a_bot_plays_between_people():
    player, _ = sit(players=(PEOPLE[0], Seat("Bot", "hoarder"), PEOPLE[1]))
    player.press("enter space")
    assert "Hands are hidden" in player.screen
    assert "Q♥" not in player.screen

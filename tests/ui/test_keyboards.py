"""Caps Lock, other alphabets, keys that no terminal sends, and a cursor for braille displays."""

import re

import pytest

from kcorner.controls.keys import ACTIONS, ADDED_LATER, Keymap
from kcorner.storage.settings import save_settings
from tests.ui.harness import Player, dealt, moves_of
from tests.ui.liverpool_driver import seated, staged


def sit():
    session = dealt("KS QH 9D 7S 5C 3S AD", "8H 7C 10S 2D")
    return Player(session), session


@pytest.mark.parametrize("keys", ["K O M N 9 S", "л щ ь т 9 ы", "Л Щ Ь Т 9 Ы"])
def test_a_capital_or_a_russian_letter_is_the_key_in_its_place(keys):
    player, session = sit()
    player.press(keys)
    assert moves_of(session) == ["p1 play KS NE", "p1 move E N", "p1 play 9D S"]


def test_russian_letters_reach_the_other_screens_and_the_punctuation():
    assert "Set up" in Player().press("т").screen
    player = seated(staged()).press("л б")
    assert [slot.card.code for slot in player.controls.cards[-2:]] == ["KH", "JD"]


def test_a_letter_that_is_bound_itself_keeps_its_own_action():
    save_settings(keys={"table.view": ["M", "ь"]})
    assert all("Not yet seen" in sit()[0].press(key).screen for key in "Mь")


@pytest.mark.parametrize("letter", "λé名y")
def test_any_other_letter_says_why_nothing_happened(letter):
    player, session = sit()
    assert f"{letter} does nothing here" in player.press(letter).screen
    assert f"{letter} does nothing here" in Player().press(letter).screen
    assert moves_of(session) == []


def test_text_is_typed_as_it_is():
    player = Player().press("n down down down Ж е N я")
    assert player.page.draft.players[0].name == "ЖеNя"


@pytest.mark.parametrize(
    "key", ["ctrl+enter", "shift+enter", "ctrl+tab", "shift+space", "ctrl+m", "ctrl+1", "shift+p"]
)
def test_a_key_that_terminals_send_as_another_is_reported_and_the_default_stays(key):
    keymap = Keymap({"kings.end_turn": [key], "table.hint": [key, "f2"]})
    assert [key in problem for problem in keymap.problems] == [True, True]
    assert keymap.keys["kings.end_turn"] == ACTIONS["kings.end_turn"].keys
    assert keymap.keys["table.hint"] == ("f2",)


@pytest.mark.parametrize("action", ["table.view", "any.help"])
def test_a_stored_binding_beats_the_key_that_redraws(action):
    save_settings(keys={action: ["ctrl+l"]})
    player, _ = sit()
    assert player.app.preferences.problems == []
    assert "Layout" not in player.press("ctrl+l").screen


def test_rebound_keys_work_in_stock_lists_and_forms():
    save_settings(keys={"any.down": ["ctrl+n"], "any.confirm": ["ctrl+y"], "any.right": [";"]})
    player = Player().press("ctrl+n down ctrl+y ctrl+n ;")
    assert player.page.draft.preset == "paper"


def under_the_cursor(player):
    row, column = re.findall(r"\x1b\[(\d+);(\d+)H\x1b\[\?25h", "".join(player.app.sent))[-1]
    return player.screen.split("\n")[int(row) - 1][int(column) - 1 :]


def test_show_cursor_puts_the_terminals_cursor_on_the_selection():
    assert "?25h" not in "".join(sit()[0].press("9").app.sent)
    save_settings(show_cursor=True)
    player, _ = sit()
    assert under_the_cursor(player.press("9")).startswith("9♦")
    assert under_the_cursor(player.press("m")).startswith("7♣")
    assert under_the_cursor(player.press("escape escape down")).startswith("▶ Score sheet")
    assert under_the_cursor(player.press("down enter down")).startswith("▶ Four colours")
    assert under_the_cursor(seated(staged()).press("j")).startswith("J♦")


def test_every_action_but_the_first_releases_gives_way_to_a_stored_binding():
    assert len(ACTIONS.keys() - set(ADDED_LATER)) == 81, "add the new action to ADDED_LATER"

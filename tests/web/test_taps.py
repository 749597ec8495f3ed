"""A late or doubled tap makes no move, and a page can ask only for what it was shown."""

import json

import pytest
from hypothesis import given
from hypothesis.strategies import text as texts

from kcorner.web.messages import Hello, Malformed, Tap, patch_between, read_message
from tests.ui import liverpool_driver as deals
from tests.web import scenes
from tests.web.reader import Reader, patched, seated


def test_a_second_tap_that_set_out_before_the_next_frame_is_dropped(loop):
    ann = seated(loop, scenes.kings_deal(seats=2))
    tap = ann.aim("Pass, pay 1 chip")
    ann.send(tap, then_wait=5)  # The bot has played, and the same button is back.
    assert "Pass, pay 1 chip" in ann.buttons
    assert ann.send(tap._replace(at=tap.at + 2000)).evening.moves.count("p1 end") == 1


def test_no_final_button_is_offered_where_one_just_was(loop):
    ann = seated(loop, deals.staged(deals.TO_THE_DRAW))
    ann.send(ann.aim("Draw"), then_wait=0.5)
    assert "Go down" in ann.text and "Go down" not in ann.buttons
    assert "Go down" in ann.wait(0.3).buttons


def test_a_tap_elsewhere_shows_that_the_player_has_looked(loop):
    ann = scenes.liverpool_draw(loop)
    ann.send(ann.aim("Take Q♠"), then_wait=0.3)
    ann.send(ann.aim("King of hearts"), then_wait=0.01)
    assert "Discard K♥" in ann.buttons


def test_a_tap_too_soon_after_a_new_question_is_dropped(loop):
    ann, ben = seated(loop, scenes.kings_deal(), "Ann", "Ben")
    ann.send(ann.aim("Pass, pay 1 chip"), then_wait=0.1)
    assert ben.send(ben.aim("Pass, pay 1 chip")).evening.moves == ["p1 end"]
    assert "p2 end" in ben.tap("Pass, pay 1 chip").evening.moves


def test_a_buy_that_was_meant_for_the_last_card_buys_nothing(loop):
    ann, _, cy = seated(loop, deals.staged(), "Ann", "Ben", "Cy")
    late = cy.aim("Buy Q♠")
    ann.tap("Take Q♠", "King of hearts", "Discard K♥")
    assert "You may buy K♥" in cy.send(late).prompt


def doubled(tap):
    return tap, tap._replace(at=tap.at + 300)


@pytest.mark.parametrize("target", ["Discard Q♣", "Discard pile"])
@pytest.mark.parametrize("delay", [None, 0.1, 0.8], ids=["together", "soon", "held up"])
def test_a_doubled_tap_never_overrules_a_warning(target, delay, loop):
    ann = scenes.liverpool_going_down(loop).tap("Queen of clubs")
    first, second = doubled(ann.aim(target))
    if delay is None:
        ann.send(first, second)
    else:
        ann.send(first, then_wait=delay).send(second)
    assert "Discard Q♣ anyway" in ann.buttons and "p1 discard QC" not in ann.evening.moves


@pytest.mark.parametrize("target", ["Pass, pay 1 chip", "I'm here"])
def test_the_second_of_two_taps_on_a_warning_does_no_more_than_the_first(target, loop):
    ann = scenes.kings_warning(loop)
    ann.send(ann.aim(target), ann.aim("Pass, pay 1 chip"), then_wait=0.5)
    assert ann.evening.moves == ann.buttons == [] and not ann.visit.is_warned


def test_a_tap_on_a_button_that_now_says_something_else_is_dropped(loop):
    cy, ann, ben = seated(loop, scenes.kings_deal(), "Cy", "Ann", "Ben")
    cy.close()
    for reader in (ann, ben):
        reader.tap("Menu", "Who is here")
    late = ben.aim("Let a bot stand in for Cy")
    ann.tap("Let a bot stand in for Cy")
    assert ben.find(late.target).name.startswith("Warn Ann")
    ben.send(late)
    assert not ann.visit.is_warned

    dee = scenes.lobby(loop)
    ready = dee.aim("I'm ready")
    assert dee.send(ready).send(ready._replace(at=ready.at + 2000)).visit.is_ready


def test_a_doubled_back_goes_back_once(loop):
    ann = scenes.settings(loop)
    back = ann.aim("Back")
    assert ann.send(*doubled(back)).screen == "menu"


def test_a_tap_on_what_was_never_offered_does_nothing(loop):
    ann = scenes.kings_card_chosen(loop)
    watcher = Reader(ann.evening)
    tap = watcher.aim("Menu")
    for target in ("button-2", "place-4", "say", "open-standings", "__class__"):
        watcher.send(tap._replace(target=target, text="hello"))
    assert ann.evening.moves == [] and len(watcher.frames) == 1


def test_a_bookmark_comes_back_to_the_same_move_of_a_replay(loop):
    ann = scenes.liverpool_summary(loop).tap("Menu", "Score sheet", "replay-0").type("move", "30")
    again = Reader(ann.evening, "Ann", ann.root.get("data-bookmark"))
    assert (again.screen, again.prompt) == ("replay", ann.prompt)
    assert again.tap("Back").screen == "scores"


@pytest.mark.parametrize("bookmark", ["card-KS place-4", "menu leave", "chat say=hi", "= x==y"])
def test_a_bookmark_can_only_look(bookmark, loop):
    evening = scenes.kings_turn(loop).evening
    again = Reader(evening, "Ann", bookmark)
    assert not (evening.moves or again.has_left) and "hi" not in evening.remarks[-1]


TAP = {"target": "a", "source": "", "text": "", "question": 1, "asked_at": 0, "at": 5}


def test_a_message_is_read_as_its_own_kind_only():
    assert read_message(Tap, json.dumps(TAP)) == Tap("a", "", "", 1, 0, 5)
    with pytest.raises(Malformed):
        read_message(Hello, json.dumps(TAP))


@pytest.mark.parametrize(
    "text",
    [
        "{",
        "[]",
        "null",
        "[" * 4000,
        *(json.dumps(TAP | {"at": odd}) for odd in ("5", 5.5, True, None, 10**400)),
        json.dumps(TAP | {"more": 1}),
    ],
    ids=lambda text: text[-20:],
)
def test_anything_else_is_malformed(text):
    with pytest.raises(Malformed):
        read_message(Tap, text)


@given(texts("ab\n\r\u2028"), texts("ab\n\r\u2028"))
def test_a_patch_turns_any_frame_into_any_other(old, new):
    assert patched(old, patch_between(old, new)) == new


def test_a_patch_for_a_selection_at_a_full_table_is_a_small_part_of_the_frame(loop):
    before, after = scenes.liverpool_of_eight(loop).frames[-2:]
    assert len(patch_between(before, after)) < len(after) / 5

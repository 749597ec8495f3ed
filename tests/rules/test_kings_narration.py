"""The log, and the rules in words."""

import pytest

from kcorner.games import kings
from tests.rules.kings_positions import NAMES, after, position, rules_of, started


def log(state, seat=0):
    """Return the text of the lines that follow the deal."""
    return [line.text for line in kings.narrate(kings.view(state, seat), NAMES)[1:]]


def test_each_kind_of_move_has_its_sentence():
    state = position("KS QH 4C", "3H 9C", stock="5D", piles={"N": "JC", "E": "KD"})
    state = after(state, "play KS NW, play QH NW, move N NW, move E SE, play 4C N")
    assert log(state) == [
        "You corner K♠.",
        "You play Q♥ on K♠.",
        "You move J♣ onto Q♥.",
        "You move K♦ to SE.",
        "You open north with 4♣.",
        "You go out!",
    ]


def test_a_draw_is_named_only_to_its_owner():
    state = position("7S 2C", "3C", stock="5D 6D", piles={"N": "8H"})
    state = after(state, "play 7S N, end, end, end")
    assert log(state, 0)[1:] == ["You draw 5♦.", "Ann passes.", "You pass."]
    assert log(state, 1)[1:] == ["You draw a card.", "Ann passes, drawing 6♦.", "You pass."]
    assert log(state, None)[1:] == ["You draw a card.", "Ann passes.", "You pass."]


def test_drawing_until_playable_is_one_line():
    state = position("2C", "3C", stock="5D 4D 7S 9D", piles={"N": "8H"}, draw="until-playable")
    state = after(state, "draw, play 7S N")
    assert log(state) == ["You pass, drawing 5♦, 4♦ and 7♠.", "You play 7♠ on 8♥.", "You draw 9♦."]
    assert log(state, 1)[0] == "You pass, drawing 3 cards."


def test_a_pass_after_a_first_draw_is_still_called_a_pass():
    state = after(position("2C", "3C", stock="5D", draw="start"), "end, end")
    assert log(state, 0) == ["You pass.", "Ann draws and passes."]
    assert log(state, 1) == ["You pass.", "Ann draws 5♦ and passes."]


def test_kings_that_move_by_themselves_are_told():
    hands = "KS 3S 4S 5S 6S 7S 8S", "2C 3C 4C 5C 6C 7C 8C"
    state = started(*hands, cross="KH AH AC AD", stock="9H", preset="boxed", dealt_kings="corner")
    lines = kings.narrate(kings.view(state, 1), NAMES)
    assert [line.text for line in lines] == [
        "Ann deals.",
        "K♥ goes to its corner.",
        "9♥ takes its place.",
        "K♠ goes to its corner.",
    ]
    assert lines[-1].seat == 0


def test_a_collected_corner_is_told():
    state = position("AS 9D", "5S", piles={"NE": "KS 2D", "N": "9S"}, preset="corners")
    assert log(after(state, "play AS NE")) == ["You play A♠ on 2♦.", "You collect NE!"]


def test_moves_as_advice():
    moves = map(kings.read_move, ("p1 play QH NW", "p1 move N E", "p1 end", "p1 draw"))
    phrases = ["play Q♥ to NW", "move N to E", "end the turn", "draw until a card fits"]
    assert list(map(kings.describe_move, moves)) == phrases


@pytest.mark.parametrize(
    ("given", "told"),
    [
        ({}, ["costs 1 chip", "10 a king and 1 for any other card", "After 4 hands"]),
        ({"preset": "paper", "hands": 1}, ["Passing is free", "After 1 hand,"]),
        ({"preset": "knockout", "target": 40}, ["2 a queen or jack", "At 40 points", "stands"]),
        ({"preset": "corners"}, ["collects it", "then most hands gone out"]),
        ({"preset": "points", "king_cost": 7}, ["7 a king", "reaches 25, the lowest"]),
        ({"preset": "boxed", "ante": 2}, ["antes 2 chips", "pay 1 a card", "by themselves"]),
        ({"draw": "start", "dealt_kings": "corner"}, ["starts by drawing", "cornered"]),
    ],
)
def test_the_explanation_follows_the_rules_in_force(given, told):
    text = " ".join(kings.explain_rules(rules_of(**given)))
    assert [words for words in told if words not in text] == []

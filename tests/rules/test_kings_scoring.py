"""Each preset's score, its ending, and the numbers that it lets a player set."""

import pytest

from kcorner.core.errors import Illegal, Unreadable
from kcorner.core.game import Standing
from kcorner.core.options import choose_rules
from kcorner.games import kings
from tests.rules.kings_positions import after, offered, pile, position, rules_of

NUMBERS = {
    "plain": {"target"},
    "chips": {"king_cost", "card_cost", "pass_cost", "hands"},
    "paper": {"king_cost", "card_cost", "pass_cost", "hands"},
    "knockout": {"king_cost", "face_cost", "card_cost", "target"},
    "corners": {"hands"},
    "points": {"king_cost", "card_cost", "target"},
    "boxed": {"card_cost", "pass_cost", "ante", "target"},
}
DOWN_TO_THREE = "KS QH JC 10H 9C 8H 7C 6H 5C 4H 3C"


def finished(**given):
    """Everybody passes once. Seat 1 then goes out, against K Q J 2 and 5 6."""
    state = position("7S", "KH QH JH 2H", "5C 6C", piles={"N": "8H"}, forced_kings=False, **given)
    return after(state, "end, end, end, play 7S N")


@pytest.mark.parametrize(
    ("given", "scores"),
    [
        ({"preset": "chips"}, (17, -14, -3)),
        ({"preset": "chips", "king_cost": 5, "card_cost": 2, "pass_cost": 3}, (21, -14, -7)),
        ({"preset": "paper"}, (15, -13, -2)),
        ({"preset": "knockout"}, (0, 15, 2)),
        ({"preset": "knockout", "king_cost": 7, "face_cost": 5, "card_cost": 3}, (0, 20, 6)),
        ({"preset": "corners"}, (0, 0, 0)),
        ({"preset": "points"}, (0, 13, 2)),
        ({"preset": "points", "card_cost": 3}, (0, 19, 6)),
        ({"preset": "boxed"}, (12, 0, 0)),
        ({"preset": "boxed", "ante": 5, "pass_cost": 0, "card_cost": 2}, (27, 0, 0)),
    ],
)
def test_the_score_of_a_hand(given, scores):
    assert kings.result(finished(**given)) == (scores, 0)


@pytest.mark.parametrize(
    ("preset", "accounts"),
    [
        (
            "chips",
            [
                "takes 15 for cards and the pool of 3, having paid 1",
                "pays 10 for 1 king, 3 for 3 cards and 1 for 1 pass",
            ],
        ),
        ("paper", ["takes 15 for cards", "pays 10 for 1 king and 3 for 3 cards"]),
        (
            "knockout",
            ["scores nothing", "scores 10 for 1 king, 4 for 2 face cards and 1 for 1 card"],
        ),
        ("corners", ["collects 0 corners", "collects 0 corners"]),
        (
            "boxed",
            [
                "takes 6 for cards and the pool of 6",
                "pays 4 for 4 cards, 1 for 1 pass and 1 as ante",
            ],
        ),
    ],
)
def test_the_account_adds_up_in_words(preset, accounts):
    view = kings.open_view(finished(preset=preset))
    assert [kings.explain_score(view, seat) for seat in (0, 1)] == accounts


def test_a_seat_that_is_knocked_out_scores_nothing():
    state = after(position("7S", "", "5C", piles={"N": "8H"}, preset="knockout"), "play 7S N")
    assert kings.result(state).scores == (0, 0, 1)
    assert kings.explain_score(kings.open_view(state), 1) == "knocked out"


@pytest.mark.parametrize("moves", ["play 2D NW, play AS NW", "move N NW"])
def test_a_corner_brought_to_its_ace_is_collected_and_left_empty(moves):
    laid = {"NW": DOWN_TO_THREE, "N": "2H AC", "S": "9S"}
    state = after(position("2D AS KD", "5S", piles=laid, preset="corners"), moves)
    assert (pile(state, "NW"), state.table.corners) == ("", (1, 0))
    assert "play KD NW" in offered(state)
    state = after(position("2D AS KD", "5S", piles=laid), moves)
    assert (len(pile(state, "NW").split()), state.table.corners) == (13, (0, 0))


def test_a_side_is_collected_only_once_it_reaches_a_corner():
    state = position("AS 9D", "5S", piles={"N": DOWN_TO_THREE + " 2D"}, preset="corners")
    state = after(state, "play AS N")
    assert state.table.corners == (0, 0)
    assert after(state, "end, move N SE").table.corners == (0, 1)


def test_corners_count_for_a_loser_and_for_the_last_card():
    laid = {"NW": DOWN_TO_THREE + " 2D", "N": "6H"}
    state = position("AS 9D", "5S", piles=laid, preset="corners")
    assert kings.result(after(state, "play AS NW, end, play 5S N")) == ((1, 0), 1)
    state = position("AS", "5S", piles=laid, preset="corners")
    assert kings.result(after(state, "play AS NW")) == ((1, 0), 0)


@pytest.mark.parametrize(
    ("given", "totals", "wins", "played", "winners"),
    [
        ({"preset": "chips"}, (500, -250, -250), (5, 0, 0), 5, ()),
        ({"preset": "chips"}, (-9, 10, -1), (4, 1, 1), 6, (1,)),
        ({"preset": "chips"}, (5, -10, 5), (4, 1, 1), 6, (0, 2)),
        ({"preset": "paper", "hands": 1}, (5, -3, -2), (1, 0, 0), 1, (0,)),
        ({"preset": "knockout"}, (25, 24, 3), (0, 0, 9), 9, ()),
        ({"preset": "knockout"}, (25, 24, 40), (0, 1, 8), 9, (1,)),
        ({"preset": "knockout", "target": 5}, (4, 5, 5), (1, 0, 0), 1, (0,)),
        ({"preset": "corners"}, (1, 2, 0), (5, 0, 1), 6, (1,)),
        ({"preset": "corners"}, (2, 2, 0), (1, 2, 3), 6, (1,)),
        ({"preset": "corners"}, (2, 2, 0), (1, 1, 4), 6, (0, 1)),
        ({"preset": "points"}, (24, 24, 3), (0, 0, 50), 50, ()),
        ({"preset": "points"}, (25, 4, 3), (0, 2, 1), 3, (2,)),
        ({"preset": "points"}, (25, 3, 3), (0, 2, 1), 3, (1, 2)),
        ({"preset": "boxed"}, (99, 99, 0), (4, 4, 0), 8, ()),
        ({"preset": "boxed"}, (99, 100, 0), (5, 4, 0), 9, (1,)),
    ],
)
def test_when_a_session_ends_and_who_wins(given, totals, wins, played, winners):
    assert kings.winners(rules_of(3, **given), Standing(totals, wins, played, 0)) == winners


@pytest.mark.parametrize("preset", kings.PRESETS)
def test_a_preset_seats_its_own_numbers_of_players(preset):
    most = 4 if preset in ("knockout", "corners") else 6
    for seats in range(2, most + 1):
        length = 2 * seats if "hands" in NUMBERS[preset] else None
        assert kings.session_length(rules_of(seats, preset=preset)) == length
    for seats in (1, most + 1):
        with pytest.raises(Illegal, match=f"for 2 to {most} players"):
            rules_of(seats, preset=preset)


@pytest.mark.parametrize("preset", kings.PRESETS)
def test_a_number_can_be_set_where_the_preset_has_it_and_few_may_be_zero(preset):
    for key in sorted(set().union(*NUMBERS.values())):
        if key not in NUMBERS[preset]:
            with pytest.raises(Unreadable, match=f"has no rule '{key}'"):
                rules_of(preset=preset, **{key: 3})
            continue
        least = 0 if key in ("pass_cost", "ante") else 1
        assert getattr(rules_of(preset=preset, **{key: least}), key) == least
        with pytest.raises(Unreadable, match=f"{key} must be a whole number from {least}"):
            rules_of(preset=preset, **{key: least - 1})


def test_the_defaults():
    assert rules_of().preset == "chips"
    for preset in kings.PRESETS:
        rules = rules_of(preset=preset)
        assert (rules.draw, rules.dealt_kings) == ("end", "stay")
        assert rules.forced_kings == (preset == "boxed")
        assert kings.lowest_wins(rules) == (preset in ("knockout", "points"))


def test_a_hand_stands_alone_with_only_the_totals_that_decide_who_is_dealt_in():
    standing = Standing((30, 7, 0), (0, 1, 2), 3, 1)
    chosen, alone = kings.single_hand_session(rules_chosen("knockout"), standing)
    assert (chosen, alone) == (rules_chosen("knockout"), Standing((30, 0, 0), (0, 0, 0)))
    chosen, alone = kings.single_hand_session(rules_chosen("chips"), standing)
    assert (chosen["hands"], alone) == (1, Standing.fresh(3))


def rules_chosen(preset):
    return choose_rules(kings.PRESETS, kings.OPTIONS, {"preset": preset}, 3)

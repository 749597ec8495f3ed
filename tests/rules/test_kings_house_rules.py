"""draw, forced_kings and undo, alone and together."""

from itertools import product
from random import Random

import pytest

from kcorner.core.errors import Illegal
from kcorner.core.game import Standing
from kcorner.games import kings
from kcorner.games.kings import legality
from tests import random_games
from tests.random_games import new_record
from tests.rules.kings_positions import after, hand, offered, pile, position, started

FIRST = "2S 3S 4S 5S 6S 7S 8S"
SECOND = "2C 3C 4C 5C 6C 7C 8C"
DIG = {"draw": "until-playable"}


def test_start_draws_first_and_not_at_the_end():
    state = started(FIRST, SECOND, cross="AS AH AC AD", stock="9H 9D", draw="start")
    assert (hand(state), hand(state, 1)) == (FIRST + " 9H", SECOND)
    state = after(state, "end")
    assert (hand(state), hand(state, 1)) == (FIRST + " 9H", SECOND + " 9D")
    assert state.table.passes == (1, 0)


def test_a_turn_that_starts_by_drawing_the_last_card_did_not_begin_on_an_empty_stock():
    state = position("7S 2C", "7C 3C", stock="5D", piles={"N": "8H"}, draw="start")
    state = after(state, "end, end, end")
    assert "end" in offered(state)
    assert offered(after(state, "end")) == {"play 7S N"}


def test_until_playable_replaces_end_with_draw_until_a_move_is_made():
    state = position("7S 2C", "3C", stock="5D 6D", piles={"N": "8H"}, **DIG)
    assert offered(state) == {"play 7S N", "draw"}
    with pytest.raises(Illegal, match="must draw until a card fits"):
        after(state, "end")
    state = after(state, "play 7S N")
    assert offered(state) == {"end"}
    state = after(state, "end")
    assert (hand(state), state.table.passes) == ("2C 5D", (0, 0))


def test_the_card_that_fits_must_be_played_and_the_turn_ends_with_one_more_draw():
    piles = {"N": "8H", "E": "8D", "S": "KS"}
    state = after(position("7S", "3C", stock="5D 4D 7C 6D 9D", piles=piles, **DIG), "draw")
    assert (hand(state), state.table.passes) == ("7S 5D 4D 7C", (1, 0))
    assert offered(state) == {"play 7C N", "play 7C E"}
    assert not kings.can_take_back(state)
    assert kings.ends_plan(state, kings.read_move("p1 play 7C E"))
    for move in ("end", "draw", "play 7S N", "move S NW"):
        with pytest.raises(Illegal, match="the card just drawn must be played"):
            after(state, move)
        to_its_holder = legality.refusal(
            state.table, state.hands[0], len(state.stock), kings.read_move(f"p1 {move}")
        )
        assert to_its_holder == "the 7♣ just drawn must be played"
    state = after(state, "play 7C E")
    assert (hand(state), kings.to_act(state), state.table.passes) == ("7S 5D 4D 6D", 1, (1, 0))


def test_the_first_card_drawn_fits_an_empty_side():
    state = after(position("7S", "3C", stock="5D 4D", piles={"W": ""}, **DIG), "draw")
    assert offered(state) == {"play 5D W"}


def test_drawing_stops_with_the_stock_and_then_end_is_the_pass():
    state = after(position("7S", "3C", stock="5D 4D", **DIG), "draw")
    assert (hand(state), kings.to_act(state), offered(state)) == ("7S 5D 4D", 1, {"end"})
    assert after(state, "end").table.passes == (1, 1)


def test_a_king_drawn_until_playable_is_the_players_to_place():
    state = after(position("7S", "3C", stock="5D KH 4D", **DIG), "draw")
    assert offered(state) == {f"play KH {corner}" for corner in ("NW", "NE", "SE", "SW")}


def test_forced_kings_leave_the_hand_and_then_the_sides_for_the_first_free_corners():
    state = started("2S KD 4S 5S KS 7S 8S", SECOND, cross="AS KC AC KH", forced_kings=True)
    assert [pile(state, corner) for corner in ("NW", "NE", "SE", "SW")] == ["KD", "KS", "KC", "KH"]
    assert (hand(state), pile(state, "E"), pile(state, "W")) == ("2S 4S 5S 7S 8S", "", "")


def test_a_held_king_waits_for_its_owners_turn_and_spares_no_pass():
    state = started(FIRST, "KC 3C 4C 5C 6C 7C 8C", cross="AS AH AC AD", forced_kings=True)
    assert pile(state, "NW") == ""
    state = after(state, "end")
    assert (pile(state, "NW"), kings.can_take_back(state)) == ("KC", False)
    assert after(state, "end").table.passes == (1, 1)


def test_a_forced_king_takes_its_whole_pile_past_a_corner_in_use():
    state = position("2C", "3C", piles={"N": "KH QS", "NW": "KS", "SE": "KC"}, forced_kings=True)
    assert pile(after(state, "end"), "NE") == "KH QS"


def test_a_king_just_drawn_is_forced_with_no_second_draw():
    state = after(position("2C", "3C", stock="KH 5D", forced_kings=True), "end")
    assert (pile(state, "NW"), hand(state), len(state.stock)) == ("KH", "2C", 1)
    state = after(position("2C", "3C", stock="KH 5D", forced_kings=True, draw="start"), "end")
    assert (pile(state, "NW"), hand(state, 1), len(state.stock)) == ("KH", "3C", 1)


def test_a_forced_king_is_the_card_that_fits_under_until_playable():
    state = after(position("2C", "3C", stock="5D KH KS 4D", forced_kings=True, **DIG), "draw")
    assert (pile(state, "NW"), pile(state, "NE"), hand(state)) == ("KH", "KS", "2C 5D")
    assert (kings.to_act(state), len(state.stock), state.table.passes) == (1, 1, (1, 0))


def test_a_forced_king_resets_the_count_of_passes():
    state = position("7S 2C", "KH 7C", piles={"N": "8H"}, forced_kings=True)
    state = after(state, "end, end")
    assert "end" in offered(state)
    assert offered(after(state, "end")) == {"play 7C N"}


def test_a_forced_king_can_win_the_hand():
    state = after(position("2C", "KH KS", piles={"N": "KD"}, forced_kings=True), "end")
    assert (kings.result(state), pile(state, "N")) == (((-2, 2), 1), "KD")


def test_dealt_kings_go_before_forced_ones_and_before_the_first_draw():
    house = {"dealt_kings": "corner", "forced_kings": True, "draw": "start"}
    state = started("KS 3S 4S 5S 6S 7S 8S", SECOND, cross="KH AH AC AD", stock="9H KD", **house)
    assert [pile(state, place) for place in ("N", "NW", "NE", "SE")] == ["9H", "KH", "KS", "KD"]


@pytest.mark.parametrize(("preset", "undo"), list(product(kings.PRESETS, (None, True, False))))
def test_a_move_can_be_taken_back_only_within_the_turn_and_where_the_rules_allow(preset, undo):
    house = {} if undo is None else {"undo": undo}
    allowed = preset not in ("knockout", "corners") if undo is None else undo
    state = position("7S 6D", "3C", piles={"N": "8H"}, preset=preset, must_play=False, **house)
    assert not kings.can_take_back(state)
    state = after(state, "play 7S N")
    assert kings.can_take_back(state) == allowed
    assert not kings.can_take_back(after(state, "end"))
    assert not kings.can_take_back(after(state, "play 6D N"))


@pytest.mark.parametrize("preset", kings.PRESETS)
def test_the_house_rules_combine_with_every_preset_and_each_other(preset):
    draws = ("end", "start", "until-playable")
    for draw, dealt, forced in product(draws, ("stay", "corner"), (False, True)):
        house = {"draw": draw, "dealt_kings": dealt, "forced_kings": forced, "must_play": False}
        deal = {"cross": "KH AH AC AD", "stock": "9H 9D"}
        state = started("KS 3S 4S 5S 6S 7S 8S", SECOND, preset=preset, **deal, **house)
        assert pile(state, "N") == ("9H" if dealt == "corner" else "" if forced else "KH")
        assert len(state.hands[0]) == 7 + (draw == "start") - forced
        assert ("draw" in offered(state)) == (draw == "until-playable")


@pytest.mark.parametrize("draw", ["end", "start", "until-playable"])
def test_must_play_keeps_a_turn_open_while_a_card_fits(draw):
    state = position("7S 6D QC", "3C", stock="2D 2H", piles={"N": "8H"}, must_play=True, draw=draw)
    for played, card in (("", "play 7S N"), ("play 7S N", "play 6D N")):
        now = after(state, played) if played else state
        assert offered(now) == {card}
        for closing in ("end", "draw"):
            with pytest.raises(Illegal, match=r"^a card fits, and must be played"):
                after(now, closing)
    assert offered(after(state, "play 7S N, play 6D N")) == {"end"}


def test_must_play_counts_an_empty_side_but_no_pile_move():
    state = position("QC 2D 2H", "3C", stock="9D", piles={"N": "8H", "E": "7S"}, must_play=True)
    assert offered(state) == {"move E N", "end"}
    assert offered(after(state, "move E N")) == {"play QC E", "play 2D E", "play 2H E"}


def test_must_play_lets_a_dug_up_card_end_the_turn_by_itself():
    rules = {"must_play": True, "draw": "until-playable"}
    state = position("6D QC", "3C", stock="7S 2D", piles={"N": "8H"}, **rules)
    state = after(state, "draw, play 7S N")
    assert (state.table.turn, hand(state)) == (1, "6D QC 2D")


def test_plain_counts_hands_won_and_ends_at_three():
    state = after(position("7S", "KC QD", piles={"N": "8H"}, preset="plain"), "play 7S N")
    rules = state.table.rules
    assert (rules.must_play, kings.result(state).scores) == (True, (1, 0))
    assert kings.winners(rules, Standing((2, 2), (2, 2), 4, 0)) == ()
    assert kings.winners(rules, Standing((2, 3), (2, 3), 5, 0)) == (1,)


@pytest.mark.parametrize("seats", range(2, 7))
def test_hands_of_any_size_are_dealt_up_to_44_cards_in_all(seats):
    for size in range(3, 11):
        given = {"hand_size": size, "dealt_kings": "corner"}
        if size * seats > 44:
            with pytest.raises(Illegal, match=f"lower hand_size to {44 // seats}, or seat"):
                new_record(kings, seats, given)
        else:
            record = random_games.dealt(new_record(kings, seats, given), Random(size))
            assert [len(held) for held in record.current_hand.state.hands] == [size] * seats

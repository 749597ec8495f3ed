"""The four moves, the pass, and each refusal."""

from itertools import product
from random import Random

import pytest

from kcorner.core.cards import PACK
from kcorner.core.errors import Illegal, Unreadable
from kcorner.core.game import Standing
from kcorner.games import kings
from kcorner.games.kings.model import PLACES
from tests.rules.kings_positions import after, hand, offered, pile, position, rules_of


def test_a_card_builds_only_on_the_next_rank_up_in_the_other_colour():
    for card, exposed in product(PACK, PACK):
        state = position(card.code, "2C", piles={"N": exposed.code})
        fits = exposed.rank - card.rank == 1 and (card.suit in "HD") != (exposed.suit in "HD")
        assert (f"play {card.code} N" in offered(state)) == fits


def test_any_card_fills_an_empty_side_and_only_a_king_opens_a_corner():
    for card in PACK:
        places = ["N", "NW", "NE", "SE", "SW"] if card.rank == 13 else ["N"]
        state = position(card.code, "2C", piles={"N": ""})
        assert offered(state) == {"end", *(f"play {card.code} {place}" for place in places)}


def test_a_whole_pile_moves_by_its_base_onto_a_side_or_a_corner():
    piles = {"N": "9H 8S 7D", "E": "JD 10C", "NW": "KS QD JC 10H", "SE": "KH QS JH 10S"}
    state = position("2C", "3C", piles=piles)
    assert offered(state) == {"move N E", "move N SE", "end"}
    state = after(state, "move N E")
    assert (pile(state, "N"), pile(state, "E")) == ("", "JD 10C 9H 8S 7D")


def test_a_side_pile_based_on_a_king_moves_to_any_empty_corner():
    state = position("2C", "3C", piles={"N": "KH QS", "NE": "KS"})
    assert offered(state) == {"move N NW", "move N SE", "move N SW", "end"}
    assert pile(after(state, "move N SW"), "SW") == "KH QS"


def test_moves_come_in_any_number_and_order():
    state = position("QH 4C KS 9D", "3C", piles={"N": "JC"})
    state = after(state, "play KS NW, play QH NW, move N NW, play 4C N")
    assert (pile(state, "NW"), pile(state, "N"), hand(state)) == ("KS QH JC", "4C", "9D")
    assert kings.to_act(state) == 0


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("p2 end", "it is seat 1's turn, not seat 2's"),
        ("p1 play 3C N", "3♣ is not in seat 1's hand"),
        ("p1 play 7S N", "7♠ needs a red 8, not 8♠"),
        ("p1 play 7S W", "7♠ needs a red 8, and nothing goes on an ace"),
        ("p1 play QC NE", "only a king may open a corner, not Q♣"),
        ("p1 play KD N", "K♦ needs an empty corner or side, not 8♠"),
        ("p1 move NW S", "a corner pile never moves"),
        ("p1 move NW NE", "a corner pile never moves"),
        ("p1 move N S", "a pile can't move into an empty side"),
        ("p1 move E S", "a pile can't move into an empty side"),
        ("p1 move S N", "there is no pile at S"),
        ("p1 move N N", "a pile can't move onto itself"),
        ("p1 move N NE", "only a king may open a corner, not 9♥"),
        ("p1 move N NW", "9♥ needs a black 10, not 9♦"),  # Its 8♠ alone would fit.
        ("p1 move E N", "the pile of K♥ can only move to an empty corner"),
        ("p1 draw", "draw is only for until-playable rules, with no move made and stock left"),
    ],
)
def test_a_refusal_names_its_cause(move, reason):
    piles = {"N": "9H 8S", "E": "KH", "S": "", "NW": "KS QD JC 10H 9D"}
    with pytest.raises(Illegal) as refusal:
        kings.apply(position("7S QC KD", "3C", stock="2D", piles=piles), kings.read_move(move))
    assert str(refusal.value) == reason


@pytest.mark.parametrize("draw", ["end", "start", "until-playable"])
def test_exactly_the_listed_moves_are_accepted(draw):
    rng = Random(draw)
    rules = rules_of(6, draw=draw)
    standing = Standing.fresh(6)
    state = kings.start(rules, standing, kings.shuffle(rules, standing, rng))
    while (seat := kings.to_act(state)) is not None:
        tried = [f"play {card.code} {place}" for card in state.hands[seat] for place in PLACES]
        tried += [f"move {source} {target}" for source, target in product(PLACES, PLACES)]
        assert {move for move in [*tried, "end", "draw"] if accepts(state, move)} == offered(state)
        state = kings.apply(state, rng.choice(kings.legal_moves(state)))


def accepts(state, move):
    try:
        after(state, move)
    except Illegal:
        return False
    return True


@pytest.mark.parametrize(("moves", "passes"), [("", 1), ("play 7S N,", 0), ("move E N,", 0)])
def test_ending_a_turn_draws_one_card_and_is_a_pass_only_with_no_move(moves, passes):
    state = position("7S 2C", "3C", stock="5D 6D", piles={"N": "8H", "E": "7C"})
    state = after(state, moves + "end")
    assert hand(state).endswith("2C 5D")
    assert (len(state.stock), state.table.passes, kings.to_act(state)) == (1, (passes, 0), 1)


def test_the_last_card_wins_at_once_with_no_draw():
    state = after(position("7S", "3C", stock="5D", piles={"N": "8H"}), "play 7S N")
    assert (kings.result(state).winner, hand(state), len(state.stock)) == (0, "", 1)
    assert (kings.to_act(state), kings.legal_moves(state)) == (None, [])
    with pytest.raises(Illegal, match="already over"):
        after(state, "end")


def test_play_goes_on_without_drawing_when_the_stock_is_empty():
    state = after(position("7S", "3C"), "end")
    assert (hand(state), state.table.passes, kings.to_act(state)) == ("7S", (1, 0), 1)


def test_play_goes_clockwise_past_the_knocked_out():
    state = position("7S", "", "3C", "", preset="knockout")
    assert [kings.to_act(after(state, moves)) for moves in ("end", "end, end")] == [2, 0]


@pytest.mark.parametrize("seats", range(2, 7))
def test_whoever_can_move_must_once_everybody_has_passed_on_an_empty_stock(seats):
    state = position("7S 2C", *["3C"] * (seats - 1), piles={"N": "8H"})
    state = after(state, ",".join(["end"] * seats))
    assert offered(state) == {"play 7S N"}
    with pytest.raises(Illegal, match="whoever can move must"):
        after(state, "end")
    assert "end" in offered(after(state, "play 7S N"))


def test_a_seat_with_no_move_still_passes_and_the_duty_goes_on():
    state = after(position("2C", "3C", piles={"N": "8H", "E": "7C"}), "end")
    assert "end" in offered(state)
    assert offered(after(state, "end")) == {"move E N"}
    state = after(position("2C", "7S 3C", piles={"N": "8H"}), "end, end")
    assert offered(state) == {"end"}
    assert offered(after(state, "end")) == {"play 7S N"}


def test_a_pass_that_draws_the_last_card_does_not_count():
    state = after(position("7S 2C", "7C 3C", stock="5D", piles={"N": "8H"}), "end, end")
    assert "end" in offered(state)
    assert offered(after(state, "end")) == {"play 7C N"}


def test_any_move_resets_the_count():
    state = position("7S 2C", "6D 3C", piles={"N": "8H"})
    state = after(state, "end, end, play 7S N, end, end")
    assert "end" in offered(state)
    assert offered(after(state, "end")) == {"play 6D N"}


def test_only_the_seats_in_the_hand_need_pass():
    state = position("7S 2C", "", "3C", piles={"N": "8H"}, preset="knockout")
    assert offered(after(state, "end, end")) == {"play 7S N"}


@pytest.mark.parametrize("text", ["p1 play QH NW", "p6 move N NW", "p2 end", "p3 draw"])
def test_a_move_reads_back_as_written(text):
    assert str(kings.read_move(text)) == text
    assert kings.read_move(f" {text.swapcase()} ") == kings.read_move(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "moves are written as"),
        ("p1 play QH", "moves are written as"),
        ("p1 play 1H N", "not a card"),
        ("p1 move N X", "not a place"),
        ("p0 end", "not a seat"),
    ],
)
def test_an_unreadable_move_says_what_is_wrong(text, cause):
    with pytest.raises(Unreadable, match=cause):
        kings.read_move(text)

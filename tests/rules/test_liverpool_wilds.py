"""The rule `wilds`: a wild two is a joker in every way."""

from random import Random

import pytest

from kcorner.core.cards import JOKER, PACK, Card, codes
from kcorner.core.errors import Unreadable
from kcorner.core.game import Standing
from kcorner.games import liverpool
from kcorner.games.liverpool import bookkeeping, suggestions
from kcorner.games.liverpool.model import wilds_in
from tests.rules.liverpool_positions import (
    NAMES,
    after,
    hand,
    look,
    meld,
    pack_of,
    position,
    refusal,
    rules_of,
    spelt,
)

WILD_TWO = Card(2, "S").as_wild()


def twos_wild(*hands, **given):
    return position(*hands, wilds="2", stock="9C 9D 9H 9S", **given)


@pytest.mark.parametrize(
    ("given", "spelt_as"),
    [
        (2, "2"),
        ("Twos", "2"),
        ("deuces", "2"),
        ("2's and jokers", "2"),
        ("２", "2"),
        ("2S 2H, 2c 2♦", "2"),
        (["AD", "ah"], "AH AD"),
        ([3, "2"], "2 3"),
        ("JS 2 JH 2C", "2 JS JH"),
        ("None", "none"),
        ("", "none"),
        ([], "none"),
    ],
)
def test_wilds_are_read_as_people_type_them(given, spelt_as):
    assert liverpool.OPTIONS["wilds"].read("wilds", given) == spelt_as


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ("2 3 AH", "wilds may name 8 cards of a pack, not 9"),
        ("2s", "write 2 for every suit, or 2S for the spade"),
        ("2X", "'2X' is not a rank or a card"),
        (11, "'11' is not a rank or a card"),
        (True, 'wilds must be none, or ranks or cards such as "2" or "AH AD"'),
        ({"2": 1}, "not a table"),
    ],
)
def test_wilds_that_cannot_be_read_are_refused(given, message):
    with pytest.raises(Unreadable, match=message):
        liverpool.OPTIONS["wilds"].read("wilds", given)


def test_the_pack_has_no_natural_copy_of_a_wild_card():
    pack = pack_of(4, wilds="AH AD")
    assert codes(sorted(wilds_in(pack))) == "Jk Jk Jk Jk AD AD AH AH"
    assert len(pack) == 108
    assert set(PACK) - set(pack) == {Card(1, "H"), Card(1, "D")}


def test_a_wild_card_is_cut_as_its_own_rank_and_dealt_as_a_wild_one():
    rules = rules_of(wilds="A 2", cut_bonus=0)
    standing = Standing.fresh(4)
    deals = [liverpool.shuffle(rules, standing, Random(seed)) for seed in range(30)]
    first_cuts = [(deal, dict(deal.cuts)) for deal in deals if len(deal.cuts) == 4]
    ranks = [cuts[deal.dealer].rank for deal, cuts in first_cuts]
    assert ranks == [min(card.rank for card in cuts.values()) for _, cuts in first_cuts]
    assert {1, 2} <= set(ranks)
    state = liverpool.start(rules, standing, deals[0])
    assert {card.wild for card in state.stock if card.printed.rank == 2} == {True}


@pytest.mark.parametrize(
    "typed", ["7S 7H 2D / 5H 6H 2S 8H", "7S 7H 2D=7 / 5H 6H 2S=7H 8H", "7s 7h 2d / 8h 2s=7h 6h 5h"]
)
def test_a_wild_two_goes_down_and_is_written_as_a_joker_is(typed):
    state = after(twos_wild("7S 7H 2D 5H 6H 2S 8H KD", deal=2), f"down {typed}")
    assert (meld(state, 1), meld(state, 2)) == ("7S 7H 2D=7", "5H 6H 2S=7H 8H")
    assert hand(state) == "KD"


def test_a_wild_two_is_never_natural_even_in_its_own_place():
    state = twos_wild("2S 2H 2D AS 3S Jk 7S 7H 7D KD", deal=2, wild_limit="one")
    assert "at least one natural card" in refusal(state, "down 2S 2H 2D / AS Jk 3S 7S")
    assert refusal(state, "down 7S 7H 7D / AS 2S 3S Jk") == (
        "A♠ 2♠ 3♠ Jk has 2 wild cards, and a new meld may have only one wild card"
    )
    down = after(twos_wild("AS 2S 3S 4S 7S 7H 7D 2S KD", deal=2), "down 7S 7H 7D / AS 2S 3S 4S")
    assert meld(down, 2) == "AS 2S=2S 3S 4S"


def test_only_a_wild_card_can_stand_for_another():
    with pytest.raises(Unreadable, match="2S is not wild in this game"):
        liverpool.read_move("p1 lay 2S=7H m1", rules_of())


def test_a_swap_frees_that_very_wild_card():
    state = twos_wild("7H Jk KD", down={1: "JS JH JD", 2: "5H 6H 2S=7H 8H"})
    assert refusal(state, "swap 7H m2 / Jk m1") == (
        "a wild 2♠ that is swapped out must go back on the table in the same move"
    )
    swapped = after(state, "swap 7H m2 / 2S=9H m2")
    assert (hand(swapped), meld(swapped, 2)) == ("Jk KD", "5H 6H 7H 8H 2S=9H")
    log = [line.text for line in liverpool.narrate(look(swapped), NAMES)]
    assert log[-2:] == ["You swap 7♥ for a wild 2♠.", "You lay 2♠ as 9♥."]
    assert bookkeeping.played(swapped.events[-1]) == (Card(7, "H"),)


def test_a_book_gives_up_its_first_wild_card():
    state = twos_wild("JC KD", down={1: "JS 2H Jk", 2: "5H 6H 7H 8H"}, swaps="any")
    assert meld(after(state, "swap JC m1 / 2H=9H m2"), 1) == "JS Jk=J JC"


def test_suggested_moves_name_the_wild_cards_and_table_the_dearest():
    table = {1: "JS JH JD", 2: "5H 6H 2S=7H 8H"}
    state = twos_wild("7H 2C Jk KD", down=table, costs="2: 20", joker_cost=50)
    assert spelt([suggestions.lay_off_all(look(state))]) == ["swap 7H m2 / lay 2S=J Jk=J 2C=J m1"]
    for costs, used in (("2: 20", "2C"), ("2: 5", "Jk")):
        state = twos_wild("7S 7H 9S 9H 9D Jk 2C KD", costs=costs)
        assert spelt(suggestions.ways_down(look(state))[:1]) == [f"down 9D 9H 9S / 7H 7S {used}=7"]


def test_a_book_takes_the_dearest_card_of_its_rank():
    state = position("AS AC AD AH 9S 9H 9D KD", costs="AH: 25")
    assert hand(liverpool.apply(state, suggestions.ways_down(look(state))[0])) == "AD KD"


def test_no_natural_two_is_looked_for_and_a_wild_card_goes_where_only_it_can():
    found = bookkeeping.prospects_of(look(twos_wild("3S 4S 5S 7C 7H 7D KD", deal=2)))
    assert codes(found.helpful_cards) == "6S"
    state = twos_wild("AS 3S Jk 7C 7H 7D", deal=2, wild_limit="one")
    run = bookkeeping.progress(look(state)).partials[1]
    assert (codes(run.cards), codes(run.lacks)) == ("AS Jk 3S", "4S")


@pytest.mark.parametrize(
    ("given", "two", "joker", "three"),
    [
        ({}, 15, 15, 3),
        ({"joker_cost": 50}, 50, 50, 3),
        ({"costs": "2-10: 5", "joker_cost": 50}, 50, 50, 5),
        ({"costs": "2: 20, A-K: 5"}, 20, 15, 5),
        ({"costs": "2: 20, 2S: 30"}, 30, 15, 3),
        ({"costs": "2: pips"}, 2, 15, 3),
        ({"costs": "Jk: 40"}, 40, 40, 3),
    ],
)
def test_a_wild_card_costs_what_a_joker_does_unless_it_is_named_alone(given, two, joker, three):
    rules = rules_of(wilds="2", **given)
    costs = [liverpool.card_cost(rules, card) for card in (WILD_TWO, JOKER, Card(3, "S"))]
    assert costs == [two, joker, three]


def test_the_help_names_the_wild_cards_and_what_they_cost():
    text = " ".join(liverpool.explain_rules(rules_of(wilds="2", costs="A: 20", joker_cost=50)))
    assert "Jokers are wild, 2 to a pack. Twos are always wild." in text
    assert "Aces cost 20, 3 to 10 cost their pips and J to K cost 10." in text
    assert "A joker costs 50. A wild 2 costs 50." in text
    text = " ".join(liverpool.explain_rules(rules_of(wilds="AH AD", costs="AH: 25", jokers=0)))
    assert "There are no jokers. A♥ and A♦ are always wild. A new meld needs" in text
    assert "A wild A♦ costs 15. A wild A♥ costs 25." in text
    assert "joker costs" not in text
    text = " ".join(liverpool.explain_rules(rules_of(wilds="7", costs="A-K: 3, QS: 40")))
    assert "A to 6 cost 3 and 8 to K cost 3, but Q♠ costs 40." in text

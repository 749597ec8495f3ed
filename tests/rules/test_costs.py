"""The house rule `costs`: how it is read, and what it does to a hand of Kings."""

import pytest

from kcorner.core.cards import JOKER, PACK
from kcorner.core.costs import costs_option, listed_cost, read_costs
from kcorner.core.errors import Unreadable
from kcorner.games import kings
from tests.rules.kings_positions import after, cards, position, rules_of

FAMILY = "2-10: pips, J-K: 10, A: 15, AH: 25"


def read(given):
    """Return the entries in their standard spelling, for a game with jokers and free cards."""
    return costs_option(least=0, jokers=True).read("costs", given)


def listed(given, hand):
    return [listed_cost(read_costs(read(given)), card) for card in cards(hand)]


# Reading


@pytest.mark.parametrize(
    ("given", "standard"),
    [
        ("aces 20", "A: 20"),
        ("a=15", "A: 15"),
        ("Ａ：２０", "A: 20"),
        ("  j – k :  10 ", "J-K: 10"),
        ("Jacks to Kings 10", "J-K: 10"),
        ("2 to 10 PIPS", "2-10: pips"),
        ("5-5: 2", "5: 2"),
        ("a♥: 25", "AH: 25"),
        ("th 5", "10H: 5"),
        ("2S: 5", "2S: 5"),
        ("2's: 5", "2: 5"),
        ("2’s: 5", "2: 5"),
        ("deuces 0", "2: 0"),
        ("sixes 100", "6: 100"),
        ("jokers 50", "Jk: 50"),
    ],
)
def test_an_entry_is_read_leniently_and_has_one_standard_spelling(given, standard):
    assert read(given) == read([standard]) == (standard,)


@pytest.mark.parametrize("given", ["K: 5, A: 9", "K: 5; A: 9,", "K: 5\nA: 9", ["K: 5", "A: 9"]])
def test_entries_keep_their_order(given):
    assert read(given) == ("K: 5", "A: 9")


@pytest.mark.parametrize("given", ["none", " None ", "", []])
def test_the_list_may_be_empty(given):
    assert read(given) == ()
    assert rules_of(costs=given) == rules_of()


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ("A", "'A' must be some cards and their cost, as in J-K: 10"),
        ("A: 5: 6", "'A: 5: 6' must be some cards and their cost, as in J-K: 10"),
        ("X: 4", "'X' is not a rank or a card, such as 2, Q or AH"),
        ("2s: 5", "'2s' has two meanings; write 2 for every suit, or 2S for the spade"),
        ("AH-KH: 3", "'AH-KH' is not a range of ranks, such as 2-10"),
        ("Jk-5: 3", "'Jk-5' is not a range of ranks, such as 2-10"),
        ("J-A: 5", "the ace is low in a range, so give J-K and A a cost each"),
        ("K-A: 5", "the ace is low in a range, so give K and A a cost each"),
        ("9-3: 5", "a range goes from low to high, as in 3-9"),
        ("A: 101", "the cost must be pips or a whole number from 0 to 100, not '101'"),
        ("A: -5", "the cost must be pips or a whole number from 0 to 100, not '-5'"),
        ("A: lots", "the cost must be pips or a whole number from 0 to 100, not 'lots'"),
        ("Jk: pips", "the cost must be a whole number from 0 to 100, not 'pips'"),
        ("x" * 101, f"'{'x' * 39}…' is too long for one cost"),
    ],
)
def test_a_bad_entry_is_named_and_explained(entry, message):
    with pytest.raises(Unreadable) as refusal:
        read(["K: 5", entry])
    assert str(refusal.value) == f"costs, cost 2: {message}"


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ("A: 0", "the cost must be pips or a whole number from 1 to 100, not '0'"),
        ("Jk: 50", "this game has no jokers"),
        ([5], "costs must be a list of costs in quotes. Write a cost as A: 20"),
        (["A: 1"] * 67, "costs must have 0 to 66 costs, not 67"),
    ],
)
def test_what_kings_refuses(given, message):
    with pytest.raises(Unreadable, match=message):
        rules_of(costs=given)


# What an entry names


def test_a_range_includes_both_its_ends():
    assert listed("4-6: 9", "3S 4H 5C 6D 7S") == [None, 9, 9, 9, None]


def test_pips_run_from_1_for_an_ace_to_13_for_a_king():
    assert listed("A-K: pips", "AS 2H 9C 10D JS QH KC") == [1, 2, 9, 10, 11, 12, 13]


def test_a_later_entry_wins_however_much_it_names():
    assert listed("A: 15, AH: 25", "AH AD AS") == [25, 15, 15]
    assert listed("AH: 25, A: 15", "AH AD AS") == [15, 15, 15]


def test_a_wild_card_is_named_by_its_rank_but_not_by_a_range():
    [two] = cards("2S")
    assert listed_cost(read_costs(["2: 20", "A-K: 5"]), two.as_wild()) == 20
    assert listed_cost(read_costs(["A-K: 5"]), JOKER) is None
    assert listed_cost(read_costs(["Jk: 50"]), JOKER) == 50


# Kings


def finished(losers_hand, **given):
    """Return a hand in which each of two seats passed once, and the first then went out."""
    state = position("KS", losers_hand, stock="", **{"forced_kings": False, **given})
    return after(state, "end, end, play KS NW")


@pytest.mark.parametrize(
    ("preset", "scores", "account"),
    [
        ("chips", (45, -45), "pays 44 for 5 cards (25+10+7+2×1) and 1 for 1 pass"),
        ("paper", (44, -44), "pays 44 for 5 cards (25+10+7+2×1)"),
        ("knockout", (0, 45), "scores 45 for 5 cards (25+10+7+2+1)"),
        ("points", (0, 44), "scores 44 for 5 cards (25+10+7+2×1)"),
        ("boxed", (39, 0), "pays 35 for 5 cards (25+7+3×1), 1 for 1 pass and 1 as ante"),
    ],
)
def test_cards_that_no_entry_names_cost_what_the_preset_says(preset, scores, account):
    state = finished("2D 7C KH QS 2H", preset=preset, costs="3-10: pips, 2H: 25")
    assert kings.result(state).scores == scores
    assert kings.explain_score(kings.open_view(state), 1) == account


@pytest.mark.parametrize("preset", ["corners", "plain"])
def test_a_preset_that_scores_no_cards_refuses_the_rule(preset):
    with pytest.raises(Unreadable, match="costs"):
        rules_of(preset=preset, costs="A: 15")


@pytest.mark.parametrize(
    ("hand", "account"),
    [
        ("7C", "pays 7 for 1 card"),
        ("KH QS 10D", "pays 30 for 3 cards"),
        ("2C 3C 4C 5C 6C 7C 8C 9C 10C AC", "pays 69 for 10 cards (15+10+9+8+7+6+5+4+3+2)"),
    ],
)
def test_a_sum_is_shown_only_for_cards_of_different_costs(hand, account):
    view = kings.open_view(finished(hand, preset="paper", costs=FAMILY))
    assert kings.explain_score(view, 1) == account


def test_the_whole_pack_costs_what_the_entries_add_up_to():
    rules = rules_of(costs=FAMILY)
    assert sum(kings.card_cost(rules, card) for card in PACK) == 4 * (54 + 30 + 15) + 10


@pytest.mark.parametrize(
    ("given", "told"),
    [
        (
            {"costs": FAMILY},
            "Losers pay for their cards: aces cost 15, 2 to 10 cost their pips and J to K cost 10, "
            "but A♥ costs 25. The winner takes it all.",
        ),
        (
            {"preset": "knockout", "costs": "A: 5"},
            "Cards left in hand are penalty points: aces cost 5, 2 to 10 cost 1, J to Q cost 2 "
            "and kings cost 10. Passing is free.",
        ),
    ],
)
def test_the_rules_in_force_give_the_whole_scale(given, told):
    assert told in kings.explain_rules(rules_of(**given))[-1]

"""Contracts as data, the house rules, and rules that can't be played."""

from random import Random

import pytest

from kcorner.core.cards import JOKER
from kcorner.core.errors import GameError, Illegal, Unreadable
from kcorner.games import liverpool
from kcorner.games.liverpool import bookkeeping, suggestions
from kcorner.games.liverpool.contracts import read_contract
from kcorner.games.liverpool.scoring import hand_cost
from tests.random_games import dealt, new_record
from tests.rules.liverpool_positions import (
    after,
    cards,
    hand,
    look,
    meld,
    position,
    refusal,
    rules_of,
    spelt,
)

BOOKS = {1: "9S 9H Jk / QS QH QD"}
TEN = "3H 4H 5H 6H 7H 8H 9H 10H JH QH"


def holding(melds, spare="2D 3C", **given):
    return position(f"{melds.replace('/', '')} {spare}", **given)


@pytest.mark.parametrize(
    "typed",
    [
        ["10: B3 R4", "12: R4 R5 all"],
        " 10 :b3  r4 ,12:R4R5 ALL,",
        "１０： B3 R4; 12: all R4 R5",
    ],
)
def test_contracts_are_read_as_typed_and_all_are_played(typed):
    chosen = new_record(liverpool, 3, {"contracts": typed}).chosen
    assert (chosen["contracts"], chosen["deals"]) == (("10: B3 R4", "12: R4 R5 all"), 2)


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("", "contracts must have 1 to 12 deals, not 0"),
        (["10: B3"] * 13, "contracts must have 1 to 12 deals, not 13"),
        (7, "contracts must be a list of deals in quotes"),
        ([["10: B3"]], "contracts must be a list of deals in quotes"),
        ("10: B3, B3 B3", "the comma before 'B3 B3' may or may not start another deal"),
        ("6: B3", "the cards dealt must be a whole number from 7 to 15, not '6'"),
        ("10: B6", "'B6' is not a meld; a book is B3 to B5, and a run is R4 to R10"),
        ("10: R3", "'R3' is not a meld"),
        ("10: all", "a deal has 1 to 4 melds, not 0"),
        ("15: B3 B3 B3 B3 B3", "a deal has 1 to 4 melds, not 5"),
        (["10: " + "B3 " * 5000], "is too long for one deal"),
    ],
)
def test_a_bad_list_of_contracts_is_refused_with_its_cause(typed, reason):
    with pytest.raises(Unreadable) as caught:
        rules_of(contracts=typed)
    assert reason in str(caught.value)


@pytest.mark.parametrize(
    ("text", "words", "brief"),
    [
        ("10: R4 B3 B3", "2 books and 1 run", "2B 1R"),
        ("11: B3 R10", "1 book and 1 run of 10", "1B 1R10"),
        ("11: B3 B4 R5 R5", "1 book of 4, 1 book of 3 and 2 runs of 5", "1B4 1B3 2R5"),
    ],
)
def test_a_contract_in_words(text, words, brief):
    assert (str(read_contract(text)), read_contract(text).brief) == (words, brief)


@pytest.mark.parametrize(
    ("seats", "given", "reason"),
    [
        (
            8,
            {"packs": 2, "first_deal": 5, "jokers": 0},
            "deal 5 leaves 7 cards in the stock with 8 players, and needs 10 cards there; "
            "use 3 packs, seat 7 players or deal 11 cards",
        ),
        (
            2,
            {"preset": "shanghai"},
            "deal 8 needs 13 cards, but two players can't count on buying, so a hand reaches 12; "
            "seat 3 players or deal 12 cards",
        ),
        (
            4,
            {"preset": "shanghai", "buys": 1},
            "deal 10 needs 15 cards, but with 1 buy a hand reaches 14; "
            "allow 2 buys or deal 12 cards",
        ),
        (4, {"contracts": "7: R4 R4", "buys": 0, "must_discard": True}, "8 cards and a discard"),
        (8, {"contracts": "10: R10 R10 R10 R10", "packs": 2}, "with 13 buys a hand reaches 37"),
        (4, {"contracts": "14: R4 all"}, "all 15 cards, and 1 run can hold only 14; deal 13"),
        (4, {"contracts": "10: B3 all", "wild_limit": "one"}, "can hold only 9; use 3 packs"),
        (4, {"first_deal": 8}, "first_deal is 8, and the list has only 7 contracts; lower it"),
        (4, {"contracts": "10: B3", "deals": 2}, "deals is 2, and the list has only 1 contract"),
        (4, {"packs": 5}, "packs must be auto or a whole number from 1 to 4, not '5'"),
    ],
)
def test_rules_that_cannot_be_played_are_refused_with_a_cause_and_a_mend(seats, given, reason):
    with pytest.raises(GameError) as caught:
        new_record(liverpool, seats, given)
    assert reason in str(caught.value)


def test_only_the_deals_that_are_played_need_be_playable():
    assert (
        liverpool.session_length(new_record(liverpool, 2, {"preset": "shanghai", "deals": 7}).rules)
        == 7
    )


def test_shanghai_is_ten_deals_of_eleven():
    rules = rules_of(preset="shanghai")
    assert {contract.cards for contract in rules.contracts} == {11}
    assert [brief for _, brief in liverpool.hand_goals(rules)] == [
        *("2B", "1B 1R", "2R", "3B", "1B 1R7", "2B 1R5", "3R", "1B 1R10", "3B 1R5", "3R5")
    ]
    assert hand_cost(rules, cards("Jk AS 9S")) == 25 + 15 + 5


@pytest.mark.parametrize(
    ("contract", "melds", "reason"),
    [
        ("11: B3 R10", f"KS KH KD / {TEN}", ""),
        ("11: B3 R10", "KS KH KD / 3H 4H 5H 6H 7H 8H", "is 4 cards short of a run of 10"),
        ("9: B3 B4", "KS KH KD / 4S 4H 4D 4C", ""),
        ("9: B3 B4", "KS KH KD / 4S 4H 4D", "is 1 card short of a book of 4"),
        ("9: B3 B4", "KS KH KD KC / 4S 4H 4D 4C", "a book goes down as exactly 4 or 3 cards"),
        ("9: R5", "KS KH KD", "the contract is 1 run of 5, not 1 book"),
        ("9: B5 R4", "5S Jk Jk Jk / 5H Jk Jk Jk Jk", ""),
    ],
)
def test_melds_must_have_the_contracts_sizes(contract, melds, reason):
    state = holding(melds, contracts=contract)
    if reason:
        assert reason in refusal(state, f"down {melds}")
    else:
        assert hand(after(state, f"down {melds}")) == "2D 3C"


@pytest.mark.parametrize(
    ("melds", "allowed"),
    [
        ("KS KH Jk / 4S 5S 6S Jk", ("any", "half", "one")),
        ("KS KH KD / 4S Jk 6S Jk", ("any", "half")),
        ("KS Jk Jk / 4S 5S 6S 7S", ("any",)),
    ],
)
@pytest.mark.parametrize("limit", ["any", "half", "one"])
def test_the_wild_limit_holds_for_a_new_meld(limit, melds, allowed):
    state = holding(melds, deal=2, wild_limit=limit)
    picked = state.hands[0][:-2]
    if limit in allowed:
        assert hand(after(state, f"down {melds}")) == "2D 3C"
        assert suggestions.go_down_with(look(state), picked)
    else:
        assert "has 2 jokers, and a new meld may have" in refusal(state, f"down {melds}")
        with pytest.raises(Illegal, match="a new meld may have"):
            suggestions.go_down_with(look(state), picked)


def test_lay_offs_are_free_of_the_wild_limit():
    state = position("Jk Jk 2D", down=BOOKS, wild_limit="one")
    assert meld(after(state, "lay Jk Jk m1"), 1).count("Jk") == 3


@pytest.mark.parametrize(
    ("swaps", "in_runs", "in_books"), [("none", 0, 0), ("runs", 1, 0), ("any", 1, 1)]
)
def test_where_a_joker_can_be_swapped(swaps, in_runs, in_books):
    down = {1: "9S 9H Jk / 4S Jk 6S 7S / JH QH KH AH"}
    for card, number, allowed in (("5S", 2, in_runs), ("9C", 1, in_books)):
        state = position(f"{card} 2S KC", down=down, swaps=swaps)
        move = f"swap {card} m{number} / lay Jk=3S 2S m2"
        everything = suggestions.lay_off_all(look(state))
        left = hand(liverpool.apply(state, everything) if everything else state)
        assert (left == "KC") == bool(allowed)
        if allowed:
            assert hand(after(state, move)) == "KC"
        else:
            assert "can't be swapped" in refusal(state, move)


def test_a_joker_leaves_a_book_only_for_a_card_of_its_rank_and_for_a_gain():
    state = position("9C 8C KC", down=BOOKS, swaps="any")
    assert "no wild card stands for 8♣" in refusal(state, "swap 8C m1 / Jk m2")
    assert spelt([suggestions.lay_off_all(look(state))]) == ["lay 9C m1"]


def test_an_extra_meld_takes_the_next_number_and_may_touch_a_run():
    state = position("8S 9S 10S JS QS 7H 7D 7C 2D", down={1: "4S 5S 6S 7S"}, extra_melds=True)
    state = after(state, "meld 7H 7D 7C, meld 8S 9S 10S JS, lay QS m3")
    assert (meld(state, 2), meld(state, 3)) == ("7H 7D 7C", "8S 9S 10S JS QS")
    assert (hand(state), state.table.owners) == ("2D", (0, 0, 0))
    assert liverpool.can_take_back(state)
    assert "You meld:" in [line.text for line in liverpool.narrate(look(state), ["You", *"ABC"])]


@pytest.mark.parametrize(
    ("held", "move", "given", "reason"),
    [
        ("7H 7D 7C 2D", "7H 7D 7C", {"extra_melds": False}, "no new melds, only lay-offs"),
        ("7H 7D 7C 2D", "7H 7D 7C", {"down": {2: BOOKS[1]}}, "go down with 2 books before"),
        ("7H 7D 7C", "7H 7D 7C", {"must_discard": True}, "last card must be discarded"),
        ("7H Jk Jk 2D", "7H Jk Jk", {"wild_limit": "half"}, "no more jokers than natural cards"),
        ("4S 5S 6S 2D", "4S 5S 6S", {}, "1 card short of a run"),
        ("7H 7D 2D", "7H 7D 7C", {}, "the hand has no 7♣"),
    ],
)
def test_extra_melds_that_are_refused(held, move, given, reason):
    state = position(held, **{"down": BOOKS, "extra_melds": True, **given})
    assert reason in refusal(state, f"meld {move}")


def test_an_extra_meld_waits_as_long_as_a_lay_off_does():
    melds = "9S 9H 9D / QS QH QD"
    turn = "down 9S 9H 9D / QS QH QD, meld 7H 7D 7C"
    assert "turn after" in refusal(holding(melds, "7H 7D 7C", extra_melds=True), turn)
    state = holding(melds, "7H 7D 7C", extra_melds=True, lay_at_once=True)
    assert after(state, turn).table.winner == 0


@pytest.mark.parametrize(("packs", "jokers", "size"), [("auto", 0, 104), (3, 1, 159), (4, 4, 224)])
def test_the_packs_and_their_jokers(packs, jokers, size):
    record = dealt(new_record(liverpool, 4, {"packs": packs, "jokers": jokers}), Random(1))
    pack = record.current_hand.state.stock
    assert (len(pack), pack.count(JOKER)) == (size, size % 52)


def test_the_cut_is_worth_its_bonus_and_at_0_nobody_cuts():
    record = dealt(new_record(liverpool, 2, {"cut_bonus": 20}), Random(1))
    view = look(after(record.current_hand.state, "cut 21, slip 0"))
    assert bookkeeping.cut_bonus(view, view.table.cutter) == 20
    state = dealt(new_record(liverpool, 2, {"cut_bonus": 0}), Random(1)).current_hand.state
    assert (state.table.phase, [*map(len, state.hands)]) == ("draw", [10, 10])
    assert "draw from the stock" in refusal(state, "cut 21")


def test_with_two_players_only_the_upcard_is_offered():
    state = dealt(new_record(liverpool, 2, {"cut_bonus": 0}), Random(1)).current_hand.state
    assert after(state, "draw").table.phase == "buy"
    state = after(state, "take")
    assert (
        after(state, f"discard {state.hands[state.table.turn][0].code}, draw").table.phase == "play"
    )


def test_a_hand_that_must_keep_a_discard_needs_a_card_beyond_the_contract():
    view = look(position("4S 5S 6S 7S 4H 5H 6H 7H", contracts="7: R4 R4", must_discard=True))
    assert (suggestions.ways_down(view), bookkeeping.buys_needed(view)) == ([], 1)
    assert {move.kind for move in view.legal_moves()} == {"discard"}


def test_the_help_follows_the_rules():
    usual = " ".join(liverpool.explain_rules(rules_of()))
    given = {"preset": "shanghai", "first_deal": 8, "swaps": "none", "extra_melds": True}
    own = " ".join(liverpool.explain_rules(rules_of(**given)))
    for words in (
        "After 3 deals",
        "Deal 8: 1 book and 1 run of 10 (11 cards each)",
        "no more wild cards than natural ones",
        "A joker costs 25",
        "stays where it is",
        "further books and runs",
    ):
        assert (words in own, words in usual) == (True, False)
    assert ("Cutting" in own, "Cutting" in usual) == (False, True)

"""Contracts written in words."""

import pytest

from kcorner.core.errors import Unreadable
from kcorner.games import liverpool
from kcorner.games.liverpool.contracts import read_contract, tidy_contract


def read(key, typed):
    return liverpool.OPTIONS[key].read(key, typed)


@pytest.mark.parametrize(
    ("typed", "tidy"),
    [
        ("2 books, 1 run", "12: B3 B3 R4"),
        ("two books and a run", "12: B3 B3 R4"),
        ("1 book, 1 run of 7", "12: B3 R7"),
        ("3 runs all", "12: R4 R4 R4 all"),
        ("3 runs, from the whole hand", "12: R4 R4 R4 all"),
        ("2 sets", "10: B3 B3"),
        ("3books", "10: B3 B3 B3"),
        ("Set + run", "10: B3 R4"),
        ("10: 2 books, 1 run", "10: B3 B3 R4"),
        ("７：a book of four cards & R5", "7: B4 R5"),
        ("a book and a run of ten", "13: B3 R10"),
        ("4 runs of 5", "15: R5 R5 R5 R5"),
        ("b3r4", "10: B3 R4"),
    ],
)
def test_words_are_read_and_enough_cards_are_dealt(typed, tidy):
    assert tidy_contract(typed) == tidy


@pytest.mark.parametrize("preset", liverpool.PRESETS)
def test_a_contract_can_be_typed_as_it_is_shown(preset):
    for text in liverpool.PRESETS[preset].defaults["contracts"]:
        contract = read_contract(text)
        shown = f"{contract.cards}: {contract}{' all' * contract.whole}"
        assert read_contract(shown) == contract


@pytest.mark.parametrize(
    ("typed", "cards"), [("2 books", 11), ("3 runs", 12), ("R4 R4 R4", 11), ("8: 3 runs", 8)]
)
def test_the_cards_offered_stay_unless_words_need_more(typed, cards):
    assert tidy_contract(typed, offered=11).startswith(f"{cards}: ")


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("2 boks", "'2 BOKS' is not a meld"),
        ("books", "'BOOKS' is not a meld"),
        ("run 7", "'7' is not a meld"),
        ("10 2 books", "'10' is not a meld"),
        ("a run of 3", "a run is R4 to R10"),
        ("3 books, 2 runs", "1 to 4 melds, not 5"),
        ("0 books", "1 to 4 melds, not 0"),
        ("ten: 2 books", "the cards dealt must be"),
    ],
)
def test_words_that_are_no_contract_are_refused(typed, reason):
    with pytest.raises(Unreadable, match=reason):
        tidy_contract(typed)


@pytest.mark.parametrize(
    "typed", ["2 books, 1 run", "10: 2 books, 1 run", "3 books, 2 runs", "2 runs; 2 books, 1 run"]
)
def test_a_comma_that_may_be_inside_a_deal_is_refused(typed):
    with pytest.raises(Unreadable, match='write "and" inside a deal, and ";" between deals'):
        read("contracts", typed)


def test_a_list_that_has_one_meaning_is_read():
    deals = ("10: B3 B3", "12: B3 B3 R4")
    assert read("contracts", "2 books; 2 books and 1 run") == deals
    assert read("contracts", "2 books, 12: 2 books and 1 run,") == deals
    assert read("contracts", ["2 books", "2 books, 1 run"]) == deals
    assert read("costs", "aces 20, kings 15") == ("A: 20", "K: 15")

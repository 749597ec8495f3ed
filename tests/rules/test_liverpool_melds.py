"""Going down, laying off and joker swaps: the rules, the notation, and the table's helpers."""

from itertools import permutations
from random import Random

import pytest

from kcorner.core.cards import JOKER, PACK, SUITS, codes
from kcorner.core.errors import Illegal, Unreadable
from kcorner.games import liverpool
from kcorner.games.liverpool import bookkeeping, suggestions
from kcorner.games.liverpool.layoffs import ways_to_lay
from kcorner.games.liverpool.model import Meld, Move, card_at
from tests.rules.liverpool_positions import (
    after,
    cards,
    hand,
    layable,
    look,
    meld,
    played_out,
    position,
    refusal,
    rules_of,
    spelt,
)

SEVENTH = "4S 5S 6S 7S 9S 10S JS QS 7C Jk 9C 10C"


def holding(melds, spare="2D 3H", **given):
    """Return a position in which the first seat holds those melds and some spare cards."""
    bare = " ".join(word.split("=")[0] for word in melds.split() if word != "/")
    return position(f"{bare} {spare}", **given)


def run(low, high, suit="S"):
    return codes(card_at(place, suit) for place in range(low, high + 1))


def picking(state, text):
    """Return the reason for which the picked cards can't go down."""
    with pytest.raises(Illegal) as caught:
        suggestions.go_down_with(look(state), cards(text))
    return str(caught.value)


@pytest.mark.parametrize(
    ("deal", "melds"),
    [
        (1, "JS JH Jk / JD Jk Jk"),
        (1, "7S 7S 7H / 7D 7C 7C"),
        (2, "AS AH AD / AC 2C 3C 4C"),
        (2, "Jk Jk=5 5H / JC QC KC AC"),
        (3, "4S 5S 6S 7S / 7S 8S 9S 10S"),
        (3, "4S 5S 6S 7S / 9S 10S JS QS"),
        (3, "4S 5S 6S 7S / 8H 9H 10H JH"),
        (3, "10S JS QS KS / AS 2S 3S 4S"),
        (3, "Jk Jk Jk AS / 4H 5H 6H 7H"),
        (4, "4S 4H 4D / 5S 5H 5D / 6S 6H 6D"),
        (5, "4S 4H 4D / 5S 6S 7S 8S / 6S 6H 6D"),
        (6, "4S 4H 4D / 5S 6S 7S 8S / 5H 6H 7H 8H"),
    ],
)
def test_contracts_that_go_down(deal, melds):
    state = holding(melds, deal=deal)
    assert hand(after(state, f"down {melds}")) == "2D 3H"
    for move in suggestions.go_down_with(look(state), state.hands[0][-3::-1]):
        assert hand(liverpool.apply(state, move)) == "2D 3H"


@pytest.mark.parametrize(
    ("deal", "melds", "reason"),
    [
        (1, "JS JH JD / Jk Jk Jk", "a meld needs at least one natural card"),
        (2, "JS JH JD / Jk=4S Jk=5S Jk=6S Jk=7S", "a meld needs at least one natural card"),
        (1, "JS JH JD", "the contract is 2 books, not 1 book"),
        (1, "JS JH JD / 4S 5S 6S 7S", "the contract is 2 books, not 1 book and 1 run"),
        (1, "JS JH JD / 4S 4H 4D / 5S 5H 5D", "not 3 books"),
        (1, "JS JH JD / 4S 4H", "4♠ 4♥ is 1 card short of a book"),
        (2, "JS JH JD / 4S 5S 6S", "4♠ 5♠ 6♠ is 1 card short of a run"),
        (2, "JS JH JD / 4S 5S 6S 7H", "neither a book of one rank nor a run in one suit"),
        (2, "JS JH JD / 4S 5S 6S 8S", "neither a book"),
        (2, "JS JH JD / QS KS AS 2S", "never wraps"),
        (2, "JS JH JD / Jk AS 2S 3S", "never wraps"),
        (1, "JS JH JD JC / 4S 4H 4D", "a book goes down as exactly 3 cards"),
        (2, "JS JH JD / 4S 5S 6S 7S 8S", "a run goes down as exactly 4 cards"),
        (3, "4S 5S 6S 7S / Jk 9S 10S JS", "need a gap or an overlap"),
        (3, "JS QS KS AS / 7S 8S 9S 10S", "need a gap or an overlap"),
    ],
)
def test_contracts_that_are_refused(deal, melds, reason):
    assert reason in refusal(holding(melds, deal=deal), f"down {melds}")


def test_three_jacks_and_three_jokers_are_shared_between_the_books():
    view = look(position("JS JH JD Jk Jk Jk"))
    for move in (*suggestions.go_down_with(view, view.hand[:6]), suggestions.ways_down(view)[0]):
        assert sorted(book.cards.count(JOKER) for book in move.melds) == [1, 2]


def test_going_down_needs_the_cards_and_happens_once():
    state = holding("JS JH JD / 4S 4H 4D", "5S 5H 5D 6S 6H 6D")
    assert refusal(state, "down JS JS JD / 4S 4H 4D") == "the hand has no other J♠"
    again = "down JS JH JD / 4S 4H 4D, down 5S 5H 5D / 6S 6H 6D"
    assert "no new melds" in refusal(state, again)


def test_long_melds_and_laying_off_at_once_are_options():
    long = "JS JH JD JC / 4S 5S 6S 7S 8S"
    assert hand(after(holding(long, deal=2, long_melds=True), f"down {long}")) == "2D 3H"
    turn = "down JS JH JD / 4S 5S 6S 7S, lay 8S m2"
    assert "starts on the turn after" in refusal(holding(long, deal=2), turn)
    assert hand(after(holding(long, deal=2, lay_at_once=True), turn)) == "JC 2D 3H"
    assert "go down with 2 books" in refusal(position("JC 2D", down={2: long}), "lay JC m1")


def test_a_play_that_empties_the_hand_goes_out_unless_a_discard_is_due():
    down = {1: "JS JH JD / 4S 5S Jk 7S"}
    long = "JS JH JD JC / 4S 4H 4D"
    for held, move, given in [
        ("JC 8S", "lay JC m1 / 8S m2", {"down": down}),
        ("6S", "swap 6S m2 / Jk m1", {"down": down}),
        (long.replace("/", ""), f"down {long}", {"long_melds": True}),
    ]:
        assert after(position(held, **given), move).table.winner == 0
        assert "must be discarded" in refusal(position(held, must_discard=True, **given), move)


@pytest.mark.parametrize(
    ("tabled", "laid", "result"),
    [
        ("10D Jk QD KD", "7D 8D 9D", "7D 8D 9D 10D Jk=JD QD KD"),
        ("10D Jk QD KD", "8D 9D AD", "8D 9D 10D Jk=JD QD KD AD"),
        (run(3, 12), "AS 2S KS AS", run(1, 14)),
    ],
)
def test_cards_laid_off_together_work_in_any_order(tabled, laid, result):
    state = position(f"{laid} 2H", down={1: tabled})
    for order in permutations(cards(laid)):
        assert meld(after(state, f"lay {codes(order)} m1"), 1) == result
        (move,) = suggestions.lay_offs(look(state), order)
        assert meld(liverpool.apply(state, move), 1) == result


@pytest.mark.parametrize("low", range(1, 12))
@pytest.mark.parametrize("joker", range(4))
def test_a_run_takes_only_the_cards_beyond_its_ends_wherever_its_joker_is(low, joker):
    written = run(low, low + 3).split()
    written[joker] = "Jk"
    ends = {card_at(place, "S") for place in (low - 1, low + 4) if 1 <= place <= 14}
    for card in (*PACK[:13], card_at(low + 4, "H")):
        state = position(f"{card.code} 2H", down={1: " ".join(written)})
        if card in ends:
            assert hand(after(state, f"lay {card.code} m1")) == "2H"
        else:
            assert "doesn't fit" in refusal(state, f"lay {card.code} m1")


def test_a_three_fits_only_where_the_joker_is_the_four():
    assert meld(after(position("3S 2H", down={1: "Jk 5S 6S 7S"}), "lay 3S m1"), 1).startswith("3S")
    assert refusal(position("3S 2H", down={1: "5S 6S 7S Jk"}), "lay 3S m1") == (
        "3♠ doesn't fit 5♠ 6♠ 7♠ Jk, which takes 4♠ or 9♠"
    )


def test_a_lay_off_may_close_the_gap_between_two_runs():
    state = position("8S 2H", down={1: f"{run(4, 7)} / {run(9, 12)}"})
    assert meld(after(state, "lay 8S m1"), 1) == run(4, 8)


def test_a_swapped_joker_must_be_tabled_in_the_same_move():
    state = position("6S JC 2H", down={1: "JS JH Jk", 2: "4S 5S Jk 7S"})
    assert "same move" in refusal(state, "swap 6S m2")
    assert "in a book" in refusal(state, "swap JC m1 / Jk=3S m2")
    assert "no wild card stands for" in refusal(state, "swap 2H m2 / Jk m1")
    assert "say what a joker stands for" in refusal(state, "swap 6S m2 / Jk m2")
    assert "there is no meld 3" in refusal(state, "lay JC m3")
    for moved in ("Jk m1", "Jk=3S m2", "Jk=8S m2"):
        swapped = after(state, f"swap 6S m2 / {moved}")
        assert hand(swapped) == "JC 2H"
        assert "4S 5S 6S 7S" in meld(swapped, 2)


@pytest.mark.parametrize("preset", ["standard", "family"])
def test_deal_seven_takes_the_whole_hand_with_no_discard(preset):
    def seventh(extra):
        return position(f"{SEVENTH} {extra}", deal=7, preset=preset)

    for extra in ("JC", "6C", "3S", "KS", "8C", "Jk"):
        state = seventh(extra)
        assert liverpool.apply(state, suggestions.ways_down(look(state))[0]).table.winner == 0
    runs = f"{run(9, 12)} / 7C Jk 9C 10C"
    assert "1 card would be left" in refusal(seventh("8D"), f"down {run(4, 7)} / {runs}")
    assert "8♦ would be left" in picking(seventh("8D"), SEVENTH)
    assert "touch" in refusal(seventh("8S"), f"down {run(4, 8)} / {runs}")
    for extra, reason in [("8D", "8♦ has no place in 3 runs"), ("8S", "the runs would touch")]:
        assert suggestions.ways_down(look(seventh(extra))) == []
        assert reason in picking(seventh(extra), f"{SEVENTH} {extra}")


@pytest.mark.parametrize(
    ("given", "picked", "reason"),
    [
        ({}, "JS JH JD 4S 4H", "1 card short of 2 books: 4♥ 4♠ needs a 4"),
        ({}, "JS JH JD", "3 cards short of 2 books: 1 book is missing"),
        ({}, "JS JH JD 4S 4H 4D 9C", "go down with exactly 6 cards: leave out 9♣"),
        ({}, "JS Jk Jk Jk Jk", "a meld needs at least one natural card"),
        ({"deal": 2}, "JS JH JD 4S 5S 7S", "1 card short of 1 book and 1 run: 4♠ 5♠ 7♠ needs 6♠"),
        ({"deal": 3}, run(4, 11), "the runs would touch; two runs of one suit need a gap"),
        ({"preset": "family"}, "JS JH JD JC 4S 4H 4D 9C", "9♣ has no place in 2 books"),
    ],
)
def test_a_picked_set_is_refused_with_what_is_missing(given, picked, reason):
    assert picking(holding(picked, **given), picked).startswith(reason)


def test_the_best_way_down_leaves_least_behind():
    state = position("KS KH KD 4S 4H 4D 9S 9H 9D Jk 2C", down={2: "KC KC KS / 5S 5H 5D"})
    ways = suggestions.ways_down(look(state))
    assert spelt(ways)[0] == "down 9D 9H 9S / 4D 4H 4S"
    assert len(set(ways)) == len(ways) == 3
    state = position(f"{run(2, 10)} QS KS 9H", deal=3, preset="family")
    best = liverpool.apply(state, suggestions.ways_down(look(state))[0])
    assert len(best.hands[0]) == 4  # One spade stays back, or the runs would touch.
    state = position("KS KH KD KC 4S 4H 4D 4C", preset="family")
    assert len(liverpool.apply(state, suggestions.ways_down(look(state))[0]).hands[0]) == 1


def test_going_out_is_offered_first_and_asks_no_questions():
    state = position("KS KH KD 4S 5S 6S 7S Jk 9S 2H", deal=2, long_melds=True)
    assert len(liverpool.apply(state, suggestions.ways_down(look(state))[0]).hands[0]) == 1
    assert len(suggestions.ways_down(look(position(f"{SEVENTH} Jk", deal=7)))) == 1
    assert len(suggestions.lay_offs(look(position("Jk", down={1: run(4, 7)})), [JOKER])) == 1


def test_a_card_is_asked_about_only_where_its_place_matters():
    down = {1: "8S 8H 8D / 4S 5S 6S 7S", 2: "8C 8C 8D / 3S 4S 5S 6S 7S", 3: "JH Jk KH AH"}
    view = look(position("8H 8S QH 9D", down=down))
    assert spelt(suggestions.lay_offs(view, cards("8H"))) == ["lay 8H m1"]
    assert spelt(suggestions.lay_offs(view, cards("8S"))) == ["lay 8S m1", "lay 8S m2"]
    assert {move.split(" / ")[1] for move in spelt(suggestions.lay_offs(view, cards("QH")))} == {
        "lay Jk=8 m1",
        "lay Jk=3S m2",
        "lay Jk=8S m2",
        "lay Jk=2S m4",
        "lay Jk=10H m5",
    }
    assert {
        card for card in view.hand if any(ways_to_lay(view.table.melds, [card], "runs"))
    } == set(cards("8H 8S QH"))
    assert [card in layable(view) for card in view.hand] == [True, True, True, False]
    with pytest.raises(Illegal, match="9♦ fits no meld"):
        suggestions.lay_offs(view, cards("8H 9D"))


def test_the_table_remembers_who_took_what_and_what_jokers_stand_for():
    state = position("4S 4H", "9C", phase="draw", down={4: "JS JH Jk / 4D Jk 6D 7D"}, buys=3)
    state = after(state, "take, discard 4S, draw, buy, discard 9C, take, discard 4S")
    view = liverpool.view(state, 3)
    assert [(p.seat, p.card.code, p.bought, p.held) for p in bookkeeping.pickups(view)] == [
        (0, "KC", False, True),
        (2, "4S", True, False),
        (2, "9C", False, True),
    ]
    assert [bookkeeping.buys_left(view, seat) for seat in range(4)] == [3, 3, 2, 3]
    assert [bookkeeping.hand_value(view, seat) for seat in (0, 3)] == [None, 9]
    assert [
        (t.number, t.owner, codes(t.jokers), codes(t.takes)) for t in bookkeeping.tabled(view)
    ] == [
        (1, 3, "J", "J"),
        (2, 3, "5D", "3D 8D"),
    ]


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("  P1   DOWN 7s,7h jk/9♣ JOKER jc qc ", "p1 down 7S 7H Jk=7 / 9C Jk=10C JC QC"),
        ("p1 down ks as js qs / 4h 2h jk = 3h ah", "p1 down JS QS KS AS / AH 2H Jk=3H 4H"),
        ("p1 down 5h jk jk jk / 5h jk=5 jk jk", "p1 down 5H Jk Jk Jk / 5H Jk=5 Jk=5 Jk=5"),
        ("p2 lay td 9d on M3 / 4s to meld 1", "p2 lay 10D 9D m3 / lay 4S m1"),
        ("p2 Swap jd 3/jk=t m1", "p2 swap JD m3 / lay Jk=10 m1"),
        ("Chance SLIP +1", "chance slip 1"),
    ],
)
def test_the_notation_is_tolerant(typed, written):
    assert str(liverpool.read_move(typed)) == written


def test_one_card_with_bare_jokers_is_a_run_until_the_contract_says_otherwise():
    move = liverpool.read_move("p1 down 5h jk jk jk / 5h jk=5 jk jk")
    assert [each.code for each in move.melds] == ["5H Jk=6H Jk=7H Jk=8H", "5H Jk=5 Jk=5 Jk=5"]
    assert move.undecided == (0,)


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("", "a move is a seat and then"),
        ("p1 draw / take", "a move is a seat and then"),
        ("px draw", "is not a seat"),
        ("p1 discard", "written as p1 discard QH"),
        ("p1 discard 1S", "is not a card"),
        ("p1 down 7S 7H 7D /", "written as p1 down"),
        ("p1 down 7S 7H=7 7D", "7H is not wild in this game"),
        ("p1 down 7S 7H Jk=Jk", "is not a wild card with its place"),
        ("p1 down 4S Jk=9S Jk 7S", "Jk=9S has no place"),
        ("p1 lay 7D", "written as p1 lay 7D 8D m3"),
        ("p1 cut deep", "a cut must be a whole number"),
    ],
)
def test_an_unreadable_move_says_how_to_write_it(typed, reason):
    with pytest.raises(Unreadable, match=reason):
        liverpool.read_move(typed)


def test_every_run_keeps_its_jokers_in_place_through_the_notation():
    rng = Random(4)
    for low in range(1, 12):
        for high in range(low + 3, 15):
            suit = rng.choice(SUITS)
            faces = [card_at(place, suit) for place in range(low, high + 1)]
            for kept in range(len(faces)):
                held = [
                    c if i == kept or rng.random() < 0.5 else JOKER for i, c in enumerate(faces)
                ]
                move = Move(0, "down", melds=(Meld(tuple(held), low, suit),))
                assert liverpool.read_move(str(move)) == move


@pytest.mark.parametrize("number", range(1, 8))
def test_every_move_that_a_helper_offers_is_legal_and_reads_back(number):
    rng = Random(number)
    rules = rules_of(
        3, first_deal=number, long_melds=number % 2 == 0, calls=True, must_discard=True
    )

    def choose(state):
        view = look(state)
        moves = [*suggestions.calls(view), *filter(None, [suggestions.lay_off_all(view)])]
        if view.table.phase == "play":
            moves += suggestions.ways_down(view)
            picked = rng.sample(view.hand, min(len(view.hand), rng.choice([1, 2, 7, 10])))
            for helper in (suggestions.lay_offs, suggestions.go_down_with):
                try:
                    moves += helper(view, picked)
                except Illegal as error:
                    assert str(error)
        for move in moves:
            assert liverpool.read_move(str(move)) == move
            liverpool.apply(state, move)
        return [rng.choice(moves or view.legal_moves())]

    *_, last = played_out(rules, 3, rng, choose)
    assert liverpool.result(last)

"""The cut, drawing, buying, calls, the stock, and the end of a deal."""

from collections import Counter
from random import Random

import pytest

from kcorner.core.cards import JOKER
from kcorner.core.errors import Illegal
from kcorner.core.game import CHANCE, Standing
from kcorner.core.record import Record, default_players
from kcorner.games import liverpool
from kcorner.games.liverpool.model import SLIPS
from tests.rules.liverpool_positions import (
    NAMES,
    after,
    cards,
    hand,
    meld,
    position,
    refusal,
    rules_of,
    spelt,
)

BOOKS = "9S 9H 9D / QS QH QD"


def dealt(seats=4, seed=1, **given):
    rules = rules_of(seats, **given)
    standing = Standing.fresh(seats)
    deal = liverpool.shuffle(rules, standing, Random(seed))
    return deal, liverpool.start(rules, standing, deal)


def asked(state):
    """Return each seat, counted from 1, that is asked in this phase if all of them pass."""
    phase = state.table.phase
    seats = []
    while state.table.phase == phase and phase in ("buy", "call"):
        seats.append(state.table.to_act + 1)
        state = after(state, "pass")
    return seats


@pytest.mark.parametrize("seats", range(3, 9))
@pytest.mark.parametrize("number", range(1, 8))
def test_the_pack_and_the_hands_fit_the_table_and_the_deal(seats, number):
    deal, state = dealt(seats, first_deal=number)
    packs = 2 if seats <= 4 else 3
    assert len(state.stock) == 54 * packs
    assert state.stock.count(JOKER) == 2 * packs
    state = after(state, "cut 20, slip 0")
    assert state.hands == deal.hands
    assert {len(held) for held in state.hands} == {10 if number <= 4 else 12}
    assert (state.table.discards, state.stock) == ((deal.upcard,), deal.stock)
    assert state.table.to_act == (deal.dealer + 1) % seats


def test_the_lowest_cut_deals_first():
    for seed in range(30):
        deal, _ = dealt(seed=seed)
        assert dict(deal.cuts[:4])[deal.dealer].rank == min(c.rank for _, c in deal.cuts[:4])


def test_the_dealers_right_cuts_and_no_card_shows_until_the_slip():
    deal, state = dealt()
    assert state.table.to_act == (deal.dealer - 1) % 4
    assert refusal(state, "draw") == "the pack must be cut first"
    aimed = after(state, "cut 41")
    assert aimed.table.to_act == CHANCE
    assert not liverpool.can_take_back(aimed)
    for view in (liverpool.view(state, 0), liverpool.open_view(aimed)):
        assert (view.hand, view.discard, view.events) == ((), None, ())
        assert not any(view.hands)


@pytest.mark.parametrize("aim", range(37, 46))
def test_only_the_depth_reached_earns_the_bonus(aim):
    deal, state = dealt()
    for slip in SLIPS:
        cut = after(state, f"cut {aim}, slip {slip}")
        over = cut._replace(table=cut.table._replace(phase="over"), hands=(cards("5S"),) * 4)
        scores = [5] * 4
        scores[(deal.dealer - 1) % 4] -= 50 * (aim + slip == 41)
        assert list(liverpool.result(over).scores) == scores


def test_a_cut_or_a_slip_out_of_range_is_refused():
    _, state = dealt()
    assert refusal(state, "cut 108") == "a cut aims at 3 to 105 cards, not 108"
    assert "slips by -2 to 2" in refusal(state, "cut 30, slip 11")


def test_a_turn_is_a_draw_and_then_a_discard():
    state = position("4S 5S", phase="draw")
    assert refusal(state, "discard 4S") == "draw from the stock or take the discard first"
    taken = after(state, "take")
    assert hand(taken) == "4S 5S KC"
    assert "the draw is done" in refusal(taken, "draw")
    assert refusal(taken, "discard 9H") == "the hand has no 9♥"
    assert after(taken, "discard KC").table.to_act == 1


def test_buyers_are_asked_in_order_except_the_discarder_and_those_down():
    six = ["4S"] * 6
    assert asked(after(position(*six, phase="draw"), "draw")) == [2, 3, 4, 5]
    assert asked(after(position(*six, phase="draw", down={3: BOOKS}), "draw")) == [2, 4, 5]
    assert asked(after(position(*six, phase="draw", down={1: BOOKS}), "draw")) == [2, 3, 4, 5]


def test_the_upcard_can_be_bought_even_by_the_dealer():
    deal, state = dealt()
    state = after(state, "cut 9, slip 0, draw, pass, pass, buy")
    assert state.hands[deal.dealer][-2:] == (deal.upcard, deal.stock[0])


def test_a_buy_brings_a_stock_card_and_then_the_turn_draws_from_the_stock():
    state = position("4S", "5S", "6S", phase="draw", discards="QC KC", stock="2C 3C 4C")
    offered = after(state, "draw")
    assert hand(offered) == "4S"
    state = after(offered, "pass, buy")
    assert [hand(state, seat) for seat in range(3)] == ["4S 3C", "5S", "6S KC 2C"]
    assert (state.table.phase, state.table.to_act) == ("play", 0)
    assert state.table.discards == cards("QC")


def test_nobody_moves_while_a_buyer_is_being_asked():
    state = after(position("4S", phase="draw"), "draw")
    for move in ("p1 draw", "p1 take", "p1 discard 4S", "p3 buy", "p3 pass"):
        with pytest.raises(Illegal, match="it is seat 2's turn to buy or pass"):
            liverpool.apply(state, liverpool.read_move(move))


@pytest.mark.parametrize(("buys", "seats"), [("unlimited", [2, 3]), (3, [3]), ("2", []), (0, [])])
def test_a_seat_with_no_buys_left_is_not_asked(buys, seats):
    state = position("4S", phase="draw", buys=buys)
    bought = (0, 0, 0, 0) if buys == 0 else (0, 2 if buys == "2" else 3, 2, 0)
    assert asked(after(state._replace(table=state.table._replace(bought=bought)), "draw")) == seats


@pytest.mark.parametrize("preset", ["standard", "family"])
def test_an_empty_stock_and_one_discard_means_no_buy_and_a_draw_ends_the_deal(preset):
    state = position("AS", "KH", "Jk", "10C", phase="draw", stock="", preset=preset)
    assert hand(after(state, "take")) == "AS KC"
    joker = 15 if preset == "standard" else 20
    assert liverpool.result(after(state, "draw")) == ((15, 10, joker, 10), None)


@pytest.mark.parametrize("size", range(2, 8))
def test_the_new_stock_is_all_the_discards_but_the_top_one(size):
    pile = " ".join(f"{rank}H" for rank in range(2, 2 + size))
    state = after(position("4S", phase="draw", stock="", discards=pile), "draw")
    assert state.table.to_act == CHANCE
    move = liverpool.chance(state, Random(size))
    assert Counter(move.cards) == Counter(cards(pile)[:-1])
    state = liverpool.apply(state, move)
    assert (state.hands[0][-1], *state.stock) == move.cards
    assert state.table.discards == cards(pile)[-1:]


def test_a_remade_stock_must_be_the_right_cards_and_its_order_never_shows():
    state = after(position("4S", phase="draw", stock="", discards="2H 3H 4H 5H 6H"), "draw")
    assert refusal(state, "stock 2H 3H 4H").endswith("5H is missing")
    assert refusal(state, "stock 2H 3H 4H 6H").endswith("6H is not among them")
    one = after(state, "stock 2H 3H 4H 5H")
    other = after(state, "stock 2H 5H 4H 3H")
    assert liverpool.open_view(one) == liverpool.open_view(other)
    assert liverpool.view(one, 1) == liverpool.view(after(state, "stock 5H 4H 3H 2H"), 1)
    assert liverpool.describe_move(liverpool.chance(state, Random(1))) == "remake the stock"


@pytest.mark.parametrize("remakes", [0, 1, 5])
def test_the_stock_is_remade_only_so_often(remakes):
    state = position("4S", phase="draw", stock="", discards="2H 3H 4H", remakes=remakes, buys=0)
    rng = Random(1)
    remade = 0
    while (seat := state.table.to_act) is not None:
        remade += seat == CHANCE
        move = liverpool.chance(state, rng) if seat == CHANCE else liverpool.legal_moves(state)[0]
        state = liverpool.apply(state, move)
    assert (remade, state.table.winner) == (remakes, None)


def test_a_buy_of_the_last_stock_card_leaves_the_remake_to_the_draw():
    state = position("4S", phase="draw", stock="2C", discards="7H 8H 9H")
    state = after(state, "draw, buy")
    assert hand(state, 1).endswith("9H 2C")
    assert hand(after(state, "stock 7H")) == "4S 7H"
    assert after(position("4S", phase="draw", stock="2C"), "draw, buy").table.phase == "over"


@pytest.mark.parametrize("seats", [4, 5, 8])
def test_after_three_idle_laps_the_draw_must_be_from_the_stock(seats):
    state = position(*["4S 9C"] * seats, phase="draw", buys=0, down={1: BOOKS})
    state = after(state, ",".join(["take, discard KC"] * (3 * seats - 1)))
    assert spelt(liverpool.legal_moves(state)) == ["draw", "take"]
    state = after(state, "take, discard KC")
    assert spelt(liverpool.legal_moves(state)) == ["draw"]
    assert "draw from the stock" in refusal(state, "take")
    assert hand(after(state, "draw, discard 4S, take"), 1) == "4S 9C 4S"


def test_tabling_a_card_starts_the_three_laps_again():
    state = position(*["4S 9C"] * 4, phase="draw", down={1: BOOKS})
    laps = ",".join(["take, discard KC"] * 8)
    state = after(state, f"{laps}, take, lay 9C m1, discard KC, {laps}, take")
    assert state.table.phase == "play"


@pytest.mark.parametrize("preset", ["standard", "family"])
@pytest.mark.parametrize("taking", [0.0, 0.7, 1.0])
def test_a_deal_ends_when_everyone_is_down_and_nothing_fits(preset, taking):
    down = dict.fromkeys(range(1, 5), BOOKS)
    state = position(*["4S"] * 4, phase="draw", down=down, discards="5H 6H", preset=preset)
    rng = Random(3)
    for _ in range(2000):
        moves = liverpool.legal_moves(state)
        if not moves:
            break
        state = liverpool.apply(state, moves[-1] if rng.random() < taking else moves[0])
    assert liverpool.result(state).winner is None


def calling(*hands, **given):
    down = {1: BOOKS, 3: "4H 5H Jk 7H / 2S 2H 2D", 4: "KS KH KD / JS JH JD"}
    return position(*hands, down=down, preset="family", **given)


def test_those_down_are_asked_to_call_before_anyone_draws():
    assert asked(after(calling("9C 5S"), "discard 9C")) == [3, 4]
    assert asked(after(calling("Jk 5S"), "discard Jk")) == [3, 4]
    assert after(calling("9C 5S"), "discard 9C, pass, pass").table.to_act == 1


def test_there_is_no_call_on_a_misfit_a_swap_a_last_card_or_without_the_rule():
    assert after(calling("9C 5S"), "discard 5S").table.phase == "draw"
    assert after(calling("6H 5S"), "discard 6H").table.phase == "draw"
    assert after(calling("9C"), "discard 9C").table.winner == 0
    assert after(calling("9C 5S", calls=False), "discard 9C").table.phase == "draw"


def test_a_caller_tables_the_card_and_discards_and_play_resumes_left_of_the_discarder():
    state = after(calling("9C 5S", "4S", "4S", "QC 8D"), "discard 9C, pass")
    assert "doesn't fit" in refusal(state, "call 9C m2")
    assert "and nothing else" in refusal(state, "call QC m2")
    state = after(state, "call 9C m1")
    assert meld(state, 1) == "9S 9H 9D 9C"
    assert refusal(state, "lay QC m2") == "a call ends with one discard"
    state = after(state, "discard QC")
    assert (state.table.phase, state.table.to_act) == ("draw", 1)
    assert hand(after(state, "take"), 1) == "4S QC"


def test_a_callers_discard_can_be_bought_or_go_out():
    state = position("9C 5S", "4S", "4S", "QC 8D", down={4: BOOKS}, preset="family")
    assert asked(after(state, "discard 9C, call 9C m1, discard 8D, draw")) == [3, 1]
    state = after(calling("9C 5S", "4S", "8D"), "discard 9C, call 9C m1, discard 8D")
    assert liverpool.result(state).winner == 2


@pytest.mark.parametrize(
    ("values", "costs"),
    [("pips", [15, 2, 9, 10, 10, 10, 10, 15]), ("fives", [15, 5, 5, 10, 10, 10, 10, 20])],
)
def test_card_values(values, costs):
    for card, cost in zip(["AS", "2S", "9S", "10S", "JS", "QS", "KS", "Jk"], costs, strict=True):
        state = after(position("4S", f"{card} {card}", card_values=values), "discard 4S")
        assert liverpool.result(state).scores[:2] == (0, 2 * cost)
        assert (
            liverpool.explain_score(liverpool.open_view(state), 1)
            == f"scores {2 * cost} for 2 cards"
        )


def test_the_lowest_total_after_the_last_deal_wins_and_ties_are_shared():
    standing = Standing((90, 40, 40, 70), (0,) * 4, 6)
    assert liverpool.winners(rules_of(), standing) == ()
    assert liverpool.winners(rules_of(), standing._replace(played=7)) == (1, 2)
    assert liverpool.session_length(rules_of(first_deal=6, deals=5)) == 2


def test_a_deal_stands_alone_with_its_own_contract():
    chosen = Record.new(liverpool, {"first_deal": 2}, default_players(3)).chosen
    alone, standing = liverpool.single_hand_session(chosen, Standing((9, 9, 9), (1, 1, 1), 3, 0))
    assert (alone["first_deal"], alone["deals"], standing) == (5, 1, Standing.fresh(3))


def test_taking_and_tabling_can_be_taken_back_until_the_discard():
    state = position("9S 9H 9D QS QH QD 9C 4S 5S", phase="draw", lay_at_once=True)
    for text, open_still in [
        ("take", True),
        (f"down {BOOKS}", True),
        ("lay 9C m1", True),
        ("discard 4S", False),
    ]:
        closes = liverpool.ends_plan(state, liverpool.read_move(f"p1 {text}"))
        assert closes == (text == "take" or not open_still)
        state = after(state, text)
        assert liverpool.can_take_back(state) == open_still


def test_the_log_shows_only_a_seats_own_stock_cards():
    state = after(position("4S", phase="draw", stock="2C 3D"), "draw, buy, discard 4S")

    def log(seat):
        return [line.text for line in liverpool.narrate(liverpool.view(state, seat), NAMES)][-3:]

    assert log(0) == ["Ann buys K♣.", "You draw 3♦.", "You discard 4♠."]
    assert log(1) == ["Ann buys K♣, drawing 2♣.", "You draw a card.", "You discard 4♠."]


def test_each_option_explains_itself_in_one_line():
    for option in liverpool.OPTIONS.values():
        assert max(map(len, [option.about, *(about for _, about in option.choices())])) <= 70
    for name, preset in liverpool.PRESETS.items():
        assert list(preset.defaults) == list(liverpool.OPTIONS)
        assert "Deal 7: 3 runs" in " ".join(liverpool.explain_rules(rules_of(preset=name)))

"""Bit-sliced play-outs, held to the rules and to the styles that they copy."""

from random import Random
from statistics import fmean

import pytest

from kcorner.bots import Thinking
from kcorner.bots.kings import styles
from kcorner.bots.kings.bitslice import (
    CARD_BITS,
    block_counts,
    count_per_deal,
    random_mask,
    repeated,
)
from kcorner.bots.kings.card_costs import expected_costs
from kcorner.bots.kings.cardset import (
    ALL_CARDS,
    KIND,
    KIND_COUNT,
    cardset,
    kinds_in,
    minus,
    one_of,
    plus,
)
from kcorner.bots.kings.opponent_model import read_rivals
from kcorner.bots.kings.payoffs import mean_payoffs
from kcorner.bots.kings.playouts import Playouts
from kcorner.bots.kings.policies import Turn, policy_of
from kcorner.bots.kings.turn_builder import TurnBuilder, laid_cards
from kcorner.bots.kings.worlds import Worlds
from kcorner.games import kings
from tests.bots.kings.positions import (
    after,
    any_deal,
    any_state,
    dealt,
    plan_for,
    played_out,
    random_states,
    seen,
)

STYLES = ("greedy", "shedding", "brisk", "blocking", "hoarding", "waiting")


def sliced_from(cardsets):
    return [
        sum((t >> bit & 1) << deal for deal, t in enumerate(cardsets)) for bit in range(CARD_BITS)
    ]


def cardset_in(cards, deal):
    return sum((cards[bit] >> deal & 1) << bit for bit in range(CARD_BITS))


def test_mask_arithmetic():
    rng = Random(1)
    masks = [rng.getrandbits(64) for _ in range(21)]
    digits = count_per_deal(masks)
    for deal in range(64):
        total = sum((digit >> deal & 1) << place for place, digit in enumerate(digits))
        assert total == sum(mask >> deal & 1 for mask in masks)
    assert repeated(0b01, 2, 5) == 0b0101010101
    assert block_counts(0x0F_00_FF_01, 8, 5) == [1, 8, 0, 4, 0]
    for chance in (0, 0.25, 0.3, 1):
        assert random_mask(chance, 20_000, rng).bit_count() / 20_000 == pytest.approx(
            chance, abs=0.03
        )


@pytest.mark.slow
@pytest.mark.parametrize("passes_cost", [False, True])
def test_each_deal_plays_its_own_style(passes_cost):
    cases = [
        (laid_cards(state.events), cardset(seen(state).hand), not all(state.table.piles[:4]), style)
        for seed in range(20)
        for state in random_states(any_deal(seed), seed)
        for style in STYLES
    ]
    deals = (1 << len(cases)) - 1
    laid = sliced_from([laid for laid, *_ in cases]) + [deals] * 4
    turn = Turn(laid, sliced_from([plus(laid, hand) for laid, hand, *_ in cases]))
    by_deal = [(style, 1 << deal) for deal, (*_, style) in enumerate(cases)]
    empty = sum(case[2] << deal for deal, case in enumerate(cases))
    turn.play(policy_of(by_deal), deals, empty, passes_cost)
    chosen = [styles.cards_for(style, *case, passes_cost) for *case, style in cases]
    expected = [plus(case[0], cards) for case, cards in zip(cases, chosen, strict=True)]
    assert turn.laid[:CARD_BITS] == sliced_from(expected)


def by_the_rules(state, by_seat):
    """The hand's end under the real rules, with each seat in its style."""
    while (seat := kings.to_act(state)) is not None:
        turn = TurnBuilder(seen(state))
        hand = cardset(state.hands[seat])
        if state.table.must_play_drawn or by_seat[seat] == "greedy":
            state = after(state, plan_for(state, "greedy"))
            continue
        empty = bool(turn.empty_sides())
        passes_cost = state.table.rules.pass_cost > 0
        turn.play_all(styles.cards_for(by_seat[seat], turn.laid, hand, empty, passes_cost))
        if turn.obliged and (card := styles.safest_card(turn.laid, hand)):
            turn.play_all(card)
        elif turn.obliged:
            turn.make(turn.pile_move())
        state = after(state, turn.finish())
    return state


def bit_sliced(state, by_seat):
    deals = 0xFF
    size = len(state.stock)
    stock = [[deals * (KIND[card] == kind) for kind in range(KIND_COUNT)] for card in state.stock]
    hands = [sliced_from([cardset(hand)] * 8) for hand in state.hands]
    laid = sliced_from([laid_cards(state.events)] * 8)
    playouts = Playouts(state.table, deals, laid, hands, stock.__getitem__, size)
    players = [policy_of([(style, deals)]) for style in by_seat]
    playouts.play_turn(players[state.table.turn])
    playouts.run(players, lambda: None)
    return playouts


def payoff(rules, scores, seat):
    if rules.scoring in ("net", "wins"):
        return scores[seat]
    lead = scores[seat] - fmean(scores[:seat] + scores[seat + 1 :])
    return -lead if kings.lowest_wins(rules) else lead


def test_play_outs_end_as_the_rules_do():
    """Piles left unmoved may tell on a dig, a hoarder or a forced play; so may a tied corner."""
    exact = 0
    for seed in range(120):
        state = any_deal(seed)
        rng = Random(seed)
        rules = state.table.rules
        seats = len(state.hands)
        tidy = rules.draw == "until-playable" or rules.scoring == "corners" or rules.must_play
        choices = ["greedy"] if tidy else ["greedy", "shedding", "brisk", "blocking", "waiting"]
        by_seat = rng.choices(choices, k=seats)
        if state.table.winner is not None:
            continue
        end = by_the_rules(state, by_seat)
        playouts = bit_sliced(state, by_seat)
        assert [bool(wins) for wins in playouts.wins] == [
            s == end.table.winner for s in range(seats)
        ]
        assert [cardset_in(hand, 0) for hand in playouts.hands] == [*map(cardset, end.hands)]
        assert tuple(sum(map(bool, passes)) for passes in playouts.passes) == end.table.passes
        expected = [payoff(rules, kings.result(end).scores, seat) for seat in range(seats)]
        costs = expected_costs(kings.open_view(state))
        found = [mean_payoffs(playouts, costs, seat, 8, 1)[0] for seat in range(seats)]
        if found == pytest.approx(expected, abs=0.03):
            exact += 1
        else:
            assert rules.scoring == "corners"
    assert exact >= 115


def test_hoarders_play_out_as_the_level_does_until_one_is_obliged_to_move():
    checked = 0
    for seed in range(12):
        states = played_out(dealt(seed, 2), ["hoarder", "greedy"])
        if all(state.table.idle < 2 for state in states):
            playouts = bit_sliced(states[0], ["hoarding", "greedy"])
            costs = expected_costs(kings.open_view(states[0]))
            assert mean_payoffs(playouts, costs, 0, 8, 1) == [kings.result(states[-1]).scores[0]]
            checked += 1
    assert checked >= 8


def test_every_world_is_a_whole_pack_that_fits_the_view():
    for seed in range(12):
        view = seen(any_state(seed))
        worlds = Worlds(view, read_rivals(view), 8, Thinking(seed))
        for deal in range(8):
            hands = [cardset_in(hand, deal) for hand in worlds.hands]
            assert hands[view.seat] == cardset(view.hand)
            assert tuple(hand.bit_count() for hand in hands) == view.counts
            found = [
                *kinds_in(laid_cards(view.events)),
                *(k for hand in hands for k in kinds_in(hand)),
            ]
            for depth in range(view.stock_size):
                found += [k for k, mask in enumerate(worlds.stock(depth)) if mask >> deal & 1]
            assert sorted(found) == sorted(kinds_in(ALL_CARDS))


def test_with_nothing_to_go_on_each_card_is_about_as_likely_as_any_other():
    view = seen(dealt(3))
    worlds = Worlds(view, read_rivals(view), 16_000, Thinking(1))
    unseen = minus(minus(ALL_CARDS, laid_cards(view.events)), cardset(view.hand))
    hand = worlds.hands[(view.seat + 1) % 4]
    for kind in range(KIND_COUNT):
        copies = (unseen & 3 * one_of(kind)).bit_count()
        held = (hand[2 * kind].bit_count() + hand[2 * kind + 1].bit_count()) / 16_000
        assert held == pytest.approx(copies * 7 / 41, abs=0.025)

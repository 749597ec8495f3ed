"""The compact position and the way-out solver, held to the rules."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest

from kcorner.bots.kings.candidates import Candidates
from kcorner.bots.kings.cardset import (
    KIND,
    can_play,
    cardset,
    free_sides,
    kinds_in,
    minus,
    playable_kinds,
    plus,
)
from kcorner.bots.kings.turn_builder import TurnBuilder, laid_cards, way_out
from kcorner.core.cards import PACK
from kcorner.games import kings
from kcorner.games.kings.legality import builds_on, table_moves
from tests.bots.kings.positions import after, any_deal, random_states, seen, set_out


def small_states(seeds, most):
    for seed in seeds:
        states = [
            state
            for state in random_states(any_deal(seed), seed)
            if len(state.hands[state.table.turn]) <= most and not state.table.must_play_drawn
        ]
        yield from Random(seed).sample(states, min(3, len(states)))


def reachable(state):
    """Every state that the rules allow within this turn."""
    found = {}
    waiting = [state]
    while waiting:
        state = waiting.pop()
        piles = state.table.piles
        hand = state.hands[state.table.turn]
        key = frozenset(piles[:4]), frozenset(piles[4:]), frozenset(hand)
        if key not in found:
            found[key] = state
            if hand:
                waiting += [kings.apply(state, move) for move in table_moves(state.table, hand)]
    return found.values()


def test_a_kind_builds_on_the_kind_two_above():
    for card in PACK:
        for exposed in PACK:
            assert builds_on(card, exposed) == (KIND[card] + 2 == KIND[exposed])


def test_cardsets_add_and_subtract_like_cards():
    rng = Random(1)
    for _ in range(200):
        cards = rng.sample(PACK, rng.randint(0, 52))
        cut = rng.randint(0, 52)
        first = cardset(cards[:cut])
        second = cardset(cards[cut:])
        assert plus(first, second) == cardset(cards)
        assert minus(cardset(cards), first) == second
        assert Counter(kinds_in(cardset(cards))) == Counter(KIND[card] for card in cards)


def test_free_sides_and_fitting_cards_are_those_left_by_moving_every_pile():
    for seed in range(25):
        for state in random_states(any_deal(seed), seed):
            turn = TurnBuilder(seen(state))
            if not state.table.must_play_drawn:
                turn.move_piles()
                assert free_sides(turn.laid) == len(turn.empty_sides())
                fits = {KIND[card] for card in turn.hand if turn.play_for(card)}
                assert set(kinds_in(playable_kinds(turn.laid, cardset(turn.hand)))) == fits


def test_the_solver_agrees_with_exhaustive_search_on_every_part_of_a_small_hand():
    outcomes = Counter()
    for state in small_states(range(110), most=5):
        seat = state.table.turn
        laid = laid_cards(state.events)
        hand = state.hands[seat]
        playable = {minus(cardset(hand), cardset(end.hands[seat])) for end in reachable(state)}
        for size in range(len(hand) + 1):
            for cards in map(cardset, combinations(hand, size)):
                assert can_play(laid, cards) == (cards in playable)
        turn = way_out(seen(state))
        assert bool(turn) == (cardset(hand) in playable)
        assert not turn or after(state, turn).table.winner == seat
        outcomes[bool(turn)] += 1
    assert min(outcomes[True], outcomes[False]) > 50


def test_every_option_is_a_legal_turn_that_does_what_it_says():
    for state in small_states(range(25), most=52):
        candidates = Candidates(seen(state), bait_hoarder=True)
        for option in candidates.first(10):
            plan = candidates.plan(option.cards, option.extra_pile_move)
            after(state, plan)
            real = candidates.candidate_of(plan)
            assert (real.cards, real.moved) == (option.cards, option.moved)


def test_a_way_out_can_need_a_side_that_is_not_there():
    # The 9♠ would take in the 8♥ and give its side back, but there is no side to lend it.
    piles = {"N": "8H", "E": "5S", "S": "5C", "W": "2S"}
    assert way_out(seen(set_out("9S", **piles))) is None
    assert way_out(seen(set_out("9S KH", **piles | {"W": "QS"})))


@pytest.mark.parametrize("size", [24, 41])
def test_the_largest_hands_are_solved(size):
    held = sorted(PACK, key=KIND.get)[-size - 4 :]
    piles = dict(zip("NESW", (card.code for card in held[:4]), strict=True))
    state = set_out(" ".join(card.code for card in held[4:]), seats=2, **piles)
    assert after(state, way_out(seen(state))).table.winner == 0


def test_a_way_out_collects_the_corner_before_the_last_card():
    corner = "KS QH JS 10H 9S 8H 7S 6H 5S 4H"
    state = set_out("3S KD", rules={"preset": "corners"}, NW=corner, N="2H AS", E="9C", S="9D")
    assert after(state, way_out(seen(state))).table.corners[0] == 1

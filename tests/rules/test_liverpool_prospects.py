"""All the nearest ways at once, held to asking the finder about each card in turn."""

import os
from itertools import islice
from random import Random

import pytest

from kcorner.core.cards import PACK, codes
from kcorner.games.liverpool.contracts import read_contract
from kcorner.games.liverpool.finder import nearness
from kcorner.games.liverpool.melds import without
from kcorner.games.liverpool.model import naturals_in
from kcorner.games.liverpool.prospects import prospects
from tests.rules.liverpool_positions import cards, near_miss, pack_of, random_contract, wild_hands

ROUNDS = int(os.environ.get("KCORNER_RANDOM_ROUNDS", "1"))


def check(hand, contract):
    """Check a hand's prospects against `nearness` with each card added or removed; return them."""
    size = len(hand) + 1
    case = (contract, codes(hand))

    def short(held):
        return nearness(held, contract, size).short

    found = prospects(tuple(hand), contract, size)
    possible = [card for card in PACK if hand.count(card) < 4 and card not in contract.wilds]
    helpers = [card for card in possible if short([*hand, card]) < found.short]
    assert found.search_finished, case
    assert [card for card in found.helpful_cards if card in possible] == helpers, case
    for card in set(naturals_in(hand)):
        assert found.can_spare(card) == (short(without(hand, [card])) == found.short), (card, case)
    return found


@pytest.mark.parametrize("limit", ["any", "half", "one"])
@pytest.mark.parametrize("kind", ["exact", "long", "all"])
def test_every_card_that_helps_and_every_card_that_can_go_is_found(kind, limit):
    rng = Random(f"{kind} {limit}")
    for _ in range(3 * ROUNDS):
        text = random_contract(rng, most=13) + (" all" if kind == "all" else "")
        contract = read_contract(text, kind == "long", limit)
        hand = near_miss(rng, contract, rng.randint(0, 1))
        check(hand if rng.random() < 0.7 else rng.sample(pack_of(4), len(hand)), contract)


@pytest.mark.parametrize("limit", ["any", "half", "one"])
@pytest.mark.parametrize("kind", ["exact", "long", "all"])
def test_the_same_holds_under_wild_cards(kind, limit):
    rng = Random(f"{kind} {limit}")
    for contract, hand in islice(wild_hands(rng, "2 7", kind, limit), 3 * ROUNDS):
        assert not set(check(hand, contract).helpful_cards) & contract.wilds


def test_a_card_that_helps_only_by_a_longer_run_is_found():
    found = check(list(cards("4S Jk Jk Jk 8S KD")), read_contract("10: R5", True, "half"))
    assert set(cards("3S 9S")) < set(found.helpful_cards)

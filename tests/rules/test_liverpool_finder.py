"""The contract finder and the lay-off search, held to brute force that shares no code with them."""

import os
from collections import Counter
from functools import cache
from itertools import combinations, islice, product
from random import Random

import pytest

from kcorner.core.cards import JOKER, PACK, Card, codes
from kcorner.games import liverpool
from kcorner.games.liverpool import bookkeeping, suggestions
from kcorner.games.liverpool.contracts import read_contract
from kcorner.games.liverpool.finder import nearness, smallest_ways, ways_using_all
from kcorner.games.liverpool.layoffs import most_laid, ways_to_lay
from kcorner.games.liverpool.melds import cards_spent, check_contract, melds_after
from kcorner.games.liverpool.model import as_played
from kcorner.games.liverpool.placing import capacity
from tests.rules.liverpool_positions import (
    CONTRACTS,
    cards,
    look,
    melds_of,
    near_miss,
    pack_of,
    position,
    random_contract,
    rank_at,
    wild_hands,
)


@cache
def readings(group, run):
    """Return each (suit, low, high) that the cards could be as a run, or [None] for a book."""
    naturals = [card for card in group if card != JOKER]
    if not run:
        return [None] if len({card.rank for card in naturals}) == 1 else []
    if len({card.suit for card in naturals}) != 1:
        return []
    ranks = Counter(card.rank for card in naturals)
    return [
        (naturals[0].suit, low, low + len(group) - 1)
        for low in range(1, 16 - len(group))
        if not ranks - Counter(map(rank_at, range(low, low + len(group))))
    ]


def within_limit(group, limit):
    jokers = group.count(JOKER)
    return {"any": True, "half": 2 * jokers <= len(group), "one": jokers <= 1}[limit]


def candidate_melds(hand, run, size):
    """Return each choice of `size` cards that are jokers or of one suit, or for a book one rank."""
    field = "suit" if run else "rank"
    groups = set()
    for value in {getattr(card, field) for card in hand if card != JOKER}:
        pool = [card for card in hand if card == JOKER or getattr(card, field) == value]
        groups.update(combinations(pool, size))
    return groups


def touches(span, others):
    """Return whether a run, as (suit, low, high), would join up with one of the others."""
    suit, low, high = span
    return any(
        other_suit == suit and (other_high + 1 == low or high + 1 == other_low)
        for other_suit, other_low, other_high in others
    )


def makes(hand, contract, use_all):
    """Return whether any split of the hand makes the contract, leaving no card if `use_all`."""
    hand = [JOKER if card.printed in contract.wilds else card for card in hand]

    @cache
    def split(left, kinds, spans):
        if not kinds:
            return not (use_all and left)
        run, least = kinds[0]
        room = len(left) - sum(size for _, size in kinds[1:])
        sizes = range(least, room + 1) if use_all or contract.long_melds else [least]
        for size in sizes:
            for group in candidate_melds(left, run, size):
                if not within_limit(group, contract.wild_limit):
                    continue
                for span in readings(group, run):
                    if span and touches(span, spans):
                        continue
                    rest = tuple(sorted((Counter(left) - Counter(group)).elements()))
                    if split(rest, kinds[1:], (*spans, span) if span else spans):
                        return True
        return False

    kinds = [(False, size) for size in contract.books] + [(True, size) for size in contract.runs]
    return split(tuple(sorted(hand)), tuple(kinds), ())


def smallest_ways_of(hand, contract):
    return list(islice(smallest_ways(hand, contract, len(hand)), 20))


def check_ways(ways, hand, contract, use_all):
    """Check that each way meets the contract, with cards of the hand."""
    for way in ways:
        check_contract(way, contract._replace(long_melds=use_all or contract.long_melds))
        used = Counter(card for meld in way for card in meld.cards)
        assert used == Counter(hand) if use_all else used <= Counter(hand)


def check_partials(near, hand):
    """Check that the partial melds and spare cards are the hand, and lack `short` cards."""
    shown = [card for partial in near.partials for card in partial.cards]
    assert sorted([*shown, *near.spare]) == sorted(hand)
    assert sum(len(partial.lacks) for partial in near.partials) == near.short


@pytest.mark.parametrize("contract", CONTRACTS[:6], ids=str)
def test_the_finder_agrees_with_brute_force_on_melds_of_least_size(contract):
    rng = Random(str(contract))
    shorts = Counter()
    for _ in range(40):
        hand = near_miss(rng, contract, rng.randint(0, 1))
        near = nearness(hand, contract)
        ways = list(smallest_ways(hand, contract, len(hand)))
        check_ways(ways, hand, contract, False)
        assert bool(ways) == (near.short == 0), hand
        assert makes(hand + [JOKER] * near.short, contract, False), hand
        assert not near.short or not makes(hand + [JOKER] * (near.short - 1), contract, False), hand
        check_partials(near, hand)
        shorts[min(near.short, 1)] += 1
    assert min(shorts[0], shorts[1]) >= 5


@pytest.mark.parametrize("contract", CONTRACTS, ids=str)
def test_the_finder_agrees_with_brute_force_on_using_every_card(contract):
    rng = Random(str(contract))
    found = Counter()
    for _ in range(30):
        hand = near_miss(rng, contract, 1 if contract.size > 9 else rng.randint(0, 2))
        ways = list(ways_using_all(hand, contract))
        check_ways(ways, hand, contract, True)
        assert bool(ways) == makes(hand, contract, True), hand
        if contract.whole:
            assert bool(ways) == (nearness(hand, contract, len(hand)).short == 0), hand
        found[bool(ways)] += 1
    assert min(found[True], found[False]) >= 2


ROUNDS = int(os.environ.get("KCORNER_RANDOM_ROUNDS", "1"))


@pytest.mark.slow
@pytest.mark.parametrize("limit", ["any", "half", "one"])
@pytest.mark.parametrize("kind", ["exact", "long", "all"])
def test_the_finder_agrees_with_brute_force_on_varied_contracts(kind, limit):
    rng = Random(f"{kind} {limit}")
    found = Counter()
    for _ in range(50 * ROUNDS):
        text = random_contract(rng, most=14) + (" all" if kind == "all" else "")
        contract = read_contract(text, kind == "long", limit)
        hand = near_miss(rng, contract, rng.randint(0, 2))
        whole = contract.whole
        case = (text, codes(hand))
        ways = (
            list(islice(ways_using_all(hand, contract), 20))
            if whole
            else smallest_ways_of(hand, contract)
        )
        check_ways(ways, hand, contract, whole)
        near = nearness(hand, contract, len(hand))
        assert bool(ways) == makes(hand, contract, whole) == (near.short == 0), case
        check_partials(near, hand)
        if near.short and not whole:
            lacks = [Card(face.rank, face.suit or "D") for p in near.partials for face in p.lacks]
            assert makes(hand + lacks, contract, False), case
        found[bool(ways)] += 1
    assert min(found[True], found[False]) >= 4


@pytest.mark.parametrize("limit", ["any", "half", "one"])
@pytest.mark.parametrize("kind", ["exact", "long", "all"])
@pytest.mark.parametrize("wilds", ["2", pytest.param("5 9", marks=pytest.mark.slow), "AH AD 3S"])
def test_the_finder_agrees_with_brute_force_under_wild_cards(wilds, kind, limit):
    rng = Random(f"{wilds} {kind} {limit}")
    found = Counter()
    for contract, hand in islice(wild_hands(rng, wilds, kind, limit), 20 * ROUNDS):
        whole = contract.whole
        case = (contract, codes(hand))
        ways = ways_using_all(hand, contract) if whole else smallest_ways(hand, contract, len(hand))
        ways = list(islice(ways, 20))
        check_ways(ways, hand, contract, whole)
        near = nearness(hand, contract, len(hand))
        assert bool(ways) == makes(hand, contract, whole) == (near.short == 0), case
        if len(hand) <= capacity(contract, hand):  # Otherwise `short` counts the surplus too.
            check_partials(near, hand)
        if near.short and not whole:
            # A book can be given any natural suit, but a run's missing two comes as a wild one.
            lacks = [Card(face.rank, face.suit or "C") for p in near.partials for face in p.lacks]
            assert makes([*hand, *as_played(lacks, contract.wilds)], contract, False), case
        if near.short and kind == "exact":
            pack = as_played((JOKER, *PACK), contract.wilds)
            helpers = (card for card in pack if hand.count(card) < 4 or card.wild)
            made = any(smallest_ways_of([*hand, card], contract) for card in helpers)
            assert made == (near.short == 1), case
        found[bool(ways)] += 1
    assert min(found[True], found[False]) >= 1


@pytest.mark.parametrize("limit", ["any", "half", "one"])
def test_a_hand_is_one_card_short_just_when_some_card_makes_the_contract(limit):
    rng = Random(limit)
    shorts = Counter()
    for _ in range(25 * ROUNDS):
        contract = read_contract(random_contract(rng, most=11), wild_limit=limit)
        hand = near_miss(rng, contract, 0)
        if short := nearness(hand, contract).short:
            helpers = (card for card in (JOKER, *PACK) if hand.count(card) < 4 or card == JOKER)
            made = any(smallest_ways_of([*hand, card], contract) for card in helpers)
            assert made == (short == 1), (contract, codes(hand))
            shorts[min(short, 2)] += 1
    assert min(shorts[1], shorts[2]) >= 1


@pytest.mark.parametrize(
    ("text", "limit", "held"),
    [
        ("10: R5", "half", "4S Jk Jk Jk 8S 9S KD"),
        ("12: R4 R4 R4", "any", "AS 2S 3S 4S 4S 5S 6S 7S 8S 8S 9S 10S JS KD"),
    ],
)
def test_a_contract_that_only_long_melds_make_is_found(text, limit, held):
    for long_melds in (False, True):
        contract = read_contract(text, long_melds, limit)
        assert bool(smallest_ways_of(cards(held), contract)) == long_melds
        assert (nearness(cards(held), contract).short == 0) == long_melds


def test_a_run_of_fourteen_needs_two_aces():
    others = [card for card in PACK[13:] if card.rank in (2, 3, 4, 5) and card.red]
    hand = [*PACK[:13], *others]
    assert any(ways_using_all([*hand, PACK[0]], CONTRACTS[6]))
    assert any(ways_using_all([*hand, JOKER], CONTRACTS[6]))
    assert not any(ways_using_all([*hand, PACK[0], PACK[0]], CONTRACTS[6]))


def most_by_brute_force(runs, ranks, hand):
    """Return the most cards that any order of plays lays. A run is (low, high, joker places)."""

    @cache
    def best(runs, hand):
        tries = []
        for card in set(hand):
            rest = list(hand)
            rest.remove(card)
            if ranks and (card == JOKER or card.rank in ranks):
                tries.append(1 + best(runs, tuple(rest)))
            for index, (low, high, jokers) in enumerate(runs):
                for place in (low - 1, high + 1, *jokers):
                    swap = place in jokers
                    if 1 <= place <= 14 and card in (Card(rank_at(place), "S"), not swap and JOKER):
                        grown = (min(low, place), max(high, place), jokers - {place})
                        table = (*runs[:index], grown, *runs[index + 1 :])
                        tries.append(1 - swap + best(table, tuple(sorted(rest + [JOKER] * swap))))
        return max(tries, default=0)

    return best(tuple(runs), tuple(sorted(hand)))


def test_the_lay_off_search_sheds_as_much_as_brute_force():
    rng = Random(8)
    for _ in range(150):
        runs = []
        texts = ["9H 9D 9C"] * rng.randint(0, 1)
        ranks = {9} if texts else set()
        for low in rng.sample(range(1, 12), 2):
            jokers = frozenset(rng.sample(range(low, low + 4), rng.randint(0, 1)))
            runs.append((low, low + 3, jokers))
            places = range(low, low + 4)
            texts.append(
                " ".join("Jk" if p in jokers else PACK[p % 13 - 1].code[:-1] + "S" for p in places)
            )
        melds = melds_of(" / ".join(texts))
        hand = rng.sample([*PACK[:13], *PACK[:13], JOKER, JOKER], rng.randint(1, 5))
        plays = most_laid(melds, hand, lambda card: 1, "runs")
        melds_after(melds, plays)
        assert Counter(cards_spent(melds, plays)) <= Counter(hand)
        most = most_by_brute_force(runs, ranks, hand)
        assert len(cards_spent(melds, plays)) == most, (texts, hand)
        assert any(ways_to_lay(melds, hand, "runs")) == (most == len(hand)), (texts, hand)


@pytest.mark.parametrize(("deal", "preset"), list(product(range(1, 8), ["standard", "family"])))
def test_a_hand_of_a_hundred_cards_still_plays(deal, preset):
    held = tuple(Random(deal).sample(pack_of(8), 100))
    state = position(*["2S"] * 8, deal=deal, preset=preset)
    state = state._replace(hands=(held, *state.hands[1:]))
    ways = suggestions.ways_down(look(state))
    assert bool(ways) == (bookkeeping.progress(look(state)).short == 0) == (deal < 7)
    for move in islice(ways, 1):
        state = liverpool.apply(state, move)
        state = state._replace(table=state.table._replace(just_down=False))
        if shed := suggestions.lay_off_all(look(state)):
            assert suggestions.lay_offs(look(state), cards_spent(state.table.melds, shed.plays))
            state = liverpool.apply(state, shed)
        assert not any(
            any(ways_to_lay(state.table.melds, [card], "runs")) for card in state.hands[0]
        )


@pytest.mark.parametrize("melds", ["B3 B3 B3 B3", "B3 B4 R4 R5", "B3", "R4 R5 R6 R7"])
def test_a_huge_hand_is_far_from_any_contract_that_takes_it_all(melds):
    contract = read_contract(f"15: {melds} all")
    held = Random(melds).sample(pack_of(8, packs=4, jokers=4), 150)
    assert nearness(held, contract, len(held)).short >= 70
    assert not any(ways_using_all(held, contract))

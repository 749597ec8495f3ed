"""The contract finder and the lay-off search, held to brute force that shares no code with them."""

from collections import Counter
from functools import cache
from itertools import combinations, islice, product
from random import Random

import pytest

from kcorner.cards import JOKER, PACK, Card
from kcorner.games import liverpool
from kcorner.games.liverpool import bookkeeping, suggestions
from kcorner.games.liverpool.finder import exact_ways, nearness, whole_ways
from kcorner.games.liverpool.layoffs import most_laid, ways_to_lay
from kcorner.games.liverpool.melds import check_contract, laid, spent
from kcorner.games.liverpool.model import CONTRACTS, pack_for
from tests.rules.liverpool_positions import look, melds_of, near_miss, position, rank_at


@cache
def readings(group, run):
    """Each (suit, low, high) that the cards could be as a run, or one None if they are a book."""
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


def makes(hand, contract, use_all):
    """Try every split of the cards: into melds of least size, or of any size with none left."""

    @cache
    def split(left, kinds, spans):
        if not kinds:
            return not (use_all and left)
        least = 4 if kinds[0] else 3
        room = len(left) - sum(4 if run else 3 for run in kinds[1:])
        for size in range(least, room + 1) if use_all else [least]:
            for group in set(combinations(left, size)):
                for span in readings(group, kinds[0]):
                    if span and any(
                        suit == span[0] and (high + 1 == span[1] or span[2] + 1 == low)
                        for suit, low, high in spans
                    ):
                        continue
                    rest = tuple(sorted((Counter(left) - Counter(group)).elements()))
                    if split(rest, kinds[1:], (*spans, span) if span else spans):
                        return True
        return False

    return split(tuple(sorted(hand)), (False,) * contract.books + (True,) * contract.runs, ())


def check_ways(ways, hand, contract, use_all):
    for way in ways:
        check_contract(way, contract, use_all)
        used = Counter(card for meld in way for card in meld.cards)
        assert used == Counter(hand) if use_all else used <= Counter(hand)


@pytest.mark.parametrize("contract", CONTRACTS[:6], ids=str)
def test_the_finder_agrees_with_brute_force_on_melds_of_least_size(contract):
    rng, shorts = Random(str(contract)), Counter()
    for _ in range(40):
        hand = near_miss(rng, contract, rng.randint(0, 1))
        near = nearness(hand, contract)
        ways = list(exact_ways(hand, contract))
        check_ways(ways, hand, contract, False)
        assert bool(ways) == (near.short == 0), hand
        assert makes(hand + [JOKER] * near.short, contract, False), hand
        assert not near.short or not makes(hand + [JOKER] * (near.short - 1), contract, False), hand
        shown = [card for partial in near.partials for card in partial.cards]
        assert sorted([*shown, *near.spare]) == sorted(hand)
        assert sum(len(partial.lacks) for partial in near.partials) == near.short
        shorts[min(near.short, 1)] += 1
    assert min(shorts[0], shorts[1]) >= 5


@pytest.mark.parametrize("contract", CONTRACTS, ids=str)
def test_the_finder_agrees_with_brute_force_on_using_every_card(contract):
    rng, found = Random(str(contract)), Counter()
    for _ in range(30):
        hand = near_miss(rng, contract, 1 if contract.size > 9 else rng.randint(0, 2))
        ways = list(whole_ways(hand, contract))
        check_ways(ways, hand, contract, True)
        assert bool(ways) == makes(hand, contract, True), hand
        if contract.whole:
            assert bool(ways) == (nearness(hand, contract, len(hand)).short == 0), hand
        found[bool(ways)] += 1
    assert min(found[True], found[False]) >= 2


def test_a_run_of_fourteen_needs_two_aces():
    others = [card for card in PACK[13:] if card.rank in (2, 3, 4, 5) and card.red]
    hand = [*PACK[:13], *others]
    assert any(whole_ways([*hand, PACK[0]], CONTRACTS[6]))
    assert any(whole_ways([*hand, JOKER], CONTRACTS[6]))
    assert not any(whole_ways([*hand, PACK[0], PACK[0]], CONTRACTS[6]))


def most_by_brute_force(runs, ranks, hand):
    """The most cards shed by any order of single plays. A run is (low, high, joker places)."""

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
        runs, texts = [], ["9H 9D 9C"] * rng.randint(0, 1)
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
        plays = most_laid(melds, hand, lambda card: 1)
        laid(melds, plays)
        assert Counter(spent(plays)) <= Counter(hand)
        most = most_by_brute_force(runs, ranks, hand)
        assert len(spent(plays)) == most, (texts, hand)
        assert any(ways_to_lay(melds, hand)) == (most == len(hand)), (texts, hand)


@pytest.mark.parametrize(("deal", "preset"), list(product(range(1, 8), ["standard", "family"])))
def test_a_hand_of_a_hundred_cards_still_plays(deal, preset):
    held = tuple(Random(deal).sample(pack_for(8), 100))
    state = position(*["2S"] * 8, deal=deal, preset=preset)
    state = state._replace(hands=(held, *state.hands[1:]))
    ways = suggestions.ways_down(look(state))
    assert bool(ways) == (bookkeeping.progress(look(state)).short == 0) == (deal < 7)
    for move in islice(ways, 1):
        state = liverpool.apply(state, move)
        state = state._replace(table=state.table._replace(just_down=False))
        if shed := suggestions.lay_off_all(look(state)):
            assert suggestions.lay_offs(look(state), spent(shed.plays))
            state = liverpool.apply(state, shed)
        assert not any(any(ways_to_lay(state.table.melds, [card])) for card in state.hands[0])

"""How `expert` sees a position, held to the rules."""

from collections import Counter
from pathlib import Path
from random import Random

import pytest

from kcorner.bots import Thinking
from kcorner.bots import liverpool as bots
from kcorner.bots.liverpool.expert.appraisal import Appraisal
from kcorner.bots.liverpool.expert.faces import FACES, NO_FACE, WILD
from kcorner.bots.liverpool.expert.from_view import FACE, count_faces, position_of, terms_of
from kcorner.bots.liverpool.expert.plans import best_plans
from kcorner.bots.liverpool.expert.prospects import later_outs, prospects
from kcorner.bots.liverpool.turns import after
from kcorner.core.cards import JOKER, PACK, Card, codes
from kcorner.games import liverpool
from kcorner.games.liverpool.contracts import read_contract
from kcorner.games.liverpool.finder import nearness
from kcorner.games.liverpool.melds import without
from kcorner.games.liverpool.model import Event
from kcorner.games.liverpool.suggestions import ways_down
from kcorner.storage.saves import load
from tests.bots.liverpool.watched import did, seen
from tests.rules.liverpool_positions import (
    CONTRACTS,
    cards,
    near_miss,
    pack_of,
    random_contract,
    rules_of,
    spelt,
)

CASES = Path(__file__).with_name("cases")
EVEN_ODDS = [0.5] * FACES


def beliefs_of(view):
    return Appraisal(view, Thinking(0)).situation.beliefs


def plans_of(held, contract, size):
    return best_plans(terms_of(rules_of(), contract), count_faces(held), size, 1, EVEN_ODDS)


def test_the_plans_are_as_short_as_the_finder_says():
    rng = Random(1)
    invented = [read_contract(random_contract(rng, most=13)) for _ in range(21)]
    shorts = set()
    for contract in [*CONTRACTS * 6, *invented]:
        dealt = rng.sample(pack_of(4), contract.cards + 1)
        held = near_miss(rng, contract, 1) if rng.random() < 0.5 else dealt
        short = max(0, plans_of(held, contract, len(held))[0] - held.count(JOKER))
        assert short == nearness(held, contract, len(held)).short, (contract, codes(held))
        shorts.add(short)
    assert shorts >= {0, 1, 2, 3, 4}


@pytest.mark.parametrize("wild_limit", ["half", "one"])
def test_the_plans_follow_the_sizes_of_melds_and_the_wild_limit(wild_limit):
    rng = Random(wild_limit)
    agreed = Counter()
    missed = 0
    for _ in range(60):
        contract = read_contract(random_contract(rng, most=13), wild_limit=wild_limit)
        held = near_miss(rng, contract, 1)
        planned = plans_of(held, contract, len(held))[0] <= held.count(JOKER)
        possible = nearness(held, contract, len(held)).short == 0
        assert possible or not planned, (contract, codes(held))
        agreed[possible] += planned == possible
        missed += planned != possible  # A book takes all that it can of its rank, sharing none.
    assert min(agreed[True], agreed[False]) >= 10 >= 3 * missed


@pytest.mark.parametrize("contract", CONTRACTS, ids=str)
def test_the_outs_after_each_discard_are_the_cards_that_bring_the_hand_nearer(contract):
    rng = Random(str(contract))
    held = rng.sample(PACK * 2, contract.cards + 1)
    ahead = prospects(*plans_of(held, contract, len(held)), 0, EVEN_ODDS)
    for card in held[:3]:
        kept, prospect = without(held, [card]), ahead[FACE[card]]
        assert prospect.deficit == nearness(kept, contract, len(held)).short
        for other in rng.sample(PACK, 8) if prospect.deficit == ahead[WILD].deficit else [card]:
            nearer = nearness((*kept, other), contract, len(held)).short < prospect.deficit
            assert nearer == bool(prospect.outs >> FACE[other] & 1), (codes(kept), other)


@pytest.mark.parametrize("contract", [CONTRACTS[0], *CONTRACTS[2:4]], ids=str)
def test_the_later_outs_are_the_cards_that_would_bring_the_hand_nearer_again(contract):
    rng, checked = Random(str(contract)), 0
    for _ in range(4):
        held = rng.sample(PACK, contract.cards)
        least, plans = plans_of(held, contract, len(held) + 1)
        later = later_outs(plans, least, 0, NO_FACE).after_out
        for first in [card for card in PACK if later[FACE[card]]][:2]:
            for second in (card for card in PACK if card not in held and card != first):
                short = nearness((*held, first, second), contract, len(held) + 2).short
                assert (short == least - 2) == bool(later[FACE[first]] >> FACE[second] & 1)
                checked += short == least - 2
    assert checked


def test_a_pickup_is_known_until_it_is_played_and_is_no_longer_unseen():
    events = [*did("decline", 1, "KD"), *did("decline", 2, "KD"), *did("take", 1, "9H 4C")]
    compact = position_of(seen("2S", *events, *did("discard", 1, "4C")))
    _, second, third, _ = compact.players
    king, nine = (1 << FACE[card] for card in cards("KD 9H"))
    assert (second.known, second.declined, second.passed) == (nine, king, 0)
    assert (third.declined, third.passed) == (0, king)
    assert [compact.unseen[FACE[card]] for card in cards("9H 9D 2S KC")] == [1, 2, 1, 1]


def test_what_has_been_tabled_since_a_rivals_discard_is_new_to_it():
    view = seen("4S 4C 4D 9S 9C 9D 2S KH", *did("discard", 1, "5C"), deal=1)
    down = after(view, ways_down(view)[0])
    opened = position_of(down).players[1].newly_fitting
    assert {card.rank for card in PACK if opened >> FACE[card] & 1} == {4, 9}
    later = down._replace(events=down.events.then(*did("discard", 1, "6C")))
    rivals = position_of(later).players[1:]
    assert [bool(rival.newly_fitting) for rival in rivals] == [False, True, True]


@pytest.mark.parametrize(
    ("deal", "clue", "likelier", "less_likely"),
    [
        (4, did("take", 1, "8H"), "8C", "9C"),
        (3, did("take", 1, "8H"), "7H", "7C"),
        (4, did("discard", 1, "8H"), "9C", "8C"),
        (3, did("discard", 1, "8H"), "7C", "7H"),
        (4, did("decline", 1, "8H"), "9C", "8C"),
    ],
)
def test_what_a_rival_did_shows_what_it_holds(deal, clue, likelier, less_likely):
    view = seen("2S", *clue, deal=deal)
    drawn = beliefs_of(view).drawn
    held, loose = (drawn[FACE[card]] for card in cards(f"{likelier} {less_likely}"))
    assert held < loose and sum(drawn) == pytest.approx(1)


@pytest.mark.parametrize(("deal", "card", "mates"), [(4, "8H", "8C 8D 8S"), (3, "8H", "7H 9H")])
def test_a_card_whose_mates_are_all_seen_is_a_safer_discard(deal, card, mates):
    face = FACE[cards(card)[0]]
    live, dead = (seen(held, deal=deal) for held in (card, f"{card} {mates} {mates}"))
    assert beliefs_of(dead).rivals[0].wants[face] < beliefs_of(live).rivals[0].wants[face] / 2


def test_a_rivals_pickups_show_what_will_fit_its_melds():
    will_fit = beliefs_of(seen("2S", *did("take", 1, "8H 8D"), deal=4)).will_fit
    eight, nine = (will_fit[FACE[card]] for card in cards("8C 9C"))
    assert eight > 0.8 > nine


@pytest.mark.parametrize("rank", [7, 8, 13])
def test_of_three_books_expert_keeps_the_one_that_a_rivals_melds_will_take(rank):
    pickups = [Event("take", 1, Card(rank, suit)) for suit in "HD"]
    view = seen("7S 7H 7C 8S 8H 8C KS KH KC 2C 3D", *pickups)
    down = bots.plan(view, "expert", Thinking(0))[0]
    assert {card.rank for card in after(view, down).hand} == {2, 3, rank}


def test_the_case_of_feeding_the_next_seat():
    view = load(CASES / "feeds-the-next-seat.toml").view(0)
    assert bots.plan(view, "expert", Thinking(0))[0].card.rank != 8


@pytest.mark.parametrize("rank", [2, 6, 9, 11, 13])
@pytest.mark.parametrize("deal", [1, 2, 3, 4])
def test_expert_keeps_back_a_card_like_one_that_the_next_seat_has_just_bought(deal, rank):
    like = Card(rank, "H")
    bought = Card(rank - 1, "H") if deal == 3 else Card(rank, "D")
    useful = "4S 5S 6S 7C 8C 9C" if deal == 3 else "4S 4C 5S 5C 3S 3C"
    view = seen(f"{useful} {like.code} 7D 10S QD AD", Event("buy", 1, bought), deal=deal)
    assert bots.plan(view, "expert", Thinking(0))[0].card != like


@pytest.mark.parametrize("level", ["hard", "expert"])
@pytest.mark.parametrize(("deal", "size", "blunder"), [(3, 40, "Jk"), (7, 25, "2H")])
def test_a_big_hand_is_played_and_judged(level, deal, size, blunder):
    gappy = [card for card in PACK if card.rank in (1, 2, 5, 6, 9, 10)] * 2
    view = seen(codes([*Random(size).sample(gappy, size - 1), *cards(blunder)]), deal=deal)
    (move,) = bots.plan(view, level, Thinking(0))
    assert move.card.rank in (1, 9, 10)
    verdict = bots.judge(view, [liverpool.read_move(f"p1 discard {blunder}")], Thinking(0))
    assert spelt(verdict.better) == spelt([move]) and verdict.fault

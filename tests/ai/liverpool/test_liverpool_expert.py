"""How `expert` sees a position, and the compact table that it learnt at, held to the rules."""

from pathlib import Path
from random import Random

import numpy as np
import pytest

from kcorner.ai import Thinking
from kcorner.ai import liverpool as bots
from kcorner.ai.liverpool.expert import inputs
from kcorner.ai.liverpool.expert.faces import FACES, WILD
from kcorner.ai.liverpool.expert.network import trained_network
from kcorner.ai.liverpool.expert.plans import best_plans
from kcorner.ai.liverpool.expert.prospects import prospects
from kcorner.ai.liverpool.expert.reading import FACE, counted, position_of, terms_of
from kcorner.cards import JOKER, PACK, Card, codes
from kcorner.game import EventLog
from kcorner.games import liverpool
from kcorner.games.liverpool.contracts import read_contract
from kcorner.games.liverpool.finder import nearness
from kcorner.games.liverpool.melds import without
from kcorner.games.liverpool.model import Event
from kcorner.games.liverpool.suggestions import stuck
from kcorner.saves import load
from kcorner.training.expert import pupil
from kcorner.training.expert.melding import lay_off
from kcorner.training.expert.school import School, setting_of
from tests.rules.liverpool_positions import (
    CONTRACTS,
    cards,
    look,
    near_miss,
    pack_of,
    position,
    random_contract,
    rules_of,
    spelt,
)

CASES = Path(__file__).with_name("cases")
EVEN_ODDS = [0.5] * FACES
RIVALS = ["3C 6D 3C 6D 3D 6C 3H 6H 3S 6S"] * 3


def seen(held, *events, **given):
    state = position(held, *RIVALS, stock="2C " * 60, **given)
    return look(state._replace(events=EventLog(events)))


def did(kind, seat, text):
    return [Event(kind, seat, card) for card in cards(text)]


def plans_of(held, contract, size):
    return best_plans(terms_of(rules_of(), contract), counted(held), size, 1, EVEN_ODDS)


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


@pytest.mark.parametrize("contract", CONTRACTS, ids=str)
def test_the_outs_after_each_discard_are_the_cards_that_bring_the_hand_nearer(contract):
    rng = Random(str(contract))
    held = rng.sample(PACK * 2, contract.cards + 1)
    ahead = prospects(*plans_of(held, contract, len(held)), 0, EVEN_ODDS)
    for card in held[:3]:
        kept, prospect = without(held, [card]), ahead[FACE[card]]
        assert prospect.lack == nearness(kept, contract, len(held)).short
        for other in rng.sample(PACK, 8) if prospect.lack == ahead[WILD].lack else [card]:
            nearer = nearness((*kept, other), contract, len(held)).short < prospect.lack
            assert nearer == bool(prospect.outs >> FACE[other] & 1), (codes(kept), other)


def test_the_compact_table_lays_off_as_many_cards_as_the_rules_do():
    rng, left = Random(2), set()
    for _ in range(60):
        held = rng.sample([card for card in PACK if card.suit in "SH"], 5)
        held += [JOKER] * rng.randint(0, 1)
        view = seen(codes(held), deal=2, down={1: "QS QH QD / 5S 6S 7S 8S"})
        compact = position_of(view)
        lay_off(compact.hand, compact.runs, [compact.fixed, 0], True, 0)
        assert sum(compact.hand) == len(stuck(view.table, view.hand)), codes(held)
        left.add(sum(compact.hand))
    assert len(left) > 3


def test_a_pickup_is_known_until_it_is_played_and_is_no_longer_unseen():
    events = [*did("decline", 1, "KD"), *did("decline", 2, "KD"), *did("take", 1, "9H 4C")]
    compact = position_of(seen("2S", *events, *did("discard", 1, "4C")))
    _, second, third, _ = compact.players
    king, nine = (1 << FACE[card] for card in cards("KD 9H"))
    assert (second.known, second.declined, second.passed) == (nine, king, 0)
    assert (third.declined, third.passed) == (0, king)
    assert [compact.unseen[FACE[card]] for card in cards("9H 9D 2S KC")] == [1, 2, 1, 1]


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
    drawn = inputs.scene_of(position_of(view), trained_network().clues).beliefs.drawn
    held, loose = (drawn[FACE[card]] for card in cards(f"{likelier} {less_likely}"))
    assert held < loose and sum(drawn) == pytest.approx(1)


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


def test_training_lowers_the_error_and_gives_a_network_that_the_bot_can_use(monkeypatch):
    def added(biases, row, layer, start):  # Its loops take seconds until they are compiled.
        return biases + row @ layer[start : start + len(row)]

    given = np.arange(2.0), np.arange(3.0), np.arange(8.0).reshape(4, 2), 1
    assert list(pupil._added(*given)) == list(added(*given))
    monkeypatch.setattr(pupil, "_added", added)
    school = School(1, [setting_of(rules_of(), 4)], rows=60)
    played = school.play(rate=0.01, warmth=1.0)
    assert played.rows.shape[1] == inputs.CONTEXT + sum(inputs.PARTS) and school.clues.any()
    last, lead = played.rows[played.chosen[-1:]], played.leads[played.episodes[-1]]
    before = abs(school.network.evaluate(last)[0] - lead)
    for _ in range(60):
        school.fit(played, rate=0.02)
    assert abs(school.network.evaluate(last)[0] - lead) < before / 2
    network, row = school.trained(), played.rows[-1].tolist()
    value = network.value(network.start(row[: inputs.CONTEXT]), row[inputs.CONTEXT :])
    assert value == pytest.approx(school.network.evaluate(played.rows[-1:])[0], abs=0.3)
    shapes = [[np.shape(part) for part in each] for each in (network, trained_network())]
    assert shapes[0] == shapes[1]

"""The line over a Liverpool hand names the few cards that matter, as the status line does."""

import os
from pathlib import Path
from random import Random

import pytest

from kcorner.controls.liverpool.holding import Holding
from kcorner.core.cards import JOKER, PACK, codes
from kcorner.games.liverpool.finder import nearness
from kcorner.presentation.liverpool.needs import nearness_line
from kcorner.storage.saves import load
from kcorner.storage.settings import save_settings
from tests.controls.one_voice import named_in
from tests.rules.liverpool_positions import after, cards, look, near_miss, pack_of, position
from tests.rules.liverpool_positions import rules_of as rules
from tests.ui.liverpool_driver import seated

CASES = Path(__file__).parents[1] / "bots" / "liverpool" / "cases"
ROUNDS = int(os.environ.get("KCORNER_RANDOM_ROUNDS", "1"))


@pytest.fixture(autouse=True)
def no_offer_of_a_guide(home):
    save_settings(guided=("liverpool",))


def line_over_the_hand(player):
    return next(row for row in player.screen.splitlines() if " short · " in row).strip("│┃ ")


@pytest.mark.parametrize("size", [(60, 20), (80, 24)])
def test_a_hand_that_any_of_many_cards_would_make(size):
    player = seated(load(CASES / "needs-one-of-many.toml"), size=size)
    assert named_in(line_over_the_hand(player)) == set(cards("AC 6C 4S 9S 7H 8H QH KH"))


def test_a_card_that_makes_the_contract_another_way():
    player = seated(load(CASES / "needs-contradicts-status.toml"))
    assert "Q♦, which makes your contract" in player.status
    assert set(cards("QD AC")) <= named_in(line_over_the_hand(player))
    assert line_over_the_hand(player).endswith(" others")
    assert set(cards("10D QH QS")) <= {slot.card for slot in player.controls.holding.useful}


def test_a_card_that_only_the_hint_sees_a_use_for():
    player = seated(load(CASES / "line-against-the-hint.toml"))
    assert player.status.startswith("Enter takes K♦, which helps.")
    assert line_over_the_hand(player).endswith("♦ run needs 4♦ · K♦ helps too")
    assert player.press("h").controls.hinted.kind == "take"


def holding_of(view):
    holding = Holding()
    holding.follow(view, False)
    holding.arrange("rank")
    return holding


@pytest.mark.parametrize(
    ("deal", "hand", "ending"),
    [
        (1, "7S 7H 2C 3D 4S 9H 10C JD QS KH", "look for any 7"),
        (1, "7S 7H 7D 3D 4S 9H 10C JD QS KH", "look for any pair"),
        (2, "3D 3H Jk 7D 9D 2S 5S JC KC QH", "♣ run 2/4 · look for A♣ 10♣ Q♣, any 3"),
        (3, "4C 5C 6C 9H 10H 2S 8S KS 3D JD", "look for 3♣ 7♣"),
        (2, "7S 7H 4C 5C 6C 9H 2S KS 3D JD", "7s need 1 more · ♣ run needs 3♣/7♣"),
    ],
)
def test_the_line_names_the_cards_for_the_nearest_melds(deal, hand, ending):
    analysis = holding_of(look(position(hand, deal=deal, phase="draw", discards="AD"))).analysis
    row = nearness_line(analysis.near, analysis.wanted, 0, 76)
    assert "".join(text for text, _ in row).endswith(ending)


@pytest.mark.parametrize(("deal", "loose"), [(3, "2S KS 3D 8D"), (2, "2S 3D 8D KS")])
def test_a_contract_of_runs_alone_sorts_the_loose_cards_by_suit(deal, loose):
    melds = "4C 5C 6C 9H 10H JH" if deal == 3 else "4C 5C 6C 9H 9C 9D"
    view = look(position(f"{melds} KS 8D 3D 2S", deal=deal, phase="draw", discards="AH"))
    assert holding_of(view).arrangement.groups[-1] == tuple(cards(loose))


def random_view(rng, preset, big):
    deal = rng.randint(1, len(rules(preset=preset).contracts))
    contract = rules(preset=preset).contracts[deal - 1]
    hand = near_miss(rng, contract, 0)
    if big or rng.random() < 0.4:
        hand = rng.sample(pack_of(4), rng.randint(20, 36) if big else contract.cards)
    offer = rng.choice([card for card in PACK if hand.count(card) < 3 and card.suit in "SH"])
    given = {"deal": deal, "preset": preset, "phase": "draw", "discards": offer.code}
    if rng.random() < 0.5:
        return look(position(codes(hand), **given))
    return look(after(position("2S", codes(hand), **given), "draw"))


@pytest.mark.parametrize("preset", ["standard", "family", "shanghai"])
def test_the_line_names_a_few_cards_that_help_and_agrees_with_the_status_line(preset):
    rng, lines_with_cards = Random(preset), 0
    for at in range(12 * ROUNDS):
        view = random_view(rng, preset, big=at % 12 == 11)
        holding = holding_of(view)
        hand, contract, analysis = view.hand, view.table.contract, holding.analysis
        if not any(partial.lacks for partial in analysis.near.partials):
            continue
        size, case = len(hand) + 1, (contract, codes(hand), view.discard)
        wanted = set(analysis.wanted.cards)
        for card in wanted - {view.discard}:
            assert nearness([*hand, card], contract, size).short < analysis.near.short, case
        assert wanted or analysis.wanted.any_pair or not analysis.near.short, case
        assert len({card.rank for card in wanted - {view.discard}}) <= 8, case
        if analysis.helps in ("brings you nearer", "makes your contract"):
            assert view.discard in wanted, case
            lit = [
                slot.card for slot in holding.slots if slot in holding.useful or slot.card == JOKER
            ]
            grown = size + (view.table.phase == "buy")
            with_all, with_lit = (
                nearness([*held, view.discard], contract, grown) for held in (hand, lit)
            )
            assert with_lit.short == with_all.short, case  # It needs none of the dull cards.
        elif not (contract.whole and view.table.phase == "buy"):
            assert view.discard not in wanted, case
        for width in (56, 76, 196):
            row = nearness_line(analysis.near, analysis.wanted, 0, width)
            line = "".join(text for text, _ in row)
            assert len(line) <= width and named_in(line) == wanted, (line, case)
            lines_with_cards += bool(wanted)
    assert lines_with_cards

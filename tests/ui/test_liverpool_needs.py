"""The line over a Liverpool hand allows for every card that would help, as the status line does."""

import os
import re
from collections import Counter
from pathlib import Path
from random import Random

import pytest

from kcorner.controls.liverpool.holding import Holding
from kcorner.core.cards import JOKER, PACK, RANK_WORDS, RANKS, codes
from kcorner.games.liverpool.finder import nearness
from kcorner.storage.saves import load
from kcorner.storage.settings import save_settings
from kcorner.ui.liverpool.contract import nearness_row
from tests.rules.liverpool_positions import after, cards, look, near_miss, pack_of, position
from tests.rules.liverpool_positions import rules_of as rules
from tests.ui.harness import Player
from tests.ui.liverpool_driver import seated

CASES = Path(__file__).parents[1] / "bots" / "liverpool" / "cases"
ROUNDS = int(os.environ.get("KCORNER_RANDOM_ROUNDS", "1"))


@pytest.fixture(autouse=True)
def no_offer_of_a_guide(home):
    save_settings(guided=("liverpool",))


def named_in(line):
    """The cards that a line asks for, read as a player would."""
    found = set()
    for word in re.findall(r"(\w+)s(?: need|:) \d more", line):
        found |= {card for card in PACK if RANK_WORDS[card.rank] == word}
    for listed in re.findall(r"(?:look for|run needs|run:) ([^·]*)", line):
        for part in listed.removesuffix(" at least").split(", "):
            first, *rest = part.replace("/", " ").split()
            if first != "any" and first not in "♠♥♣♦":
                found |= set(cards(" ".join([first, *rest])))
                continue
            for stretch in (word.split("–") for word in rest):
                ranks = range(RANKS.index(stretch[0]), RANKS.index(stretch[-1]) + 1)
                found |= {c for c in PACK if c.rank in ranks and first in ("any", str(c)[-1])}
    return found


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
    assert set(cards("10D QH QS")) <= {slot.card for slot in player.controls.holding.useful}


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
def test_the_line_names_just_the_cards_that_help_and_agrees_with_the_status_line(preset):
    rng, colours, seen = Random(preset), Player().app.look, Counter()
    for at in range(12 * ROUNDS):
        view, holding = random_view(rng, preset, big=at % 12 == 11), Holding()
        holding.follow(view, False)
        holding.arrange("suit")
        hand, contract, analysis = view.hand, view.table.contract, holding.analysis
        if not any(partial.lacks for partial in analysis.near.partials):
            continue
        size, case = len(hand) + 1, (contract, codes(hand), view.discard)
        helpers = {
            card
            for card in (PACK if analysis.wanted.search_finished else analysis.wanted.cards)
            if nearness([*hand, card], contract, size).short < analysis.near.short
        }
        if analysis.helps in ("helps", "makes your contract"):
            helpers.add(view.discard)
            lit = [
                slot.card for slot in holding.slots if slot in holding.useful or slot.card == JOKER
            ]
            grown = size + (view.table.phase == "buy")
            with_all, with_lit = (
                nearness([*held, view.discard], contract, grown) for held in (hand, lit)
            )
            assert with_lit.short == with_all.short, case  # It needs none of the dull cards.
        elif not (contract.whole and view.table.phase == "buy"):
            assert view.discard not in helpers, case
        for width in (56, 76, 196):
            row = nearness_row(colours, analysis.near, analysis.wanted, 0, width)
            line = "".join(text for text, _ in row)
            assert (
                len(line) <= width
                and ("at least" in line or "or more" in line) != analysis.wanted.search_finished
            )
            if counted := re.search(r"(\d+)( or more)? different cards", line):
                assert int(counted[1]) == len(helpers), (line, case)
            else:
                assert named_in(line) == helpers, (line, case)
            seen["look for" in line] += 1
    assert min(seen[True], seen[False]) >= 1

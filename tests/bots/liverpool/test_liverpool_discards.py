"""No level but the yardstick breaks a needed run while it holds a duplicate that serves no meld."""

from pathlib import Path
from random import Random

import pytest

from kcorner.bots import Thinking
from kcorner.bots import liverpool as bots
from kcorner.bots.liverpool.discards import sound_discards
from kcorner.core.cards import JOKER, codes
from kcorner.games.liverpool.finder import nearness
from kcorner.games.liverpool.melds import without
from kcorner.storage.saves import load
from tests.rules.liverpool_positions import CONTRACTS, cards, look, near_miss, position, spelt

CASES = Path(__file__).with_name("cases")
LEVELS = ("easy", "normal", "hard", "expert")


@pytest.mark.parametrize("level", LEVELS)
def test_a_run_is_kept_even_where_another_is_as_near(level):
    view = load(CASES / "easy-breaks-its-run.toml").view(0)
    for seed in range(12 if level == "easy" else 1):
        assert spelt(bots.plan(view, level, Thinking(seed))) == ["discard QD"]


@pytest.mark.parametrize("deal", [2, 3, 5, 6, 7])
def test_no_level_sets_a_run_back_while_a_duplicate_could_go(deal):
    rng, contract, tried = Random(deal), CONTRACTS[deal - 1], 0
    while tried < 4:
        hand = near_miss(rng, contract, 1)
        near = nearness(hand, contract, len(hand))
        if not near.short or not any(hand.count(card) > 1 for card in set(near.spare) - {JOKER}):
            continue
        tried += 1
        needed = {
            card
            for partial in near.partials
            for card in partial.cards
            if partial.run
            and nearness(without(hand, [card]), contract, len(hand)).short > near.short
        }
        # A rival about to go out tempts a bot to shed points.
        down = {} if contract.whole else {2: "9H 9D 9C"}
        view = look(position(codes(hand), "2D", deal=deal, down=down))
        assert not needed & set(sound_discards(view)), codes(hand)
        for level in LEVELS:
            assert bots.plan(view, level, Thinking(0))[-1].card not in needed, (level, codes(hand))


@pytest.mark.parametrize(
    ("hand", "deal", "sound"),
    [
        ("9S 10S JS 2H 2H Jk", 1, "2H 9S 10S JS"),  # No run is asked for.
        ("9S 10S JS 2H 2H KD", 2, "2H 9S 10S JS KD"),  # The duplicate serves the book.
        ("9S 10S JS 4C 4D 4H 2H 2H", 2, "2H 4C 4D 4H"),
        ("Jk Jk", 3, "Jk"),
    ],
)
def test_the_sound_discards(hand, deal, sound):
    assert sound_discards(look(position(hand, deal=deal))) == list(cards(sound))

"""Liverpool's assists never contradict the hint or the coach."""

from itertools import islice
from pathlib import Path

import pytest

from kcorner.games import liverpool
from kcorner.storage.saves import load
from tests.controls.one_voice import Hearing, choices, controls_at

CASE = Path(__file__).parents[1] / "bots" / "liverpool" / "cases" / "line-against-the-hint.toml"


def faults_in(preset, hints, **rules):
    records = islice(choices(preset, seed=7, level="normal", first_deal=2, **rules), 30)
    return {fault for record in records for fault in Hearing(record, hints).at_odds}


@pytest.mark.slow
@pytest.mark.parametrize("preset", liverpool.PRESETS)
def test_no_assist_is_at_odds_with_the_hint_or_a_mark(preset):
    assert faults_in(preset, hints=True) == set()


@pytest.mark.slow
def test_the_same_holds_with_twos_wild():
    assert faults_in("standard", hints=True, wilds="2", costs="A: 20", buy_cards=2) == set()


@pytest.mark.slow
def test_the_check_catches_assists_that_know_only_plain_facts():
    assert faults_in("standard", hints=False) >= {
        "the status praises a card that the hint leaves",
        "a stop for a buy that is marked",
        "a dull card's discard is marked",
    }


def test_a_line_that_omits_the_hints_card_is_caught_and_mended():
    record = load(CASE)
    assert "the line omits a card that the hint picks up" in Hearing(record, hints=False).at_odds
    assert Hearing(record).at_odds == []


def test_a_table_without_hints_asks_no_bot():
    controls = controls_at(load(CASE), hints=False)
    assert controls.holding.analysis.opinion is None
    assert not controls.advice.is_awaited(controls.update)

"""Training plays by the rules, learns from its play, and writes weights that the bot can use."""

import json
import subprocess
import sys
from functools import cache
from random import Random

import numpy as np
import pytest

from kcorner.bots import Thinking
from kcorner.bots import liverpool as bots
from kcorner.bots.liverpool.expert import appraisal
from kcorner.bots.liverpool.expert.clues import evidence_of
from kcorner.bots.liverpool.expert.from_view import position_of
from kcorner.bots.liverpool.expert.weights import (
    WEIGHTS,
    networks_from,
    score_faces,
    trained_networks,
)
from kcorner.core.cards import JOKER, PACK, codes
from kcorner.games import liverpool
from kcorner.games.liverpool.contracts import read_contract
from kcorner.games.liverpool.suggestions import stuck
from kcorner.training.expert import actor, playing
from kcorner.training.expert.melding import Melds, lay_off
from kcorner.training.expert.random_rules import HELD_OUT, random_rules, random_usual_rules
from kcorner.training.expert.rounds import play_round, setting_of
from kcorner.training.expert.trainer import Trainer
from tests.bots.liverpool.watched import did, seen
from tests.rules.liverpool_positions import CONTRACTS, look, played_out, rules_of


def melds_of(contract):
    return contract.books, contract.runs, contract.whole


def shapes_of(stored):
    layers = [layer for network in stored.values() for layer in network["layers"]]
    return [(np.shape(layer["weights"]), np.shape(layer["biases"])) for layer in layers]


def test_the_rules_vary_and_never_have_the_melds_of_a_held_out_contract():
    tables = [random_rules(Random(seed)) for seed in range(400)]
    melds = {melds_of(rules.contracts[0]) for rules, _ in tables}
    assert len(melds) > 40
    assert not melds & {melds_of(read_contract(text)) for text in HELD_OUT}
    assert {seats for _, seats in tables} == set(range(2, 9))


def test_the_usual_rules_have_the_seven_deals_with_and_without_long_melds():
    contracts = {random_usual_rules(Random(seed))[0].contracts[0] for seed in range(60)}
    assert set(map(melds_of, contracts)) == set(map(melds_of, CONTRACTS))
    assert {contract.long_melds for contract in contracts} == {False, True}


def test_the_compact_table_lays_off_as_many_cards_as_the_rules_do():
    rng = Random(2)
    left = set()
    for _ in range(60):
        held = rng.sample([card for card in PACK if card.suit in "SH"], 5)
        held += [JOKER] * rng.randint(0, 1)
        view = seen(codes(held), deal=2, down={1: "QS QH QD / 5S 6S 7S 8S"})
        compact = position_of(view)
        lay_off(compact.hand, Melds(compact.runs, [compact.book_or_swap_faces, 0]), True, 0)
        assert sum(compact.hand) == len(stuck(view.table, view.hand)), codes(held)
        left.add(sum(compact.hand))
    assert len(left) > 3


def test_training_scores_a_rival_as_the_bot_does():
    trainer = Trainer(1)
    view = seen("2S 9D", *did("take", 1, "8H"), *did("discard", 1, "KC"))
    evidence = evidence_of(position_of(view))[0]
    scores = np.array(score_faces(networks_from(trainer.stored_weights()).reader, evidence))
    assert actor._score_faces(trainer.policy(1.0), evidence) == pytest.approx(scores, abs=0.01)
    assert scores.max() - scores.min() > 0.1


def test_an_actor_values_choices_as_the_trainer_does():
    trainer = Trainer(1)
    rows = np.random.default_rng(1).random((2, 135), np.float32)
    rows[1, :57] = rows[0, :57]
    first, second = actor._values(trainer.policy(1.0), rows, shared=57)
    assert second - first == pytest.approx(np.diff(trainer.values(rows)).item(), abs=1e-4)


@pytest.mark.slow
def test_training_lowers_the_errors_and_gives_networks_that_the_bot_can_use(monkeypatch):
    # The actor's own loops take seconds until they are compiled.
    def add_products(start, inputs, weights, first_row):
        return start + inputs @ weights[first_row : first_row + len(inputs)]

    def scores(policy, evidence):
        return score_faces(trained_networks().reader, evidence)

    example = np.arange(2.0), np.arange(3.0), np.arange(8.0).reshape(4, 2), 1
    assert list(actor._add_products(*example)) == list(add_products(*example))
    monkeypatch.setattr(actor, "_add_products", add_products)
    monkeypatch.setattr(actor, "_score_faces", scores)
    monkeypatch.setattr(playing, "_HAND_SAMPLE_SHARE", 0.5)
    trainer = Trainer(1)
    decisions, hands = play_round([setting_of(rules_of(), 4)], trainer.policy(1.0), 60, seed=1)
    last_choice = decisions.rows[decisions.chosen_rows[-1:]]
    lead = decisions.leads[decisions.episodes[-1]]

    def errors():
        value = trainer.values(last_choice).item()
        return np.array([abs(value - lead), trainer.fit_reader(hands, learning_rate=0.02)])

    before = errors()
    for _ in range(100):
        trainer.fit_valuer(decisions, learning_rate=0.003)
        trainer.fit_reader(hands, learning_rate=0.02)
    assert all(errors() < before * [0.5, 0.7])
    stored = trainer.stored_weights()
    value = networks_from(stored).valuer.evaluate(last_choice).item()
    assert value == pytest.approx(trainer.values(last_choice).item(), abs=0.3)
    assert shapes_of(stored) == shapes_of(json.loads(WEIGHTS.read_bytes()))


@pytest.mark.slow
def test_the_command_trains_a_round_with_numba_and_the_bot_plays_with_it(tmp_path, monkeypatch):
    """This needs the `train` extra, and fails without it."""
    output = tmp_path / "weights.json"
    command = [sys.executable, "-m", "kcorner.training.expert", "--rounds", "1", "--output", output]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr[-3000:]
    assert done.stdout.startswith("round 1: ") and "nan" not in done.stdout
    stored = json.loads(output.read_bytes())
    untrained = Trainer(1).stored_weights()
    assert all(stored[name] != untrained[name] for name in ("reader", "valuer"))

    load = cache(lambda: networks_from(stored))
    monkeypatch.setattr(appraisal, "trained_networks", load)

    def choose(state):
        level = "expert" if state.table.to_act == 0 else "normal"
        return bots.plan(look(state), level, Thinking(0))

    *_, last = played_out(rules_of(3), 3, Random(1), choose)
    assert liverpool.result(last) and load.cache_info().hits > 5

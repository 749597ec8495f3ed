"""Training still fits the features that the bots use, and learns from its own play."""

from random import Random

import numpy as np

from kcorner.bots.liverpool.hard.network import trained_networks
from kcorner.games.liverpool.contracts import read_contract
from kcorner.training.hard.rounds import (
    CONTEXT,
    MERITS,
    fit,
    learners_from,
    networks_of,
    new_learners,
)
from kcorner.training.hard.self_play import STAGES, play
from kcorner.training.tables import HELD_OUT, random_table


def squared_error(learners, episodes):
    """Over each episode's last choice, whose target is the lead itself."""
    return sum(
        (learners[stages[-1]].evaluate(inputs[-1:])[0] - lead) ** 2
        for stages, inputs, lead in episodes
    )


def test_a_round_of_training_lowers_the_error_and_gives_networks_that_can_play():
    episodes = [episode for seed in range(12) for episode in play(trained_networks(), str(seed))]
    assert {stage for episode in episodes for stage in episode.stages} == {*range(len(STAGES))}
    assert {episode.inputs.shape[1] for episode in episodes} == {CONTEXT + MERITS}
    learners = new_learners()
    before = squared_error(learners, episodes)
    fit(learners, episodes, sweeps=1)
    assert squared_error(learners, episodes) < before / 2
    networks = networks_of(learners)
    assert all(np.min(net.merits) >= 0 <= min(net.outputs) for net in networks.values())
    assert play(networks, "another deal")


def test_training_goes_on_from_the_weights_in_use():
    assert networks_of(learners_from(trained_networks())) == trained_networks()


def melds_of(contract):
    return contract.books, contract.runs, contract.whole


def test_the_tables_vary_and_never_have_the_melds_of_a_held_out_contract():
    tables = [random_table(Random(seed)) for seed in range(400)]
    melds = {melds_of(rules.contracts[0]) for rules, _ in tables}
    assert len(melds) > 40
    assert not melds & {melds_of(read_contract(text)) for text in HELD_OUT}
    assert {seats for _, seats in tables} == set(range(2, 9))

"""Training still fits the features that the bots use, and learns from its own play."""

import numpy as np

from kcorner.ai.liverpool.network import trained_networks
from kcorner.training.liverpool import CONTEXT, MERITS, fit, networks_of, new_learners
from kcorner.training.self_play import STAGES, play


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

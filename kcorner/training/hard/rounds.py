"""Learn the weights of Liverpool's `hard`: python -m kcorner.training.hard

Each round plays deals with the networks so far, a little at random, and then fits them to how those
deals turned out, by TD(λ). It goes on from the weights in use, or with --fresh from random ones,
and needs the `train` extra.
"""

import argparse
import json
from collections import deque
from collections.abc import Sequence
from functools import partial
from multiprocessing import Pool
from pathlib import Path
from statistics import fmean

import numpy as np

from kcorner.bots.liverpool.hard.network import WEIGHTS, Networks, trained_networks
from kcorner.training.hard.fitting import Learner
from kcorner.training.hard.self_play import STAGES, Episode, play

CONTEXT = 37
MERITS = 22
FRESH_ROUNDS = (200, 400, 800, 1600, 3200, 4800, 6400, 8000)
FURTHER_ROUNDS = (1200, 2400, 3600)
ROUNDS_KEPT = 4
LAMBDA = 0.6


def new_learners() -> list[Learner]:
    return [Learner(CONTEXT, MERITS, seed) for seed in range(len(STAGES))]


def learners_from(networks: Networks) -> list[Learner]:
    learners = new_learners()
    for stage, learner in zip(STAGES, learners, strict=True):
        learner.start_from(networks[stage])
    return learners


def _lambda_returns(episodes: Sequence[Episode], values: list[float]) -> list[float]:
    """The target for each choice: its episode's lead, blended with the values of later choices."""
    targets = []
    later = reversed(values)
    for episode in reversed(episodes):
        lead = episode.lead
        for _ in episode.stages:
            targets.append(lead)
            lead = LAMBDA * lead + (1 - LAMBDA) * next(later)
    return targets[::-1]


def fit(learners: Sequence[Learner], episodes: Sequence[Episode], sweeps: int = 12) -> None:
    stages = np.concatenate([episode.stages for episode in episodes])
    inputs = np.concatenate([episode.inputs for episode in episodes])
    masks = [stages == at for at in range(len(STAGES))]
    for sweep in range(sweeps):
        values = np.empty(len(stages))
        for learner, mask in zip(learners, masks, strict=True):
            values[mask] = learner.evaluate(inputs[mask])
        targets = np.array(_lambda_returns(episodes, values.tolist()), np.float32)
        for learner, mask in zip(learners, masks, strict=True):
            learner.fit(inputs[mask], targets[mask], rate=0.01 * 0.7**sweep)


def networks_of(learners: Sequence[Learner]) -> Networks:
    return {stage: learner.network() for stage, learner in zip(STAGES, learners, strict=True)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--jobs", type=int, help="processes; the result is the same for any number")
    parser.add_argument("--output", type=Path, default=WEIGHTS)
    parser.add_argument("--fresh", action="store_true", help="start from random weights")
    given = parser.parse_args()
    learners = new_learners() if given.fresh else learners_from(trained_networks())
    recent: deque[list[Episode]] = deque(maxlen=ROUNDS_KEPT)
    with Pool(given.jobs) as pool:
        for number, deals in enumerate(FRESH_ROUNDS if given.fresh else FURTHER_ROUNDS, 1):
            seeds = [f"training {number} {deal}" for deal in range(deals)]
            played = pool.map(partial(play, networks_of(learners)), seeds, chunksize=50)
            recent.append([episode for episodes in played for episode in episodes])
            fit(learners, [episode for episodes in recent for episode in episodes])
            stages = {stage: net._asdict() for stage, net in networks_of(learners).items()}
            given.output.write_text(json.dumps(stages, separators=(",", ":")) + "\n")
            lead = fmean(episodes[0].lead for episodes in played if episodes)
            print(f"round {number}: {deals} deals, led by {lead:.1f} points a deal", flush=True)

"""Learn the prices of Liverpool's `hard` and `expert`: python -m tests.training.liverpool

Each round plays deals with the networks so far, a little at random, and then fits them to how those
deals turned out, by TD(λ). It starts from random weights and needs the `train` extra.
"""

import argparse
import json
from collections import deque
from functools import partial
from multiprocessing import Pool
from pathlib import Path
from random import Random
from statistics import fmean

import numpy as np

from kcorner.ai import Thinking
from kcorner.ai.liverpool.casual import Easy, Normal
from kcorner.ai.liverpool.outlook import EXPERT
from kcorner.ai.liverpool.pricing import WEIGHTS
from kcorner.ai.liverpool.turns import Style, plan_turn
from kcorner.ai.liverpool.weighing import Weigher
from kcorner.games.liverpool.scoring import hand_cost
from tests.rules.liverpool_positions import look, played_out, rules_of
from tests.training.fitting import Learner

STAGES = ("building", "whole", "down")
SCENE, MERITS = 27, 20
ROUNDS = (200, 400, 800, 1600, 3200, 4800, 6400, 8000)
ROUNDS_KEPT = 4
LAMBDA = 0.6
JITTER, LAPSE_JITTER, LAPSES = 0.4, 5.0, 0.08  # In points, and a share of the choices.


class Pupil(Weigher):
    """Misjudges prices a little, so that it also learns what its second choices are worth."""

    def __init__(self, thinking, networks):
        super().__init__(thinking, EXPERT, networks)
        self.chosen = []

    def priced(self, outlooks):
        rng = self.thinking.rng
        jitter = LAPSE_JITTER if rng.random() < LAPSES else JITTER
        return {key: rng.gauss(price, jitter) for key, price in super().priced(outlooks).items()}

    def would_keep(self, view, card):
        return True  # Or the outlook just chosen would not be the one played.

    def choose(self, outlooks):
        choice = super().choose(outlooks)
        self.chosen.append(outlooks[choice])
        return choice


def play(networks, seed):
    """For each pupil in one deal: its outlooks' stages and numbers, and its final lead."""
    rng, thinking = Random(seed), Thinking(seed)
    seats = rng.choice([4] * 12 + [3, 3, 5, 5, 6, 7, 8])
    preset = rng.choice(["standard"] * 3 + ["family"])
    rules = rules_of(seats, preset=preset, first_deal=rng.randint(1, 7))
    pupil = partial(Pupil, networks=networks)
    company = rng.choice(
        [[Style], [Style], [Normal], [Style, Easy, Normal, pupil], [Normal, pupil]]
    )
    styles = [pupil(thinking), *(rng.choice(company)(thinking) for _ in range(seats - 1))]
    *_, end = played_out(rules, seats, rng, lambda s: plan_turn(look(s), styles[s.table.to_act]))
    costs = [hand_cost(rules, hand) for hand in end.hands]
    return [
        (
            np.array([STAGES.index(outlook.stage) for outlook in style.chosen]),
            np.array([outlook.scene + outlook.merits for outlook in style.chosen], np.float32),
            (sum(costs) - cost) / (seats - 1) - cost,
        )
        for style, cost in zip(styles, costs, strict=True)
        if isinstance(style, Pupil) and style.chosen
    ]


def fit(learners, episodes, sweeps=12):
    stages, inputs = (np.concatenate([episode[at] for episode in episodes]) for at in (0, 1))
    masks = [stages == at for at in range(len(STAGES))]
    for sweep in range(sweeps):
        values = np.empty(len(stages))
        for learner, mask in zip(learners, masks, strict=True):
            values[mask] = learner.price(inputs[mask])
        values, targets = values.tolist(), []
        for steps, _, lead in reversed(episodes):
            for _ in steps:
                targets.append(lead)
                lead = LAMBDA * lead + (1 - LAMBDA) * values.pop()
        targets = np.array(targets[::-1], np.float32)
        for learner, mask in zip(learners, masks, strict=True):
            learner.fit(inputs[mask], targets[mask], rate=0.01 * 0.7**sweep)


def networks_of(learners):
    return {stage: learner.network() for stage, learner in zip(STAGES, learners, strict=True)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--jobs", type=int, help="processes; the result is the same for any number")
    parser.add_argument("--output", type=Path, default=WEIGHTS)
    given = parser.parse_args()
    learners = [Learner(SCENE, MERITS, seed) for seed in range(len(STAGES))]
    recent = deque(maxlen=ROUNDS_KEPT)
    with Pool(given.jobs) as pool:
        for number, deals in enumerate(ROUNDS, 1):
            seeds = [f"training {number} {deal}" for deal in range(deals)]
            played = pool.map(partial(play, networks_of(learners)), seeds, chunksize=50)
            recent.append([episode for episodes in played for episode in episodes])
            fit(learners, [episode for episodes in recent for episode in episodes])
            stages = {stage: net._asdict() for stage, net in networks_of(learners).items()}
            given.output.write_text(json.dumps(stages, separators=(",", ":")) + "\n")
            lead = fmean(episodes[0][2] for episodes in played if episodes)
            print(f"round {number}: {deals} deals, led by {lead:.1f} points a deal", flush=True)


if __name__ == "__main__":
    main()

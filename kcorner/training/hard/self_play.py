"""Playing the Liverpool deals that the networks learn from."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from random import Random
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from kcorner.bots import Thinking
from kcorner.bots.liverpool.hard.features import Features
from kcorner.bots.liverpool.hard.network import Networks
from kcorner.bots.liverpool.hard.style import Hard
from kcorner.bots.liverpool.heuristic import Easy, Normal
from kcorner.bots.liverpool.turns import Style, plan_turn
from kcorner.core.cards import Card
from kcorner.core.game import CHANCE, Standing
from kcorner.games import liverpool
from kcorner.games.liverpool import Rules, State, View
from kcorner.games.liverpool.scoring import hand_cost
from kcorner.training.tables import random_table

STAGES = ("building", "whole", "down")
JITTER, LAPSE_JITTER, LAPSES = 0.4, 5.0, 0.08  # In points, and a share of the choices.

_Choice = TypeVar("_Choice")


class Episode(NamedTuple):
    """One pupil's deal: the stage and the features of each choice made, and its final lead."""

    stages: NDArray[np.int_]
    inputs: NDArray[np.float32]
    lead: float


class Pupil(Hard):
    """Misjudges values a little, so that it also learns what its second choices are worth."""

    def __init__(self, thinking: Thinking, networks: Networks) -> None:
        super().__init__(thinking, networks)
        self.chosen: list[Features] = []

    def values(self, choices: Mapping[_Choice, Features]) -> dict[_Choice, float]:
        rng = self.thinking.rng
        jitter = LAPSE_JITTER if rng.random() < LAPSES else JITTER
        return {key: rng.gauss(value, jitter) for key, value in super().values(choices).items()}

    def would_keep(self, view: View, card: Card) -> bool:
        return True  # Or the choice just recorded would not be the one played.

    def choose(self, choices: Mapping[_Choice, Features]) -> _Choice:
        choice = super().choose(choices)
        self.chosen.append(choices[choice])
        return choice


def _play_deal(rules: Rules, styles: Sequence[Style], rng: Random) -> State:
    standing = Standing.fresh(len(styles))
    state = liverpool.start(rules, standing, liverpool.shuffle(rules, standing, rng))
    while (seat := liverpool.to_act(state)) is not None:
        if seat == CHANCE:
            moves = [liverpool.chance(state, rng)]
        else:
            moves = plan_turn(liverpool.view(state, seat), styles[seat])
        for move in moves:
            state = liverpool.apply(state, move)
    return state


def play(networks: Networks, seed: str) -> list[Episode]:
    """One deal at a random table, with a pupil in the first seat and perhaps in others."""
    rng = Random(seed)
    thinking = Thinking(seed)
    rules, seats = random_table(rng)
    pupil = partial(Pupil, networks=networks)
    mixes: list[list[Callable[[Thinking], Style]]] = [
        [Style],
        [Style],
        [Normal],
        [Style, Easy, Normal, pupil],
        [Normal, pupil],
    ]
    rivals = rng.choice(mixes)
    styles = [pupil(thinking), *(rng.choice(rivals)(thinking) for _ in range(seats - 1))]
    costs = [hand_cost(rules, hand) for hand in _play_deal(rules, styles, rng).hands]
    return [
        Episode(
            np.array([STAGES.index(features.stage) for features in style.chosen]),
            np.array([features.context + features.merits for features in style.chosen], np.float32),
            (sum(costs) - cost) / (seats - 1) - cost,
        )
        for style, cost in zip(styles, costs, strict=True)
        if isinstance(style, Pupil) and style.chosen
    ]

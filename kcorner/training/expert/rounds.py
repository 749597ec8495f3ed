"""A round of play: deals under varied rules, and the samples that they leave."""

from random import Random
from typing import NamedTuple

import numpy as np

from kcorner.bots.liverpool.expert.from_view import FACE, costs_of, terms_of
from kcorner.games.liverpool import Rules
from kcorner.games.liverpool.model import pack_for
from kcorner.training.expert import playing
from kcorner.training.expert.actor import Lineup, Policy
from kcorner.training.expert.layers import Indices
from kcorner.training.expert.playing import Setting
from kcorner.training.expert.random_rules import random_rules, random_usual_rules
from kcorner.training.expert.rivals import ACTOR, EASY, GREEDY, NORMAL
from kcorner.training.expert.samples import (
    ROWS,
    Decisions,
    Hands,
    blank_samples,
    filled_decisions,
    filled_hands,
)

# Seat 0 is always an actor. The other seats' levels are drawn from one of these lists.
_RIVAL_LEVELS = [
    *[[GREEDY]] * 4,
    [NORMAL],
    [GREEDY, EASY, NORMAL, ACTOR],
    [NORMAL, ACTOR],
    *[[ACTOR]] * 3,
]
_ODD_HAND_SHARE = 0.03  # The share of deals in which seat 0 gets a hand of an unusual size.
_ODD_HAND_EXTRA_CARDS = range(-5, 18)
_LEAST_STOCK = 10
_MOST_REMAKES = 2
_MOST_ROWS_A_DEAL = 20_000
_MOST_HANDS_A_ROUND = 600


class Round(NamedTuple):
    """The samples that a round leaves for the valuer, and for the reader."""

    decisions: Decisions
    hands: Hands


def setting_of(rules: Rules, seats: int) -> Setting:
    """Return the setting for the first deal of those rules."""
    return Setting(
        terms=terms_of(rules, rules.contracts[0]),
        costs=np.array(costs_of(rules)),
        pack=np.array([FACE[card] for card in pack_for(rules, seats)]),
        seats=seats,
        remakes=min(_MOST_REMAKES, rules.remakes),
    )


def varied_settings(count: int, rng: Random) -> list[Setting]:
    """Return that many random settings. Two in three are kept to the seven usual deals."""
    makers = rng.choices([random_rules, random_usual_rules], weights=[1, 2], k=count)
    return [setting_of(*make_rules(rng)) for make_rules in makers]


def _hand_sizes(setting: Setting, rng: Random) -> Indices:
    sizes = np.full(setting.seats, setting.terms.dealt)
    if rng.random() < _ODD_HAND_SHARE:
        cards_to_spare = len(setting.pack) - sizes.sum() - _LEAST_STOCK
        sizes[0] += min(rng.choice(_ODD_HAND_EXTRA_CARDS), cards_to_spare)
    return sizes


def play_round(settings: list[Setting], policy: Policy, rows: int, seed: int) -> Round:
    """Play deals until there are that many sample rows: one for each option that an actor had."""
    rng = Random(seed)
    samples = blank_samples(rows + _MOST_ROWS_A_DEAL, _MOST_HANDS_A_ROUND)
    leads: list[float] = []
    while samples.counts[ROWS] < rows:
        setting = rng.choice(settings)
        rivals = setting.seats - 1
        levels = np.array([ACTOR, *rng.choices(rng.choice(_RIVAL_LEVELS), k=rivals)])
        lineup = Lineup(levels, policy, samples, first_episode=len(leads))
        scores = playing.play(setting, _hand_sizes(setting, rng), lineup, rng.getrandbits(31))
        for score in scores:
            rivals_mean = (sum(scores) - score) / rivals
            leads.append(rivals_mean - score)
    return Round(filled_decisions(samples, leads), filled_hands(samples))

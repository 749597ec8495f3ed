"""Choosing a turn: try many options on a few deals, and the best of them on more and more."""

from collections.abc import Sequence
from itertools import islice
from math import sqrt
from statistics import fmean, stdev
from time import monotonic
from typing import NamedTuple

from kcorner.ai.brain import Judgement, Thinking
from kcorner.ai.kings import policies
from kcorner.ai.kings.habits import read_rivals
from kcorner.ai.kings.lines import laid_cards, way_out
from kcorner.ai.kings.options import Menu, Option
from kcorner.ai.kings.planes import spread
from kcorner.ai.kings.playouts import Playouts
from kcorner.ai.kings.trials import Trial, try_out
from kcorner.ai.kings.worlds import Worlds
from kcorner.games.kings.model import SIDES, Move
from kcorner.games.kings.presets import Rules
from kcorner.games.kings.views import View


class Round(NamedTuple):
    """The best `kept` trials so far and `fresh` new options near them, on `worlds` more deals."""

    worlds: int
    kept: int
    fresh: int


class Budget(NamedTuple):
    rounds: tuple[Round, ...]
    tells: bool  # Whether it works out what cards the others can't hold.


BUDGETS = {
    "hard": Budget((Round(64, 0, 12),), tells=False),
    "expert": Budget((Round(384, 0, 28), Round(1024, 16, 12), Round(4096, 6, 0)), tells=True),
}
AFTERWARDS: tuple[policies.Policy, ...] = (policies.shedding, policies.blocking, policies.waiting)
_GUARD_SECONDS = 1.0  # Only a machine many times too slow starts a round later than this.
_FOR_MOVING, _FOR_EACH_CARD = 0.1, 0.02
_LEAST_COST, _STANDARD_ERRORS = 0.5, 3.0
_JUDGE_WORLDS, _JUDGE_BATCHES = 4096, 16
_CHANCE_WORLDS = 4096


def _unit(rules: Rules) -> float:
    """About as much as one card left in hand."""
    return 0.04 if rules.scoring == "corners" else rules.card_cost


class Search:
    def __init__(self, view: View, budget: Budget, thinking: Thinking) -> None:
        self.view, self.budget, self.thinking = view, budget, thinking
        self.rivals = read_rivals(view)
        self.menu = Menu(view, any(rival.odds["hoarding"] > 0.5 for rival in self.rivals.values()))
        self._totals: dict[Trial, tuple[float, int]] = {}

    def results(self, trials: Sequence[Trial], width: int, batches: int = 1) -> list[list[float]]:
        self.thinking.check()
        worlds = Worlds(self.view, self.rivals, width, self.thinking.rng, self.budget.tells)
        return try_out(self.view, trials, worlds, self.thinking.check, batches)

    def best(self) -> Option:
        first, *later = self.budget.rounds
        options, started = self.menu.opening(first.fresh), monotonic()
        if len(options) == 1:
            return options[0]
        ranked = self._rank(
            [Trial(o, after) for o in options for after in AFTERWARDS], first.worlds
        )
        for worlds, kept, fresh in later:
            trials = ranked[:kept]
            tried = {trial.option for trial in self._totals}
            untried = (o for o in self.menu.near(t.option for t in trials[:2]) if o not in tried)
            trials += [Trial(option, trials[0].policy) for option in islice(untried, fresh)]
            if len({t.option for t in trials}) == 1 or monotonic() - started > _GUARD_SECONDS:
                break
            ranked = self._rank(trials, worlds)
        return ranked[0].option

    def _rank(self, trials: list[Trial], width: int) -> list[Trial]:
        """Best first. Deals differ in luck, so a round counts only as leads over the field."""
        means = [mean for [mean] in self.results(trials, width)]
        old = [(at, self._totals[t]) for at, t in enumerate(trials) if t in self._totals]
        luck = fmean(means[at] - mean for at, (mean, _) in old) if old else 0.0
        for trial, mean in zip(trials, means, strict=True):
            before, seen = self._totals.get(trial, (0.0, 0))
            total = before * seen + (mean - luck) * width
            self._totals[trial] = total / (seen + width), seen + width
        return sorted(trials, key=self._appeal, reverse=True)

    def _appeal(self, trial: Trial) -> float:
        """Where lines are near equal, playing is better company than passing."""
        option = trial.option
        liveliness = _FOR_MOVING * option.moved + _FOR_EACH_CARD * option.cards.bit_count()
        return self._totals[trial][0] + liveliness * _unit(self.view.table.rules)


def best_plan(view: View, level: str, thinking: Thinking) -> tuple[Move, ...]:
    if out := way_out(view):
        return out
    search = Search(view, BUDGETS[level], thinking)
    best = search.best()
    return search.menu.plan(best.cards, best.shifts)


def judge(view: View, played: Sequence[Move], thinking: Thinking) -> Judgement | None:
    """The expert's choice must beat the turn played on fresh deals, which had no part in it."""
    if view.table.must_play_drawn:
        return None
    search = Search(view, BUDGETS["expert"], thinking)
    menu = search.menu
    if not (better := way_out(view)):
        best = search.best()
        better = menu.plan(best.cards, best.shifts)
    options = menu.option_of(better), menu.option_of(played)
    if options[0] == options[1]:
        return None
    trials = [Trial(option, after) for option in options for after in AFTERWARDS]
    results, each = search.results(trials, _JUDGE_WORLDS, _JUDGE_BATCHES), len(AFTERWARDS)
    ours, theirs = max(results[:each], key=sum), max(results[each:], key=sum)
    gains = [a - b for a, b in zip(ours, theirs, strict=True)]
    cost, noise = fmean(gains), _STANDARD_ERRORS * stdev(gains) / sqrt(len(gains))
    return (
        Judgement(better, cost)
        if cost > max(noise, _LEAST_COST * _unit(view.table.rules))
        else None
    )


def chances(view: View, thinking: Thinking) -> tuple[float, ...]:
    """From here everybody plays briskly and misses no way out. Only the stock is unknown."""
    table = view.table
    worlds = Worlds(view, {}, _CHANCE_WORLDS, thinking.rng)
    lanes = worlds.lanes
    laid = spread(laid_cards(view.events), lanes)
    playouts = Playouts(table, lanes, laid, worlds.hands, worlds.stock, view.stock_size)
    empty = sum(not table.piles[side] for side in SIDES)
    playouts.empty = [lanes * (empty > count) for count in range(len(SIDES))]
    players = [[(policies.shedding, lanes)]] * len(view.counts)
    playouts.play_turn(players[table.turn])
    playouts.run(players, thinking.check)
    return tuple(wins.bit_count() / _CHANCE_WORLDS for wins in playouts.wins)

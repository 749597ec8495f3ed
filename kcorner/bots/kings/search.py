"""Choosing a turn: try many candidates on a few deals, and the best of them on more and more."""

from itertools import islice
from math import sqrt
from statistics import fmean, pstdev
from typing import NamedTuple

from kcorner.bots.brain import Thinking
from kcorner.bots.kings.candidates import Candidate, Candidates
from kcorner.bots.kings.opponent_model import read_rivals
from kcorner.bots.kings.payoffs import card_worth
from kcorner.bots.kings.styles import FORTHRIGHT, Style
from kcorner.bots.kings.trials import Trial, try_out
from kcorner.bots.kings.turn_builder import way_out
from kcorner.bots.kings.worlds import Worlds
from kcorner.games.kings.model import Move
from kcorner.games.kings.presets import Rules
from kcorner.games.kings.views import View


class Round(NamedTuple):
    """The best `kept` trials so far and `fresh` candidates near them, on up to `deals` deals."""

    deals: int
    kept: int
    fresh: int


class Budget(NamedTuple):
    rounds: tuple[Round, ...]
    tells: bool  # Whether it works out what cards the others can't hold.


BUDGETS = {
    "hard": Budget((Round(32, 0, 10),), tells=False),
    "expert": Budget((Round(128, 0, 40), Round(768, 16, 10), Round(2560, 5, 0)), tells=True),
}
_AFTERWARDS: tuple[Style, ...] = ("shedding", "blocking", "waiting")
_USUAL_TURNS = 36  # Where play-outs run longer than this, a round has fewer deals, down to half.
_BEATEN = 3.0  # Standard errors behind the leader.
_FOR_MOVING, _FOR_EACH_CARD = 0.1, 0.02  # In cards, as `card_worth` values them.


def styles_afterwards(rules: Rules) -> list[Style]:
    """Those in which a seat tries playing out the rest of the hand."""
    return [style for style in _AFTERWARDS if style in FORTHRIGHT or not rules.must_play]


class Search:
    def __init__(self, view: View, budget: Budget, thinking: Thinking) -> None:
        self.view = view
        self.budget = budget
        self.thinking = thinking
        self.rivals = read_rivals(view)
        self.candidates = Candidates(
            view, any(rival.odds["hoarding"] > 0.5 for rival in self.rivals.values())
        )
        self._totals: dict[Trial, tuple[float, int]] = {}  # A mean, and the deals behind it.

    def worlds(self, width: int) -> Worlds:
        return Worlds(self.view, self.rivals, width, self.thinking, self.budget.tells)

    def plan(self) -> tuple[Move, ...]:
        return self.candidates.plan_for(self.best())

    def best(self) -> Candidate:
        first, *later = self.budget.rounds
        candidates = self.candidates.first(first.fresh)
        if len(candidates) == 1:
            return candidates[0]
        worlds = self.worlds(sum(each.deals for each in self.budget.rounds))
        deals = range(first.deals)
        styles = styles_afterwards(self.view.table.rules)
        trials = [Trial(candidate, style) for candidate in candidates for style in styles]
        ranked, turns = self._race(trials, worlds, deals)
        for most, kept, fresh in later:
            trials = ranked[:kept]
            tried = {trial.candidate for trial in self._totals}
            near = self.candidates.near(trial.candidate for trial in trials[:2])
            untried = islice((candidate for candidate in near if candidate not in tried), fresh)
            trials += [Trial(candidate, trials[0].style) for candidate in untried]
            if len({trial.candidate for trial in trials}) == 1:
                break
            width = most * _USUAL_TURNS // min(max(turns, _USUAL_TURNS), 2 * _USUAL_TURNS)
            deals = range(deals.stop, deals.stop + width - width % 16)
            ranked, turns = self._race(trials, worlds, deals)
        return ranked[0].candidate

    def _race(self, trials: list[Trial], worlds: Worlds, deals: range) -> tuple[list[Trial], int]:
        """The trials that may still be best, leader first, and the turns that it took."""
        halves, playouts = try_out(self.view, trials, worlds, deals, 2, self.thinking.check)
        means = dict(zip(trials, map(fmean, halves), strict=True))
        # Deals differ in luck, so a round counts only for its leads over the field.
        luck = fmean([means[t] - self._totals[t][0] for t in trials if t in self._totals] or [0])
        for trial, mean in means.items():
            before, seen = self._totals.get(trial, (0.0, 0))
            total = before * seen + (mean - luck) * len(deals)
            self._totals[trial] = total / (seen + len(deals)), seen + len(deals)
        ranked = sorted(trials, key=self._appeal, reverse=True)
        # The two halves of the deals differ only by noise, which gives its size.
        error = pstdev([one - other for one, other in halves]) / sqrt(2)
        bar = self._appeal(ranked[0]) - _BEATEN * error
        return [trial for trial in ranked if self._appeal(trial) >= bar], playouts.turns

    def _appeal(self, trial: Trial) -> float:
        """Where lines are near equal, playing is better company than passing."""
        candidate = trial.candidate
        liveliness = _FOR_EACH_CARD * candidate.cards.bit_count()
        if candidate.moved:
            liveliness += _FOR_MOVING
        return self._totals[trial][0] + liveliness * card_worth(self.view.table.rules)


def best_plan(view: View, level: str, thinking: Thinking) -> tuple[Move, ...]:
    return way_out(view) or Search(view, BUDGETS[level], thinking).plan()

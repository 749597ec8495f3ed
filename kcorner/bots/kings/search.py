"""Choosing a turn: try many candidates on a few deals, and the best of them on more and more."""

from itertools import islice
from math import sqrt
from statistics import fmean, pstdev
from typing import NamedTuple

from kcorner.bots.brain import Thinking
from kcorner.bots.kings.candidates import Candidate, Candidates
from kcorner.bots.kings.opponent_model import read_rivals
from kcorner.bots.kings.payoffs import card_worth
from kcorner.bots.kings.styles import MUST_PLAY_STYLES, Style
from kcorner.bots.kings.trials import Trial, try_out
from kcorner.bots.kings.turn_builder import way_out
from kcorner.bots.kings.worlds import Worlds
from kcorner.games.kings.model import Move
from kcorner.games.kings.presets import Rules
from kcorner.games.kings.views import View


class Round(NamedTuple):
    """One stage of a search, and the most of each thing that it uses."""

    deals: int
    survivors: int  # The best trials of the round before.
    newcomers: int  # Candidates that haven't been tried yet.


class Budget(NamedTuple):
    """How hard a level searches."""

    rounds: tuple[Round, ...]
    infer_cards: bool  # Whether it works out which cards the others can't hold.


BUDGETS = {
    "hard": Budget((Round(deals=32, survivors=0, newcomers=10),), infer_cards=False),
    "expert": Budget(
        (
            Round(deals=128, survivors=0, newcomers=40),
            Round(deals=768, survivors=16, newcomers=10),
            Round(deals=2560, survivors=5, newcomers=0),
        ),
        infer_cards=True,
    ),
}
_STYLES_AFTERWARDS: tuple[Style, ...] = ("shedding", "blocking", "waiting")
_USUAL_TURNS = 36  # Where play-outs run longer than this, a round has fewer deals, down to half.
_DROPPED_BEYOND = 3.0  # Standard errors behind the leader.
# These two are in cards, as `card_worth` values them.
_BONUS_FOR_MOVING = 0.1
_BONUS_PER_CARD = 0.02


class _Score(NamedTuple):
    """A trial's mean payoff so far, and how many deals that is from."""

    mean: float
    deals: int


def best_plan(view: View, level: str, thinking: Thinking) -> tuple[Move, ...]:
    """Return a way out if there is one, or else the turn that the level's search prefers."""
    return way_out(view) or Search(view, BUDGETS[level], thinking).plan()


def styles_afterwards(rules: Rules) -> list[Style]:
    """Return the styles in which the seat tries playing out the rest of the hand."""
    if rules.must_play:
        return [style for style in _STYLES_AFTERWARDS if style in MUST_PLAY_STYLES]
    return list(_STYLES_AFTERWARDS)


class Search:
    """A Monte Carlo search for the best turn in one position."""

    def __init__(self, view: View, budget: Budget, thinking: Thinking) -> None:
        self.view = view
        self.budget = budget
        self.thinking = thinking
        self.rivals = read_rivals(view)
        likely_hoarder = any(rival.odds["hoarding"] > 0.5 for rival in self.rivals.values())
        self.candidates = Candidates(view, bait_hoarder=likely_hoarder)
        self._scores: dict[Trial, _Score] = {}

    def worlds(self, count: int) -> Worlds:
        """Return that many newly invented deals."""
        return Worlds(self.view, self.rivals, count, self.thinking, self.budget.infer_cards)

    def plan(self) -> tuple[Move, ...]:
        """Run the search, and return the moves of the best turn."""
        return self.candidates.plan_for(self._best_candidate())

    def _best_candidate(self) -> Candidate:
        """Run the budget's rounds, each on deals of its own, and return the last one's leader."""
        first_round, *later_rounds = self.budget.rounds
        candidates = self.candidates.first(first_round.newcomers)
        if len(candidates) == 1:
            return candidates[0]
        worlds = self.worlds(sum(each.deals for each in self.budget.rounds))
        deals = range(first_round.deals)
        styles = styles_afterwards(self.view.table.rules)
        trials = [Trial(candidate, style) for candidate in candidates for style in styles]
        ranked, turns = self._run_round(trials, worlds, deals)
        for next_round in later_rounds:
            trials = ranked[: next_round.survivors]
            trials += self._newcomers(trials, next_round.newcomers)
            if len({trial.candidate for trial in trials}) == 1:
                break
            deals = range(deals.stop, deals.stop + _affordable_deals(next_round.deals, turns))
            ranked, turns = self._run_round(trials, worlds, deals)
        return ranked[0].candidate

    def _newcomers(self, ranked: list[Trial], limit: int) -> list[Trial]:
        """Return trials of untried candidates that resemble the top two, in the leader's style."""
        tried = {trial.candidate for trial in self._scores}
        similar = self.candidates.near(trial.candidate for trial in ranked[:2])
        untried = (candidate for candidate in similar if candidate not in tried)
        return [Trial(candidate, ranked[0].style) for candidate in islice(untried, limit)]

    def _run_round(
        self, trials: list[Trial], worlds: Worlds, deals: range
    ) -> tuple[list[Trial], int]:
        """Play the trials out on those deals, and add the results to their scores.

        Return the trials that may still be best, leader first, and how many turns the play took.
        """
        halves, playouts = try_out(self.view, trials, worlds, deals, 2, self.thinking.check)
        self._add_scores(dict(zip(trials, map(fmean, halves), strict=True)), len(deals))
        ranked = sorted(trials, key=self._value, reverse=True)
        # The two halves of the deals differ only by noise, which gives its size.
        error = pstdev([first - second for first, second in halves]) / sqrt(2)
        cutoff = self._value(ranked[0]) - _DROPPED_BEYOND * error
        return [trial for trial in ranked if self._value(trial) >= cutoff], playouts.turns

    def _add_scores(self, means: dict[Trial, float], deals: int) -> None:
        """Average one round's means into the scores, less the luck of its deals.

        The luck is how much better the trials that already have a score did this time.
        """
        scores = self._scores
        changes = [mean - scores[trial].mean for trial, mean in means.items() if trial in scores]
        luck = fmean(changes) if changes else 0.0
        for trial, mean in means.items():
            before = scores.get(trial, _Score(0.0, 0))
            total = before.mean * before.deals + (mean - luck) * deals
            all_deals = before.deals + deals
            scores[trial] = _Score(total / all_deals, all_deals)

    def _value(self, trial: Trial) -> float:
        """Return the trial's mean payoff, plus a small bonus for playing, to keep hands short."""
        bonus = _BONUS_PER_CARD * trial.candidate.cards.bit_count()
        if trial.candidate.moved:
            bonus += _BONUS_FOR_MOVING
        return self._scores[trial].mean + bonus * card_worth(self.view.table.rules)


def _affordable_deals(most: int, turns: int) -> int:
    """Return how many deals a round gets, when the play-outs before it took that many turns."""
    turns = min(max(turns, _USUAL_TURNS), 2 * _USUAL_TURNS)
    deals = most * _USUAL_TURNS // turns
    return deals - deals % 16  # Each half of them must be a whole number of bytes.

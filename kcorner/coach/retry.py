"""Trying again a turn that the coach marked, and judging the new try as the first was judged."""

from collections.abc import Sequence
from dataclasses import dataclass

from kcorner.bots import Thinking, brain_of
from kcorner.coach.hints import in_words
from kcorner.coach.reviews import Mark
from kcorner.coach.verdict_words import amount
from kcorner.core.game import Move
from kcorner.core.record import Record
from kcorner.core.text import as_sentence, tenths
from kcorner.live.challenge import BestLine, Verdict, moves_tried, plan_is_over

_NOISE = 0.25
"""Costs are estimates, so two that differ by less than this share count as the same."""


@dataclass(frozen=True)
class Retry:
    """A `Challenge` to better a marked play. `record` ends where that play began."""

    record: Record
    mark: Mark

    @property
    def solution(self) -> Sequence[Move]:
        return self.mark.better

    def brief(self) -> list[str]:
        played = in_words(self.record.game, self.mark.played)
        cost = self._cost_in_words(self.mark.cost)
        return ["Find a better play.", f"This cost {cost}: {played}."]

    def is_over(self, tried: Record) -> bool:
        return plan_is_over(self.record, tried)

    def judge(self, tried: Record, thinking: Thinking) -> Verdict:
        """Compare the try with the first one. It passes if the coach would not mark it."""
        mark = self.mark
        made = moves_tried(self.record, tried)
        first_cost = self._cost_in_words(self.mark.cost)
        if made == mark.played:
            return Verdict(False, "The same as before", f"It costs {first_cost}.")
        result = tried.hands[-1].result
        went_out = result is not None and result.winner == mark.seat
        if went_out and self._first_try_stayed_in:
            return Verdict(True, "You go out!", f"The first try cost {first_cost}.")
        if made == mark.better:
            return Verdict(True, "The coach's own line!", f"It saves {first_cost}. {self._why()}")
        judgement = brain_of(tried.game).judge(self.record.view(mark.seat), made, thinking)
        if judgement is None:
            praise = f"The coach finds no clearly better play. The first try cost {first_cost}."
            return Verdict(True, "Better!", praise)
        if judgement.cost < mark.cost * (1 - _NOISE):
            headline = "Better, but not the best"
        elif judgement.cost > mark.cost * (1 + _NOISE):
            headline = "Worse"
        else:
            headline = "Much the same"
        cost = self._cost_in_words(judgement.cost)
        detail = f"This costs {cost}, and the first try {tenths(mark.cost)}."
        return Verdict(False, headline, detail)

    def best_line(self, thinking: Thinking) -> BestLine:
        return BestLine(self.mark.better, self._why())

    @property
    def _first_try_stayed_in(self) -> bool:
        """Whether the first try left the hand unfinished."""
        return self.record.play(*self.mark.played).hands[-1].result is None

    def _why(self) -> str:
        return as_sentence(self.mark.reason)

    def _cost_in_words(self, cost: float) -> str:
        return f"about {amount(self.record, cost)}"

"""A marked turn tried again, and weighed as the review weighed the first try."""

from collections.abc import Sequence
from dataclasses import dataclass

from kcorner.bots import Thinking, brain_of
from kcorner.coach.hints import in_words
from kcorner.coach.reviews import Mark
from kcorner.core.game import CHANCE, Move
from kcorner.core.record import Record
from kcorner.core.text import as_sentence, tenths
from kcorner.live.challenge import BestLine, Verdict

_ALIKE = 0.25
"""Two costs are estimates, and tell nothing apart within this share of the first."""


@dataclass(frozen=True)
class Retry:
    """Meets `Challenge`. `record` ends where the marked plan began."""

    record: Record
    mark: Mark

    @property
    def solution(self) -> Sequence[Move]:
        return self.mark.better

    def brief(self) -> list[str]:
        played = in_words(self.record.game, self.mark.played)
        return ["Find a better play.", f"This cost {self._worth(self.mark.cost)}: {played}."]

    def is_over(self, tried: Record) -> bool:
        made = self._moves_of(tried)
        if not made:
            return False
        before = tried.hands[-1].rewound(self.mark.at + len(made) - 1).state
        return tried.to_act != self.mark.seat or tried.game.closes(before, made[-1])

    def judge(self, tried: Record, thinking: Thinking) -> Verdict:
        mark = self.mark
        made = self._moves_of(tried)
        was = self._worth(self.mark.cost)
        if made == mark.played:
            return Verdict(False, "The same as before", f"It costs {was}.")
        if (result := tried.hands[-1].result) and result.winner == mark.seat and self._missed_out:
            return Verdict(True, "You go out!", f"The first try cost {was}.")
        if made == mark.better:
            return Verdict(True, "The coach's own line!", f"It saves {was}. {self._why()}")
        judgement = brain_of(tried.game).judge(self.record.view(mark.seat), made, thinking)
        if judgement is None:
            praise = f"The coach finds no clearly better play. The first try cost {was}."
            return Verdict(True, "Better!", praise)
        headline = "Much the same"
        if judgement.cost < mark.cost * (1 - _ALIKE):
            headline = "Better, but not the best"
        elif judgement.cost > mark.cost * (1 + _ALIKE):
            headline = "Worse"
        costs = f"This costs {self._worth(judgement.cost)}, and the first try {tenths(mark.cost)}."
        return Verdict(False, headline, costs)

    def best_line(self, thinking: Thinking) -> BestLine:
        return BestLine(self.mark.better, self._why())

    @property
    def _missed_out(self) -> bool:
        """Whether the first try left the hand unfinished. Its reason speaks of that try."""
        return self.record.play(*self.mark.played).hands[-1].result is None

    def _why(self) -> str:
        return as_sentence(self.mark.reason)

    def _moves_of(self, tried: Record) -> tuple[Move, ...]:
        return tuple(move for move in tried.hands[-1].moves[self.mark.at :] if move.seat != CHANCE)

    def _worth(self, cost: float) -> str:
        return f"about {tenths(cost)} {self.record.game.score_noun(self.record.rules)}s"

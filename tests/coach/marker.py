"""A stand-in for the coach's review, which is instant and doesn't change when the bots do."""

from kcorner import coach
from kcorner.coach import Mark, Review, ledger, obvious
from kcorner.coach.obvious import Comparison, Decision
from kcorner.coach.store import Reviews


class Marker:
    """Each hand has one more mark than the hand before it."""

    def __init__(self, before_each=lambda cancelled: None):
        self.asked, self._before_each = [], before_each

    def __call__(self, record, index, seats, progress, cancelled, chart):
        self._before_each(cancelled)
        self.asked.append((record.game.KEY, index))
        kinds = ["fed a rival", "broke up a meld", "fed a rival"][: index % 3 + 1]
        return Review([Mark(0, seats[0], (), (), 3.0, "", kind) for kind in kinds], [])

    @staticmethod
    def compare(record, index, seat, marks, cancelled):
        """The obvious play makes each of the same mistakes, and one more."""
        decisions = [Decision(mark.cost, mark.cost) for mark in marks]
        return Comparison([*decisions, Decision(0, 6.0)], None)

    def stand_in(self, monkeypatch):
        """Be the coach that the statistics ask."""
        monkeypatch.setattr(coach, "review", self)
        monkeypatch.setattr(obvious, "compare", self.compare)
        monkeypatch.setattr(ledger, "Reviews", Reviews)
        return self

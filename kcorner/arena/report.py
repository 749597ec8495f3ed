"""Summing the hands that count into each bot's figures."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from itertools import combinations, pairwise
from math import ceil
from typing import NamedTuple

from kcorner.arena.contest import Contest
from kcorner.arena.intervals import Estimate, Mean
from kcorner.arena.playing import BotResult, PlayedHand
from kcorner.games.catalog import find_game

ENOUGH_ROUNDS = 30
"""With this many rounds, each whole round is one sample. In a shorter run, each deal is."""


class Times(NamedTuple):
    """The 95th percentile and the longest of a level's turns, in seconds."""

    p95: float
    max: float


class Row(NamedTuple):
    """One level's figures, as averages for one of its seats. A figure with no data is None."""

    level: str
    seats: int
    hands: int
    score: Estimate | None
    wins: Estimate | None
    session_wins: Estimate | None
    turns: float | None
    passes: float | None
    turn_seconds: Times | None
    turn_cpu_seconds: Times | None


class Difference(NamedTuple):
    """How much more `level` scores a hand than `against`, on the same deals."""

    level: str
    against: str
    score: Estimate


class Report(NamedTuple):
    """The result of a contest. The names of its fields, and theirs, are keys of `arena --json`."""

    finished: bool
    hands: int
    sessions: int  # Only those of whole rounds count.
    samples: int
    sample: str  # What one sample is: "round" or "deal".
    bots: list[Row]
    differences: list[Difference]


class _Deal(NamedTuple):
    """One deal of a round, which all of that round's sittings play."""

    round: int
    number: int


class _Totals:
    """One level's running totals."""

    def __init__(self) -> None:
        self.hands: Counter[_Deal] = Counter()
        self.scores: Counter[_Deal] = Counter()
        self.wins: Counter[_Deal] = Counter()
        self.session_wins: Counter[int] = Counter()  # By round.
        self.passes = 0
        # These have an item for every turn, so they are packed.
        self.seconds = array("f")
        self.cpu_seconds = array("f")

    def add(self, deal: _Deal, result: BotResult) -> None:
        self.hands[deal] += 1
        self.scores[deal] += result.score
        if result.won:
            self.wins[deal] += 1
        if result.won_session:
            self.session_wins[deal.round] += 1
        for turn in result.turns:
            self.seconds.append(turn.seconds)
            self.cpu_seconds.append(turn.cpu_seconds)
            if turn.passed:
                self.passes += 1


class Scoreboard:
    """Collects finished hands, and makes the report.

    With one line-up, the report has a row for each level in it. With several, as under `--each`, it
    has a row for the first bot of each.
    """

    def __init__(self, contest: Contest) -> None:
        self._contest = contest
        self._has_passes = find_game(contest.game).HAS_PASSES
        self._first_bots_only = len(contest.lineups) > 1
        self._seats = Counter(  # By level, in the order of the rows.
            level for lineup in contest.lineups for level in self._reported_levels(lineup)
        )
        self._totals: defaultdict[str, _Totals] = defaultdict(_Totals)
        self._times_played: Counter[_Deal] = Counter()
        self._finished_sessions: dict[int, int] = {}  # By round, for every round that has begun.

    def add(self, hands: list[PlayedHand]) -> None:
        """Add the hands of one sitting."""
        sitting = hands[0].sitting
        levels = self._reported_levels(self._contest.lineups[sitting.lineup])
        self._finished_sessions.setdefault(sitting.round, 0)
        if hands[-1].ends_session:
            self._finished_sessions[sitting.round] += 1
        for number, played in enumerate(hands):
            deal = _Deal(sitting.round, number)
            self._times_played[deal] += 1
            for level, result in zip(levels, played.results, strict=False):
                if result is not None:
                    self._totals[level].add(deal, result)

    def report(self) -> Report:
        """Return the figures for the hands added so far."""
        contest = self._contest
        hands = self._times_played.total()
        # A round with a session cut short would favour whoever had its better seats.
        sittings = contest.seats * len(contest.lineups)
        whole_rounds = [
            number for number, finished in self._finished_sessions.items() if finished == sittings
        ]
        return Report(
            finished=hands == contest.hands * len(contest.lineups),
            hands=hands,
            sessions=len(whole_rounds) * sittings,
            samples=len(set(map(self._sample_of, self._times_played))),
            sample="round" if self._samples_are_rounds else "deal",
            bots=[self._row(level, whole_rounds) for level in self._seats],
            differences=self._differences(),
        )

    def _reported_levels(self, lineup: tuple[str, ...]) -> tuple[str, ...]:
        return lineup[:1] if self._first_bots_only else lineup

    @property
    def _samples_are_rounds(self) -> bool:
        return len(self._finished_sessions) >= ENOUGH_ROUNDS

    def _sample_of(self, deal: _Deal) -> Hashable:
        """Return the independent sample that a deal belongs to: its round, or the deal itself."""
        return deal.round if self._samples_are_rounds else deal

    def _mean(self, sums: Counter[_Deal], hands: Counter[_Deal]) -> Mean | None:
        """Return the mean for one hand, from each deal's sum and its number of hands."""
        return Mean.of((self._sample_of(deal), sums[deal], count) for deal, count in hands.items())

    def _row(self, level: str, whole_rounds: list[int]) -> Row:
        """Return one level's figures. Sessions won are counted only in the `whole_rounds`."""
        totals = self._totals[level]
        seats = self._seats[level]
        hands = totals.hands.total()
        score = self._mean(totals.scores, totals.hands)
        wins = self._mean(totals.wins, totals.hands)
        chances_a_round = seats * self._contest.seats  # Each of its seats plays every rotation.
        session_wins = Mean.of(
            (number, totals.session_wins[number], chances_a_round) for number in whole_rounds
        )
        return Row(
            level=level,
            seats=seats,
            hands=hands,
            score=score.estimate() if score else None,
            wins=wins.proportion() if wins else None,
            session_wins=session_wins.proportion() if session_wins else None,
            turns=len(totals.seconds) / hands if hands else None,
            passes=totals.passes / hands if hands and self._has_passes else None,
            turn_seconds=_times(totals.seconds),
            turn_cpu_seconds=_times(totals.cpu_seconds),
        )

    def _differences(self) -> list[Difference]:
        """Compare every two levels, or with several line-ups, each level with the one before it."""
        scores = {}
        for level in self._seats:
            totals = self._totals[level]
            if score := self._mean(totals.scores, totals.hands):
                scores[level] = score
        if self._first_bots_only:
            pairs = [(later, earlier) for earlier, later in pairwise(scores)]
        else:
            pairs = list(combinations(scores, 2))
        return [
            Difference(level, against, scores[level].minus(scores[against]).estimate())
            for level, against in pairs
        ]


def _times(seconds: Sequence[float]) -> Times | None:
    """Return the 95th percentile and the maximum, or None if there are no times."""
    if not seconds:
        return None
    ranked = sorted(seconds)
    return Times(p95=ranked[ceil(len(ranked) * 0.95) - 1], max=ranked[-1])

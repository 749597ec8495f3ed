"""The hands that count, summed into each bot's figures."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from itertools import combinations, pairwise
from math import ceil
from typing import NamedTuple

from kcorner.arena.contest import Contest
from kcorner.arena.intervals import Estimate, Mean
from kcorner.arena.playing import Played
from kcorner.games.catalog import find_game

ENOUGH_ROUNDS = 30
"""From here on a whole round is one sample. In a shorter run, each of its deals is."""

_Deal = tuple[int, int]  # A round, and a hand's place in it.


class Times(NamedTuple):
    p95: float
    max: float


class Row(NamedTuple):
    """One level's figures, for each of its seats. A figure that nothing measures is None."""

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
    """The names of these fields, and of those within them, are the keys of `arena --json`."""

    finished: bool
    hands: int
    sessions: int
    samples: int
    sample: str
    bots: list[Row]
    differences: list[Difference]


class _Figures:
    def __init__(self) -> None:
        self.hands: Counter[_Deal] = Counter()
        self.scores: Counter[_Deal] = Counter()
        self.wins: Counter[_Deal] = Counter()
        self.session_wins: Counter[int] = Counter()
        self.passes = 0
        self.seconds = array("f")
        self.cpu_seconds = array("f")

    def mean(self, totals: Counter[_Deal], sample: Callable[[_Deal], Hashable]) -> Mean | None:
        return Mean.of((sample(deal), totals[deal], size) for deal, size in self.hands.items())


class Scoreboard:
    """One line-up has a row for each level. Several have a row each, for their first bot."""

    def __init__(self, contest: Contest) -> None:
        self._contest = contest
        self._has_passes = find_game(contest.game).HAS_PASSES
        self._ladder = len(contest.lineups) > 1
        firsts = [lineup[0] for lineup in contest.lineups]
        self._seats = Counter(firsts if self._ladder else contest.lineups[0])
        self._figures: defaultdict[str, _Figures] = defaultdict(_Figures)
        self._deals: Counter[_Deal] = Counter()
        self._sessions: Counter[int] = Counter()  # Finished, by round.

    def add(self, hands: list[Played]) -> None:
        """Take the hands of one sitting."""
        sitting = hands[0].sitting
        levels = self._contest.lineups[sitting.lineup][: 1 if self._ladder else None]
        self._sessions[sitting.round] += hands[-1].ends_session
        for number, played in enumerate(hands):
            deal = sitting.round, number
            self._deals[deal] += 1
            for level, share in zip(levels, played.shares, strict=False):
                if share is None:
                    continue
                figures = self._figures[level]
                figures.hands[deal] += 1
                figures.scores[deal] += share.score
                figures.wins[deal] += share.won
                figures.session_wins[sitting.round] += share.won_session
                figures.passes += sum(turn.passed for turn in share.turns)
                figures.seconds.extend(turn.seconds for turn in share.turns)
                figures.cpu_seconds.extend(turn.cpu_seconds for turn in share.turns)

    def report(self) -> Report:
        by_round = len(self._sessions) >= ENOUGH_ROUNDS

        def sample(deal: _Deal) -> Hashable:
            return deal[0] if by_round else deal

        # A round with a session cut short would favour whoever had its better seats.
        sittings = self._contest.seats * len(self._contest.lineups)
        whole = [number for number, ended in self._sessions.items() if ended == sittings]
        scores = {
            level: score
            for level in self._seats
            if (score := self._figures[level].mean(self._figures[level].scores, sample))
        }
        pairs = (
            [pair[::-1] for pair in pairwise(scores)] if self._ladder else combinations(scores, 2)
        )
        return Report(
            self._deals.total() == self._contest.hands * len(self._contest.lineups),
            self._deals.total(),
            len(whole) * sittings,
            len(set(map(sample, self._deals))),
            "round" if by_round else "deal",
            [self._row(level, scores.get(level), sample, whole) for level in self._seats],
            [Difference(a, b, scores[a].less(scores[b]).estimate()) for a, b in pairs],
        )

    def _row(
        self, level: str, score: Mean | None, sample: Callable[[_Deal], Hashable], whole: list[int]
    ) -> Row:
        figures = self._figures[level]
        seats = self._seats[level]
        hands = figures.hands.total()
        wins = figures.mean(figures.wins, sample)
        tries = seats * self._contest.seats
        sessions = Mean.of((number, figures.session_wins[number], tries) for number in whole)
        return Row(
            level,
            seats,
            hands,
            score.estimate() if score else None,
            wins.share() if wins else None,
            sessions.share() if sessions else None,
            len(figures.seconds) / hands if hands else None,
            figures.passes / hands if hands and self._has_passes else None,
            _times(figures.seconds),
            _times(figures.cpu_seconds),
        )


def _times(seconds: Sequence[float]) -> Times | None:
    ranked = sorted(seconds)
    return Times(ranked[ceil(len(ranked) * 0.95) - 1], ranked[-1]) if ranked else None

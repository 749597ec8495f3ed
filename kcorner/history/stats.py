"""How the person has done, beside what luck alone would give."""

from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from itertools import accumulate, groupby
from typing import NamedTuple, Protocol, TypeVar

from kcorner.history.summary import Summary
from kcorner.storage.saves import collector_paused

FORM_POINTS = 60
FORM_WINDOW = 20
"""The fewest hands that a point of the form covers, once that many have been played."""


class Tally(NamedTuple):
    """`expected` is how many of those played an equal player would win."""

    played: int = 0
    won: int = 0
    expected: float = 0

    @property
    def share(self) -> float:
        return self.won / self.played if self.played else 0

    @property
    def luck(self) -> float:
        return self.expected / self.played if self.played else 0


class Group(NamedTuple):
    label: str
    hands: Tally
    sessions: Tally


class Streak(NamedTuple):
    """Wins in a row."""

    current: int
    best: int


class FormPoint(NamedTuple):
    """The share won of the hands leading up to the person's `hand`th, and luck's share of them."""

    hand: int
    when: datetime
    share: float
    luck: float


class _AtAHand(Protocol):
    @property
    def hand(self) -> int: ...


_Point = TypeVar("_Point", bound=_AtAHand)


class Statistics(NamedTuple):
    overall: Group
    by_game: tuple[Group, ...]
    by_rules: tuple[Group, ...]
    by_level: tuple[Group, ...]
    hand_streak: Streak
    session_streak: Streak
    form: tuple[FormPoint, ...]  # Oldest first.
    form_window: int


class _Trials(NamedTuple):
    """A session's hands and its ending, each as whether it was won and its chance by luck."""

    summary: Summary
    hands: list[tuple[bool, float]]
    ending: list[tuple[bool, float]]


def counted(summaries: Iterable[Summary]) -> list[Summary]:
    """Oldest first. Of a game and its recovered copies, only the one that got furthest."""
    furthest: dict[str, Summary] = {}
    for summary in reversed(list(summaries)):
        if summary.practice or summary.daily or summary.state == "damaged":
            continue
        family = summary.recovered_from or summary.id
        if family not in furthest or summary.played >= furthest[family].played:
            furthest[family] = summary
    return sorted(furthest.values(), key=lambda summary: summary.when.timestamp())


def _trials(summary: Summary) -> _Trials:
    you = summary.you
    winners = summary.winners
    hands = [
        (result.winner == you, (result.winner is not None) / len(result.seats))
        for result in summary.results
        if you in result.seats
    ]
    ending = [(you in winners, len(winners) / len(summary.names))] if winners else []
    return _Trials(summary, hands, ending)


def _tally(trials: Sequence[tuple[bool, float]]) -> Tally:
    return Tally(len(trials), sum(won for won, _ in trials), sum(luck for _, luck in trials))


def _group(label: str, played: Sequence[_Trials]) -> Group:
    hands = [hand for trials in played for hand in trials.hands]
    return Group(label, _tally(hands), _tally([end for trials in played for end in trials.ending]))


def _groups(played: Sequence[_Trials], label: Callable[[Summary], str]) -> tuple[Group, ...]:
    """The most played first."""
    members: dict[str, list[_Trials]] = {}
    for trials in played:
        members.setdefault(label(trials.summary), []).append(trials)
    groups = [_group(name, found) for name, found in members.items()]
    return tuple(sorted(groups, key=lambda group: (-group.hands.played, group.label)))


def _streak(wins: Iterable[bool]) -> Streak:
    runs = [len(list(run)) * won for won, run in groupby(wins)] or [0]
    return Streak(runs[-1], max(runs))


def _step(hands: int) -> int:
    return -(-hands // FORM_POINTS) or 1


def stretches(hands: int, window: int) -> list[tuple[int, int]]:
    """Where the hands start and end for each point of a moving mean. The last ends with them."""
    return [(max(0, end - window), end) for end in reversed(range(hands, 0, -_step(hands)))]


def settled(points: Sequence[_Point], window: int) -> Sequence[_Point]:
    """For a chart. A mean of only a few hands swings so wildly that it would flatten the rest."""
    later = [point for point in points if point.hand >= window // 2]
    return later if len(later) > 1 else points


def _form(played: Sequence[_Trials]) -> tuple[tuple[FormPoint, ...], int]:
    times = [trials.summary.when for trials in played for _ in trials.hands]
    wins = [0, *accumulate(int(won) for trials in played for won, _ in trials.hands)]
    luck = [0, *accumulate(chance for trials in played for _, chance in trials.hands)]
    window = max(FORM_WINDOW, 3 * _step(len(times)))
    points = []
    for start, end in stretches(len(times), window):
        share, by_luck = ((sums[end] - sums[start]) / (end - start) for sums in (wins, luck))
        points.append(FormPoint(end, times[end - 1], share, by_luck))
    return tuple(points), window


@collector_paused()
def statistics(summaries: Iterable[Summary]) -> Statistics:
    """For the first person at each table. Practice games and damaged files are left out."""
    played = [trials for trials in map(_trials, counted(summaries)) if trials.hands]
    return Statistics(
        _group("all", played),
        _groups(played, lambda summary: summary.game),
        _groups(played, lambda summary: f"{summary.game} {summary.preset}"),
        _groups(played, lambda summary: summary.opponents),
        _streak(won for trials in played for won, _ in trials.hands),
        _streak(won for trials in played for won, _ in trials.ending),
        *_form(played),
    )

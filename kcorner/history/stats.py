"""How often the player has won, beside how often luck alone would have them win."""

from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from functools import cache
from itertools import accumulate
from math import ceil
from typing import NamedTuple, Protocol, TypeVar

from kcorner.history.summary import Summary
from kcorner.storage.saves import collector_paused

FORM_POINTS = 60
"""The most points on a chart of the form, which is the share of recent hands that were won."""
FORM_WINDOW = 20
"""The fewest hands that a point of the form covers, once that many have been played."""


class Tally(NamedTuple):
    """A count of hands or sessions. `expected` is how many of them an equal player would win."""

    played: int = 0
    won: int = 0
    expected: float = 0

    @property
    def share(self) -> float:
        """The share that was won, from 0 to 1."""
        return self.won / self.played if self.played else 0

    @property
    def luck(self) -> float:
        """The share that an equal player would win."""
        return self.expected / self.played if self.played else 0


class Group(NamedTuple):
    """One row of the statistics: the results in the sessions that share a label."""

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


class _ChartPoint(Protocol):
    """A point of any chart that runs along the player's hands."""

    @property
    def hand(self) -> int: ...


_Point = TypeVar("_Point", bound=_ChartPoint)


class Statistics(NamedTuple):
    """The player's results over all the sessions that count."""

    overall: Group
    by_game: tuple[Group, ...]
    by_rules: tuple[Group, ...]
    by_level: tuple[Group, ...]
    hand_streak: Streak
    session_streak: Streak
    form: tuple[FormPoint, ...]  # Oldest first.
    form_window: int  # How many hands each point of the form covers.


class _Trial(NamedTuple):
    """One hand or session: whether the player won it, and an equal player's chance of that."""

    won: bool
    chance: float


_shared_trial = cache(_Trial)  # There are few distinct trials, and making one is slow.


class _Played(NamedTuple):
    """The player's results in one session."""

    summary: Summary
    hands: list[_Trial]
    ending: _Trial | None  # None while the session is unfinished.


def counted(summaries: Iterable[Summary]) -> list[Summary]:
    """Return the sessions that count for statistics, oldest first.

    Practice games, daily deals, the ladder's matches and damaged files don't. Of a game and its
    recovered or rescued copies, only the one that got furthest does.
    """
    furthest: dict[str, Summary] = {}
    for summary in reversed(list(summaries)):
        if summary.practice or summary.daily or summary.ladder or summary.state == "damaged":
            continue
        original_id = summary.recovered_from or summary.id
        if original_id not in furthest or summary.played >= furthest[original_id].played:
            furthest[original_id] = summary
    return sorted(furthest.values(), key=lambda summary: summary.when.timestamp())


def _played(summary: Summary) -> _Played:
    """Return the player's results. What a bot helped to win is played, but not won."""
    you = summary.you
    hands = []
    for result in summary.results:
        if you in result.seats:
            chance = 0.0 if result.winner is None else 1 / len(result.seats)
            won = result.winner == you and you not in result.stand_ins
            hands.append(_shared_trial(won, chance))
    ending = None
    if summary.winners:
        won = you in summary.winners and not summary.had_stand_in(you)
        sharing = len(summary.winners) if summary.given_up_by is None else 1
        ending = _Trial(won, sharing / len(summary.names))
    return _Played(summary, hands, ending)


def _all_hands(sessions: Sequence[_Played]) -> list[_Trial]:
    return [hand for session in sessions for hand in session.hands]


def _all_endings(sessions: Sequence[_Played]) -> list[_Trial]:
    return [session.ending for session in sessions if session.ending]


def _tally(trials: Sequence[_Trial]) -> Tally:
    wins = [trial.won for trial in trials].count(True)
    return Tally(len(trials), wins, sum([trial.chance for trial in trials]))


def _group(label: str, sessions: Sequence[_Played]) -> Group:
    return Group(label, _tally(_all_hands(sessions)), _tally(_all_endings(sessions)))


def _groups(sessions: Sequence[_Played], label_of: Callable[[Summary], str]) -> tuple[Group, ...]:
    """Return a group for each label that the sessions have, the one with most hands first."""
    by_label: dict[str, list[_Played]] = {}
    for session in sessions:
        by_label.setdefault(label_of(session.summary), []).append(session)
    groups = [_group(label, members) for label, members in by_label.items()]
    return tuple(sorted(groups, key=lambda group: (-group.hands.played, group.label)))


def _streak(trials: Iterable[_Trial]) -> Streak:
    current = 0
    best = 0
    for trial in trials:
        if trial.won:
            current += 1
            best = max(best, current)
        else:
            current = 0
    return Streak(current, best)


def _hands_between_points(hands: int) -> int:
    return max(1, ceil(hands / FORM_POINTS))


def moving_windows(hands: int, window: int) -> list[tuple[int, int]]:
    """Return the start and end of a slice of the hands for each point of a moving mean.

    The slices are evenly spaced, at most `window` long, and the last ends with the last hand.
    """
    ends = reversed(range(hands, 0, -_hands_between_points(hands)))
    return [(max(0, end - window), end) for end in ends]


def chartable(points: Sequence[_Point], window: int) -> Sequence[_Point]:
    """Return the points worth charting: those over half a window or more, if two or more are.

    A mean of only a few hands swings so wildly that it would flatten the rest of the chart.
    """
    later = [point for point in points if point.hand >= window // 2]
    return later if len(later) > 1 else points


def _form(sessions: Sequence[_Played], window: int) -> tuple[FormPoint, ...]:
    """Return the moving share of hands won, over `window` hands at each point."""
    hands = _all_hands(sessions)
    times = []
    for session in sessions:
        times += [session.summary.when] * len(session.hands)
    wins_so_far = [0, *accumulate(int(hand.won) for hand in hands)]
    luck_so_far = [0, *accumulate(hand.chance for hand in hands)]
    points = []
    for start, end in moving_windows(len(hands), window):
        share = (wins_so_far[end] - wins_so_far[start]) / (end - start)
        luck = (luck_so_far[end] - luck_so_far[start]) / (end - start)
        points.append(FormPoint(end, times[end - 1], share, luck))
    return tuple(points)


@collector_paused()
def statistics(summaries: Iterable[Summary]) -> Statistics:
    """Return the statistics of the player's own seat, in the sessions that are `counted`."""
    sessions = [_played(summary) for summary in counted(summaries)]
    sessions = [session for session in sessions if session.hands or session.ending]
    hands = _all_hands(sessions)
    # A window spans at least three points, which keeps the line smooth.
    form_window = max(FORM_WINDOW, 3 * _hands_between_points(len(hands)))
    return Statistics(
        overall=_group("all", sessions),
        by_game=_groups(sessions, lambda summary: summary.game),
        by_rules=_groups(sessions, lambda summary: f"{summary.game} {summary.preset}"),
        by_level=_groups(sessions, lambda summary: summary.opponents),
        hand_streak=_streak(hands),
        session_streak=_streak(_all_endings(sessions)),
        form=_form(sessions, form_window),
        form_window=form_window,
    )

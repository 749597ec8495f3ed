"""Each person's record against every other person, and against each level of bot.

A hand or a session counts once for each opponent, however many seats that opponent has. It is won
by beating all of those seats, lost if any of them did better, and otherwise tied.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import permutations
from typing import NamedTuple

from kcorner.core.record import HUMAN
from kcorner.history.stats import counted
from kcorner.history.summary import Summary


class Score(NamedTuple):
    won: int
    lost: int
    tied: int


class HeadToHead(NamedTuple):
    """`opponent` is a name, or the level of a `bot`. `outcomes` are the hands', oldest first."""

    person: str
    opponent: str
    bot: bool
    hands: Score
    sessions: Score
    outcomes: tuple[int, ...]  # 1 for a win, -1 for a loss and 0 for a tie.

    @property
    def against(self) -> str:
        return f"{self.opponent} bots" if self.bot else self.opponent


class _Side(NamedTuple):
    """All the seats that have one person's name, or all the bots of one level."""

    name: str
    bot: bool


def _sides(summary: Summary) -> dict[_Side, list[int]]:
    """The seats of each side."""
    sides: dict[_Side, list[int]] = {}
    for seat, level in enumerate(summary.levels):
        if level == HUMAN:
            side = _Side(summary.names[seat].casefold(), bot=False)
        else:
            side = _Side(level, bot=True)
        sides.setdefault(side, []).append(seat)
    return sides


def _score(outcomes: list[int]) -> Score:
    return Score(*map(outcomes.count, (1, -1, 0)))


def _hands(summary: Summary, ours: Sequence[int], theirs: Sequence[int]) -> Iterator[int]:
    """The outcome of each hand that both sides were dealt into, by each side's best score."""
    sign = -1 if summary.lowest_wins else 1
    for hand in summary.results:
        our_scores = [sign * hand.scores[seat] for seat in ours if seat in hand.seats]
        their_scores = [sign * hand.scores[seat] for seat in theirs if seat in hand.seats]
        if our_scores and their_scores:
            our_best = max(our_scores)
            their_best = max(their_scores)
            yield (our_best > their_best) - (our_best < their_best)


def _ending(summary: Summary, ours: Sequence[int], theirs: Sequence[int]) -> int:
    """Whoever won comes first, then whoever lasted longer before a knockout, then the totals."""

    def place(seat: int) -> tuple[bool, int, int]:
        lasted = sum(seat in hand.seats for hand in summary.results)
        total = summary.totals[seat]
        return seat in summary.winners, lasted, -total if summary.lowest_wins else total

    our_best = max(map(place, ours))
    their_best = max(map(place, theirs))
    return (our_best > their_best) - (our_best < their_best)


def head_to_heads(summaries: Iterable[Summary]) -> list[HeadToHead]:
    """By person, whoever has played most first, and then likewise by opponent.

    A person is a name, whatever its case, and is shown as it was last written.
    """
    meetings: dict[tuple[_Side, _Side], tuple[list[int], list[int]]] = {}
    spelling: dict[str, str] = {}
    for summary in counted(summaries):
        sides = _sides(summary)
        for side, seats in sides.items():
            if not side.bot:
                spelling[side.name] = summary.names[seats[-1]]
        for person, opponent in permutations(sides, 2):
            if person.bot:
                continue
            hands, endings = meetings.setdefault((person, opponent), ([], []))
            hands += _hands(summary, sides[person], sides[opponent])
            if summary.winners:
                endings.append(_ending(summary, sides[person], sides[opponent]))
    found = [
        HeadToHead(
            spelling[person.name],
            opponent.name if opponent.bot else spelling[opponent.name],
            opponent.bot,
            _score(hands),
            _score(endings),
            tuple(hands),
        )
        for (person, opponent), (hands, endings) in meetings.items()
        if hands
    ]
    played = dict.fromkeys(spelling.values(), 0)
    for each in found:
        played[each.person] += len(each.outcomes)
    return sorted(found, key=lambda h: (-played[h.person], h.person, -len(h.outcomes), h.opponent))

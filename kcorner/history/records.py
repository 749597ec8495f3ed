"""Each person's record against every other person, and against each level of bot.

Two seats *meet* in every hand that both are dealt into, and the better score wins that meeting.
So a hand against three bots of one level is three meetings with that level.
"""

from collections.abc import Iterable, Iterator
from itertools import permutations
from typing import NamedTuple

from kcorner.history.stats import counted
from kcorner.history.summary import Summary
from kcorner.record import HUMAN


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


def _score(outcomes: list[int]) -> Score:
    return Score(*map(outcomes.count, (1, -1, 0)))


def _hands(summary: Summary, seat: int, other: int) -> Iterator[int]:
    for scores, _, seats in summary.results:
        if seat in seats and other in seats:
            higher = (scores[seat] > scores[other]) - (scores[seat] < scores[other])
            yield -higher if summary.lowest_wins else higher


def _ending(summary: Summary, seat: int, other: int) -> int:
    """Whoever won comes first, then whoever lasted longer before a knockout, then the totals."""

    def place(seat: int) -> tuple[bool, int, int]:
        lasted, total = sum(seat in hand.seats for hand in summary.results), summary.totals[seat]
        return seat in summary.winners, lasted, -total if summary.lowest_wins else total

    mine, theirs = place(seat), place(other)
    return (mine > theirs) - (mine < theirs)


def head_to_heads(summaries: Iterable[Summary]) -> list[HeadToHead]:
    """By person, whoever has played most first, and then likewise by opponent.

    A person is a name, whatever its case, and is shown as it was last written.
    """
    meetings: dict[tuple[str, str, bool], tuple[list[int], list[int]]] = {}
    spelling: dict[str, str] = {}
    for summary in counted(summaries):
        people = {
            seat: name.casefold()
            for seat, name in enumerate(summary.names)
            if summary.levels[seat] == HUMAN
        }
        spelling |= {person: summary.names[seat] for seat, person in people.items()}
        for seat, other in permutations(range(len(summary.names)), 2):
            if seat in people and people[seat] != people.get(other):
                pair = people[seat], people.get(other, summary.levels[other]), other not in people
                hands, endings = meetings.setdefault(pair, ([], []))
                hands += _hands(summary, seat, other)
                if summary.winners:
                    endings.append(_ending(summary, seat, other))
    found = [
        HeadToHead(
            spelling[person],
            opponent if bot else spelling[opponent],
            bot,
            _score(hands),
            _score(endings),
            tuple(hands),
        )
        for (person, opponent, bot), (hands, endings) in meetings.items()
        if hands
    ]
    played = dict.fromkeys(spelling.values(), 0)
    for each in found:
        played[each.person] += len(each.outcomes)
    return sorted(found, key=lambda h: (-played[h.person], h.person, -len(h.outcomes), h.opponent))

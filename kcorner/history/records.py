"""Each person's record against every other person, and against each level of bot.

A hand or a session counts once for each opponent, however many seats that opponent has. It is won
by beating all of those seats, lost if any of them did better, and otherwise tied. What a bot
won in a person's place is a tie for them.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import permutations
from typing import NamedTuple

from kcorner.core.record import HUMAN
from kcorner.history.stats import counted
from kcorner.history.summary import Summary

_WIN = 1
_LOSS = -1
_TIE = 0


class Score(NamedTuple):
    """How many hands or sessions a person won, lost and tied against one opponent."""

    won: int
    lost: int
    tied: int


class HeadToHead(NamedTuple):
    """One person's record against an `opponent`: a person's name or, if `bot`, a level of bot."""

    person: str
    opponent: str
    bot: bool
    hands: Score
    sessions: Score
    outcomes: tuple[int, ...]  # Of each hand, oldest first: 1 won, -1 lost and 0 tied.

    @property
    def against(self) -> str:
        """The opponent as it is shown, such as "Ann" or "hard bots"."""
        return f"{self.opponent} bots" if self.bot else self.opponent


class _Side(NamedTuple):
    """All the seats that have one person's name, or all the bots of one level."""

    name: str
    bot: bool


class _Outcomes(NamedTuple):
    """The wins, losses and ties of one side against another, oldest first."""

    hands: list[int]
    sessions: list[int]


def _sides(summary: Summary) -> dict[_Side, list[int]]:
    """Return the seats of each side in a session."""
    sides: dict[_Side, list[int]] = {}
    for seat, level in enumerate(summary.levels):
        if level == HUMAN:
            side = _Side(summary.names[seat].casefold(), bot=False)
        else:
            side = _Side(level, bot=True)
        sides.setdefault(side, []).append(seat)
    return sides


def _score(outcomes: list[int]) -> Score:
    return Score(outcomes.count(_WIN), outcomes.count(_LOSS), outcomes.count(_TIE))


def _outcome(won: bool, lost: bool) -> int:
    if won:
        return _WIN
    return _LOSS if lost else _TIE


def _hand_outcomes(summary: Summary, ours: Sequence[int], theirs: Sequence[int]) -> Iterator[int]:
    """Yield the outcome of each hand that both sides' seats were in, by each side's best score."""
    sign = -1 if summary.lowest_wins else 1
    for hand in summary.results:
        our_scores = [sign * hand.scores[seat] for seat in ours if seat in hand.seats]
        their_scores = [sign * hand.scores[seat] for seat in theirs if seat in hand.seats]
        if our_scores and their_scores:
            our_best = max(our_scores)
            their_best = max(their_scores)
            unaided = not any(seat in hand.stand_ins for seat in ours)
            yield _outcome(won=unaided and our_best > their_best, lost=our_best < their_best)


def _session_outcome(summary: Summary, ours: Sequence[int], theirs: Sequence[int]) -> int:
    """Return the outcome of a finished session, by the best placed of each side's seats."""
    our_best = max(map(summary.placing, ours))
    their_best = max(map(summary.placing, theirs))
    unaided = not any(map(summary.had_stand_in, ours))
    return _outcome(won=unaided and our_best > their_best, lost=our_best < their_best)


def _outcomes_by_pair(summaries: Iterable[Summary]) -> dict[tuple[_Side, _Side], _Outcomes]:
    """Return the outcomes for each person against each opponent that they have sat with."""
    by_pair: dict[tuple[_Side, _Side], _Outcomes] = {}
    for summary in summaries:
        seats = _sides(summary)
        for person, opponent in permutations(seats, 2):
            if person.bot:
                continue
            outcomes = by_pair.setdefault((person, opponent), _Outcomes([], []))
            outcomes.hands.extend(_hand_outcomes(summary, seats[person], seats[opponent]))
            if summary.winners:
                outcomes.sessions.append(_session_outcome(summary, seats[person], seats[opponent]))
    return by_pair


def _last_spellings(summaries: Iterable[Summary]) -> dict[str, str]:
    """Return each person's name as it was last written, by that name without its case."""
    spellings = {}
    for summary in summaries:
        for name, level in zip(summary.names, summary.levels, strict=True):
            if level == HUMAN:
                spellings[name.casefold()] = name
    return spellings


def others_have_played(summaries: Iterable[Summary]) -> bool:
    """Return whether any person but the player has a finished hand that counts."""
    return any(
        level == HUMAN and seat != summary.you
        for summary in counted(summaries)
        if summary.results
        for seat, level in enumerate(summary.levels)
    )


def head_to_heads(summaries: Iterable[Summary]) -> list[HeadToHead]:
    """Return every record: by person, whoever has played most first, then likewise by opponent.

    A person is a name, whatever its case, and is shown as it was last written.
    """
    sessions = counted(summaries)
    spellings = _last_spellings(sessions)
    records = []
    hands_played: Counter[str] = Counter()
    for (person, opponent), outcomes in _outcomes_by_pair(sessions).items():
        if not outcomes.hands:
            continue
        record = HeadToHead(
            person=spellings[person.name],
            opponent=opponent.name if opponent.bot else spellings[opponent.name],
            bot=opponent.bot,
            hands=_score(outcomes.hands),
            sessions=_score(outcomes.sessions),
            outcomes=tuple(outcomes.hands),
        )
        records.append(record)
        hands_played[record.person] += len(record.outcomes)

    def order(record: HeadToHead) -> tuple[int, str, int, str]:
        return -hands_played[record.person], record.person, -len(record.outcomes), record.opponent

    return sorted(records, key=order)

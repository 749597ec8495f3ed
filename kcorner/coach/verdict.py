"""The verdict on a session: the level it was played like, luck and play, and its notable turns."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from math import fsum
from statistics import fmean
from typing import NamedTuple

from kcorner.coach.obvious import Decision, Find
from kcorner.coach.reviews import Mark
from kcorner.coach.scale import played_like
from kcorner.coach.store import Findings, Reviews
from kcorner.core.record import Hand, Record

COSTLIEST = 3
"""How many of a session's mistakes a verdict lists."""

Step = Callable[[Callable[[], bool] | None], object]
"""A piece of a review, which is given a test for cancellation. It is quick if it has been done."""


class Split(NamedTuple):
    """A seat's `result` in some `hands`, and the part of it that was `play`, in the game's score.

    Both are higher for better, even where the lowest total wins.
    """

    hands: int
    result: float
    play: float

    @property
    def luck(self) -> float:
        return self.result - self.play


class SessionVerdict(NamedTuple):
    """The verdict on one seat. Each turn comes with the index of its hand.

    `split` is None until the rivals have been judged too, or if a stand-in moved in every hand.
    """

    seat: int
    hands: int  # Leaving out any that a stand-in played whole.
    decisions: int  # Those that mattered.
    played_like: str | None  # None with too few decisions.
    cost: float
    obvious_cost: float
    split: Split | None
    best: tuple[int, Find] | None
    costliest: list[tuple[int, Mark]]

    @property
    def cost_per_hand(self) -> float:
        return self.cost / self.hands if self.hands else 0.0

    @property
    def obvious_cost_per_hand(self) -> float:
        return self.obvious_cost / self.hands if self.hands else 0.0


def seats_to_judge(record: Record) -> tuple[int, ...]:
    """Return the people's seats, or every seat if all are bots."""
    return record.humans or tuple(range(len(record.players)))


def _dealt_in(hand: Hand) -> tuple[int, ...]:
    return hand.game.dealt_in(hand.rules, hand.standing)


def _hands_of(record: Record, seat: int) -> list[int]:
    """Return the index of each finished hand that the seat was dealt into."""
    return [index for index, hand in enumerate(record.finished_hands) if seat in _dealt_in(hand)]


def _played_by_stand_in(hand: Hand, seat: int) -> bool:
    """Return whether a bot made all of a person's moves in a hand."""
    moves = {at for at, move in enumerate(hand.moves) if move.seat == seat}
    return bool(moves) and moves <= hand.stand_in_moves


def own_steps(reviews: Reviews, seats: Sequence[int], first_hand: int = 0) -> Iterator[Step]:
    """Yield the work that gives those seats their verdicts, but for luck and play."""
    for seat in seats:
        for index in _hands_of(reviews.record, seat):
            if index >= first_hand:
                yield partial(reviews.compare, index, seat)


def rivals_steps(reviews: Reviews, seats: Sequence[int], first_hand: int = 0) -> Iterator[Step]:
    """Yield the work that tells those seats' luck from their play, which is judging the others."""
    for index, hand in enumerate(reviews.record.finished_hands):
        dealt_in = _dealt_in(hand)
        if index >= first_hand and any(seat in dealt_in for seat in seats):
            for rival in dealt_in:
                if rival not in seats:
                    yield partial(reviews.judge, index, [rival])


def lead(scores: Sequence[int], seat: int, rivals: Sequence[int], lowest_wins: bool) -> float:
    """Return a seat's result in a hand, as the coach counts costs: its lead over the average rival.

    Scores that add up to nothing, as chips won and lost do, are a lead already.
    """
    par = fmean(scores[rival] for rival in rivals) if sum(scores) else 0.0
    return par - scores[seat] if lowest_wins else scores[seat] - par


def _split_of_hand(hand: Hand, seat: int, found: Findings) -> Split | None:
    """Return a hand's result and play, or None if some rival is still to be judged.

    What a mistake loses is shared among the other seats. So a seat gains from play what its
    average rival's mistakes cost, less what its own did.
    """
    assert hand.result
    dealt_in = _dealt_in(hand)
    if any(each not in found.marks for each in dealt_in):
        return None
    costs = {each: fsum(mark.cost for mark in found.marks[each]) for each in dealt_in}
    rivals = [each for each in dealt_in if each != seat]
    result = lead(hand.result.scores, seat, rivals, hand.game.lowest_wins(hand.rules))
    return Split(1, result, fmean(costs[rival] for rival in rivals) - costs[seat])


def _total(splits: Sequence[Split | None]) -> Split | None:
    known = [split for split in splits if split]
    if not known or len(known) < len(splits):
        return None
    result = fsum(split.result for split in known)
    return Split(len(known), result, fsum(split.play for split in known))


def verdict_on(
    reviews: Reviews,
    seat: int,
    cancelled: Callable[[], bool] | None = None,
    most_marks: int | None = COSTLIEST,
) -> SessionVerdict:
    """Return the verdict on a seat's finished hands, doing any of its `own_steps` that are left.

    It lists the `most_marks` costliest mistakes, or all for None.
    Only one hand's findings are held at a time, since a session may have thousands.
    """
    record = reviews.record
    indexes = _hands_of(record, seat)
    decisions: list[Decision] = []
    splits = []
    best: tuple[int, Find] | None = None
    costliest: list[tuple[int, Mark]] = []
    for index in indexes:
        hand = record.hands[index]
        found = reviews.compare(index, seat, cancelled)
        comparison = found.comparisons[seat]
        decisions += comparison.decisions
        if comparison.best and (best is None or comparison.best.gain > best[1].gain):
            best = index, comparison.best
        costliest += [(index, mark) for mark in found.marks[seat]]
        costliest = sorted(costliest, key=lambda turn: -turn[1].cost)[:most_marks]
        if not hand.had_stand_in(seat):
            splits.append(_split_of_hand(hand, seat, found))
    return SessionVerdict(
        seat=seat,
        hands=sum(1 for index in indexes if not _played_by_stand_in(record.hands[index], seat)),
        decisions=len(decisions),
        played_like=played_like(record.game.KEY, decisions),
        cost=fsum(decision.cost for decision in decisions),
        obvious_cost=fsum(decision.obvious_cost for decision in decisions),
        split=_total(splits),
        best=best,
        costliest=costliest,
    )

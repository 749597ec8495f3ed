"""Which sitting to play next, and which hands count, whatever order they come back in.

A round shares the hands still wanted evenly between its rotations. Where sessions have no fixed
length, that share is known only once the earlier rounds are complete. So a sitting is given an
upper bound, and any hands beyond its share are dropped when its round is *settled*. Rounds are
settled in order, which is why the result doesn't depend on the number of workers.
"""

from collections.abc import Callable, Iterator
from itertools import product

from kcorner.arena.contest import Contest, Sitting, Task
from kcorner.arena.playing import PlayedHand


class Schedule:
    """Hands out a contest's tasks, and takes in their hands.

    `on_counted` is given the hands of each sitting, once it is certain that they count.
    """

    def __init__(self, contest: Contest, on_counted: Callable[[list[PlayedHand]], None]) -> None:
        record = contest.record()
        self._contest = contest
        self._on_counted = on_counted
        self._session_length = record.game.session_length(record.rules)  # None if it isn't fixed.
        # By line-up, the hands that are still wanted after the settled rounds.
        self._wanted = [contest.hands] * len(contest.lineups)
        self._first_unsettled = 0
        self._unsettled: dict[Sitting, list[PlayedHand]] = {}  # Those begun, with their hands.

    @property
    def finished(self) -> bool:
        return not any(self._wanted)

    @property
    def progress(self) -> tuple[int, int]:
        """The number of hands played so far, and the number in all."""
        total = self._contest.hands * len(self._contest.lineups)
        left = self._wanted.copy()
        for sitting, hands in self._unsettled.items():
            left[sitting.lineup] -= len(hands)
        return total - sum(max(0, count) for count in left), total

    def tasks(self) -> Iterator[Task]:
        """Yield the tasks in order. Each limit uses all the hands added by the time it is taken."""
        number = 0
        while not self.finished:
            number = max(number, self._first_unsettled)
            if not any(self._limit(sitting) for sitting in self._sittings(number)):
                return
            for sitting in self._sittings(number):
                if number < self._first_unsettled:  # The round was settled since the last task.
                    break
                if limit := self._limit(sitting):
                    self._unsettled[sitting] = []
                    yield Task(sitting, limit)
            number += 1

    def add(self, played: PlayedHand) -> None:
        """Take in a finished hand, and settle every round that it completes."""
        if played.sitting not in self._unsettled:  # Its round was settled without it.
            return
        self._unsettled[played.sitting].append(played)
        if played.sitting.round > self._first_unsettled:
            return
        while not self.finished:
            sittings = self._sittings(self._first_unsettled)
            if not all(map(self._is_complete, sittings)):
                return
            # Counting a sitting changes the limits, so they are all taken first.
            limits = {sitting: self._limit(sitting) for sitting in sittings}
            for sitting, limit in limits.items():
                self._count(self._unsettled.pop(sitting, [])[:limit])
            self._first_unsettled += 1

    def stop(self) -> None:
        """End early, and count the deals that every rotation has played.

        If that would leave nothing at all, count whatever hands there are.
        """
        rounds = {sitting.round for sitting in self._unsettled}
        common_deals = {number: self._deals_played_by_all(number) for number in rounds}
        has_common_deals = self._first_unsettled > 0 or any(common_deals.values())
        for sitting, hands in sorted(self._unsettled.items()):
            if has_common_deals:
                hands = hands[: common_deals[sitting.round]]
            self._count(hands[: self._wanted[sitting.lineup]])
        self._unsettled.clear()

    def _count(self, hands: list[PlayedHand]) -> None:
        """Pass on the hands of one sitting as final."""
        if hands:
            self._wanted[hands[0].sitting.lineup] -= len(hands)
            self._on_counted(hands)

    def _sittings(self, number: int) -> list[Sitting]:
        """Return all the sittings of a round."""
        pairs = product(range(len(self._contest.lineups)), range(self._contest.seats))
        return [Sitting(number, lineup, rotation) for lineup, rotation in pairs]

    def _limit(self, sitting: Sitting) -> int:
        """Return the most hands of a sitting that can count.

        That is exact in the first unsettled round, and an upper bound in later ones.
        """
        wanted = self._wanted[sitting.lineup]
        for number in range(self._first_unsettled, sitting.round):
            earlier = [other for other in self._sittings(number) if other.lineup == sitting.lineup]
            wanted -= sum(
                min(self._least_length(other), self._share(other, wanted)) for other in earlier
            )
        return self._share(sitting, wanted)

    def _least_length(self, sitting: Sitting) -> int:
        """Return the fewest hands that the sitting's whole session can have."""
        return self._session_length or len(self._unsettled.get(sitting, ()))

    def _share(self, sitting: Sitting, wanted: int) -> int:
        """Return the sitting's share of `wanted` hands. The first rotations get any left over."""
        share, left_over = divmod(wanted, self._contest.seats)
        return share + 1 if sitting.rotation < left_over else share

    def _is_complete(self, sitting: Sitting) -> bool:
        """Return whether the sitting has played every hand that can count."""
        hands = self._unsettled.get(sitting, [])
        return _has_ended(hands) or len(hands) >= self._limit(sitting)

    def _deals_played_by_all(self, number: int) -> int:
        """Count the deals of a round that each of its sessions has played, or has ended before."""
        sessions = [self._unsettled.get(sitting, []) for sitting in self._sittings(number)]
        in_progress = [hands for hands in sessions if not _has_ended(hands)]
        if in_progress:
            return min(map(len, in_progress))
        return max(map(len, sessions))


def _has_ended(hands: list[PlayedHand]) -> bool:
    """Return whether these hands make up a whole session."""
    return bool(hands) and hands[-1].ends_session

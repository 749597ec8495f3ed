"""Which sitting to play next, and which hands count, whatever order they come back in.

A round shares the hands still wanted evenly between its rotations. Where sessions have no fixed
length, that share is known only once the earlier rounds are in. So a sitting is given an upper
bound, and cut down when its round is settled.
"""

from collections.abc import Callable, Iterator
from itertools import product

from kcorner.arena.contest import Contest, Sitting, Task
from kcorner.arena.playing import Played

OnCounted = Callable[[list[Played]], None]
"""Takes the hands of one sitting, once it is certain that they count."""


class Schedule:
    def __init__(self, contest: Contest, on_counted: OnCounted) -> None:
        record = contest.record()
        self._contest = contest
        self._on_counted = on_counted
        self._length = record.game.length(record.rules)
        self._wanted = [contest.hands] * len(contest.lineups)  # After the settled rounds.
        self._round = 0  # The first that isn't settled.
        self._open: dict[Sitting, list[Played]] = {}

    @property
    def finished(self) -> bool:
        return not any(self._wanted)

    @property
    def progress(self) -> tuple[int, int]:
        total = self._contest.hands * len(self._wanted)
        left = self._wanted.copy()
        for sitting, hands in self._open.items():
            left[sitting.lineup] -= len(hands)
        return total - sum(max(0, hands) for hands in left), total

    def tasks(self) -> Iterator[Task]:
        """Each is worked out as late as possible, from the hands that are in by then."""
        number = 0
        while not self.finished:
            number = max(number, self._round)
            if not any(self._limit(sitting) for sitting in self._sittings(number)):
                return
            for sitting in self._sittings(number):
                if number >= self._round and (limit := self._limit(sitting)):
                    self._open[sitting] = []
                    yield Task(sitting, limit)
            number += 1

    def add(self, played: Played) -> None:
        if played.sitting not in self._open:
            return
        self._open[played.sitting].append(played)
        if played.sitting.round > self._round:
            return
        while not self.finished and all(map(self._is_in, self._sittings(self._round))):
            limits = {sitting: self._limit(sitting) for sitting in self._sittings(self._round)}
            for sitting, limit in limits.items():
                self._count(self._open.pop(sitting, [])[:limit])
            self._round += 1

    def stop(self) -> None:
        """Count the deals that every rotation has played, or else whatever there is."""
        rounds = sorted({sitting.round for sitting in self._open})
        level = {number: self._deals_in(number) for number in rounds}
        anything = self._round or any(level.values())
        for sitting, hands in sorted(self._open.items()):
            even = hands[: level[sitting.round]] if anything else hands
            self._count(even[: self._wanted[sitting.lineup]])
        self._open.clear()

    def _count(self, hands: list[Played]) -> None:
        if hands:
            self._wanted[hands[0].sitting.lineup] -= len(hands)
            self._on_counted(hands)

    def _sittings(self, number: int) -> list[Sitting]:
        places = product(range(len(self._wanted)), range(self._contest.seats))
        return [Sitting(number, lineup, rotation) for lineup, rotation in places]

    def _limit(self, sitting: Sitting) -> int:
        """The most hands of a sitting that can count. Exact in the first unsettled round."""
        wanted = self._wanted[sitting.lineup]
        for number in range(self._round, sitting.round):
            earlier = [other for other in self._sittings(number) if other.lineup == sitting.lineup]
            wanted -= sum(min(self._least(other), self._share(other, wanted)) for other in earlier)
        return self._share(sitting, wanted)

    def _least(self, sitting: Sitting) -> int:
        """The fewest hands that the sitting's whole session can have."""
        return self._length or len(self._open.get(sitting, ()))

    def _share(self, sitting: Sitting, wanted: int) -> int:
        share, spare = divmod(wanted, self._contest.seats)
        return share + (sitting.rotation < spare)

    def _is_in(self, sitting: Sitting) -> bool:
        hands = self._open.get(sitting, [])
        return bool(hands and hands[-1].ends_session) or len(hands) >= self._limit(sitting)

    def _deals_in(self, number: int) -> int:
        sessions = [self._open.get(sitting, []) for sitting in self._sittings(number)]
        going = [len(hands) for hands in sessions if not (hands and hands[-1].ends_session)]
        return min(going, default=max(map(len, sessions)))

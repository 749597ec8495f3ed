"""Running a contest from its first hand to its report."""

from collections.abc import Callable, Generator, Iterator
from contextlib import closing, suppress

from kcorner.arena.contest import Contest, Sitting, Task
from kcorner.arena.playing import PlayedHand, play
from kcorner.arena.report import Report, Scoreboard
from kcorner.arena.schedule import Schedule
from kcorner.arena.workers import play_in_workers
from kcorner.bots import Cancelled
from kcorner.core.record import Record


class Arena:
    """Plays a contest, and keeps its figures.

    `save` is given each session, once it is certain how much of it counts.
    """

    def __init__(self, contest: Contest, save: Callable[[Sitting, Record], None] | None = None):
        self._contest = contest._replace(keep_moves=save is not None)
        self._save = save
        self._scoreboard = Scoreboard(contest)
        self._schedule = Schedule(contest, self._count)

    def run(
        self,
        jobs: int = 1,
        progress: Callable[[int, int], None] | None = None,
        stopped: Callable[[], bool] = lambda: False,
    ) -> None:
        """Play until the contest is over, or `stopped` returns True. Raises WorkersFailed.

        A single job plays in this process. After each hand, `progress` is given the number played
        and the number in all.
        """
        schedule = self._schedule
        if jobs == 1:
            hands = self._play_here(schedule.tasks(), stopped)
        else:
            hands = play_in_workers(self._contest, schedule.tasks(), jobs, stopped)
        with closing(hands), suppress(Cancelled):
            for played in hands:
                schedule.add(played)
                if progress:
                    progress(*schedule.progress)
                if schedule.finished:
                    return
        schedule.stop()

    def report(self) -> Report:
        """Return the result so far, which stands even if `run` raised."""
        return self._scoreboard.report()

    def _play_here(
        self, tasks: Iterator[Task], stopped: Callable[[], bool]
    ) -> Generator[PlayedHand, None, None]:
        """Yield each hand of each task, played in this process."""
        for task in tasks:
            yield from play(self._contest, task, stopped)

    def _count(self, hands: list[PlayedHand]) -> None:
        """Add one sitting's hands to the figures, and save them as a game if that is wanted."""
        self._scoreboard.add(hands)
        if self._save:
            sitting = hands[0].sitting
            record = self._contest.record(sitting.lineup, sitting.rotation)
            for played in hands:
                assert played.deal
                record = record.deal(played.deal).play(*played.moves)
            self._save(sitting, record)

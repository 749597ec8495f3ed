"""The coach's marks on each of the player's hands, worked out once and then kept in a cache."""

import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from time import monotonic
from typing import TypedDict

import kcorner
from kcorner import coach
from kcorner.coach.trends import Reviewed, Trend, trend
from kcorner.core.record import Record
from kcorner.history import Summary
from kcorner.history.stats import counted
from kcorner.storage.cache import FileCache, Stamp
from kcorner.storage.saves import BadFile, load

_SAVE_SECONDS = 3.0  # Between two saves of the cache during a review.


@cache
def coach_version() -> str:
    """Return a checksum of all the code and weights that judge a play, released or not."""
    package = Path(kcorner.__file__).parent
    checksum = 0
    for folder in ("bots", "coach"):
        for path in sorted((package / folder).rglob("*")):
            if path.parent.name != "__pycache__":
                with suppress(OSError):  # Folders can't be read.
                    checksum = zlib.crc32(path.read_bytes(), checksum)
    return str(checksum)


class _HandMarks(TypedDict):
    """The review of one hand, which holds for as long as the hand has that checksum."""

    index: int
    checksum: int
    marks: list[tuple[str, float]]  # The kind and the cost of each mistake.


class _GameMarks(TypedDict):
    """What the cache keeps for one game: the hands reviewed so far, for one seat."""

    seat: int | None
    unit: str  # What the game is scored in, such as "chip".
    hands: list[_HandMarks]


def _checksum(record: Record, index: int) -> int:
    """Return a checksum of a hand's rules, deal and moves."""
    hand = record.hands[index]
    return zlib.crc32(ascii((sorted(record.chosen.items()), hand.deal, hand.moves)).encode())


def _is_unchanged(hand: _HandMarks, record: Record) -> bool:
    index = hand["index"]
    return index < len(record.hands) and hand["checksum"] == _checksum(record, index)


def _own_hands(summary: Summary) -> list[int]:
    """Return the index of each finished hand that the player was dealt into."""
    return [index for index, result in enumerate(summary.results) if summary.you in result.seats]


class Ledger:
    """The player's finished hands, and the marks of those that have been reviewed.

    Making one reads the cache, and replays only the games that have changed since their review.
    `hands` is how many hands there are, reviewed or not.
    """

    def __init__(self, summaries: Iterable[Summary]) -> None:
        own_games = [summary for summary in counted(summaries) if summary.you is not None]
        stamps = {}
        for summary in own_games:
            with suppress(OSError):  # The file has gone since it was listed.
                stamps[summary.path] = Stamp.of(summary.path.stat())
        self._games = [summary for summary in own_games if summary.path in stamps]
        self.hands = sum(len(_own_hands(summary)) for summary in self._games)
        self._cache: FileCache[_GameMarks] = FileCache("mistakes.cache", coach_version(), stamps)
        self._marks: dict[Path, _GameMarks] = {}
        for summary in self._games:
            cached = self._cache.get_even_if_stale(summary.path)
            if cached and cached["seat"] == summary.you:
                self._marks[summary.path] = cached
                if not self._cache.is_current(summary.path):
                    self._reload(summary)
        self._cache.save()

    def _reload(self, summary: Summary) -> Record | None:
        """Read a game, and forget the marks of any hand that isn't as it was."""
        old = self._marks.pop(summary.path, None)
        try:
            record = load(summary.path)
        except BadFile:
            return None  # It has gone, or been damaged, since it was listed.
        old_hands = old["hands"] if old else []
        self._marks[summary.path] = _GameMarks(
            seat=summary.you,
            unit=record.game.score_noun(record.rules),
            hands=[hand for hand in old_hands if _is_unchanged(hand, record)],
        )
        self._cache.put(summary.path, self._marks[summary.path])
        return record

    def _reviewed(self, summary: Summary) -> list[_HandMarks]:
        marks = self._marks.get(summary.path)
        return marks["hands"] if marks else []

    def _unreviewed(self, summary: Summary) -> list[int]:
        """Return the index of each of the player's hands in a game that is still to be reviewed."""
        reviewed = {hand["index"] for hand in self._reviewed(summary)}
        return [index for index in _own_hands(summary) if index not in reviewed]

    @property
    def waiting(self) -> int:
        """How many of the `hands` are still to be reviewed."""
        return sum(len(self._unreviewed(summary)) for summary in self._games)

    def _review_game(self, summary: Summary, cancelled: Callable[[], bool]) -> Iterator[None]:
        """Review a game's unreviewed hands, the last first, and yield after each."""
        if summary.you is None or not self._unreviewed(summary):
            return
        record = self._reload(summary)
        if record is None:
            return
        game_marks = self._marks[summary.path]
        for index in reversed(self._unreviewed(summary)):
            if index >= len(record.finished_hands):
                continue  # The file has been shortened since it was listed.
            review = coach.review(record, index, [summary.you], cancelled=cancelled, chart=False)
            marks = [(mark.kind, round(mark.cost, 2)) for mark in review.marks]
            checksum = _checksum(record, index)
            game_marks["hands"].append(_HandMarks(index=index, checksum=checksum, marks=marks))
            self._cache.put(summary.path, game_marks)
            yield

    def review(
        self, report: Callable[[int, int], None], cancelled: Callable[[], bool] = lambda: False
    ) -> None:
        """Review the hands that wait, newest first, and call `report(done, hands)` after each.

        Raises Cancelled, or whatever `report` does. The work done so far is kept for next time.
        """
        done = self.hands - self.waiting
        next_save = monotonic() + _SAVE_SECONDS
        try:
            report(done, self.hands)
            for summary in reversed(self._games):
                for _ in self._review_game(summary, cancelled):
                    done += 1
                    if monotonic() >= next_save:  # A kill would give no chance to save.
                        self._cache.save()
                        next_save = monotonic() + _SAVE_SECONDS
                    report(done, self.hands)
        finally:
            self._cache.save()

    def trends(self) -> list[Trend]:
        """Return a trend for each game and unit of score, from the hands reviewed so far."""
        groups: dict[tuple[str, str], list[Reviewed]] = {}
        for summary in self._games:
            for hand in sorted(self._reviewed(summary), key=lambda hand: hand["index"]):
                unit = self._marks[summary.path]["unit"]
                group = groups.setdefault((summary.game, unit), [])
                group.append(Reviewed(summary.when, hand["marks"]))
        return [trend(game, unit, hands) for (game, unit), hands in sorted(groups.items())]

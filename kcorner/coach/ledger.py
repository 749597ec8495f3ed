"""The coach's marks on each of the player's hands, worked out once and then kept in a cache."""

import json
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from time import monotonic
from typing import NamedTuple

import kcorner
from kcorner import coach
from kcorner.coach.trends import Reviewed, Trend, trend
from kcorner.core.record import Record
from kcorner.history import Summary
from kcorner.history.stats import counted
from kcorner.storage.cache import Cache
from kcorner.storage.saves import BadFile, load

_SAVE_SECONDS = 3.0


@cache
def coach_version() -> str:
    """It changes with any of the code and weights that judge a play, released or not."""
    package = Path(kcorner.__file__).parent
    checksum = 0
    for folder in ("bots", "coach"):
        for path in sorted((package / folder).rglob("*")):
            if path.suffix in (".py", ".json"):
                with suppress(OSError):
                    checksum = zlib.crc32(path.read_bytes(), checksum)
    return str(checksum)


class _Sheet(NamedTuple):
    """One game's hands that have been reviewed. It is up to date while its file has that stamp."""

    stamp: str
    unit: str
    hands: dict[str, tuple[int, list[tuple[str, float]]]]  # By index: a checksum, and the marks.


def _stamp(summary: Summary) -> str:
    try:
        status = summary.path.stat()
    except OSError:
        return ""
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns} {summary.played}"


def _key(summary: Summary) -> bytes:
    return f"{summary.id!a} {summary.you}".encode()


def _checksum(record: Record, index: int) -> int:
    hand = record.hands[index]
    return zlib.crc32(ascii((sorted(record.chosen.items()), hand.deal, hand.moves)).encode())


def _own_hands(summary: Summary) -> list[int]:
    return [at for at, result in enumerate(summary.results) if summary.you in result.seats]


class Ledger:
    """Making one reads the cache, and replays only the games that have changed since a review."""

    def __init__(self, summaries: Iterable[Summary]) -> None:
        self._games = [summary for summary in counted(summaries) if summary.you is not None]
        self._cache = Cache("mistakes.cache", coach_version())
        self._sheets: dict[bytes, _Sheet] = {}
        self._unsaved = False
        stored = self._cache.read()
        for summary in self._games:
            if line := stored.get(_key(summary)):
                self._sheets[_key(summary)] = sheet = _Sheet(*json.loads(line))
                if sheet.stamp != _stamp(summary):
                    self._open(summary)
        self._save()
        self.hands = sum(len(_own_hands(summary)) for summary in self._games)

    def _open(self, summary: Summary) -> Record | None:
        """Read a game, and forget the marks of any hand that isn't as it was."""
        stamp = _stamp(summary)
        old = self._sheets.pop(_key(summary), None)
        self._unsaved = True
        try:
            record = load(summary.path)
        except BadFile:
            return None  # It has gone, or been damaged, since it was listed.
        kept = {
            index: (checksum, marks)
            for index, (checksum, marks) in (old.hands.items() if old else ())
            if int(index) < len(record.hands) and checksum == _checksum(record, int(index))
        }
        self._sheets[_key(summary)] = _Sheet(stamp, record.game.score_noun(record.rules), kept)
        return record

    def _save(self) -> None:
        if self._unsaved:
            self._cache.write({key: json.dumps(s).encode() for key, s in self._sheets.items()})
            self._unsaved = False

    def _waiting(self, summary: Summary) -> list[int]:
        sheet = self._sheets.get(_key(summary))
        return [at for at in _own_hands(summary) if not (sheet and str(at) in sheet.hands)]

    @property
    def waiting(self) -> int:
        """How many of the `hands` are still to be reviewed."""
        return sum(len(self._waiting(summary)) for summary in self._games)

    def _review_game(self, summary: Summary, cancelled: Callable[[], bool]) -> Iterator[None]:
        record = self._open(summary) if self._waiting(summary) else None
        if record is None or summary.you is None:
            return
        for index in reversed(self._waiting(summary)):
            if index < len(record.finished_hands):
                found = coach.review(record, index, [summary.you], cancelled=cancelled, chart=False)
                marks = [(mark.kind, round(mark.cost, 2)) for mark in found.marks]
                self._sheets[_key(summary)].hands[str(index)] = _checksum(record, index), marks
                self._unsaved = True
                yield

    def review(
        self, report: Callable[[int, int], None], cancelled: Callable[[], bool] = lambda: False
    ) -> None:
        """Review the hands that wait, newest first, and `report(done, hands)` after each.

        Raises Cancelled, or whatever `report` does. The work done so far is kept for next time.
        """
        done = self.hands - self.waiting
        due = monotonic() + _SAVE_SECONDS
        try:
            report(done, self.hands)
            for summary in reversed(self._games):
                for _ in self._review_game(summary, cancelled):
                    done += 1
                    if monotonic() >= due:  # A kill gives no chance to save.
                        self._save()
                        due = monotonic() + _SAVE_SECONDS
                    report(done, self.hands)
        finally:
            self._save()

    def trends(self) -> list[Trend]:
        """Of the hands reviewed so far, by game and then by unit."""
        groups: dict[tuple[str, str], list[Reviewed]] = {}
        for summary in self._games:
            if (sheet := self._sheets.get(_key(summary))) and sheet.hands:
                hands = groups.setdefault((summary.game, sheet.unit), [])
                for index in sorted(sheet.hands, key=int):
                    hands.append(Reviewed(summary.when, sheet.hands[index][1]))
        return [trend(game, unit, hands) for (game, unit), hands in sorted(groups.items())]

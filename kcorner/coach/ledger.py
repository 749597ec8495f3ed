"""The figures of each of the player's reviewed hands, for statistics over any number of games.

The reviews themselves are in `store`. This is an index of them by game file, so that adding them up
replays no game.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from time import monotonic
from typing import NamedTuple, TypedDict

from kcorner.coach import store
from kcorner.coach.obvious import Decision
from kcorner.coach.scale import played_like
from kcorner.coach.store import Findings, Reviews, hand_digest
from kcorner.coach.trends import Reviewed, Trend, trend
from kcorner.core.record import Record
from kcorner.history import Summary
from kcorner.history.stats import counted
from kcorner.storage.cache import FileCache, Stamp
from kcorner.storage.saves import BadFile, load

LEVEL_HANDS = 40
"""How many of the player's latest reviewed hands of a game their level is judged on."""
_SAVE_SECONDS = 3.0  # Between two saves of the cache during a review.


class Level(NamedTuple):
    """The level that the player's last `hands` were played like, or None with too few decisions."""

    level: str | None
    hands: int


class _HandEntry(TypedDict):
    """The figures of one hand, which hold for as long as the hand has that digest."""

    index: int
    digest: str
    marks: list[tuple[str, float]]  # The kind and the cost of each mistake.
    decisions: list[tuple[float, float]]
    had_stand_in: bool


class _GameEntry(TypedDict):
    """What the cache keeps for one game: the hands reviewed so far, for one seat."""

    seat: int | None
    unit: str  # What the game is scored in, such as "chip".
    folder: str  # The game's folder in the store.
    folder_time: int | None  # When that had last been added to, as this was made.
    hands: list[_HandEntry]


def _hand_entry(record: Record, index: int, seat: int, found: Findings) -> _HandEntry:
    return _HandEntry(
        index=index,
        digest=hand_digest(record, index),
        marks=[(mark.kind, round(mark.cost, 2)) for mark in found.marks[seat]],
        decisions=list(found.comparisons[seat].decisions),
        had_stand_in=record.hands[index].had_stand_in(seat),
    )


def _is_unchanged(hand: _HandEntry, record: Record) -> bool:
    index = hand["index"]
    return index < len(record.hands) and hand["digest"] == hand_digest(record, index)


def _own_hands(summary: Summary) -> list[int]:
    """Return the index of each finished hand that the player was dealt into."""
    return [index for index, result in enumerate(summary.results) if summary.you in result.seats]


class Ledger:
    """The player's finished hands, and the figures of those that have been reviewed.

    Making one reads the cache, and replays only the games that have changed or have new reviews.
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
        version = store.coach_version()
        self._cache: FileCache[_GameEntry] = FileCache("mistakes.cache", version, stamps)
        self._entries: dict[Path, _GameEntry] = {}
        self._folder_times = store.stored_sessions()
        self._prefixes = {name.partition("-")[0] for name in self._folder_times}
        for summary in self._games:
            cached = self._cache.get_even_if_stale(summary.path)
            if cached and cached["seat"] == summary.you:
                self._entries[summary.path] = cached
            if self._is_out_of_date(summary):
                self._reload(summary)
        self._cache.save()

    def _is_out_of_date(self, summary: Summary) -> bool:
        """Return whether a game has changed since its entry, or the store may have more on it."""
        entry = self._entries.get(summary.path)
        if entry is None:
            if not summary.results or not self._prefixes:
                return False
            return store.folder_prefix(summary.game, summary.results[0].scores) in self._prefixes
        if not self._cache.is_current(summary.path):
            return True
        added_to = entry["folder_time"] != self._folder_times.get(entry["folder"])
        return added_to and bool(self._unreviewed(summary))

    def _reload(self, summary: Summary) -> Reviews | None:
        """Read a game, forget any hand that isn't as it was, and add those that the store has."""
        old = self._entries.pop(summary.path, None)
        try:
            record = load(summary.path)
        except BadFile:
            return None  # It has gone, or been damaged, since it was listed.
        reviews = Reviews(record)
        old_hands = old["hands"] if old else []
        entry = self._entries[summary.path] = _GameEntry(
            seat=summary.you,
            unit=record.game.score_noun(record.rules),
            folder=reviews.folder_name,
            folder_time=self._folder_times.get(reviews.folder_name),
            hands=[hand for hand in old_hands if _is_unchanged(hand, record)],
        )
        for index in self._still_there(summary, record):
            found = reviews.findings(index)
            if summary.you in found.comparisons:
                entry["hands"].append(_hand_entry(record, index, summary.you, found))
        self._cache.put(summary.path, entry)
        return reviews

    def _reviewed(self, summary: Summary) -> list[_HandEntry]:
        """Return the reviewed hands of a game, in the order played."""
        entry = self._entries.get(summary.path)
        return sorted(entry["hands"], key=lambda hand: hand["index"]) if entry else []

    def _unreviewed(self, summary: Summary) -> list[int]:
        """Return the index of each of the player's hands in a game that is still to be reviewed."""
        reviewed = {hand["index"] for hand in self._reviewed(summary)}
        return [index for index in _own_hands(summary) if index not in reviewed]

    def _still_there(self, summary: Summary, record: Record) -> list[int]:
        """Return the unreviewed hands, less any that have left the file since it was listed."""
        finished = len(record.finished_hands)
        return [index for index in self._unreviewed(summary) if index < finished]

    @property
    def waiting(self) -> int:
        """How many of the `hands` are still to be reviewed."""
        return sum(len(self._unreviewed(summary)) for summary in self._games)

    def _review_game(self, summary: Summary, cancelled: Callable[[], bool]) -> Iterator[None]:
        """Review a game's unreviewed hands, the last first, and yield after each."""
        if summary.you is None or not self._unreviewed(summary):
            return
        reviews = self._reload(summary)
        if reviews is None:
            return
        entry = self._entries[summary.path]
        for index in reversed(self._still_there(summary, reviews.record)):
            found = reviews.compare(index, summary.you, cancelled)
            entry["hands"].append(_hand_entry(reviews.record, index, summary.you, found))
            self._cache.put(summary.path, entry)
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

    def _all_reviewed(self) -> Iterator[tuple[Summary, str, _HandEntry]]:
        """Yield each reviewed hand, oldest first, with its game and that game's unit of score."""
        for summary in self._games:
            for hand in self._reviewed(summary):
                yield summary, self._entries[summary.path]["unit"], hand

    def trends(self) -> list[Trend]:
        """Return a trend for each game and unit of score, from the hands reviewed so far.

        A hand in which a bot stood in is left out, since it would look cheap.
        """
        groups: dict[tuple[str, str], list[Reviewed]] = {}
        for summary, unit, hand in self._all_reviewed():
            if not hand["had_stand_in"]:
                group = groups.setdefault((summary.game, unit), [])
                group.append(Reviewed(summary.when, hand["marks"]))
        return [trend(game, unit, hands) for (game, unit), hands in sorted(groups.items())]

    def levels(self) -> dict[str, Level]:
        """Return the level that the player plays at, for each game with a reviewed hand, by key."""
        by_game: dict[str, list[tuple[str, _HandEntry]]] = {}
        for summary, unit, hand in self._all_reviewed():
            by_game.setdefault(summary.game, []).append((unit, hand))
        levels = {}
        for game, hands in sorted(by_game.items()):
            recent = hands[-LEVEL_HANDS:]
            by_unit: dict[str, list[Decision]] = {}
            for unit, hand in recent:
                by_unit.setdefault(unit, []).extend(map(Decision._make, hand["decisions"]))
            levels[game] = Level(played_like(game, *by_unit.values()), len(recent))
        return levels

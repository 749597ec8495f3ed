"""The coach's findings on each finished hand, worked out once for every screen and command.

They are kept in the cache folder, with a folder for a session and a file for a hand. Both are named
after what they hold, so a copy of a game shares its reviews, and an edited hand gets a new one.
"""

import json
import os
import shutil
import threading
import zlib
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

import kcorner
from kcorner import coach
from kcorner.coach import obvious
from kcorner.coach.obvious import Comparison, Decision, Find
from kcorner.coach.reviews import Mark
from kcorner.core.game import Move
from kcorner.core.record import Hand, Record
from kcorner.storage import paths
from kcorner.storage.files import digest, make_folder, write_atomic

KEPT_SESSIONS = 200
"""How many sessions' reviews are kept: those that were added to last."""


@dataclass
class Findings:
    """As much of one hand's review as has been worked out. The dictionaries are by seat."""

    marks: dict[int, list[Mark]] = field(default_factory=dict)
    comparisons: dict[int, Comparison] = field(default_factory=dict)
    # Each point of the chart: the index of a move, and every seat's chance of going out first.
    chances: list[tuple[int, tuple[float, ...]]] = field(default_factory=list)

    def marks_of(self, seats: Collection[int]) -> list[Mark]:
        """Return those seats' marks together, costliest first."""
        marks = [mark for seat in seats for mark in self.marks[seat]]
        return sorted(marks, key=lambda mark: (-mark.cost, mark.at))


# The findings that may not be written, or that couldn't be. They last as long as their hands.
_unwritten: WeakKeyDictionary[Hand, Findings] = WeakKeyDictionary()
_adding = threading.Lock()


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


def hand_digest(record: Record, index: int) -> str:
    """Return a digest of a hand's rules, deal and moves, and of which moves a stand-in made."""
    hand = record.hands[index]
    facts = (
        sorted(record.chosen.items()),
        hand.number,
        record.game.write_deal(hand.deal),
        [str(move) for move in hand.moves],
        sorted(hand.stand_in_moves),
    )
    return digest(json.dumps(facts).encode())


def folder_prefix(game_key: str, first_scores: Sequence[int]) -> str:
    """Return how a session's folder's name begins. The history knows this much without a replay."""
    return digest(json.dumps([game_key, first_scores]).encode())


def stored_sessions() -> dict[str, int]:
    """Return the name of each session's folder, with the time when it was last added to."""
    try:
        with os.scandir(_root()) as entries:
            return {entry.name: entry.stat().st_mtime_ns for entry in entries}
    except OSError:
        return {}


def _root() -> Path:
    return paths.cache_dir() / "reviews"


class Reviews:
    """The reviews of one session's finished hands. Its methods are safe to run on threads.

    Without `use_files`, as for a guest, it neither reads nor writes any.
    """

    def __init__(self, record: Record, use_files: bool = True) -> None:
        self.record = record
        self._use_files = use_files
        self.folder_name = ""
        if record.hands and (first := record.hands[0].result):
            prefix = folder_prefix(record.game.KEY, first.scores)
            self.folder_name = f"{prefix}-{hand_digest(record, 0)}"

    def findings(self, index: int) -> Findings:
        """Return what has been worked out so far about the hand at `index`."""
        if found := _unwritten.get(self.record.hands[index]):
            return found
        if self._use_files:
            with suppress(OSError):
                header, _, body = self._path(index).read_bytes().partition(b"\n")
                if header == _header(body):
                    return _from_json(self.record, json.loads(body))
        return Findings()

    def judge(
        self,
        index: int,
        seats: Collection[int],
        cancelled: Callable[[], bool] | None = None,
        progress: Callable[[int, int], None] | None = None,
        chart: bool = False,
    ) -> Findings:
        """Return a hand's findings, with those seats' marks in them, and perhaps the chart.

        Only what is missing is worked out. Raises as `review` does.
        """
        found = self.findings(index)
        unjudged = [seat for seat in seats if seat not in found.marks]
        chart = chart and not found.chances
        if not unjudged and not chart:
            return found
        review = coach.review(
            self.record, index, unjudged, progress=progress, cancelled=cancelled, chart=chart
        )
        marks = {seat: [mark for mark in review.marks if mark.seat == seat] for seat in unjudged}
        return self._add(index, Findings(marks, chances=review.chances if chart else []))

    def compare(
        self, index: int, seat: int, cancelled: Callable[[], bool] | None = None
    ) -> Findings:
        """Return a hand's findings, with the seat's marks and its comparison in them."""
        found = self.judge(index, [seat], cancelled)
        if seat in found.comparisons:
            return found
        marks = found.marks[seat]
        comparison = obvious.compare(self.record, index, seat, marks, cancelled=cancelled)
        return self._add(index, Findings({seat: marks}, {seat: comparison}))

    def _add(self, index: int, new: Findings) -> Findings:
        """Store the new findings beside any others, and return them all."""
        hand = self.record.hands[index]
        with _adding:
            old = self.findings(index)
            found = Findings(
                old.marks | new.marks, old.comparisons | new.comparisons, old.chances or new.chances
            )
            if self._use_files and self._write(index, found):
                _unwritten.pop(hand, None)
            else:
                _unwritten[hand] = found
        return found

    def _path(self, index: int) -> Path:
        return _root() / self.folder_name / hand_digest(self.record, index)

    def _write(self, index: int, found: Findings) -> bool:
        """Write a hand's file, and return whether that worked."""
        path = self._path(index)
        body = json.dumps(_as_json(found), separators=(",", ":")).encode()
        try:
            if not path.parent.is_dir():
                _make_room()
                make_folder(path.parent)
            write_atomic(path, _header(body) + b"\n" + body, durable=False)
        except OSError:
            return False
        return True


def _make_room() -> None:
    """Delete the oldest sessions' reviews, to leave room for one more."""
    sessions = stored_sessions()
    newest_first = sorted(sessions, key=sessions.__getitem__, reverse=True)
    for name in newest_first[KEPT_SESSIONS - 1 :]:
        shutil.rmtree(_root() / name, ignore_errors=True)


def _header(body: bytes) -> bytes:
    """Return a file's first line, which tells one that is damaged, or is another coach's."""
    return f"{kcorner.__version__} {coach_version()} {zlib.crc32(body)}".encode()


def _as_json(found: Findings) -> dict[str, object]:
    def written(moves: Sequence[Move]) -> list[str]:
        return [str(move) for move in moves]

    def mark_json(mark: Mark) -> dict[str, object]:
        return mark._asdict() | {"played": written(mark.played), "better": written(mark.better)}

    def find_json(find: Find) -> dict[str, object]:
        return find._asdict() | {"played": written(find.played), "obvious": written(find.obvious)}

    return {
        "marks": {seat: list(map(mark_json, marks)) for seat, marks in found.marks.items()},
        "comparisons": {
            seat: [decisions, find_json(best) if best else None]
            for seat, (decisions, best) in found.comparisons.items()
        },
        "chances": found.chances,
    }


def _from_json(record: Record, data: dict[str, Any]) -> Findings:
    def with_moves(fields: dict[str, Any], *keys: str) -> dict[str, Any]:
        return fields | {key: tuple(map(record.read_move, fields[key])) for key in keys}

    found = Findings(chances=[(at, tuple(chances)) for at, chances in data["chances"]])
    for seat, marks in data["marks"].items():
        found.marks[int(seat)] = [Mark(**with_moves(mark, "played", "better")) for mark in marks]
    for seat, (decisions, best) in data["comparisons"].items():
        find = Find(**with_moves(best, "played", "obvious")) if best else None
        found.comparisons[int(seat)] = Comparison([Decision(*pair) for pair in decisions], find)
    return found

"""Which games are being hosted just now. A lock tells, since the system lifts it after a kill."""

import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from kcorner import paths
from kcorner.files import real_path
from kcorner.record import Record
from kcorner.saves.errors import BadFile

if TYPE_CHECKING:
    from filelock import BaseFileLock

OWN_SEAT = "own_seat"
"""The key of a game that has been hosted: the host's seat, counting from 1, or 0 for none."""


def own_seat(record: Record) -> int | None:
    """The seat whose results are this player's: the host's, or else the first person's."""
    own = record.extras.get(OWN_SEAT, record.humans[0] + 1 if record.humans else 0)
    return own - 1 if type(own) is int and own - 1 in record.humans else None


def with_own_seat(record: Record, seat: int | None) -> Record:
    return replace(record, extras={**record.extras, OWN_SEAT: 0 if seat is None else seat + 1})


def _lock(name: str) -> "BaseFileLock":
    from filelock import FileLock  # Only here: it costs start-up time.

    return FileLock(paths.hosting_dir() / f"{name}.lock", timeout=0, mode=0o600, thread_local=False)


class HostingMark:
    """Held for as long as a table is open. Raises OSError."""

    def __init__(self) -> None:
        name = os.urandom(6).hex()
        self._lock, self._note = _lock(name), paths.hosting_dir() / f"{name}.live"
        self._lock.acquire()

    def point_at(self, game: Path) -> None:
        self._note.write_bytes(os.fsencode(real_path(game)))

    def remove(self) -> None:
        _forget(self._note, self._lock)


def _forget(note: Path, lock: "BaseFileLock") -> None:
    lock.release()
    for path in (note, note.with_suffix(".lock")):
        with suppress(OSError):
            path.unlink()


def hosted_games() -> Iterator[Path]:
    with suppress(OSError):
        for note in list(paths.hosting_dir().glob("*.live")):
            lock = _lock(note.stem)
            try:
                lock.acquire()
            except TimeoutError:
                yield Path(os.fsdecode(note.read_bytes()))
            else:
                _forget(note, lock)


def is_hosted(game: Path) -> bool:
    return real_path(game) in list(hosted_games())


def refuse_if_hosted(game: Path) -> None:
    """Opening it would take it from its guests. Raises BadFile."""
    if is_hosted(game):
        raise BadFile(game, "it is being hosted; join it by a seat's line, or stop that host first")

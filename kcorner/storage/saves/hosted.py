"""Which games are being hosted just now. A lock tells, since the system lifts it after a kill."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from kcorner.storage import paths
from kcorner.storage.files import PRIVATE_FILE, make_folder, path_digest
from kcorner.storage.saves.errors import BadFile

if TYPE_CHECKING:
    from filelock import BaseFileLock


def _lock_for(note: Path) -> "BaseFileLock":
    from filelock import FileLock  # Only here: it costs start-up time.

    return FileLock(note.with_suffix(".lock"), timeout=0, mode=PRIVATE_FILE, thread_local=False)


class HostingMark:
    """Held for as long as a game is hosted. Raises OSError.

    It is a lock and a note, whose name tells the game. Both are empty, so a full disk has room.
    """

    def __init__(self, game: Path) -> None:
        self._note = paths.hosting_dir() / f"{path_digest(game)}-{os.urandom(6).hex()}.live"
        make_folder(self._note.parent)
        self._lock = _lock_for(self._note)
        self._lock.acquire()
        self._note.touch(PRIVATE_FILE)  # Only now, or it could be taken for a dead host's.

    def remove(self) -> None:
        _forget(self._note, self._lock)


def _forget(note: Path, lock: "BaseFileLock") -> None:
    lock.release()
    for path in (note, note.with_suffix(".lock")):
        with suppress(OSError):
            path.unlink()


def _marked_digests() -> set[str]:
    """The digest of each hosted game's path. Marks that dead hosts left are cleared away."""
    digests = set()
    with suppress(OSError):
        for note in list(paths.hosting_dir().glob("*.live")):
            lock = _lock_for(note)
            try:
                lock.acquire()
            except TimeoutError:
                digests.add(note.stem.partition("-")[0])
            else:
                _forget(note, lock)
    return digests


def hosted_among(games: Iterable[Path]) -> set[Path]:
    marked = _marked_digests()
    return {game for game in games if path_digest(game) in marked} if marked else set()


def is_hosted(game: Path) -> bool:
    return bool(hosted_among([game]))


def refuse_if_hosted(game: Path) -> None:
    """Opening or deleting it would take it from its guests. Raises BadFile."""
    if is_hosted(game):
        reason = "it is being hosted; join it by a seat's line, or stop that host first"
        raise BadFile(game, reason, trouble="hosted")

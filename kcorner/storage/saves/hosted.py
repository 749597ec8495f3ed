"""Which games are being hosted just now. A file lock tells, since a kill releases it too."""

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


def _lock_for(marker: Path) -> "BaseFileLock":
    from filelock import FileLock  # Only here: it costs start-up time.

    return FileLock(marker.with_suffix(".lock"), timeout=0, mode=PRIVATE_FILE, thread_local=False)


def _release_and_remove(marker: Path, lock: "BaseFileLock") -> None:
    lock.release()
    for path in (marker, marker.with_suffix(".lock")):
        with suppress(OSError):
            path.unlink()


class HostingMark:
    """The sign that a game is being hosted, which lasts until `remove` or the process's end.

    It is a marker file, named for the game, and a lock on a file beside it. Both are empty, so a
    full disk has room for them. Making one raises OSError.
    """

    def __init__(self, game: Path) -> None:
        self._marker = paths.hosting_dir() / f"{path_digest(game)}-{os.urandom(6).hex()}.live"
        make_folder(self._marker.parent)
        self._lock = _lock_for(self._marker)
        self._lock.acquire()
        self._marker.touch(PRIVATE_FILE)  # Made before the lock, it could pass for a dead host's.

    def remove(self) -> None:
        _release_and_remove(self._marker, self._lock)


def _hosted_digests() -> set[str]:
    """Return the digest of each hosted game's path, and clear away the marks of dead hosts."""
    digests = set()
    with suppress(OSError):
        for marker in list(paths.hosting_dir().glob("*.live")):
            lock = _lock_for(marker)
            try:
                lock.acquire()
            except TimeoutError:  # Its host is alive.
                game_digest, _, _ = marker.stem.partition("-")
                digests.add(game_digest)
            else:
                _release_and_remove(marker, lock)
    return digests


def hosted_among(games: Iterable[Path]) -> set[Path]:
    """Return those of the games that are being hosted just now."""
    digests = _hosted_digests()
    if not digests:
        return set()  # This spares following the links in every game's path.
    return {game for game in games if path_digest(game) in digests}


def is_hosted(game: Path) -> bool:
    return bool(hosted_among([game]))


def refuse_if_hosted(game: Path) -> None:
    """Raise BadFile if a game is being hosted, since opening or deleting it would end its table."""
    if is_hosted(game):
        reason = "it is being hosted; join it by a seat's line, or stop that host first"
        raise BadFile(game, reason, trouble="hosted")

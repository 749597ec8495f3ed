"""Which window a game belongs to. A claim is no lock: the newest simply replaces the last.

A writer makes its draft, reads the claim, and only then renames. A newcomer claims, discards all
drafts, and only then reads the game. So however long the older process is stopped, and wherever,
its rename either comes before the newcomer's read or finds no draft to rename.
"""

import os
import time
from contextlib import suppress
from pathlib import Path

from kcorner.storage import paths
from kcorner.storage.files import PRIVATE_FILE, discard_drafts, make_folder, path_digest, patiently
from kcorner.storage.saves.hosted import refuse_if_hosted

_KEPT_SECONDS = 30 * 24 * 3600


def _identity(claim: Path) -> tuple[int, int] | None:
    """A claim is an empty file, which even a full disk has room for, so this is all there is."""
    try:
        status = claim.stat()
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns


class Claim:
    def __init__(self, game: Path) -> None:
        self._game = game
        self._path = paths.cache_dir() / "claims" / path_digest(game)
        self._seen = _identity(self._path)

    def take(self) -> None:
        """Raises BadFile for a game that is being hosted, which no window may take."""
        refuse_if_hosted(self._game)
        # Where no claim can be made, the check on the file's contents still guards every move.
        with suppress(OSError):
            make_folder(self._path.parent)
            fresh = self._path.with_suffix(f".{os.urandom(4).hex()}")
            fresh.touch(PRIVATE_FILE)
            mine = _identity(fresh)
            patiently(lambda: fresh.replace(self._path))
            self._seen = mine
            self._forget_old_claims()
        discard_drafts(self._game)

    def lost(self) -> bool:
        return _identity(self._path) not in (None, self._seen)

    def _forget_old_claims(self) -> None:
        for path in self._path.parent.iterdir():
            if path.stat().st_mtime < time.time() - _KEPT_SECONDS:
                path.unlink()


def take_over(game: Path) -> None:
    """Stop every window that is playing a game from writing to it. Raises BadFile."""
    Claim(game).take()

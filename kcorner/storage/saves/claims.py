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
from kcorner.storage.files import (
    PRIVATE_FILE,
    discard_drafts,
    make_folder,
    path_digest,
    with_retries,
)
from kcorner.storage.saves.hosted import refuse_if_hosted

_CLAIM_LIFETIME = 30 * 24 * 3600  # Seconds.


def _identity(claim_file: Path) -> tuple[int, int] | None:
    """Return the inode and time that tell one claim from the next, or None if there is no claim."""
    try:
        status = claim_file.stat()
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns


class Claim:
    """One window's hold on a game. It is an empty file, which even a full disk has room for."""

    def __init__(self, game: Path) -> None:
        self._game = game
        self._file = paths.cache_dir() / "claims" / path_digest(game)
        self._expected = _identity(self._file)

    def take(self) -> None:
        """Take the game from any other window. Raises BadFile if it is being hosted."""
        refuse_if_hosted(self._game)
        # Where no claim can be made, the check on the file's contents still guards every move.
        with suppress(OSError):
            make_folder(self._file.parent)
            new_claim = self._file.with_suffix(f".{os.urandom(4).hex()}")
            new_claim.touch(PRIVATE_FILE)
            identity = _identity(new_claim)
            with_retries(lambda: new_claim.replace(self._file))
            self._expected = identity
            self._remove_old_claims()
        discard_drafts(self._game)

    def lost(self) -> bool:
        """Return whether another window has taken the game since this one had it."""
        current = _identity(self._file)
        return current is not None and current != self._expected

    def _remove_old_claims(self) -> None:
        for path in self._file.parent.iterdir():
            if path.stat().st_mtime < time.time() - _CLAIM_LIFETIME:
                path.unlink()


def take_over(game: Path) -> None:
    """Stop every window that is playing a game from writing to it. Raises BadFile."""
    Claim(game).take()

"""Deleting a game, in a way that can be undone. Each function raises OSError if it fails."""

import errno
import os
import time
from contextlib import suppress
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import NamedTuple

from kcorner import paths
from kcorner.files import flush_folder, make_folder, rename_new
from kcorner.saves import take_over
from kcorner.text import printable


class Trashed(NamedTuple):
    id: str
    path: Path  # In the trash, where each game has a folder named for the time it came.
    when: datetime


def _trash_dir() -> Path:
    return paths.data_dir() / "trash"


def _trashed(path: Path) -> Trashed:
    when = datetime.fromtimestamp(int(path.parent.name) / 1e9).astimezone()
    return Trashed(printable(path.stem), path, when)


def _move(source: Path, target: Path) -> None:
    make_folder(target.parent)
    try:
        rename_new(source, target)
    except OSError as error:
        if error.errno != errno.EXDEV:  # The saves folder may be a link to another disk.
            raise
        import shutil

        shutil.move(source, target)
    flush_folder(target.parent)


def trash(path: Path) -> Trashed:
    take_over(path)  # Or a window that is playing it would write it back.
    target = _trash_dir() / str(time.time_ns()) / path.name
    _move(path, target)
    return _trashed(target)


def restore(game: Trashed) -> Path:
    """Put a game back, under a new id if its own has been taken."""
    name = game.path
    targets = (
        paths.saves_dir() / (name.name if copy == 1 else f"{name.stem}-{copy}{name.suffix}")
        for copy in count(1)
    )
    target = next(target for target in targets if not os.path.lexists(target))
    _move(game.path, target)
    with suppress(OSError):
        game.path.parent.rmdir()
    return target


def trashed() -> list[Trashed]:
    """The last deleted first."""
    found = []
    for path in sorted(_trash_dir().glob("*/[!.]*"), reverse=True):
        with suppress(
            ValueError, OverflowError, OSError
        ):  # Something that kcorner didn't put here.
            found.append(_trashed(path))
    return found

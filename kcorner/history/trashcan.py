"""Deleting a game, in a way that can be undone.

Each game in the trash has a folder of its own, named for when it was deleted, in nanoseconds.
"""

import errno
import os
import time
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from kcorner.core.text import printable
from kcorner.storage import paths
from kcorner.storage.files import failure_reason, flush_folder, make_folder, names_in, rename_new
from kcorner.storage.saves import BadFile, notes, take_over
from kcorner.storage.tomlfile import SUFFIX, SUFFIXES, stem


class Trashed(NamedTuple):
    """A deleted game."""

    id: str
    path: Path  # In the trash.
    when: datetime  # When it was deleted.


def _trash_dir() -> Path:
    return paths.data_dir() / "trash"


def _trashed(path: Path) -> Trashed:
    when = datetime.fromtimestamp(int(path.parent.name) / 1e9).astimezone()
    return Trashed(printable(stem(path.name)), path, when)


def _move(source: Path, target: Path) -> None:
    """Move a file to a new path, even on another disk. Raises OSError."""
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
    """Move a game to the trash. Raises OSError, or BadFile for a game that is being hosted."""
    take_over(path)  # Otherwise a window that is playing it would write it back.
    target = _trash_dir() / str(time.time_ns()) / path.name
    _move(path, target)
    notes.move_to_trash(path, target.parent)
    return _trashed(target)


def _free_path_in_saves(name: str) -> Path:
    """Return a path in the saves folder for a file's name, with `-2` or more if that is taken."""
    game_id = stem(name)
    suffix = name.removeprefix(game_id) if name.lower().endswith(SUFFIXES) else SUFFIX
    path = paths.saves_dir() / f"{game_id}{suffix}"
    number = 1
    while os.path.lexists(path):
        number += 1
        path = paths.saves_dir() / f"{game_id}-{number}{suffix}"
    return path


def restore(game: Trashed) -> Path:
    """Put a game back, under a new id if its own has been taken. Raises OSError."""
    target = _free_path_in_saves(game.path.name)
    _move(game.path, target)
    notes.restore_from_trash(game.path.parent, target)
    with suppress(OSError):
        game.path.parent.rmdir()
    return target


def trashed() -> list[Trashed]:
    """Return the deleted games, the last first. Raises BadFile if the trash can't be read."""
    trash_dir = _trash_dir()
    try:
        folders = [trash_dir / name for name in names_in(trash_dir)]
    except OSError as error:
        raise BadFile(trash_dir, f"the trash can't be read: {failure_reason(error)}") from None
    games = []
    for folder in sorted(folders, reverse=True):
        # Anything that fails is something that kcorner didn't put here.
        with suppress(ValueError, OverflowError, OSError):
            names = sorted(names_in(folder), reverse=True)
            games += [_trashed(folder / name) for name in names if not name.startswith(".")]
    return games

"""Deleting a game, in a way that can be undone. Moving a game raises OSError if it fails."""

import errno
import os
import time
from contextlib import suppress
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import NamedTuple

from kcorner.core.text import printable
from kcorner.storage import paths
from kcorner.storage.files import flush_folder, make_folder, names_in, rename_new, why
from kcorner.storage.saves import BadFile, notes, take_over
from kcorner.storage.tomlfile import SUFFIX, SUFFIXES, stem


class Trashed(NamedTuple):
    id: str
    path: Path  # In the trash, where each game has a folder named for the time it came.
    when: datetime


def _trash_dir() -> Path:
    return paths.data_dir() / "trash"


def _trashed(path: Path) -> Trashed:
    when = datetime.fromtimestamp(int(path.parent.name) / 1e9).astimezone()
    return Trashed(printable(stem(path.name)), path, when)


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
    """Raises BadFile for a game that is being hosted."""
    take_over(path)  # Or a window that is playing it would write it back.
    target = _trash_dir() / str(time.time_ns()) / path.name
    _move(path, target)
    notes.stow(path, target.parent)
    return _trashed(target)


def restore(game: Trashed) -> Path:
    """Put a game back, under a new id if its own has been taken."""
    name = game.path.name
    own = stem(name)
    suffix = name[len(own) :] if name.lower().endswith(SUFFIXES) else SUFFIX
    targets = (
        paths.saves_dir() / (f"{own}-{copy}{suffix}" if copy > 1 else f"{own}{suffix}")
        for copy in count(1)
    )
    target = next(target for target in targets if not os.path.lexists(target))
    _move(game.path, target)
    notes.unstow(game.path.parent, target)
    with suppress(OSError):
        game.path.parent.rmdir()
    return target


def trashed() -> list[Trashed]:
    """The last deleted first. Raises BadFile if the trash can't be read."""
    folder = _trash_dir()
    found = []
    try:
        batches = names_in(folder)
    except OSError as error:
        raise BadFile(folder, f"the trash can't be read: {why(error)}") from None
    for batch in sorted(batches, reverse=True):
        # Anything that fails is something that kcorner didn't put here.
        with suppress(ValueError, OverflowError, OSError):
            names = sorted(names_in(folder / batch), reverse=True)
            found += [_trashed(folder / batch / name) for name in names if name[0] != "."]
    return found

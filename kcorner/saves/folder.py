"""The saves folder: naming a new game, and finding an old one."""

import os
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from kcorner import paths
from kcorner.files import read_ending
from kcorner.saves.errors import BadFile
from kcorner.saves.loading import load
from kcorner.saves.writing import FINISHED, UNFINISHED
from kcorner.text import printable

SUFFIX = ".toml"
_ID_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"  # None that look like another.
_QUICK_BYTES = 64_000


class Saved(NamedTuple):
    """A game file, with enough of its status to tell when it has changed."""

    modified_ns: int
    name: str
    size: int
    changed_ns: int

    @property
    def id(self) -> str:
        return printable(self.name[: -len(SUFFIX)])

    @property
    def path(self) -> Path:
        return paths.saves_dir() / self.name


def new_path(folder: Path) -> Path:
    while True:
        tag = "".join(_ID_LETTERS[byte % len(_ID_LETTERS)] for byte in os.urandom(4))
        path = folder / f"{time.strftime('%Y%m%d')}-{tag}{SUFFIX}"
        if not os.path.lexists(path):
            return path


def saved_games() -> list[Saved]:
    """The game files in the saves folder, the last played first."""
    found = []
    with suppress(OSError), os.scandir(paths.saves_dir()) as entries:
        for entry in entries:
            if entry.name.lower().endswith(SUFFIX) and not entry.name.startswith("."):
                with suppress(OSError):
                    status = entry.stat(follow_symlinks=entry.is_file())
                    found.append(
                        Saved(status.st_mtime_ns, entry.name, status.st_size, status.st_ctime_ns)
                    )
    return sorted(found, reverse=True)


def latest_unfinished(thorough: bool = False) -> Path | None:
    """The last game played that can go on.

    A file that kcorner wrote says on its last line whether it is finished. Any other must be
    replayed, and unless `thorough` only the newest few of those are, to keep start-up short.
    """
    folder = paths.saves_dir()
    replayed = 0
    for saved in saved_games():
        ending = read_ending(f"{folder}/{saved.name}", saved.size, len(UNFINISHED))
        if ending.endswith(FINISHED):
            continue
        if ending != UNFINISHED and replayed > _QUICK_BYTES and not thorough:
            continue
        path = folder / saved.name
        if ending == UNFINISHED and saved.size > _QUICK_BYTES and not thorough:
            return path  # Too long to replay at start-up. Resuming finds any damage.
        try:
            if not load(path).finished:
                return path
            replayed += saved.size
        except BadFile:
            replayed += min(saved.size, _QUICK_BYTES // 20)  # One ruin mustn't use up the lot.
    return None


def find(game: str | None) -> Path:
    """The file that a path or an id names, or the latest. Raises BadFile."""
    if game is None:
        for saved in saved_games():
            return saved.path
        raise BadFile(paths.saves_dir(), "there are no saved games yet")
    given = Path(os.path.expanduser(game))
    if os.path.isfile(given):
        return given
    games = saved_games()
    named = [s for s in games if game.lower() in (s.name.lower(), s.id.lower())]
    if named:
        return min(named, key=lambda saved: not saved.name.startswith(game)).path
    if game and os.path.lexists(given):
        return given
    tagged = [saved for saved in games if saved.id.lower().endswith(f"-{game.lower()}")]
    if len(tagged) == 1:
        return tagged[0].path
    if tagged:
        raise BadFile(given, f"{len(tagged)} ids end like that; give the whole id")
    raise BadFile(given, "no such file, and no saved game has that id (see kcorner history)")

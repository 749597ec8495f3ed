"""The saves folder: naming a new game, and finding an old one."""

import os
import shlex
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from kcorner.core.text import printable
from kcorner.storage import paths
from kcorner.storage.cache import Stamp
from kcorner.storage.files import names_in, read_ending, why
from kcorner.storage.saves.errors import BadFile
from kcorner.storage.saves.hosted import hosted_among
from kcorner.storage.saves.loading import load
from kcorner.storage.saves.provenance import daily_day, was_hosted
from kcorner.storage.saves.recent import play_times, rescued_games
from kcorner.storage.saves.writing import FINISHED, UNFINISHED
from kcorner.storage.tomlfile import NOTEPAD_SUFFIX, SUFFIX, SUFFIXES, stem

_ID_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"  # None that look like another.
_QUICK_BYTES = 64_000


class Saved(NamedTuple):
    """A game file, with enough of its status to tell when it has changed."""

    stamp: Stamp
    name: str
    folder: Path
    twin: int = 0  # Above 0 where another file has a better right to the same id.

    @property
    def id(self) -> str:
        own = printable(stem(self.name))
        return f"{own}-{self.twin}" if self.twin else own

    @property
    def path(self) -> Path:
        return self.folder / self.name


def new_path(folder: Path) -> Path:
    while True:
        tag = "".join(_ID_LETTERS[byte % len(_ID_LETTERS)] for byte in os.urandom(4))
        path = folder / f"{time.strftime('%Y%m%d')}-{tag}{SUFFIX}"
        if not os.path.lexists(path):
            return path


def _is_game(name: str) -> bool:
    return name.lower().endswith(SUFFIXES) and not name.startswith(".")


def is_listed(path: Path) -> bool:
    """Whether a file is found by looking in the saves folder."""
    return _is_game(path.name) and os.path.realpath(path.parent) == os.path.realpath(
        paths.saves_dir()
    )


def as_argument(path: Path) -> str:
    """How to name a game in a command: by its id where that finds it, and else by its path."""
    return shlex.quote(stem(path.name) if is_listed(path) else str(path))


def _look_at(folder: Path, names: Iterable[str]) -> list[Saved]:
    """Raises OSError for a folder whose files can be named but not reached."""
    found = []
    prefix = os.path.join(folder, "")
    for name in names:
        try:
            status = os.stat(prefix + name)
        except OSError:
            try:
                status = os.lstat(prefix + name)  # A broken link is listed, as a damaged game.
            except FileNotFoundError:
                continue
        found.append(Saved(Stamp.of(status), name, folder))
    return found


def _elsewhere(names_in_saves: Iterable[str]) -> list[Saved]:
    """The games that are listed although they are outside the saves folder."""
    found = []
    for folder in paths.other_saves_dirs():
        with suppress(OSError):
            found += _look_at(folder, filter(_is_game, names_in(folder)))
    for path in rescued_games(names_in_saves):
        if os.path.isfile(path) and not is_listed(path):  # It may be on an unplugged drive.
            found += _look_at(path.parent, [path.name])
    return found


def _with_own_ids(usual: list[Saved], others: list[Saved]) -> list[Saved]:
    taken = {saved.id.lower() for saved in usual} if others else set()
    for saved in others:
        while saved.id.lower() in taken:
            saved = saved._replace(twin=max(2, saved.twin + 1))
        taken.add(saved.id.lower())
        usual.append(saved)
    return usual


def _last_played_first(games: list[Saved]) -> list[Saved]:
    games.sort(key=lambda saved: (saved.stamp.modified_ns, saved.name), reverse=True)
    played = play_times()
    if not played:
        return games
    names = {path.name for path in played}
    now = time.time_ns()
    earliest = min(played.values())

    def when(saved: Saved) -> int:
        if saved.name in names and saved.path in played:
            return played[saved.path]
        # A time that is still to come was stamped before the clock was set back.
        return saved.stamp.modified_ns if saved.stamp.modified_ns <= now else earliest - 1

    return sorted(games, key=when, reverse=True)


def saved_games() -> list[Saved]:
    """The saved games, the last played first. Raises BadFile if the folder can't be read."""
    folder = paths.saves_dir()
    try:
        names = names_in(folder)
        found = _look_at(folder, filter(_is_game, names))
    except OSError as error:
        in_the_way = isinstance(error, NotADirectoryError)
        if in_the_way and (rescued := _games_elsewhere()):
            return rescued  # With no folder there, none is left out.
        cause = "a file is in its place" if in_the_way and os.path.lexists(folder) else why(error)
        raise BadFile(folder, f"the saves folder can't be read: {cause}") from None
    usual = [saved for saved in found if not saved.name.lower().endswith(NOTEPAD_SUFFIX)]
    others = sorted(set(found) - set(usual), key=lambda s: s.name) if usual != found else []
    return _last_played_first(_with_own_ids(usual, others + _elsewhere(names)))


def _games_elsewhere() -> list[Saved]:
    return _last_played_first(_with_own_ids([], _elsewhere([])))


def latest_unfinished(thorough: bool = False) -> Path | None:
    """The last game played that can go on here. Raises BadFile if the saves folder can't be read.

    A file that kcorner wrote says on its last line whether it is finished. Any other must be
    replayed, and unless `thorough` only the newest few of those are, to keep start-up short.
    Only then, too, does a practice game or a daily deal count: neither may take Continue.
    """
    try:
        games = saved_games()
    except BadFile:
        if rescued := _first_unfinished(_games_elsewhere(), thorough):
            return rescued
        raise
    return _first_unfinished(games, thorough)


def _first_unfinished(games: list[Saved], thorough: bool) -> Path | None:
    replayed = 0
    lobby = None  # One that was left before the deal gives way to a game in play.
    hosted = hosted_among(saved.path for saved in games)
    for saved in games:
        if hosted and saved.path in hosted:
            continue
        ending = read_ending(f"{saved.folder}/{saved.name}", saved.stamp.size, len(UNFINISHED))
        if ending.endswith(FINISHED):
            continue
        if ending != UNFINISHED and replayed > _QUICK_BYTES and not thorough:
            continue
        path = saved.path
        if ending == UNFINISHED and saved.stamp.size > _QUICK_BYTES and not thorough:
            return path  # Too long to replay at start-up. Resuming finds any damage.
        try:
            record = load(path)
            is_aside = record.practice or daily_day(path, record)
            if was_hosted(record) and not record.hands:
                lobby = lobby or path
            elif not record.finished and (thorough or not is_aside):
                return path
            replayed += saved.stamp.size
        except BadFile:
            replayed += min(
                saved.stamp.size, _QUICK_BYTES // 20
            )  # One ruin mustn't use up the lot.
    return lobby


def find(game: str | None) -> Path:
    """The file that a path or an id names, or the latest. Raises BadFile."""
    if game is None:
        for saved in saved_games():
            return saved.path
        raise BadFile(paths.saves_dir(), "there are no saved games yet")
    given = Path(os.path.expanduser(game))
    if os.path.isfile(given):
        return given
    if os.path.isfile(f"{given}.txt") and given.suffix.lower() == SUFFIX:
        return Path(f"{given}.txt")
    games = saved_games()
    named = [s for s in games if game.lower() in (s.name.lower(), s.id.lower())]
    named = named or [s for s in games if f"{game}.txt".lower() == s.name.lower()]
    if named:
        return min(named, key=lambda saved: (saved.twin, not saved.name.startswith(game))).path
    if game and os.path.lexists(given):
        return given
    tagged = [saved for saved in games if saved.id.lower().endswith(f"-{game.lower()}")]
    if len(tagged) == 1:
        return tagged[0].path
    if tagged:
        raise BadFile(given, f"{len(tagged)} ids end like that; give the whole id")
    raise BadFile(given, "no such file, and no saved game has that id (see kcorner history)")

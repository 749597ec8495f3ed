"""The saves folder: naming a new game, listing the saved ones, and finding one by its id."""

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
from kcorner.storage.files import failure_reason, names_in, read_ending, real_path
from kcorner.storage.saves.errors import BadFile
from kcorner.storage.saves.hosted import hosted_among
from kcorner.storage.saves.loading import load
from kcorner.storage.saves.provenance import played_against_par, was_hosted
from kcorner.storage.saves.recent import play_times, rescued_games
from kcorner.storage.saves.writing import FINISHED, UNFINISHED
from kcorner.storage.tomlfile import NOTEPAD_SUFFIX, SUFFIX, is_toml_name, stem

_ID_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"  # None of these looks like another.
_START_UP_BYTES = 64_000  # About as much as may be replayed before the home screen is ready.
_DAMAGED_FILE_BYTES = _START_UP_BYTES // 20  # The most of those that one damaged file uses up.


class Saved(NamedTuple):
    """A game file in the list of saved games, which hasn't been read."""

    stamp: Stamp
    name: str
    folder: Path
    id_suffix: int = 0  # From 2 up, where another file has a better right to the same id.

    @property
    def id(self) -> str:
        plain_id = printable(stem(self.name))
        return f"{plain_id}-{self.id_suffix}" if self.id_suffix else plain_id

    @property
    def path(self) -> Path:
        return self.folder / self.name


def new_path(folder: Path) -> Path:
    """Return an unused path for a game, named by the date and four random letters."""
    while True:
        tag = "".join(_ID_LETTERS[byte % len(_ID_LETTERS)] for byte in os.urandom(4))
        path = folder / f"{time.strftime('%Y%m%d')}-{tag}{SUFFIX}"
        if not os.path.lexists(path):
            return path


def _is_in_saves_folder(path: Path) -> bool:
    """Return whether a file would be listed by looking in the saves folder."""
    return is_toml_name(path.name) and real_path(path.parent) == real_path(paths.saves_dir())


def as_argument(path: Path) -> str:
    """Return how to name a game in a command: by its id where that finds it, or else its path."""
    return shlex.quote(stem(path.name) if _is_in_saves_folder(path) else str(path))


def _stat_files(folder: Path, names: Iterable[str]) -> list[Saved]:
    """Return a `Saved` for each name. Raises OSError if the folder's files can't be reached."""
    games = []
    prefix = os.path.join(folder, "")  # Joining strings is quicker than making a Path for each.
    for name in names:
        try:
            status = os.stat(prefix + name)
        except OSError:
            try:
                status = os.lstat(prefix + name)  # A broken link is listed, as a damaged game.
            except FileNotFoundError:
                continue
        games.append(Saved(Stamp.of(status), name, folder))
    return games


def _outside_saves_folder(names_in_saves: Iterable[str]) -> list[Saved]:
    """Return the games that are in a Mac's older folder, or were rescued to another place."""
    games = []
    for folder in paths.other_saves_dirs():
        with suppress(OSError):
            games += _stat_files(folder, filter(is_toml_name, names_in(folder)))
    for path in rescued_games(names_in_saves):
        is_there = os.path.isfile(path)  # It may be on an unplugged drive.
        if is_there and not _is_in_saves_folder(path):
            games += _stat_files(path.parent, [path.name])
    return games


def _with_unique_ids(usual: list[Saved], others: list[Saved]) -> list[Saved]:
    """Return both lists as one, with a suffix on each of the `others` whose id is taken."""
    if not others:
        return usual
    games = list(usual)
    taken = {saved.id.lower() for saved in usual}
    for saved in others:
        while saved.id.lower() in taken:
            saved = saved._replace(id_suffix=max(2, saved.id_suffix + 1))
        taken.add(saved.id.lower())
        games.append(saved)
    return games


def _last_played_first(games: list[Saved]) -> list[Saved]:
    """Sort games by their files' times, corrected for a clock that has been set back."""
    games = sorted(games, key=lambda saved: (saved.stamp.modified_ns, saved.name), reverse=True)
    played = play_times()
    if not played:
        return games
    played_names = {path.name for path in played}  # These spare making a Path for every game.
    before_any_play = min(played.values()) - 1
    now = time.time_ns()

    def time_played(saved: Saved) -> int:
        if saved.name in played_names and saved.path in played:
            return played[saved.path]
        if saved.stamp.modified_ns > now:  # It was written before the clock was set back.
            return before_any_play
        return saved.stamp.modified_ns

    return sorted(games, key=time_played, reverse=True)


def _games_without_saves_folder() -> list[Saved]:
    """Return the games that can still be listed when the saves folder can't be read."""
    return _last_played_first(_with_unique_ids([], _outside_saves_folder([])))


def saved_games() -> list[Saved]:
    """Return the saved games, the last played first. Raises BadFile for an unreadable folder."""
    folder = paths.saves_dir()
    try:
        names = names_in(folder)
        in_folder = _stat_files(folder, filter(is_toml_name, names))
    except OSError as error:
        cause = failure_reason(error)
        if isinstance(error, NotADirectoryError):
            if elsewhere := _games_without_saves_folder():
                return elsewhere  # There is no folder, so this list leaves no game out.
            if os.path.lexists(folder):
                cause = "a file is in its place"
        raise BadFile(folder, f"the saves folder can't be read: {cause}") from None
    # Of `game.toml` and `game.toml.txt`, the first has the better right to the id.
    usual = [saved for saved in in_folder if not saved.name.lower().endswith(NOTEPAD_SUFFIX)]
    from_notepad = [saved for saved in in_folder if saved.name.lower().endswith(NOTEPAD_SUFFIX)]
    from_notepad.sort(key=lambda saved: saved.name)
    others = from_notepad + _outside_saves_folder(names)
    return _last_played_first(_with_unique_ids(usual, others))


def latest_unfinished(thorough: bool = False) -> Path | None:
    """Return the last game played that can go on here. Raises BadFile for an unreadable folder.

    A file that kcorner wrote says on its last line whether it is finished. Any other must be
    replayed, and unless `thorough` only the newest few of those are, to keep start-up short.
    A practice game, or one against par, also counts only if `thorough`: neither may take Continue.
    """
    try:
        games = saved_games()
    except BadFile:
        if rescued := _first_unfinished(_games_without_saves_folder(), thorough):
            return rescued
        raise
    return _first_unfinished(games, thorough)


def _first_unfinished(games: list[Saved], thorough: bool) -> Path | None:
    """Return the first of these games that `latest_unfinished` may offer."""
    bytes_replayed = 0
    undealt_lobby = None  # A hosted game that was left before the deal gives way to one in play.
    hosted = hosted_among(saved.path for saved in games)
    for saved in games:
        if hosted and saved.path in hosted:
            continue
        size = saved.stamp.size
        ending = read_ending(f"{saved.folder}/{saved.name}", size, len(UNFINISHED))
        if ending.endswith(FINISHED):
            continue
        if not thorough:
            if ending == UNFINISHED and size > _START_UP_BYTES:
                return saved.path  # It is too long to replay now. Resuming finds any damage.
            if ending != UNFINISHED and bytes_replayed > _START_UP_BYTES:
                continue
        try:
            record = load(saved.path)
        except BadFile:
            bytes_replayed += min(size, _DAMAGED_FILE_BYTES)
            continue
        bytes_replayed += size
        if was_hosted(record) and not record.hands:
            undealt_lobby = undealt_lobby or saved.path
            continue
        is_ordinary = not record.practice and not played_against_par(saved.path, record)
        if not record.finished and (is_ordinary or thorough):
            return saved.path
    return undealt_lobby


def _by_name_or_id(games: list[Saved], wanted: str) -> Saved | None:
    """Return the game that has a file name or an id, in any letter case."""
    lower = wanted.lower()
    matches = [saved for saved in games if lower in (saved.name.lower(), saved.id.lower())]
    if not matches:
        matches = [saved for saved in games if saved.name.lower() == f"{lower}.txt"]

    def distance(saved: Saved) -> tuple[int, bool]:
        differs_in_case = not saved.name.startswith(wanted)
        return saved.id_suffix, differs_in_case

    return min(matches, key=distance, default=None)


def find(game: str | None) -> Path:
    """Return the file that a path, an id or an id's last part names. Raises BadFile.

    With no `game`, it is the last one played.
    """
    if game is None:
        games = saved_games()
        if not games:
            raise BadFile(paths.saves_dir(), "there are no saved games yet")
        return games[0].path
    as_path = Path(os.path.expanduser(game))
    if os.path.isfile(as_path):
        return as_path
    if as_path.suffix.lower() == SUFFIX and os.path.isfile(f"{as_path}.txt"):
        return Path(f"{as_path}.txt")
    games = saved_games()
    if named := _by_name_or_id(games, game):
        return named.path
    if game and os.path.lexists(as_path):
        return as_path  # It is no ordinary file, and loading it will say so.
    by_ending = [saved for saved in games if saved.id.lower().endswith(f"-{game.lower()}")]
    if not by_ending:
        raise BadFile(as_path, "no such file, and no saved game has that id (see kcorner history)")
    if len(by_ending) > 1:
        raise BadFile(as_path, f"{len(by_ending)} ids end like that; give the whole id")
    return by_ending[0].path

"""Finding where a game went on, once it was *rescued*: saved elsewhere after a failed save."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from kcorner.core.record import Record
from kcorner.storage import paths
from kcorner.storage.files import names_in, real_path
from kcorner.storage.saves.loading import load_good_part
from kcorner.storage.saves.provenance import RECOVERED_FROM, id_of, original_id
from kcorner.storage.saves.recent import rescued_games
from kcorner.storage.tomlfile import stem


class Version(NamedTuple):
    """One of the files of a game, and what it holds."""

    path: Path
    record: Record


def _read(path: Path) -> Version | None:
    """Return a file with as much of its game as is sound, or None if none of it is."""
    record = load_good_part(path)
    return Version(path, record) if record else None


def _read_all(files: Iterable[Path]) -> list[Version]:
    versions = [_read(path) for path in files]
    return [version for version in versions if version]


def _begin_alike(copy: Record, original: Record) -> bool:
    """Return whether two records have the same start time, rules, table size and first deal.

    Names and levels aren't compared, since a lobby can change them.
    """
    if original.started and copy.started != original.started:
        return False
    if copy.game.KEY != original.game.KEY or copy.rules != original.rules:
        return False
    if len(copy.players) != len(original.players):
        return False
    if not copy.hands or not original.hands:
        return True
    return copy.hands[0].deal == original.hands[0].deal


def _is_copy(copy: Version, game: Path, original: Version | None) -> bool:
    """Return whether `copy` was made from `game`. `original` is what that file holds, if any."""
    if RECOVERED_FROM not in copy.record.extras:
        return False
    copied_id = original_id(copy.path, copy.record)
    if original is None:  # The game's very first save may be the one that failed.
        return copied_id == id_of(game)
    # Files in different folders can have one id, so the id alone doesn't make a copy.
    same_id = copied_id == original_id(original.path, original.record)
    return same_id and _begin_alike(copy.record, original.record)


def is_copy_of(copy: Version, game: Path) -> bool:
    """Return whether kcorner made `copy` from the game at that path, in a rescue or a recovery."""
    if RECOVERED_FROM not in copy.record.extras:
        return False  # Most games are no copy, and then the other file needn't be replayed.
    return _is_copy(copy, game, _read(game))


def _progress(version: Version) -> tuple[int, int, int]:
    """Return a key that orders one game's files: by hands, then by moves, and then by time."""
    hands = version.record.hands
    moves_in_last_hand = len(hands[-1].moves) if hands else 0
    modified = 0
    with suppress(OSError):
        modified = version.path.stat().st_mtime_ns
    return len(hands), moves_in_last_hand, modified


def _names_in_saves() -> list[str]:
    try:
        return names_in(paths.saves_dir())
    except OSError:
        return []


def rescued_versions() -> list[Version]:
    """Return every rescued game that can be read."""
    return _read_all(rescued_games(_names_in_saves()))


def _namesakes(game: Path, names_in_saves: list[str]) -> list[Path]:
    """Return the saved games named as `game` is, or with a suffix such as `-2`.

    A rescued copy has such a name once it has been moved or restored to the saves folder.
    """
    pattern = re.compile(rf"{re.escape(stem(game.name))}(-\d+)?\.")
    return [paths.saves_dir() / name for name in names_in_saves if pattern.match(name)]


def rescued_copy(game: Path) -> Version | None:
    """Return the rescued copy that has got furthest, if it is ahead of the game's own file."""
    names_in_saves = _names_in_saves()
    candidates = [*rescued_games(names_in_saves), *_namesakes(game, names_in_saves)]
    versions = _read_all(path for path in candidates if real_path(path) != real_path(game))
    if not versions:
        return None
    original = _read(game)
    copies = [version for version in versions if _is_copy(version, game, original)]
    if not copies:
        return None
    furthest = max(copies, key=_progress)
    if original and _progress(furthest) <= _progress(original):
        return None
    return furthest


def current_file(game: Path) -> Path:
    """Return where a game is now: in its own file, or in the copy that it was rescued to."""
    copy = rescued_copy(game)
    return copy.path if copy else game


def missing_rescues(game: Path) -> list[Path]:
    """Return where a game of this name was rescued to but is not now, as on an unplugged drive."""
    rescued = rescued_games(_names_in_saves())
    return [path for path in rescued if path.name == game.name and not os.path.exists(path)]

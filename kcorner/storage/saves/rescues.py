"""Finding where a game went on, once it was saved in another place after a failed save."""

import os
import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from kcorner.core.record import Record
from kcorner.storage import paths
from kcorner.storage.files import names_in, real_path
from kcorner.storage.saves.loading import good_part
from kcorner.storage.saves.provenance import RECOVERED_FROM, id_of, original_id
from kcorner.storage.saves.recent import rescued_games
from kcorner.storage.tomlfile import stem


class Version(NamedTuple):
    """One of the files of a game, and what it holds."""

    path: Path
    record: Record


def _read(path: Path) -> Version | None:
    record = good_part(path)
    return Version(path, record) if record else None


def _set_up(record: Record) -> tuple[object, ...]:
    """What no lobby changes."""
    return record.game.KEY, record.rules, len(record.players)


def _begin_alike(copy: Record, original: Record) -> bool:
    """Files in different folders can have one id, so an id alone doesn't make a copy."""
    if original.started and copy.started != original.started:
        return False
    if _set_up(copy) != _set_up(original):
        return False
    return not (copy.hands and original.hands) or copy.hands[0].deal == original.hands[0].deal


def _is_copy(copy: Version, game: Path, original: Version | None) -> bool:
    if RECOVERED_FROM not in copy.record.extras:
        return False
    if original is None:  # Its very first save may be the one that failed.
        return original_id(*copy) == id_of(game)
    same_id = original_id(*copy) == original_id(*original)
    return same_id and _begin_alike(copy.record, original.record)


def is_copy_of(copy: Version, game: Path) -> bool:
    """Whether kcorner made it from the game at that path, in a rescue or a recovery."""
    # Most games are no copy, and then that file needn't be replayed.
    return RECOVERED_FROM in copy.record.extras and _is_copy(copy, game, _read(game))


def _progress(version: Version) -> tuple[int, int, int]:
    """Orders the files of one game: by hands, then by moves, and then by time."""
    hands = version.record.hands
    modified = 0
    with suppress(OSError):
        modified = version.path.stat().st_mtime_ns
    return len(hands), len(hands[-1].moves) if hands else 0, modified


def _names_in_saves() -> list[str]:
    with suppress(OSError):
        return names_in(paths.saves_dir())
    return []


def rescued_versions() -> list[Version]:
    """Every rescued game that can be read."""
    return [version for path in rescued_games(_names_in_saves()) if (version := _read(path))]


def _namesakes(game: Path, in_saves: list[str]) -> list[Path]:
    """Where a rescued copy may be, once it has been moved or restored to the saves folder."""
    own_name = re.compile(rf"{re.escape(stem(game.name))}(-\d+)?\.")
    return [paths.saves_dir() / name for name in filter(own_name.match, in_saves)]


def rescued_copy(game: Path) -> Version | None:
    """The rescued copy that has got furthest, if that is further than the game's own file."""
    in_saves = _names_in_saves()
    places = [*rescued_games(in_saves), *_namesakes(game, in_saves)]
    others = [path for path in places if real_path(path) != real_path(game)]
    versions = [version for path in others if (version := _read(path))]
    if not versions:
        return None
    original = _read(game)
    copies = [version for version in versions if _is_copy(version, game, original)]
    furthest = max(copies, key=_progress, default=None)
    if furthest and original and _progress(furthest) <= _progress(original):
        return None
    return furthest


def current_file(game: Path) -> Path:
    """Where a game is now: in its own file, or in the copy that it was rescued to."""
    copy = rescued_copy(game)
    return copy.path if copy else game


def missing_rescues(game: Path) -> list[Path]:
    """Where a game of this name was rescued to, but is not now, as on an unplugged drive."""
    noted = rescued_games(_names_in_saves())
    return [path for path in noted if path.name == game.name and not os.path.exists(path)]

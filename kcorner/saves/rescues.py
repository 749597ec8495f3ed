"""Finding where a game went on, once it was saved in another place after a failed save."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from kcorner import paths
from kcorner.files import names_in, real_path
from kcorner.record import Record
from kcorner.saves.loading import good_part
from kcorner.saves.provenance import RECOVERED_FROM, id_of, original_id
from kcorner.saves.whereabouts import rescued_games


class Version(NamedTuple):
    """One of the files of a game, and what it holds."""

    path: Path
    record: Record


def _read(path: Path) -> Version | None:
    record = good_part(path)
    return Version(path, record) if record else None


def _begin_alike(one: Record, other: Record) -> bool:
    """Files in different folders can have one id, so an id alone doesn't make a copy."""
    if one.started and other.started and one.started != other.started:
        return False
    return not (one.hands and other.hands) or one.hands[0].deal == other.hands[0].deal


def _is_copy(copy: Version, game: Path, original: Version | None) -> bool:
    if original is None:  # Its very first save may be the one that failed.
        return original_id(*copy) == id_of(game)
    same_id = original_id(*copy) == original_id(*original)
    return same_id and _begin_alike(copy.record, original.record)


def is_copy_of(copy: Version, game: Path) -> bool:
    """Whether kcorner made it from the game at that path, in a rescue or a recovery."""
    return RECOVERED_FROM in copy.record.extras and _is_copy(copy, game, _read(game))


def _progress(version: Version) -> tuple[int, int, int]:
    """Orders the files of one game: by hands, then by moves, and then by time."""
    hands = version.record.hands
    modified = 0
    with suppress(OSError):
        modified = version.path.stat().st_mtime_ns
    return len(hands), len(hands[-1].moves) if hands else 0, modified


def rescued_copy(game: Path) -> Version | None:
    """The rescued copy that has got furthest, if that is further than the game's own file."""
    in_saves: list[str] = []
    with suppress(OSError):
        in_saves = names_in(paths.saves_dir())
    places = [path for path in rescued_games(in_saves) if real_path(path) != real_path(game)]
    rescued = [version for path in places if (version := _read(path))]
    if not rescued:
        return None
    original = _read(game)
    copies = [version for version in rescued if _is_copy(version, game, original)]
    furthest = max(copies, key=_progress, default=None)
    if furthest and original and _progress(furthest) <= _progress(original):
        return None
    return furthest

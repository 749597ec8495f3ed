"""Looking through the clubs' files without reading any of them whole, which start-up can afford."""

import json
import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from kcorner.core.record import Record
from kcorner.storage import paths
from kcorner.storage.files import UnreadableFile, failure_reason, names_in, read_bytes, real_path
from kcorner.storage.saves import BadFile
from kcorner.storage.saves.hosted import is_hosted
from kcorner.storage.saves.provenance import was_hosted


class Listed(NamedTuple):
    """A club's file. `name` and `games` are each None if they can't be read."""

    file: Path
    name: str | None
    games: list[str] | None


def damaged(file: Path, fault: str) -> BadFile:
    advice = (
        "mend it or restore a backup, or else delete it and run `kcorner host GAME --club NAME` "
        "on one of its games, which keeps the standings but makes new lines"
    )
    return BadFile(file, f"this club's file is damaged: {fault}; {advice}")


def read_file(file: Path) -> bytes:
    """Return the bytes of a club's file. Raises BadFile."""
    try:
        return read_bytes(file)
    except UnreadableFile as error:
        failure = BadFile.not_read(file, error)
        reason = f"this club's file can't be read: {failure.reason}"
        raise BadFile(file, reason, trouble=failure.trouble) from None


def parse_json(file: Path, contents: bytes) -> dict[str, object]:
    """Return a file's JSON object, with its values unchecked. Raises BadFile."""
    try:
        data = json.loads(contents)
    except json.JSONDecodeError as error:
        raise damaged(file, f"it is cut short, or line {error.lineno} is not JSON") from None
    except (ValueError, RecursionError):
        data = None
    if not isinstance(data, dict):
        raise damaged(file, "it is not JSON as kcorner writes it")
    return data


def _listed(file: Path) -> Listed:
    try:
        data = parse_json(file, read_file(file))
    except BadFile:
        return Listed(file, None, None)
    name = "" if data.get("format") == 1 else data.get("name")
    games = data.get("games")
    are_paths = isinstance(games, list) and all(map(is_path, games))
    return Listed(
        file,
        name if isinstance(name, str) else None,
        games if isinstance(games, list) and are_paths else None,
    )


def is_path(value: object) -> bool:
    return isinstance(value, str) and "\0" not in value


def listed_clubs() -> list[Listed]:
    """Return every club's file. Raises BadFile if their folder can't be read."""
    folder = paths.hosting_dir()
    try:
        names = sorted(names_in(folder))
    except OSError as error:
        raise BadFile(folder, f"the clubs can't be read: {failure_reason(error)}") from None
    return [_listed(folder / name) for name in names if name.endswith(".json")]


def listed_path(listed: str) -> Path:
    """Return where a game that a club lists is, even if the data folder has moved since."""
    path = Path(listed)
    saves = paths.saves_dir()
    if path.parent.name != saves.name or path.parent == saves:
        return path
    is_elsewhere = os.path.exists(path) and real_path(path.parent) != real_path(saves)
    return path if is_elsewhere else saves / path.name


def files_listing(game: Path, clubs: list[Listed]) -> list[Path]:
    """Return the files of those clubs that have played that game."""
    name = str(real_path(game))
    return [club.file for club in clubs if club.games and name in club.games]


def has_been_hosted(game: Path, record: Record) -> bool:
    """Return whether a game has been hosted, even if its own file couldn't be saved to say so."""
    if was_hosted(record) or is_hosted(game):
        return True
    with suppress(BadFile, OSError):
        if files := files_listing(game, listed_clubs()):
            # A file that is newer than the club's is another game, with the same name.
            return game.stat().st_mtime_ns <= files[0].stat().st_mtime_ns
    return False

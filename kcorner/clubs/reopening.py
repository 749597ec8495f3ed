"""Hosting a saved game: finding the file that it has got to, and the codes that it had."""

import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from kcorner.clubs.invitations import Invitations, games_named_in
from kcorner.core.record import Record
from kcorner.storage import paths
from kcorner.storage.files import names_in, real_path, why
from kcorner.storage.saves import BadFile, good_part, load
from kcorner.storage.saves.hosted import is_hosted
from kcorner.storage.saves.provenance import RECOVERED_FROM, TABLE_ID, daily_day, was_hosted
from kcorner.storage.saves.rescues import (
    Version,
    current_file,
    is_copy_of,
    missing_rescues,
    rescued_versions,
)


class Reopening(NamedTuple):
    path: Path
    invitations: Invitations
    warnings: list[str]  # Sentences for the host.


def find_table(named: Path) -> Reopening:
    """The table of a game, at its last rematch or rescued copy. Raises BadFile."""
    path, warnings = _latest_file(named)
    if real_path(path) != real_path(named):
        warnings.append(f"This game went on in {path}, so that is the one hosted.")
    invitations, more = codes_for(path, load(path))
    if str(real_path(named)) not in invitations.games:
        invitations.games.insert(0, str(real_path(named)))
    return Reopening(path, invitations, warnings + more)


def codes_for(path: Path, record: Record) -> tuple[Invitations, list[str]]:
    """A game's codes, or else new ones, with any warning for the host. Raises BadFile."""
    if daily_day(path, record):
        raise BadFile(path, "it is a daily deal, which is played alone")
    invitations = invitations_of(path, record)
    if not invitations:
        lost = "This game's codes are gone, so it has new ones. Send your friends the new lines."
        return Invitations(), [lost] if was_hosted(record) else []
    without_code = [seat for seat in record.humans if seat not in invitations.codes]
    return invitations, [
        f"Seat {seat + 1} had no code, so its line is new." for seat in without_code
    ]


def invitations_of(game: Path, record: Record | None = None) -> Invitations | None:
    """Those of the table at which a game was hosted, or the game of which it is a copy.

    Raises BadFile if they can't be used, or may be in a file that can't be read.
    """
    tables = _tables()
    own = _files_naming(game, tables)
    if record and not own:
        copy = Version(game, record)
        own = [
            file
            for file, games in tables.items()
            if file.stem == record.extras.get(TABLE_ID)
            or any(is_copy_of(copy, Path(other)) for other in games or ())
        ]
    if not own and (record is None or was_hosted(record)):
        own = [file for file, games in tables.items() if games is None]  # Reading it says why.
    return Invitations.read(own[0]) if own else None


def every_game() -> list[Path]:
    """All that any table has played. Raises BadFile if the folder of codes can't be read."""
    return [Path(game) for games in _tables().values() for game in games or ()]


def has_been_hosted(game: Path, record: Record) -> bool:
    """Whether it has, even if its own file couldn't be saved to say so."""
    if was_hosted(record) or is_hosted(game):
        return True
    with suppress(BadFile, OSError):
        if files := _files_naming(game, _tables()):
            # A file that is newer than the codes is another game, with the same name.
            return game.stat().st_mtime_ns <= files[0].stat().st_mtime_ns
    return False


def _tables() -> dict[Path, list[str] | None]:
    """The games that each file of codes names. Raises BadFile."""
    folder = paths.hosting_dir()
    try:
        files = [folder / name for name in sorted(names_in(folder)) if name.endswith(".json")]
    except OSError as error:
        raise BadFile(folder, f"the codes can't be read: {why(error)}") from None
    return {file: games_named_in(file) for file in files}


def _files_naming(game: Path, tables: dict[Path, list[str] | None]) -> list[Path]:
    """The files of codes whose tables have played that game."""
    name = str(real_path(game))
    return [file for file, games in tables.items() if name in (games or ())]


def _latest_file(named: Path) -> tuple[Path, list[str]]:
    """Where the game's table has got to, with a warning for a later file that can't be found."""
    path = current_file(named)
    record = good_part(named)
    is_the_copy = record and RECOVERED_FROM in record.extras  # It may have been moved back.
    missing = missing_rescues(named) if path == named and not is_the_copy else []
    if invitations := invitations_of(named, record):
        if str(real_path(named)) in invitations.games[:-1]:
            last = current_file(Path(invitations.games[-1]))
            path, missing = (last, []) if os.path.isfile(last) else (path, [last])
        path = _unnoted_rematch(invitations) or path
    return path, [
        f"This table once went on in {gone}, which is not there now." for gone in missing[:1]
    ]


def _unnoted_rematch(invitations: Invitations) -> Path | None:
    """The last rematch that began on a full disk, and was rescued before the codes named it."""
    rematches = [
        version
        for version in rescued_versions()
        if version.record.extras.get(TABLE_ID) == invitations.file.stem
    ]
    last = max(rematches, key=lambda version: version.record.started, default=None)
    return last.path if last and str(real_path(last.path)) not in invitations.games else None

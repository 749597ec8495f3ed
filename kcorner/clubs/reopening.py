"""Hosting a saved game: finding the file that it has got to, and the codes that it had."""

import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from kcorner.clubs.invitations import Invitations, games_named_in
from kcorner.core.record import Record
from kcorner.storage import paths
from kcorner.storage.files import failure_reason, names_in, real_path
from kcorner.storage.saves import BadFile, load, load_good_part
from kcorner.storage.saves.hosted import is_hosted
from kcorner.storage.saves.provenance import (
    RECOVERED_FROM,
    TABLE_ID,
    played_against_par,
    was_hosted,
)
from kcorner.storage.saves.rescues import (
    Version,
    current_file,
    is_copy_of,
    missing_rescues,
    rescued_versions,
)

_CodeFiles = dict[Path, list[str] | None]
"""Each file of codes, with the games that it lists, or None if that list can't be read."""


class Reopening(NamedTuple):
    """What is needed to host a saved game again."""

    path: Path  # The file to go on in, which may be later than the one that was named.
    invitations: Invitations
    warnings: list[str]  # Sentences for the host.


def find_table(named: Path) -> Reopening:
    """Follow a game to its table's last rematch or rescued copy. Raises BadFile."""
    path, warnings = _latest_file(named)
    if real_path(path) != real_path(named):
        warnings.append(f"This game went on in {path}, so that is the one hosted.")
    invitations, code_warnings = codes_for(path, load(path))
    if str(real_path(named)) not in invitations.games:
        invitations.games.insert(0, str(real_path(named)))
    return Reopening(path, invitations, warnings + code_warnings)


def codes_for(path: Path, record: Record) -> tuple[Invitations, list[str]]:
    """Return a game's invitations, or else new ones, and warnings for the host. Raises BadFile."""
    if kind := played_against_par(path, record):
        raise BadFile(path, f"it is {kind}, which is played alone")
    invitations = invitations_of(path, record)
    if not invitations:
        lost = "This game's codes are gone, so it has new ones. Send your friends the new lines."
        return Invitations(), [lost] if was_hosted(record) else []
    without_code = [seat for seat in record.humans if seat not in invitations.codes]
    warnings = [f"Seat {seat + 1} had no code, so its line is new." for seat in without_code]
    return invitations, warnings


def invitations_of(game: Path, record: Record | None = None) -> Invitations | None:
    """Return the invitations of the table that hosted a game, or the game that it is a copy of.

    Raises BadFile if they can't be used, or may be in a file that can't be read.
    """
    code_files = _code_files()
    found = _files_listing(game, code_files)
    if not found and record:
        found = _files_related_to(Version(game, record), code_files)
    if not found and (record is None or was_hosted(record)):
        # They may be in a file that can't be read. Reading that raises the reason.
        found = [file for file, games in code_files.items() if games is None]
    return Invitations.read(found[0]) if found else None


def every_game() -> list[Path]:
    """Return all the games that any table has played. Raises BadFile."""
    played: list[Path] = []
    for games in _code_files().values():
        played += map(Path, games or ())
    return played


def has_been_hosted(game: Path, record: Record) -> bool:
    """Return whether a game has been hosted, even if its own file couldn't be saved to say so."""
    if was_hosted(record) or is_hosted(game):
        return True
    with suppress(BadFile, OSError):
        if files := _files_listing(game, _code_files()):
            # A file that is newer than the codes is another game, with the same name.
            return game.stat().st_mtime_ns <= files[0].stat().st_mtime_ns
    return False


def _code_files() -> _CodeFiles:
    """Read the list of games in every file of codes. Raises BadFile if the folder can't be read."""
    folder = paths.hosting_dir()
    try:
        files = [folder / name for name in sorted(names_in(folder)) if name.endswith(".json")]
    except OSError as error:
        raise BadFile(folder, f"the codes can't be read: {failure_reason(error)}") from None
    return {file: games_named_in(file) for file in files}


def _files_listing(game: Path, code_files: _CodeFiles) -> list[Path]:
    """Return the files of codes whose tables have played that game."""
    name = str(real_path(game))
    return [file for file, games in code_files.items() if games and name in games]


def _files_related_to(game: Version, code_files: _CodeFiles) -> list[Path]:
    """Return the files of codes that the game itself names, or that list its original."""
    related = []
    for file, listed in code_files.items():
        named_by_game = file.stem == game.record.extras.get(TABLE_ID)
        if named_by_game or any(is_copy_of(game, Path(other)) for other in listed or ()):
            related.append(file)
    return related


def _latest_file(named: Path) -> tuple[Path, list[str]]:
    """Return the file that a game's table has got to, and a warning if a later one is missing."""
    path = current_file(named)
    record = load_good_part(named)
    missing: list[Path] = []
    # A rescued copy that was moved back over its original is not missing.
    is_the_copy = record and RECOVERED_FROM in record.extras
    if path == named and not is_the_copy:
        missing = missing_rescues(named)
    if invitations := invitations_of(named, record):
        table_went_on = str(real_path(named)) in invitations.games[:-1]
        if table_went_on:
            last = current_file(Path(invitations.games[-1]))
            if os.path.isfile(last):
                path = last
                missing = []
            else:
                missing = [last]
        path = _unlisted_rematch(invitations) or path
    if missing:
        return path, [f"This table once went on in {missing[0]}, which is not there now."]
    return path, []


def _unlisted_rematch(invitations: Invitations) -> Path | None:
    """Return a last rematch that began on a full disk, and was rescued before it was listed."""
    rematches = [
        version
        for version in rescued_versions()
        if version.record.extras.get(TABLE_ID) == invitations.file.stem
    ]
    if not rematches:
        return None
    last = max(rematches, key=lambda version: version.record.started)
    return None if str(real_path(last.path)) in invitations.games else last.path

"""Hosting a saved game or a named club again: finding the club, and the file that it has got to."""

import os
import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from kcorner import history
from kcorner.clubs.club import Club, Member
from kcorner.clubs.folder import Listed, files_listing, listed_clubs, listed_path
from kcorner.clubs.store import ClubStore
from kcorner.core.record import Record
from kcorner.storage import paths
from kcorner.storage.files import real_path
from kcorner.storage.saves import BadFile, load, load_good_part
from kcorner.storage.saves.provenance import (
    RECOVERED_FROM,
    club_of,
    members_of,
    original_id,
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
from kcorner.storage.tomlfile import SUFFIX


class Reopening(NamedTuple):
    """What is needed to host a saved game again."""

    path: Path  # The file to go on in, which may be later than the one that was named.
    store: ClubStore
    warnings: list[str]  # Sentences for the host.


def find_table(named: Path) -> Reopening:
    """Follow a game to its table's last game or rescued copy. Raises BadFile."""
    path, warnings = _latest_file(named)
    if real_path(path) != real_path(named):
        warnings.append(f"This game went on in {path}, so that is the one hosted.")
    store, club_warnings = club_for(path, load(path))
    first = str(real_path(named))
    if first not in store.club.games:
        store.stage(lambda club: replace(club, games=(first, *club.games)))
    return Reopening(path, store, warnings + club_warnings)


def club_for(path: Path, record: Record) -> tuple[ClubStore, list[str]]:
    """Return a game's club, or else a new one, and warnings for the host. Raises BadFile."""
    if kind := played_against_par(path, record):
        raise BadFile(path, f"it is {kind}, which is played alone")
    store = club_of_game(path, record)
    if not store:
        lost = "This game's codes are gone, so it has new ones. Send your friends the new lines."
        return ClubStore(_remade(record)), [lost] if was_hosted(record) else []
    known = {member.id for member in store.club.roll}
    without_code = [seat for seat, member in members_of(record).items() if member not in known]
    return store, [f"Seat {seat + 1} had no code, so its line is new." for seat in without_code]


def _remade(record: Record) -> Club:
    """Return a new club for a game. If it names one whose file is gone, that keeps its past.

    Those who played only its other games are former members, until they are invited again.
    """
    club_id = club_of(record)
    if not re.fullmatch("[0-9a-f]{12}", club_id):
        return Club()
    names: dict[int, str] = {}
    with suppress(BadFile):
        for game in reversed(history.sessions()):
            if game.club == club_id:
                names |= {member: game.names[seat] for seat, member in game.members}
    others = sorted(names.keys() - members_of(record).values())
    roll = tuple(Member(member, names[member], code="") for member in others if member > 0)
    return Club(paths.hosting_dir() / f"{club_id}.json", roll=roll)


def club_of_game(game: Path, record: Record | None = None) -> ClubStore | None:
    """Return the club that hosted a game, or the game that it is a copy of.

    Raises BadFile if its file can't be used, or may be one that can't be read.
    """
    clubs = listed_clubs()
    if record and (club_id := club_of(record)):
        found = [club.file for club in clubs if club.file.stem == club_id]
    else:
        found = files_listing(game, clubs) or _files_listing_original(game, record, clubs)
        if not found and (record is None or was_hosted(record)):
            # It may be a file that can't be read. Reading that raises the reason.
            found = [club.file for club in clubs if club.games is None]
    return ClubStore.read(found[0]) if found else None


def _files_listing_original(game: Path, record: Record | None, clubs: list[Listed]) -> list[Path]:
    """Return the files of the clubs that list the game of which this is a copy."""
    if record is None:
        return []
    version = Version(game, record)
    return [
        club.file
        for club in clubs
        if any(is_copy_of(version, Path(other)) for other in club.games or ())
    ]


def where_now(listed: str) -> Path:
    """Return where one of a club's games is, after any rescue or a move of the data folder."""
    return current_file(listed_path(listed))


def last_game(club: Club) -> Path | None:
    """Return the file of the game that was on the table when the club closed, if any was."""
    if unlisted := _unlisted_game(club):
        return unlisted
    if not club.games or club.games[-1] in club.put_aside:
        return None
    return where_now(club.games[-1])


def _latest_file(named: Path) -> tuple[Path, list[str]]:
    """Return the file that a game's table has got to, and a warning if a later one is missing."""
    path = current_file(named)
    record = load_good_part(named)
    missing: list[Path] = []
    # A rescued copy that was moved back over its original is not missing.
    is_the_copy = record and RECOVERED_FROM in record.extras
    if path == named and not is_the_copy:
        missing = missing_rescues(named)
    if store := club_of_game(named, record):
        club = store.club
        listed = str(real_path(named))
        if listed in club.games[:-1] and listed not in club.put_aside:
            last = where_now(club.games[-1])
            if os.path.isfile(last):
                path = last
                missing = []
            else:
                missing = [last]
        path = _unlisted_game(club) or path
    if missing:
        return path, [f"This table once went on in {missing[0]}, which is not there now."]
    return path, []


def _unlisted_game(club: Club) -> Path | None:
    """Return a last game that began on a full disk, and was rescued before it was listed."""
    names = {Path(game).name for game in club.games}
    unlisted = [
        version
        for version in rescued_versions()
        if club_of(version.record) == club.id
        and version.path.name not in names
        and f"{original_id(*version)}{SUFFIX}" not in names
    ]
    if not unlisted:
        return None
    return max(unlisted, key=lambda version: version.record.started).path

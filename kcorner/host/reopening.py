"""Hosting a saved game: finding the file that it has got to, and the codes that it had."""

import os
from pathlib import Path
from typing import NamedTuple

from kcorner.files import real_path
from kcorner.host.invitations import Invitations
from kcorner.record import Record
from kcorner.saves import BadFile, good_part, load
from kcorner.saves.provenance import daily_day, was_hosted
from kcorner.saves.rescues import rescued_copy


class Reopening(NamedTuple):
    path: Path
    invitations: Invitations
    warnings: list[str]  # Sentences for the host.


def find_table(named: Path) -> Reopening:
    """The table of a game, at its last rematch or rescued copy. Raises BadFile."""
    warnings = []
    path = _with_rescue(named)
    invitations = Invitations.of(named, good_part(named))
    if invitations and str(real_path(named)) in invitations.games[:-1]:
        last = _with_rescue(Path(invitations.games[-1]))
        if os.path.isfile(last):
            path = last
        else:
            warnings.append(f"This table last played {last}, which is not there now.")
    if real_path(path) != real_path(named):
        warnings.append(f"This game went on in {path}, so that is the one hosted.")
    if invitations:
        return Reopening(path, invitations, warnings)
    invitations, more = codes_for(path, load(path))
    return Reopening(path, invitations, warnings + more)


def codes_for(path: Path, record: Record) -> tuple[Invitations, list[str]]:
    """A game's codes, or else new ones, with any warning for the host. Raises BadFile."""
    if daily_day(path, record):
        raise BadFile(path, "it is a daily deal, which is played alone")
    if invitations := Invitations.of(path, record):
        return invitations, []
    lost = "This game's codes are gone, so it has new ones. Send your friends the new lines."
    return Invitations(), [lost] if was_hosted(record) else []


def _with_rescue(path: Path) -> Path:
    copy = rescued_copy(path)
    return copy.path if copy else path

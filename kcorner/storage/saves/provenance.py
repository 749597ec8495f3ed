"""The optional keys that say where a game came from: a copy, a hosted table or a daily deal."""

import re
from dataclasses import replace
from datetime import date
from pathlib import Path

from kcorner.core.record import Record, default_players
from kcorner.core.text import printable
from kcorner.storage.tomlfile import stem

RECOVERED_FROM = "recovered_from"
"""The id of the game of which a file is a copy. A copy of a copy names the first."""
OWN_SEAT = "own_seat"
"""In a game that has been hosted: the host's seat, counting from 1, or 0 for none."""
ONE_KEYBOARD = "one_keyboard"
"""True while a game that has been hosted is played at one keyboard, so that it has no guests."""
TABLE_ID = "table_id"
"""In a rematch that its table's file of codes couldn't be told of: the name of that file."""
DAILY_DEAL = "daily_deal"
"""The day whose daily deal a game is."""
PROVENANCE_KEYS = (RECOVERED_FROM, OWN_SEAT, ONE_KEYBOARD, TABLE_ID, DAILY_DEAL)


def id_of(path: Path) -> str:
    return printable(stem(path.name))


def original_id(path: Path, record: Record) -> str:
    """The id that a game has in common with all of its copies."""
    original = record.extras.get(RECOVERED_FROM)
    return original if isinstance(original, str) else id_of(path)


def was_hosted(record: Record) -> bool:
    return OWN_SEAT in record.extras


def own_seat(record: Record) -> int | None:
    """The seat whose results are this player's: the host's, or else the first person's."""
    own = record.extras.get(OWN_SEAT, record.humans[0] + 1 if record.humans else 0)
    return own - 1 if type(own) is int and own - 1 in record.humans else None


def with_own_seat(record: Record, seat: int | None) -> Record:
    """The same game, marked as hosted from that seat."""
    extras = {key: value for key, value in record.extras.items() if key != ONE_KEYBOARD}
    extras[OWN_SEAT] = 0 if seat is None else seat + 1
    return replace(record, extras=extras)


def at_one_keyboard(record: Record) -> Record:
    """The same game, marked as having no guests until it is hosted again."""
    return replace(record, extras={**record.extras, ONE_KEYBOARD: True})


def guests_hold_cards(record: Record) -> bool:
    """Whether a hand is unfinished at a table that had anybody but the host and bots."""
    if not was_hosted(record) or record.extras.get(ONE_KEYBOARD) is True:
        return False
    has_guests = any(seat != own_seat(record) for seat in record.humans)
    return has_guests and record.live is not None


def read_day(given: object) -> date | None:
    """A date, with or without quotes. None for anything else."""
    try:
        return date.fromisoformat(str(given)) if isinstance(given, str | date) else None
    except ValueError:
        return None


def daily_day(path: Path, record: Record) -> date | None:
    """The day whose daily deal a game is, if it is one. A game that has been hosted never is."""
    if was_hosted(record):
        return None
    if DAILY_DEAL in record.extras:
        return read_day(record.extras[DAILY_DEAL])
    # A deal from before that key is known by its id, its seats, and its lack of a start time.
    pattern = rf"(\d{{4}}-\d\d-\d\d)-{record.game.KEY}-(?:first|again)\b"
    named = re.match(pattern, original_id(path, record))
    has_usual_seats = record.players == default_players(len(record.players))
    began_as_a_game = record.started and RECOVERED_FROM not in record.extras
    return read_day(named[1]) if named and has_usual_seats and not began_as_a_game else None

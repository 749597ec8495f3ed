"""The optional keys that say where a game came from: a copy, a hosted table, or set deals.

They live in `Record.extras`, since the rules and the replay have no use for them.
"""

import re
from dataclasses import replace
from datetime import date, datetime
from pathlib import Path
from typing import NamedTuple

from kcorner.core.record import RULES_NAME, Player, Record, default_players
from kcorner.core.text import printable
from kcorner.storage.tomlfile import stem

RECOVERED_FROM = "recovered_from"
"""The id of the game of which a file is a copy. A copy of a copy names the first."""
OWN_SEAT = "own_seat"
"""The host's seat, counting from 1, or 0 for none. Only a game that has been hosted has it."""
ONE_KEYBOARD = "one_keyboard"
"""True while a game that has been hosted is played at one keyboard, so that it has no guests."""
CLUB_ID = "club_id"
"""The id of the club at which a game was hosted, which is the name of that club's file."""
ENDED = "ended"
"""When a club's game was finished, in ISO 8601."""
DAILY_DEAL = "daily_deal"
"""The day whose daily deal a game is."""
LADDER_RUNG = "ladder_rung"
"""The rung of the ladder whose match a game is, counting from 1."""
LADDER_DEALS = "ladder_deals"
"""The number of that match's set of deals."""
PROVENANCE_KEYS = (
    RECOVERED_FROM,
    OWN_SEAT,
    ONE_KEYBOARD,
    CLUB_ID,
    RULES_NAME,
    ENDED,
    DAILY_DEAL,
    LADDER_RUNG,
    LADDER_DEALS,
)
"""All of these keys. `warnings` checks their values, and a practice game drops them."""

MEMBER_ID = "member_id"
"""A player's number among the members of the club."""
JOINED_AT = "joined_at"
"""The number of the first hand of a latecomer, who took a bot's seat or a revoked one."""
REPLACED_BOT = "replaced_bot"
"""That bot's name."""
PLAYER_PROVENANCE_KEYS = (MEMBER_ID, JOINED_AT, REPLACED_BOT)
"""The keys that a club adds to a [[players]] table."""


def id_of(path: Path) -> str:
    """Return a game's id, which is its file's name without the suffix."""
    return printable(stem(path.name))


def original_id(path: Path, record: Record) -> str:
    """Return the id that a game has in common with all of its copies."""
    original = record.extras.get(RECOVERED_FROM)
    return original if isinstance(original, str) else id_of(path)


def was_hosted(record: Record) -> bool:
    return OWN_SEAT in record.extras


def own_seat(record: Record) -> int | None:
    """Return the seat whose results are this player's: the host's, or else the first person's."""
    if not was_hosted(record):
        return record.humans[0] if record.humans else None
    number = record.extras[OWN_SEAT]
    if type(number) is int and number - 1 in record.humans:
        return number - 1
    return None


def with_own_seat(record: Record, seat: int | None) -> Record:
    """Return the same game, marked as hosted from that seat."""
    extras = {key: value for key, value in record.extras.items() if key != ONE_KEYBOARD}
    extras[OWN_SEAT] = 0 if seat is None else seat + 1
    return replace(record, extras=extras)


def at_one_keyboard(record: Record) -> Record:
    """Return the same game, marked as having no guests until it is hosted again."""
    return replace(record, extras={**record.extras, ONE_KEYBOARD: True})


def guests_hold_cards(record: Record) -> bool:
    """Return whether a hand is unfinished at a table that had anybody but the host and bots."""
    if not was_hosted(record) or record.extras.get(ONE_KEYBOARD) is True:
        return False
    has_guests = any(seat != own_seat(record) for seat in record.humans)
    return has_guests and record.current_hand is not None


def club_of(record: Record) -> str:
    """Return the id of the game's club, or "" if it names none."""
    club = record.extras.get(CLUB_ID)
    return club if isinstance(club, str) else ""


def members_of(record: Record) -> dict[int, int]:
    """Return the member's id for each person's seat.

    Where a game names none, as one from before clubs doesn't, that is the seat's number from 1.
    """
    named = {seat: record.players[seat].extras.get(MEMBER_ID) for seat in record.humans}
    return {seat: member if type(member) is int else seat + 1 for seat, member in named.items()}


def others_made_most_moves(record: Record, seat: int) -> bool:
    """Return whether more than half of a seat's moves were a stand-in's, or an earlier holder's."""
    joined_at = record.players[seat].extras.get(JOINED_AT)
    first_hand = joined_at if type(joined_at) is int else 0
    if not (first_hand or record.had_stand_in(seat)):
        return False
    by_others = [
        hand.number < first_hand or index in hand.stand_in_moves
        for hand in record.hands
        for index, move in enumerate(hand.moves)
        if move.seat == seat
    ]
    return 2 * sum(by_others) > len(by_others)


def outside_any_club(players: tuple[Player, ...]) -> tuple[Player, ...]:
    """Return the players without the keys that a club gave them, for a game of their own."""
    plain = []
    for player in players:
        extras = {k: value for k, value in player.extras.items() if k not in PLAYER_PROVENANCE_KEYS}
        plain.append(player._replace(extras=extras))
    return tuple(plain)


def ended_at(record: Record) -> str:
    """Return when a club's game was finished, in ISO 8601, or "" if it doesn't say."""
    try:
        return datetime.fromisoformat(str(record.extras.get(ENDED))).isoformat()
    except ValueError:
        return ""


def read_day(given: object) -> date | None:
    """Return the date in a TOML value, with or without quotes, or None for anything else."""
    if not isinstance(given, str | date):
        return None
    try:
        return date.fromisoformat(str(given))
    except ValueError:
        return None


def daily_day(path: Path, record: Record) -> date | None:
    """Return the day whose daily deal a game is, if it is one. A hosted game never is."""
    if was_hosted(record):
        return None
    if DAILY_DEAL in record.extras:
        return read_day(record.extras[DAILY_DEAL])
    return _day_of_unmarked_deal(path, record)


def _day_of_unmarked_deal(path: Path, record: Record) -> date | None:
    """Return the day of a daily deal that was saved before there was a key for it.

    Such a game is known by its id, its players, and its lack of a start time unless it is a copy.
    """
    pattern = rf"(?P<day>\d{{4}}-\d\d-\d\d)-{record.game.KEY}-(?:first|again)\b"
    daily_id = re.match(pattern, original_id(path, record))
    if not daily_id or record.players != default_players(len(record.players)):
        return None
    if record.started and RECOVERED_FROM not in record.extras:
        return None
    return read_day(daily_id["day"])


class LadderMatch(NamedTuple):
    """Which match of the ladder a game is."""

    rung: int
    deals: int


def ladder_match(record: Record) -> LadderMatch | None:
    """Return which match of the ladder a game is, if it is one."""
    rung = record.extras.get(LADDER_RUNG)
    deals = record.extras.get(LADDER_DEALS)
    if type(rung) is not int or type(deals) is not int or min(rung, deals) < 1:
        return None
    return LadderMatch(rung, deals)


def played_against_par(path: Path, record: Record) -> str:
    """Return "a daily deal" or "a match of the ladder" for a game that is one, or else ""."""
    if daily_day(path, record):
        return "a daily deal"
    return "a match of the ladder" if ladder_match(record) else ""

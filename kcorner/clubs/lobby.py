"""Who would be dealt into the next game, and whom it is waiting for."""

from typing import NamedTuple

from kcorner.clubs.club import Club, Member
from kcorner.clubs.presence import Presence
from kcorner.core.errors import GameError
from kcorner.core.record import Record


class Lobby(NamedTuple):
    """The next game, as things stand."""

    players: list[Member]
    awaited: list[Member]  # Those of the players who aren't ready.
    record: Record | None  # The game, with no cards dealt, or None if there is a `fault`.
    fault: str


def lobby_of(club: Club, presence: Presence, expects_everybody: bool) -> Lobby:
    """Seat the members who have come, or all of them if it `expects_everybody`."""
    players = []
    for member in club.members:
        has_come = bool(member.name) and presence.is_here(member.id)
        if (has_come or expects_everybody) and member.id not in presence.sitting_out:
            players.append(member)
    awaited = [member for member in players if member.id not in presence.ready]
    return Lobby(players, awaited, *seat_members(club, players))


def seat_members(club: Club, members: list[Member]) -> tuple[Record | None, str]:
    """Return the club's next game for those members, or else None and why it can't be played."""
    try:
        return club.plan.seat({member.id: member.player for member in members}), ""
    except GameError as error:
        return None, str(error)

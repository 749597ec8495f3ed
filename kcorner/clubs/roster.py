"""The list of who is at a club, as every screen shows it."""

from typing import Literal, NamedTuple

from kcorner.clubs.club import Club, Member
from kcorner.clubs.names import public_name
from kcorner.clubs.presence import Presence
from kcorner.core.record import HUMAN, Record
from kcorner.storage.saves.provenance import members_of

State = Literal[
    "bot", "invited", "away", "bot plays", "watching", "sits out", "at the scores", "here", "ready"
]


class Person(NamedTuple):
    """A member or a bot."""

    name: str
    state: State
    seat: int | None  # In the game in play, or else in the next.
    member: int | None  # None for a bot.
    is_here: bool = False
    sits_out: bool = False
    level: str = HUMAN

    @property
    def is_at_table(self) -> bool:
        """Whether they have a seat or are here, unlike a member who hasn't come."""
        return self.seat is not None or self.is_here


def roster(club: Club, presence: Presence, game: Record | None, in_play: bool) -> list[Person]:
    """Return everybody who has a seat in a game, in order, and then the other members."""

    def person(member: Member, seat: int | None) -> Person:
        state = _state(member, presence, only_watches=in_play and seat is None)
        sits_out = member.id in presence.sitting_out
        return Person(
            member.shown_name, state, seat, member.id, presence.is_here(member.id), sits_out
        )

    members = members_of(game) if game else {}
    people = []
    for seat, player in enumerate(game.players if game else ()):
        if player.human:
            people.append(person(club.holder_of(members[seat]), seat))
        else:
            people.append(Person(public_name(player, seat), "bot", seat, None, level=player.level))
    seated = {each.member for each in people}
    return people + [person(member, None) for member in club.members if member.id not in seated]


def _state(member: Member, presence: Presence, only_watches: bool) -> State:
    if member.id in presence.stand_ins or not member.code:
        return "bot plays"
    if not presence.is_here(member.id):
        return "away" if member.name else "invited"
    if only_watches:
        return "watching"
    if member.id in presence.sitting_out:
        return "sits out"
    if member.id in presence.ready:
        return "ready"
    return "at the scores" if member.id in presence.at_results else "here"

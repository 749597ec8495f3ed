"""Who is at a hosted table, and what each person is called there."""

import getpass
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from kcorner.core.record import HUMAN, Player, Record
from kcorner.storage.saves.provenance import with_own_seat


@dataclass
class Presence:
    """The people who are connected, and the seats that a bot is playing for."""

    screens: Counter[int] = field(default_factory=Counter)
    """How many screens show each seat. There are two for a moment when a seat is taken over."""
    watchers: int = 0
    ready: set[int] = field(default_factory=set)
    """The seats whose players have given their names, and so are ready for the first deal."""
    stand_ins: set[int] = field(default_factory=set)

    def is_here(self, seat: int) -> bool:
        return self.screens[seat] > 0

    def players_seen_by(self, viewer: int | None, players: Sequence[Player]) -> tuple[Player, ...]:
        """Return the players as one screen shows them: its own as "You", and any absent marked."""
        seen = []
        for seat, player in enumerate(players):
            name = "You" if seat == viewer else public_name(player, seat)
            mark = self._mark(seat) if player.human else ""
            seen.append(Player(name, player.level, presence=mark))
        return tuple(seen)

    def _mark(self, seat: int) -> str:
        """Return the word that the table shows beside a person's name, if any."""
        if seat in self.stand_ins:
            return "bot"
        return "" if self.is_here(seat) else "away"


def public_name(player: Player, seat: int) -> str:
    """Return what others call a player. A game begun at one keyboard may have stored "You"."""
    if player.name.strip().casefold() == "you":
        return f"Player {seat + 1}"
    return player.name


def placeholder_name(seat: int) -> str:
    """Return the name of a guest who hasn't given one yet."""
    return f"Guest {seat + 1}"


def guess_host_name() -> str:
    """Return a first guess at the host's name, from their login."""
    with suppress(OSError, LookupError):
        user = getpass.getuser()
        if user != "root":
            return user.capitalize()
    return "Host"


def with_guests(
    record: Record, own_seat: int | None, guest_seats: Iterable[int], host_name: str
) -> Record:
    """Return the same set-up with guests in those seats, and the host in `own_seat`, if any."""
    players = list(record.players)
    for seat in guest_seats:
        players[seat] = Player(placeholder_name(seat), HUMAN)
    if own_seat is not None:
        players[own_seat] = Player(host_name, HUMAN)
    return with_own_seat(replace(record, players=tuple(players)), own_seat)

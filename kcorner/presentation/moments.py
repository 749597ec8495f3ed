"""The events that deserve a banner, and the end of a hand."""

from collections.abc import Sequence
from typing import NamedTuple

from kcorner.core.cards import Card


class Moment(NamedTuple):
    """An event that deserves a banner, such as going down or going out."""

    headline: str  # In capitals, since the player's own is shown in large letters.
    caption: str
    seat: int
    cards: tuple[tuple[Card, ...], ...] = ()  # The cards that made it, in groups.
    mid_turn: bool = False  # Whether its seat has more of the same turn to play.


class Ending(NamedTuple):
    """What a summary needs to know of a finished hand, beyond its scores."""

    cards_left: Sequence[Sequence[Card] | None]  # Indexed by seat.
    had_a_turn: frozenset[int]  # A set of seats.
    remark: str
    payments: Sequence[int] = ()  # The chips that the winner gets from each seat.
    own_win: bool = False  # Whether somebody at this screen won it, by their own play.

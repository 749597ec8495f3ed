"""Playing on from a position of a finished hand, in a game that doesn't count."""

from kcorner.core.errors import Illegal
from kcorner.core.game import CHANCE
from kcorner.core.record import Record
from kcorner.history import practice_from
from kcorner.ui.widgets.messages import Play


def _natural_seat(record: Record, index: int, at: int) -> int:
    """The person who is next to move or, where no person has cards, whoever is."""
    hand = record.hands[index]
    coming = [move.seat for move in hand.moves[at:] if move.seat != CHANCE]
    seats = [*coming, *record.game.dealt_in(record.rules, hand.standing)]
    return next((seat for seat in seats if seat in record.humans), seats[0])


def practice(record: Record, index: int, at: int, seat: int | None) -> Play:
    """From after `at` moves. Raises Illegal."""
    if at >= len(record.hands[index].moves):
        raise Illegal(f"the {record.game.HAND} is over here: step back to play from a position")
    seat = _natural_seat(record, index, at) if seat is None else seat
    notice = "Practice: the original and your statistics don't change."
    return Play(practice_from(record, index, at, seat), notice)

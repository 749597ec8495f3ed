"""Playing on from a position of a finished hand, in a game that doesn't count."""

from kcorner.game import CHANCE, Illegal
from kcorner.history import practice_from
from kcorner.record import Record
from kcorner.ui import opening
from kcorner.ui.page import Page


def _natural_seat(record: Record, index: int, at: int) -> int:
    """The person who is next to move or, where no person has cards, whoever is."""
    hand = record.hands[index]
    coming = [move.seat for move in hand.moves[at:] if move.seat != CHANCE]
    seats = [*coming, *record.game.dealt_in(record.rules, hand.standing)]
    return next((seat for seat in seats if seat in record.humans), seats[0])


def practise(page: Page, record: Record, index: int, at: int, seat: int | None) -> None:
    """Start from after `at` moves, or have `page` say why not."""
    shell = page.shell
    if at >= len(record.hands[index].moves):
        page.refuse(f"the {record.game.HAND} is over here: step back to play from a position")
        return
    try:
        seat = _natural_seat(record, index, at) if seat is None else seat
        practice = practice_from(record, index, at, seat)
    except Illegal as error:
        page.refuse(str(error))
        return
    opening.play_new(shell, practice)
    if page not in shell.pages:  # It still is if an unsaved game below has a question first.
        shell.page.notice = "Practice: the original and your statistics don't change."

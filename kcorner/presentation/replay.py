"""Stepping through a finished hand: where its turns begin, and what to say at each move."""

from collections.abc import Sequence

from kcorner.core.game import CHANCE, Move
from kcorner.core.record import Record
from kcorner.core.text import with_verb
from kcorner.presentation.wording import mid_sentence


def _turn_starts(moves: Sequence[Move]) -> list[int]:
    """Return the indices of the moves at which the seat changes, and both ends of the hand."""
    seats = [move.seat for move in moves]
    changes = [index for index in range(1, len(seats)) if seats[index] != seats[index - 1]]
    return [0, *changes, len(seats)]


def turn_before(moves: Sequence[Move], moves_made: int) -> int:
    return max((start for start in _turn_starts(moves) if start < moves_made), default=0)


def turn_after(moves: Sequence[Move], moves_made: int) -> int:
    return min((start for start in _turn_starts(moves) if start > moves_made), default=moves_made)


def what_comes_next(record: Record, index: int, moves_made: int) -> str:
    """Return a sentence on the next move of `record.hands[index]`, or else on how it ended."""
    hand = record.hands[index]
    names = record.names
    if moves_made < len(hand.moves):
        move = hand.moves[moves_made]
        who = "" if move.seat == CHANCE else f" ({names[move.seat]})"
        if moves_made in hand.stand_in_moves:
            who = f" (a bot, for {mid_sentence(names[move.seat])})"
        return f"Next{who}: {record.game.describe_move(move)}."
    assert hand.result
    winner = hand.result.winner
    out = "Nobody goes" if winner is None else with_verb(names[winner], "go")
    if record.given_up_by is not None and index == len(record.finished_hands) - 1:
        return f"{out} out. {names[record.given_up_by]} then gave up."
    return f"End of the {record.game.HAND}. {out} out."

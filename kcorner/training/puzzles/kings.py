"""Where Kings puzzles are found."""

from collections.abc import Hashable, Mapping, Sequence

from kcorner.controls.kings.choices import by_piece, fills_side
from kcorner.core.cards import by_rank
from kcorner.core.game import Game
from kcorner.core.options import Value
from kcorner.games import kings
from kcorner.games.kings import Move, State, View
from kcorner.games.kings.model import SIDES
from kcorner.practice.puzzle import Aim

_RULES: dict[str, Value] = {"preset": "chips", "hands": 1}


def _natural_moves(state: State) -> list[Move]:
    """Return the move that Enter makes for each card, from kings down, and then for each pile."""
    view = kings.view(state, state.table.turn)
    moves = by_piece(view)
    pieces = (*sorted(view.hand, key=by_rank), *SIDES)
    return [moves[piece][0] for piece in pieces if piece in moves]


def _pressing_enter(state: State) -> list[Move]:
    """Return the turn that the table's cursor leads to: builds, pile moves, and then a side."""
    moves: list[Move] = []
    while state.table.winner is None:
        fits = _natural_moves(state)
        if not fits:
            return [*moves, Move(state.table.turn, "end")]
        view = kings.view(state, state.table.turn)
        moves.append(min(fits, key=lambda move: fills_side(view, move)))
        state = kings.apply(state, moves[-1])
    return moves


def _end_of_turn(state: State) -> list[Move]:
    """Return the move that ends the turn, or no move if that isn't legal."""
    return [move for move in kings.legal_moves(state) if move.kind == "end"]


def _turns_playing_no_card(state: State) -> list[Sequence[Move]]:
    """Return every turn that only moves piles, if that."""
    turns: list[Sequence[Move]] = [[move] for move in _end_of_turn(state)]
    for move in _natural_moves(state):
        if move.kind == "move":
            turns += [[move, *rest] for rest in _turns_playing_no_card(kings.apply(state, move))]
    return turns


class WaysOut:
    """The `PuzzleKind` whose goal is to play the whole hand in one turn."""

    game: Game = kings
    goal: Aim = "out"

    def rules_and_levels(self, seed: int) -> tuple[Mapping[str, Value], Sequence[str]]:
        seats = 2 + seed % 3
        return _RULES, ("normal", "easy", "normal", "hoarder")[:seats]

    def is_candidate(self, view: View) -> bool:
        return 4 <= len(view.hand) <= 10

    def steer(self, view: View, plan: Sequence[Move]) -> Sequence[Move]:
        return plan

    def careless_turns(self, state: State) -> list[Sequence[Move]]:
        return [_pressing_enter(state)]

    def fits(self, state: State) -> Sequence[Move]:
        return _natural_moves(state)

    def position_key(self, state: State) -> Hashable:
        table = state.table
        # Piles play alike if their ends do, whichever side or corner they are on.
        ends = (
            (place in SIDES, pile[0].rank, pile[0].red, pile[-1].rank)
            for place, pile in enumerate(table.piles)
            if pile
        )
        return tuple(sorted(ends)), state.hands[table.turn], table.moved


class Endings(WaysOut):
    """The `PuzzleKind` whose goal is a forced win.

    Two players who hold cards back run the stock out, and then nothing is hidden.
    """

    goal: Aim = "win"

    def rules_and_levels(self, seed: int) -> tuple[Mapping[str, Value], Sequence[str]]:
        return _RULES, ("normal", "hoarder")

    def is_candidate(self, view: View) -> bool:
        return not view.stock_size and sum(view.counts) <= 14 and 3 <= len(view.hand) <= 8

    def careless_turns(self, state: State) -> list[Sequence[Move]]:
        # The answer is never to keep every card, or that one trick would solve most of them.
        return [_pressing_enter(state), *_turns_playing_no_card(state)]

    def fits(self, state: State) -> Sequence[Move]:
        return [*_natural_moves(state), *_end_of_turn(state)]

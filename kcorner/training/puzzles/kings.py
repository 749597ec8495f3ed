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
    """For each card and pile, where Enter would send it. Cards come first, from kings down."""
    view = kings.view(state, state.table.turn)
    moves = by_piece(view)
    return [
        moves[piece][0] for piece in (*sorted(view.hand, key=by_rank), *SIDES) if piece in moves
    ]


def _pressing_enter(state: State) -> list[Move]:
    """The turn that the table's own cursor leads to: builds, then pile moves, then a side."""
    moves = []
    while state.table.winner is None and (fits := _natural_moves(state)):
        view = kings.view(state, state.table.turn)
        moves.append(min(fits, key=lambda move: fills_side(view, move)))
        state = kings.apply(state, moves[-1])
    return moves if state.table.winner is not None else [*moves, Move(state.table.turn, "end")]


class WaysOut:
    game: Game = kings
    goal: Aim = "out"

    def table(self, seed: int) -> tuple[Mapping[str, Value], Sequence[str]]:
        return _RULES, ("normal", "easy", "normal", "hoarder")[: 2 + seed % 3]

    def worth_a_look(self, view: View) -> bool:
        return 4 <= len(view.hand) <= 10

    def instead(self, view: View, plan: Sequence[Move]) -> Sequence[Move]:
        return plan

    def careless_turns(self, state: State) -> list[Sequence[Move]]:
        return [_pressing_enter(state)]

    def fits(self, state: State) -> Sequence[Move]:
        return _natural_moves(state)

    def gist(self, state: State) -> Hashable:
        table = state.table
        ends = (
            (place in SIDES, pile[0].rank, pile[0].red, pile[-1].rank)
            for place, pile in enumerate(table.piles)
            if pile
        )
        return tuple(sorted(ends)), state.hands[table.turn], table.moved


class Endings(WaysOut):
    """Two players who hold cards back run the stock out, and then nothing is hidden."""

    goal: Aim = "win"

    def table(self, seed: int) -> tuple[Mapping[str, Value], Sequence[str]]:
        return _RULES, ("normal", "hoarder")

    def worth_a_look(self, view: View) -> bool:
        return not view.stock_size and sum(view.counts) <= 14 and 3 <= len(view.hand) <= 8

    def careless_turns(self, state: State) -> list[Sequence[Move]]:
        """Nor is the answer ever to keep every card: one trick would then solve most of them."""
        return [_pressing_enter(state), *self._playing_no_card(state)]

    def _playing_no_card(self, state: State) -> list[Sequence[Move]]:
        turns: list[Sequence[Move]] = [[move] for move in self._ending(state)]
        for move in _natural_moves(state):
            if move.kind == "move":
                turns += [[move, *rest] for rest in self._playing_no_card(kings.apply(state, move))]
        return turns

    def fits(self, state: State) -> Sequence[Move]:
        return [*_natural_moves(state), *self._ending(state)]

    def _ending(self, state: State) -> list[Move]:
        return [move for move in kings.legal_moves(state) if move.kind == "end"]

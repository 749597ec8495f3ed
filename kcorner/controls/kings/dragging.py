"""Dragging at Kings: a card from the hand, or a side pile, to a pile."""

from collections.abc import Sequence
from functools import partial

from kcorner.controls.dragging import Drop, Drops, Spot
from kcorner.controls.kings.choices import STOCK, Piece, describe, move_of
from kcorner.controls.kings.controls import KingsControls
from kcorner.core.cards import Card
from kcorner.core.errors import Illegal
from kcorner.core.text import as_sentence, listing
from kcorner.games.kings.legality import refusal
from kcorner.games.kings.model import CORNERS, PLACES, Move


def _piece_at(source: Spot) -> Piece:
    assert isinstance(source, (Card, int))
    return source


def _name(piece: Piece) -> str:
    return str(piece) if isinstance(piece, Card) else f"the {PLACES[piece]} pile"


class KingsDrops(Drops[Move]):
    """The meaning of a drag at Kings, where a spot is a card in the hand or a place's number."""

    def __init__(self, controls: KingsControls) -> None:
        self._controls = controls

    def lift(self, source: Spot) -> Sequence[Card]:
        piece = _piece_at(source)
        cards = [piece] if isinstance(piece, Card) else self._side_pile(piece)
        self._controls.select(piece)
        return cards

    def _side_pile(self, place: int) -> Sequence[Card]:
        """Return the pile at a place. Raises Illegal if that is not a side with a pile."""
        if place == STOCK:
            raise Illegal("the stock can't be dragged: a click on it ends your turn")
        pile = self._controls.view.table.piles[place]
        if not pile:
            raise Illegal(f"there is no pile at {PLACES[place]}")
        if place in CORNERS:
            raise Illegal("a corner never moves")
        return pile

    def where_to(self, source: Spot) -> str:
        controls = self._controls
        piece = _piece_at(source)
        if not controls.my_turn:
            return "It is not your turn."
        if not controls.assisted:
            return f"Drop {_name(piece)} on a pile."
        places = [PLACES[move.target] for move in controls.moves.get(piece, ())]
        if not places:
            return as_sentence(f"{_name(piece)} has nowhere to go")
        return f"Drop {_name(piece)} on {listing(places, 'or')}."

    def drop(self, source: Spot, target: Spot) -> Drop[Move] | None:
        controls = self._controls
        if not isinstance(target, int) or target == STOCK:
            return None
        piece = _piece_at(source)
        make = partial(self._checked_move, piece, target)
        if controls.assisted and controls.my_turn:
            return Drop(describe(controls.view, make()), make)
        return Drop(f"puts {_name(piece)} on {PLACES[target]}, if it fits", make)

    def aim(self, source: Spot, target: Spot | None) -> None:
        controls = self._controls
        moves = controls.marked.get(_piece_at(source), ())
        controls.point_at(next((move for move in moves if move.target == target), None))

    def _checked_move(self, piece: Piece, place: int) -> Move:
        view = self._controls.view
        move = move_of(view.table.turn, piece, place)
        if reason := refusal(view.table, view.hand, view.stock_size, move):
            raise Illegal(reason)
        return move

"""What the person in turn can pick up, and where each thing may go."""

from collections.abc import Hashable, Sequence

from kcorner.core.cards import Card
from kcorner.games.kings.model import CORNERS, PLACES, SIDES, Move
from kcorner.games.kings.narration import place_name
from kcorner.games.kings.views import View

STOCK = len(PLACES)
"""The stock's number as a place, after the indexes of `PLACES`."""
GRID = (4, 0, 5, 3, STOCK, 1, 7, 2, 6)
"""The places of the 3×3 layout in reading order: NW, N, NE, W, the stock, E, SW, S, SE."""
GRID_SIDE = 3
Piece = Card | int
"""A card in the hand, or the place of a pile."""


def piece_of(move: Move) -> Piece:
    """Return the card that a move plays, or the place of the pile that it moves."""
    return move.card or move.source


def move_of(seat: int, piece: Piece, target: int) -> Move:
    """Return the move that takes a card or a pile to the target place."""
    if isinstance(piece, Card):
        return Move(seat, "play", piece, target=target)
    return Move(seat, "move", None, piece, target)


def fills_side(view: View, move: Move) -> bool:
    """Return whether the move goes to an empty side."""
    return move.target in SIDES and not view.table.piles[move.target]


def by_piece(view: View) -> dict[Piece, list[Move]]:
    """Return each piece's moves: builds and corners first, then the empty sides."""
    moves: dict[Piece, list[Move]] = {}
    for move in sorted(view.legal_moves(), key=lambda move: fills_side(view, move)):
        if move.kind in ("play", "move"):
            moves.setdefault(piece_of(move), []).append(move)
    return moves


def _target_key(view: View, target: int) -> Hashable:
    """Return a key that is equal for those of one piece's legal targets that leave the same game.

    Corners that take the same piece are alike, since they never move. Sides may not be, since
    where a side can move depends on its base card.
    """
    if target in CORNERS:
        return "corner"
    pile = view.table.piles[target]
    if not pile:
        return "empty side"
    base = pile[0]
    return base.rank, base.red


def real_choices(view: View, moves: Sequence[Move]) -> list[Move]:
    """Return those of a piece's moves that Enter chooses among: one of each that differ.

    An empty side counts only for a card that goes nowhere else.
    """
    builds = [move for move in moves if not fills_side(view, move)]
    distinct: dict[Hashable, Move] = {}
    for move in builds or moves:
        distinct.setdefault(_target_key(view, move.target), move)
    return list(distinct.values())


def describe(view: View, move: Move) -> str:
    """Return a move in words that follow "Enter", such as "plays 8♠ on 9♦ (N)"."""
    piles = view.table.piles
    place = PLACES[move.target]
    onto = piles[move.target][-1] if piles[move.target] else None
    if move.card is None:
        base = piles[move.source][0]
        if onto:
            return f"moves {base} onto {onto} ({place})"
        return f"moves {base} to the {place} corner"
    if onto:
        return f"plays {move.card} on {onto} ({place})"
    if move.target in CORNERS:
        return f"puts {move.card} in the {place} corner"
    return f"opens {place_name(move.target)} with {move.card}"

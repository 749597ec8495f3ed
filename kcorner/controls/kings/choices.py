"""What the person in turn can pick up, and where each thing may go."""

from collections.abc import Hashable, Sequence

from kcorner.core.cards import Card
from kcorner.games.kings.model import CORNERS, PLACES, SIDES, Move
from kcorner.games.kings.narration import place_name
from kcorner.games.kings.views import View

STOCK = len(PLACES)
GRID = (4, 0, 5, 3, STOCK, 1, 7, 2, 6)
"""The places in reading order."""
Piece = Card | int
"""A card in the hand, or the place of a pile."""


def piece_of(move: Move) -> Piece:
    return move.card or move.source


def move_of(seat: int, piece: Piece, target: int) -> Move:
    if isinstance(piece, Card):
        return Move(seat, "play", piece, target=target)
    return Move(seat, "move", None, piece, target)


def fills_side(view: View, move: Move) -> bool:
    return move.target in SIDES and not view.table.piles[move.target]


def by_piece(view: View) -> dict[Piece, list[Move]]:
    """Each piece's moves: builds and corners first, then the empty sides."""
    moves: dict[Piece, list[Move]] = {}
    for move in sorted(view.legal_moves(), key=lambda move: fills_side(view, move)):
        if move.kind in ("play", "move"):
            moves.setdefault(piece_of(move), []).append(move)
    return moves


def _likeness(view: View, target: int) -> Hashable:
    """Equal for places that leave the same game: corners never move, and sides move by base."""
    pile = view.table.piles[target]
    return (pile[0].rank, pile[0].red) if pile and target in SIDES else target in CORNERS


def real_choices(view: View, moves: Sequence[Move]) -> list[Move]:
    """What Enter chooses among. It fills an empty side only with a card that goes nowhere else."""
    builds = [move for move in moves if not fills_side(view, move)]
    distinct: dict[Hashable, Move] = {}
    for move in builds or moves:
        distinct.setdefault(_likeness(view, move.target), move)
    return list(distinct.values())


def describe(view: View, move: Move) -> str:
    """A move as it follows "Enter", such as "plays 8♠ on 9♦ (N)"."""
    piles = view.table.piles
    place = PLACES[move.target]
    onto = piles[move.target][-1] if piles[move.target] else None
    if move.card is None:
        base = piles[move.source][0]
        return f"moves {base} " + (f"onto {onto} ({place})" if onto else f"to the {place} corner")
    if onto:
        return f"plays {move.card} on {onto} ({place})"
    if move.target in CORNERS:
        return f"puts {move.card} in the {place} corner"
    return f"opens {place_name(move.target)} with {move.card}"

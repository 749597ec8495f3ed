"""The levels that don't search: easy, normal and the two yardsticks."""

from random import Random

from kcorner.bots.kings.cardset import KIND, cardset
from kcorner.bots.kings.opponent_model import faces_hoarder
from kcorner.bots.kings.styles import (
    blocking_cards,
    brisk_cards,
    least_card,
    spares_pay,
    waiting_cards,
)
from kcorner.bots.kings.turn_builder import TurnBuilder, way_out
from kcorner.games.kings.legality import table_moves
from kcorner.games.kings.model import SIDES, Move
from kcorner.games.kings.views import View

_SEES_PILE_MOVE = 0.4
_SEES_PLAY = 0.85


def easy(view: View, rng: Random) -> tuple[Move, ...]:
    """A beginner: plays what it notices, in any order, and often overlooks a pile move."""
    line = TurnBuilder(view)
    noticed = {card for card in view.hand if rng.random() < _SEES_PLAY or len(view.hand) == 1}
    watches_piles = rng.random() < _SEES_PILE_MOVE
    while line.hand:
        moves = table_moves(line.table, line.hand)
        seen = [move for move in moves if (move.card in noticed if move.card else watches_piles)]
        if not seen and not line.obliged:
            break
        move = rng.choice(seen or moves)
        line.make((move.card and line.play_for(move.card)) or move)
    return line.closed()


def normal(view: View, rng: Random) -> tuple[Move, ...]:
    """Plays all it can but a card to spare a pass, unless that would feed a hoarder."""
    if out := way_out(view):
        return out
    line = TurnBuilder(view)
    hand = cardset(view.hand)
    table = view.table
    if not faces_hoarder(view):
        line.play_all(brisk_cards(line.laid, hand, spares_pay(table.rules)), tidy=True)
        return line.closed()
    # A lone hoarder gains from any card laid. With more at the table, a card a turn is safe.
    alone = len(table.seats) == 2
    line.play_all((waiting_cards if alone else blocking_cards)(line.laid, hand))
    if line.obliged or not (alone or line.table.moved):
        line.play_all(least_card(line.laid, hand))
    if line.obliged and (move := line.pile_move()):
        line.make(move)
    return line.closed()


def greedy(view: View, rng: Random) -> tuple[Move, ...]:
    """Moves until it can't: piles, then kings and builds, then its highest card into a side."""
    line = TurnBuilder(view)
    while line.hand:
        line.move_piles()
        cards = sorted(line.hand, key=KIND.__getitem__, reverse=True)
        plays = [move for card in cards if (move := line.play_for(card))]
        if not plays:
            break
        piles = line.table.piles
        line.make(min(plays, key=lambda move: move.target in SIDES and not piles[move.target]))
    return line.closed()


def hoarder(view: View, rng: Random) -> tuple[Move, ...]:
    """Goes out if it can, and otherwise only fills one empty side, with its lowest card."""
    if out := way_out(view):
        return out
    line = TurnBuilder(view)
    cards = sorted(line.hand, key=KIND.__getitem__)
    if empty := line.empty_sides():
        line.make(Move(line.seat, "play", cards[0], target=empty[0]))
    elif line.obliged:
        line.make(next(filter(None, (*map(line.play_for, cards), line.pile_move()))))
    return line.closed()

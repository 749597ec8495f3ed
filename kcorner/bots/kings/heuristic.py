"""The levels that don't search: `easy`, `normal`, and the yardsticks `greedy` and `hoarder`."""

from random import Random

from kcorner.bots.kings.cardset import KIND, cardset
from kcorner.bots.kings.opponent_model import faces_hoarder
from kcorner.bots.kings.styles import (
    blocking_cards,
    brisk_cards,
    safest_card,
    spares_pay,
    waiting_cards,
)
from kcorner.bots.kings.turn_builder import Plan, TurnBuilder, way_out
from kcorner.games.kings.legality import table_moves
from kcorner.games.kings.model import Move
from kcorner.games.kings.views import View

# In each turn, `easy` has these chances to notice a card, and to look at the piles at all.
_NOTICES_CARD = 0.85
_NOTICES_PILES = 0.4


def easy(view: View, rng: Random) -> Plan:
    """Play like a beginner: whatever it notices, in any order, often overlooking a pile move."""
    turn = TurnBuilder(view)
    noticed = {card for card in view.hand if rng.random() < _NOTICES_CARD or len(view.hand) == 1}
    notices_piles = rng.random() < _NOTICES_PILES

    def notices(move: Move) -> bool:
        return move.card in noticed if move.card else notices_piles

    while turn.hand:
        moves = table_moves(turn.table, turn.hand)
        seen = [move for move in moves if notices(move)]
        if not seen and not turn.obliged:
            break
        move = rng.choice(seen or moves)
        if move.card:
            # It goes to its natural place, whichever place was picked.
            turn.play(turn.or_dearer_twin(move.card))
        else:
            turn.make(move)
    return turn.finish()


def normal(view: View, rng: Random) -> Plan:
    """Play every card but one kept to save a pass, unless that would help a hoarder."""
    if out := way_out(view):
        return out
    if faces_hoarder(view):
        return _hold_back(view)
    turn = TurnBuilder(view)
    cards = brisk_cards(turn.laid, cardset(view.hand), spares_pay(view.table.rules))
    turn.play_all(cards, move_all_piles=True)
    return turn.finish()


def _hold_back(view: View) -> Plan:
    """Return `normal`'s turn against a hoarder.

    A lone hoarder gains from any card laid. With more players at the table, a card a turn is safe.
    """
    turn = TurnBuilder(view)
    hand = cardset(view.hand)
    if len(view.table.seats) == 2:
        turn.play_all(waiting_cards(turn.laid, hand))
        plays_one = turn.obliged
    else:
        turn.play_all(blocking_cards(turn.laid, hand))
        plays_one = not turn.table.moved
    if plays_one:
        turn.play_all(safest_card(turn.laid, hand))
    if turn.obliged:
        turn.move_a_pile()
    return turn.finish()


def greedy(view: View, rng: Random) -> Plan:
    """Move until stuck: piles first, then kings and builds, then the highest card on a side."""
    turn = TurnBuilder(view)
    while turn.hand:
        turn.move_piles()
        highest_first = sorted(turn.hand, key=KIND.__getitem__, reverse=True)
        plays = turn.plays_for(highest_first)
        if not plays:
            break
        builds = [play for play in plays if not turn.fills_side(play)]
        turn.make(builds[0] if builds else plays[0])
    return turn.finish()


def hoarder(view: View, rng: Random) -> Plan:
    """Go out if possible, and otherwise only fill one empty side, with the lowest card."""
    if out := way_out(view):
        return out
    turn = TurnBuilder(view)
    lowest_first = sorted(turn.hand, key=KIND.__getitem__)
    if empty := turn.empty_sides():
        lowest = turn.or_dearer_twin(lowest_first[0])
        turn.make(Move(turn.seat, "play", lowest, target=empty[0]))
    elif turn.obliged:
        if plays := turn.plays_for(lowest_first):
            turn.make(plays[0])
        else:
            turn.move_a_pile()
    return turn.finish()

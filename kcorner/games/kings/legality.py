"""Which moves are allowed, and the reason when one is not. `refusal` is the one full check.

These functions need only what the seat in turn can see, so screens and bots call them too.
"""

from kcorner.core.cards import ACE, KING, RANK_WORDS, Card
from kcorner.games.kings.model import CORNERS, PLACES, SIDES, Move, Pile, Table


def builds_on(card: Card, exposed: Card) -> bool:
    """Return whether a card may cover another: one rank lower, and of the other colour."""
    return card.rank + 1 == exposed.rank and card.red != exposed.red


def card_fits(card: Card, piles: tuple[Pile, ...], target: int) -> bool:
    """Return whether a card may go on a place. Any card opens a side, and only a king a corner."""
    if pile := piles[target]:
        return builds_on(card, pile[-1])
    return target in SIDES or card.rank == KING


def pile_fits(source: int, piles: tuple[Pile, ...], target: int) -> bool:
    """Return whether the whole pile at `source` may move onto `target`."""
    if source not in SIDES or not piles[source]:
        return False
    if target in SIDES and not piles[target]:
        return False
    return card_fits(piles[source][0], piles, target)


def places_for(card: Card, piles: tuple[Pile, ...]) -> list[int]:
    """Return the places where a card may go."""
    return [target for target in range(len(PLACES)) if card_fits(card, piles, target)]


def table_moves(table: Table, hand: Pile) -> list[Move]:
    """Return every pile move, and then every card play, that the seat in turn may make."""
    if table.must_play_drawn:
        return _card_plays(table, hand[-1:])
    return _pile_moves(table) + _card_plays(table, hand)


def _pile_moves(table: Table) -> list[Move]:
    piles = table.piles
    moves = []
    for source in SIDES:
        for target in range(len(PLACES)):
            if pile_fits(source, piles, target):
                moves.append(Move(table.turn, "move", None, source, target))
    return moves


def _card_plays(table: Table, cards: Pile) -> list[Move]:
    moves = []
    for card in cards:
        for target in places_for(card, table.piles):
            moves.append(Move(table.turn, "play", card, target=target))
    return moves


def must_move(table: Table, hand: Pile) -> bool:
    """Return whether the seat in turn may not pass, because the hand has stalled.

    Once everybody has passed on an empty stock, whoever can move must.
    """
    stalled = table.idle >= len(table.seats) and not table.moved
    return stalled and bool(table_moves(table, hand))


def owed_cards(table: Table, hand: Pile) -> list[Card]:
    """Return the cards that must be played before the turn ends, under the rule `must_play`."""
    if not table.rules.must_play:
        return []
    return [card for card in hand if places_for(card, table.piles)]


def closing_move(table: Table, stock_size: int) -> Move:
    """Return the move that gives up the turn, `draw` or `end`, even if it is not allowed yet."""
    if table.rules.draw == "until-playable" and stock_size and not table.moved:
        return Move(table.turn, "draw")
    return Move(table.turn, "end")


def moves_for(table: Table, hand: Pile, stock_size: int) -> list[Move]:
    """Return every legal move of the seat in turn, which holds `hand`."""
    if table.winner is not None:
        return []
    moves = table_moves(table, hand)
    closing = closing_move(table, stock_size)
    if refusal(table, hand, stock_size, closing) is None:
        moves.append(closing)
    return moves


def needs(card: Card) -> str:
    """Say what a card is waiting for, as in "7♣ needs a red 8"."""
    if card.rank == KING:
        return f"{card} needs an empty corner or side"
    colour = "black" if card.red else "red"
    return f"{card} needs a {colour} {RANK_WORDS[card.rank + 1]}"


def refusal(
    table: Table, hand: Pile, stock_size: int, move: Move, secret: bool = False
) -> str | None:
    """Return why the move is not allowed, or None if it is. `hand` belongs to the seat in turn.

    With `secret`, the reason gives away no card of the hand, so other players may read it.
    """
    if table.winner is not None:
        return "the hand is already over"
    if move.seat != table.turn:
        return f"it is seat {table.turn + 1}'s turn, not seat {move.seat + 1}'s"
    if table.must_play_drawn and move.card != hand[-1]:
        drawn = "card" if secret else hand[-1]
        return f"the {drawn} just drawn must be played"
    if move.card:
        if move.card not in hand:
            return f"{move.card} is not in seat {move.seat + 1}'s hand"
        if not card_fits(move.card, table.piles, move.target):
            return _why_misfit(move.card, table.piles[move.target])
        return None
    if move.kind == "move":
        return _pile_refusal(table.piles, move.source, move.target)
    return _closing_refusal(table, hand, stock_size, move, secret)


def _why_misfit(card: Card, pile: Pile) -> str:
    """Explain why a card that doesn't fit a pile doesn't."""
    if not pile:
        return f"only a king may open a corner, not {card}"
    if pile[-1].rank == ACE:
        return f"{needs(card)}, and nothing goes on an ace"
    return f"{needs(card)}, not {pile[-1]}"


def _pile_refusal(piles: tuple[Pile, ...], source: int, target: int) -> str | None:
    """Return why the pile at `source` may not move onto `target`, or None if it may."""
    if pile_fits(source, piles, target):
        return None
    if source in CORNERS:
        return "a corner pile never moves"
    if not piles[source]:
        return f"there is no pile at {PLACES[source]}"
    if source == target:
        return "a pile can't move onto itself"
    if target in SIDES and not piles[target]:
        return "a pile can't move into an empty side"
    base = piles[source][0]
    if base.rank == KING:
        return f"the pile of {base} can only move to an empty corner"
    return _why_misfit(base, piles[target])


def _closing_refusal(
    table: Table, hand: Pile, stock_size: int, move: Move, secret: bool
) -> str | None:
    """Return why an `end` or a `draw` may not give up the turn, or None if it may."""
    if owed := owed_cards(table, hand):
        card = "a card" if secret else f"the {owed[0]}"
        return f"{card} fits, and must be played"
    if move != closing_move(table, stock_size):
        if move.kind == "end":
            return "with no move made, the player must draw until a card fits"
        return "draw is only for until-playable rules, with no move made and stock left"
    if must_move(table, hand):
        return "everybody has passed on an empty stock, so whoever can move must"
    return None

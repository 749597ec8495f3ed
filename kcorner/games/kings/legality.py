"""Which moves are allowed, and why not. It needs only what the seat to act can see."""

from kcorner.core.cards import ACE, KING, RANK_WORDS, Card
from kcorner.games.kings.model import CORNERS, PLACES, SIDES, Move, Pile, Table


def builds_on(card: Card, exposed: Card) -> bool:
    return card.rank + 1 == exposed.rank and card.red != exposed.red


def card_fits(card: Card, piles: tuple[Pile, ...], target: int) -> bool:
    if pile := piles[target]:
        return builds_on(card, pile[-1])
    return target in SIDES or card.rank == KING


def pile_fits(source: int, piles: tuple[Pile, ...], target: int) -> bool:
    if source not in SIDES or not piles[source] or (target in SIDES and not piles[target]):
        return False
    return card_fits(piles[source][0], piles, target)


def places_for(card: Card, piles: tuple[Pile, ...]) -> list[int]:
    return [target for target in range(len(PLACES)) if card_fits(card, piles, target)]


def table_moves(table: Table, hand: Pile) -> list[Move]:
    """Every pile move and play open to the seat in turn."""
    seat = table.turn
    piles = table.piles
    cards = hand[-1:] if table.must_play_drawn else hand
    sources = () if table.must_play_drawn else SIDES
    return [
        Move(seat, "move", None, source, target)
        for source in sources
        for target in range(len(PLACES))
        if pile_fits(source, piles, target)
    ] + [
        Move(seat, "play", card, target=target)
        for card in cards
        for target in places_for(card, piles)
    ]


def must_move(table: Table, hand: Pile) -> bool:
    """Whether everybody has passed on an empty stock, so that this seat may not."""
    return not table.moved and table.idle >= len(table.seats) and bool(table_moves(table, hand))


def owed_cards(table: Table, hand: Pile) -> list[Card]:
    """The cards that keep the turn from ending: under `must_play`, any that fits."""
    return [card for card in hand if places_for(card, table.piles)] if table.rules.must_play else []


def closing_move(table: Table, stock_size: int) -> Move:
    """The move that gives up the turn, whether or not it is allowed just now."""
    digs = table.rules.draw == "until-playable" and stock_size and not table.moved
    return Move(table.turn, "draw" if digs else "end")


def moves_for(table: Table, hand: Pile, stock_size: int) -> list[Move]:
    if table.winner is not None:
        return []
    moves = table_moves(table, hand)
    closing = closing_move(table, stock_size)
    if refusal(table, hand, stock_size, closing) is None:
        moves.append(closing)
    return moves


def needs(card: Card) -> str:
    """What a card is waiting for, as in "7♣ needs a red 8"."""
    if card.rank == KING:
        return f"{card} needs an empty corner or side"
    return f"{card} needs a {'black' if card.red else 'red'} {RANK_WORDS[card.rank + 1]}"


def _misfit(card: Card, pile: Pile) -> str:
    if not pile:
        return f"only a king may open a corner, not {card}"
    if pile[-1].rank == ACE:
        return f"{needs(card)}, and nothing goes on an ace"
    return f"{needs(card)}, not {pile[-1]}"


def _pile_refusal(piles: tuple[Pile, ...], source: int, target: int) -> str | None:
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
    if piles[source][0].rank == KING:
        return f"the pile of {piles[source][0]} can only move to an empty corner"
    return _misfit(piles[source][0], piles[target])


def refusal(
    table: Table, hand: Pile, stock_size: int, move: Move, secret: bool = False
) -> str | None:
    """Why the move is not allowed, or None if it is. `hand` belongs to the seat in turn.

    A `secret` hand has none of its cards named, for a reason that others may read.
    """
    if table.winner is not None:
        return "the hand is already over"
    if move.seat != table.turn:
        return f"it is seat {table.turn + 1}'s turn, not seat {move.seat + 1}'s"
    if table.must_play_drawn and move.card != hand[-1]:
        return f"the {'card' if secret else hand[-1]} just drawn must be played"
    if move.card:
        if move.card not in hand:
            return f"{move.card} is not in seat {move.seat + 1}'s hand"
        fits = card_fits(move.card, table.piles, move.target)
        return None if fits else _misfit(move.card, table.piles[move.target])
    if move.kind == "move":
        return _pile_refusal(table.piles, move.source, move.target)
    if owed := owed_cards(table, hand):
        return f"{'a card' if secret else f'the {owed[0]}'} fits, and must be played"
    if move != closing_move(table, stock_size):
        if move.kind == "end":
            return "with no move made, the player must draw until a card fits"
        return "draw is only for until-playable rules, with no move made and stock left"
    if must_move(table, hand):
        return "everybody has passed on an empty stock, so whoever can move must"
    return None

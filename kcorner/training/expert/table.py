"""The compact table: a deal of Liverpool in plain lists, so that Numba can compile it."""

from typing import NamedTuple

import numpy as np

from kcorner.bots.liverpool.expert.faces import FACES, WILD, faces_in
from kcorner.bots.liverpool.expert.plans import Plan, best_plans
from kcorner.bots.liverpool.expert.position import Player, Position, Terms, fitting_faces
from kcorner.training.expert.layers import Indices
from kcorner.training.expert.melding import BOOKS, SWAPS, Melds, no_melds


class Table(NamedTuple):
    """A deal in play, with every card in sight. The lists are changed in place."""

    terms: Terms
    costs: list[float]
    hands: list[list[int]]
    players: list[Player]
    stock: list[int]  # Faces, with the top one last.
    discards: list[int]
    remakes_left: list[int]  # One number, in a list so that it can change.
    melds: Melds
    cards_short: list[int]  # Of the contract, for each seat.
    outs: list[int]  # For each seat, the mask of the faces that would bring it nearer.


def _shuffled(cards: list[int]) -> list[int]:
    return [cards[index] for index in np.random.permutation(len(cards))]


def nearest_plans(table: Table, seat: int, size: int) -> tuple[int, list[Plan]]:
    """Return how many cards short the seat is with a hand of that size, and its nearest plans."""
    hand = table.hands[seat]
    least_deficit, plans = best_plans(table.terms, hand, size, 0, [1.0] * FACES)
    return max(0, least_deficit - hand[WILD]), plans


def recount_hand(table: Table, seat: int) -> None:
    """Update a seat's count of cards, how short it is and its outs, between its turns."""
    player = table.players[seat]
    player.card_count = sum(table.hands[seat])
    table.cards_short[seat] = 0
    table.outs[seat] = 0
    if player.down:
        return
    short, plans = nearest_plans(table, seat, player.card_count + 1)
    table.cards_short[seat] = short
    if short:
        for plan in plans:
            table.outs[seat] |= plan.wanted | 1 << WILD


def deal(
    terms: Terms, costs: list[float], pack: list[int], hand_sizes: Indices, remakes: int
) -> Table:
    """Shuffle the pack, deal each seat a hand of its size, and turn up a discard."""
    stock = _shuffled(pack)
    seats = len(hand_sizes)
    hands = [[0] * FACES for _ in range(seats)]
    for seat in range(seats):
        for _ in range(hand_sizes[seat]):
            hands[seat][stock.pop()] += 1
    discards = [stock.pop()]
    table = Table(
        terms=terms,
        costs=costs,
        hands=hands,
        players=[Player() for _ in range(seats)],
        stock=stock,
        discards=discards,
        remakes_left=[remakes],
        melds=no_melds(),
        cards_short=[0] * seats,
        outs=[0] * seats,
    )
    for seat in range(seats):
        recount_hand(table, seat)
    return table


def draw(table: Table, seat: int) -> bool:
    """Draw from the stock, remaking it if need be. Return False if there is nothing to draw."""
    if not table.stock:
        if not table.remakes_left[0] or len(table.discards) < 2:
            return False
        table.remakes_left[0] -= 1
        top = table.discards.pop()
        table.stock.extend(_shuffled(table.discards))
        table.discards.clear()
        table.discards.append(top)
    table.hands[seat][table.stock.pop()] += 1
    return True


def pick_up(table: Table, seat: int) -> None:
    """Move the top discard to the seat's hand."""
    face = table.discards.pop()
    table.hands[seat][face] += 1
    table.players[seat].note_pickup(face)


def _book_or_swap_faces(table: Table) -> int:
    return table.melds.masks[BOOKS] | table.melds.masks[SWAPS]


def faces_that_fit(table: Table) -> int:
    """Return the mask of the natural faces that could be laid off now."""
    return fitting_faces(table.melds.runs, _book_or_swap_faces(table))


def _unseen_by(table: Table, seat: int) -> list[int]:
    """Count each face in the stock and the other hands, but for the cards seen to go there."""
    unseen = [0] * FACES
    for face in table.stock:
        unseen[face] += 1
    for other, hand in enumerate(table.hands):
        if other == seat:
            continue
        for face in range(FACES):
            unseen[face] += hand[face]
        for face in faces_in(table.players[other].known):
            unseen[face] -= 1
    return unseen


def position_of(table: Table, seat: int, turn: int) -> Position:
    """Return what the seat knows, during the turn of the seat `turn`."""
    stock = len(table.stock)
    return Position(
        terms=table.terms,
        costs=table.costs,
        hand=table.hands[seat],
        unseen=_unseen_by(table, seat),
        players=table.players[seat:] + table.players[:seat],
        seats_to_wait=(seat - turn) % len(table.hands),
        runs=table.melds.runs,
        book_or_swap_faces=_book_or_swap_faces(table),
        cards_to_come=stock + table.remakes_left[0] * (stock + len(table.discards)),
    )


def hand_cost(table: Table, seat: int) -> float:
    hand = table.hands[seat]
    return sum([hand[face] * table.costs[face] for face in range(FACES)])

"""A deal of Liverpool in plain lists, so that Numba can compile it."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kcorner.bots.liverpool.expert.faces import FACES, WILD, lowest
from kcorner.bots.liverpool.expert.plans import Plan, best_plans
from kcorner.bots.liverpool.expert.position import Player, Position, Run, Terms
from kcorner.training.expert.melding import BOOKS, SWAPS


class Table(NamedTuple):
    """`hands` count each face, and the top of a pile is last. `remakes` has one number in it.

    `shorts` and `outs` say how near each seat is to the contract, and what would bring it nearer.
    """

    terms: Terms
    costs: list[float]
    hands: list[list[int]]
    players: list[Player]
    stock: list[int]
    discards: list[int]
    remakes: list[int]
    runs: list[Run]
    faces: list[int]
    shorts: list[int]
    outs: list[int]


def shuffled(cards: list[int]) -> list[int]:
    return [cards[at] for at in np.random.permutation(len(cards))]


def nearest_plans(table: Table, seat: int, size: int) -> tuple[int, list[Plan]]:
    """How many cards short the hand is, and its best plans."""
    hand = table.hands[seat]
    least, plans = best_plans(table.terms, hand, size, 0, [1.0] * FACES)
    return max(0, least - hand[WILD]), plans


def take_stock_of(table: Table, seat: int) -> None:
    """After a hand has changed, between its turns."""
    player = table.players[seat]
    player.cards = sum(table.hands[seat])
    short = 0
    outs = 0
    if not player.down:
        short, plans = nearest_plans(table, seat, player.cards + 1)
        for plan in plans:
            outs |= plan.wanted | 1 << WILD if short else 0
    table.shorts[seat] = short
    table.outs[seat] = outs


def deal(
    terms: Terms, costs: list[float], pack: list[int], sizes: NDArray[np.int64], remakes: int
) -> Table:
    stock = shuffled(pack)
    seats = len(sizes)
    hands = [[0] * FACES for _ in range(seats)]
    for seat in range(seats):
        for _ in range(sizes[seat]):
            hands[seat][stock.pop()] += 1
    players = [Player() for _ in range(seats)]
    runs = [Run(0, 0, 0)][:0]
    discards = [stock.pop()]
    zeros = [0] * seats
    table = Table(
        terms, costs, hands, players, stock, discards, [remakes], runs, [0, 0], zeros, zeros.copy()
    )
    for seat in range(seats):
        take_stock_of(table, seat)
    return table


def draw(table: Table, seat: int) -> bool:
    """False if there is nothing left to draw, which ends the deal."""
    if not table.stock:
        if not table.remakes[0] or len(table.discards) < 2:
            return False
        table.remakes[0] -= 1
        top = table.discards.pop()
        table.stock.extend(shuffled(table.discards))
        table.discards.clear()
        table.discards.append(top)
    table.hands[seat][table.stock.pop()] += 1
    return True


def pick_up(table: Table, seat: int) -> None:
    face = table.discards.pop()
    table.hands[seat][face] += 1
    table.players[seat].picks_up(face)


def position_of(table: Table, seat: int, turn: int) -> Position:
    seats = len(table.hands)
    unseen = [0] * FACES
    for face in table.stock:
        unseen[face] += 1
    for other in range(seats):
        if other != seat:
            hand = table.hands[other]
            known = table.players[other].known
            for face in range(FACES):
                unseen[face] += hand[face]
            while known:
                unseen[lowest(known)] -= 1
                known &= known - 1
    stock = len(table.stock)
    return Position(
        table.terms,
        table.costs,
        table.hands[seat],
        unseen,
        table.players[seat:] + table.players[:seat],
        (seat - turn) % seats,
        table.runs,
        table.faces[BOOKS] | table.faces[SWAPS],
        stock + table.remakes[0] * (stock + len(table.discards)),
    )


def hand_cost(table: Table, seat: int) -> float:
    hand = table.hands[seat]
    return sum([hand[face] * table.costs[face] for face in range(FACES)])

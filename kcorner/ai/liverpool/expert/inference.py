"""Reading the other hands, from what each rival took, bought, passed and discarded.

Each *clue* is a set of faces, such as those beside a card that the rival picked up. Learnt weights
add them up into three guesses about a face: the rival holds it, will discard it next, wants it.
"""

from math import exp
from typing import NamedTuple, Protocol

from kcorner.ai.liverpool.expert.faces import (
    ACES,
    FACES,
    NATURALS,
    RANKS,
    WILD,
    above,
    below,
    beside,
    lowest,
    same_rank,
    two_away,
)
from kcorner.ai.liverpool.expert.position import Player, Position, Terms, hidden_cards, may_buy

CLUES, GUESSES, SITUATIONS = 43, 3, 5
_FOUR_TO_SIX, _SEVEN_TO_NINE, _TEN_TO_KING = 7 * ACES << 3, 7 * ACES << 6, 15 * ACES << 9


class Weights(Protocol):
    """A list, or in training an array."""

    def __getitem__(self, at: int, /) -> float: ...


class Guess(NamedTuple):
    """For each face: the copies that a rival hides, and the chances that it sheds or wants one."""

    holds: list[float]
    sheds: list[float]
    wants: list[float]


class Beliefs(NamedTuple):
    """For each face, the chance in one lap that it is on top of the stock, to take, and to buy.

    Then how much it is wanted: by the next seat, by those who could buy it, by all who aren't down.
    """

    drawn: list[float]
    offered: list[float]
    for_sale: list[float]
    next_wants: list[float]
    buyers_want: list[float]
    wanted: list[float]


def first_weight(terms: Terms, rival: Player) -> int:
    """Where the weights for this rival's situation start."""
    if rival.down:
        situation = 4
    elif terms.whole:
        situation = 3
    else:
        situation = int(terms.runs > 0) + int(terms.runs == terms.melds)
    return situation * CLUES * GUESSES


def _dearer_than(cards: int, costs: list[float]) -> int:
    """The faces that cost more than the cheapest of the cards."""
    ranks, cheapest, dearer = same_rank(cards), 1000.0, 0
    for rank in range(RANKS):
        if ranks >> rank & 1:
            cheapest = min(cheapest, costs[rank])
    for rank in range(RANKS):
        if costs[rank] > cheapest:
            dearer |= ACES << rank
    return dearer


def clues(rival: Player, costs: list[float], fits: int) -> list[tuple[int, float]]:
    """Each with its strength. `fits` has the faces that could be laid off."""
    known, late = rival.known & NATURALS, min(rival.turns, 10) / 5
    found = [(1 << WILD, 1.0), (fits, 1.0), (beside(fits) & ~fits, 1.0)]
    for cards in (known, rival.declined, rival.passed, rival.discarded):
        cards &= NATURALS
        for mask in (cards, same_rank(cards), beside(cards), two_away(cards)):
            found.append((mask, 1.0))
    last, pairs = rival.last & NATURALS, known & (beside(known) | two_away(known))
    dearer = _dearer_than(last, costs)
    for mask in (
        above(known) & below(known),
        beside(pairs) & ~known,
        beside(two_away(known)) & ~known,
        last,
        same_rank(last),
        beside(last),
        dearer,
        _dearer_than(rival.discarded & NATURALS, costs),
    ):
        found.append((mask, 1.0))
    found.append((dearer, rival.habit))
    for mask in (ACES, _TEN_TO_KING, _SEVEN_TO_NINE, _FOUR_TO_SIX):
        found.append((mask, 1.0))
        found.append((mask, late))
    for mask in (ACES, _TEN_TO_KING):
        found.append((mask, rival.habit))
    found.append((NATURALS, 1.0))
    found.append((NATURALS, late))
    found.append((NATURALS, min(rival.pickups, 6) / 3))
    found.append((same_rank(known), late))
    found.append((beside(known), late))
    return found


def _shared_out(amount: float, unseen: list[int], scores: list[float]) -> list[float]:
    shares = [unseen[face] * exp(scores[face]) for face in range(FACES)]
    scale = amount / max(1e-9, sum(shares))
    return [share * scale for share in shares]


def guess(position: Position, rival: Player, fits: int, weights: Weights) -> Guess:
    holds, sheds, wants = [0.0] * FACES, [0.0] * FACES, [0.0] * FACES
    at = first_weight(position.terms, rival)
    for mask, strength in clues(rival, position.costs, fits):
        held, shed = strength * weights[at], strength * weights[at + 1]
        wanted = strength * weights[at + 2]
        at += GUESSES
        while mask and strength:
            face = lowest(mask)
            mask &= mask - 1
            holds[face] += held
            sheds[face] += shed
            wants[face] += wanted
    return Guess(
        _shared_out(hidden_cards(rival), position.unseen, holds),
        _shared_out(1.0, position.unseen, sheds),
        [1 / (1 + exp(-score)) for score in wants],
    )


def infer(position: Position, fits: int, weights: Weights) -> Beliefs:
    terms, players, unseen = position.terms, position.players, position.unseen
    hidden, for_sale = [0.0] * FACES, [0.0] * FACES
    buyers_want, wanted = [0.0] * FACES, [0.0] * FACES
    guesses = [guess(position, rival, fits, weights) for rival in players[1:]]
    for seat, (holds, sheds, wants) in enumerate(guesses, 1):
        rival = players[seat]
        sells = seat < len(guesses) and may_buy(terms, players[0])
        buys, building = seat > 1 and may_buy(terms, rival), not rival.down
        for face in range(FACES):
            hidden[face] += holds[face]
            for_sale[face] += sheds[face] * sells
            buyers_want[face] += wants[face] * buys
            wanted[face] += wants[face] * building
    stock = [max(0.1 * unseen[face], unseen[face] - hidden[face]) for face in range(FACES)]
    cards = max(1e-9, sum(stock))
    drawn = [copies / cards for copies in stock]
    return Beliefs(drawn, guesses[-1].sheds, for_sale, guesses[0].wants, buyers_want, wanted)

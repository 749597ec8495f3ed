"""What to believe about the other hands and the stock, from the reader's scores for each rival."""

from typing import NamedTuple

from kcorner.bots.arithmetic import add_up, exp
from kcorner.bots.liverpool.expert.faces import ACES, FACES, ONE_SUIT, RANKS, SUITS, WILD, sum_over
from kcorner.bots.liverpool.expert.position import Player, Position, Terms, hidden_cards, may_buy

Scores = list[list[float]]
"""The reader's raw outputs for one rival: for each field of `Guess`, a score for each face."""

_LEAST_IN_STOCK = 0.1  # The share of a face's unseen copies that is always taken to be there.
_TINY = 1e-9  # Keeps a divisor above zero.


class Guess(NamedTuple):
    """What is believed of one rival. Each list has a number for every face."""

    holds: list[float]  # The expected copies among its hidden cards.
    discards: list[float]  # The chance that this is its next discard.
    wants: list[float]  # The chance that the card would bring it nearer.
    finishes: list[float]  # The chance that the card would let it go down or, once down, out.
    extends: list[float]  # The chance that the card would fit the melds that it is building.


READER_OUTPUTS = Guess._fields
HOLDS, DISCARDS, WANTS, FINISHES, EXTENDS = range(len(READER_OUTPUTS))


class Beliefs(NamedTuple):
    """What is believed of the whole table. Each list but `rivals` has a number for every face."""

    drawn: list[float]  # The chance that it is on top of the stock.
    offered: list[float]  # The chance that the seat before ours discards it next.
    for_sale: list[float]  # The chance that we can buy it in the next lap.
    buyers_want: list[float]  # `wants`, summed over the rivals who could buy our discard.
    buyers_finish: list[float]  # `finishes`, summed over the same rivals.
    wanted: list[float]  # `wants`, summed over the rivals who aren't down.
    will_fit: list[float]  # The chance that it fits a meld that a rival has yet to table.
    rivals: list[Guess]  # In turn order.


def _share_out(cards: float, unseen: list[int], scores: list[float]) -> list[float]:
    """Spread that many cards over the unseen faces, by a softmax of their scores."""
    shares = [unseen[face] * exp(scores[face]) for face in range(FACES)]
    scale = cards / max(_TINY, add_up(shares))
    return [share * scale for share in shares]


def _chances(scores: list[float]) -> list[float]:
    """Turn each score into a probability, by the logistic function."""
    return [1 / (1 + exp(-score)) for score in scores]


def _chance_of_holding(rival: Player, holds: list[float], faces: int) -> float:
    """Return an upper bound on the chance that the rival holds one of the faces."""
    return 1.0 if rival.known & faces else sum_over(faces, holds)


def _cap_wants(wants: list[float], terms: Terms, rival: Player, holds: list[float]) -> None:
    """Lower each of `wants` to the chance that the rival has a card to start that meld with.

    The network overlooks this when a rank is all but used up.
    """
    of_rank = [_chance_of_holding(rival, holds, ACES << rank) for rank in range(RANKS)]
    of_suit = [_chance_of_holding(rival, holds, ONE_SUIT << (n * RANKS)) for n in range(SUITS)]
    for face in range(WILD):
        book_started = of_rank[face % RANKS] if terms.books else 0.0
        run_started = of_suit[face // RANKS] if terms.runs else 0.0
        wants[face] = min(wants[face], book_started + run_started)


def _guess(position: Position, rival: Player, scores: Scores) -> Guess:
    holds = _share_out(float(hidden_cards(rival)), position.unseen, scores[HOLDS])
    wants = _chances(scores[WANTS])
    if not rival.down:
        _cap_wants(wants, position.terms, rival, holds)
    return Guess(
        holds=holds,
        discards=_share_out(1.0, position.unseen, scores[DISCARDS]),
        wants=wants,
        finishes=_chances(scores[FINISHES]),
        extends=_chances(scores[EXTENDS]),
    )


def _add_to(totals: list[float], amounts: list[float]) -> None:
    for face in range(FACES):
        totals[face] += amounts[face]


def _chances_of_drawing(unseen: list[int], guesses: list[Guess]) -> list[float]:
    """Return each face's share of the stock, which has the unseen cards that no rival holds."""
    held = [0.0] * FACES
    for guess in guesses:
        _add_to(held, guess.holds)
    stock = [
        max(_LEAST_IN_STOCK * unseen[face], unseen[face] - held[face]) for face in range(FACES)
    ]
    cards = max(_TINY, add_up(stock))
    return [copies / cards for copies in stock]


def infer(position: Position, scores: list[Scores]) -> Beliefs:
    """Return the beliefs that follow from the reader's scores for each rival, in turn order."""
    rivals = position.players[1:]
    guesses = [_guess(position, rivals[index], scores[index]) for index in range(len(rivals))]
    we_may_buy = may_buy(position.terms, position.players[0])
    for_sale = [0.0] * FACES
    buyers_want = [0.0] * FACES
    buyers_finish = [0.0] * FACES
    wanted = [0.0] * FACES
    will_fit = [0.0] * FACES
    for index, guess in enumerate(guesses):
        # The seat after a discarder takes the card for nothing. Only the others would buy it.
        plays_after_us = index == 0
        plays_before_us = index == len(rivals) - 1
        if we_may_buy and not plays_before_us:
            _add_to(for_sale, guess.discards)
        if may_buy(position.terms, rivals[index]) and not plays_after_us:
            _add_to(buyers_want, guess.wants)
            _add_to(buyers_finish, guess.finishes)
        if not rivals[index].down:
            _add_to(wanted, guess.wants)
            for face in range(FACES):
                will_fit[face] += (1 - will_fit[face]) * guess.extends[face]
    return Beliefs(
        drawn=_chances_of_drawing(position.unseen, guesses),
        offered=guesses[-1].discards,
        for_sale=for_sale,
        buyers_want=buyers_want,
        buyers_finish=buyers_finish,
        wanted=wanted,
        will_fit=will_fit,
        rivals=guesses,
    )

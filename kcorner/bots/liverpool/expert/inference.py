"""What to believe about the other hands and the stock, from a network's scores for each rival."""

from typing import NamedTuple, Protocol

from kcorner.bots.arithmetic import add_up, exp
from kcorner.bots.liverpool.expert.faces import ACES, FACES, ONE_SUIT, RANKS, SUITS, WILD, total
from kcorner.bots.liverpool.expert.position import Player, Position, Terms, hidden_cards, may_buy

GUESSES = 5
HOLDS, SHEDS, WANTS, FINISHES, EXTENDS = range(GUESSES)


class Scores(Protocol):
    """Each guess's score for every face, end to end: a list, or in training an array."""

    def __getitem__(self, at: int, /) -> float: ...


class Guess(NamedTuple):
    """For each face, the copies that a rival hides, and the chance that it will discard one next.

    Then the chances that one would bring it nearer, would let it go down or, once down, out, and
    could be laid off on the melds that it is building.
    """

    holds: list[float]
    sheds: list[float]
    wants: list[float]
    finishes: list[float]
    extends: list[float]


class Beliefs(NamedTuple):
    """For each face, the chance in one lap that it is on top of the stock, to take, and to buy.

    Then how much it is wanted by those who could buy it and by all who aren't down, and the chance
    that it will fit a meld still to be tabled. `rivals` are in turn order.
    """

    drawn: list[float]
    offered: list[float]
    for_sale: list[float]
    buyers_want: list[float]
    buyers_finish: list[float]
    wanted: list[float]
    will_fit: list[float]
    rivals: list[Guess]


def _shared_out(amount: float, unseen: list[int], scores: Scores, guess: int) -> list[float]:
    shares = [unseen[face] * exp(scores[guess * FACES + face]) for face in range(FACES)]
    scale = amount / max(1e-9, add_up(shares))
    return [share * scale for share in shares]


def _chances(scores: Scores, guess: int) -> list[float]:
    return [1 / (1 + exp(-scores[guess * FACES + face])) for face in range(FACES)]


def _holds_any(rival: Player, holds: list[float], faces: int) -> float:
    """At least the chance that the rival holds one of the faces."""
    return 1.0 if rival.known & faces else total(faces, holds)


def _wants(terms: Terms, rival: Player, holds: list[float], scores: Scores) -> list[float]:
    """A meld grows from a card held. The network overlooks that when a rank is all but used up."""
    wants = _chances(scores, WANTS)
    if not rival.down:
        ranks = [_holds_any(rival, holds, ACES << rank) for rank in range(RANKS)]
        suits = [_holds_any(rival, holds, ONE_SUIT << suit * RANKS) for suit in range(SUITS)]
        books = terms.melds > terms.runs
        runs = terms.runs > 0
        for face in range(WILD):
            started = books * ranks[face % RANKS] + runs * suits[face // RANKS]
            wants[face] = min(wants[face], started)
    return wants


def _guess(position: Position, rival: Player, scores: Scores) -> Guess:
    holds = _shared_out(hidden_cards(rival), position.unseen, scores, HOLDS)
    return Guess(
        holds,
        _shared_out(1.0, position.unseen, scores, SHEDS),
        _wants(position.terms, rival, holds, scores),
        _chances(scores, FINISHES),
        _chances(scores, EXTENDS),
    )


def infer(position: Position, scores: list[Scores]) -> Beliefs:
    terms = position.terms
    players = position.players
    unseen = position.unseen
    hidden = [0.0] * FACES
    for_sale = [0.0] * FACES
    wanted = [0.0] * FACES
    buyers_want = [0.0] * FACES
    buyers_finish = [0.0] * FACES
    will_fit = [0.0] * FACES
    rivals = [_guess(position, players[at + 1], scores[at]) for at in range(len(scores))]
    for seat, (holds, sheds, wants, finishes, extends) in enumerate(rivals, 1):
        rival = players[seat]
        sells = seat < len(rivals) and may_buy(terms, players[0])
        buys = seat > 1 and may_buy(terms, rival)
        building = not rival.down
        for face in range(FACES):
            hidden[face] += holds[face]
            for_sale[face] += sheds[face] * sells
            buyers_want[face] += wants[face] * buys
            buyers_finish[face] += finishes[face] * buys
            wanted[face] += wants[face] * building
            will_fit[face] += (1 - will_fit[face]) * extends[face] * building
    stock = [max(0.1 * unseen[face], unseen[face] - hidden[face]) for face in range(FACES)]
    cards = max(1e-9, add_up(stock))
    drawn = [copies / cards for copies in stock]
    offered = rivals[-1].sheds
    return Beliefs(drawn, offered, for_sale, buyers_want, buyers_finish, wanted, will_fit, rivals)

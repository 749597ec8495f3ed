"""What can be seen of a rival's hand: the inputs of the network that reads it.

A *clue* is a set of faces, such as those just above a card that the rival picked up.
"""

from typing import NamedTuple

from kcorner.bots.arithmetic import log
from kcorner.bots.liverpool.expert.faces import (
    ACES,
    NATURALS,
    RANKS,
    WILD,
    above,
    below,
    beside,
    held_over,
    other_suits,
    two_above,
    two_away,
    two_below,
)
from kcorner.bots.liverpool.expert.position import Player, Position, fitting

FACTS = 20
CLUES = 78
_RANK_BANDS = (0b1, 0b10, 0b100, 0b111000, 0b111000000, 0b11000000000, 1 << 11, 1 << 12)
_FEW_OF_A_RANK = (2, 4, 6)


class Evidence(NamedTuple):
    """`facts` are about the rival and the rules, and hold for every face."""

    facts: list[float]
    clues: list[int]


def _facts(position: Position, rival: Player) -> list[float]:
    terms = position.terms
    books = position.terms.melds - position.terms.runs
    building = not rival.down
    turns_down = rival.turns - rival.went_down
    return [
        books / 2,
        terms.runs / 2,
        float(books > 0),
        float(terms.runs > 0),
        float(terms.whole),
        (terms.size - 3 * books - 4 * terms.runs) / 4,
        float(position.costs[1] > 2),
        log(len(position.players) / 4),
        float(rival.down),
        rival.down / max(1, rival.cards),
        rival.down * min(rival.cards, 8) / 4,
        float(rival.down and turns_down < 2 and not terms.lay_at_once),
        building * min(rival.cards - terms.size, 10) / 4,
        min(rival.turns, 12) / 5,
        2 / (2 + rival.turns),
        rival.habit,
        min(rival.known.bit_count(), 8) / 3,
        min(rival.quiet, 8) / 4,
        min(rival.bought, 4) / 2,
        sum([player.down for player in position.players]) / len(position.players),
    ]


def _around(cards: int) -> list[int]:
    near = [above(cards), below(cards), two_above(cards), two_below(cards)]
    return [cards & NATURALS, other_suits(cards)] + near  # noqa: RUF005


def _dearer_than(cards: int, costs: list[float]) -> int:
    """The faces that cost more than the cheapest of the cards."""
    cheapest = 1000.0
    dearer = 0
    for rank in range(RANKS):
        if cards & ACES << rank:
            cheapest = min(cheapest, costs[rank])
    for rank in range(RANKS):
        if costs[rank] > cheapest:
            dearer |= ACES << rank
    return dearer


def _about_the_pack(position: Position) -> list[int]:
    """Nobody can be collecting round cards that are all accounted for."""
    unseen = position.unseen
    some = held_over(unseen, 0)
    several = held_over(unseen, 1)
    found = _around(NATURALS & ~some) + _around(some & ~several)
    of_rank = [sum(unseen[rank:WILD:RANKS]) for rank in range(RANKS)]
    for few in _FEW_OF_A_RANK:
        found.append(sum([ACES << rank for rank in range(RANKS) if of_rank[rank] <= few]))
    for band in _RANK_BANDS:
        found.append(band * ACES)
    found.append(1 << WILD)
    return found


def _about_the_rival(position: Position, rival: Player, follower: Player) -> list[int]:
    known = rival.known & NATURALS
    fits = fitting(position.runs, position.fixed)
    found = [fits, fits & rival.opened, beside(fits) & ~fits]
    for cards in (known, rival.declined, rival.passed, rival.discarded, rival.last, rival.lately):
        found += _around(cards)
    for mask in (
        other_suits(known & other_suits(known)),
        beside(known & (beside(known) | two_away(known))),
        beside(two_away(known)) & ~beside(known),
        other_suits(rival.newest),
        beside(rival.newest),
        two_away(rival.newest),
        _dearer_than(rival.last, position.costs),
        _dearer_than(rival.discarded, position.costs),
        # A careful rival minds what the seat after it collects, and what that seat has let go.
        other_suits(follower.known),
        beside(follower.known),
        two_away(follower.known),
        other_suits(follower.discarded | follower.declined),
        beside(follower.discarded | follower.declined),
        (follower.discarded | follower.declined) & NATURALS,
        fits * follower.down,
    ):
        found.append(mask)
    return found


def evidence_of(position: Position) -> list[Evidence]:
    """For each rival, in turn order."""
    players = position.players
    pack = _about_the_pack(position)
    return [
        Evidence(
            _facts(position, players[seat]),
            pack + _about_the_rival(position, players[seat], players[(seat + 1) % len(players)]),
        )
        for seat in range(1, len(players))
    ]

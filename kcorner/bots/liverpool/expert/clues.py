"""What can be seen of a rival's hand: the inputs of the reader network.

The reader is run once for each face. It is given the *facts*, which are the same for every face,
and a 1 or a 0 for whether the face is in each *clue*. A clue is a mask, such as the faces just
above a card that the rival picked up. Any change here needs new weights.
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
    faces_held,
    other_suits,
    two_above,
    two_away,
    two_below,
)
from kcorner.bots.liverpool.expert.position import (
    Player,
    Position,
    cards_over_usual,
    fitting_faces,
    has_dear_low_cards,
    nearly_out,
)


class Facts(NamedTuple):
    """The numbers that describe the rules and one rival, each scaled to be about 1 in size."""

    books: float
    runs: float
    has_books: float
    has_runs: float
    whole: float
    cards_over_usual: float  # In the contract, beyond books of 3 and runs of 4.
    dear_low_cards: float  # Low cards cost more than their pips.
    log_seats: float
    down: float
    nearly_out: float
    cards_once_down: float
    yet_to_lay_off: float  # It is down, but the rules haven't yet let it lay off.
    cards_over_contract: float
    turns: float
    earliness: float
    buying_habit: float
    known_cards: float
    turns_since_pickup: float
    buys: float
    share_down: float


class Neighbours(NamedTuple):
    """The six clues that any set of cards gives: its own faces, and those that go with them."""

    same: int
    other_suits: int
    above: int
    below: int
    two_above: int
    two_below: int


class ScarceCards(NamedTuple):
    """The faces that are running out, round which a rival is less likely to be collecting."""

    none_unseen: int
    one_unseen: int


class RivalCards(NamedTuple):
    """The faces that a rival has handled or refused. `Player` explains them."""

    known: int
    declined: int
    passed: int
    discarded: int
    last_discard: int
    left_lately: int


class RankClues(NamedTuple):
    """The clues that depend only on a face's rank."""

    at_most_2_unseen: int
    at_most_4_unseen: int
    at_most_6_unseen: int
    ace: int
    two: int
    three: int
    four_to_six: int
    seven_to_nine: int
    ten_or_jack: int
    queen: int
    king: int
    joker: int


class PlayClues(NamedTuple):
    """The clues from the melds, and from patterns in the play of a rival and the seat after it."""

    fits: int
    newly_fits: int
    nearly_fits: int
    joins_known_pair: int
    extends_known_run: int
    further_from_known: int
    rank_of_last_pickup: int
    beside_last_pickup: int
    two_from_last_pickup: int
    dearer_than_last_discard: int
    dearer_than_a_discard: int
    rank_of_followers_known: int
    beside_followers_known: int
    two_from_followers_known: int
    rank_of_followers_unwanted: int
    beside_followers_unwanted: int
    followers_unwanted: int
    follower_could_lay_off: int


class Evidence(NamedTuple):
    """All that the reader is told about one rival. The clues are in the order of CLUE_NAMES."""

    facts: Facts
    clues: list[int]


def _neighbour_names(sets: tuple[str, ...]) -> list[str]:
    return [f"{cards}.{relation}" for cards in sets for relation in Neighbours._fields]


CLUE_NAMES = (
    *_neighbour_names(ScarceCards._fields),
    *(f"rank.{name}" for name in RankClues._fields),
    *_neighbour_names(RivalCards._fields),
    *(f"play.{name}" for name in PlayClues._fields),
)
READER_INPUTS = (*(f"fact.{name}" for name in Facts._fields), *CLUE_NAMES)
FACT_COUNT = len(Facts._fields)


def _facts(position: Position, rival: Player) -> Facts:
    terms = position.terms
    seats = len(position.players)
    seats_down = len([player for player in position.players if player.down])
    # `turns` counts discards, so it is 1 more after the turn of going down, and 2 after the next.
    just_down = rival.down and rival.turns - rival.turns_before_down < 2
    yet_to_lay_off = just_down and not terms.lay_at_once
    cards_once_down = rival.card_count if rival.down else 0
    cards_over_contract = 0 if rival.down else rival.card_count - terms.size
    return Facts(
        books=terms.books / 2,
        runs=terms.runs / 2,
        has_books=float(terms.books > 0),
        has_runs=float(terms.runs > 0),
        whole=float(terms.whole),
        cards_over_usual=cards_over_usual(terms) / 4,
        dear_low_cards=float(has_dear_low_cards(position)),
        log_seats=log(seats / 4),
        down=float(rival.down),
        nearly_out=nearly_out(rival),
        cards_once_down=min(cards_once_down, 8) / 4,
        yet_to_lay_off=float(yet_to_lay_off),
        cards_over_contract=min(cards_over_contract, 10) / 4,
        turns=min(rival.turns, 12) / 5,
        earliness=2 / (2 + rival.turns),
        buying_habit=rival.buying_habit,
        known_cards=min(rival.known.bit_count(), 8) / 3,
        turns_since_pickup=min(rival.turns_since_pickup, 8) / 4,
        buys=min(rival.buys, 4) / 2,
        share_down=seats_down / seats,
    )


def _neighbour_clues(sets: ScarceCards | RivalCards) -> list[int]:
    """Return the `Neighbours` of each of the masks, end to end."""
    clues: list[int] = []
    for cards in sets:
        neighbours = Neighbours(
            same=cards & NATURALS,
            other_suits=other_suits(cards),
            above=above(cards),
            below=below(cards),
            two_above=two_above(cards),
            two_below=two_below(cards),
        )
        clues.extend(neighbours)
    return clues


def _scarce_cards(unseen: list[int]) -> ScarceCards:
    some = faces_held(unseen, 1)
    several = faces_held(unseen, 2)
    return ScarceCards(none_unseen=NATURALS & ~some, one_unseen=some & ~several)


def _ranks_between(low: int, high: int) -> int:
    """Return the mask of every suit of those ranks. An ace is 1."""
    faces = 0
    for rank in range(low, high + 1):
        faces |= ACES << (rank - 1)
    return faces


def _scarce_ranks(unseen: list[int], most: int) -> int:
    """Return the mask of the ranks with no more than that many unseen cards, in all suits."""
    faces = 0
    for rank in range(RANKS):
        if sum(unseen[rank:WILD:RANKS]) <= most:
            faces |= ACES << rank
    return faces


def _rank_clues(unseen: list[int]) -> RankClues:
    return RankClues(
        at_most_2_unseen=_scarce_ranks(unseen, 2),
        at_most_4_unseen=_scarce_ranks(unseen, 4),
        at_most_6_unseen=_scarce_ranks(unseen, 6),
        ace=_ranks_between(1, 1),
        two=_ranks_between(2, 2),
        three=_ranks_between(3, 3),
        four_to_six=_ranks_between(4, 6),
        seven_to_nine=_ranks_between(7, 9),
        ten_or_jack=_ranks_between(10, 11),
        queen=_ranks_between(12, 12),
        king=_ranks_between(13, 13),
        joker=1 << WILD,
    )


def _rival_cards(rival: Player) -> RivalCards:
    return RivalCards(
        known=rival.known & NATURALS,
        declined=rival.declined,
        passed=rival.passed,
        discarded=rival.discarded,
        last_discard=rival.last_discard,
        left_lately=rival.left_lately,
    )


def _dearer_than(cards: int, costs: list[float]) -> int:
    """Return the mask of the natural faces that cost more than the cheapest of the cards."""
    card_costs = [costs[rank] for rank in range(RANKS) if cards & (ACES << rank)]
    if not card_costs:
        return 0
    cheapest = min(card_costs)
    return sum([ACES << rank for rank in range(RANKS) if costs[rank] > cheapest])


def _play_clues(position: Position, rival: Player, follower: Player) -> PlayClues:
    """Return the clues for a rival. A careful one minds `follower`, who gets its discards."""
    fits = fitting_faces(position.runs, position.book_or_swap_faces)
    known = rival.known & NATURALS
    known_pairs = known & other_suits(known)
    known_runs = known & (beside(known) | two_away(known))
    unwanted = follower.discarded | follower.declined
    follower_could_lay_off = fits if follower.down else 0
    return PlayClues(
        fits=fits,
        newly_fits=fits & rival.newly_fitting,
        nearly_fits=beside(fits) & ~fits,
        joins_known_pair=other_suits(known_pairs),
        extends_known_run=beside(known_runs),
        further_from_known=beside(two_away(known)) & ~beside(known),
        rank_of_last_pickup=other_suits(rival.last_pickup),
        beside_last_pickup=beside(rival.last_pickup),
        two_from_last_pickup=two_away(rival.last_pickup),
        dearer_than_last_discard=_dearer_than(rival.last_discard, position.costs),
        dearer_than_a_discard=_dearer_than(rival.discarded, position.costs),
        rank_of_followers_known=other_suits(follower.known),
        beside_followers_known=beside(follower.known),
        two_from_followers_known=two_away(follower.known),
        rank_of_followers_unwanted=other_suits(unwanted),
        beside_followers_unwanted=beside(unwanted),
        followers_unwanted=unwanted & NATURALS,
        follower_could_lay_off=follower_could_lay_off,
    )


def evidence_of(position: Position) -> list[Evidence]:
    """Return the evidence about each rival, in turn order."""
    players = position.players
    shared = _neighbour_clues(_scarce_cards(position.unseen)) + list(_rank_clues(position.unseen))
    evidence = []
    for seat in range(1, len(players)):
        rival = players[seat]
        follower = players[(seat + 1) % len(players)]
        own = _neighbour_clues(_rival_cards(rival)) + list(_play_clues(position, rival, follower))
        evidence.append(Evidence(_facts(position, rival), shared + own))
    return evidence

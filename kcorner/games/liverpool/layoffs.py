"""Finding lay-offs: the most that a hand can lay off, and each way to lay off given cards.

Books are easy, since a book takes every card of its rank. Runs need a search: a card may fit more
than one, and a joker may bridge a gap. On 4♠ 5♠ 6♠ 7♠, a joker laid as 8♠ lets 9♠ follow.

An argument called `swaps` is the house rule that says where a joker may be swapped.

The searches hold every wild card as a plain JOKER, and `_with_wilds` then says which is which.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain

from kcorner.core.cards import JOKER, Card
from kcorner.games.liverpool.melds import (
    cards_spent,
    freed_by,
    may_swap,
    meld_after,
    melds_after,
    plays_for,
    run_extensions,
    without,
)
from kcorner.games.liverpool.model import Meld, Pile, Play, has_face, wilds_in

Plays = tuple[Play, ...]
Melds = tuple[Meld, ...]

Cost = Callable[[Card], int]
"""A function that says how much it is worth to get rid of a card. It must be above 0."""

MAX_STEPS = 400
"""After this many steps, a search settles for what it has. Only a huge hand takes so many."""


def most_laid(
    melds: Melds, hand: Sequence[Card], cost: Cost, swaps: str, steps: int = MAX_STEPS
) -> Plays:
    """Return the plays that lay off the greatest total `cost`, in an order in which each fits."""
    if swaps != "any":
        return _most_laid_swapping(melds, hand, cost, swaps, steps)
    # A book would take the card anyway, so its joker is swapped only if that lays off more.
    tries = [_most_laid_swapping(melds, hand, cost, rule, steps) for rule in ("runs", "any")]
    return max(tries, key=lambda plays: sum(map(cost, cards_spent(melds, plays))))


def most_cards_laid(melds: Melds, hand: Sequence[Card], swaps: str) -> Plays:
    """Return the plays that lay off the greatest number of cards."""
    return most_laid(melds, hand, lambda card: 1, swaps)


def _most_laid_swapping(
    melds: Melds, hand: Sequence[Card], cost: Cost, swaps: str, steps: int
) -> Plays:
    """Return the plays that lay off most after making every swap that `swaps` allows.

    Swapping loses nothing, since a joker can do all that a card can. But each joker won must be
    tabled again, so if the melds are too full for that, no swap is made.
    """
    plain_hand = _with_plain_jokers(hand)
    swap_plays, hand_with_jokers = _swap_all(melds, plain_hand, swaps)
    plays = _lay_off_rest(melds, swap_plays, hand_with_jokers, cost, steps)
    jokers_laid = sum(1 for play in plays if play.card == JOKER)
    if jokers_laid < len(swap_plays):
        plays = _lay_off_rest(melds, (), plain_hand, cost, steps)
    return _with_wilds(melds, plays, sorted(wilds_in(hand), key=cost, reverse=True))


def _with_plain_jokers(cards: Iterable[Card]) -> Pile:
    return tuple(JOKER if card.wild else card for card in cards)


def _with_wilds(melds: Melds, plays: Plays, held: Iterable[Card]) -> Plays:
    """Return the plays with a real wild card for each JOKER: first those freed, and then `held`."""
    wilds = chain(freed_by(melds, plays), held)
    return tuple(play._replace(card=next(wilds)) if play.card == JOKER else play for play in plays)


def _swap_all(melds: Melds, hand: Sequence[Card], swaps: str) -> tuple[Plays, Pile]:
    """Swap every joker that the hand can, and return (the swaps, the hand with those jokers)."""
    cards = list(hand)
    plays = []
    swappable = [
        index for index, meld in enumerate(melds) if may_swap(meld, swaps) and wilds_in(meld.cards)
    ]
    # Runs go first, since a book can use whatever suits they leave.
    for index in sorted(swappable, key=lambda index: not melds[index].is_run):
        for face in melds[index].joker_faces:
            natural = next((card for card in cards if has_face(card, face)), None)
            if natural is not None:
                cards[cards.index(natural)] = JOKER
                plays.append(Play(natural, index, swap=True))
    return tuple(plays), tuple(cards)


def _lay_off_rest(melds: Melds, swap_plays: Plays, hand: Pile, cost: Cost, steps: int) -> Plays:
    """Return the swaps, followed by lay-offs of the hand on runs, on books, and of spare jokers."""
    _, on_runs = _RunSearch(melds, hand, cost, steps).best(hand)
    plays = [*swap_plays, *on_runs]
    melds_now = melds_after(melds, plays)
    left = without(hand, [play.card for play in on_runs])

    book_of_rank = {meld.low: index for index, meld in enumerate(melds) if not meld.is_run}
    plays += [Play(card, book_of_rank[card.rank]) for card in left if card.rank in book_of_rank]

    for _ in range(left.count(JOKER)):
        if choices := plays_for(JOKER, melds_now):
            books_first = min(choices, key=lambda play: melds[play.meld].is_run)
            plays.append(books_first)
            melds_now = melds_after(melds_now, [books_first])
    return tuple(plays)


class _RunSearch:
    """A search for the best sharing of a hand between the ends of the runs on the table.

    Only natural cards that no book takes count as a gain, since the rest can go on books anyway.
    The search takes the ends in order, and tries each length of extension at each.
    """

    def __init__(self, melds: Melds, hand: Pile, cost: Cost, steps: int) -> None:
        self._max_steps = steps
        book_ranks = {meld.low for meld in melds if not meld.is_run}
        self._gains = {
            card: cost(card) for card in hand if card != JOKER and card.rank not in book_ranks
        }
        useful_suits = {card.suit for card in self._gains}
        # Each end is (its run's index, the cards that would go there in order).
        self._ends: list[tuple[int, Pile]] = []
        for index, meld in enumerate(melds):
            if meld.suit in useful_suits:
                above, below = run_extensions(meld)
                self._ends += [(index, above), (index, below)]
        self._cache: dict[tuple[int, Pile], tuple[int, Plays]] = {}

    def best(self, hand: Pile, end: int = 0) -> tuple[int, Plays]:
        """Return (the greatest gain, its plays) for a hand, using the ends from index `end` on."""
        if end == len(self._ends):
            return 0, ()
        if (end, hand) not in self._cache:
            best_gain = -1
            best_plays: Plays = ()
            # The longest is tried first, in case the steps run out. A tie goes to the shorter.
            for gain, plays, left in reversed(self._extensions(hand, end)):
                later_gain, later_plays = self.best(left, end + 1)
                if gain + later_gain >= best_gain:
                    best_gain = gain + later_gain
                    best_plays = plays + later_plays
                if len(self._cache) > self._max_steps:
                    break
            self._cache[end, hand] = best_gain, best_plays
        return self._cache[end, hand]

    def _extensions(self, hand: Pile, end: int) -> list[tuple[int, Plays, Pile]]:
        """Return (gain, plays, hand left) for each useful extension of one end, shortest first.

        The first lays nothing. Each of the others stops on a card that is a gain.
        """
        index, faces = self._ends[end]
        gain = 0
        plays: Plays = ()
        extensions = [(gain, plays, hand)]
        for face in faces:
            if face in hand:
                play = Play(face, index)
            elif JOKER in hand:
                play = Play(JOKER, index, face)
            else:
                break
            plays += (play,)
            hand = without(hand, [play.card])
            if play.card in self._gains:
                gain += self._gains[play.card]
                extensions.append((gain, plays, hand))
        return extensions


def ways_to_lay(melds: Melds, cards: Sequence[Card], swaps: str) -> Iterator[Plays]:
    """Yield each way to lay off all of the cards. Ways with the same `_outcome` come once."""
    visited: set[object] = set()

    def extend(melds_now: Melds, left: Pile, plays: Plays) -> Iterator[Plays]:
        """Yield the ways that begin with `plays`, which leave those melds and the cards `left`."""
        if not left:
            yield plays
        # Swaps must come first, so that none takes a joker that this move has laid.
        swaps_now = swaps if all(play.swap for play in plays) else "none"
        for card in dict.fromkeys(left):
            for play in plays_for(card, melds_now, swaps_now):
                melds_next = _after_play(melds_now, play)
                left_next = without(left, [card])
                if play.swap:
                    left_next += (JOKER,)
                # After a swap there may be more swaps, so that makes it a different position.
                position = (_outcome(melds_next, swaps), left_next, play.swap)
                if position not in visited and len(visited) < MAX_STEPS:
                    visited.add(position)
                    yield from extend(melds_next, left_next, (*plays, play))

    found_any = False
    for way in extend(melds, _with_plain_jokers(sorted(cards, reverse=True)), ()):
        found_any = True
        yield _with_wilds(melds, way, wilds_in(cards))
    if not found_any and len(visited) >= MAX_STEPS:
        # There were too many orders to try, so fall back on the search that finds only one way.
        way = most_cards_laid(melds, cards, swaps)
        if len(cards_spent(melds, way)) == len(cards):
            yield way


def _after_play(melds: Melds, play: Play) -> Melds:
    """Return the melds after one play that is known to fit."""
    changed = meld_after(melds[play.meld], play)
    assert changed
    return (*melds[: play.meld], changed, *melds[play.meld + 1 :])


def _outcome(melds: Melds, swaps: str) -> tuple[tuple[str, str, int], ...]:
    """Return a key that is equal for two tables on which the same plays can be made later.

    It lists (suit, what, place) for each end of a run, and for each joker that could be swapped.
    """
    features = []
    for meld in melds:
        if meld.is_run:
            features += [(meld.suit, "low end", meld.low), (meld.suit, "high end", meld.high)]
        if may_swap(meld, swaps):
            for place, card in enumerate(meld.cards, meld.low):
                if card.wild:
                    features.append((meld.suit, "joker", place if meld.is_run else meld.low))
    return tuple(sorted(features))

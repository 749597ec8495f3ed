"""Finding lay-offs: the most that a hand can shed, and every way to table some chosen cards."""

from collections.abc import Callable, Iterator, Sequence

from kcorner.core.cards import JOKER, Card
from kcorner.games.liverpool.melds import beyond, laid, may_swap, placed, plays_for, spent, without
from kcorner.games.liverpool.model import Meld, Pile, Play

Plays = tuple[Play, ...]
Melds = tuple[Meld, ...]
Cost = Callable[[Card], int]
STEPS = 400
"""A search settles for what it has after this many steps, which only a huge hand reaches."""


def _swaps(melds: Sequence[Meld], hand: list[Card], swaps: str) -> list[Play]:
    """Swap every joker that the hand can, changing `hand`. A joker does all that a card does."""
    plays = []
    # Runs go first, since a book has the choice of suits.
    for index, meld in sorted(enumerate(melds), key=lambda pair: not pair[1].suit):
        if JOKER in meld.cards and may_swap(meld, swaps):
            for card, face in zip(meld.cards, meld.faces, strict=True):
                matches = (held for held in hand if face in (held, Card(held.rank, "")))
                if card == JOKER and (natural := next(matches, None)):
                    hand[hand.index(natural)] = JOKER
                    plays.append(Play(natural, index, swap=True))
    return plays


class _RunEnds:
    """Shares a hand between the open ends of the runs, to shed the most that no book takes."""

    def __init__(self, melds: Sequence[Meld], hand: list[Card], cost: Cost, steps: int):
        self._steps = steps
        ranks = {meld.low for meld in melds if not meld.suit}
        self._cost = {card: cost(card) for card in hand if card != JOKER and card.rank not in ranks}
        suits = {card.suit for card in self._cost}
        self._ends = [
            (index, faces)
            for index, meld in enumerate(melds)
            if meld.suit in suits
            for faces in beyond(meld)
        ]
        self._known: dict[tuple[int, Pile], tuple[int, Plays]] = {}

    def best(self, hand: Pile, end: int = 0) -> tuple[int, Plays]:
        if end == len(self._ends):
            return 0, ()
        if (end, hand) not in self._known:
            best: tuple[int, Plays] = (-1, ())
            for gain, plays, left in reversed(self._reaches(hand, end)):
                more, rest = self.best(left, end + 1)
                if gain + more >= best[0]:
                    best = gain + more, plays + rest
                if len(self._known) > self._steps:
                    break
            self._known[end, hand] = best
        return self._known[end, hand]

    def _reaches(self, hand: Pile, end: int) -> list[tuple[int, Plays, Pile]]:
        """Each stretch from this end that stops on a card worth shedding, and the empty one."""
        index, faces = self._ends[end]
        reaches: list[tuple[int, Plays, Pile]] = [(0, (), hand)]
        gain, plays, left = reaches[0]
        for face in faces:
            card = face if face in left else JOKER
            if card not in left:
                break
            plays += (Play(card, index, face if card == JOKER else JOKER),)
            left = without(left, [card])
            if card in self._cost:
                gain += self._cost[card]
                reaches.append((gain, plays, left))
        return reaches


def most_laid(
    melds: Melds, hand: Sequence[Card], cost: Cost, swaps: str, steps: int = STEPS
) -> Plays:
    """The plays that shed the most by `cost`, in an order in which each fits."""
    if swaps != "any":
        return _most_laid(melds, hand, cost, swaps, steps)
    # A book takes the card anyway, so its joker is swapped only if that sheds more.
    ways = (_most_laid(melds, hand, cost, each, steps) for each in ("runs", "any"))
    return max(ways, key=lambda plays: sum(map(cost, spent(plays))))


def _most_laid(melds: Melds, hand: Sequence[Card], cost: Cost, swaps: str, steps: int) -> Plays:
    for swapping in (swaps, "none"):
        cards = list(hand)
        plays = _swaps(melds, cards, swapping)
        swapped = len(plays)
        on_runs = _RunEnds(melds, cards, cost, steps).best(tuple(cards))[1]
        plays += on_runs
        table = laid(melds, plays)
        books = {meld.low: index for index, meld in enumerate(melds) if not meld.suit}
        for card in sorted(without(cards, [play.card for play in on_runs]), key=JOKER.__eq__):
            if card.rank in books:
                plays.append(Play(card, books[card.rank]))
            elif card == JOKER and (fits := plays_for(card, table)):
                plays.append(min(fits, key=lambda play: bool(melds[play.meld].suit)))
                table = laid(table, plays[-1:])
        if sum(play.card == JOKER for play in plays) >= swapped:  # Or the runs are all full.
            break
    return tuple(plays)


def _outcome(melds: Melds, swaps: str) -> tuple[tuple[str, int, int], ...]:
    """All that matters about a table: where its runs end, and where jokers can be had."""
    marks = []
    for meld in melds:
        if meld.suit:
            marks += [(meld.suit, -1, meld.low), (meld.suit, 1, meld.high)]
        if JOKER in meld.cards and may_swap(meld, swaps):
            places = (at for at, card in enumerate(meld.cards, meld.low) if card == JOKER)
            marks += [(meld.suit, 0, at if meld.suit else meld.low) for at in places]
    return tuple(sorted(marks))


def ways_to_lay(melds: Melds, cards: Sequence[Card], swaps: str) -> Iterator[Plays]:
    """Each way to table all of the cards that leaves a different table to play on."""
    seen: set[object] = set()

    def ways(table: Melds, left: Pile, plays: Plays) -> Iterator[Plays]:
        if not left:
            yield plays
        # Swaps come first, so that none takes a joker that this move has laid.
        allowed = swaps if all(play.swap for play in plays) else "none"
        for card in dict.fromkeys(left):
            for play in plays_for(card, table, allowed):
                grown = placed(table[play.meld], play)
                assert grown
                after = (*table[: play.meld], grown, *table[play.meld + 1 :])
                rest = without(left, [card])
                if play.swap:
                    rest += (JOKER,)
                key = (_outcome(after, swaps), rest, bool(rest) and play.swap)
                if key not in seen and len(seen) < STEPS:
                    seen.add(key)
                    yield from ways(after, rest, (*plays, play))

    found = False
    for way in ways(melds, tuple(sorted(cards, reverse=True)), ()):
        found = True
        yield way
    if not found and len(seen) >= STEPS:
        way = most_laid(melds, cards, lambda card: 1, swaps)
        if len(spent(way)) == len(cards):
            yield way

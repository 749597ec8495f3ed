"""Finding lay-offs: the most that a hand can shed, and every way to table some chosen cards."""

from collections.abc import Callable, Iterator, Sequence

from kcorner.cards import JOKER, Card
from kcorner.games.liverpool.melds import beyond, laid, placed, plays_for, spent, without
from kcorner.games.liverpool.model import Meld, Pile, Play

Plays = tuple[Play, ...]
Melds = tuple[Meld, ...]
Cost = Callable[[Card], int]
STEPS = 400
"""A search settles for what it has after this many steps, which only a huge hand reaches."""


def _swaps(melds: Sequence[Meld], hand: list[Card]) -> list[Play]:
    """Swap every joker that the hand can, changing `hand`. A joker does all that a card does."""
    plays = []
    for index, meld in enumerate(melds):
        if meld.suit and JOKER in meld.cards:
            for card, face in zip(meld.cards, meld.faces, strict=True):
                if card == JOKER and face in hand:
                    hand[hand.index(face)] = JOKER
                    plays.append(Play(face, index, swap=True))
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


def most_laid(melds: Melds, hand: Sequence[Card], cost: Cost, steps: int = STEPS) -> Plays:
    """The plays that shed the most by `cost`, in an order in which each fits."""
    for swapping in (True, False):
        cards = list(hand)
        plays = _swaps(melds, cards) if swapping else []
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


def _outcome(melds: Melds) -> tuple[tuple[str, int, int], ...]:
    """All that matters about a table: where its runs end, and where their jokers are."""
    marks = []
    for meld in melds:
        if meld.suit:
            marks += [(meld.suit, -1, meld.low), (meld.suit, 1, meld.high)]
            marks += [(meld.suit, 0, at) for at, c in enumerate(meld.cards, meld.low) if c == JOKER]
    return tuple(sorted(marks))


def ways_to_lay(melds: Melds, cards: Sequence[Card], swaps: bool = True) -> Iterator[Plays]:
    """Each way to table all of the cards that leaves a different table to play on."""
    seen: set[object] = set()

    def ways(table: Melds, left: Pile, plays: Plays) -> Iterator[Plays]:
        if not left:
            yield plays
        # Swaps come first, so that none takes a joker that this move has laid.
        may_swap = swaps and all(play.swap for play in plays)
        for card in dict.fromkeys(left):
            for play in plays_for(card, table, may_swap):
                grown = placed(table[play.meld], play)
                assert grown
                after = (*table[: play.meld], grown, *table[play.meld + 1 :])
                rest = without(left, [card])
                if play.swap:
                    rest += (JOKER,)
                key = (_outcome(after), rest, bool(rest) and play.swap)
                if key not in seen and len(seen) < STEPS:
                    seen.add(key)
                    yield from ways(after, rest, (*plays, play))

    found = False
    for way in ways(melds, tuple(sorted(cards, reverse=True)), ()):
        found = True
        yield way
    if not found and swaps and len(seen) >= STEPS:
        way = most_laid(melds, cards, lambda card: 1)
        if len(spent(way)) == len(cards):
            yield way

"""A fixed sample of futures, one to a bit, so that one integer operation asks about them all.

A future says how many more turns the deal lasts, and which cards come within reach by then.
"""

from collections import Counter
from functools import cache
from itertools import accumulate
from math import comb
from operator import or_
from random import Random

from kcorner.bots.arithmetic import power
from kcorner.core.cards import JOKER, PACK, SUITS, Card

_STRETCHES = (0.2, 0.45, 0.85, 1.5)
"""The turns left in each equal share of the futures, as multiples of the expected number."""
_SHARE = 512
_ORDERS = 67
SAMPLES = _SHARE * len(_STRETCHES)
ALL = (1 << SAMPLES) - 1


@cache
def _luckiest(order: int) -> list[int]:
    """For each n, the first n futures of a share in one fixed random order."""
    bits = Random(order).sample(range(_SHARE), _SHARE)
    return list(accumulate((1 << bit for bit in bits), or_, initial=0))


def some_futures(number: int) -> list[int]:
    """That many of the futures, taken evenly from each share, shortest first."""
    each = (1 << number // len(_STRETCHES)) - 1
    return [each << share * _SHARE for share in reversed(range(len(_STRETCHES)))]


def _where(key: int, chances: list[float]) -> int:
    """The futures in which something happens. A likelier thing with the same key adds to them."""
    futures = 0
    for share, chance in enumerate(chances):
        order = _luckiest((key * (share + 1) + share * share) % _ORDERS)
        futures = futures << _SHARE | order[round(chance * _SHARE)]
    return futures


class Futures:
    """`reach` is the cards within reach each turn, and `draws` any stock cards that come first."""

    def __init__(self, unseen: Counter[Card], turns: float, reach: float, draws: int = 0) -> None:
        self._unseen = unseen
        total = max(1, unseen.total())
        another_card = max(0.0, 1 - 1 / total)
        self._missed = [power(another_card, draws + turns * s * reach) for s in _STRETCHES]
        # Nobody discards a joker, so only the stock brings one.
        no_joker = 1 - unseen[JOKER] / total
        self.joker = _where(65, [1 - power(no_joker, draws + turns * s) for s in _STRETCHES])
        self._cards: dict[int, int] = {}
        self._ranks: dict[tuple[int, int], tuple[int, ...]] = {}

    def card(self, bit: int) -> int:
        """The futures that bring the card with that bit of `spans.BIT`."""
        if bit not in self._cards:
            index = (bit.bit_length() - 1) % len(PACK)
            copies = self._unseen[PACK[index]]
            self._cards[bit] = _where(index, [1 - power(missed, copies) for missed in self._missed])
        return self._cards[bit]

    def rank(self, rank: int, most: int) -> tuple[int, ...]:
        """The futures that bring at least one card of the rank, at least two, and so to `most`."""
        if (rank, most) not in self._ranks:
            copies = sum(self._unseen[Card(rank, suit)] for suit in SUITS)
            chances = [1.0] * len(self._missed)
            rungs = []
            for fewer in range(most):
                ways = comb(copies, fewer)
                missing = max(0, copies - fewer)
                exactly = [
                    ways * power(1 - miss, fewer) * power(miss, missing) for miss in self._missed
                ]
                chances = [max(0.0, a - b) for a, b in zip(chances, exactly, strict=True)]
                rungs.append(_where(51 + rank, chances))
            self._ranks[rank, most] = tuple(rungs)
        return self._ranks[rank, most]

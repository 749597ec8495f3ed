"""Inventing the cards that a seat can't see, in thousands of ways at once."""

from collections.abc import Mapping, Sequence
from functools import reduce
from operator import and_, or_, xor

from kcorner.bots.arithmetic import add_up
from kcorner.bots.brain import Thinking
from kcorner.bots.kings.bitplanes import CELLS, Cells, add_card, by_chance, spread
from kcorner.bots.kings.cardset import KIND, KINDS, cardset, one
from kcorner.bots.kings.opponent_model import Odds, Rival
from kcorner.bots.kings.styles import Style
from kcorner.games.kings.views import View

_TOSSES = 8  # Enough to leave one card of forty in nine lanes of ten. A shuffle settles the rest.
_NOISE = 128  # Two of these many random planes make a toss, at a tenth of a fresh one's cost.
_RARE_STYLE = 0.06
_EXCEPTIONS = 0.3  # The share of worlds where a card may be what it seldom is.


class Worlds:
    """`width` deals that fit a view, and in each of them a style for each rival.

    With `tells`, a rival's cards also fit what its play has given away.
    """

    def __init__(
        self,
        view: View,
        rivals: Mapping[int, Rival],
        width: int,
        thinking: Thinking,
        tells: bool = True,
    ) -> None:
        self.width = width
        self.lanes = (1 << width) - 1
        self._rng = rng = thinking.rng
        self._noise = [[rng.getrandbits(width) for _ in range(_NOISE)] for _ in range(2)]
        self._kinds = [KIND[card] for card in view.unseen()]
        self._undealt = [self.lanes] * len(self._kinds)
        self._stock: list[list[int]] = []
        self.styles = {seat: self._cast(rival.odds) for seat, rival in rivals.items()}
        self.hands: list[Cells] = [spread(cardset(hand or ()), self.lanes) for hand in view.hands]
        wishes = [
            (seat, self._allowed(seat, rival, at) if tells else [self.lanes] * KINDS)
            for seat, rival in rivals.items()
            if view.hands[seat] is None
            for at in range(view.counts[seat])
        ]
        # The choosiest go first, or the others would take the few cards that suit them.
        wishes.sort(key=lambda request: sum(request[1][kind].bit_count() for kind in self._kinds))
        for seat, allowed in wishes:
            thinking.check()
            add_card(self.hands[seat], self._deal(allowed), self.lanes)

    def stock(self, depth: int) -> list[int]:
        while len(self._stock) <= depth:
            self._stock.append(self._deal([self.lanes] * KINDS))
        return self._stock[depth]

    def _cast(self, odds: Odds) -> dict[Style, int]:
        likely = {style: chance for style, chance in odds.items() if chance > _RARE_STYLE}
        cast = {}
        lanes = self.lanes
        while likely:
            total = add_up(likely.values())
            style, chance = likely.popitem()
            cast[style] = lanes & by_chance(chance / total, self.width, self._rng)
            lanes ^= cast[style]
        return cast

    def _allowed(self, seat: int, rival: Rival, at: int) -> list[int]:
        """For each kind, the lanes where one of the seat's cards may be of it."""
        allowed = [0] * KINDS
        exceptions = by_chance(_EXCEPTIONS, self.width, self._rng)
        for style, lanes in self.styles[seat].items():
            never, seldom = rival.readings[style].slots[at]
            for kind in range(KINDS):
                if not never & one(kind):
                    allowed[kind] |= lanes & exceptions if seldom & one(kind) else lanes
        return allowed

    def _deal(self, allowed: Sequence[int]) -> list[int]:
        """Take one undealt card in each lane: an allowed one if there is any."""
        kinds = self._kinds
        undealt = self._undealt
        rng = self._rng
        order = rng.sample(range(len(kinds)), len(kinds))
        running = [undealt[at] & allowed[kinds[at]] for at in order]
        if stuck := self.lanes ^ reduce(or_, running):
            running = [
                lanes | undealt[at] & stuck for at, lanes in zip(order, running, strict=True)
            ]
        order = [at for at, lanes in zip(order, running, strict=True) if lanes]
        running = [*filter(None, running)]
        for _ in range(min(_TOSSES, len(running).bit_length() + 2)):
            # Every card tosses a coin, and tails drop out unless all are tails.
            first, second = (noise[rng.randrange(_NOISE - CELLS) :] for noise in self._noise)
            heads = [*map(and_, running, map(xor, first, second))]
            all_tails = self.lanes ^ reduce(or_, heads)
            running = [up | lanes & all_tails for up, lanes in zip(heads, running, strict=True)]
        card = [0] * KINDS
        waiting = self.lanes
        for at, lanes in zip(order, running, strict=True):
            taken = lanes & waiting
            waiting ^= taken
            undealt[at] ^= taken
            card[kinds[at]] |= taken
        return card

"""Inventing the cards that a seat can't see, in thousands of ways at once.

Each way is a *world*, or determinisation: a whole deal that agrees with what the seat has seen.
They are bit-sliced, with one bit of every mask for each world (see `bitslice`).
"""

from collections.abc import Mapping, Sequence
from operator import and_, xor

from kcorner.bots.arithmetic import add_up
from kcorner.bots.brain import Thinking
from kcorner.bots.kings.bitslice import (
    CARD_BITS,
    Mask,
    SlicedCard,
    add_card,
    full_mask,
    random_mask,
    sliced,
    union,
)
from kcorner.bots.kings.cardset import KIND, KIND_COUNT, cardset, one_of
from kcorner.bots.kings.opponent_model import Odds, Rival
from kcorner.bots.kings.styles import Style
from kcorner.games.kings.views import View

# `_toss_coins` picks a card in rounds of tosses. After this many, nine worlds in ten have only one
# of forty cards left.
_MOST_TOSSES = 8
# A toss is the XOR of masks from two pools of this size, at a tenth of the cost of fresh bits.
_NOISE_POOL = 128
_RARE_STYLE = 0.06  # A style that is no likelier than this is left out.
_UNLIKELY_ALLOWED = 0.3  # The share of deals in which a card may be of a kind that is unlikely.


class Worlds:
    """A set of `width` deals that fit a view, with a style for each rival in each of them.

    `hands` has every seat's cards. `styles` has, for each rival, the deals in which it plays each
    style. With `infer_cards`, a rival's cards also fit what its play has given away.
    """

    def __init__(
        self,
        view: View,
        rivals: Mapping[int, Rival],
        width: int,
        thinking: Thinking,
        infer_cards: bool = True,
    ) -> None:
        self.width = width
        self.all_deals = full_mask(width)
        self._rng = thinking.rng
        self._noise_pools = self._random_masks(), self._random_masks()
        self._any_kind = [self.all_deals] * KIND_COUNT
        # These two have an item for each unseen card: its kind, and where it is yet to be dealt.
        self._unseen_kinds = [KIND[card] for card in view.unseen()]
        self._undealt = [self.all_deals] * len(self._unseen_kinds)
        self._stock: list[SlicedCard] = []
        self.styles = {seat: self._choose_styles(rival.odds) for seat, rival in rivals.items()}
        self.hands = [sliced(cardset(hand or ()), self.all_deals) for hand in view.hands]
        for seat, allowed in self._hidden_cards(view, rivals, infer_cards):
            thinking.check()
            add_card(self.hands[seat], self._deal_card(allowed), self.all_deals)

    def stock(self, depth: int) -> SlicedCard:
        """Return the stock's card at that depth, where 0 is the top. It is dealt on first use."""
        while len(self._stock) <= depth:
            self._stock.append(self._deal_card(self._any_kind))
        return self._stock[depth]

    def _random_masks(self) -> list[Mask]:
        return [self._rng.getrandbits(self.width) for _ in range(_NOISE_POOL)]

    def _choose_styles(self, odds: Odds) -> dict[Style, Mask]:
        """Share the deals out among a rival's likely styles, in proportion to their odds."""
        likely = {style: chance for style, chance in odds.items() if chance > _RARE_STYLE}
        chosen = {}
        remaining = self.all_deals
        while likely:
            total = add_up(likely.values())
            style, chance = likely.popitem()
            chosen[style] = remaining & random_mask(chance / total, self.width, self._rng)
            remaining ^= chosen[style]
        return chosen

    def _hidden_cards(
        self, view: View, rivals: Mapping[int, Rival], infer_cards: bool
    ) -> list[tuple[int, list[Mask]]]:
        """Return the seat and the allowed kinds of each face-down card, in the order to deal them.

        The most restricted go first, or the others would take the few cards that suit them.
        """
        hidden = []
        for seat, rival in rivals.items():
            if view.hands[seat] is not None:
                continue
            for slot in range(view.counts[seat]):
                allowed = self._allowed_kinds(seat, rival, slot) if infer_cards else self._any_kind
                hidden.append((seat, allowed))

        def freedom(card: tuple[int, list[Mask]]) -> int:
            _, allowed = card
            return sum(allowed[kind].bit_count() for kind in self._unseen_kinds)

        return sorted(hidden, key=freedom)

    def _allowed_kinds(self, seat: int, rival: Rival, slot: int) -> list[Mask]:
        """Return, for each kind, the deals in which the rival's card in `slot` may be of it."""
        allowed = [0] * KIND_COUNT
        exceptions = random_mask(_UNLIKELY_ALLOWED, self.width, self._rng)
        for style, deals in self.styles[seat].items():
            impossible, unlikely = rival.readings[style].slots[slot]
            for kind in range(KIND_COUNT):
                card = one_of(kind)
                if not impossible & card:
                    allowed[kind] |= deals & exceptions if unlikely & card else deals
        return allowed

    def _deal_card(self, allowed: Sequence[Mask]) -> SlicedCard:
        """Take one undealt card at random in each world, of an `allowed` kind if there is any."""
        kinds = self._unseen_kinds
        undealt = self._undealt
        shuffled = self._rng.sample(range(len(kinds)), len(kinds))
        eligible = {index: undealt[index] & allowed[kinds[index]] for index in shuffled}
        # Where no allowed card is left, any will do.
        if none_allowed := self.all_deals ^ union(eligible.values()):
            for index in shuffled:
                eligible[index] |= undealt[index] & none_allowed
        contenders = [index for index in shuffled if eligible[index]]
        survivors = self._toss_coins([eligible[index] for index in contenders])

        # Where several cards survive, the first in the shuffled order is taken.
        card = [0] * KIND_COUNT
        waiting = self.all_deals
        for index, deals in zip(contenders, survivors, strict=True):
            taken = deals & waiting
            waiting ^= taken
            undealt[index] ^= taken
            card[kinds[index]] |= taken
        return card

    def _toss_coins(self, contenders: list[Mask]) -> list[Mask]:
        """Thin out the cards that contend in each world, and return where each card survives.

        In a round every card tosses a coin, and tails drop out unless all of them are tails.
        """
        for _ in range(min(_MOST_TOSSES, len(contenders).bit_length() + 2)):
            first, second = (
                pool[self._rng.randrange(_NOISE_POOL - CARD_BITS) :] for pool in self._noise_pools
            )
            coins = map(xor, first, second)
            heads = list(map(and_, contenders, coins))
            all_tails = self.all_deals ^ union(heads)
            contenders = [
                won | (before & all_tails) for won, before in zip(heads, contenders, strict=True)
            ]
        return contenders

"""What the table says of a hand that is short of its contract: the cards that would help."""

from collections import Counter
from typing import NamedTuple

from kcorner.core.cards import JOKER, PACK, Card
from kcorner.games.liverpool import bookkeeping
from kcorner.games.liverpool.model import Pile
from kcorner.games.liverpool.views import View


class Wanted(NamedTuple):
    """Unless `cards` is `complete`, others may help too. `serving` are held, and go with them."""

    cards: Pile
    complete: bool
    serving: Pile


NOTHING = Wanted((), True, ())


def wanted(view: View, offered: Card | None) -> Wanted:
    prospects = bookkeeping.prospects_of(view)
    cards = prospects.helpers
    serving = Counter(prospects.serving())
    # A whole contract grows with a buy, and may then have a place for a card that it hadn't.
    unsure = not prospects.complete or (view.table.contract.whole and view.table.phase == "buy")
    if unsure and offered and offered not in (JOKER, *cards):
        near = bookkeeping.progress(view, [offered])
        if near.short < prospects.short:
            cards = tuple(card for card in PACK if card == offered or card in cards)
            serving |= Counter(view.hand) - Counter(near.spare)
    return Wanted(cards, prospects.complete, tuple(serving.elements()))

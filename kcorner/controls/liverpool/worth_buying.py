"""Whether a discard is worth stopping a person for. `tests.benchmarks.buy_offers` measures it."""

from kcorner.controls.liverpool.hand_analysis import what_it_does
from kcorner.controls.liverpool.wording import book_name
from kcorner.core.cards import ACE, KING, Card
from kcorner.games.liverpool import bookkeeping
from kcorner.games.liverpool.melds import plays_for
from kcorner.games.liverpool.views import View

_REACH = 3  # Ranks between the ends of the shortest run.


def _apart(one: Card, other: Card) -> int:
    """An ace counts at whichever end is nearer."""
    low, high = sorted((one.rank, other.rank))
    return min(high - low, KING + 1 - high) if low == ACE else high - low


def why_buy(view: View) -> str:
    """A few words on how the discard would help, to follow "which". Empty if it wouldn't."""
    card = view.discard
    table = view.table
    near = bookkeeping.progress(view)
    if sure := what_it_does(view, near):
        return sure
    if card is None:
        return ""
    if bookkeeping.buys_needed(view):
        return "grows a hand that is too small"
    if table.contract.whole:
        return ""  # Every card bought would have to find a place in a meld.
    if plays := plays_for(card, table.melds, table.rules.swaps):
        return f"fits meld {plays[0].meld + 1}"
    unfinished = [partial for partial in near.partials if partial.lacks]
    mates = sum(held.rank == card.rank for held in view.hand)
    if mates > 1 and table.contract.books:
        return f"goes with your {book_name(card.rank)}"
    if mates and any(not partial.run for partial in unfinished):
        return "makes a pair"
    if any(partial.run for partial in unfinished) and card not in view.hand:
        gaps = [_apart(card, held) for held in set(view.hand) if held.suit == card.suit]
        if 1 in gaps or sum(gap <= _REACH for gap in gaps) > 1:
            return "could join a run"
    return ""

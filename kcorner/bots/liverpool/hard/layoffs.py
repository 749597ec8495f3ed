"""Whether a spare card will have a meld to go on."""

from kcorner.core.cards import JOKER, Card
from kcorner.games.liverpool.finder import Nearness
from kcorner.games.liverpool.melds import openings
from kcorner.games.liverpool.model import Table


def _extends(near: Nearness, card: Card) -> bool:
    """Whether the card would go on a meld that the hand has made, but not yet tabled."""
    for run, cards, lacks in near.partials:
        if lacks or cards[0] == JOKER:
            continue
        if not run and card.rank == cards[0].rank:
            return True
        if run and card.suit == cards[0].suit and card.rank - cards[0].rank in (-1, len(cards)):
            return True
    return False


class LayOffs:
    def __init__(self, table: Table) -> None:
        self._whole = table.contract.whole
        self._open = {face for meld in table.melds for face in openings(meld)}

    def fits(self, card: Card) -> bool:
        return card == JOKER or card in self._open or Card(card.rank, "") in self._open

    def has_a_place(self, card: Card, near: Nearness | None) -> bool:
        """`near` is None once the hand is down, when a card is spare only if it has no place."""
        return bool(near and not self._whole and (self.fits(card) or _extends(near, card)))

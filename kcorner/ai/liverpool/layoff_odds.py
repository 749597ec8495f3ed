"""The chance that a spare card will have a meld to go on before the deal ends."""

from collections import Counter

from kcorner.ai.liverpool.opponent_model import Rivals
from kcorner.cards import JOKER, Card
from kcorner.games.liverpool.finder import Nearness
from kcorner.games.liverpool.melds import beyond, openings
from kcorner.games.liverpool.model import RUN_SIZE
from kcorner.games.liverpool.views import View


def _extends(near: Nearness, card: Card) -> bool:
    """Whether the card would go on a meld that the hand has made, but not yet tabled."""
    for run, cards, lacks in near.partials:
        if lacks or cards[0] == JOKER:
            continue
        if not run and card.rank == cards[0].rank:
            return True
        if run and card.suit == cards[0].suit and card.rank - cards[0].rank in (-1, RUN_SIZE):
            return True
    return False


class LayOffOdds:
    """Unless it `looks_ahead`, a card that fits nothing yet is given no chance."""

    def __init__(self, view: View, rivals: Rivals, live: Counter[Card], looks_ahead: bool) -> None:
        self._view, self._rivals, self._live, self._looks_ahead = view, rivals, live, looks_ahead
        self._open = {face for meld in view.table.melds for face in openings(meld)}
        self._later: dict[Card, float] = {}

    def fits(self, card: Card) -> bool:
        return card == JOKER or card in self._open or Card(card.rank, "") in self._open

    def of(self, card: Card, near: Nearness | None) -> float:
        """`near` is None once the hand is down, when a card is spare only if it has no place."""
        if self._view.table.contract.whole:
            return 0.0
        if near and (self.fits(card) or _extends(near, card)):
            return 1.0
        if card not in self._later:
            self._later[card] = self._fits_later(card) if self._looks_ahead else 0.0
        return self._later[card]

    def _fits_later(self, card: Card) -> float:
        """A run may grow towards it, or a rival may go down with a meld that takes it."""
        table, rivals, never = self._view.table, self._rivals, 1.0
        runs = (meld for meld in table.melds if meld.suit and meld.suit == card.suit)
        for faces in (end for meld in runs for end in beyond(meld) if card in end):
            bridged = 0.95
            for face in faces[: faces.index(card)]:
                bridged *= 1 if face in self._view.hand else 0.2 + 0.15 * self._live[face]
            never *= 1 - bridged
        for seat in rivals.seats:
            if not table.is_down(seat):
                books = table.contract.books * (0.04 + 0.4 * rivals.collects(seat, card))
                never *= 1 - min(0.6, books + 0.02 * table.contract.runs)
        return (1 - never) * min(1.0, 0.4 + rivals.laps / 6)

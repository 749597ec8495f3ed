"""`hard`'s choices within a turn. It leaves a hand too big for its odds to `expert`."""

from collections.abc import Mapping
from typing import TypeVar

from kcorner.bots.brain import Thinking
from kcorner.bots.liverpool.discards import sound_discards
from kcorner.bots.liverpool.expert.style import Expert
from kcorner.bots.liverpool.hard.features import FeatureExtractor, Features, too_big
from kcorner.bots.liverpool.hard.network import Networks, evaluate, trained_networks
from kcorner.bots.liverpool.turns import Style, after, lacks_only_size, lays_off
from kcorner.core.cards import JOKER, Card
from kcorner.games.liverpool.model import Move
from kcorner.games.liverpool.views import View

_Choice = TypeVar("_Choice")


class Hard(Style):
    def __init__(self, thinking: Thinking, networks: Networks | None = None) -> None:
        super().__init__(thinking)
        self._networks = networks or trained_networks()

    def extractor(self, view: View) -> FeatureExtractor:
        return FeatureExtractor(view, self.thinking)

    def values(self, choices: Mapping[_Choice, Features]) -> dict[_Choice, float]:
        return evaluate(choices, self._networks)

    def choose(self, choices: Mapping[_Choice, Features]) -> _Choice:
        values = self.values(choices)
        return max(values, key=values.__getitem__)

    def takes(self, view: View, card: Card) -> bool:
        if too_big(view):
            return Expert(self.thinking).takes(view, card)
        if card == JOKER:
            return True
        return self.choose(self.extractor(view).drawing(card)) and self.would_keep(view, card)

    def would_keep(self, view: View, card: Card) -> bool:
        """A value is an estimate, but a card taken only to be discarded or stuck is a waste."""
        if self.extractor(view).would_be_left_over(card):
            return False
        taken = after(view, Move(view.table.turn, "take"))
        if view.table.is_down(view.seat) and lays_off(view, card):
            return True
        return self.discard(taken) != card

    def buys(self, view: View, card: Card) -> bool:
        if too_big(view):
            return Expert(self.thinking).buys(view, card)
        extractor = self.extractor(view)
        if not extractor.has_a_use(card):
            return False
        return lacks_only_size(view) or self.choose(extractor.buying(card))

    def discard(self, view: View) -> Card:
        if too_big(view):
            return Expert(self.thinking).discard(view)
        return self.choose(self.extractor(view).discarding(sound_discards(view)))

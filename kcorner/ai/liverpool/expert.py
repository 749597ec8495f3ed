"""`hard` and `expert`: every choice is valued in points, and the best is taken."""

from collections.abc import Mapping
from functools import partial
from typing import TypeVar

from kcorner.ai.brain import Thinking
from kcorner.ai.liverpool.discards import sound_discards, sound_idle_cards
from kcorner.ai.liverpool.features import FeatureExtractor, Features, Skill, too_big
from kcorner.ai.liverpool.network import Networks, evaluate, trained_networks
from kcorner.ai.liverpool.turns import Style, after, lacks_only_size, lays_off
from kcorner.cards import JOKER, Card
from kcorner.games.liverpool.bookkeeping import buys_needed
from kcorner.games.liverpool.model import Move
from kcorner.games.liverpool.scoring import card_cost
from kcorner.games.liverpool.views import View

_Choice = TypeVar("_Choice")


class Expert(Style):
    def __init__(self, thinking: Thinking, skill: Skill, networks: Networks | None = None) -> None:
        super().__init__(thinking)
        self._skill = skill
        self._networks = networks or trained_networks()

    def extractor(self, view: View) -> FeatureExtractor:
        return FeatureExtractor(view, self._skill, self.thinking)

    def values(self, choices: Mapping[_Choice, Features]) -> dict[_Choice, float]:
        return evaluate(choices, self._networks)

    def choose(self, choices: Mapping[_Choice, Features]) -> _Choice:
        values = self.values(choices)
        return max(values, key=values.__getitem__)

    def takes(self, view: View, card: Card) -> bool:
        if too_big(view):
            return super().takes(view, card)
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
            return buys_needed(view) > 0
        extractor = self.extractor(view)
        if not extractor.has_a_use(card):
            return False
        return lacks_only_size(view) or self.choose(extractor.buying(card))

    def lay_off(self, view: View) -> Move | None:
        """A joker that would only pad a meld may be worth keeping, to bridge a gap later."""
        move = super().lay_off(view)
        if not (move and self._skill.looks_ahead and move.plays[-1].card == JOKER):
            return move
        plays, laid = move.plays[:-1], after(view, move)
        owed = sum(play.swap for play in plays) > sum(play.card == JOKER for play in plays)
        if owed or len(laid.hand) < 2 or too_big(view):
            return move
        shorter = move._replace(plays=plays) if plays else None
        kept = after(view, shorter) if shorter else view
        return shorter if self._best_discard(kept) > self._best_discard(laid) else move

    def discard(self, view: View) -> Card:
        if too_big(view):
            return max(sound_idle_cards(view), key=partial(card_cost, view.table.rules))
        return self.choose(self.extractor(view).discarding(sound_discards(view)))

    def _best_discard(self, view: View) -> float:
        return max(self.values(self.extractor(view).discarding()).values())

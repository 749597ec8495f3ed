"""`hard` and `expert`: every choice is priced in points, and the best price is taken."""

from collections.abc import Mapping
from typing import TypeVar

from kcorner.ai.brain import Thinking
from kcorner.ai.liverpool.outlook import Outlook, Outlooks, Skill, too_big
from kcorner.ai.liverpool.pricing import Networks, learnt, prices
from kcorner.ai.liverpool.turns import Style, after, lays_off
from kcorner.cards import JOKER, Card
from kcorner.games.liverpool.model import Move
from kcorner.games.liverpool.views import View

_Choice = TypeVar("_Choice")


class Weigher(Style):
    def __init__(self, thinking: Thinking, skill: Skill, networks: Networks | None = None) -> None:
        super().__init__(thinking)
        self._skill = skill
        self._networks = networks or learnt()

    def outlooks(self, view: View) -> Outlooks:
        return Outlooks(view, self._skill, self.thinking)

    def priced(self, outlooks: Mapping[_Choice, Outlook]) -> dict[_Choice, float]:
        return prices(outlooks, self._networks)

    def choose(self, outlooks: Mapping[_Choice, Outlook]) -> _Choice:
        priced = self.priced(outlooks)
        return max(priced, key=priced.__getitem__)

    def takes(self, view: View, card: Card) -> bool:
        if too_big(view):
            return super().takes(view, card)
        if card == JOKER:
            return True
        return self.choose(self.outlooks(view).drawing(card)) and self.would_keep(view, card)

    def would_keep(self, view: View, card: Card) -> bool:
        """A price is an estimate, but a card taken only to be discarded or stuck is a waste."""
        if self.outlooks(view).would_be_left_over(card):
            return False
        taken = after(view, Move(view.table.turn, "take"))
        if view.table.is_down(view.seat) and lays_off(view, card):
            return True
        return self.discard(taken) != card

    def buys(self, view: View, card: Card) -> bool:
        outlooks = self.outlooks(view)
        return not too_big(view) and outlooks.has_a_use(card) and self.choose(outlooks.buying(card))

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
            return super().discard(view)
        return self.choose(self.outlooks(view).discarding())

    def _best_discard(self, view: View) -> float:
        return max(self.priced(self.outlooks(view).discarding()).values())

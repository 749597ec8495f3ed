"""`hard` and `expert`: every choice is priced in points, and the best price is taken."""

from kcorner.ai.brain import Thinking
from kcorner.ai.liverpool.pricing import Prices, Skill, too_big
from kcorner.ai.liverpool.turns import Style, after
from kcorner.cards import JOKER, Card
from kcorner.games.liverpool.model import Move
from kcorner.games.liverpool.views import View


class Weigher(Style):
    def __init__(self, thinking: Thinking, skill: Skill) -> None:
        super().__init__(thinking)
        self._skill = skill

    def _prices(self, view: View) -> Prices:
        return Prices(view, self._skill, self.thinking)

    def takes(self, view: View, card: Card) -> bool:
        if too_big(view):
            return super().takes(view, card)
        return card == JOKER or self._prices(view).taking(card) > 0

    def buys(self, view: View, card: Card) -> bool:
        return not too_big(view) and self._prices(view).buying(card) > 0

    def lay_off(self, view: View) -> Move | None:
        """A joker that would only pad a meld is kept to bridge a gap, while there is time."""
        move = super().lay_off(view)
        if not (move and self._skill.holds_jokers and move.plays[-1].card == JOKER):
            return move
        table, plays = view.table, move.plays[:-1]
        rivals_down = [view.counts[seat] for seat in table.after(move.seat) if table.is_down(seat)]
        if (
            table.contract.runs
            and all(cards > self._skill.hold_at for cards in rivals_down)
            and len(after(view, move).hand) > 1
            and sum(play.card == JOKER for play in plays) >= sum(play.swap for play in plays)
        ):
            return move._replace(plays=plays) if plays else None
        return move

    def discard(self, view: View) -> Card:
        if too_big(view):
            return super().discard(view)
        prices = self._prices(view).discarding()
        return max(prices, key=prices.__getitem__)

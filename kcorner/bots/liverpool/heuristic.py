"""`easy` and `normal`: rules of thumb, as a person at a kitchen table would play."""

from kcorner.bots.arithmetic import add_up
from kcorner.bots.liverpool.discards import sound_discards, sound_idle_cards
from kcorner.bots.liverpool.opponent_model import Rivals, meld_mates
from kcorner.bots.liverpool.turns import Style, is_nearer, lacks_only_size
from kcorner.core.cards import Card
from kcorner.games.liverpool.bookkeeping import buys_needed
from kcorner.games.liverpool.melds import without
from kcorner.games.liverpool.scoring import card_cost
from kcorner.games.liverpool.views import View

_LAST_LAPS = 3.0
"""With less time than this, no new meld is started; with less than the next, none is finished."""
_LAST_LAP = 1.3


def _worth_buying(view: View, card: Card) -> bool:
    """A whole contract must hold every card bought, so it is bought for only to reach its size."""
    return (not view.table.contract.whole or buys_needed(view) > 0) and is_nearer(view, card)


class Easy(Style):
    """Sees only its own hand. It overlooks most buys, and doesn't mind what a card costs."""

    def buys(self, view: View, card: Card) -> bool:
        noticed = self.thinking.rng.random() < 0.3
        return noticed and (lacks_only_size(view) or _worth_buying(view, card))

    def discard(self, view: View) -> Card:
        return self.thinking.rng.choice(sorted(sound_idle_cards(view)))


class Normal(Style):
    """Buys what it needs, keeps cards that go together, and minds the player on its left."""

    def buys(self, view: View, card: Card) -> bool:
        if lacks_only_size(view):
            return True
        return Rivals(view).laps >= _LAST_LAPS and _worth_buying(view, card)

    def discard(self, view: View) -> Card:
        table = view.table
        rivals = Rivals(view)
        building = not table.is_down(view.seat) and rivals.laps >= _LAST_LAPS

        def appeal(card: Card) -> tuple[float, Card]:
            fed = 10.0 if rivals.can_lay_off(card) else 0.0
            fed += 3 * add_up(fit for _, fit in rivals.collectors(card))
            mates = meld_mates(table.contract, without(view.hand, [card]), card) if building else []
            return card_cost(table.rules, card) - fed - 6 * len(mates), card

        if rivals.laps < _LAST_LAP and not table.is_down(view.seat):
            return max(sound_discards(view), key=appeal)
        return max(sound_idle_cards(view), key=appeal)

"""`easy` and `normal`: rules of thumb, as a person at a kitchen table would play."""

from kcorner.bots.liverpool.discards import sound_discards, sound_idle_cards
from kcorner.bots.liverpool.opponent_model import Rivals, meld_mates
from kcorner.bots.liverpool.points import point_scale
from kcorner.bots.liverpool.turns import Strategy, brings_nearer, lacks_only_size
from kcorner.core.cards import Card
from kcorner.games.liverpool.bookkeeping import buys_needed
from kcorner.games.liverpool.melds import without
from kcorner.games.liverpool.scoring import card_cost
from kcorner.games.liverpool.views import View

EASY_NOTICES_A_BUY = 0.3

# With fewer laps left than these, `normal` starts no new meld, and then gives up on the contract.
_LAPS_TO_START_A_MELD = 3.0
_LAPS_TO_FINISH_A_MELD = 1.3

# The usual points (see `points`) that `normal` holds against a discard.
_PENALTY_IF_LAID_OFF = 10.0
_PENALTY_PER_COLLECTOR = 3.0
_PENALTY_PER_MELD_MATE = 6.0


def _is_worth_buying(view: View, card: Card) -> bool:
    """Return whether the card brings the hand nearer, and the hand can use more cards."""
    # A whole contract must hold every card bought, so it is bought for only to reach its size.
    if view.table.contract.whole and not buys_needed(view):
        return False
    return brings_nearer(view, card)


class Easy(Strategy):
    """The level that sees only its own hand. It overlooks most buys, and ignores cards' costs."""

    def buys(self, view: View, card: Card) -> bool:
        if self.thinking.rng.random() >= EASY_NOTICES_A_BUY:
            return False
        return lacks_only_size(view) or _is_worth_buying(view, card)

    def discard(self, view: View) -> Card:
        return self.thinking.rng.choice(sorted(sound_idle_cards(view)))


class Normal(Strategy):
    """The level that buys what it needs, keeps cards that go together, and minds its rivals."""

    def buys(self, view: View, card: Card) -> bool:
        if lacks_only_size(view):
            return True
        return Rivals(view).laps_left >= _LAPS_TO_START_A_MELD and _is_worth_buying(view, card)

    def discard(self, view: View) -> Card:
        table = view.table
        rivals = Rivals(view)
        is_down = table.is_down(view.seat)
        keeps_mates = not is_down and rivals.laps_left >= _LAPS_TO_START_A_MELD
        gives_up = not is_down and rivals.laps_left < _LAPS_TO_FINISH_A_MELD
        scale = point_scale(table.rules)

        def appeal(card: Card) -> float:
            """Return the points that the discard sheds, less those held against it."""
            feeding = _PENALTY_IF_LAID_OFF if rivals.who_can_lay_off(card) else 0.0
            feeding += _PENALTY_PER_COLLECTOR * rivals.interest_in(card)
            points = card_cost(table.rules, card) / scale - feeding
            if keeps_mates:
                mates = meld_mates(table.contract, without(view.hand, [card]), card)
                points -= _PENALTY_PER_MELD_MATE * len(mates)
            return points

        candidates = sound_discards(view) if gives_up else sound_idle_cards(view)
        return max(candidates, key=lambda card: (appeal(card), card))

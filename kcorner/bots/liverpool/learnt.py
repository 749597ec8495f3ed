"""`hard` and `expert`: the levels that value their choices with the trained networks."""

from math import inf

from kcorner.bots.brain import Thinking
from kcorner.bots.liverpool.discards import sound_discards
from kcorner.bots.liverpool.expert.appraisal import Appraisal, has_a_use
from kcorner.bots.liverpool.heuristic import Normal
from kcorner.bots.liverpool.turns import (
    Strategy,
    after,
    cards_short,
    could_lay_off,
    lacks_only_size,
    ways_down,
)
from kcorner.core.cards import Card
from kcorner.games.liverpool.model import Move
from kcorner.games.liverpool.scoring import hand_cost
from kcorner.games.liverpool.suggestions import lay_off_all
from kcorner.games.liverpool.views import View

# Of the ways down that are listed, `expert` values those that leave fewest cards stuck, and those
# that leave fewest points.
_WAYS_LISTED = 48
_WAYS_BY_CARDS = 6
_WAYS_BY_POINTS = 3
_CLEAR_GAIN = 0.3  # Points. For less, the way down that the table suggests will do.


def _discard_values(view: View, thinking: Thinking) -> dict[Card, float]:
    return Appraisal(view, thinking).discard_values(sound_discards(view))


def _best_discard(view: View, thinking: Thinking) -> Card:
    values = _discard_values(view, thinking)
    return max(values, key=lambda card: values[card])


def _would_use(view: View, card: Card, thinking: Thinking) -> bool:
    """Return whether the seat would keep or lay off the top discard, and not just discard it."""
    if view.table.is_down(view.seat) and could_lay_off(view, card):
        return True
    taken = after(view, Move(view.table.turn, "take"))
    return _best_discard(taken, thinking) != card


class Expert(Strategy):
    """The level that values every choice in points, and makes the best."""

    def takes(self, view: View, card: Card) -> bool:
        if card.wild:
            return True
        gain = Appraisal(view, self.thinking).gain_from_pickup()
        # A value is only an estimate, and a card taken only to be discarded is a turn wasted.
        return gain > 0 and _would_use(view, card, self.thinking)

    def buys(self, view: View, card: Card) -> bool:
        if not has_a_use(view):
            return False
        return lacks_only_size(view) or Appraisal(view, self.thinking).gain_from_pickup() > 0

    def go_down(self, view: View) -> Move | None:
        """Return the way down that leaves the most valuable hand, if there is any way."""
        ways = ways_down(view, _WAYS_LISTED)
        if not ways:
            return None
        suggested = ways[0]
        if len(ways) == 1:
            return suggested
        by_points = sorted(ways, key=lambda way: hand_cost(view.table.rules, after(view, way).hand))
        shortlist = dict.fromkeys([*ways[:_WAYS_BY_CARDS], *by_points[:_WAYS_BY_POINTS]])
        values = {way: self._value_once_down(after(view, way)) for way in shortlist}
        values[suggested] += _CLEAR_GAIN
        return max(values, key=lambda way: values[way])

    def lay_off(self, view: View) -> Move | None:
        """Lay off all that fits, except perhaps a last joker, which could bridge a gap later."""
        move = lay_off_all(view)
        if move is None or not move.plays[-1].card.wild:
            return move
        other_plays = move.plays[:-1]
        jokers_swapped_out = len([play for play in other_plays if play.swap])
        jokers_laid = len([play for play in other_plays if play.card.wild])
        must_lay_joker = jokers_swapped_out > jokers_laid
        with_joker_laid = after(view, move)
        goes_out = len(with_joker_laid.hand) < 2
        if must_lay_joker or goes_out:
            return move
        shorter_move = move._replace(plays=other_plays) if other_plays else None
        with_joker_kept = after(view, shorter_move) if shorter_move else view
        if self._value_of_hand(with_joker_kept) > self._value_of_hand(with_joker_laid):
            return shorter_move
        return move

    def discard(self, view: View) -> Card:
        return _best_discard(view, self.thinking)

    def _value_of_hand(self, view: View) -> float:
        """Return the value of the best discard."""
        return max(_discard_values(view, self.thinking).values())

    def _value_once_down(self, view: View) -> float:
        """Return the hand's value after laying off all that fits, or infinity if it goes out."""
        move = lay_off_all(view)
        if move:
            view = after(view, move)
        return self._value_of_hand(view) if len(view.hand) > 1 else inf


class Hard(Normal):
    """The level that discards as `expert` does, but takes, buys and tables as `normal` does."""

    def takes(self, view: View, card: Card) -> bool:
        # `normal` takes what brings the contract nearer, which is no guide once the hand holds it.
        if not view.table.is_down(view.seat) and cards_short(view) == 0:
            return Expert(self.thinking).takes(view, card)
        return super().takes(view, card) and _would_use(view, card, self.thinking)

    def discard(self, view: View) -> Card:
        return _best_discard(view, self.thinking)

"""`expert`'s choices within a turn: each is valued in points, and the best is taken."""

from math import inf

from kcorner.bots.liverpool.discards import sound_discards
from kcorner.bots.liverpool.expert.appraisal import Appraisal
from kcorner.bots.liverpool.expert.from_view import FACE, position_of
from kcorner.bots.liverpool.expert.inputs import could_use
from kcorner.bots.liverpool.turns import Style, after, lacks_only_size, lays_off, ways_down
from kcorner.core.cards import JOKER, Card
from kcorner.games.liverpool.model import Move
from kcorner.games.liverpool.scoring import hand_cost
from kcorner.games.liverpool.suggestions import lay_off_all
from kcorner.games.liverpool.views import View

_WAYS_LISTED = 48
_LEAST_STUCK = 6
_FEWEST_POINTS = 3
_CLEAR_GAIN = 0.3  # Points. For less, the way down that the table suggests will do.


def has_a_use(view: View) -> bool:
    """Whether the top discard goes with anything that the seat holds, or with a meld."""
    return could_use(position_of(view), FACE[view.table.discards[-1]])


class Expert(Style):
    def takes(self, view: View, card: Card) -> bool:
        if card == JOKER:
            return True
        if Appraisal(view, self.thinking).gain_from_having() <= 0:
            return False
        if view.table.is_down(view.seat) and lays_off(view, card):
            return True
        # A value is an estimate, but a card taken only to be discarded is a turn wasted.
        return self.discard(after(view, Move(view.table.turn, "take"))) != card

    def buys(self, view: View, card: Card) -> bool:
        if not has_a_use(view):
            return False
        return lacks_only_size(view) or Appraisal(view, self.thinking).gain_from_having() > 0

    def go_down(self, view: View) -> Move | None:
        """Of the ways that leave least to be stuck with, and those that leave fewest points."""
        ways = ways_down(view, _WAYS_LISTED)
        if len(ways) < 2:
            return next(iter(ways), None)
        cheapest = sorted(ways, key=lambda way: hand_cost(view.table.rules, after(view, way).hand))
        compared = dict.fromkeys([*ways[:_LEAST_STUCK], *cheapest[:_FEWEST_POINTS]])
        values = {way: self._value_once_down(after(view, way)) for way in compared}
        values[ways[0]] += _CLEAR_GAIN
        return max(values, key=values.__getitem__)

    def _value_once_down(self, view: View) -> float:
        if laying := lay_off_all(view):
            view = after(view, laying)
        return max(self._discard_values(view).values()) if len(view.hand) > 1 else inf

    def lay_off(self, view: View) -> Move | None:
        """A joker that would only pad a meld may be worth keeping, to bridge a gap later."""
        move = super().lay_off(view)
        if not (move and move.plays[-1].card == JOKER):
            return move
        plays = move.plays[:-1]
        laid = after(view, move)
        owed = sum(play.swap for play in plays) > sum(play.card == JOKER for play in plays)
        if owed or len(laid.hand) < 2:
            return move
        shorter = move._replace(plays=plays) if plays else None
        kept = after(view, shorter) if shorter else view
        keeping, laying = (max(self._discard_values(each).values()) for each in (kept, laid))
        return shorter if keeping > laying else move

    def discard(self, view: View) -> Card:
        values = self._discard_values(view)
        return max(values, key=values.__getitem__)

    def _discard_values(self, view: View) -> dict[Card, float]:
        return Appraisal(view, self.thinking).discard_values(sound_discards(view))

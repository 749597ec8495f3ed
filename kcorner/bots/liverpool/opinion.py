"""What the hint and the coach would say of a position, so that the table can agree with them."""

from typing import NamedTuple

from kcorner.bots.brain import Thinking
from kcorner.bots.liverpool.expert.appraisal import Appraisal, has_a_use
from kcorner.bots.liverpool.learnt import Expert
from kcorner.bots.liverpool.review import marked_discards
from kcorner.bots.liverpool.turns import plan_turn, ways_down
from kcorner.core.cards import Card
from kcorner.games.liverpool.model import Move
from kcorner.games.liverpool.views import View

CLOSE_CALL = 0.75
"""A buy that loses fewer points than this is nearly as good as a pass, and earns no mark."""


class Opinion(NamedTuple):
    """`expert`'s plan for the seat to act, and what it thinks of the other choices."""

    plan: tuple[Move, ...]
    close_call: bool = False  # It passes the buy, but only just.
    own_way_down: bool = False  # It goes down, but not in the way that the rules rank first.
    keepers: frozenset[Card] = frozenset()  # The coach would mark a discard of any of these.

    @property
    def picks_up(self) -> bool:
        """Whether it takes or buys the top discard."""
        return self.plan[0].kind in ("take", "buy")

    @property
    def discard(self) -> Card | None:
        """The card that the plan ends by discarding, if it does."""
        last = self.plan[-1]
        return last.card if last.kind == "discard" else None


def opinion_on(view: View, thinking: Thinking) -> Opinion:
    """Return `expert`'s opinion, given the view of the seat to act."""
    plan = tuple(plan_turn(view, Expert(thinking)))
    first = plan[0]
    if first.kind == "pass" and has_a_use(view):
        return Opinion(plan, close_call=Appraisal(view, thinking).gain_from_pickup() > -CLOSE_CALL)
    if first.kind == "down":
        return Opinion(plan, own_way_down=first != ways_down(view)[0])
    if first.kind == "discard":
        return Opinion(plan, keepers=marked_discards(view, first.card, thinking))
    return Opinion(plan)

"""Why `expert` prefers one move to another. This is all that the reasons know of how it thinks.

The two moves are a take and a draw, a buy and a pass, or two discards.
"""

from typing import Literal, get_args

from kcorner.bots.brain import Thinking
from kcorner.bots.liverpool.expert.appraisal import Appraisal
from kcorner.bots.liverpool.expert.choices import Row
from kcorner.bots.liverpool.expert.from_view import FACE
from kcorner.bots.liverpool.expert.inputs import CHOICE_INPUTS
from kcorner.core.cards import Card
from kcorner.games.liverpool.model import Move
from kcorner.games.liverpool.views import View

Aspect = Literal["contract", "points", "lay-offs", "gift"]
"""Nearness to going down, the cost of what is held, being rid of leftovers, and help to a rival."""
ASPECTS: tuple[Aspect, ...] = get_args(Aspect)

_ASPECT_OF_GROUP: dict[str, Aspect | None] = {
    "action": None,
    "contract": "contract",
    "lookahead": "contract",
    "points": "points",
    "lay_offs": "lay-offs",
    "gift": "gift",
    "card": "contract",
}
_EXCEPTIONS: dict[str, Aspect] = {"card.cost": "points", "card.fits": "lay-offs"}


def _aspect_of(input_name: str) -> Aspect | None:
    """Return the aspect that one of the valuer's inputs, such as "gift.wanted", belongs to."""
    group, _ = input_name.split(".")
    return _EXCEPTIONS.get(input_name, _ASPECT_OF_GROUP[group])


_INPUT_ASPECTS = [_aspect_of(name) for name in CHOICE_INPUTS]


class Guesses:
    """What `expert` makes of the rivals' hidden cards, from what they have picked up and let go."""

    def __init__(self, view: View) -> None:
        assert view.seat is not None
        self._beliefs = Appraisal(view, Thinking(0)).situation.beliefs
        self._rivals = view.table.seats_after(view.seat)

    def wants(self, seat: int, card: Card) -> int:
        """Return the chance, in percent, that the card would help that rival."""
        guess = self._beliefs.rivals[self._rivals.index(seat)]
        return round(100 * guess.wants[FACE[card]])

    def will_fit(self, card: Card) -> int:
        """Return the chance, in percent, that the card fits a meld that a rival is building."""
        return round(100 * self._beliefs.will_fit[FACE[card]])


def discards_by_value(view: View) -> list[Card]:
    """Return each different card of the hand, from the best discard to the worst."""
    values = Appraisal(view, Thinking(0)).discard_values(sorted(set(view.hand)))
    return sorted(values, key=lambda card: -values[card])


def _rows(appraisal: Appraisal, better: Move, other: Move) -> list[Row]:
    """Return the valuer's row for each of the two moves, in that order."""
    if better.kind == "discard":
        return appraisal.discard_rows([better.card, other.card])
    leaving, having = appraisal.offer_rows()
    return [having, leaving] if better.kind in ("take", "buy") else [leaving, having]


def _with_aspect_of(row: Row, donor: Row, aspect: Aspect) -> Row:
    """Return the row with the inputs of one aspect taken from the donor."""
    inputs = zip(row, donor, _INPUT_ASPECTS, strict=True)
    return [donated if belongs_to == aspect else own for own, donated, belongs_to in inputs]


def weigh(view: View, better: Move, other: Move) -> dict[Aspect, float]:
    """Return the points of `better`'s lead that come from each aspect.

    Each is half of the lead that is lost when the two moves swap that aspect's inputs.
    """
    appraisal = Appraisal(view, Thinking(0))

    def lead_of(first: Row, second: Row) -> float:
        first_value, second_value = appraisal.values([first, second])
        return first_value - second_value

    good, poor = _rows(appraisal, better, other)
    lead = lead_of(good, poor)
    points = {}
    for aspect in ASPECTS:
        swapped = lead_of(_with_aspect_of(good, poor, aspect), _with_aspect_of(poor, good, aspect))
        points[aspect] = (lead - swapped) / 2
    if better.kind == "discard":
        points["gift"] += appraisal.penalty(other.card) - appraisal.penalty(better.card)
    return points

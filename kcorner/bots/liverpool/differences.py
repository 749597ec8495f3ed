"""Why `expert` prefers one move to another. This is all that the reasons know of how it thinks.

The two moves are a take and a draw, a buy and a pass, or two discards.
"""

from typing import Literal, get_args

from kcorner.bots.brain import Thinking
from kcorner.bots.liverpool.discards import sound_discards
from kcorner.bots.liverpool.expert.appraisal import Appraisal
from kcorner.bots.liverpool.expert.choices import Row
from kcorner.bots.liverpool.expert.inputs import CHOICE_INPUTS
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


def runner_up(view: View, move: Move) -> Move | None:
    """Return the best choice other than that move, if there is one."""
    if move.kind != "discard":
        return next((other for other in view.legal_moves() if other.kind != move.kind), None)
    others = [card for card in sound_discards(view) if card != move.card]
    if not others:
        return None
    values = Appraisal(view, Thinking(0)).discard_values(others)
    return move._replace(cards=(max(others, key=lambda card: values[card]),))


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

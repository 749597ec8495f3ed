"""Why `expert` prefers one move to another. It is all that the reasons know of how it thinks.

The moves are a take and a draw, a buy and a pass, or two discards.
"""

from itertools import accumulate, pairwise, starmap
from typing import Literal, get_args

from kcorner.bots.brain import Thinking
from kcorner.bots.liverpool.discards import sound_discards
from kcorner.bots.liverpool.expert.appraisal import Appraisal, Row
from kcorner.bots.liverpool.expert.inputs import PARTS
from kcorner.games.liverpool.model import Move
from kcorner.games.liverpool.views import View

Aspect = Literal["contract", "points", "lay-offs", "gift"]
"""Nearness to going down, the cost of what is held, being rid of leftovers, and help to a rival."""
ASPECTS: tuple[Aspect, ...] = get_args(Aspect)

_, _CONTRACT, _POINTS, _LAY_OFFS, _GIFT, _CARD = starmap(range, pairwise(accumulate((0, *PARTS))))
_COST = _CARD[0]
_FIT = _CARD[2]
_PLACES: dict[Aspect, set[int]] = {
    "contract": {*_CONTRACT, *_CARD} - {_COST, _FIT},
    "points": {*_POINTS, _COST},
    "lay-offs": {*_LAY_OFFS, _FIT},
    "gift": {*_GIFT},
}


def runner_up(view: View, move: Move) -> Move | None:
    """The best choice other than that move, if there is one."""
    if move.kind != "discard":
        return next((other for other in view.legal_moves() if other.kind != move.kind), None)
    others = [card for card in sound_discards(view) if card != move.card]
    if not others:
        return None
    values = Appraisal(view, Thinking(0)).discard_values(others)
    return move._replace(cards=(max(values, key=values.__getitem__),))


def _rows(appraisal: Appraisal, better: Move, other: Move) -> tuple[Row, Row]:
    if better.kind == "discard":
        by_card = appraisal.discards([better.card, other.card])
        return by_card[better.card], by_card[other.card]
    leaving, having = appraisal.offer()
    return (having, leaving) if better.kind in ("take", "buy") else (leaving, having)


def _mixed(row: Row, donor: Row, places: set[int]) -> Row:
    return [donor[at] if at in places else own for at, own in enumerate(row)]


def weigh(view: View, better: Move, other: Move) -> dict[Aspect, float]:
    """The points of `better`'s lead that come from each aspect."""
    appraisal = Appraisal(view, Thinking(0))
    value = appraisal.value
    (good, poor) = _rows(appraisal, better, other)
    lead = value(good) - value(poor)
    weights = {
        aspect: (lead - value(_mixed(good, poor, places)) + value(_mixed(poor, good, places))) / 2
        for aspect, places in _PLACES.items()
    }
    if better.kind == "discard":
        weights["gift"] += appraisal.caution(other.card) - appraisal.caution(better.card)
    return weights

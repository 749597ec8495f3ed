"""Why `expert` prefers one move to another. It is all that the reasons know of how it thinks.

The moves are a take and a draw, a buy and a pass, or two discards.
"""

from typing import Literal, get_args

from kcorner.ai.brain import Thinking
from kcorner.ai.liverpool.discards import sound_discards
from kcorner.ai.liverpool.expert import Expert
from kcorner.ai.liverpool.features import EXPERT, Features, too_big
from kcorner.games.liverpool.model import Move
from kcorner.games.liverpool.views import View

Aspect = Literal["contract", "points", "lay-offs", "gift"]
"""Nearness to going down, the cost of what is held, being rid of leftovers, and help to a rival."""
ASPECTS: tuple[Aspect, ...] = get_args(Aspect)

_MERITS: dict[Aspect, tuple[int, ...]] = {
    "contract": (0, 1, 2, 3, 4, 8, 20, 21),
    "points": (5, 6, 12, 13),
    "lay-offs": (7, 9, 10, 11, 14, 15, 16),
    "gift": (17, 18, 19),
}


def _expert() -> Expert:
    return Expert(Thinking(0), EXPERT)


def runner_up(view: View, move: Move) -> Move | None:
    """The best choice other than that move, if there is one."""
    if move.kind != "discard":
        return next((other for other in view.legal_moves() if other.kind != move.kind), None)
    others = [card for card in sound_discards(view) if card != move.card]
    if not others or too_big(view):
        return None
    expert = _expert()
    return move._replace(cards=(expert.choose(expert.extractor(view).discarding(others)),))


def _features(view: View, better: Move, other: Move) -> tuple[Features, Features]:
    extractor = _expert().extractor(view)
    if better.kind == "discard":
        by_card = extractor.discarding([better.card, other.card])
        return by_card[better.card], by_card[other.card]
    features_of = extractor.drawing if view.table.phase == "draw" else extractor.buying
    by_wanting, wanted = features_of(view.table.discards[-1]), better.kind in ("take", "buy")
    return by_wanting[wanted], by_wanting[not wanted]


def _with_merits(features: Features, donor: Features, places: tuple[int, ...]) -> Features:
    pairs = enumerate(zip(features.merits, donor.merits, strict=True))
    return features._replace(merits=tuple(new if at in places else old for at, (old, new) in pairs))


def weigh(view: View, better: Move, other: Move) -> dict[Aspect, float]:
    """The points of `better`'s lead that come from each aspect. Empty where that isn't known."""
    if too_big(view):
        return {}
    good, poor = _features(view, better, other)
    weights = {}
    for aspect, places in _MERITS.items():
        swapped = (_with_merits(good, poor, places), _with_merits(poor, good, places))
        values = _expert().values(dict(enumerate((good, poor, *swapped))))
        weights[aspect] = (values[0] - values[2] + values[3] - values[1]) / 2
    return weights

"""Which of several true things to say: the one about the aspect that counted most with `expert`."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple

from kcorner.bots.arithmetic import add_up
from kcorner.bots.liverpool.differences import ASPECTS, Aspect, weigh
from kcorner.games.liverpool.model import Move
from kcorner.games.liverpool.views import View

LONGEST = 80
"""Characters, which is what a hint has room for at the table."""
_LEAST_SHARE = 0.15
"""An aspect with less of the lead than this isn't why the move is better."""


class Reason(NamedTuple):
    """`more` is added where there is room. `kind` names the mistake of doing otherwise."""

    text: str
    kind: str = ""
    more: str = ""

    def __str__(self) -> str:
        whole = self.text + self.more
        return whole if len(whole) <= LONGEST else self.text


def telling(
    view: View, better: Move, other: Move, about: Mapping[Aspect, Callable[[], Iterable[Reason]]]
) -> Iterator[Reason]:
    """What can be said about each aspect in which `better` leads, the weightiest first."""
    weights = weigh(view, better, other) or dict.fromkeys(ASPECTS, 1.0)
    least = _LEAST_SHARE * add_up(weight for weight in weights.values() if weight > 0)
    for aspect in sorted(weights, key=lambda aspect: -weights[aspect]):
        if weights[aspect] > least and aspect in about:
            yield from about[aspect]()

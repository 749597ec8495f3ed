"""Choosing which of several true things to say: the one that counted most with `expert`."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple

from kcorner.bots.arithmetic import add_up
from kcorner.bots.liverpool.differences import ASPECTS, Aspect, weigh
from kcorner.games.liverpool.model import Move
from kcorner.games.liverpool.views import View

MAX_LENGTH = 80
"""The most characters in a reason, which is what a hint has room for at the table."""
_LEAST_SHARE = 0.15
"""An aspect with less of the lead than this isn't why the move is better."""


class Reason(NamedTuple):
    """Why a move is made. `str` gives the words to show."""

    text: str
    kind: str = ""  # The name of the mistake, if another move is made.
    detail: str = ""  # This follows the text if there is room. It starts with its own punctuation.

    def __str__(self) -> str:
        whole = self.text + self.detail
        return whole if len(whole) <= MAX_LENGTH else self.text


ReasonsByAspect = Mapping[Aspect, Callable[[], Iterable[Reason]]]
"""For some aspects, a function that gives the true reasons about that aspect."""


def ranked_reasons(
    view: View, better: Move, other: Move, by_aspect: ReasonsByAspect
) -> Iterator[Reason]:
    """Yield the reasons about each aspect in which `better` clearly leads, biggest lead first."""
    leads = weigh(view, better, other) or dict.fromkeys(ASPECTS, 1.0)
    least = _LEAST_SHARE * add_up(lead for lead in leads.values() if lead > 0)
    for aspect in sorted(leads, key=lambda aspect: -leads[aspect]):
        if leads[aspect] > least and aspect in by_aspect:
            yield from by_aspect[aspect]()

"""Choosing which of several true things to say: the one that counted most with `expert`."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from kcorner.bots.liverpool.differences import Aspect, weigh
from kcorner.core.cards import Card, labels
from kcorner.games.liverpool.model import Move
from kcorner.games.liverpool.views import View

MAX_LENGTH = 110
"""The most characters in a reason, which is what a hint has room for at the table."""
NOTABLE_POINTS = 5
"""A move that keeps this many more points than the other has a drawback worth a mention."""
CLEAR_GUESS = 12
"""Guesses about rivals must be this many percentage points apart to rank with a countable fact."""
WASTED_JOKER = "wasted a joker"  # A kind of mistake, which covers any wild card.
UNEXPLAINED = "this is a matter of judgement: nothing that you can count favours it"
"""What is said, in place of a false reason, when no fact favours the move."""


class Reason(NamedTuple):
    """Why one move is better than another. `str` gives the words to show."""

    text: str
    kind: str = ""  # The name of the mistake, if the other move is made.
    fuller: str = ""  # This says more, and replaces the text if there is room.
    drawback: str = ""  # What the other move had in its favour, such as "losing a lay-off".

    def __str__(self) -> str:
        weighing = f"; that outweighs {self.drawback}" if self.drawback else ""
        has_room = len(self.fuller + weighing) <= MAX_LENGTH
        return (self.fuller if self.fuller and has_room else self.text) + weighing

    @property
    def fits(self) -> bool:
        """Whether a hint has room for it."""
        return len(str(self)) <= MAX_LENGTH


def goes_with(card: Card, partners: Sequence[Card]) -> str:
    """Say which cards of the hand could share a meld with this one."""
    others = f"other {card}" if list(partners) == [card] else labels(partners)
    return f"{card} goes with your {others}"


ReasonsByAspect = Mapping[Aspect, Callable[[], Iterable[Reason]]]
"""For some aspects, a function that gives the true reasons about that aspect."""


def ranked_reasons(
    view: View, better: Move, other: Move, by_aspect: ReasonsByAspect, only_leads: bool = False
) -> Iterator[Reason]:
    """Yield the reasons about each aspect, starting with the one in which `better` leads most.

    With `only_leads`, an aspect in which `expert` finds no lead is left out.
    """
    leads = weigh(view, better, other)
    for aspect in sorted(by_aspect, key=lambda aspect: -leads[aspect]):
        if leads[aspect] > 0 or not only_leads:
            yield from by_aspect[aspect]()

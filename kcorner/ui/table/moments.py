"""The moments of a game that are shown as events, and for how long."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from textual.timer import Timer

from kcorner.core.cards import Card
from kcorner.ui.widgets.page import Page

SECONDS = 1.3
_FRAME = 0.1


class Moment(NamedTuple):
    headline: str  # In large letters.
    caption: str
    seat: int
    cards: tuple[tuple[Card, ...], ...] = ()  # Those that made it, in groups.
    mid_turn: bool = False  # Its seat has more of the same turn to play.


class Ending(NamedTuple):
    """What a summary needs to know of a finished hand, beyond its scores."""

    left: Sequence[Sequence[Card] | None]  # By seat.
    played: frozenset[int]  # The seats that had a turn.
    remark: str
    payments: Sequence[int] = ()  # The chips that the winner gets from each seat.


class Show:
    """Counts a short animation's frames. Nothing ticks once it is over."""

    def __init__(self, page: Page[Any], on_end: Callable[[], object] = lambda: None) -> None:
        self._page = page
        self._on_end = on_end
        self._timer: Timer | None = None
        self.frame = self._frames = self._moving = 0

    @property
    def running(self) -> bool:
        return self._timer is not None

    @property
    def progress(self) -> float:
        """How much of its movement it has made, up to 1."""
        return min(1, (self.frame + 1) / (self._moving + 1))

    def start(self, seconds: float, moving: float) -> None:
        """After `moving` seconds the picture stands still, and so isn't painted again."""
        self.stop()
        self.frame = 0
        self._frames = round(seconds / _FRAME)
        self._moving = round(moving / _FRAME)
        self._timer = self._page.set_interval(_FRAME, self._tick)

    def stop(self) -> None:
        if self._timer:
            self._timer.stop()
        self._timer = None

    def _tick(self) -> None:
        self.frame += 1
        if self.running and self.frame >= self._frames:
            self.stop()
            self._on_end()
        if self.frame <= self._moving or not self.running:
            self._page.redraw()

"""Showing a moment at the table, without getting between a player and their keys."""

from typing import Any

from kcorner.ui.draw.canvas import Canvas
from kcorner.ui.table.moments import SECONDS, Moment, Show
from kcorner.ui.terminal.internals import now
from kcorner.ui.widgets.page import Page

_TURNING_UP = 0.4  # Seconds that a banner's cards take.


class Stage:
    """Any key ends a moment, and then does what the status line said that it would.

    A moment that opens the viewer's turn, as another's exact cut may, *holds* that turn back. The
    status line then offers no move, so a key that would make one only ends the moment.
    """

    def __init__(self, page: Page[Any]) -> None:
        self._page, self._show = page, Show(page, self._time_is_up)
        self._latest: tuple[int, Moment] | None = None
        self._holding = False
        self._opened = False

    @property
    def holding(self) -> bool:
        return self._holding and self._show.running

    def see(self, hand: int, moment: Moment | None, to_move: int | None, paced: bool) -> None:
        """`to_move` is a seat here that is to act. What was there at first is no event."""
        opened = self._opened
        self._opened = True
        if moment and (hand, moment) != self._latest:
            self._latest = hand, moment
            self._holding = to_move is not None and not (moment.mid_turn and moment.seat == to_move)
            if paced and opened:
                # A host draws every guest's screen, so theirs are still pictures.
                self._show.start(SECONDS, 0 if self._page.app.IS_GUEST else _TURNING_UP)
        elif to_move is not None or not self._latest or hand != self._latest[0]:
            self._show.stop()
        else:
            self._holding = False

    def skip(self, makes_a_move: bool, goes_back: bool) -> bool:
        """For any key or click. Returns whether that is all that it does."""
        spent = (self.holding and makes_a_move) or (self._show.running and goes_back)
        self._show.stop()
        return spent

    def paint(self, canvas: Canvas) -> None:
        if self._show.running and self._latest:
            from kcorner.ui.table.banner import paint_banner  # Only here: it costs start-up time.

            paint_banner(canvas, self._page.look, self._latest[1], self._show.progress)

    def _time_is_up(self) -> None:
        if self._holding:  # A key that was on its way to end the moment must not make a move.
            self._page.app.guard.arrive(now())

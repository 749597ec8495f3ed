"""Moments, such as going out, that the table shows as a banner, and the timer that runs them."""

from collections.abc import Callable
from typing import Any

from textual.timer import Timer

from kcorner.presentation.moments import Moment
from kcorner.ui.draw.canvas import Canvas
from kcorner.ui.terminal.internals import now
from kcorner.ui.widgets.page import Page

BANNER_SECONDS = 1.3
_TURN_UP_SECONDS = 0.4  # How long a banner's cards take to appear.
_FRAME_SECONDS = 0.1


class Animation:
    """A timer that counts a short animation's frames, and redraws the page for each."""

    def __init__(self, page: Page[Any], on_end: Callable[[], object] = lambda: None) -> None:
        self._page = page
        self._on_end = on_end
        self._timer: Timer | None = None
        self._frame = 0
        self._total_frames = 0
        self._moving_frames = 0

    @property
    def running(self) -> bool:
        return self._timer is not None

    @property
    def progress(self) -> float:
        """The share of its movement that it has made, up to 1."""
        return min(1, (self._frame + 1) / (self._moving_frames + 1))

    def start(self, seconds: float, moving_seconds: float) -> None:
        """Run for `seconds`. After `moving_seconds` the picture stands still and isn't redrawn."""
        self.stop()
        self._frame = 0
        self._total_frames = round(seconds / _FRAME_SECONDS)
        animates = self._page.app.RIGHTS.animates
        self._moving_frames = round(moving_seconds / _FRAME_SECONDS) if animates else 0
        self._timer = self._page.set_interval(_FRAME_SECONDS, self._tick)

    def stop(self) -> None:
        if self._timer:
            self._timer.stop()
        self._timer = None

    def _tick(self) -> None:
        self._frame += 1
        if self.running and self._frame >= self._total_frames:
            self.stop()
            self._on_end()
        if self._frame <= self._moving_frames or not self.running:
            self._page.redraw()


class MomentBanner:
    """Shows each new moment for a short while, without getting between a player and their keys.

    Any key ends the banner, and then does what the status line said that it would. A moment that
    opens the viewer's turn, as another player's exact cut may, holds that turn back. The status
    line then offers no move, so a key that would make one only ends the banner.

    The banner is gold only if `is_own` is true of the moment's seat. Anybody else's is plain.
    """

    def __init__(self, page: Page[Any], is_own: Callable[[int], bool]) -> None:
        self._page = page
        self._is_own = is_own
        self._animation = Animation(page, self._time_is_up)
        self._moment: Moment | None = None  # The latest.
        self._hand_number: int | None = None  # The hand in which the latest happened.
        self._is_gold = False
        self._opens_turn = False
        self._is_first_position = True

    @property
    def holds_turn(self) -> bool:
        """Whether the viewer's turn is waiting for the banner to end."""
        return self._opens_turn and self._animation.running

    def position_changed(
        self, hand_number: int, moment: Moment | None, to_move: int | None, animate: bool
    ) -> None:
        """Start the banner for a new moment, or end it if play has moved on.

        `to_move` is the seat to act, if it is at this keyboard. A moment in the position at
        which the table opens is old news, and gets no banner.
        """
        same_hand = hand_number == self._hand_number
        if moment and not (same_hand and moment == self._moment):
            self._moment = moment
            self._hand_number = hand_number
            self._is_gold = self._is_own(moment.seat)
            continues_turn = moment.mid_turn and moment.seat == to_move
            self._opens_turn = to_move is not None and not continues_turn
            if animate and not self._is_first_position:
                self._animation.start(BANNER_SECONDS, _TURN_UP_SECONDS)
        elif to_move is not None or not same_hand:
            self._animation.stop()
        else:
            self._opens_turn = False
        self._is_first_position = False

    def skip(self, makes_a_move: bool, goes_back: bool) -> bool:
        """End the banner for a key or a click, and return whether that uses the input up."""
        used_up = (self.holds_turn and makes_a_move) or (self._animation.running and goes_back)
        self._animation.stop()
        return used_up

    def paint(self, canvas: Canvas) -> None:
        moment = self._moment
        if moment and self._animation.running:
            from kcorner.ui.table import banner  # It costs start-up time.

            paint = banner.paint_gold if self._is_gold else banner.paint_plain
            progress = self._animation.progress
            news = banner.News(moment.headline, moment.caption, moment.cards, progress)
            paint(canvas, self._page.look, news)

    def _time_is_up(self) -> None:
        if self._opens_turn:  # A key that was on its way to end the banner must not make a move.
            self._page.app.guard.note_question(now())

"""Following a game at a table: when to show a change, a hand-over, a summary or the standings."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, Generic

from textual.timer import Timer

from kcorner.controls.hotseat import Hotseat
from kcorner.core.game import MoveT, ViewT
from kcorner.ui.table.goal import Goal
from kcorner.ui.table.handover import HandoverScreen
from kcorner.ui.table.moments import SECONDS, Ending
from kcorner.ui.table.wording import short_names
from kcorner.ui.terminal.internals import now
from kcorner.ui.widgets.base_app import MIN_WIDTH, start_work
from kcorner.ui.widgets.messages import GoBack, TableStopped
from kcorner.ui.widgets.page import Page

if TYPE_CHECKING:  # Importing these any sooner than they are shown costs start-up time.
    from kcorner.ui.table.results import Onward, SummaryScreen

_BEATS_BEFORE_SUMMARY = 2


class Flow(Generic[ViewT, MoveT]):
    def __init__(
        self,
        page: Page[None],
        hotseat: Hotseat[ViewT, MoveT],
        on_change: Callable[[], None],
        show_log: Callable[[], None],
        ending: Callable[[ViewT, Sequence[str]], Ending],
    ) -> None:
        self._page = page
        self._hotseat = hotseat
        self._controls = hotseat.controls
        self._on_change = on_change
        self._show_log = show_log
        self._ending = ending
        self.goal: Goal[MoveT] | None = None
        self.occasion = ""
        """What the titles call this game, in place of the game's own name."""
        self.standings: Callable[[], Page[Any]] = self._standings
        """Makes the page that ends the session."""
        self._window_width = MIN_WIDTH
        self._heard: object = None
        self._seen: object = None
        self._had_turn = self._skipping = self._rushing = self._explained = False
        self._came_too_late = False  # For any of the session, so that it opens at the standings.
        self._saw_play = False
        self._interrupted = False  # By a screen whose result comes before anything else.
        self._summarised = 0
        self._summary_timer: Timer | None = None
        self._controls.see(hotseat.seat.latest)

    def start(self) -> None:
        self._look()
        self._came_too_late = self._controls.update.record.finished
        self._saw_play = not self._came_too_late

    async def watch(self) -> None:
        for seat in self._hotseat.seats.values():
            seat.set_away(False)
        async for _ in self._hotseat.seats[next(iter(self._hotseat.people), None)].watch():
            await self.proceed()
            self._page.redraw()

    async def watch_from_behind(self) -> None:
        """Keep the table up to date under a box. What the game calls for waits till it closes."""
        async for _ in self._hotseat.seat.watch():
            self._look()
            self._page.redraw()

    def fit_names(self, window_width: int) -> None:
        """Cut long names to suit the window. That is no change of position."""
        self._window_width = window_width
        names = short_names(self._controls.update.record, window_width)
        if names != self._controls.names:
            self._controls.names = names
            self._show_log()

    def look_away(self) -> None:
        for seat in self._hotseat.seats.values():
            seat.set_away(True)
        self._stop_timer()

    def skip_ahead(self, to_the_result: bool = False) -> None:
        update = self._controls.update
        self._page.app.guard.spend()
        if self.goal:
            return
        self._rushing = self._rushing or to_the_result
        if update.stopped:
            self._page.post_message(TableStopped())
        elif update.to_act is not None:
            self._skipping = True
            self._hotseat.seat.hurry()
        elif update.guidance:
            self._page.post_message(GoBack())
        else:
            self._show_result()

    async def proceed(self) -> None:
        """Catch up with the game, and bring up whatever it now calls for."""
        if self._interrupted or not self._page.is_active:
            return
        if self.goal:
            self._look()
            self.goal.follow()
            return
        hotseat = self._hotseat
        if await hotseat.answer_unasked():
            self._had_turn = False
            if self._skipping:
                hotseat.seat.hurry()
        hotseat.hide_cards_between_turns()
        self._look()
        update = self._controls.update
        if update.stopped:
            if not self._explained:
                self._explained = self._page.post_message(TableStopped())
        elif update.to_act in hotseat.people and not self._controls.lapsing:
            self._await_person(update.to_act)
        else:
            self._had_turn = False
            if update.to_act is None:
                self._end_hand()

    def _look(self) -> None:
        update = self._hotseat.seat.latest
        controls = self._controls
        controls.update = update
        names = short_names(update.record, self._window_width)
        heard = update.friends and update.friends.remarks[-1:]
        manner = controls.lapsing, controls.assisted
        position = update.serial, update.to_act, self._hotseat.viewer, update.record.names, manner
        if self._seen != position:
            self._seen = position
            controls.names = names
            controls.hinted = None
            controls.see(update)
            self._on_change()
        elif heard != self._heard:
            self._show_log()
        self._heard = heard

    def _await_person(self, seat: int) -> None:
        async def passed(_: None) -> None:
            self._hotseat.viewer = seat
            self._had_turn = False
            self._interrupted = False
            await self.proceed()
            self._page.redraw()

        self._skipping = False
        if seat not in (self._hotseat.viewer, self._hotseat.awaited_in_the_open):
            if self._controls.has_secrets():
                self._interrupted = True
                self._page.app.push_screen(
                    HandoverScreen(self._controls.asked_of(seat), self._controls.update), passed
                )
                return
            self._hotseat.viewer = seat
            self._had_turn = False
            self._look()
        if not self._had_turn:
            self._had_turn = True
            self._page.app.guard.arrive(now())
            if self._controls.update.friends and self._page.app.preferences.settings.bell:
                self._page.app.bell()

    def _end_hand(self) -> None:
        update = self._controls.update
        if update.cannot_deal:
            self._page.refuse(update.cannot_deal)
        elif self._came_too_late:
            self._came_too_late = False
            self._summarised = update.number
            self._page.app.push_screen(self.standings())
        elif self._summarised != update.number and not (update.guidance or self._summary_timer):
            if update.beat:
                wait = max(update.beat * _BEATS_BEFORE_SUMMARY, SECONDS)
                self._summary_timer = self._page.set_timer(wait, self._show_result)
            else:
                self._show_result()

    def _show_result(self) -> None:
        from kcorner.ui.table.results import SummaryScreen

        async def go_on(onward: "Onward | None") -> None:
            self._interrupted = False
            self._rushing = onward == "to the result"
            if onward:
                self._deal()
            await self.proceed()
            self._page.redraw()

        record = self._controls.update.record
        self._stop_timer()
        self._summarised = self._controls.update.number
        self._skipping = False
        if not self._rushing:
            self._page.app.preferences.stop_offering_guide(record.game.KEY)
            self._interrupted = True
            ending = self._ending(record.hands[-1].open_view, record.names)
            summary = SummaryScreen(record, ending, self._hotseat.knocked_out, self.occasion)
            summary.standings = self.standings
            self._page.app.push_screen(summary, go_on)
            if self._hotseat.watching_friends:
                start_work(self._page.app, partial(self._move_on, summary))
        elif record.finished:
            self._rushing = False
            self._page.app.push_screen(self.standings())
        else:
            self._deal()

    def _standings(self) -> Page[Any]:
        from kcorner.ui.table.results import StandingsScreen

        hotseat = self._hotseat
        record = self._controls.update.record
        return StandingsScreen(record, hotseat.seat, hotseat.watching_friends, self._saw_play)

    async def _move_on(self, summary: "SummaryScreen") -> None:
        """Nobody waits for a watcher, so their summary goes when the next hand comes."""
        async for update in self._hotseat.seat.watch():
            if update.to_act is not None:
                if summary.is_active:
                    summary.dismiss(None)
                return

    def _deal(self) -> None:
        for seat in self._hotseat.seats.values():
            seat.ready()
        if self._rushing:
            self._hotseat.seat.hurry()

    def _stop_timer(self) -> None:
        if self._summary_timer:
            self._summary_timer.stop()
        self._summary_timer = None

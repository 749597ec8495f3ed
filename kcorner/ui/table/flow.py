"""Following a game at a table: when to show a change, a hand-over, a summary or the standings."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeVar

from textual.timer import Timer

from kcorner.controls.hotseat import Hotseat
from kcorner.core.game import Move, MoveT, ViewT
from kcorner.core.record import Record
from kcorner.live.seat import TIME_TO_SEND_A_MOVE
from kcorner.presentation.moments import Ending
from kcorner.ui.draw.canvas import fit
from kcorner.ui.table.dialogs import HandoverScreen
from kcorner.ui.table.log import TextPanel
from kcorner.ui.table.moments import BANNER_SECONDS
from kcorner.ui.terminal.internals import now
from kcorner.ui.widgets.base_app import MIN_WIDTH, start_work
from kcorner.ui.widgets.messages import GoBack, TableStopped
from kcorner.ui.widgets.page import Page

if TYPE_CHECKING:  # Importing these any sooner than they are shown costs start-up time.
    from kcorner.ui.table.results import SummaryChoice, SummaryScreen

_BEATS_BEFORE_SUMMARY = 2  # A beat is the pause between two of the bots' moves.
_MIN_NAME_WIDTH = 16
_REST_OF_SENTENCE_WIDTH = 36

MoveT_co = TypeVar("MoveT_co", bound=Move, covariant=True)


def _short_names(record: Record, window_width: int) -> list[str]:
    """Return the players' names, cut if one would leave no room for the rest of a sentence."""
    max_width = max(_MIN_NAME_WIDTH, window_width - _REST_OF_SENTENCE_WIDTH)
    return [fit(name, max_width) for name in record.names]


class Goal(Protocol[MoveT_co]):
    """A puzzle or a retried turn, which a table can be set to in place of a game.

    It supplies the titles, the Log pane's text, the hints and the menu. No summary follows it.
    """

    def titles(self) -> tuple[str, ...]: ...

    def panel(self) -> TextPanel:
        """Return the text to show in place of the log."""

    def position_changed(self) -> None:
        """Check whether the try is over, and judge it if so."""

    def status(self) -> str:
        """Return the status line, or nothing to leave it to the table."""

    def hint(self) -> MoveT_co | None:
        """Add a hint to the panel, and return the move to select, if any."""

    def open_menu(self) -> None: ...


class GameFlow(Generic[ViewT, MoveT]):
    """Keeps a table up to date with its game, and opens the screens that the game calls for.

    It calls `on_change` for each new position, and `show_log` when only the log has changed.
    """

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
        self.contest = ""
        """What a game against par is called, such as "match". It counts only if played unaided."""
        self.title = ""
        """What the titles call this game, such as "Daily deal", in place of the game's name."""
        self.make_standings: Callable[[], Page[Any]] = self._usual_standings
        """The maker of the page that ends the session."""
        self._window_width = MIN_WIDTH
        self._shown_position: object = None
        self._shown_remark: object = None
        self._turn_announced = False
        self._skipping_to_turn = False  # The bots hurry until a person is to move.
        self._skipping_to_result = False  # The bots hurry, with no summaries, to the standings.
        self._stop_reported = False
        self._standings_due = False  # The session was given up, or over when the table opened.
        self._saw_play = False
        self._awaiting_screen = False  # A hand-over or a summary must be answered first.
        self._summarised_hand = 0
        self._summary_timer: Timer | None = None
        self._controls.see(hotseat.seat.latest)

    def start(self) -> None:
        """Show the position at which the table opens."""
        self._show_latest()
        finished = self._controls.update.record.finished
        self._standings_due = finished
        self._saw_play = not finished

    async def watch(self) -> None:
        """Follow the game for as long as the table is the top screen."""
        for seat in self._hotseat.seats.values():
            seat.set_away(False)
        first_person = next(iter(self._hotseat.people), None)  # None is the onlooker's seat.
        async for _ in self._hotseat.seats[first_person].watch():
            await self.proceed()
            self._page.redraw()

    async def watch_from_behind(self) -> None:
        """Keep the table up to date under a box. Any other screen waits until the box closes."""
        async for _ in self._hotseat.seat.watch():
            self._show_latest()
            self._page.redraw()

    def fit_names(self, window_width: int) -> None:
        """Cut long names to suit the window, without treating that as a new position."""
        self._window_width = window_width
        names = _short_names(self._controls.update.record, window_width)
        if names != self._controls.names:
            self._controls.names = names
            self._show_log()

    def suspend(self) -> None:
        """Tell the game that nobody here is looking at the table, and put off any summary."""
        for seat in self._hotseat.seats.values():
            seat.set_away(True)
        self._stop_summary_timer()

    def skip_ahead(self, to_the_result: bool = False) -> None:
        """Hurry the bots along or, if the hand is over, go on to what follows it."""
        update = self._controls.update
        self._page.app.guard.spend()
        if self.goal:
            return
        if to_the_result:
            self._skipping_to_result = True
        if update.stopped:
            self._page.post_message(TableStopped())
        elif update.to_act is not None:
            self._skipping_to_turn = True
            self._hotseat.seat.hurry()
        elif update.guidance:
            self._page.post_message(GoBack())
        elif update.record.given_up_by is not None:
            self._page.app.push_screen(self.make_standings())
        else:
            self._show_result()

    def take_hand_back(self) -> None:
        """Stop the bot that is playing out the viewer's hand."""
        self._skipping_to_turn = False
        self._hotseat.seat.set_stand_in(False)

    async def proceed(self) -> None:
        """Catch up with the game, and bring up whatever it now calls for."""
        if self._awaiting_screen or not self._page.is_active:
            return
        if self.goal:
            self._show_latest()
            self.goal.position_changed()
            return
        hotseat = self._hotseat
        if await hotseat.make_automatic_moves():
            self._turn_announced = False
            if self._skipping_to_turn:
                hotseat.seat.hurry()
        hotseat.hide_cards_between_turns()
        self._show_latest()
        update = self._controls.update
        if update.stopped:
            if not self._stop_reported:
                self._stop_reported = self._page.post_message(TableStopped())
        elif update.to_act in hotseat.people and not self._controls.auto_answering:
            self._start_turn(update.to_act)
        else:
            self._turn_announced = False
            if update.to_act is None:
                self._end_hand()

    def _show_latest(self) -> None:
        """Give the controls the seat's latest update, and tell the table what has changed."""
        update = self._hotseat.seat.latest
        controls = self._controls
        controls.update = update
        remark = update.friends.remarks[-1:] if update.friends else None
        position = self._hotseat.position
        if position != self._shown_position:
            self._shown_position = position
            controls.names = _short_names(update.record, self._window_width)
            controls.hinted = None
            controls.see(update)
            self._on_change()
        elif remark != self._shown_remark:
            self._show_log()
        self._shown_remark = remark

    def _start_turn(self, seat: int) -> None:
        """Give the table to the person at `seat`, after a hand-over if their cards are secret."""
        self._skipping_to_turn = False
        if seat not in (self._hotseat.viewer, self._hotseat.awaited_in_the_open):
            if self._controls.has_secrets():
                self._hand_over_to(seat)
                return
            self._hotseat.viewer = seat
            self._turn_announced = False
            self._show_latest()
        if not self._turn_announced:
            self._turn_announced = True
            app = self._page.app
            app.guard.note_question(now())
            if self._controls.update.friends:
                app.ring_for_turn(self._controls.update.serial)

    def _hand_over_to(self, seat: int) -> None:
        async def show_cards(_: None) -> None:
            self._hotseat.viewer = seat
            self._turn_announced = False
            self._awaiting_screen = False
            await self.proceed()
            self._page.redraw()

        self._awaiting_screen = True
        screen = HandoverScreen(self._controls.asked_of(seat), self._hotseat.seat)
        self._page.app.push_screen(screen, show_cards)

    def _end_hand(self) -> None:
        """Show a finished hand's result once, after a pause in which its last move can be seen."""
        update = self._controls.update
        given_up = update.record.given_up_by is not None
        if given_up and self._saw_play:  # There is no hand to sum up, and nothing to celebrate.
            self._saw_play = False
            self._standings_due = True
        if update.cannot_deal and not given_up:
            self._page.refuse(update.cannot_deal)
            return
        if self._standings_due:
            self._standings_due = False
            self._summarised_hand = update.number
            self._page.app.push_screen(self.make_standings())
            return
        if self._summarised_hand == update.number or self._summary_timer or update.guidance:
            return
        if update.beat:
            pause = max(update.beat * _BEATS_BEFORE_SUMMARY, BANNER_SECONDS)
            self._summary_timer = self._page.set_timer(pause, self._show_result)
        elif update.friends:
            # Opening a summary for every guest takes a while, so the last move is sent first.
            self._summary_timer = self._page.set_timer(TIME_TO_SEND_A_MOVE, self._show_result)
        else:
            self._show_result()

    def _show_result(self) -> None:
        """Show the summary or, while skipping to the result, go straight on."""
        self._stop_summary_timer()
        self._summarised_hand = self._controls.update.number
        self._skipping_to_turn = False
        if not self._skipping_to_result:
            self._show_summary()
        elif self._controls.update.record.finished:
            self._skipping_to_result = False
            self._page.app.push_screen(self.make_standings())
        else:
            self._ask_for_next_hand()

    def _show_summary(self) -> None:
        from kcorner.presentation.summary import as_seen_from
        from kcorner.ui.table.results import SummaryScreen

        app = self._page.app
        record = self._controls.update.record
        app.preferences.stop_offering_guide(record.game.KEY)
        self._awaiting_screen = True
        ending = self._ending(record.hands[-1].open_view, record.names)
        ending = as_seen_from(self._hotseat, ending)
        knocked_out = self._hotseat.knocked_out
        summary = SummaryScreen(record, ending, knocked_out, self.title, self.make_standings)
        app.push_screen(summary, self._after_summary)
        if self._controls.update.friends:
            start_work(app, partial(self._close_at_next_hand, summary))

    async def _after_summary(self, choice: "SummaryChoice | None") -> None:
        self._awaiting_screen = False
        self._skipping_to_result = choice == "to the result"
        if choice:
            self._ask_for_next_hand()
        await self.proceed()
        self._page.redraw()

    def _usual_standings(self) -> Page[Any]:
        from kcorner.ui.table.results import StandingsScreen

        record = self._controls.update.record
        return StandingsScreen(record, self._hotseat.seat, self._saw_play)

    async def _close_at_next_hand(self, summary: "SummaryScreen") -> None:
        """Close a summary if the next hand starts, as it does without a watcher or an idler."""
        async for update in self._hotseat.seat.watch():
            if update.to_act is not None:
                if summary.is_active:
                    summary.dismiss(None)
                return

    def _ask_for_next_hand(self) -> None:
        for seat in self._hotseat.seats.values():
            seat.ready()
        if self._skipping_to_result:
            self._hotseat.seat.hurry()

    def _stop_summary_timer(self) -> None:
        if self._summary_timer:
            self._summary_timer.stop()
        self._summary_timer = None

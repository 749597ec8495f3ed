"""The app, which decides which screen follows which. Each is imported when it is first wanted."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any, TypeAlias

from textual.driver import Driver

from kcorner.core.errors import Illegal
from kcorner.core.record import Record
from kcorner.core.text import as_sentence
from kcorner.live.background import in_thread
from kcorner.live.runner import Runner
from kcorner.live.session import Session
from kcorner.practice.requests import DailyRequest, LadderRequest, PuzzleRequest
from kcorner.storage.saves import BadFile, GameFile
from kcorner.storage.saves.provenance import daily_day, outside_any_club
from kcorner.ui.preferences import Preferences
from kcorner.ui.resuming import Tables, resume
from kcorner.ui.save_dialogs import CurrentGame, open_session
from kcorner.ui.table_app import TableApp
from kcorner.ui.widgets import messages as asks
from kcorner.ui.widgets.base_app import is_too_small, start_work
from kcorner.ui.widgets.dialogs import ask, when_read
from kcorner.ui.widgets.page import Page

if TYPE_CHECKING:
    from kcorner.clubs.room import Room
    from kcorner.ui.friends.hosting import Hosting
    from kcorner.ui.friends.listener import Listener
    from kcorner.ui.practice.daily import DailyDealLauncher
    from kcorner.ui.table.screen import TableScreen

Opening: TypeAlias = (
    "Session | Room | PuzzleRequest | DailyRequest | LadderRequest | tuple[Record, int]"
    " | BadFile | None"
)
"""What the app starts with: a game to play or to host, a puzzle, a daily deal, a ladder, a record
and the index of its hand to replay, a file to recover, or None for the home screen."""
MakeListener: TypeAlias = "Callable[[Room], Listener]"


class KcornerApp(TableApp):
    """The app of the person at this computer.

    `make_listener` makes a room's server, which this layer may not import. `hosting` is a table
    that is open already, to go back to in place of any opening.
    """

    def __init__(
        self,
        opening: Opening,
        preferences: Preferences,
        make_listener: MakeListener,
        driver_class: type[Driver] | None = None,
        hosting: "Hosting | None" = None,
    ) -> None:
        super().__init__(preferences, driver_class)
        self.current_game = CurrentGame(self, self._resume)
        self._opening = opening
        self._make_listener = make_listener
        self.hosting = hosting
        self._signal_status = 0  # The exit status, once a signal has said to leave.
        self._question_about_guests: object = None  # The last dialog that asked to stop hosting.

    async def on_mount(self) -> None:
        opening = self._opening
        self._opening = None  # Otherwise its game would stay in memory.
        if self.leaving:
            self.exit(self._signal_status)
        elif self.hosting:
            self._join_own_table(self.hosting)
        else:
            await self._open(opening)
        if self.preferences.problems:
            ask(self, "Settings", self.preferences.problems)

    async def _open(self, opening: Opening) -> None:
        """Show the first screen."""
        if isinstance(opening, Session):
            self._resume(opening)
        elif isinstance(opening, BadFile):
            self.current_game.offer_recovery(opening, declined=lambda: self.leave(1))
        elif isinstance(opening, PuzzleRequest):
            self.on_solve(asks.Solve(opening))
        elif isinstance(opening, DailyRequest):
            self.on_play_daily(asks.PlayDaily(opening))
        elif isinstance(opening, LadderRequest):
            self.on_show_ladder(asks.ShowLadder(opening))
        elif isinstance(opening, tuple):
            record, hand_index = opening
            self.on_show_replay(asks.ShowReplay(record, hand_index))
            self._show_file_warnings(record)
        elif opening:
            await self._start_hosting(opening, from_home=False)
        else:
            self.on_go_home()

    def change_settings(self, **changes: Any) -> str:
        problem = super().change_settings(**changes)
        if self.current_game.running:
            self.current_game.running.pace = self.preferences.settings.pace
        return problem

    def leave_from_signal(self, status: int) -> None:
        """Exit with no questions. It is safe to call from a signal handler."""
        self.leaving = True
        self._signal_status = status
        self.call_from_signal(lambda: self.exit(status))

    async def action_quit(self) -> None:
        if not (self._has_guests and self.screen is self._question_about_guests):
            self._when_may_close(lambda: self.leave(0))
        elif is_too_small(self.size):  # The question can't be seen, and so can't be answered.
            self.current_game.when_saved(lambda: self.leave(0))

    def sit_down(
        self,
        session: Session,
        notice: str = "",
        customise: "Callable[[TableScreen], None] | None" = None,
    ) -> None:
        """Close any other game, and play this one at this keyboard.

        `customise` may change the table before it is shown.
        """
        from kcorner.ui.games import screens_for
        from kcorner.ui.review.background import review_as_played

        def sit() -> None:
            self._close_game()
            runner = Runner(session, self.preferences.settings.pace)
            self.current_game.start(runner, runner.run)
            self.run_worker(review_as_played(runner.published), group="reviews")
            record = session.record
            seats = runner.seats(record.humans)
            table = screens_for(record.game).table(seats, self.preferences)
            table.notice = notice
            if customise:
                customise(table)
            self.start_over(table)
            self._show_file_warnings(record)

        self._when_may_close(sit)

    @property
    def _has_guests(self) -> bool:
        return self.hosting is not None and self.hosting.listener.guests > 0

    def _when_may_close(self, go_on: Callable[[], object]) -> None:
        """Call `go_on` once the player has agreed to lose any guests, and any unsaved moves."""
        if self._has_guests:
            lines = ["Your guests will be sent away. The same lines work when you host it again."]
            choices = {
                "Stay": lambda: None,
                "Stop hosting": lambda: self.current_game.when_saved(go_on),
            }
            ask(self, "You are the host", lines, choices)
            self._question_about_guests = self.screen
        else:
            self.current_game.when_saved(go_on)

    def _close_game(self) -> None:
        if self.hosting:
            self.hosting.stop()
            self.call_later(self.hosting.close)
            self.current_game.parting_words += self.hosting.parting_words()
        self.hosting = None
        self.workers.cancel_group(self, "par")
        self.workers.cancel_group(self, "reviews")
        self.current_game.close()

    @property
    def table_left_open(self) -> "Hosting | None":
        """The guests' table, if this app has failed and their game has not."""
        if not self.crash or self._signal_status:
            return None
        if self.hosting and not self.hosting.playing.done():
            return self.hosting
        return None

    async def on_unmount(self) -> None:
        if self.hosting and not self.table_left_open:
            await self.hosting.close()
            self.current_game.parting_words += self.hosting.parting_words()

    def action_suspend_process(self) -> None:
        if self._has_guests:
            self.page.refuse("that would freeze the table for your guests")
        else:
            super().action_suspend_process()

    def _resume(self, session: Session) -> None:
        tables = Tables(
            ordinary=self.sit_down,
            daily=self._resume_daily,
            match=self._resume_match,
            hosted=self._host_again,
        )
        resume(self, session, tables)

    def _resume_daily(self, session: Session) -> None:
        assert session.file
        day = daily_day(session.file.path, session.record)
        assert day
        launcher = self._daily_launcher(DailyRequest(session.record.game.KEY, day))
        if launcher.daily.fits(session.record):
            launcher.resume(session)
        else:  # It has been edited into another game.
            self.sit_down(session)

    def _resume_match(self, session: Session) -> None:
        from kcorner.ui.practice.match import resume_match

        resume_match(self, session, self.sit_down)

    def _host_again(self, session: Session) -> None:
        from kcorner.ui.friends.hosting import reopened_room

        self._host(lambda: reopened_room(session, self.preferences))

    def on_open_club(self, asked: asks.OpenClub) -> None:
        from kcorner.ui.friends.hosting import club_room

        self._host(lambda: club_room(asked.name, self.preferences))

    def _host(self, make_room: "Callable[[], Room]") -> None:
        """Close any game, and host the room that is then made, or say why it can't be."""

        async def close_and_open() -> None:
            if self.hosting:
                await self.hosting.close()  # The new table may need its port, or be the same club.
            self._close_game()
            try:
                room = make_room()
            except (BadFile, Illegal) as error:
                reason = str(error) if isinstance(error, BadFile) else as_sentence(str(error))
                ask(self, "The table can't open", [reason], declined=self.on_go_home)
            else:
                await self._start_hosting(room)

        self._when_may_close(lambda: self.call_later(close_and_open))

    def on_host_game(self, asked: asks.HostGame) -> None:
        from kcorner.ui.friends.hosting import new_room

        self._host(lambda: new_room(asked.record, self.preferences))

    async def _start_hosting(self, room: "Room", from_home: bool = True) -> None:
        """Open the room to guests. If that fails, offer another port, or exit for a command."""
        from kcorner.clubs.addresses import CannotListen
        from kcorner.ui.friends.hosting import Hosting

        try:
            self._join_own_table(await Hosting.open(room, self._make_listener))
        except Illegal as error:
            if not from_home:
                self.current_game.parting_words.append(f"kcorner: {error}")
                self.leave(1)
                return
            is_the_pages = isinstance(error, CannotListen) and error.option == "web_port"
            choices = {
                "Use any free port": lambda: self._host_on_any_port(room, is_the_pages),
                "Back": self.on_go_home,
            }
            lines = [as_sentence(str(error))]
            if room.club.name:
                changed = "link" if is_the_pages else "line"
                lines += ["", f"With another port, every member's {changed} must be sent again."]
                choices = dict(reversed(choices.items()))
            ask(self, "The table can't open", lines, choices, self.on_go_home)

    async def _host_on_any_port(self, room: "Room", for_the_page: bool) -> None:
        if for_the_page:
            room.store.stage(lambda club: replace(club, web_port=0))
        else:
            room.store.stage(lambda club: replace(club, port=0))
        await self._start_hosting(room)

    def _join_own_table(self, hosting: "Hosting") -> None:
        self.hosting = hosting
        hosting.show_in(self)
        self.current_game.start(hosting.room, hosting.wait)

    def _show_file_warnings(self, record: Record) -> None:
        if record.warnings:
            ask(self, "About this game's file", record.warnings)

    def on_go_home(self) -> None:
        from kcorner.ui.menus.home import HomeScreen

        self._leave_game_for(HomeScreen)

    def on_show_ladder(self, asked: asks.ShowLadder) -> None:
        from kcorner.ui.practice.ladder import LadderScreen

        self._leave_game_for(lambda: LadderScreen(asked.request.game))

    def _leave_game_for(self, make_page: Callable[[], Page[None]]) -> None:
        """Close any game and every page, and show another page."""

        def go() -> None:
            self._close_game()
            self.start_over(make_page())

        self._when_may_close(go)

    def on_play(self, asked: asks.Play) -> None:
        record = replace(asked.record, players=outside_any_club(asked.record.players))
        self.sit_down(Session(record, GameFile.create(record)), asked.notice)

    async def on_resume(self, asked: asks.Resume) -> None:
        def opened(found: Session | BadFile) -> None:
            if isinstance(found, BadFile):
                self.current_game.offer_recovery(found)
            else:
                self._resume(found)

        await when_read(self, in_thread(lambda _: open_session(asked.path)), opened)

    def on_recover(self, asked: asks.Recover) -> None:
        self.current_game.offer_recovery(asked.error)

    def on_table_stopped(self) -> None:
        self.current_game.explain_stop()

    def on_learn(self, asked: asks.Learn) -> None:
        """Play the guided hand on top of whatever is open. It is never saved."""
        from kcorner.ui.games import screens_for

        screens = screens_for(asked.game)
        lesson = screens.guided_hand()
        self.preferences.stop_offering_guide(asked.game.KEY)
        runner = Runner(Session(lesson.record, seed=0), self.preferences.settings.pace, lesson)
        worker = start_work(self, runner.run)
        table = screens.table(runner.seats(lesson.record.humans), self.preferences)
        self.push_screen(table, lambda _: worker.cancel())

    def on_solve(self, asked: asks.Solve) -> None:
        from kcorner.ui.practice.solving import PuzzleAttempt

        PuzzleAttempt(self, asked.request)

    def on_retry_marks(self, asked: asks.RetryMarks) -> None:
        from kcorner.ui.practice.retrying import retry

        retry(self, asked, asked.first)

    def on_play_daily(self, asked: asks.PlayDaily) -> None:
        self._daily_launcher(asked.request).play("first")

    def on_play_match(self, asked: asks.PlayMatch) -> None:
        from kcorner.ui.practice.match import play_next_match

        play_next_match(self, asked.rung, self.sit_down)

    def _daily_launcher(self, request: DailyRequest) -> "DailyDealLauncher":
        from kcorner.ui.practice.daily import DailyDealLauncher

        return DailyDealLauncher(self, request, self.sit_down, self.current_game.parting_words)

    def on_open(self, asked: asks.Open) -> None:
        """Open one of the pages that a guest can't. `TableApp` opens the settings."""
        page: Page[None]
        match asked.page:
            case "setup":
                from kcorner.ui.menus.setup import SetupScreen

                page = SetupScreen()
            case "friends":
                from kcorner.ui.friends.hosting import offer_tables

                offer_tables(self)
                return
            case "history":
                from kcorner.ui.history.browser import HistoryScreen

                page = HistoryScreen()
            case "statistics":
                from kcorner.ui.history.stats import StatsScreen

                page = StatsScreen()
            case _:
                return
        if asked.in_place:
            self.pop_screen()
        self.push_screen(page)

    def on_export(self, asked: asks.Export) -> None:
        from kcorner.ui.review.export import offer_export

        offer_export(self, asked.record, asked.index)

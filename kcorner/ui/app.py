"""The app, which decides which screen follows which. Each is imported when it is first wanted."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeAlias

from textual.driver import Driver

from kcorner.core.errors import Illegal
from kcorner.core.record import Record
from kcorner.core.text import as_sentence
from kcorner.live.background import in_thread
from kcorner.live.runner import Runner
from kcorner.live.session import Session
from kcorner.practice.requests import DailyRequest, PuzzleRequest
from kcorner.storage.saves import BadFile, GameFile
from kcorner.storage.saves.provenance import daily_day
from kcorner.ui.preferences import Preferences
from kcorner.ui.resuming import Tables, resume
from kcorner.ui.save_dialogs import Keeper, open_session
from kcorner.ui.table_app import TableApp
from kcorner.ui.widgets import messages as asks
from kcorner.ui.widgets.base_app import start_work
from kcorner.ui.widgets.dialogs import ask, when_read
from kcorner.ui.widgets.page import Page

if TYPE_CHECKING:
    from kcorner.clubs.room import Room
    from kcorner.ui.friends.hosting import Hosting
    from kcorner.ui.friends.lobby import Listener
    from kcorner.ui.practice.daily import DailyGoes
    from kcorner.ui.table.screen import TableScreen

Opening: TypeAlias = (
    "Session | Room | PuzzleRequest | DailyRequest | tuple[Record, int] | BadFile | None"
)
"""A game to play or to host, a puzzle, a hand to replay, a file to recover, or the home screen."""
MakeListener: TypeAlias = "Callable[[Room], Listener]"


class KcornerApp(TableApp):
    """`make_listener` gives the server for a gathering, which lies above the screens.

    `hosting` is a table that is open already, to go back to in place of any opening.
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
        self.keeper = Keeper(self, self._go_on_with)
        self._opening = opening
        self._make_listener = make_listener
        self.hosting = hosting
        self._status = 0  # Until a signal says to leave.

    async def on_mount(self) -> None:
        opening = self._opening
        self._opening = None
        if self.leaving:
            self.exit(self._status)
        elif self.hosting:
            self._join(self.hosting)
        elif isinstance(opening, Session):
            self._go_on_with(opening)
        elif isinstance(opening, BadFile):
            self.keeper.offer_recovery(opening, declined=lambda: self.leave(1))
        elif isinstance(opening, PuzzleRequest):
            self.on_solve(asks.Solve(opening))
        elif isinstance(opening, DailyRequest):
            self.on_play_daily(asks.PlayDaily(opening))
        elif isinstance(opening, tuple):
            self.on_show_replay(asks.ShowReplay(*opening))
            self._warn_of(opening[0])
        elif opening:
            await self._host(opening, from_home=False)
        else:
            self.on_go_home()
        if self.preferences.problems:
            ask(self, "Settings", self.preferences.problems)

    def change_settings(self, **changes: Any) -> str:
        problem = super().change_settings(**changes)
        if self.keeper.running:
            self.keeper.running.pace = self.preferences.settings.pace
        return problem

    def leave_from_signal(self, status: int) -> None:
        self.leaving = True
        self._status = status
        self.call_from_signal(lambda: self.exit(status))

    async def action_quit(self) -> None:
        self.keeper.when_safe(lambda: self.leave(0))

    def sit_down(
        self,
        session: Session,
        notice: str = "",
        dress: "Callable[[TableScreen], None] | None" = None,
    ) -> None:
        from kcorner.ui.games import screens_for

        def sit() -> None:
            self._close_game()
            host = Runner(session, self.preferences.settings.pace)
            self.keeper.start(host, host.run)
            record = session.record
            table = screens_for(record.game).table(
                host.seats(record.humans), self.preferences, None
            )
            table.notice = notice
            if dress:
                dress(table)
            self.start_over(table)
            self._warn_of(record)

        self._when_free(sit)

    def _when_free(self, go_on: Callable[[], object]) -> None:
        """Go on once the game in this window may be closed."""
        if self.hosting and self.hosting.listener.guests:
            lines = ["Your guests will be sent away. The same lines work when you host it again."]
            choices = {"Stay": lambda: None, "Stop hosting": lambda: self.keeper.when_safe(go_on)}
            ask(self, "You are the host", lines, choices)
        else:
            self.keeper.when_safe(go_on)

    def _close_game(self) -> None:
        if self.hosting:
            self.hosting.stop()
            self.call_later(self.hosting.close)
            self.keeper.parting_words += self.hosting.way_back()
        self.hosting = None
        self.workers.cancel_group(self, "daily")
        self.keeper.close()

    @property
    def table_left_open(self) -> "Hosting | None":
        """The guests' table, if this app has failed and their game has not."""
        if not self.crash or self._status or not self.hosting:
            return None
        return None if self.hosting.playing.done() else self.hosting

    async def on_unmount(self) -> None:
        if self.hosting and not self.table_left_open:
            await self.hosting.close()
            self.keeper.parting_words += self.hosting.way_back()

    def action_suspend_process(self) -> None:
        if self.hosting and self.hosting.listener.guests:
            self.page.refuse("that would freeze the table for your guests")
        else:
            super().action_suspend_process()

    def _go_on_with(self, session: Session) -> None:
        resume(self, session, Tables(self.sit_down, self._go_on_with_daily, self._host_again))

    def _go_on_with_daily(self, session: Session) -> None:
        assert session.file
        day = daily_day(session.file.path, session.record)
        assert day
        goes = self._daily_goes(DailyRequest(session.record.game.KEY, day))
        if goes.daily.fits(session.record, "first"):
            goes.go_on_with(session)
        else:  # It has been edited into another game.
            self.sit_down(session)

    def _host_again(self, session: Session) -> None:
        from kcorner.ui.friends.hosting import hosted_again

        try:
            room = hosted_again(session, self.preferences)
        except BadFile as error:
            ask(self, "The table can't open", [str(error)], declined=self.stay)
        else:
            self._when_free(lambda: self.call_later(self._host, room))

    async def on_gather(self, asked: asks.Gather) -> None:
        from kcorner.ui.friends.hosting import newly_hosted

        await self._host(newly_hosted(asked.record, self.preferences))

    async def _host(self, room: "Room", from_home: bool = True) -> None:
        from kcorner.ui.friends.hosting import Hosting

        if self.hosting:
            await self.hosting.close()  # The new table may need its port.
        self._close_game()
        try:
            self._join(await Hosting.open(room, self._make_listener))
        except Illegal as error:
            if not from_home:
                self.keeper.parting_words.append(f"kcorner: {error}")
                self.leave(1)
                return
            room.invitations.port = 0
            choices = {"Use any free port": lambda: self._host(room), "Back": self.on_go_home}
            ask(self, "The table can't open", [as_sentence(str(error))], choices, self.on_go_home)

    def _join(self, hosting: "Hosting") -> None:
        self.hosting = hosting
        hosting.show_in(self)
        self.keeper.start(hosting.room, hosting.wait)

    def on_show_people(self) -> None:
        if self.hosting:
            self.push_screen(self.hosting.lobby())

    def _warn_of(self, record: Record) -> None:
        if record.warnings:
            ask(self, "About this game's file", record.warnings)

    def on_go_home(self) -> None:
        from kcorner.ui.menus.home import HomeScreen

        def go() -> None:
            self._close_game()
            self.start_over(HomeScreen())

        self._when_free(go)

    def on_play(self, asked: asks.Play) -> None:
        self.sit_down(Session(asked.record, GameFile.create(asked.record)), asked.notice)

    async def on_resume(self, asked: asks.Resume) -> None:
        def opened(found: Session | BadFile) -> None:
            if isinstance(found, BadFile):
                self.keeper.offer_recovery(found)
            else:
                self._go_on_with(found)

        await when_read(self, in_thread(lambda _: open_session(asked.path)), opened)

    def on_recover(self, asked: asks.Recover) -> None:
        self.keeper.offer_recovery(asked.error)

    def on_table_stopped(self) -> None:
        self.keeper.explain_stop()

    def on_learn(self, asked: asks.Learn) -> None:
        """The guided hand goes on top of whatever is open, and is never saved."""
        from kcorner.ui.games import screens_for

        screens = screens_for(asked.game)
        lesson = screens.guided_hand()
        self.preferences.stop_offering_guide(asked.game.KEY)
        host = Runner(Session(lesson.record, seed=0), self.preferences.settings.pace, lesson)
        running = start_work(self, host.run)
        table = screens.table(host.seats(lesson.record.humans), self.preferences, None)
        self.push_screen(table, lambda _: running.cancel())

    def on_solve(self, asked: asks.Solve) -> None:
        from kcorner.ui.practice.solving import Solving

        Solving(self, asked.request)

    def on_retry_marks(self, asked: asks.RetryMarks) -> None:
        from kcorner.ui.practice.retrying import retry

        retry(self, asked, asked.first)

    def on_play_daily(self, asked: asks.PlayDaily) -> None:
        self._daily_goes(asked.request).play("first")

    def _daily_goes(self, request: DailyRequest) -> "DailyGoes":
        from kcorner.ui.practice.daily import DailyGoes

        return DailyGoes(self, request, self.sit_down, self.keeper.parting_words)

    def on_open(self, asked: asks.Open) -> None:
        page: Page[None]
        match asked.page:
            case "setup":
                from kcorner.ui.menus.setup import SetupScreen

                page = SetupScreen()
            case "friends":
                from kcorner.ui.friends.lobby import HostSetupScreen

                page = HostSetupScreen()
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

"""The app, which decides which screen follows which. Each is imported when it is first wanted."""

from typing import Any, TypeAlias

from textual.driver import Driver

from kcorner.background import in_thread
from kcorner.host.hosting import Host
from kcorner.record import Record
from kcorner.saves import BadFile, GameFile
from kcorner.session import Session
from kcorner.ui.keeping import Keeper, open_session
from kcorner.ui.preferences import Preferences
from kcorner.ui.widgets import messages as asks
from kcorner.ui.widgets.base_app import BaseApp, start_work
from kcorner.ui.widgets.dialogs import ask, when_read
from kcorner.ui.widgets.page import Page

Opening: TypeAlias = Session | tuple[Record, int] | BadFile | None
"""A game to play, a hand to replay, a file to recover, or else the home screen."""


class KcornerApp(BaseApp):
    TITLE = "kcorner"
    CSS_PATH = "kcorner.tcss"

    def __init__(
        self, opening: Opening, preferences: Preferences, driver_class: type[Driver] | None = None
    ) -> None:
        super().__init__(preferences, driver_class)
        self.keeper = Keeper(self, self.sit_down)
        self._opening = opening
        self._status = 0

    @property
    def pages(self) -> list[Page[Any]]:
        return [screen for screen in self.screen_stack if isinstance(screen, Page)]

    def on_mount(self) -> None:
        opening, self._opening = self._opening, None
        if self.leaving:
            self.exit(self._status)
        elif isinstance(opening, Session):
            self.sit_down(opening)
        elif isinstance(opening, BadFile):
            self.keeper.offer_recovery(opening, declined=lambda: self.leave(1))
        elif opening:
            self.on_show_replay(asks.ShowReplay(*opening))
            self._warn_of(opening[0])
        else:
            self.on_go_home()
        if self.preferences.problems:
            ask(self, "Settings", self.preferences.problems)

    def change_settings(self, **changes: Any) -> str:
        problem = super().change_settings(**changes)
        if self.keeper.host:
            self.keeper.host.pace = self.preferences.settings.pace
        return problem

    def leave(self, status: int) -> None:
        self.leaving = True
        self.exit(status)

    def leave_from_signal(self, status: int) -> None:
        self.leaving, self._status = True, status
        self.call_from_signal(lambda: self.exit(status))

    async def action_quit(self) -> None:
        self.keeper.when_safe(lambda: self.leave(0))

    def sit_down(self, session: Session, notice: str = "") -> None:
        from kcorner.ui.games import screens_for

        def sit() -> None:
            host = self.keeper.start(session)
            record = session.record
            table = screens_for(record.game).table(host.seats(record.humans), self.preferences)
            table.notice = notice
            self._start_over(table)
            self._warn_of(record)

        self.keeper.when_safe(sit)

    def _warn_of(self, record: Record) -> None:
        if record.warnings:
            ask(self, "About this game's file", record.warnings)

    def _start_over(self, page: Page[Any]) -> None:
        while self.pages:
            self.pop_screen()
        self.push_screen(page)

    def on_go_home(self) -> None:
        from kcorner.ui.menus.home import HomeScreen

        def go() -> None:
            self.keeper.close()
            self._start_over(HomeScreen())

        self.keeper.when_safe(go)

    def on_go_back(self) -> None:
        if len(self.pages) > 1:
            self.screen.dismiss(None)
        else:
            self.on_go_home()

    def on_play(self, asked: asks.Play) -> None:
        self.sit_down(Session(asked.record, GameFile.create(asked.record)), asked.notice)

    async def on_resume(self, asked: asks.Resume) -> None:
        def opened(found: Session | BadFile) -> None:
            if isinstance(found, BadFile):
                self.keeper.offer_recovery(found)
            else:
                self.sit_down(found)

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
        host = Host(Session(lesson.record, seed=0), self.preferences.settings.pace, lesson)
        running = start_work(self, host.run)
        table = screens.table(host.seats(lesson.record.humans), self.preferences)
        self.push_screen(table, lambda _: running.cancel())

    def on_open(self, asked: asks.Open) -> None:
        page: Page[None]
        match asked.page:
            case "setup":
                from kcorner.ui.menus.setup import SetupScreen

                page = SetupScreen()
            case "settings":
                from kcorner.ui.menus.settings import SettingsScreen

                page = SettingsScreen()
            case "history":
                from kcorner.ui.history.browser import HistoryScreen

                page = HistoryScreen()
            case "statistics":
                from kcorner.ui.history.stats import StatsScreen

                page = StatsScreen()
        if asked.in_place:
            self.pop_screen()
        self.push_screen(page)

    def on_show_help(self) -> None:
        from kcorner.ui.menus.help import HelpScreen

        subjects = (page.subject() for page in reversed(self.pages))
        self.push_screen(HelpScreen(self.pages[-1], next(filter(None, subjects), None)))

    def on_show_sheet(self, asked: asks.ShowSheet) -> None:
        from kcorner.ui.history.sheet import SheetScreen

        self.push_screen(SheetScreen(asked.record, asked.filed, asked.in_play))

    def on_show_replay(self, asked: asks.ShowReplay) -> None:
        """From a coach that a replay opened, it is that replay again."""
        from kcorner.ui.review.replay import ReplayScreen

        below = self.pages[-2] if len(self.pages) > 1 else None
        if isinstance(below, ReplayScreen) and below.record is asked.record:
            replay = below
            self.pop_screen()
        else:
            replay = ReplayScreen(asked.record, asked.index)
            self.push_screen(replay)
        replay.show_marks(asked.marks, replay.at if asked.at is None else asked.at)

    def on_show_coach(self, asked: asks.ShowCoach) -> None:
        from kcorner.ui.review.coach import CoachScreen

        self.push_screen(CoachScreen(asked.record, asked.index, asked.seat))

    def on_export(self, asked: asks.Export) -> None:
        from kcorner.ui.review.export import offer_export

        offer_export(self, asked.record, asked.index)

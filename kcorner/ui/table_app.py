"""The screens that any player can reach from a table, a guest too."""

from typing import Any

from kcorner.ui.widgets import messages as asks
from kcorner.ui.widgets.base_app import BaseApp
from kcorner.ui.widgets.page import Page


class TableApp(BaseApp):
    """It has no way to a file. Whatever else a screen asks of it goes unanswered."""

    TITLE = "kcorner"
    CSS_PATH = "kcorner.tcss"

    @property
    def pages(self) -> list[Page[Any]]:
        return [screen for screen in self.screen_stack if isinstance(screen, Page)]

    def leave(self, status: int) -> None:
        self.leaving = True
        self.exit(status)

    def start_over(self, page: Page[Any]) -> None:
        while self.pages:
            self.pop_screen()
        self.push_screen(page)

    def stay(self) -> None:
        """Go back to the page that was open before a question, or else to the home screen."""
        if not self.pages:
            self.post_message(asks.GoHome())

    def on_go_back(self) -> None:
        if len(self.pages) > 1:
            self.screen.dismiss(None)
        else:
            self.post_message(asks.GoHome())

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

    def on_open(self, asked: asks.Open) -> None:
        if asked.page == "settings":
            from kcorner.ui.menus.settings import SettingsScreen

            self.push_screen(SettingsScreen())

"""The screens that any player can reach from a table, a guest too."""

from typing import Any

from textual.widget import AwaitMount

from kcorner.ui.widgets import messages as asks
from kcorner.ui.widgets.base_app import BaseApp
from kcorner.ui.widgets.page import Page


class TableApp(BaseApp):
    """The base of the player's app and a guest's. It opens only screens that touch no file.

    A message that it has no handler for goes unanswered.
    """

    TITLE = "kcorner"
    CSS_PATH = "kcorner.tcss"

    @property
    def pages(self) -> list[Page[Any]]:
        """The open pages and boxes, with the top one last."""
        return [screen for screen in self.screen_stack if isinstance(screen, Page)]

    def leave(self, status: int) -> None:
        """Exit with that status, taking no more keys."""
        self.leaving = True
        self.exit(status)

    def start_over(self, page: Page[Any]) -> AwaitMount:
        """Close every page, and show this one."""
        while self.pages:
            self.pop_screen()
        return self.push_screen(page)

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
        """Show the top page's help, with the rules of the nearest page that is about a game."""
        from kcorner.ui.menus.help import HelpScreen

        subjects = (page.subject() for page in reversed(self.pages))
        game = next((subject for subject in subjects if subject), None)
        self.push_screen(HelpScreen(self.pages[-1], game))

    def on_show_people(self) -> None:
        if self.companion:
            self.companion.show_people()

    async def on_go_to_lobby(self, asked: asks.GoToLobby) -> None:
        if companion := self.companion:
            await self.attempt(lambda: companion.go_to_lobby(asked.for_a_rematch))

    def on_show_sheet(self, asked: asks.ShowSheet) -> None:
        from kcorner.ui.history.sheet import SheetScreen

        self.push_screen(SheetScreen(asked.record, asked.filed, asked.in_play))

    def on_show_replay(self, asked: asks.ShowReplay) -> None:
        """Open a replay, or go back to the one that opened the coach that is asking."""
        from kcorner.ui.review.replay import ReplayScreen

        below = self.pages[-2] if len(self.pages) > 1 else None
        if isinstance(below, ReplayScreen) and below.record is asked.record:
            replay = below
            self.pop_screen()
        else:
            replay = ReplayScreen(asked.record, asked.index)
            self.push_screen(replay)
        position = replay.moves_made if asked.at is None else asked.at
        replay.show_marks(asked.marks, position)

    def on_show_coach(self, asked: asks.ShowCoach) -> None:
        from kcorner.ui.review.coach import CoachScreen

        self.push_screen(CoachScreen(asked.record, asked.index, asked.seat))

    def on_show_verdict(self, asked: asks.ShowVerdict) -> None:
        from kcorner.ui.review.verdict import VerdictScreen

        self.push_screen(VerdictScreen(asked.record, asked.seat))

    def on_open(self, asked: asks.Open) -> None:
        if asked.page == "settings":
            from kcorner.ui.menus.settings import SettingsScreen

            self.push_screen(SettingsScreen())

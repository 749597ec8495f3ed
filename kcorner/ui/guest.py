"""A guest's app: the club's lobby and games, and nothing else of the host's."""

from functools import partial

from kcorner.clubs.visit import Visit
from kcorner.ui.draw.look import Abilities
from kcorner.ui.friends.following import Follower
from kcorner.ui.friends.lobby import LobbyScreen
from kcorner.ui.preferences import GuestSettings, Preferences
from kcorner.ui.table_app import TableApp
from kcorner.ui.terminal.remote import RemoteDriver, RemoteTerminal
from kcorner.ui.widgets.base_app import Rights, start_work


class GuestApp(TableApp):
    """The app that runs in the host's process for one guest, drawing on their terminal.

    It has no handler for the messages that lead to the host's own screens and files. `RIGHTS`
    keeps the screens from offering them. What a guest may do in the club is for `Visit` to say.
    """

    RIGHTS = Rights(
        uses_files=False,
        sets_pace=False,
        animates=False,  # The host would draw every guest's frames.
        has_home=False,
        denied_actions=(
            "any.suspend",
            "table.guide",
            "sheet.export",
            "replay.export",
            "replay.practise",
            "coach.practise",
            "verdict.retry",
        ),
    )
    SHARE_OF_TIME = 0.2

    def __init__(self, visit: Visit, abilities: Abilities, terminal: RemoteTerminal) -> None:
        self.terminal = terminal
        self._visit = visit
        guest = GuestSettings(visit.settings, visit.store_settings)
        super().__init__(Preferences(abilities, guest=guest), RemoteDriver)

    def on_mount(self) -> None:
        follower = Follower(self, self._visit, partial(LobbyScreen, self._visit))
        start_work(self, follower.follow)

    def action_suspend_process(self) -> None:
        """Do nothing: Ctrl+Z would suspend the host's whole process."""

    async def action_quit(self) -> None:
        self.leave(0)

    def on_go_home(self) -> None:
        self.leave(0)

    def on_play(self) -> None:
        self.page.refuse("that would make a file on the host's computer")

    on_export = on_play

"""A guest's app: the table, the help, finished hands, and settings that are never saved."""

from kcorner.clubs.visit import Visit
from kcorner.ui.draw.look import Abilities
from kcorner.ui.friends.arrival import ArrivalScreen, show_people
from kcorner.ui.friends.following import follow_room
from kcorner.ui.preferences import Preferences
from kcorner.ui.table_app import TableApp
from kcorner.ui.terminal.remote import RemoteDriver, RemoteTerminal
from kcorner.ui.widgets.base_app import start_work


class GuestApp(TableApp):
    """The app that runs in the host's process for one guest, drawing on their terminal."""

    IS_GUEST = True
    SHARE_OF_TIME = 0.2

    def __init__(self, visit: Visit, abilities: Abilities, terminal: RemoteTerminal) -> None:
        self.terminal = terminal
        self._visit = visit
        super().__init__(Preferences(abilities, unsaved=visit.settings), RemoteDriver)

    def on_mount(self) -> None:
        start_work(self, self._follow)

    async def _follow(self) -> None:
        await follow_room(self, self._visit, lambda: ArrivalScreen(self._visit), self.start_over)

    def action_suspend_process(self) -> None:
        """Do nothing: Ctrl+Z would suspend the host's whole process."""

    async def action_quit(self) -> None:
        self.leave(0)

    def on_go_home(self) -> None:
        self.leave(0)

    def on_show_people(self) -> None:
        show_people(self, self._visit)

    def on_play(self) -> None:
        self.page.refuse("that would make a file on the host's computer")

    on_export = on_play

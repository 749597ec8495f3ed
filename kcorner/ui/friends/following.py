"""Keeping an app in step with its room: the right page, and the news over any other."""

from collections.abc import Callable

from textual.timer import Timer

from kcorner.clubs.visit import Visit
from kcorner.core.errors import Illegal
from kcorner.live import Seat
from kcorner.live.seat import LONGEST_CHAT_LINE
from kcorner.ui.draw.canvas import Canvas, wrap
from kcorner.ui.draw.rows import pad
from kcorner.ui.friends.lobby import LobbyScreen
from kcorner.ui.friends.people import show_people
from kcorner.ui.games import screens_for
from kcorner.ui.table.screen import TableScreen
from kcorner.ui.table_app import TableApp
from kcorner.ui.widgets.base_app import start_work
from kcorner.ui.widgets.prompt import Prompt

_CHAT_SECONDS = 10  # For which a line of chat lies over the top of the screen.
_MOST_CHAT_ROWS = 4
_TITLE_NOTE_WIDTH = 22  # The right of a table's title bar, which says whose turn it is.
_WARNING = "Are you there? Press any key, or a bot will play for you."


class Follower:
    """The app's `Companion` at a hosted table.

    It moves the visitor between the lobby and each game. On any other screen it shows them the
    chat, and tells them of their turn.
    """

    def __init__(self, app: TableApp, visit: Visit, make_lobby: Callable[[], LobbyScreen]) -> None:
        self._app = app
        self._visit = visit
        self._make_lobby = make_lobby
        self._place: object = None  # The visit's, for which a page was last opened.
        self._own_seat: Seat | None = None
        self._is_asked = False
        self._was_warned = False
        self._last_remark = max((remark.number for remark in visit.remarks), default=-1)
        self._fresh_chat: list[str] = []
        self._chat_timer: Timer | None = None

    async def follow(self, after_each_change: Callable[[], None] = lambda: None) -> None:
        """Watch the room for ever."""
        self._app.companion = self
        try:
            await self._show_page()
            async for _ in self._visit.changes():
                if self._visit.place != self._place:
                    async with self._visit.taking_turn():
                        await self._show_page()
                self._take_in_news()
                after_each_change()
        finally:
            if self._app.companion is self:
                self._app.companion = None

    async def _show_page(self) -> None:
        self._place = self._visit.place
        await (self._show_table() if self._place else self._show_lobby())

    async def _show_lobby(self) -> None:
        self._own_seat = None
        self._is_asked = False
        await self._app.start_over(self._make_lobby())

    async def _show_table(self) -> None:
        seats = self._visit.seats()
        game = seats[None].latest.record.game
        self._own_seat = next((seat for number, seat in seats.items() if number is not None), None)
        self._is_asked = False
        await self._app.start_over(screens_for(game).table(seats, self._app.preferences))
        start_work(self._app, self._watch_for_turns)

    async def _watch_for_turns(self) -> None:
        """Ring for a turn that comes while the table is covered. A table in sight rings itself."""
        seat = self._own_seat
        if seat is None:
            return
        async for update in seat.watch():
            if seat is not self._own_seat:
                return
            is_asked = update.to_act == update.view.seat and not update.stand_in
            if is_asked != self._is_asked:
                self._is_asked = is_asked
                if not self._table_is_on_top:
                    self._app.work_waiting.set()
                    if is_asked:
                        self._app.ring_for_turn(update.serial)

    @property
    def _table_is_on_top(self) -> bool:
        return isinstance(self._app.screen, TableScreen)

    @property
    def _table_shows(self) -> bool:
        """Whether the table's own title bar can be seen, as it can round a box."""
        return isinstance(self._app.screens_in_sight()[0], TableScreen)

    def _take_in_news(self) -> None:
        app = self._app
        visit = self._visit
        if visit.is_warned != self._was_warned:
            self._was_warned = visit.is_warned
            app.work_waiting.set()
            if visit.is_warned and app.preferences.settings.bell:
                app.bell()
        fresh = [remark for remark in visit.remarks if remark.number > self._last_remark]
        if not fresh:
            return
        self._last_remark = fresh[-1].number
        if isinstance(app.screen, LobbyScreen):  # It has a panel for them.
            return
        app.work_waiting.set()
        if lines := [remark.text for remark in fresh if remark.is_chat and not remark.is_own]:
            self._fresh_chat = [*self._fresh_chat, *lines][-_MOST_CHAT_ROWS:]
            if self._chat_timer:
                self._chat_timer.stop()
            self._chat_timer = app.set_timer(_CHAT_SECONDS, self._drop_chat)

    def _drop_chat(self) -> None:
        self._fresh_chat = []
        self._app.work_waiting.set()

    # What the app asks of its companion

    def paint(self, frame: Canvas) -> None:
        """Paint any news over the top of the frame."""
        look = self._app.look
        at_table = self._table_shows
        chat_top = 1
        if self._visit.is_warned:
            frame.text(0, 0, pad(f" {_WARNING}", frame.width), look.alarm)
        elif not at_table and (note := self._note_on_turn()):
            frame.text(frame.width - len(note) - 2, 0, f" {note} ", look.alarm)
        else:
            chat_top = 0
        if not self._fresh_chat or isinstance(self._app.screen, LobbyScreen):
            return
        if not at_table:
            rows = [row for line in self._fresh_chat for row in wrap(line, frame.width - 2)]
            for y, row in enumerate(rows[-_MOST_CHAT_ROWS:], chat_top):
                frame.text(0, y, pad(f" {row}", frame.width), look.cursor)
        elif chat_top == 0:  # It mustn't cover the cards, and the log has the whole line.
            latest = pad(f" {self._fresh_chat[-1]}", frame.width - _TITLE_NOTE_WIDTH)
            frame.text(0, 0, latest, look.cursor)

    def _note_on_turn(self) -> str:
        """Return what a visitor who can't see the table should know of it, for the title bar."""
        if self._visit.has_stand_in:
            return "A bot plays for you; any key stops it"
        if not (self._is_asked and self._own_seat):
            return ""
        friends = self._own_seat.latest.friends
        return "Answer soon, or you pass" if friends and friends.seconds_to_answer else "Your move"

    def takes_input(self) -> bool:
        """Note a key or a click. One that ends a stand-in or a warning must do nothing else."""
        return self._visit.note_activity()

    def open_chat(self) -> None:
        if not self._visit.name:
            raise Illegal("only those who have given a name can chat")
        if not isinstance(self._app.screen, Prompt):
            lines = ["It goes to everybody."]
            self._app.push_screen(Prompt("Chat", lines, "", self._visit.say, LONGEST_CHAT_LINE))

    def show_people(self) -> None:
        def open_lobby() -> None:
            self._app.push_screen(self._make_lobby())

        show_people(self._app, self._visit, open_lobby if self._visit.is_host else None)

    def go_to_lobby(self, for_a_rematch: bool) -> None:
        self._visit.leave_results(for_a_rematch)

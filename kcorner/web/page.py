"""One guest's page: following the room, drawing each frame, and deciding which taps count."""

import asyncio
from collections.abc import AsyncIterator, Callable, Hashable
from functools import partial

from kcorner.clubs.visit import Visit
from kcorner.controls.slip_guard import SlipGuard
from kcorner.web.actions import EVERYWHERE, Action, Actions
from kcorner.web.kings import KingsTable
from kcorner.web.liverpool import LiverpoolTable
from kcorner.web.lobby import Lobby
from kcorner.web.markup import TEMPLATES
from kcorner.web.menus import Chat, Menu
from kcorner.web.messages import Tap
from kcorner.web.screen import Screen, Shell, Start
from kcorner.web.table import Table

REST_SECONDS = 0.7
"""How long no final action is offered where one has just been made, or on a new screen."""
_TABLES: dict[str, type[Table]] = {"kings": KingsTable, "liverpool": LiverpoolTable}
_LONGEST_BOOKMARK = 6  # Steps.


class Page:
    """What one guest sees in a browser. It knows no socket. `leave` ends the connection."""

    def __init__(self, visit: Visit, start: Start, leave: Callable[[], object]) -> None:
        self._visit = visit
        self._shell = Shell(visit, start, leave)
        self._place: object = ()  # The visit's, for which a screen was last made.
        self._actions = Actions()
        self._guard = SlipGuard(doubled=REST_SECONDS)
        self._drawing = asyncio.Lock()
        self._resting = ""
        self._rest: asyncio.Task[None] | None = None
        # Each screen, and each new question on it, has the next number.
        self._drawn: tuple[Screen, Hashable] | None = None
        self._question = 0
        self._first_question_of_screen = 0
        self._last_question_tapped = 0

    async def open_at(self, bookmark: str) -> None:
        """Start following the room, and go back to where a bookmark says, as far as that exists."""
        self._shell.start(self._follow_room)
        for step in bookmark.split()[:_LONGEST_BOOKMARK]:
            await self._draw()
            target, _, text = step.partition("=")
            action = self._actions.by_id.get(target)
            if not (action and action.only_looks):
                break
            await self._run(target, action, text)
        self._shell.notice = ""

    async def _follow_room(self) -> None:
        async for _ in self._visit.changes():
            self._shell.redraw()

    # Drawing

    async def frames(self) -> AsyncIterator[str]:
        """Yield the page's HTML, now and whenever it changes. A slow reader skips to the newest."""
        last = ""
        while True:
            self._shell.stale.clear()
            frame = await self._draw()
            if frame != last:
                last = frame
                yield frame
            await self._shell.stale.wait()

    async def _draw(self) -> str:
        shell = self._shell
        async with self._drawing:
            self._go_to_place()
            await shell.place.catch_up()
        screen = shell.top
        if isinstance(screen, Chat):
            shell.mark_chat_read()
        self._number_question(screen)
        self._actions = Actions(self._resting)
        return TEMPLATES.get_template(f"{screen.NAME}.html").render(
            screen=screen,
            shell=shell,
            visit=self._visit,
            on=self._actions,
            question=self._question,
            bookmark=self._bookmark(),
            open_menu=lambda: shell.open(Menu(shell)),
            open_chat=lambda: shell.open(Chat(shell)),
        )

    def _go_to_place(self) -> None:
        """Move between the lobby and each game, when the visit does."""
        shell = self._shell
        if self._visit.place == self._place:
            return
        if self._place != ():
            shell.place.leave()
        self._place = self._visit.place
        shell.notice = ""
        shell.mark_chat_read()
        if not all(sheet.LASTS for sheet in shell.sheets):
            shell.close_all()
        if self._place is None:
            shell.place = Lobby(shell)
        else:
            seats = self._visit.seats()
            shell.place = _TABLES[seats[None].latest.record.game.KEY](shell, seats)

    def _number_question(self, screen: Screen) -> None:
        if self._drawn == (screen, screen.question):
            return
        self._question += 1
        if not self._drawn or self._drawn[0] is not screen:
            self._first_question_of_screen = self._question
            self._begin_rest(EVERYWHERE)
        self._drawn = screen, screen.question

    def _bookmark(self) -> str:
        steps = [step for sheet in self._shell.sheets for step in (sheet.opened_by, sheet.bookmark)]
        return " ".join(filter(None, steps))

    # Taps

    async def take(self, tap: Tap) -> None:
        """Do what a tap asks, unless it is late or doubled, or asks for what isn't on the page."""
        shell = self._shell
        if self._visit.note_activity():  # It ended a warning or a stand-in, and does no more.
            self._drawn = None  # The page shifts, so its next frame counts as a new screen.
            shell.redraw()
        if shell.stale.is_set():  # Two taps that arrive together must not both meet the old frame.
            await self._draw()
        action = self._actions.by_id.get(tap.target)
        if action is None or self._is_slip(tap, action):
            return
        shell.notice = ""
        self._resting = ""
        if action.is_final:
            self._guard.spend()
            self._begin_rest(action.place)
        if not tap.source:
            await self._run(tap.target, action, tap.text)
        elif (source := self._actions.by_id.get(tap.source)) and isinstance(shell.top, Table):
            await shell.attempt(partial(shell.top.drop, source.spot, action.spot))

    def _is_slip(self, tap: Tap, action: Action) -> bool:
        if tap.question < self._first_question_of_screen:
            return True
        if action.is_final and tap.question != self._question:
            return True
        if action.stamp and tap.text != action.stamp:
            return True
        if tap.question != self._last_question_tapped:
            self._last_question_tapped = tap.question
            self._guard.note_question(tap.asked_at / 1000)
        self._guard.note(action.place or tap.target, tap.at / 1000)
        return action.is_final and self._guard.is_stray(final=True)

    async def _run(self, target: str, action: Action, text: str) -> None:
        sheets = self._shell.sheets
        depth = len(sheets)
        await self._shell.attempt(partial(action.run, text) if action.takes_text else action.run)
        if len(sheets) > depth:
            sheets[-1].opened_by = target

    def _begin_rest(self, place: str) -> None:
        async def end_rest() -> None:
            await asyncio.sleep(REST_SECONDS)
            self._resting = ""

        if self._rest:
            self._rest.cancel()
        self._resting = place
        self._rest = self._shell.start(end_rest)

"""A screen of the page, and what all of one guest's screens share."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Hashable
from inspect import isawaitable
from typing import ClassVar

from kcorner.clubs.visit import Visit
from kcorner.core.errors import GameError
from kcorner.core.record import Record
from kcorner.core.text import as_sentence
from kcorner.live.seat import Remark
from kcorner.presentation.people import Choices
from kcorner.storage.settings.values import guest_settings
from kcorner.web.actions import Button

Start = Callable[[Coroutine[object, None, None]], asyncio.Task[None]]
"""Starts a task that lasts no longer than the connection."""


class Screen:
    """What fills the page. Its template gets it as `screen`, and the frame's `Actions` as `on`."""

    NAME: ClassVar[str]
    """The name of its template."""
    LASTS: ClassVar[bool] = True
    """Whether it stays open when the guest goes from the lobby to a game, or back."""

    title = ""
    detail = ""
    """A line under the title."""
    opened_by = ""
    """The id of the element that opened it, for a bookmark."""

    def __init__(self, shell: "Shell") -> None:
        self.shell = shell
        self._work: asyncio.Task[None] | None = None

    def start(self, work: Callable[[], Awaitable[object]]) -> None:
        """Do something slow, in place of whatever it was doing, until the screen is left."""
        if self._work:
            self._work.cancel()
        self._work = self.shell.start(work)

    def leave(self) -> None:
        """Stop any work of its own."""
        if self._work:
            self._work.cancel()

    @property
    def shown(self) -> "Screen":
        """The screen to draw for this one, which for a table may be its summary."""
        return self

    @property
    def question(self) -> Hashable:
        """What its final actions answer. A tap that was meant for another value doesn't count."""
        return None

    @property
    def bookmark(self) -> str:
        """The step that brings a freshly opened one to where this one is, such as "move=4"."""
        return ""

    def buttons(self) -> list[Button]:
        """Return the buttons at the foot of the page."""
        return []


class Place(Screen):
    """The screen under all the others: the lobby, or a game's table."""

    @property
    def subject(self) -> Record | None:
        """The game whose rules apply."""
        return self.shell.visit.set_up

    @property
    def is_asked(self) -> bool:
        """Whether the table is waiting for this guest."""
        return False

    async def catch_up(self) -> None:
        """Take in whatever has changed, just before a frame is drawn."""

    def menu(self) -> Choices:
        """Return its own ways to look at more, by their labels."""
        return {}

    def options(self) -> Choices:
        """Return what else the menu can do here, by their labels."""
        return {}


class Shell:
    """One guest's open screens, settings and notice, and the way to have them drawn again."""

    place: Place

    def __init__(self, visit: Visit, start: Start, leave: Callable[[], object]) -> None:
        self.visit = visit
        self._start = start
        self.leave = leave
        self.settings = guest_settings(visit.settings)
        self.sheets: list[Screen] = []
        """The screens that are open over the place, with the top one last."""
        self.notice = ""
        """A sentence that shows until the next tap."""
        self.refused = False
        """Whether the notice says why something was not done."""
        self.stale = asyncio.Event()
        self.lines_sent = 0
        self._last_remark_read = -1
        self.mark_chat_read()

    @property
    def top(self) -> Screen:
        return self.sheets[-1] if self.sheets else self.place.shown

    def open(self, sheet: Screen) -> None:
        self.sheets.append(sheet)

    def go_back(self) -> None:
        if self.sheets:
            self.sheets.pop().leave()

    def close_all(self) -> None:
        while self.sheets:
            self.go_back()

    def tell(self, words: str, refused: bool = False) -> None:
        self.notice = as_sentence(words) if words else ""
        self.refused = refused

    def redraw(self) -> None:
        self.stale.set()

    async def attempt(self, work: Callable[[], object]) -> None:
        """Do something that may be async, show why if it is refused, and draw the page again."""
        try:
            result = work()
            if isawaitable(result):
                await result
        except GameError as error:
            self.tell(str(error), refused=True)
        self.redraw()

    def start(self, work: Callable[[], Awaitable[object]]) -> asyncio.Task[None]:
        """Do as `attempt` does, in the background."""
        return self._start(self.attempt(work))

    def change_setting(self, key: str, value: object) -> None:
        self.settings = guest_settings({**vars(self.settings), key: value})
        self.visit.store_settings({key: value})

    # Chat

    def say(self, text: str) -> None:
        if refusal := self.visit.say(text):
            self.tell(refusal, refused=True)
        else:
            self.lines_sent += 1
            self.mark_chat_read()

    @property
    def unread_chat(self) -> list[Remark]:
        return [
            remark
            for remark in self.visit.remarks
            if remark.number > self._last_remark_read and remark.is_chat and not remark.is_own
        ]

    def mark_chat_read(self) -> None:
        self._last_remark_read = max((each.number for each in self.visit.remarks), default=-1)

"""Boxes over another screen: a question with a few answers, a line to type, and a wait."""

import asyncio
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeVar

from rich.console import RenderableType
from textual import events, on
from textual.color import TRANSPARENT
from textual.geometry import Size
from textual.renderables.background_screen import BackgroundScreen
from textual.screen import ModalScreen
from textual.widget import Widget

from kcorner.ui.draw.canvas import Canvas
from kcorner.ui.draw.chrome import pane
from kcorner.ui.draw.rows import Row, pad, paint_rows, prose
from kcorner.ui.widgets.base_app import BaseApp, bindings, start_work
from kcorner.ui.widgets.menu import Menu, marked
from kcorner.ui.widgets.page import FooterKey, Page, ResultT
from kcorner.ui.widgets.pane import Pane

_Answer = TypeVar("_Answer")
_UNNOTICED = 0.25  # Seconds.


class Box(Page[ResultT | None], ModalScreen[ResultT | None], inherit_bindings=False):
    """Its result is None if the player backs out."""

    BINDINGS = bindings("any.confirm any.help any.back")
    BLANK = False

    def __init__(self, title: str, lines: Sequence[str], answer: Widget, rows: int) -> None:
        super().__init__()
        self.heading = title
        self.lines = lines
        self._answer = answer
        self._answer_rows = rows
        self._window = Size(0, 0)
        self.set_class(not lines, "-bare")

    @property
    def _below(self) -> Page[Any] | None:
        """The page that shows round this box. Only the top box shows one."""
        below = self.app.screen_stack[-2] if self.is_active else None
        return below if isinstance(below, Page) else None

    def fit_window(self, window: Size) -> None:
        super().fit_window(window)
        self._window = window

    def redraw(self) -> None:
        """A key only changes the box, but anything else may have changed the page below too."""
        super().redraw()
        if below := self._below:
            below.redraw()

    @on(events.ScreenResume)
    def _keep_below_up_to_date(self) -> None:
        if below := self._below:
            start_work(self, below.watch_from_behind)

    def render(self) -> RenderableType:
        """Show the page below, undimmed, wherever the box's own panes don't cover it."""
        below = self._below
        return BackgroundScreen(below, TRANSPARENT) if below else super().render()

    def compose_top(self) -> Iterable[Widget]:
        yield Pane(self.paint_box, self._answer, id="box", height=self._box_height)

    def footer(self) -> list[FooterKey]:
        return [("any.confirm", "confirm"), ("any.back", "back")]

    def paint_status(self, canvas: Canvas) -> None:
        """A notice goes in the box, and the status of the screen below no longer holds."""

    def paint_box(self, canvas: Canvas) -> None:
        inside = pane(canvas, self.look, canvas.area, self.heading, focused=True).inset(2, 1)
        paint_rows(canvas, inside._replace(h=inside.h - self._answer_rows), self._words(inside.w))

    def action_back(self) -> None:
        self.dismiss(None)

    def _words(self, width: int) -> list[Row]:
        notice = ["", self.notice] if self.notice and self.lines else []
        look = self.look
        return prose(look, self.lines, width, look.text) + prose(look, notice, width, look.bad)

    def _box_height(self, room: Size) -> int:
        words = len(self._words(min(64, self._window.width - 4) - 6))
        return min(self._window.height - 2, (words and words + 1) + self._answer_rows + 4)


class Dialog(Box[ResultT]):
    QUESTION = True

    def __init__(self, title: str, lines: Sequence[str], choices: Mapping[str, ResultT]) -> None:
        self._choices, self._menu = choices, Menu(self._menu_rows)
        super().__init__(title, lines, self._menu, len(choices))

    def footer(self) -> list[FooterKey]:
        return [("any.up any.down", "choose" if len(self._choices) > 1 else ""), *super().footer()]

    def action_confirm(self) -> None:
        self.dismiss(list(self._choices.values())[self._menu.cursor])

    def _menu_rows(self, cursor: int, width: int) -> list[Row]:
        look = self.look
        return [
            [(pad(marked(label, at == cursor), width), look.cursor if at == cursor else look.text)]
            for at, label in enumerate(self._choices)
        ]


def ask(
    app: BaseApp,
    title: str,
    lines: Sequence[str],
    choices: Mapping[str, Callable[[], object]] | None = None,
    declined: Callable[[], object] = lambda: None,
) -> None:
    """Open a dialog, and do what is chosen once it has closed."""
    dialog = Dialog(title, lines, choices or {"OK": declined})
    app.push_screen(dialog, lambda chosen: app.attempt(chosen or declined))


class _Wait(Box[bool]):
    def __init__(self, work: asyncio.Future[_Answer]) -> None:
        super().__init__(
            "Opening", ["This file takes a while to read…"], Widget(classes="-nothing"), 0
        )
        self._work = work

    def footer(self) -> list[FooterKey]:
        return [("any.back", "cancel")]

    def on_screen_resume(self) -> None:
        start_work(self, self._close_when_done)

    async def _close_when_done(self) -> None:
        await asyncio.wait([self._work])
        self.dismiss(True)


async def when_read(
    app: BaseApp, work: asyncio.Future[_Answer], then: Callable[[_Answer], object]
) -> None:
    """Keys wait for quick work. Slow work gets a box, in which Esc and quitting still work."""
    await asyncio.wait([work], timeout=_UNNOTICED)
    if work.done():
        await app.attempt(lambda: then(work.result()))
    else:
        app.push_screen(_Wait(work), lambda done: app.attempt(lambda: done and then(work.result())))

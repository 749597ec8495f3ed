"""Boxes over another screen: their base class, a question with a few answers, and a wait."""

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
from kcorner.ui.draw.chrome import paint_frame
from kcorner.ui.draw.rows import Row, pad, paint_rows, prose
from kcorner.ui.widgets.base_app import BaseApp, start_work
from kcorner.ui.widgets.bindings import bindings
from kcorner.ui.widgets.menu import Menu, marked
from kcorner.ui.widgets.page import FooterKey, Page, ResultT
from kcorner.ui.widgets.pane import Pane

_Answer = TypeVar("_Answer")
_WAIT_BEFORE_BOX = 0.25  # Seconds for which work may hold up the keys before a box says so.

# A box's measures, in cells. The first two must agree with `#box` in kcorner.tcss.
_WIDEST = 64
_SIDE_MARGINS = 4
_FRAME_COLUMNS = 6  # The border and the padding inside it, on both sides.
_FRAME_ROWS = 4


class Box(Page[ResultT | None], ModalScreen[ResultT | None], inherit_bindings=False):
    """A titled box over a page, with some lines of text and a widget for the answer.

    That widget is `rows` high. The box's result is None if the player backs out.
    """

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
        """Redraw the page below too. A key changes only the box, but anything else may not."""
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
        """Leave it blank. A notice goes in the box, and the status below no longer holds."""

    def paint_box(self, canvas: Canvas) -> None:
        inside = paint_frame(canvas, self.look, canvas.area, self.heading, focused=True).inset(2, 1)
        above_answer = inside._replace(h=inside.h - self._answer_rows)
        paint_rows(canvas, above_answer, self.wrap_text(inside.w))

    def action_back(self) -> None:
        self.dismiss(None)

    def wrap_text(self, width: int) -> list[Row]:
        """Return the box's lines, and then any notice, wrapped to the width."""
        look = self.look
        rows = prose(look, self.lines, width, look.text)
        if self.notice and self.lines:
            rows += prose(look, ["", self.notice], width, look.bad)
        return rows

    def _box_height(self, _container: Size) -> int:
        width = min(_WIDEST, self._window.width - _SIDE_MARGINS)
        text_rows = len(self.wrap_text(width - _FRAME_COLUMNS))
        gap = 1 if text_rows else 0
        wanted = text_rows + gap + self._answer_rows + _FRAME_ROWS
        return min(wanted, self._window.height - 2)  # The status line and the footer stay.


class Dialog(Box[ResultT]):
    """A question with a menu of answers. `choices` gives the result for each label."""

    QUESTION = True

    def __init__(self, title: str, lines: Sequence[str], choices: Mapping[str, ResultT]) -> None:
        self._choices = choices
        self._menu = Menu(self._menu_rows)
        super().__init__(title, lines, self._menu, len(choices))

    def footer(self) -> list[FooterKey]:
        choose = "choose" if len(self._choices) > 1 else ""
        return [("any.up any.down", choose), *super().footer()]

    @property
    def chosen(self) -> ResultT:
        """The result of the choice under the cursor."""
        return list(self._choices.values())[self._menu.cursor]

    def action_confirm(self) -> None:
        self.dismiss(self.chosen)

    def _menu_rows(self, cursor: int, width: int) -> list[Row]:
        rows = []
        for index, label in enumerate(self._choices):
            here = index == cursor
            ink = self.look.cursor if here else self.look.text
            rows.append([(pad(marked(label, here), width), ink)])
        return rows


def ask(
    app: BaseApp,
    title: str,
    lines: Sequence[str],
    choices: Mapping[str, Callable[[], object]] | None = None,
    declined: Callable[[], object] = lambda: None,
) -> None:
    """Open a dialog, and once it has closed call what was chosen, or else `declined`.

    With no choices, the dialog only has "OK", which counts as declining.
    """
    dialog = Dialog(title, lines, choices or {"OK": declined})
    app.push_screen(dialog, lambda chosen: app.attempt(chosen or declined))


class _Wait(Box[bool]):
    """A box that closes by itself, with the result True, once a file has been read."""

    def __init__(self, work: asyncio.Future[_Answer]) -> None:
        no_answer = Widget(classes="-nothing")
        super().__init__("Opening", ["This file takes a while to read…"], no_answer, 0)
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
    """Call `then` with the result of reading a file, unless the player cancels first.

    Keys wait for quick work. Slow work gets a box, in which Esc and quitting still work.
    """

    async def go_on(finished: bool | None) -> None:
        if finished:
            await app.attempt(lambda: then(work.result()))

    await asyncio.wait([work], timeout=_WAIT_BEFORE_BOX)
    if work.done():
        await go_on(finished=True)
    else:
        app.push_screen(_Wait(work), go_on)

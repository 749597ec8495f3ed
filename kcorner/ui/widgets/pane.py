"""A widget that a painter fills, and that redraws only the rows that have changed."""

from collections.abc import Callable

from textual import events, getters
from textual.geometry import Offset, Region, Size
from textual.strip import Strip
from textual.widget import Widget

from kcorner.ui.draw.canvas import Canvas
from kcorner.ui.draw.look import Look
from kcorner.ui.terminal.styles import strip_of
from kcorner.ui.widgets.base_app import BaseApp, page_of

Painter = Callable[[Canvas], object]


class Group(Widget):
    """A container that its children cover, so that nothing of its own needs drawing."""

    BLANK = True


class Pane(Widget):
    """Give it a painter, or override `paint`. Any children lie on top of what it paints.

    Where a stylesheet can't say how high it should be, `height` does, from its container's size.
    """

    app = getters.app(BaseApp)
    FOCUS_ON_CLICK = False

    def __init__(
        self,
        painter: Painter | None = None,
        *children: Widget,
        id: str | None = None,
        classes: str | None = None,
        height: Callable[[Size], int] | None = None,
    ) -> None:
        super().__init__(*children, id=id, classes=classes)
        self._painter = painter
        self._height = height
        self._last_wanted: tuple[int, Size] | None = None
        self._canvas: Canvas | None = None
        if height:
            self.styles.height = "auto"

    @property
    def look(self) -> Look:
        return self.app.look

    @property
    def is_focused(self) -> bool:
        return self.screen.focused is self

    @property
    def canvas(self) -> Canvas:
        if self._canvas is None or self._canvas.size != self.outer_size:
            self._canvas = self._painted()
        return self._canvas

    @property
    def cursor_screen_offset(self) -> Offset | None:
        spot = self.canvas.cursor
        return None if spot is None else self.region.offset + spot

    def paint(self, canvas: Canvas) -> None:
        if self._painter:
            self._painter(canvas)

    def repaint(self) -> None:
        if self._height:
            self._ask_for_height()
        old = self._canvas
        if old is None:
            return  # It will be painted when Textual first asks for a line.
        if old.size != self.outer_size or not self.display:
            self._canvas = None
            self.refresh()
            return
        new = self._canvas = self._painted()
        if changed := new.rows_unlike(old):
            self.refresh(*(Region(0, y, new.width, 1) for y in changed))

    def watch_has_focus(self, _has_focus: bool) -> None:
        """The painter shows it, so no style needs working out again."""

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return self._height_in(container)

    def render_line(self, y: int) -> Strip:
        return strip_of(self.canvas, y)

    async def on_mouse_down(self, event: events.MouseDown) -> None:
        event.stop()
        x, y = event.screen_offset - self.region.offset
        for rect, work in reversed(self.canvas.buttons):
            if rect.holds(x, y):
                await self.app.attempt(work)
                return

    def _height_in(self, room: Size) -> int:
        return self._height(room) if self._height and not page_of(self).too_small else 0

    def _ask_for_height(self) -> None:
        """Only once for the same height and room, since the layout may be unable to grant it."""
        assert isinstance(self.parent, Widget)
        room = self.parent.outer_size
        height = self._height_in(room)
        if height != self.outer_size.height and (height, room) != self._last_wanted:
            self.refresh(layout=True)
        self._last_wanted = (height, room)

    def _painted(self) -> Canvas:
        width, height = self.outer_size
        canvas = Canvas(width, height, self.look.text, self.look.ascii_only)
        if width and height and (self.id == "too-small" or not page_of(self).too_small):
            self.paint(canvas)
        return canvas

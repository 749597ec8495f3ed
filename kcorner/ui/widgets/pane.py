"""A widget that a painter fills, and that redraws only the rows that have changed."""

from collections.abc import Callable, Hashable, Iterable, Sequence

from textual import events, getters
from textual.geometry import Offset, Region, Size
from textual.strip import Strip
from textual.widget import Widget

from kcorner.ui.draw.canvas import Canvas
from kcorner.ui.draw.look import Look
from kcorner.ui.terminal.styles import strip_of
from kcorner.ui.widgets.base_app import BaseApp, page_of

Painter = Callable[[Canvas], object]
"""Draws on a canvas of any size. It changes no state, and knows no size but the canvas's."""


class _AcyclicStrip(Strip):
    """A strip that is freed as soon as it has been drawn.

    Textual's own keeps itself in its cache of divisions, so only the garbage collector can free
    it. With forty guests, collecting those would stop the table for up to a second at a time.
    """

    __slots__ = ()

    def divide(self, cuts: Iterable[int]) -> Sequence[Strip]:
        cuts = list(cuts)
        return [self] if cuts == [self.cell_length] else super().divide(cuts)


class Group(Widget):
    """A container that its children cover, so that nothing of its own needs drawing."""

    BLANK = True


class Pane(Widget):
    """A widget whose picture comes from a painter, or from a subclass's `paint`.

    Any children lie on top of that picture. Where a stylesheet can't say how high the pane should
    be, pass a `height` function, which is given the size of the pane's container.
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
        self._last_request: tuple[int, Size] | None = None  # A height, and the container's size.
        self._canvas: Canvas | None = None
        if height:
            self.styles.height = "auto"

    @property
    def look(self) -> Look:
        return self.app.look

    @property
    def is_focused(self) -> bool:
        """Whether it has its page's focus. Unlike `has_focus`, this waits for no message."""
        return self.screen.focused is self

    @property
    def is_covered(self) -> bool:
        """Whether the request for a larger window hides it, so that it needs no painting."""
        return page_of(self).too_small

    @property
    def canvas(self) -> Canvas:
        """The latest picture, which is painted now if there is none of the right size."""
        if self._canvas is None or self._canvas.size != self.outer_size:
            self._canvas = self._paint_new_canvas()
        return self._canvas

    @property
    def cursor_screen_offset(self) -> Offset | None:
        """The place on the screen of the selection, if the picture has one."""
        spot = self.canvas.cursor
        return None if spot is None else self.region.offset + spot

    def paint(self, canvas: Canvas) -> None:
        if self._painter:
            self._painter(canvas)

    def repaint(self) -> None:
        """Paint again, and refresh the rows that differ. The page calls this after any change."""
        if self._height:
            self._request_height()
        old = self._canvas
        if old is None:
            return  # It will be painted when Textual first asks for a line.
        if old.size != self.outer_size or not self.display:
            self._canvas = None
            self.refresh()
            return
        new = self._canvas = self._paint_new_canvas()
        if changed := new.rows_unlike(old):
            self.refresh(*(Region(0, y, new.width, 1) for y in changed))

    def watch_has_focus(self, _has_focus: bool) -> None:
        """Skip Textual's restyling, since it is the painter that shows the focus."""

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return self._height_in(container)

    def render_line(self, y: int) -> Strip:
        return strip_of(self.canvas, y)

    def render_lines(self, crop: Region) -> list[Strip]:
        return [_AcyclicStrip(strip, strip.cell_length) for strip in super().render_lines(crop)]

    async def on_mouse_down(self, event: events.MouseDown) -> None:
        """Press the topmost button that the painter put under the pointer."""
        event.stop()
        button = self.canvas.button_at(*(event.screen_offset - self.region.offset))
        if button is None:
            return
        self.app.mouse.drag = page_of(self).take_hold(button, event.screen_offset)
        if button.on_click and not self.app.mouse.drag:
            await self.app.attempt(button.on_click)

    def spot_at(self, cell: Offset) -> Hashable | None:
        """Return the spot on which a drop on that cell of the pane would land, if any."""
        button = self.canvas.button_at(*cell)
        return button.spot if button else None

    def _height_in(self, container: Size) -> int:
        if self._height is None or self.is_covered:
            return 0
        return self._height(container)

    def _request_height(self) -> None:
        """Ask for a layout if the height is wrong, but only once, since it may not be granted."""
        assert isinstance(self.parent, Widget)
        container = self.parent.outer_size
        height = self._height_in(container)
        request = (height, container)
        if height != self.outer_size.height and request != self._last_request:
            self.refresh(layout=True)
        self._last_request = request

    def _paint_new_canvas(self) -> Canvas:
        width, height = self.outer_size
        canvas = Canvas(width, height, self.look.text, self.look.ascii_only)
        if width and height and not self.is_covered:
            self.paint(canvas)
        return canvas


class MeasuredPane(Pane, can_focus=True):
    """A focusable pane that updates its state in `measure`, so that its painter only reads it."""

    def measure(self, size: Size) -> None:
        """Bring the pane's state up to date with the game and with its size.

        This runs before every repaint of a visible pane, and so also after every layout.
        """
        raise NotImplementedError

    def repaint(self) -> None:
        if self.display and self.outer_size.area and not self.is_covered:
            self.measure(self.outer_size)
        super().repaint()

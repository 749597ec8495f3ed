"""The lobby's form: a list of values to change with the arrows or by typing."""

from collections.abc import Callable
from typing import NamedTuple

from textual import events
from textual.widgets import Input

from kcorner.ui.draw.canvas import Canvas, width_of
from kcorner.ui.draw.chrome import paint_frame
from kcorner.ui.draw.rows import Row, pad, paint_rows, prose
from kcorner.ui.widgets.bindings import bindings
from kcorner.ui.widgets.menu import STEP_KEYS, Menu, marked
from kcorner.ui.widgets.pane import Pane
from kcorner.ui.widgets.scrolling import paint_thumb
from kcorner.ui.widgets.text_field import EndField, Typed

_LABEL_WIDTH = 19
_VALUE_WIDTH = 12
_ARROW_WIDTH = 2


class Field(NamedTuple):
    """A row. `about` explains it, `change` takes -1 or 1, and `note` follows the value."""

    label: str
    value: str
    about: str
    change: Callable[[int], object]
    typed: Typed | None = None
    note: str = ""


def _value_text(field: Field, current: bool) -> str:
    """Return a row's value, between arrows if the cursor is on it, padded to its column."""
    text = f"‹ {field.value} › " if current else f"  {field.value}   "
    return text.ljust(_VALUE_WIDTH)


class _FieldList(Menu, inherit_bindings=False, can_focus=False):
    """The rows of a form."""

    def on_click(self, event: events.Click) -> None:
        """Ignore the click, since the form has already acted on the mouse button going down."""
        event.prevent_default()


class Form(Pane, can_focus=True):
    """A framed list of `fields()`, with one text field that lies on the row being typed in.

    The rows are made afresh at each painting, so they follow changes that no key made.
    """

    BINDINGS = bindings(
        f"{STEP_KEYS} any.left any.right",
        up="go('cursor_up')",
        down="go('cursor_down')",
        first="go('first')",
        last="go('last')",
        left="change(-1)",
        right="change(1)",
    )

    def __init__(self, heading: str, fields: Callable[[], list[Field]]) -> None:
        self._heading = heading
        self._fields = fields
        self._list = _FieldList(self._rows)
        self._input = EndField()
        super().__init__(None, self._list, self._input)

    @property
    def cursor(self) -> int:
        return self._list.cursor

    def on_mount(self) -> None:
        if self.field.typed:
            self.call_later(self._prepare_input)

    @property
    def field(self) -> Field:
        fields = self._fields()
        return fields[min(self._list.cursor, len(fields) - 1)]

    def paint(self, canvas: Canvas) -> None:
        paint_frame(canvas, self.look, canvas.area, self._heading)
        paint_thumb(canvas, self._list)

    def paint_about(self, canvas: Canvas, problem: str) -> None:
        """Paint `problem` on a pane below the form, or else the line that explains the row."""
        look = self.look
        room = canvas.area.inset(1, 0)
        ink = look.bad if problem else look.text
        paint_rows(canvas, room, prose(look, [problem or self.field.about], room.w, ink))

    def repaint(self) -> None:
        row = self._list.cursor - self._list.scroll_offset.y
        self._input.styles.offset = (_LABEL_WIDTH + len(_value_text(self.field, current=True)), row)
        super().repaint()

    async def action_go(self, where: str) -> None:
        await self._list.run_action(where)
        self._prepare_input()

    def action_change(self, step: int) -> None:
        self.field.change(step)
        self._prepare_input()

    def on_input_changed(self, event: Input.Changed) -> None:
        if typed := self.field.typed:
            self.call_next(self.app.attempt, lambda: typed.change(event.value))

    async def on_mouse_down(self, event: events.MouseDown) -> None:
        """Change the current row's value if the click is on it, and else move the cursor."""
        x, y = event.screen_offset - self._list.region.offset
        row = y + self._list.scroll_offset.y
        x_in_value = x - _LABEL_WIDTH
        on_value = 0 <= x_in_value < width_of(self.field.value) + 2 * _ARROW_WIDTH
        if row == self._list.cursor and on_value:
            step = -1 if x_in_value < _ARROW_WIDTH else 1
            await self.app.attempt(lambda: self.action_change(step))
        elif 0 <= y < self._list.size.height and row < self._list.option_count:
            self._list.highlighted = row
            self._prepare_input()

    def _prepare_input(self) -> None:
        """Show and focus the text field if the cursor's row can be typed in, or else hide it."""
        self._list.repaint()
        typed = self.field.typed
        self._input.display = typed is not None
        if typed:
            self._input.accepts = typed.accepts
            self._input.max_length = typed.limit
            with self._input.prevent(Input.Changed):
                self._input.value = typed.text
                self._input.placeholder = typed.placeholder
            self._input.select_all()
        self.screen.set_focus(self._input if typed else self, scroll_visible=False)

    def _rows(self, cursor: int, width: int) -> list[Row]:
        return [self._row(field, index == cursor) for index, field in enumerate(self._fields())]

    def _row(self, field: Field, current: bool) -> Row:
        look = self.look
        label = pad(marked(field.label, current), _LABEL_WIDTH)
        padded_value = _value_text(field, current)
        value = padded_value.rstrip()
        gap = padded_value[len(value) :]
        ending = field.typed.text if field.typed else field.note
        return [
            (label, look.accent if current else look.muted),
            (value, look.cursor if current else look.text),
            (gap + ending, look.text),
        ]

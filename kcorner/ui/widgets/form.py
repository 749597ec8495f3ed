"""A list of values to change with the arrows or by typing, each explained in a line."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from textual import events
from textual.widgets import Input

from kcorner.ui.draw.canvas import Canvas, width_of
from kcorner.ui.draw.chrome import pane
from kcorner.ui.draw.rows import Row, pad, paint_rows, prose
from kcorner.ui.widgets.base_app import bindings
from kcorner.ui.widgets.menu import STEP_KEYS, Menu, marked
from kcorner.ui.widgets.pane import Pane
from kcorner.ui.widgets.scrolling import paint_thumb
from kcorner.ui.widgets.text_field import EndField

_Item = TypeVar("_Item")
_LABEL_WIDTH = 19
_VALUE_WIDTH = 12


class Typed(NamedTuple):
    """What can be typed beside a value. The first key replaces the old text."""

    text: str
    change: Callable[[str], object]
    takes: Callable[[str], bool]
    limit: int
    invitation: str = ""


class Field(NamedTuple):
    """`change` takes -1 or 1."""

    label: str
    value: str
    about: str
    change: Callable[[int], object]
    typed: Typed | None = None
    note: str = ""


def stepped(items: Sequence[_Item], item: _Item, step: int) -> _Item:
    return items[(items.index(item) + step) % len(items)] if item in items else items[0]


class _FieldList(Menu, inherit_bindings=False, can_focus=False):
    def on_click(self, event: events.Click) -> None:
        """The form has acted on the button's going down."""
        event.prevent_default()


class Form(Pane, can_focus=True):
    """One stock list and one stock text field, which lies on the row that is being typed in.

    A widget for each row would be rebuilt whenever a game or a preset brings other rows.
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
        self._typing = EndField()
        super().__init__(None, self._list, self._typing)

    @property
    def cursor(self) -> int:
        return self._list.cursor

    def on_mount(self) -> None:
        if self.field.typed:
            self.call_later(self._arrive)

    @property
    def field(self) -> Field:
        fields = self._fields()
        return fields[min(self._list.cursor, len(fields) - 1)]

    def paint(self, canvas: Canvas) -> None:
        pane(canvas, self.look, canvas.area, self._heading)
        paint_thumb(canvas, self._list)

    def paint_about(self, canvas: Canvas, problem: str) -> None:
        """For a pane below: the line that explains the row, unless something is wrong."""
        look = self.look
        room = canvas.area.inset(1, 0)
        ink = look.bad if problem else look.text
        paint_rows(canvas, room, prose(look, [problem or self.field.about], room.w, ink))

    def repaint(self) -> None:
        row = self._list.cursor - self._list.scroll_offset.y
        self._typing.styles.offset = (_LABEL_WIDTH + len(self._value(self.field, True)), row)
        super().repaint()

    async def action_go(self, where: str) -> None:
        await self._list.run_action(where)
        self._arrive()

    def action_change(self, step: int) -> None:
        self.field.change(step)
        self._arrive()

    def on_input_changed(self, event: Input.Changed) -> None:
        if typed := self.field.typed:
            self.call_next(self.app.attempt, lambda: typed.change(event.value))

    async def on_mouse_down(self, event: events.MouseDown) -> None:
        x, y = event.screen_offset - self._list.region.offset
        row = y + self._list.scroll_offset.y
        x = x - _LABEL_WIDTH
        if row == self._list.cursor and 0 <= x < width_of(self.field.value) + 4:
            await self.app.attempt(lambda: self.action_change(-1 if x < 2 else 1))
        elif 0 <= y < self._list.size.height and row < self._list.option_count:
            self._list.highlighted = row
            self._arrive()

    def _arrive(self) -> None:
        """Set the text field up for the row that the cursor is on."""
        self._list.repaint()
        field = self._typing
        typed = self.field.typed
        field.display = typed is not None
        if typed:
            field.takes = typed.takes
            field.max_length = typed.limit
            with field.prevent(Input.Changed):
                field.value = typed.text
                field.placeholder = typed.invitation
            field.select_all()
        self.screen.set_focus(field if typed else self, scroll_visible=False)

    def _value(self, field: Field, here: bool) -> str:
        return (f"‹ {field.value} › " if here else f"  {field.value}   ").ljust(_VALUE_WIDTH)

    def _rows(self, cursor: int, width: int) -> list[Row]:
        look = self.look
        rows = []
        for at, field in enumerate(self._fields()):
            here = at == cursor
            value = self._value(field, here)
            rows.append(
                [
                    (
                        pad(marked(field.label, here), _LABEL_WIDTH),
                        look.accent if here else look.muted,
                    ),
                    (value.rstrip(), look.cursor if here else look.text),
                    (
                        value[len(value.rstrip()) :]
                        + (field.typed.text if field.typed else field.note),
                        look.text,
                    ),
                ]
            )
        return rows

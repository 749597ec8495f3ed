"""A list of values to change with the arrow keys, each with a line that explains it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from kcorner.ui.draw.canvas import Canvas, Rect, width_of
from kcorner.ui.draw.chrome import follow, scrollbar
from kcorner.ui.draw.rows import pad
from kcorner.ui.page import Page

_Item = TypeVar("_Item")
_LABEL_WIDTH = 19


class Field(NamedTuple):
    """`change` takes -1 or 1. `typed` takes a key, and says whether it was text for this field."""

    label: str
    value: str
    about: str
    change: Callable[[int], object]
    typed: Callable[[str], bool] | None = None
    suffix: str = ""


def stepped(items: Sequence[_Item], item: _Item, step: int) -> _Item:
    return items[(items.index(item) + step) % len(items)] if item in items else items[0]


class FormPage(Page):
    cursor = 0
    _top = 0

    def fields(self) -> list[Field]:
        raise NotImplementedError

    @property
    def field(self) -> Field:
        fields = self.fields()
        return fields[min(self.cursor, len(fields) - 1)]

    def paint_fields(self, canvas: Canvas, inside: Rect) -> None:
        look, fields = self.look, self.fields()
        self._top = follow(self._top, self.cursor, inside.h, len(fields))
        for at in range(self._top, min(len(fields), self._top + inside.h)):
            field, here, y = fields[at], at == self.cursor, inside.y + at - self._top
            label = pad(f" {'▶' if here else ' '} {field.label}", _LABEL_WIDTH)
            x = canvas.text(inside.x, y, label, look.accent if here else look.muted)
            value = f"‹ {field.value} ›" if here else f"  {field.value}  "
            end = canvas.text(x, y, value, look.cursor if here else look.text, inside.right - x)
            start = max(end, x + 11) + 1
            after = canvas.text(start, y, field.suffix, look.text, inside.right - start)
            if here and field.typed and field.suffix and after < inside.right:
                canvas.text(after, y, "_", look.accent)
            canvas.button(Rect(inside.x, y, inside.w, 1), partial(self._click, at, 0))
            canvas.button(Rect(x, y, width_of(value), 1), partial(self._click, at, 1))
            canvas.button(Rect(x, y, 2, 1), partial(self._click, at, -1))
        scrollbar(canvas, look, inside, self._top, len(fields))

    def type_key(self, key: str) -> bool:
        typed = self.field.typed
        return bool(typed and typed(key))

    def move_to(self, cursor: int) -> None:
        self.cursor = cursor % len(self.fields())

    def do_up(self) -> None:
        self.move_to(self.cursor - 1)

    def do_down(self) -> None:
        self.move_to(self.cursor + 1)

    def do_first(self) -> None:
        self.move_to(0)

    def do_last(self) -> None:
        self.move_to(-1)

    def do_left(self) -> None:
        self.field.change(-1)

    def do_right(self) -> None:
        self.field.change(1)

    def _click(self, at: int, step: int) -> None:
        if at != self.cursor:
            self.move_to(at)
        elif step:
            self.field.change(step)

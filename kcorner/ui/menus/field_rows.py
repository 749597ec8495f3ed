"""The stock widgets that show each kind of field, one row for each field.

Only text fields and open lists take the focus. All other keys go to the page, where they can be
rebound, and a cursor move then restyles fewer widgets.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, NamedTuple, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Button, Input, Label, RadioButton, RadioSet, Select

from kcorner.core.errors import GameError
from kcorner.presentation.fields import Choice, Command, Field, Number, Radio, Text, Toggle, Typed
from kcorner.ui.widgets.panel import plain
from kcorner.ui.widgets.text_field import EndField

_Field = TypeVar("_Field", bound=Field)


class _Entry(NamedTuple):
    """A value of a drop-down list. The index alone won't do: a new name must be a new value."""

    position: int
    name: str


class DropDown(Select[_Entry], can_focus=False):
    """A stock `Select` that says when its list has closed."""

    class Closed(Message):
        """The drop-down list has closed, and has no more use for the focus."""

    def on_mount(self, event: events.Mount) -> None:
        # A club can close a page that is still opening, and `Select` would then miss its children.
        if not self.children:
            event.prevent_default()

    def watch_expanded(self, expanded: bool) -> None:
        if not expanded:
            self.post_message(self.Closed())


class _RadioButton(RadioButton):
    """A radio button whose state shows in its shape. The stock one only changes colour."""

    def render(self) -> Content:
        mark = "●" if self.value else "○"
        return Content.assemble(f" {mark} ", self.label, " ")

    def get_content_width(self, *_: object) -> int:
        return self.render().cell_length


class _RowInput(EndField):
    """A text field that leaves Space to the page until typing has begun, to open the row's list."""

    def check_consume_key(self, key: str, character: str | None) -> bool:
        if key == "space" and self.selected_text == self.value:
            return False
        return super().check_consume_key(key, character)


def _relabel(label: Label, content: Content) -> None:
    """Change the text of a label of fixed size, without laying the page out again."""
    if not (isinstance(label.content, Content) and label.content.is_same(content)):
        label.update(content, layout=False)


class FieldRow(HorizontalGroup, Generic[_Field]):
    """A field's label, then its control, then any text that can be typed."""

    @dataclass
    class Edited(Message):
        """The user has changed a control. Calling `apply` makes the same change to the field."""

        apply: Callable[[], object]

    @dataclass
    class Picked(Message):
        """The user has clicked on this row."""

        row: "FieldRow[Any]"

    def __init__(self, field: _Field) -> None:
        super().__init__(classes=field.classes)
        self.field = field
        self.problem = ""
        """Why the text that is being typed can't be used, if it can't."""
        self._current = False
        self._typing = False  # Whether the text field's latest change was typed.
        self._label = Label(self._label_text(), classes="name")
        self._control = self.make_control()
        self._note = None if field.note is None else Label(plain(field.note), classes="note")
        self.input: EndField | None = None
        if field.typed:
            self.input = _RowInput(field.typed.text, field.typed.limit)
            self.input.accepts = field.typed.accepts
            self.input.placeholder = field.typed.placeholder

    def compose(self) -> ComposeResult:
        parts = (self._label, self._control, self.input, self._note)
        return [part for part in parts if part is not None]

    def make_control(self) -> Widget | None:
        """Make the widget that shows the field's value, unless the typed text is the value."""
        return None

    def update_control(self) -> None:
        """Make that widget show the field's present value."""

    def highlight(self) -> None:
        """Give the control the class `-current` if the cursor is on this row, or else take it off.

        Textual takes a millisecond to restyle each widget inside it, so pick one with no children.
        """
        if self._control:
            self._control.set_class(self._current, "-current")

    def show(self, field: _Field) -> None:
        """Show a newer state of the field. Text that is being typed is left as it is."""
        self.field = field
        _relabel(self._label, self._label_text())
        self.update_control()
        if self._note and field.note is not None:
            _relabel(self._note, plain(field.note))
        if not self._typing:
            self._reset_input()

    def set_current(self, current: bool) -> None:
        """Put the cursor on this row or take it off. The next key typed replaces the old text."""
        self._current = current
        self.problem = ""
        self._typing = False
        self.highlight()
        _relabel(self._label, self._label_text())
        self._reset_input()

    def _label_text(self) -> Content:
        indent = "  " if self.field.indented else ""
        text = ("• " if self.field.bulleted else indent) + self.field.label
        if self._current:
            return plain(f"▶ {text}").stylize("bold $accent")
        return plain(f"  {text}")

    def _reset_input(self) -> None:
        if not (self.input and self.field.typed):
            return
        with self.input.prevent(Input.Changed):
            self.input.value = self.field.typed.text
        if self._current:
            self.input.select_all()
        else:
            self.input.cursor_position = 0  # A long name shows its start.

    def on_input_changed(self, event: Input.Changed) -> None:
        self.problem = ""
        typed = self.field.typed
        if typed and event.value != typed.text:
            self._typing = True
            self.post_message(self.Edited(partial(self.take_text, typed, event.value)))

    def take_text(self, typed: Typed, text: str) -> None:
        """Give the field the text that has just been typed."""
        typed.change(text)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self.post_message(self.Picked(self))


class ChoiceRow(FieldRow[Choice[Any]]):
    """A drop-down list of the field's options."""

    def make_control(self) -> Widget:
        self._names = self.field.names
        self.select = DropDown(
            self._options(),
            value=self._chosen_entry(),
            allow_blank=False,
            type_to_search=False,
            compact=True,
        )
        return self.select

    def _options(self) -> list[tuple[Content, _Entry]]:
        return [(plain(name), _Entry(index, name)) for index, name in enumerate(self._names)]

    def _chosen_entry(self) -> _Entry:
        return _Entry(self.field.index, self._names[self.field.index])

    def highlight(self) -> None:
        self.select.query("#label").set_class(self._current, "-current")

    def update_control(self) -> None:
        if not self.select.children:
            return
        with self.select.prevent(Select.Changed):
            if self.field.names != self._names:
                self._names = self.field.names
                self.select.set_options(self._options())
            self.select.value = self._chosen_entry()

    def on_select_changed(self) -> None:
        entry = self.select.selection
        if entry and entry != self._chosen_entry():
            self._typing = False  # The choice may change the text, as a level does a bot's name.
            option = self.field.options[entry.position]
            self.post_message(self.Edited(partial(self.field.choose, option)))


class RadioRow(FieldRow[Radio[Any]]):
    """A radio button for each of the field's options."""

    def make_control(self) -> Widget:
        self._buttons = [
            _RadioButton(plain(name), value=index == self.field.index)
            for index, name in enumerate(self.field.names)
        ]
        radio_set = RadioSet(*self._buttons, compact=True)
        radio_set.can_focus = False
        return radio_set

    def update_control(self) -> None:
        self._buttons[self.field.index].value = True
        self.highlight()

    def highlight(self) -> None:
        for index, button in enumerate(self._buttons):
            button.set_class(self._current and index == self.field.index, "-current")

    def on_radio_set_changed(self, event: RadioSet.Changed) -> None:
        if event.index != self.field.index:
            option = self.field.options[event.index]
            self.post_message(self.Edited(partial(self.field.choose, option)))


class NumberRow(FieldRow[Number]):
    """A text field, followed by the number in force whenever the text says something else."""

    def compose(self) -> ComposeResult:
        self._in_force = Label(classes="in-force")
        parts = (self._label, self.input, self._in_force, self._note)
        return [part for part in parts if part is not None]

    def set_current(self, current: bool) -> None:
        super().set_current(current)
        self._number_before_typing = self.field.typed.text if self.field.typed else ""

    def take_text(self, typed: Typed, text: str) -> None:
        """Set the number. Text that is empty or refused leaves it as it was before any typing."""
        try:
            typed.change(text or self._number_before_typing)
        except GameError as error:
            typed.change(self._number_before_typing)
            self.problem = str(error)

    def repaint(self) -> None:
        """Update the remark. The page calls this after every key."""
        if self.is_mounted and self.input and self.field.typed:
            number = self.field.typed.text
            remark = "" if self.input.value == number else f"still {number}"
            _relabel(self._in_force, plain(remark))


class _ButtonRow(FieldRow[_Field]):
    """A button, which a click presses as Right does."""

    def caption(self) -> str:
        raise NotImplementedError

    def make_control(self) -> Widget:
        self._button = Button(plain(self.caption()), compact=True)
        self._button.can_focus = False
        self._button.active_effect_duration = 0  # A second press during the effect would be lost.
        return self._button

    def update_control(self) -> None:
        caption = plain(self.caption())
        if str(self._button.label) != caption.plain:
            self._button.label = caption
            self._button.refresh(layout=True)  # A stock button keeps its width, and cuts the rest.

    def on_button_pressed(self) -> None:
        self.post_message(self.Edited(partial(self.field.step, 1)))


class CommandRow(_ButtonRow[Command]):
    def caption(self) -> str:
        return self.field.caption


class ToggleRow(_ButtonRow[Toggle[Any]]):
    def caption(self) -> str:
        return self.field.text(self.field.value)


_ROW_TYPES: dict[type[Field], type[FieldRow[Any]]] = {
    Choice: ChoiceRow,
    Radio: RadioRow,
    Toggle: ToggleRow,
    Text: FieldRow,
    Number: NumberRow,
    Command: CommandRow,
}


def row_for(field: Field) -> FieldRow[Any]:
    """Make a row of the type that shows this kind of field."""
    return _ROW_TYPES[type(field)](field)

"""What a row of a form holds: its label, its value, and how to change the value."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Generic, NamedTuple, TypeVar

from kcorner.controls.base import step_round

_Value = TypeVar("_Value")


class Typed(NamedTuple):
    """Text that can be typed beside a value. The first key replaces the old text.

    `change` is given the text after each key, and `accepts` says which characters are allowed.
    """

    text: str
    change: Callable[[str], object]
    accepts: Callable[[str], bool]
    limit: int
    placeholder: str = ""


@dataclass
class Field:
    """One row of a form. `about` explains it."""

    label: str
    about: str
    _: KW_ONLY
    typed: Typed | None = None
    """Text that can be typed at the end of the row."""
    note: str | None = None
    """A remark at the end of the row. On the page it takes the place of `about`, even if empty."""
    indented: bool = False
    bulleted: bool = False
    classes: str = ""
    """CSS classes for the row."""
    key: int | None = None
    """What tells the field from the others, if its label can change or can be another's."""

    @property
    def identity(self) -> tuple[type, int | str]:
        """What tells this field from the form's others, whatever its value."""
        return type(self), self.label if self.key is None else self.key

    @property
    def looks(self) -> list[object]:
        """All that the field holds, but for its functions, which are new each time it is made."""
        values = {**vars(self), "typed": self.typed and self.typed.text}.values()
        return [type(self), *(value for value in values if not callable(value))]

    def step(self, step: int) -> None:
        """Do what Left does, for -1, or Right, for 1. On most fields that changes the value."""
        raise NotImplementedError


@dataclass
class Choice(Field, Generic[_Value]):
    """One of several values, picked from a drop-down list. `text` gives a value's name."""

    value: _Value
    options: Sequence[_Value]
    choose: Callable[[_Value], object]
    text: Callable[[_Value], str] = str

    @property
    def index(self) -> int:
        return self.options.index(self.value)

    @property
    def names(self) -> list[str]:
        return [self.text(option) for option in self.options]

    def step(self, step: int) -> None:
        """Go round the options, unless they are a range of numbers, which has two ends."""
        at_an_end = not 0 <= self.index + step < len(self.options)
        if not (at_an_end and isinstance(self.options, range)):
            self.choose(step_round(self.options, self.value, step))


class Radio(Choice[_Value]):
    """One of a few values, which are shown side by side. The options must never change."""


class Toggle(Choice[_Value]):
    """One of a few values, of which only the chosen one is shown. It costs less than a list."""


def yes_or_no(label: str, about: str, value: bool, choose: Callable[[bool], object]) -> Field:
    return Radio(label, about, value, (False, True), choose, lambda on: "yes" if on else "no")


class Text(Field):
    """A row that has only its `typed` text."""

    def step(self, step: int) -> None:
        """Do nothing: there is no other value to step to."""


@dataclass
class Number(Field):
    """A number that is either stepped by `change`, which takes -1 or 1, or typed, as `typed`.

    `typed.change` raises GameError for a number that it doesn't take.
    """

    change: Callable[[int], object]

    def step(self, step: int) -> None:
        self.change(step)


@dataclass
class Command(Field):
    """A button that shows `caption`, and that Enter presses. `verb` is the footer's word for it."""

    caption: str
    verb: str
    run: Callable[[], object]

    def step(self, step: int) -> None:
        self.run()

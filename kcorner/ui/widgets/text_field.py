"""A line to type in: a stock `Input` that never blinks, and leaves other keys to its screen."""

from collections.abc import Callable

from textual import events
from textual.binding import Binding
from textual.widgets import Input

from kcorner.core.text import printable

_EDITING = ("delete", "paste", "cut")
_MOVING = ("cursor", "home", "end")


def _stock_keys(*kinds: str) -> list[Binding]:
    return [b for b in Input.BINDINGS if isinstance(b, Binding) and b.action.startswith(kinds)]


class EndField(Input, inherit_bindings=False):
    """Edited only at its end, so that the arrows are free. `takes` says which keys are text."""

    BINDINGS = [*_stock_keys(*_EDITING)]

    def __init__(self, value: str = "", limit: int = 1000) -> None:
        super().__init__(value, max_length=limit, compact=True, select_on_focus=False)
        self.cursor_blink = False  # A blink sends 1.7 KB a second.
        self.takes: Callable[[str], bool] = str.isprintable

    def check_consume_key(self, key: str, character: str | None) -> bool:
        return super().check_consume_key(key, character) and self.takes(character or "")

    def on_key(self, event: events.Key) -> None:
        if not self.check_consume_key(event.key, event.character):
            event.prevent_default()

    def on_paste(self, event: events.Paste) -> None:
        typed = "".join(filter(self.takes, printable(event.text.strip("\r\n")[:1000])))
        event.text = typed[: (self.max_length or 0) - len(self.value) + len(self.selected_text)]

    def action_delete_left(self) -> None:
        if self.selected_text == self.value:  # Typing replaces an old value, but this edits it.
            self.action_end()
        super().action_delete_left()


class TextField(EndField):
    BINDINGS = [*_stock_keys(*_MOVING)]

"""A line to type in: a stock `Input` that never blinks, and leaves other keys to its screen."""

from collections.abc import Callable

from textual import events
from textual.binding import Binding
from textual.widgets import Input

from kcorner.core.text import printable

_LONGEST_PASTE = 1000


def _stock_bindings(*prefixes: str) -> list[Binding]:
    """Return those of `Input`'s bindings whose actions begin with one of the prefixes."""
    return [
        binding
        for binding in Input.BINDINGS
        if isinstance(binding, Binding) and binding.action.startswith(prefixes)
    ]


class EndField(Input, inherit_bindings=False):
    """A field that is edited only at its end, so that the screen can use the arrow keys."""

    BINDINGS = [*_stock_bindings("delete", "paste", "cut")]

    def __init__(self, value: str = "", limit: int = 1000) -> None:
        super().__init__(value, max_length=limit, compact=True, select_on_focus=False)
        self.cursor_blink = False  # A blink sends 1.7 KB a second.
        self.accepts: Callable[[str], bool] = str.isprintable
        """Says whether a character is text. Any other key is left to the screen."""

    def check_consume_key(self, key: str, character: str | None) -> bool:
        return super().check_consume_key(key, character) and self.accepts(character or "")

    def on_key(self, event: events.Key) -> None:
        if not self.check_consume_key(event.key, event.character):
            event.prevent_default()

    def on_paste(self, event: events.Paste) -> None:
        """Keep only the characters that could be typed, and only as many as fit."""
        pasted = printable(event.text.strip("\r\n")[:_LONGEST_PASTE])
        allowed = "".join(filter(self.accepts, pasted))
        room = (self.max_length or 0) - len(self.value) + len(self.selected_text)
        event.text = allowed[:room]

    def action_delete_left(self) -> None:
        if self.selected_text == self.value:  # Typing replaces an old value, but this edits it.
            self.action_end()
        super().action_delete_left()


class TextField(EndField):
    """A field in which the arrow keys, Home and End move the cursor."""

    BINDINGS = [*_stock_bindings("cursor", "home", "end")]

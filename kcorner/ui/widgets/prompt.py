"""A box with a line to type in."""

from collections.abc import Callable, Sequence

from kcorner.ui.draw.canvas import Canvas
from kcorner.ui.widgets.dialogs import Box
from kcorner.ui.widgets.text_field import TextField


class Prompt(Box[str]):
    """A box that asks for a line of text, which is its result.

    On Enter, `accept` does what the text is for, or returns what is wrong with it.
    """

    def __init__(
        self,
        title: str,
        lines: Sequence[str],
        text: str,
        accept: Callable[[str], str | None],
        limit: int = 1000,
    ) -> None:
        self._field = TextField(text, limit)
        self._accept = accept
        super().__init__(title, lines, self._field, 1)

    def select_text(self) -> None:
        """Have the first key replace the text that is there."""
        self._field.select_on_focus = True

    def final_actions(self) -> tuple[str, ...]:
        return ("confirm",)

    def paint_box(self, canvas: Canvas) -> None:
        super().paint_box(canvas)
        canvas.text(3, canvas.height - 3, "›", self.look.accent)

    def action_confirm(self) -> None:
        if problem := self._accept(self._field.value):
            self.refuse(problem)
        else:
            self.dismiss(self._field.value)

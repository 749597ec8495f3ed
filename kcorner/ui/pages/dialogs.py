"""Boxes over another page: a question with a few answers, and a line of text to type."""

from collections.abc import Callable, Sequence
from functools import partial

from kcorner.ui.draw.canvas import Canvas, Rect, cells_of
from kcorner.ui.draw.chrome import pane
from kcorner.ui.draw.rows import pad, paint_rows, prose
from kcorner.ui.page import FooterKey, Page, as_sentence
from kcorner.ui.shell import Shell

Choice = tuple[str, Callable[[], object]]


def edited(text: str, key: str, limit: int) -> str | None:
    """The text after a key, or None if that key doesn't edit text."""
    char = " " if key == "space" else key
    if len(char) == 1:
        return (text + char)[:limit] if char.isprintable() else text
    return {"backspace": text[:-1], "ctrl+u": ""}.get(key)


class _Box(Page):
    OVERLAY = True

    def __init__(self, shell: Shell, title: str, lines: Sequence[str]) -> None:
        super().__init__(shell)
        self.title, self.lines = title, lines

    def paint_box(self, canvas: Canvas, rows_below: int) -> Rect:
        """Paint the frame and the words, and return the rows left for the answer."""
        look, room = self.look, canvas.area._replace(h=canvas.area.h - 1)
        canvas.fill(Rect(0, room.bottom - 1, room.w, 1), look.text)  # Its status no longer holds.
        width = min(64, room.w - 4) if self.lines else 36
        rows = prose(look, self.lines, width - 6, look.text)
        if self.notice:
            rows += prose(look, ["", self.notice], width - 6, look.bad)
        box = room.centred(width, len(rows) + bool(rows) + rows_below + 4)
        inside = pane(canvas, look, box, self.title, focused=True).inset(2, 1)
        above, below = inside.split_top(inside.h - rows_below)
        paint_rows(canvas, above, rows)
        return below


class Dialog(_Box):
    """Each choice closes the dialog or opens something else, as it sees fit."""

    def __init__(
        self,
        shell: Shell,
        title: str,
        lines: Sequence[str],
        choices: Sequence[Choice] = (),
        on_back: Callable[[], object] | None = None,
    ) -> None:
        super().__init__(shell, title, lines)
        self.on_back = on_back or shell.back
        self.choices = choices or [("OK", self.on_back)]
        self.cursor = 0

    def shown(self) -> None:
        self.shell.guard.arrive(self.shell.host.now())

    def guarded_actions(self) -> tuple[str, ...]:
        return ("confirm",)

    def paint(self, canvas: Canvas) -> None:
        rect = self.paint_box(canvas, len(self.choices))
        for at, (label, work) in enumerate(self.choices):
            here = at == self.cursor
            text = pad(f" {'▶' if here else ' '} {label}", rect.w)
            canvas.text(rect.x, rect.y + at, text, self.look.cursor if here else self.look.text)
            canvas.button(Rect(rect.x, rect.y + at, rect.w, 1), partial(work))

    def footer(self) -> list[FooterKey]:
        choose = [("any.up any.down", "choose")] * (len(self.choices) > 1)
        return [*choose, ("any.confirm", "confirm"), ("any.back", "back")]

    def do_up(self) -> None:
        self.cursor = (self.cursor - 1) % len(self.choices)

    def do_down(self) -> None:
        self.cursor = (self.cursor + 1) % len(self.choices)

    def do_confirm(self) -> None:
        self.choices[self.cursor][1]()

    def do_back(self) -> None:
        self.on_back()


class Prompt(_Box):
    """`accept` returns what is wrong with the text, or else closes the prompt itself."""

    def __init__(
        self,
        shell: Shell,
        title: str,
        lines: Sequence[str],
        text: str,
        accept: Callable[[str], str | None],
    ) -> None:
        super().__init__(shell, title, lines)
        self.text, self._accept = text, accept

    def guarded_actions(self) -> tuple[str, ...]:
        return ("confirm",)

    def paint(self, canvas: Canvas) -> None:
        rect = self.paint_box(canvas, 1)
        tail = "".join(cells_of(self.text)[-(rect.w - 3) :])
        x = canvas.text(
            canvas.text(rect.x, rect.y, "› ", self.look.accent), rect.y, tail, self.look.strong
        )
        canvas.text(x, rect.y, " ", self.look.cursor)

    def footer(self) -> list[FooterKey]:
        return [("any.confirm", "confirm"), ("any.back", "back")]

    def type_key(self, key: str) -> bool:
        text = edited(self.text, key, 1000)
        self.text = self.text if text is None else text
        return text is not None

    def do_confirm(self) -> None:
        if problem := self._accept(self.text):
            self.refuse(as_sentence(problem))

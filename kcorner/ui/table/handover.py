"""The screen between two people at one keyboard. It shows no cards."""

from collections.abc import Callable

from kcorner.ui.draw.canvas import Canvas, Rect
from kcorner.ui.draw.cards import paint_back
from kcorner.ui.draw.chrome import pane, title_bar
from kcorner.ui.page import FooterKey, Page, body_of
from kcorner.ui.shell import Shell


class HandoverPage(Page):
    def __init__(
        self, shell: Shell, heading: str, ready: Callable[[], None], menu: Callable[[], None]
    ) -> None:
        super().__init__(shell)
        self._heading, self.do_confirm, self._menu = heading, ready, menu

    def shown(self) -> None:
        self.shell.guard.arrive(self.shell.host.now())

    def guarded_actions(self) -> tuple[str, ...]:
        return ("confirm",)

    def paint(self, canvas: Canvas) -> None:
        look = self.look
        title_bar(canvas, look, "kcorner", "hand-over")
        felt = pane(canvas, look, body_of(canvas), "Pass the keyboard", felt=True)
        block = felt.centred(25, 9)
        for x in range(block.x, block.right, 9):
            paint_back(canvas, look, Rect(x, block.y, 7, 5))
        canvas.centre(felt, block.y + 6, self._heading, look.felt_accent)
        canvas.centre(felt, block.y + 8, "Everyone else, look away.", look.felt)
        canvas.button(felt, self.do_confirm)
        key = self.shell.keymap.label("any.confirm")
        self.paint_status(canvas, f"{key} shows the cards, once the keyboard has been passed.")

    def footer(self) -> list[FooterKey]:
        return [("any.confirm", "show my cards"), ("any.help", "help"), ("any.back", "menu")]

    def do_back(self) -> None:
        self._menu()

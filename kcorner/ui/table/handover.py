"""Two ways of leaving the table for a moment: the hand-over between people, and the menu."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from textual.widget import Widget

from kcorner.live import Update
from kcorner.ui.draw.canvas import Canvas, Rect
from kcorner.ui.draw.cards import paint_back
from kcorner.ui.draw.chrome import pane
from kcorner.ui.widgets.base_app import bindings
from kcorner.ui.widgets.dialogs import ask
from kcorner.ui.widgets.messages import GoHome, Open, ShowPeople, ShowSheet
from kcorner.ui.widgets.page import FooterKey, Page
from kcorner.ui.widgets.pane import Pane


def open_menu(page: Page[Any], update: Update) -> None:
    asks = {
        "Score sheet": ShowSheet(update.record, in_play=update.to_act is not None),
        "Settings": Open("settings"),
        **({"People": ShowPeople()} if update.friends else {}),
        "Leave the table" if page.app.IS_GUEST else "Home screen": GoHome(),
    }
    choices = {label: partial(page.app.post_message, message) for label, message in asks.items()}
    ask(page.app, "Menu", [], {"Back to the table": lambda: None, **choices})


class HandoverScreen(Page[None]):
    """It shows no cards."""

    BINDINGS = bindings("any.confirm")
    QUESTION = True

    def __init__(self, heading: str, update: Update) -> None:
        super().__init__()
        self._heading = heading
        self._update = update

    def compose_body(self) -> Iterable[Widget]:
        yield Pane(self._paint)

    def titles(self) -> tuple[str, ...]:
        return "kcorner", "hand-over"

    def status(self) -> str:
        return f"{self.label('any.confirm')} shows the cards, once the keyboard has been passed."

    def footer(self) -> list[FooterKey]:
        return [("any.confirm", "show my cards"), ("any.help", "help"), ("any.back", "menu")]

    def action_confirm(self) -> None:
        self.dismiss(None)

    def action_back(self) -> None:
        open_menu(self, self._update)

    def _paint(self, canvas: Canvas) -> None:
        look = self.look
        felt = pane(canvas, look, canvas.area, "Pass the keyboard", felt=True)
        block = felt.centred(25, 9)
        for x in range(block.x, block.right, 9):
            paint_back(canvas, look, Rect(x, block.y, 7, 5))
        canvas.centre(felt, block.y + 6, self._heading, look.felt_accent)
        canvas.centre(felt, block.y + 8, "Everyone else, look away.", look.felt)
        canvas.button(felt, self.action_confirm)

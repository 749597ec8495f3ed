"""Where a guest gives their name and waits for the deal, and the list of who is at the table."""

from collections.abc import Iterable
from functools import partial

from textual.widget import Widget

from kcorner.clubs.visit import Visit
from kcorner.core.record import Record
from kcorner.core.text import NAME_LIMIT
from kcorner.ui.draw.canvas import Canvas
from kcorner.ui.draw.chrome import paint_frame
from kcorner.ui.draw.rows import pad
from kcorner.ui.widgets.base_app import BaseApp
from kcorner.ui.widgets.bindings import bindings
from kcorner.ui.widgets.dialogs import ask
from kcorner.ui.widgets.page import FooterKey, Page
from kcorner.ui.widgets.pane import Pane
from kcorner.ui.widgets.text_field import TextField

_BESIDE_NAME = 18  # Columns of a row for its seat number and its state.


class ArrivalScreen(Page[None]):
    """A guest's first page, with a field for their name unless they only watch."""

    BINDINGS = bindings("any.confirm")

    def __init__(self, visit: Visit) -> None:
        super().__init__()
        self._visit = visit
        self._field = TextField(visit.name, NAME_LIMIT)
        self._field.accepts = lambda char: char != "?"  # That key opens the help.

    def compose_body(self) -> Iterable[Widget]:
        if self._visit.seat is not None:
            yield Pane(self._paint_name_box, self._field, id="name")
        yield Pane(self._paint_seats)

    def subject(self) -> Record:
        return self._visit.set_up

    def titles(self) -> tuple[str, ...]:
        set_up = self._visit.set_up
        return set_up.game.TITLE, set_up.rules.preset, "Welcome"

    def _is_ready(self) -> bool:
        visit = self._visit
        return visit.seat is None or visit.statuses[visit.seat].state == "ready"

    def status(self) -> str:
        if self._visit.game_number:
            return f"The game has begun. Type your name, and {self.label('any.confirm')} joins it."
        if not self._is_ready():
            return f"Type your name. {self.label('any.confirm')} says that you are ready."
        state = "watching" if self._visit.seat is None else "ready"
        event = "everybody is ready" if self._visit.headless else "the host deals"
        return f"You are {state}. It starts when {event}."

    def footer(self) -> list[FooterKey]:
        keys = [("any.quit", "leave"), ("any.help", "help")]
        if self._visit.seat is None:
            return keys
        return [("any.confirm", "rename" if self._is_ready() else "ready"), *keys]

    def action_back(self) -> None:
        self.notice = f"{self.label('any.quit')} leaves the table."

    async def action_confirm(self) -> None:
        await self._visit.introduce(self._field.value)

    def _paint_name_box(self, canvas: Canvas) -> None:
        paint_frame(canvas, self.look, canvas.area, "Your name")

    def _paint_seats(self, canvas: Canvas) -> None:
        look = self.look
        felt = paint_frame(canvas, look, canvas.area, "At the table", felt=True)
        statuses = self._visit.statuses
        block = felt.centred(NAME_LIMIT + _BESIDE_NAME, len(statuses))
        for seat, (name, state) in enumerate(statuses):
            y = block.y + seat
            name_ink = look.felt_accent if seat == self._visit.seat else look.felt
            state_ink = look.felt if state == "ready" else look.felt_faint
            x = canvas.text(block.x, y, f"{seat + 1}  {pad(name, NAME_LIMIT)}  ", name_ink)
            canvas.text(x, y, state, state_ink)


def show_people(app: BaseApp, visit: Visit) -> None:
    """Open a box that lists who is at the table, with any stand-ins that this guest may choose."""
    lines = []
    choices = {"Back to the table": lambda: None}
    for seat, (name, state) in enumerate(visit.statuses):
        lines.append(f"{seat + 1}. {name}: {state}")
        if visit.may_choose_stand_ins and state in ("away", "bot plays"):
            does = "Let a bot stand in for" if state == "away" else "Wait for"
            choices[f"{does} {name}"] = partial(visit.toggle_stand_in, seat)
    ask(app, "People", lines, choices)

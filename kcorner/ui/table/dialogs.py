"""What a table opens over itself: its menu, the box about the bots, and the hand-over screen."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from textual.widget import Widget

from kcorner.core.errors import Illegal
from kcorner.core.record import Record
from kcorner.live import Seat
from kcorner.live.seat import STAND_IN_LEVEL
from kcorner.ui.draw.canvas import Canvas, Rect
from kcorner.ui.draw.cards import CardSize, paint_back
from kcorner.ui.draw.chrome import paint_frame
from kcorner.ui.table.bots import describe_bots
from kcorner.ui.widgets.base_app import BaseApp
from kcorner.ui.widgets.bindings import bindings
from kcorner.ui.widgets.dialogs import ask
from kcorner.ui.widgets.messages import GoHome, Open, ShowPeople, ShowSheet
from kcorner.ui.widgets.page import FooterKey, Page
from kcorner.ui.widgets.pane import Pane

_ROWS_ROUND_A_BOX = 8  # Its frame and its button, the status line and the footer.
_BACK_SIZE = CardSize(7, 5)
_BACK_GAP = 2
_BACK_COUNT = 3


def open_menu(page: Page[Any], seat: Seat, contest: str = "") -> None:
    """Open the table's menu. `contest` is as for `GameFlow`."""
    update = seat.latest
    post = page.app.post_message
    in_play = update.to_act is not None
    choices: dict[str, Callable[[], object]] = {
        "Back to the table": lambda: None,
        "Score sheet": partial(post, ShowSheet(update.record, in_play=in_play)),
        "Settings": partial(post, Open("settings")),
    }
    if update.friends:
        choices["People"] = partial(post, ShowPeople())
    record = update.record
    game = record.game
    if update.plays_alone and not (record.finished or update.stopped):
        if in_play and update.view.seat in game.dealt_in(record.rules, record.standing):
            choices[f"Let a bot finish the {game.HAND}…"] = partial(
                _offer_stand_in, page, seat, contest
            )
        choices[f"Give up the {game.SESSION}…"] = partial(_offer_to_give_up, page, seat)
    way_out = "Home screen" if page.app.RIGHTS.has_home else "Leave the table"
    choices[way_out] = partial(post, GoHome())
    ask(page.app, "Menu", [], choices)


def _offer_stand_in(page: Page[Any], seat: Seat, contest: str) -> None:
    def hand_over() -> None:
        if refusal := seat.set_stand_in(True):
            raise Illegal(refusal)

    record = seat.latest.record
    hand = record.game.HAND
    choices = {"Let the bot play": hand_over, "Play it myself": lambda: None}
    price = (
        "The score stands, but the coach gives you no credit for it, and the statistics count "
        f"neither this {hand} nor this {record.game.SESSION} as a win."
    )
    if contest:
        price = f"The whole {contest} then counts for nothing, whatever you score."
        choices = dict(reversed(choices.items()))  # A slip would cost too much.
    lines = [
        f"A {STAND_IN_LEVEL} bot plays your cards to the end of this {hand}, or until you "
        f"press {page.label('any.back')}.",
        "",
        price,
    ]
    ask(page.app, f"Let a bot finish the {hand}?", lines, choices)


def _offer_to_give_up(page: Page[Any], seat: Seat) -> None:
    async def give_up() -> None:
        if refusal := await seat.give_up():
            raise Illegal(refusal)

    game = seat.latest.record.game
    unscored = "" if seat.latest.to_act is None else f" This {game.HAND} is not scored."
    lines = [
        f"You lose it, whatever the score, and it can't be resumed.{unscored}",
        "",
        "To stop for now, go to the home screen instead.",
    ]
    choices = {"Keep playing": lambda: None, "Give up": give_up}
    ask(page.app, f"Give up the {game.SESSION}?", lines, choices)


def show_opponents(app: BaseApp, record: Record) -> None:
    """Open a box that names the bots at the table, and says how each plays."""
    lines = describe_bots(record, app.size.height - _ROWS_ROUND_A_BOX)
    ask(app, "The bots", lines or ["There are only people at this table."])


class HandoverScreen(Page[None]):
    """A screen with no cards on it, shown while one person passes the keyboard to the next."""

    BINDINGS = bindings("any.confirm")
    QUESTION = True

    def __init__(self, heading: str, seat: Seat) -> None:
        super().__init__()
        self._heading = heading
        self._seat = seat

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
        open_menu(self, self._seat)

    def _paint(self, canvas: Canvas) -> None:
        look = self.look
        felt = paint_frame(canvas, look, canvas.area, "Pass the keyboard", felt=True)
        step = _BACK_SIZE.w + _BACK_GAP
        text_rows = 4  # Two lines, each after a blank row.
        block = felt.centred(_BACK_COUNT * step - _BACK_GAP, _BACK_SIZE.h + text_rows)
        for x in range(block.x, block.right, step):
            paint_back(canvas, look, Rect(x, block.y, *_BACK_SIZE))
        heading_y = block.y + _BACK_SIZE.h + 1
        canvas.centre(felt, heading_y, self._heading, look.felt_accent)
        canvas.centre(felt, heading_y + 2, "Everyone else, look away.", look.felt)
        canvas.button(felt, self.action_confirm)

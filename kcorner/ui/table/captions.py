"""The words round a table that both games share: title, status line, footer and notices."""

from collections.abc import Callable
from typing import Generic

from kcorner.controls.hotseat import Hotseat
from kcorner.controls.keys import ACTIONS
from kcorner.core.game import MoveT, ViewT
from kcorner.core.text import says
from kcorner.ui.draw.canvas import Canvas, Rect, width_of
from kcorner.ui.draw.rows import paint_row, sentence
from kcorner.ui.table.flow import Flow
from kcorner.ui.table.stage import Stage
from kcorner.ui.table.wording import hand_title
from kcorner.ui.widgets.page import FooterKey, Page

_ENTER_IN = {"scores": "opens the score sheet", "log": "goes back to the hand"}


class Captions(Generic[ViewT, MoveT]):
    def __init__(
        self,
        page: Page[None],
        hotseat: Hotseat[ViewT, MoveT],
        flow: Flow[ViewT, MoveT],
        stage: Stage,
    ) -> None:
        self._page = page
        self._hotseat = hotseat
        self._flow = flow
        self._stage = stage
        self._controls = hotseat.controls

    def titles(self) -> tuple[str, ...]:
        if goal := self._flow.goal:
            return goal.titles()
        update = self._controls.update
        game = self._controls.update.record.game
        detail = (
            f"guided {game.HAND}" if update.guidance else hand_title(update.record, update.number)
        )
        title = self._flow.occasion or game.TITLE
        if update.to_act is None:
            return title, detail, f"{game.HAND.capitalize()} over"
        if self._controls.my_turn:
            return title, detail, self._controls.asked_of(update.to_act)
        return title, detail, self._controls.waiting_for(update.to_act)[0]

    def status(self, prompt: Callable[[], str], pane: str, way_out: bool) -> str:
        """`prompt` is the game's own, and `way_out` whether a hint's whole line is on offer."""
        update = self._controls.update
        enter = self._controls.key("any.confirm")
        if self._flow.goal and (words := self._flow.goal.status()):
            return words
        if update.stopped:
            if self._page.app.IS_GUEST:
                return "The game has stopped."
            return f"This window has stopped. {enter} shows the choices."
        if self._stage.holding:
            return "Any key goes on to your turn."
        if not self._controls.my_turn:
            return self._between_turns()
        if way_out:
            return f"{enter} plays the whole line, and you go out."
        move = self._controls.offered()
        if update.guidance and move and not update.guidance.allows([move]):
            return "Follow the guide: it asks for another move."
        return f"{enter} {_ENTER_IN[pane]}." if pane in _ENTER_IN else prompt()

    def _between_turns(self) -> str:
        """The status line while the viewer has no move to make."""
        update = self._controls.update
        enter = self._controls.key("any.confirm")
        if waiting := self._hotseat.wait_words():
            return waiting
        if update.to_act is None:
            winner = result.winner if (result := update.record.hands[-1].result) else None
            out = "" if winner is None else f"{says(self._controls.names[winner], 'go')} out. "
            return f"{out}{enter} {'ends the guide' if update.guidance else 'shows the score'}."
        if self._hotseat.knocked_out:
            return (
                f"You are out. Watch, or press {self._controls.key('table.skip')} for the result."
            )
        others = self._controls.waiting_for(update.to_act)[1]
        return others if update.friends else f"{others} {enter} skips ahead."

    def footer(self, turn_keys: Callable[[], list[FooterKey]], hints: bool) -> list[FooterKey]:
        update = self._controls.update
        hotseat = self._hotseat
        over = update.to_act is None
        back = ("any.back", "menu" if not update.guidance else "back" if over else "skip guide")
        view = ("table.view", "view")
        ask = ("any.help", "help")
        chat = ("friends.chat", "chat" if update.friends and hotseat.people else "")
        if self._stage.holding:
            return [ask]
        if self._flow.goal and self._flow.goal.status():
            return [back, ask]
        if not self._controls.my_turn:
            onward = ("any.confirm", "go on" if over else "" if update.friends else "skip ahead")
            rush = ("table.skip", "to the result" if hotseat.knocked_out else "")
            people = ("friends.people", "people" if update.friends else "bots")
            return [onward, rush, chat, people, view, back, ask]
        hint = ("table.hint", "hint" if hints else "")
        undo = ("table.undo", "undo" if update.can_take_back else "")
        others = [back] if update.guidance else [hint, back, chat, view]
        return [*turn_keys(), undo, *others, ask]

    def key_help(self) -> list[tuple[str, str]]:
        shared = ("friends.chat", "friends.people") if self._controls.update.friends else ()
        offers = "scores, settings and the way out"
        if self._flow.goal:
            offers = "start again, see the answer step by step, or leave"
        return [
            (self._controls.key("any.left any.right"), "Move along the hand"),
            ("a 2-9 t j q k", "Select by rank, playable cards first; again for the next"),
            (
                self._controls.key("any.confirm"),
                "Do what the status line says; skip ahead in a bot's turn",
            ),
            (self._controls.key("any.page_up any.page_down"), "Scroll the log"),
            (self._controls.key("any.back"), f"Open the menu: {offers}"),
            *((self._controls.key(key), ACTIONS[key].about) for key in shared),
            *([] if shared else [(self._controls.key("friends.people"), "How each bot plays")]),
        ]

    def paint_notice(self, canvas: Canvas, line: Rect, centred: bool) -> None:
        """On the edge of the lowest pane, so that the status always says what Enter does."""
        look = self._page.look
        record = self._controls.update.record
        notice = self._page.notice
        friends = self._controls.update.friends
        guided = friends or record.game.KEY in self._page.app.preferences.settings.guided
        if not (notice or record.standing.played or guided or self._flow.goal):
            key = self._controls.key("table.guide")
            notice = f"New to this game? Press {key} for a short guided {record.game.HAND}."
        if not notice and friends and friends.seconds_to_answer:
            notice = f"Silence for {friends.seconds_to_answer} s is a pass."
        if notice and (not self._page.notice or notice != self._page.status()):
            row = sentence(look, f" {notice} ", look.bad if self._page.refused else look.good)
            spare = max(0, line.w - width_of(notice) - 2)
            x = spare // 2 if centred else 2 if spare >= 4 else 0
            paint_row(canvas, x, line.y, row, line.w - x)

"""The words round a table that both games share: title, status line, footer and notices."""

from collections.abc import Callable
from typing import Generic

from kcorner.controls.hotseat import Hotseat
from kcorner.controls.keys import ACTIONS
from kcorner.core.game import MoveT, ViewT
from kcorner.core.text import with_verb
from kcorner.presentation.wording import about_time_limit, hand_title
from kcorner.ui.draw.canvas import Canvas, Rect, width_of
from kcorner.ui.draw.rows import paint_row, sentence
from kcorner.ui.table.flow import GameFlow
from kcorner.ui.table.moments import MomentBanner
from kcorner.ui.widgets.page import FooterKey, Page

_WHAT_ENTER_DOES = {"scores": "opens the score sheet", "log": "goes back to the hand"}  # By pane.
_NOTICE_INDENT = 2
_HELP = ("any.help", "help")
_VIEW = ("table.view", "view")


class Captions(Generic[ViewT, MoveT]):
    """Words a table's titles, status line, footer, key help and notices."""

    def __init__(
        self,
        page: Page[None],
        hotseat: Hotseat[ViewT, MoveT],
        flow: GameFlow[ViewT, MoveT],
        banner: MomentBanner,
    ) -> None:
        self._page = page
        self._hotseat = hotseat
        self._flow = flow
        self._banner = banner
        self._controls = hotseat.controls

    def titles(self) -> tuple[str, ...]:
        """Return the game's name, which hand this is, and whose turn it is."""
        if goal := self._flow.goal:
            return goal.titles()
        update = self._controls.update
        game = update.record.game
        title = self._flow.title or game.TITLE
        if update.guidance:
            detail = f"guided {game.HAND}"
        else:
            detail = hand_title(update.record, update.number)
        if update.record.given_up_by is not None:
            return title, detail, "Given up"
        if update.to_act is None:
            return title, detail, f"{game.HAND.capitalize()} over"
        if update.stand_in:
            return title, detail, "A bot plays for you"
        if self._controls.my_turn:
            return title, detail, self._controls.asked_of(update.to_act)
        whose_turn, _ = self._controls.waiting_for(update.to_act)
        return title, detail, whose_turn

    def status(self, prompt: Callable[[], str], pane: str, hint_goes_out: bool) -> str:
        """Return the status line, which is the game's `prompt` unless something else comes first.

        `pane` is the id of the focused pane, and `hint_goes_out` is whether Enter would play a
        hint's whole line.
        """
        update = self._controls.update
        enter = self._controls.key("any.confirm")
        if goal_status := self._goal_status():
            return goal_status
        if update.stopped:
            if not self._page.app.RIGHTS.has_home:
                return "The game has stopped."
            return f"This window has stopped. {enter} shows the choices."
        if self._banner.holds_turn:
            return "Any key goes on to your turn."
        if not self._controls.my_turn:
            return self._status_between_turns()
        if hint_goes_out:
            return f"{enter} plays the whole line, and you go out."
        move = self._controls.offered()
        if update.guidance and move and not update.guidance.allows([move]):
            return "Follow the guide: it asks for another move."
        if pane in _WHAT_ENTER_DOES:
            return f"{enter} {_WHAT_ENTER_DOES[pane]}."
        return prompt()

    def _goal_status(self) -> str:
        return self._flow.goal.status() if self._flow.goal else ""

    def _status_between_turns(self) -> str:
        """Return the status line while the viewer has no move to make."""
        update = self._controls.update
        enter = self._controls.key("any.confirm")
        if update.stand_in and update.friends:
            return "A bot plays for you. Any key takes your cards back."
        if waiting := self._hotseat.wait_words():
            return waiting
        if update.to_act is None:
            next_step = f"{enter} {'ends the guide' if update.guidance else 'shows the score'}."
            result = update.ended_hand.result if update.ended_hand else None
            if result is None or result.winner is None:
                return next_step
            return f"{with_verb(self._controls.names[result.winner], 'go')} out. {next_step}"
        if update.stand_in:
            back = self._controls.key("any.back")
            return f"A bot plays for you. {enter} skips to the end. {back} stops it."
        if self._hotseat.knocked_out:
            skip = self._controls.key("table.skip")
            return f"You are out. Watch, or press {skip} for the result."
        _, waiting = self._controls.waiting_for(update.to_act)
        return waiting if update.friends else f"{waiting} {enter} skips ahead."

    def footer(
        self, turn_keys: Callable[[], list[FooterKey]], hints_allowed: bool
    ) -> list[FooterKey]:
        """Return the footer's keys. `turn_keys` gives the game's own, for the viewer's turn."""
        update = self._controls.update
        if self._banner.holds_turn:
            return [_HELP]
        if self._goal_status():
            return [self._back_key(), _HELP]
        if not self._controls.my_turn:
            return self._footer_between_turns()
        undo = ("table.undo", "undo" if update.can_take_back else "")
        if update.guidance:
            return [*turn_keys(), undo, self._back_key(), _HELP]
        hint = ("table.hint", "hint" if hints_allowed else "")
        return [*turn_keys(), undo, hint, self._back_key(), self._chat_key(), _VIEW, _HELP]

    def _footer_between_turns(self) -> list[FooterKey]:
        update = self._controls.update
        if update.stand_in and update.friends:
            return [_HELP]
        if update.stand_in:
            return [("any.confirm", "skip to the end"), ("any.back", "take over"), _VIEW, _HELP]
        if update.to_act is None:
            enter = ("any.confirm", "go on")
        else:
            enter = ("any.confirm", "" if update.friends else "skip ahead")
        skip = ("table.skip", "to the result" if self._hotseat.knocked_out else "")
        people = ("friends.people", "people" if update.friends else "bots")
        return [enter, skip, self._chat_key(), people, _VIEW, self._back_key(), _HELP]

    def _back_key(self) -> FooterKey:
        update = self._controls.update
        if not update.guidance:
            return "any.back", "menu"
        return "any.back", "back" if update.to_act is None else "skip guide"

    def _chat_key(self) -> FooterKey:
        friends = self._controls.update.friends
        return "friends.chat", "chat" if friends and friends.is_member else ""

    def key_help(self) -> list[tuple[str, str]]:
        """Return the keys that work in both games, each with what it does."""
        key = self._controls.key
        if self._flow.goal:
            menu = "start again, see the answer step by step, or leave"
        elif self._controls.update.plays_alone:
            menu = "scores, settings, a bot to play for you, giving up, and the way out"
        else:
            menu = "scores, settings and the way out"
        keys = [
            (key("any.left any.right"), "Move along the hand"),
            ("a 2-9 t j q k", "Select by rank, playable cards first; again for the next"),
            (key("any.confirm"), "Do what the status line says; skip ahead in a bot's turn"),
            (key("any.page_up any.page_down"), "Scroll the log"),
            (key("any.back"), f"Open the menu: {menu}"),
        ]
        if self._controls.update.friends:
            for action in ("friends.chat", "friends.people"):
                keys.append((key(action), ACTIONS[action].about))
        else:
            keys.append((key("friends.people"), "How each bot plays"))
        return keys

    def paint_notice(self, canvas: Canvas, line: Rect, centred: bool) -> None:
        """Paint the notice on a pane's edge, so that the status line can say what Enter does."""
        notice = self._notice()
        if not notice:
            return
        look = self._page.look
        padded = f" {notice} "
        spare = max(0, line.w - width_of(padded))
        if centred:
            x = spare // 2
        elif spare >= 2 * _NOTICE_INDENT:
            x = _NOTICE_INDENT
        else:
            x = 0
        ink = look.bad if self._page.refused else look.good
        paint_row(canvas, x, line.y, sentence(look, padded, ink), line.w - x)

    def _notice(self) -> str:
        """Return the page's notice, unless the status line says the same, or else a reminder."""
        if notice := self._page.notice:
            return "" if notice == self._page.status() else notice
        if friends := self._controls.update.friends:
            if friends.answer and self._hotseat.wait_words():  # The status line is taken.
                move = self._controls.update.record.game.describe_move(friends.answer)
                return f"Your answer: {move}."
            return about_time_limit(friends)
        record = self._controls.update.record
        knows_game = record.game.KEY in self._page.app.preferences.settings.guided
        if knows_game or record.standing.played or self._flow.goal:
            return ""
        key = self._controls.key("table.guide")
        return f"New to this game? Press {key} for a short guided {record.game.HAND}."

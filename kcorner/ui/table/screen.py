"""The table that both games share. It shows what its seats know, and sends them moves."""

import re
from abc import abstractmethod
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, ClassVar, Generic

from textual.binding import Binding
from textual.geometry import Offset, Size

from kcorner.controls.base import Controls
from kcorner.controls.hotseat import Hotseat
from kcorner.controls.keys import RANK_KEYS
from kcorner.core.errors import Illegal
from kcorner.core.game import MoveT, ViewT
from kcorner.core.record import Record
from kcorner.core.text import as_sentence
from kcorner.live import Seats, Update
from kcorner.presentation.log import with_remarks
from kcorner.presentation.moments import Ending, Moment
from kcorner.ui.draw.canvas import Button, Canvas, Rect
from kcorner.ui.draw.rows import pad, paint_row, sentence
from kcorner.ui.preferences import Preferences
from kcorner.ui.table.board import Board
from kcorner.ui.table.captions import Captions
from kcorner.ui.table.dialogs import open_menu, show_opponents
from kcorner.ui.table.flow import GameFlow
from kcorner.ui.table.hand import HandDisplay, HandPane
from kcorner.ui.table.hints import Hints
from kcorner.ui.table.log import LogPane, TextPanel
from kcorner.ui.table.moments import MomentBanner
from kcorner.ui.widgets.base_app import start_work
from kcorner.ui.widgets.bindings import bindings
from kcorner.ui.widgets.messages import Learn, ShowPeople, ShowSheet
from kcorner.ui.widgets.mouse import Drag
from kcorner.ui.widgets.page import FooterKey, Page

if TYPE_CHECKING:  # Only the mouse needs it, and it costs start-up time.
    from kcorner.controls.dragging import Drops

# The actions that leave a hint showing. The empty one stands for a key that is not bound.
_ACTIONS_THAT_KEEP_HINT = ("", "confirm", "hint", "help", "view", "back", "scroll_log", "click")


class TableScreen(Page[None], Generic[ViewT, MoveT]):
    """The base of each game's table, with the keys and the behaviour that they share.

    A game adds its own keys, and a `board` whose panes have the ids `hand`, `scores` and `log`.
    """

    AUTO_FOCUS = "#hand"
    BINDINGS: ClassVar = [
        *(Binding(key, f"rank({rank})", id="table.rank") for key, rank in RANK_KEYS.items()),
        *bindings(
            "table.undo table.hint table.view table.next_pane table.previous_pane table.guide "
            "table.skip friends any.confirm any.left any.right any.up any.down any.first any.last "
            "any.page_up any.page_down any.wheel_up any.wheel_down",
            next_pane="change_pane(1)", previous_pane="change_pane(-1)",
            left="arrow(-1, 0)", right="arrow(1, 0)", up="arrow(0, -1)", down="arrow(0, 1)",
            first="select(0)", last="select(-1)",
            page_up="scroll_log(-4)", page_down="scroll_log(4)",
            wheel_up="scroll_log(-1)", wheel_down="scroll_log(1)",
        ),
    ]  # fmt: skip
    CONTROLS: type[Controls[ViewT, MoveT]]
    """The class that turns this game's keys into moves."""
    board: Board
    FINAL_ACTIONS: ClassVar[tuple[str, ...]] = ("confirm",)
    """The actions that make a move, and so are guarded against slips."""

    def __init__(self, seats: Seats[ViewT, MoveT], preferences: Preferences) -> None:
        super().__init__()
        names = seats[None].latest.record.names
        self.controls = self.CONTROLS(preferences.keymap, names)
        self.controls.settings = lambda: preferences.settings
        self.controls.hints_allowed = lambda: self.hints_allowed
        self.hotseat = Hotseat(seats, self.controls)
        self.flow = GameFlow(self, self.hotseat, self.position_changed, self._show_log, self.ending)
        self.banner = MomentBanner(self, self.hotseat.is_own_play)
        self.log_pane = LogPane()
        self.no_hints_reason = ""
        """Why this table has no hints, or empty if it has them."""
        self._hints = Hints(self, self.controls, self.log_pane, self.focus_hand)
        self._captions = Captions(self, self.hotseat, self.flow, self.banner)

    @abstractmethod
    def prompt(self) -> str:
        """Return exactly what Enter will do in the viewer's turn, or why it will do nothing."""

    @abstractmethod
    def hand_display(self) -> HandDisplay:
        """Return what the hand pane should show."""

    @abstractmethod
    def turn_keys(self) -> list[FooterKey]:
        """Return the game's own keys for the footer, in the viewer's turn."""

    @abstractmethod
    def moment(self, view: ViewT, names: Sequence[str]) -> Moment | None:
        """Return what has just happened, if it deserves a banner."""

    @abstractmethod
    def ending(self, view: ViewT, names: Sequence[str]) -> Ending:
        """Return the facts for a summary, given the face-up view of a finished hand."""

    @abstractmethod
    def drops(self) -> "Drops[MoveT]":
        """Return what dragging means in this game."""

    @property
    def update(self) -> Update[ViewT, MoveT]:
        return self.controls.update

    @property
    def my_turn(self) -> bool:
        return self.controls.my_turn

    @property
    def pane(self) -> str:
        """The id of the pane that has the focus."""
        if self.focused and self.focused.id:
            return self.focused.id
        return "hand"

    def position(self) -> tuple[Record, ViewT]:
        """Return the game's record, and the view of it that the table shows."""
        return self.update.record, self.update.view

    def make_hand_pane(self, has_progress_line: bool = False) -> HandPane:
        def is_active() -> bool:
            return self.pane == "hand" and self.my_turn

        def read_hand() -> HandDisplay:
            return self.hand_display()._replace(spots=tuple(self.controls.cards))

        return HandPane(
            read_hand, self._holds_cards, is_active, self.paint_notice, has_progress_line
        )

    def _holds_cards(self) -> bool:
        """Return whether anybody at this keyboard was dealt into the hand on the table."""
        record = self.update.record
        ended = self.update.ended_hand
        standing = ended.standing if ended else record.standing
        dealt_in = record.game.dealt_in(record.rules, standing)
        return any(seat in dealt_in for seat in self.hotseat.people)

    def focus_hand(self) -> None:
        self.set_focus(self.query_one("#hand"), scroll_visible=False)

    def on_mount(self) -> None:
        self.board.table.overlay = self.banner.paint
        self.flow.start()

    def fit_window(self, window: Size) -> None:
        super().fit_window(window)
        self.flow.fit_names(window.width)

    def on_screen_resume(self) -> None:
        if self.is_active:
            start_work(self, self.flow.watch)

    async def watch_from_behind(self) -> None:
        await self.flow.watch_from_behind()

    def on_screen_suspend(self) -> None:
        self.flow.suspend()
        if self.controls.hinted is None:
            self.drop_hint()

    def position_changed(self) -> None:
        """Update the panes for a new position, or for another seat's view of the same one."""
        self.drop_hint()
        self._show_log()
        self.board.position_changed(self.my_turn)
        self._update_banner()
        if guidance := self.update.guidance:
            # A lesson names keys by their ids in braces, such as {any.confirm}.
            text = re.sub(r"{(.+?)}", lambda match: self.label(match[1]), guidance.saying)
            self.log_pane.panel = TextPanel("Guide", text.split("\n"))
        elif goal := self.flow.goal:
            self.log_pane.panel = goal.panel()
        if self.my_turn:
            self.focus_hand()

    def _update_banner(self) -> None:
        update = self.update
        bots_pause = update.beat > 0
        animate = bots_pause and self.app.preferences.settings.pace != "instant"
        # Names cut to suit the window would make an old moment look new after a resize.
        moment = self.moment(update.view, update.record.names)
        to_move = update.to_act if self.my_turn else self.hotseat.awaited_in_the_open
        self.banner.position_changed(update.number, moment, to_move, animate)

    def skips(self, action: str) -> bool:
        makes_a_move = action == "click" or action in self.final_actions()
        if self.update.stand_in:  # Esc must take the hand back, even under a banner.
            return self.banner.skip(makes_a_move=False, goes_back=False)
        return self.banner.skip(makes_a_move, goes_back=action == "back")

    def _show_log(self) -> None:
        shared = self.hotseat.shared
        lines = shared.record.game.narrate(shared.view, self.controls.names)
        if shared.friends:
            lines = with_remarks(lines, shared.friends.remarks)
        self.log_pane.show(lines, self.hotseat.viewer)

    @property
    def hints_allowed(self) -> bool:
        if self.no_hints_reason:
            return False
        friends = self.update.friends
        return friends.hints if friends else True

    def action_chat(self) -> None:
        self.app.action_chat()

    def action_people(self) -> None:
        if self.update.friends:
            self.post_message(ShowPeople())
        else:
            show_opponents(self.app, self.update.record)

    def final_actions(self) -> tuple[str, ...]:
        asked = self.my_turn or self.hotseat.awaited_in_the_open is not None
        hand_is_over = self.update.to_act is None
        return self.FINAL_ACTIONS if asked or hand_is_over else ()

    def before(self, action: str) -> None:
        super().before(action)
        if action == "arrow" and self.controls.hinted:
            self.controls.point_at(None)
        if action not in _ACTIONS_THAT_KEEP_HINT:
            self.drop_hint()

    def take_hold(self, button: Button, pointer: Offset) -> Drag | None:
        """Take hold of any spot in the viewer's turn, and of a card in the hand at any time."""
        if button.spot in self.controls.cards:
            self.focus_hand()
        elif button.spot is None or not self.my_turn:
            return None
        from kcorner.ui.table.dragging import CardDrag  # It costs start-up time.

        return CardDrag(self, self.controls, self.drops(), self._play_drop, button, pointer)

    async def _play_drop(self, make: Callable[[], MoveT | None]) -> None:
        self.drop_hint()  # Not before, since the panes may then move from under the pointer.
        self.focus_hand()
        if move := make():
            await self.submit([move])

    async def play(self, choose: Callable[[], MoveT | None]) -> None:
        """Make the move that `choose` returns. Out of turn, Enter and Space skip ahead instead."""
        if not self.my_turn:
            if self.app.guard.key in ("enter", "space"):
                self.flow.skip_ahead()
        elif move := choose():
            await self.submit([move])

    async def submit(self, moves: Sequence[MoveT]) -> None:
        """Send moves to the game, and show the outcome. Raise Illegal if they are refused."""
        refusal = await self.hotseat.seat.submit(self.update.serial, moves)
        if refusal and not self.hotseat.shared.stopped:
            raise Illegal(refusal)
        self.app.guard.spend()
        await self.flow.proceed()

    async def action_confirm(self) -> None:
        if self.hotseat.awaited_in_the_open is not None:
            self.hotseat.show_cards()
            self.app.guard.spend()
            await self.flow.proceed()
        elif not self.my_turn:
            self.flow.skip_ahead()
        elif self._hints.winning_moves:
            await self.submit(self._hints.winning_moves)
        elif self.pane == "scores":
            self.post_message(ShowSheet(self.update.record, in_play=True))
        elif self.pane == "log":
            self.focus_hand()
        else:
            await self.play(self.controls.confirm)

    def action_back(self) -> None:
        """Undo the innermost step of choosing a move or, if there is none, open the menu."""
        if self.update.stand_in:
            self.flow.take_hand_back()
            self.notice = f"You are playing your own {self.update.record.game.HAND} again."
        elif self._hints.showing:
            self.drop_hint()
        elif self.controls.step_back(self.pane):
            return
        elif self.pane not in ("hand", "cut"):
            self.focus_hand()
        elif self.update.guidance:
            super().action_back()
        elif goal := self.flow.goal:
            goal.open_menu()
        else:
            open_menu(self, self.hotseat.seat, self.flow.contest)

    def action_rank(self, rank: int) -> None:
        self.controls.select_rank(rank)
        self.focus_hand()

    def action_select(self, index: int) -> None:
        if cards := self.controls.cards:
            self.controls.select(cards[index])
            self.focus_hand()

    def action_arrow(self, across: int, down: int) -> None:
        if self.controls.steer(across, down, self.pane):
            return
        if down:
            self.action_scroll_log(down)
        else:
            self.controls.select_next(across)
            self.focus_hand()

    def action_scroll_log(self, rows: int) -> None:
        self.log_pane.step(rows)

    def action_change_pane(self, step: int) -> None:
        self.controls.step_back(self.pane)
        panes = self.focus_chain
        index = panes.index(self.focused) + step if self.focused in panes else 0
        self.set_focus(panes[index % len(panes)], scroll_visible=False)

    async def action_undo(self) -> None:
        if not self.my_turn:
            return
        if self.update.can_take_back:
            await self.hotseat.seat.take_back(self.update.serial)
            await self.flow.proceed()
        elif self.update.record.chosen.get("undo", True):
            self.refuse("there is no move to take back in this turn")
        else:
            self.refuse("under these rules a move stands once it is made")

    def action_hint(self) -> None:
        if not self.hints_allowed:
            self.refuse(self.no_hints_reason or "the host has turned hints off")
        elif goal := self.flow.goal:
            if move := goal.hint():
                self._hints.point_at(move)
            self.log_pane.panel = goal.panel()
        elif self.my_turn and not self.log_pane.panel:
            self._hints.ask()

    def drop_hint(self) -> None:
        self._hints.drop()

    def action_guide(self) -> None:
        if not (self.update.guidance or self.update.friends):
            self.post_message(Learn(self.update.record.game))

    async def action_skip(self) -> None:
        if self.hotseat.knocked_out:
            self.flow.skip_ahead(to_the_result=True)

    def subject(self) -> Record:
        return self.update.record

    def titles(self) -> tuple[str, ...]:
        return self._captions.titles()

    def status(self) -> str:
        drag = self.app.mouse.drag
        if drag and (prompt := drag.prompt()):
            return prompt
        return self._captions.status(self.prompt, self.pane, bool(self._hints.winning_moves))

    def footer(self) -> list[FooterKey]:
        return self._captions.footer(self.turn_keys, self.hints_allowed)

    def key_help(self) -> list[tuple[str, str]]:
        return self._captions.key_help()

    def paint_title(self, canvas: Canvas) -> None:
        """Paint the title, or a warning in its place if the game has stopped or isn't saved."""
        super().paint_title(canvas)
        stopped = self.update.stopped
        unsaved = self.update.save_error
        if stopped or unsaved:
            warning = as_sentence(stopped) if stopped else f"NOT SAVED: {unsaved}"
            canvas.text(0, 0, pad(f" {warning}", canvas.width), self.look.alarm)

    def paint_status(self, canvas: Canvas) -> None:
        """Paint the status line. It shows a notice only if there is no hand pane to do that."""
        if self.notice and not self.board.table.joins_hand:
            super().paint_status(canvas)
            return
        look = self.look
        status = self.status()
        ink = look.strong if self.my_turn else look.text
        if self.notice == status:  # A refusal that repeats the status is shown by its colour.
            ink = look.bad
        paint_row(canvas, 1, 0, sentence(look, status, ink), canvas.width - 2)

    def paint_notice(self, canvas: Canvas, line: Rect) -> None:
        self._captions.paint_notice(canvas, line, centred=self.board.table.roomy)

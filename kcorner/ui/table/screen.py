"""The table that both games share. It shows what its seats know, and sends them moves."""

import re
from abc import abstractmethod
from collections.abc import Callable, Sequence
from typing import ClassVar, Generic

from textual.binding import Binding
from textual.geometry import Size

from kcorner.controls.base import Controls
from kcorner.controls.hotseat import Hotseat
from kcorner.controls.keys import RANK_KEYS
from kcorner.core.errors import Illegal
from kcorner.core.game import MoveT, ViewT
from kcorner.core.record import Record
from kcorner.core.text import as_sentence
from kcorner.live import Seats, Update
from kcorner.live.seat import CHAT_LIMIT
from kcorner.ui.draw.canvas import Canvas, Rect
from kcorner.ui.draw.rows import pad, paint_row, sentence
from kcorner.ui.preferences import Preferences
from kcorner.ui.table.board import Board
from kcorner.ui.table.captions import Captions
from kcorner.ui.table.flow import Flow
from kcorner.ui.table.hand import HandPane, Tray
from kcorner.ui.table.handover import open_menu
from kcorner.ui.table.hints import Hints
from kcorner.ui.table.log import Aside, LogPane, with_remarks
from kcorner.ui.table.moments import Ending, Moment
from kcorner.ui.table.opponents import show_opponents
from kcorner.ui.table.stage import Stage
from kcorner.ui.widgets.base_app import bindings, start_work
from kcorner.ui.widgets.messages import Learn, ShowPeople, ShowSheet
from kcorner.ui.widgets.page import FooterKey, Page

_KEEP_HINT = ("", "confirm", "hint", "help", "view", "back", "scroll_log", "click")


class TableScreen(Page[None], Generic[ViewT, MoveT]):
    """A game adds its keys, and a `board` whose panes have the ids `hand`, `scores` and `log`."""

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
    board: Board
    FINAL_ACTIONS: ClassVar[tuple[str, ...]] = ("confirm",)
    """Those that make a move, and so are guarded against slips."""

    def __init__(
        self,
        seats: Seats[ViewT, MoveT],
        preferences: Preferences,
        kept: Controls[ViewT, MoveT] | None = None,
    ) -> None:
        super().__init__()
        names = seats[None].latest.record.names
        self.controls = kept or self.CONTROLS(preferences.keymap, names)
        self.controls.settings = lambda: preferences.settings
        self.hotseat = Hotseat(seats, self.controls)
        self.flow = Flow(self, self.hotseat, self.seen, self._show_log, self.ending)
        self.stage = Stage(self)
        self.log_pane = LogPane()
        self.no_hints = ""
        """Why there are no hints at this table, if there are none."""
        self._hints = Hints(self, self.controls, self.log_pane, self.phrase, self.focus_hand)
        self._captions = Captions(self, self.hotseat, self.flow, self.stage)

    @abstractmethod
    def prompt(self) -> str:
        """Exactly what Enter will do in the viewer's turn, or why it will do nothing."""

    @abstractmethod
    def tray(self) -> Tray: ...

    @abstractmethod
    def turn_keys(self) -> list[FooterKey]: ...

    @abstractmethod
    def moment(self, view: ViewT, names: Sequence[str]) -> Moment | None:
        """What has just happened, if it deserves to be shown as an event."""

    @abstractmethod
    def ending(self, view: ViewT, names: Sequence[str]) -> Ending:
        """From the open view of a finished hand."""

    @property
    def update(self) -> Update[ViewT, MoveT]:
        return self.controls.update

    @property
    def my_turn(self) -> bool:
        return self.controls.my_turn

    @property
    def pane(self) -> str:
        return (self.focused and self.focused.id) or "hand"

    def position(self) -> tuple[Record, ViewT]:
        return self.update.record, self.update.view

    def hand_pane(self, has_line: bool = False) -> HandPane:
        def in_play() -> bool:
            return self.pane == "hand" and self.my_turn

        return HandPane(self.tray, self._holds_cards, in_play, self.paint_notice, has_line)

    def _holds_cards(self) -> bool:
        """Whether anybody at this keyboard was dealt into the hand on the table."""
        record = self.update.record
        standing = record.hands[-1].standing if self.update.to_act is None else record.standing
        return not set(record.game.dealt_in(record.rules, standing)).isdisjoint(self.hotseat.people)

    def focus_hand(self) -> None:
        self.set_focus(self.query_one("#hand"), scroll_visible=False)

    def on_mount(self) -> None:
        self.board.table.overlay = self.stage.paint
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
        self.flow.look_away()
        if self.controls.hinted is None:
            self.drop_hint()

    def seen(self) -> None:
        """The position, or the seat whose cards are shown, has changed."""
        self.drop_hint()
        self._show_log()
        self.board.see(self.my_turn)
        self._stage_moment()
        if guidance := self.update.guidance:
            saying = re.sub(r"{(.+?)}", lambda key: self.label(key[1]), guidance.saying)
            self.log_pane.aside = Aside("Guide", saying.split("\n"))
        elif goal := self.flow.goal:
            self.log_pane.aside = goal.aside()
        if self.my_turn:
            self.focus_hand()

    def _stage_moment(self) -> None:
        update = self.update
        paced = bool(update.beat) and self.app.preferences.settings.pace != "instant"
        # Names cut to suit the window would make an old moment look new after a resize.
        moment = self.moment(update.view, update.record.names)
        asked = update.to_act if self.my_turn else self.hotseat.awaited_in_the_open
        self.stage.see(update.number, moment, asked, paced)

    def skips(self, action: str) -> bool:
        return self.stage.skip(action in (*self.final_actions(), "click"), action == "back")

    def _show_log(self) -> None:
        shared = self.hotseat.shared
        lines = shared.record.game.narrate(shared.view, self.controls.names)
        if shared.friends:
            lines = with_remarks(lines, shared.friends.remarks)
        self.log_pane.show(lines, self.hotseat.viewer)

    @property
    def hints_allowed(self) -> bool:
        friends = self.update.friends
        return not self.no_hints and (not friends or friends.options.hints)

    def phrase(self, move: MoveT) -> str:
        """A hint's first move."""
        return self.update.record.game.phrase(move)

    def action_chat(self) -> None:
        if self.update.friends and self.hotseat.people:
            from kcorner.ui.widgets.prompt import Prompt  # Only here: it costs start-up time.

            say = self.hotseat.seat.say
            box = Prompt("Chat", ["It goes to everybody's log."], "", say, CHAT_LIMIT)
            self.app.push_screen(box)

    def action_people(self) -> None:
        if self.update.friends:
            self.post_message(ShowPeople())
        else:
            show_opponents(self.app, self.update.record)

    def final_actions(self) -> tuple[str, ...]:
        asked = self.my_turn or self.hotseat.awaited_in_the_open is not None
        return self.FINAL_ACTIONS if asked or self.update.to_act is None else ()

    def before(self, action: str) -> None:
        super().before(action)
        if action == "arrow" and self.controls.hinted:
            self.controls.point_at(None)
        if action not in _KEEP_HINT:
            self.drop_hint()

    async def play(self, choose: Callable[[], MoveT | None]) -> None:
        """For a key that makes a move. In another seat's turn, Enter and Space skip ahead."""
        if not self.my_turn:
            if self.app.guard.key in ("enter", "space"):
                self.flow.skip_ahead()
        elif move := choose():
            await self.make([move])

    async def make(self, moves: Sequence[MoveT]) -> None:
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
        elif self._hints.way_out:
            await self.make(self._hints.way_out)
        elif self.pane == "scores":
            self.post_message(ShowSheet(self.update.record, in_play=True))
        elif self.pane == "log":
            self.focus_hand()
        else:
            await self.play(self.controls.confirm)

    def action_back(self) -> None:
        if self._hints.showing:
            self.drop_hint()
        elif self.controls.step_back(self.pane):
            return
        elif self.pane not in ("hand", "cut"):
            self.focus_hand()
        elif self.update.guidance:
            super().action_back()
        elif goal := self.flow.goal:
            goal.menu()
        else:
            open_menu(self, self.update)

    def action_rank(self, rank: int) -> None:
        self.controls.select_rank(rank)
        self.focus_hand()

    def action_select(self, at: int) -> None:
        if cards := self.controls.cards:
            self.controls.select(cards[at])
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
        chain = self.focus_chain
        at = chain.index(self.focused) + step if self.focused in chain else 0
        self.set_focus(chain[at % len(chain)], scroll_visible=False)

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
            self.refuse(self.no_hints or "the host has turned hints off")
        elif goal := self.flow.goal:
            if move := goal.hint():
                self._hints.point_at(move)
            self.log_pane.aside = goal.aside()
        elif self.my_turn and not self.log_pane.aside:
            self._hints.ask()

    def drop_hint(self) -> None:
        self._hints.drop()

    def action_guide(self) -> None:
        if not (self.update.guidance or self.update.friends):
            self.post_message(Learn(self.update.record.game))

    def action_skip(self) -> None:
        if self.hotseat.knocked_out:
            self.flow.skip_ahead(to_the_result=True)

    def subject(self) -> Record:
        return self.update.record

    def titles(self) -> tuple[str, ...]:
        return self._captions.titles()

    def status(self) -> str:
        return self._captions.status(self.prompt, self.pane, bool(self._hints.way_out))

    def footer(self) -> list[FooterKey]:
        return self._captions.footer(self.turn_keys, self.hints_allowed)

    def key_help(self) -> list[tuple[str, str]]:
        return self._captions.key_help()

    def paint_title(self, canvas: Canvas) -> None:
        super().paint_title(canvas)
        stopped = self.update.stopped
        unsaved = self.update.save_error
        if stopped or unsaved:
            warning = as_sentence(stopped) if stopped else f"NOT SAVED: {unsaved}"
            canvas.text(0, 0, pad(f" {warning}", canvas.area.w), self.look.alarm)

    def paint_status(self, canvas: Canvas) -> None:
        if self.notice and not self.board.table.joins_hand:
            super().paint_status(canvas)
            return
        look = self.look
        status = self.status()
        ink = look.bad if self.notice == status else look.strong if self.my_turn else look.text
        paint_row(canvas, 1, 0, sentence(look, status, ink), canvas.area.w - 2)

    def paint_notice(self, canvas: Canvas, line: Rect) -> None:
        self._captions.paint_notice(canvas, line, centred=self.board.table.roomy)

"""The frame of a table: title, panes, status line, hints and the keys that both games share."""

import re
from typing import TYPE_CHECKING, ClassVar

from kcorner.game import Move
from kcorner.record import Record
from kcorner.session import Session
from kcorner.text import says
from kcorner.ui import opening
from kcorner.ui.draw.canvas import Canvas, Rect, width_of
from kcorner.ui.draw.chrome import title_bar
from kcorner.ui.draw.rows import pad, paint_row, sentence
from kcorner.ui.page import FooterKey, Task, as_sentence, body_of
from kcorner.ui.pages.dialogs import Dialog
from kcorner.ui.shell import Shell
from kcorner.ui.table.flow import TableFlow
from kcorner.ui.table.lesson import Lesson
from kcorner.ui.table.log import Aside, Log

if TYPE_CHECKING:
    from kcorner.coach import Hint

_SCROLLING = ("page_up", "page_down", "wheel_up", "wheel_down")
_KEEP_HINT = ("confirm", "hint", "help", "view", "back", *_SCROLLING)


def hand_title(record: Record, number: int) -> str:
    """Such as "chips · hand 3 of 8"."""
    length = record.game.length(record.rules)
    place = f"{record.game.HAND} {number}" + (f" of {length}" if length else "")
    return " · ".join([str(record.chosen["preset"]), place, *["practice"] * record.practice])


class TablePage(TableFlow):
    """A game supplies the panes and the keys of a turn. Those work only in the viewer's turn."""

    PANES: ClassVar[tuple[str, ...]] = ("Hand", "Log")
    FINAL_ACTIONS: ClassVar[tuple[str, ...]] = ("confirm",)
    """Those that make a move, and so are guarded against slips."""
    TURN_ACTIONS: ClassVar[tuple[str, ...]] = ()
    """Others that mean nothing outside the viewer's turn."""

    def __init__(self, shell: Shell, session: Session, lesson: Lesson | None = None) -> None:
        super().__init__(shell, session, lesson)
        self.log = Log()
        self.pane = self.PANES[0]
        self.hint: Hint | None = None
        self._hinting = Task()

    def paint_panes(self, canvas: Canvas, area: Rect) -> None:
        raise NotImplementedError

    def prompt(self) -> str:
        """Exactly what Enter will do in the viewer's turn, or why it will do nothing."""
        raise NotImplementedError

    def turn_keys(self) -> list[FooterKey]:
        raise NotImplementedError

    def confirm(self) -> None:
        """Do what `prompt` said."""
        raise NotImplementedError

    def offered(self) -> Move | None:
        """The move that `prompt` names, where it names just one."""
        raise NotImplementedError

    def follow_hint(self, hint: "Hint") -> None:
        """Select the hint's first move."""

    def step_back(self) -> bool:
        """Back out of a half-made move. False if there was none."""
        return False

    def key(self, action: str) -> str:
        return self.shell.keymap.label(action)

    def seen(self) -> None:
        record = self.record
        # With several people here, the log is an onlooker's, so it names nobody's draws.
        view = self.session.look(None) if len(record.humans) > 1 else self.view
        self.log.update(record.game.narrate(view, self.names), self.viewer)
        self.drop_hint()

    def hidden(self) -> None:
        super().hidden()
        if not self.hint:
            self.drop_hint()

    def guarded_actions(self) -> tuple[str, ...]:
        return self.FINAL_ACTIONS if self.my_turn or self.record.to_act is None else ()

    def perform(self, name: str) -> None:
        if name in self.FINAL_ACTIONS and not self.my_turn:
            if self.shell.pressed in ("enter", "space") or name == "confirm":
                self.skip_ahead()
        elif self.my_turn or name not in ("undo", "hint", *self.TURN_ACTIONS):
            if name not in _KEEP_HINT:
                self.drop_hint()
            super().perform(name)

    def paint(self, canvas: Canvas) -> None:
        look, record = self.look, self.record
        if self.view is None:
            return
        detail = hand_title(record, record.hands[-1].number)
        if self.lesson:
            detail = f"guided {record.game.HAND}"
        title_bar(canvas, look, record.game.TITLE, detail, self.whose_turn())
        if warning := self.keeper.warning:
            canvas.text(0, 0, pad(f" {warning}", canvas.area.w), look.alarm)
        self.log.focused = self.pane == "Log"
        if self.lesson:
            saying = re.sub(r"{(.+?)}", lambda key: self.key(key[1]), self.lesson.saying(record))
            self.log.aside = Aside("Guide", saying.split("\n"))
        self.paint_panes(canvas, body_of(canvas))
        self._paint_status(canvas)

    def _paint_status(self, canvas: Canvas) -> None:
        """A notice sits on the pane above, so that the status always says what Enter does."""
        look, (_, _, width, height) = self.look, canvas.area
        status, notice = self.status(), self.notice or self._offer()
        repeats = notice == status
        ink = look.bad if repeats else look.strong if self.my_turn else look.text
        paint_row(canvas, 1, height - 2, sentence(look, status, ink), width - 2)
        if notice and not repeats:
            row = sentence(look, f" {notice} ", look.bad if self.refused else look.good)
            x = 2 if width_of(notice) + 6 <= width else 0
            paint_row(canvas, x, height - 3, row, width - x)

    def _offer(self) -> str:
        if self.record.game.KEY in self.shell.settings.guided or self.record.standing.played:
            return ""
        key, hand = self.key("table.guide"), self.record.game.HAND
        return f"New to this game? Press {key} for a short guided {hand}."

    def whose_turn(self) -> str:
        seat = self.record.to_act
        if seat is None:
            return f"{self.record.game.HAND.capitalize()} over"
        return self.asked_of(seat)

    def status(self) -> str:
        record, enter = self.record, self.key("any.confirm")
        if self.keeper.lost:
            return f"This window has stopped. {enter} shows the choices."
        if self.my_turn:
            if self.hint and self.hint.goes_out:
                return f"{enter} plays the whole line, and you go out."
            if self.lesson and (move := self.offered()) and not self.lesson.allows(record, [move]):
                return "Follow the guide: it asks for another move."
            return self.prompt()
        if record.to_act is None:
            winner = result.winner if (result := record.hands[-1].result) else None
            out = "" if winner is None else f"{says(self.names[winner], 'go')} out. "
            return f"{out}{enter} {'ends the guide' if self.lesson else 'shows the score'}."
        if self.knocked_out:
            return f"You are out. Watch, or press {self.key('table.skip')} for the result."
        return f"{says(self.names[record.to_act], 'be')} playing. {enter} skips ahead."

    def footer(self) -> list[FooterKey]:
        leave = "back" if self.record.to_act is None else "skip guide"
        back = ("any.back", leave if self.lesson else "menu")
        if not self.my_turn:
            onward = ("any.confirm", "go on" if self.record.to_act is None else "skip ahead")
            rush = [("table.skip", "to the result")] * self.knocked_out
            return [onward, *rush, ("table.view", "view"), back, ("any.help", "help")]
        assert self.viewer is not None
        undo = [("table.undo", "undo")] * self.session.can_take_back(self.viewer)
        extras = [back] if self.lesson else [("table.hint", "hint"), back, ("table.view", "view")]
        return [*self.turn_keys(), *undo, *extras, ("any.help", "help")]

    def key_help(self) -> list[tuple[str, str]]:
        return [
            (self.key("any.left any.right"), "Move along the hand"),
            ("a 2-9 t j q k", "Select by rank, playable cards first; again for the next"),
            (self.key("any.confirm"), "Do what the status line says; skip ahead in a bot's turn"),
            (self.key("any.page_up any.page_down"), "Scroll the log"),
            (self.key("any.back"), "Open the menu: scores, settings and the home screen"),
            ("Mouse", "Click a card, then click it again or click where it goes"),
        ]

    def show_result(self) -> None:
        if not self.lesson:
            super().show_result()

    def skip_ahead(self) -> None:
        if self.lesson and self.record.to_act is None:
            self.shell.back()
        else:
            super().skip_ahead()

    def open_menu(self) -> None:
        from kcorner.ui.pages.settings import SettingsPage

        shell = self.shell
        choices = [
            ("Back to the table", shell.back),
            ("Score sheet", lambda: self.open_sheet(in_place=True)),
            ("Settings", lambda: shell.swap(SettingsPage(shell))),
            ("Home screen", shell.go_home),
        ]
        shell.open(Dialog(shell, "Menu", [], choices))

    def open_sheet(self, in_place: bool = False) -> None:
        from kcorner.ui.history.sheet import SheetPage

        (self.shell.swap if in_place else self.shell.open)(SheetPage(self.shell, self.record))

    def do_confirm(self) -> None:
        if self.hint and self.hint.goes_out:
            self.make(*self.hint.moves)
        else:
            self.confirm()

    def do_back(self) -> None:
        if self.log.aside and not self.lesson:
            self.drop_hint()
        elif not self.step_back():
            if self.pane != self.PANES[0]:
                self.pane = self.PANES[0]
            elif self.lesson:
                self.shell.back()
            else:
                self.open_menu()

    def do_undo(self) -> None:
        if self.viewer is not None and self.session.can_take_back(self.viewer):
            self.take_back()
        elif self.record.chosen.get("undo", True):
            self.refuse("there is no move to take back in this turn")
        else:
            self.refuse("under these rules a move stands once it is made")

    def do_hint(self) -> None:
        from kcorner.coach import hint

        if self.lesson or self.hint:
            return
        game, view = self.record.game, self.view
        self.drop_hint()
        self._hinting = self.think(
            lambda cancelled: hint(game, view, cancelled=cancelled), self.show_hint
        )
        self.log.aside = Aside("Hint", ["Thinking…"])

    def show_hint(self, hint: "Hint") -> None:
        game = self.record.game
        if hint.goes_out:
            steps = [
                f"{at}. {as_sentence(game.phrase(m))[:-1]}" for at, m in enumerate(hint.moves, 1)
            ]
            paragraphs = ["You can go out!", *steps]
        else:
            paragraphs = [as_sentence(game.phrase(hint.moves[0])), as_sentence(hint.reason)]
        self.pane = self.PANES[0]
        self.follow_hint(hint)
        self.hint, self.log.aside = hint, Aside("Hint", paragraphs)
        self.shell.guard.arrive(self.shell.host.now())  # Enter now means something new.

    def drop_hint(self) -> None:
        self._hinting.cancel()
        self.hint = self.log.aside = None

    def do_guide(self) -> None:
        if not self.lesson:
            opening.start_guide(self.shell, self.record.game)

    def do_skip(self) -> None:
        if self.knocked_out:
            self.rush_to_result()

    def do_next_pane(self, step: int = 1) -> None:
        self.step_back()
        self.pane = self.PANES[(self.PANES.index(self.pane) + step) % len(self.PANES)]

    def do_previous_pane(self) -> None:
        self.do_next_pane(-1)

    def do_page_up(self) -> None:
        self.log.scroll(-4)

    def do_page_down(self) -> None:
        self.log.scroll(4)

    def do_wheel_up(self) -> None:
        self.log.scroll(-1)

    def do_wheel_down(self) -> None:
        self.log.scroll(1)

"""The saved sessions: finding one, and opening, resuming or deleting it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from kcorner import history
from kcorner.files import why
from kcorner.games.catalog import GAMES
from kcorner.history import Summary, Trashed
from kcorner.record import Record
from kcorner.saves import BadFile, load
from kcorner.text import count, quote
from kcorner.ui import opening
from kcorner.ui.draw.canvas import Canvas, Rect, cells_of
from kcorner.ui.draw.chrome import pane, title_bar
from kcorner.ui.draw.rows import paint_message, paint_row, paint_rows
from kcorner.ui.history.columns import Columns, details, heading, session_row
from kcorner.ui.page import FooterKey, body_of
from kcorner.ui.pages.dialogs import edited
from kcorner.ui.pages.form import stepped
from kcorner.ui.pages.listing import ListPage
from kcorner.ui.pages.progress import Progress
from kcorner.ui.shell import Shell

_ALL = "all"
_STATES = (_ALL, "unfinished", "finished", "practice", "damaged")
READING = ("Reading your games", "Only new and changed ones will be read next time.")


def _read(path: Path) -> tuple[Record | None, BadFile | None]:
    try:
        return load(path), None
    except BadFile as error:
        return error.good, error


class HistoryPage(ListPage):
    CONTEXTS = ("history",)

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.sessions: list[Summary] | None = None
        self.listed: list[Summary] = []
        """Those that pass the filters and the search."""
        self._game = self._state = _ALL
        self._search, self._typing = "", False
        self._deleted: list[Trashed] = []
        self._restored: Path | None = None
        self._listing, self._loading = Progress(self), Progress(self)

    def size(self) -> int:
        return len(self.listed)

    @property
    def chosen(self) -> Summary | None:
        return self.listed[self.cursor] if self.listed else None

    @property
    def _narrowed(self) -> bool:
        return bool(self._search or self._game != _ALL or self._state != _ALL)

    def shown(self) -> None:
        self._refresh()

    def guarded_actions(self) -> tuple[str, ...]:
        return ("delete", "resume")

    def _refresh(self) -> None:
        self._listing.start(lambda report, _: history.sessions(report), self._take)

    def _take(self, sessions: list[Summary]) -> None:
        wanted = self._restored or (self.chosen and self.chosen.path)
        if any(s.path == self._restored and not self._passes(s) for s in sessions):
            self._widen()
        self.sessions, self._restored = sessions, None
        self.listed = list(filter(self._passes, sessions))
        self.move_to(
            next((at for at, s in enumerate(self.listed) if s.path == wanted), self.cursor)
        )

    def _passes(self, summary: Summary) -> bool:
        return (
            self._game in (_ALL, summary.game)
            and self._state in (_ALL, summary.state, "practice" * summary.practice)
            and history.matches(summary, self._search)
        )

    def _filter(self) -> None:
        self.listed, self.cursor = list(filter(self._passes, self.sessions or ())), 0

    def _widen(self) -> None:
        self._game = self._state = _ALL
        self._search, self._typing = "", False

    def paint(self, canvas: Canvas) -> None:
        look, body, chosen = self.look, body_of(canvas), self.chosen
        tally = count(len(self.sessions), "session") if self.sessions else ""
        title_bar(
            canvas, look, "History", f"{self.size()} of " * bool(tally and self._narrowed) + tally
        )
        about = details(look, chosen, body.w - 4) if chosen else []
        # A steady height keeps the list still, but a reason for damage is shown whole.
        below = min(8, max(2, len(about) * (not chosen or bool(chosen.problem))) + 2)
        above, under = body.split_top(body.h - below * bool(chosen))
        place = f"{self.cursor + 1} of {self.size()}" * bool(chosen)
        inside = pane(canvas, look, above, "Sessions", place)
        if self.sessions is None:
            self._listing.paint(canvas, inside, *READING)
        elif self.sessions or self._narrowed:
            self._paint_sessions(canvas, inside)
        else:
            advice = "Every game is saved as you play it, and is listed here to replay or resume."
            paint_message(canvas, look, inside, "No games yet", "", advice)
        if chosen:
            paint_rows(canvas, pane(canvas, look, under, chosen.id).inset(1, 0), about)
        self.paint_status(canvas, self._status())

    def _paint_sessions(self, canvas: Canvas, inside: Rect) -> None:
        look, (top, rows) = self.look, inside.split_top(2)
        self._paint_filters(canvas, top.inset(2, 0))
        if not self.listed:
            paint_message(canvas, look, rows, "No session matches", "Esc shows them all again.")
            return
        columns = Columns.fitting(inside.w - 3)
        paint_row(canvas, top.x + 2, top.y + 1, heading(look, columns), top.w - 2)
        self.paint_list(canvas, rows, lambda at: session_row(look, self.listed[at], columns))

    def _paint_filters(self, canvas: Canvas, line: Rect) -> None:
        look, x = self.look, line.x
        filters = (
            ("game", self._game.title() if self._game != _ALL else "", "all games"),
            ("state", self._state if self._state != _ALL else "", "any state"),
            ("search", self._search, "" if self._typing else "search"),
        )
        for name, value, otherwise in filters:
            key = self.shell.keymap.label(f"history.{name}")
            start = canvas.text(x, line.y, key, look.accent) + 1
            text = "".join(cells_of(value)[-max(1, line.right - start - 1) :]) or otherwise
            end = canvas.text(start, line.y, text, look.strong if value else look.muted)
            canvas.button(Rect(x, line.y, end - x, 1), partial(self.perform, name))
            x = max(end, start + 10) + 2
        if self._typing:
            canvas.text(end, line.y, " ", look.cursor)

    def _status(self) -> str:
        if self._loading.slow:
            return "Opening…"
        if self._typing:
            return "Type a name, date, preset, level, won or lost."
        return "Reading your games…" * (self._listing.slow and self.sessions is not None)

    def footer(self) -> list[FooterKey]:
        chosen = self.chosen
        if self._typing:
            return [("any.confirm", "done"), ("any.up any.down", "choose"), ("any.back", "clear")]
        if self.sessions is None:
            return [("any.back", "cancel")]
        keys = [("history.undo", "undo")] * bool(self._deleted)
        if chosen:
            keys = [
                ("any.confirm", "open"),
                *keys,
                *[("history.replay", "replay")] * bool(chosen.played),
                *[("history.resume", "resume")] * (chosen.state != "finished"),
                ("history.delete", "delete"),
            ]
        elif not self.sessions:
            keys.append(("any.confirm", "new game"))
        back = ("any.back", "show all" if self._narrowed else "back")
        return [*keys, ("history.trash", "trash"), back, ("any.help", "help")]

    def key_help(self) -> list[tuple[str, str]]:
        return [(self.shell.keymap.label("any.confirm"), "Open the score sheet")]

    def type_key(self, key: str) -> bool:
        if not self._typing:
            return False
        text = edited(self._search, key, 100)
        if text is None:  # Del, above all, is meant for the text and never for a session.
            return self.shell.keymap.action((), key) is None
        self._search = text
        self._filter()
        return True

    def click(self, at: int) -> None:
        self._typing = False
        super().click(at)

    def do_search(self) -> None:
        self._typing = bool(self.sessions)

    def do_game(self) -> None:
        self._game = stepped((_ALL, *GAMES), self._game, 1)
        self._filter()

    def do_state(self) -> None:
        self._state = stepped(_STATES, self._state, 1)
        self._filter()

    def do_back(self) -> None:
        if self._loading.slow:
            self._loading.stop()
        elif self._typing:
            self._search, self._typing = "", False
            self._filter()
        elif self._narrowed and self.sessions is not None:
            self._widen()
            self._take(self.sessions)
        else:
            super().do_back()

    def do_confirm(self) -> None:
        if self._typing:
            self._typing = False
        elif self.sessions == []:
            from kcorner.ui.pages.setup import SetupPage

            self.shell.swap(SetupPage(self.shell))
        else:
            self._open(self._show_sheet)

    def do_replay(self) -> None:
        self._open(self._show_replay)

    def _open(self, show: Callable[[Summary, Record], None]) -> None:
        """Read the chosen file on a thread, as a long one takes a while."""
        if not (chosen := self.chosen):
            return

        def opened(found: tuple[Record | None, BadFile | None]) -> None:
            record, error = found
            if record:
                show(chosen._replace(problem=error.reason if error else ""), record)
            elif error:
                opening.offer_recovery(self.shell, error)

        self._loading.start(lambda *_: _read(chosen.path), opened)

    def _show_sheet(self, summary: Summary, record: Record) -> None:
        from kcorner.ui.history.sheet import Filed, SheetPage

        filed = Filed(summary.path, summary.problem, partial(self._delete, summary))
        self.shell.open(SheetPage(self.shell, record, filed))

    def _show_replay(self, summary: Summary, record: Record) -> None:
        from kcorner.ui.pages.replay import ReplayPage

        if record.finished_hands:
            self.shell.open(ReplayPage(self.shell, record, 0))
        else:
            self.refuse(f"no {record.game.HAND} is finished yet, so there is none to replay")

    def do_resume(self) -> None:
        if self.chosen and self.chosen.state == "finished":
            self.refuse("this session is over, so there is nothing to resume")
        elif self.chosen:
            opening.resume(self.shell, self.chosen.path)

    def do_delete(self) -> None:
        if self.chosen:
            self._delete(self.chosen)

    def _delete(self, summary: Summary) -> None:
        self.shell.guard.spend()
        self._loading.stop()
        try:
            self._deleted.append(history.trash(summary.path))
        except OSError as error:
            self.refuse(f"not deleted: {why(error)}")
        else:
            self._take([other for other in self.sessions or () if other.path != summary.path])
            undo = self.shell.keymap.label("history.undo")
            self.notice = f"{quote(summary.id)} is in the trash. Press {undo} to undo."
        self._refresh()

    def do_undo(self) -> None:
        if not self._deleted:
            trash = self.shell.keymap.label("history.trash")
            self.refuse(f"nothing to undo; {trash} opens the trash")
        elif problem := self._restore(self._deleted[-1]):
            self._deleted.pop()
            self.refuse(problem)
        else:
            self.notice = "The session is back."
            self._refresh()

    def _restore(self, game: Trashed) -> str | None:
        """Returns what went wrong, if anything did."""
        try:
            self._restored = history.restore(game)
        except OSError as error:
            return f"not restored: {why(error)}"
        self._deleted = [other for other in self._deleted if other.path != game.path]
        return None

    def do_trash(self) -> None:
        from kcorner.ui.history.trash import TrashPage

        self.shell.open(TrashPage(self.shell, self._restore))

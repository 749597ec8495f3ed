"""The saved sessions: finding one, and opening, resuming or deleting it."""

import asyncio
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from textual.geometry import Size
from textual.widget import Widget
from textual.widgets import Input

from kcorner import history
from kcorner.core.record import Record
from kcorner.core.text import count, quote
from kcorner.games.catalog import GAMES
from kcorner.history import Summary, Trashed
from kcorner.live.background import in_thread
from kcorner.storage.files import why
from kcorner.storage.saves import BadFile, load
from kcorner.ui.draw.canvas import Canvas, Rect
from kcorner.ui.draw.chrome import pane
from kcorner.ui.draw.rows import Row, paint_message, paint_row, paint_rows
from kcorner.ui.history.columns import Columns, details, heading, session_row
from kcorner.ui.history.trash import TrashScreen
from kcorner.ui.widgets.base_app import bindings, start_work
from kcorner.ui.widgets.dialogs import when_read
from kcorner.ui.widgets.form import stepped
from kcorner.ui.widgets.messages import Filed, Open, Recover, Resume, ShowReplay, ShowSheet
from kcorner.ui.widgets.page import FooterKey, Page
from kcorner.ui.widgets.pane import Pane
from kcorner.ui.widgets.progress import Progress, Report
from kcorner.ui.widgets.scrolling import LongList, paint_thumb
from kcorner.ui.widgets.text_field import EndField

_ALL = "all"
_STATES = (_ALL, "unfinished", "finished", "practice", "damaged")
UNREADABLE = "Your games can't be listed"


def _read(path: Path) -> tuple[Record | None, BadFile | None]:
    try:
        return load(path), None
    except BadFile as error:
        return error.good, error


class HistoryScreen(Page[None]):
    AUTO_FOCUS = "LongList"
    BINDINGS = bindings("history any.confirm any.up any.down", up="step(-1)", down="step(1)")
    KEY_CONTEXTS = ("history",)

    def __init__(self) -> None:
        super().__init__()
        self.sessions: list[Summary] | None = None
        self.listed: list[Summary] = []
        """Those that pass the filters and the search."""
        self._game = self._state = _ALL
        self._search = EndField(limit=100)
        self._problem = ""
        self._search_column = 0
        self._deleted: list[Trashed] = []
        self._restored: Path | None = None
        self._listing = Progress(self.redraw)
        self._list = LongList(lambda: len(self.listed), self._row)

    def compose_body(self) -> Iterable[Widget]:
        yield Pane(self._paint_sessions, self._list, self._search, id="sessions")
        yield Pane(self._paint_details, height=self._details_height)

    @property
    def _typing(self) -> bool:
        return self.focused is self._search

    @property
    def chosen(self) -> Summary | None:
        return self.listed[self._list.cursor] if self.listed else None

    @property
    def _narrowed(self) -> bool:
        return bool(self._search.value or self._game != _ALL or self._state != _ALL)

    def on_screen_resume(self) -> None:
        self._refresh()

    def final_actions(self) -> tuple[str, ...]:
        return ("delete", "resume")

    def _refresh(self) -> None:
        start_work(self, self._read_folder)

    async def _read_folder(self) -> None:
        loop = asyncio.get_running_loop()
        wanted = True

        def show(sessions: list[Summary]) -> None:
            if wanted:
                self._take(sessions)
                self.redraw()

        def read(report: Report, _: object) -> list[Summary]:
            return history.sessions(report, lambda so_far: loop.call_soon_threadsafe(show, so_far))

        try:
            self._take(await self._listing.run(read))
            self._problem = ""
        except BadFile as error:
            self._take([])
            self._problem = str(error)
        finally:
            wanted = False
        self.redraw()

    def _take(self, sessions: list[Summary]) -> None:
        # At the top, the cursor doesn't follow a row that moves once it is read and has its date.
        settled = self.chosen and (self._list.cursor or self.chosen.state != "unread")
        wanted = self._restored or (settled and self.chosen and self.chosen.path)
        if any(s.path == self._restored and not self._passes(s) for s in sessions):
            self._widen()
        self.sessions = sessions
        if all(summary.state != "unread" for summary in sessions):
            self._restored = None
        self.listed = list(filter(self._passes, sessions))
        self._list.move_to(
            next((at for at, s in enumerate(self.listed) if s.path == wanted), self._list.cursor)
        )

    def _passes(self, summary: Summary) -> bool:
        return (
            self._game in (_ALL, summary.game)
            and self._state in (_ALL, summary.state, "practice" if summary.practice else "")
            and history.matches(summary, self._search.value)
        )

    def _filter(self) -> None:
        self.listed = list(filter(self._passes, self.sessions or ()))
        self._list.cursor = 0

    def _widen(self) -> None:
        self._game = self._state = _ALL
        self._stop_typing(clear=True)

    def _stop_typing(self, clear: bool = False) -> None:
        if clear:
            with self._search.prevent(Input.Changed):
                self._search.value = ""
        self._search.display = False
        self.set_focus(self._list)

    def titles(self) -> tuple[str, ...]:
        tally = count(len(self.sessions), "session") if self.sessions else ""
        return "History", f"{len(self.listed)} of {tally}" if tally and self._narrowed else tally

    def _row(self, at: int, width: int) -> Row:
        return session_row(self.look, self.listed[at], Columns.fitting(width - 1))

    def _details_height(self, room: Size) -> int:
        """A steady height keeps the list still, but a reason for damage is shown whole."""
        if not self.chosen:
            return 0
        lines = (
            len(details(self.look, self.chosen, room.width - 4))
            if self.chosen.problem or self.chosen.warnings
            else 0
        )
        return min(8, max(2, lines) + 2)

    def _paint_details(self, canvas: Canvas) -> None:
        if chosen := self.chosen:
            inside = pane(canvas, self.look, canvas.area, chosen.id).inset(1, 0)
            paint_rows(canvas, inside, details(self.look, chosen, inside.w))

    def _paint_sessions(self, canvas: Canvas) -> None:
        look = self.look
        place = f"{self._list.cursor + 1} of {len(self.listed)}" if self.listed else ""
        inside = pane(canvas, look, canvas.area, "Sessions", place)
        top, rows = inside.split_top(2)
        if self.sessions is None:
            return
        if self._problem:
            paint_message(canvas, look, inside, UNREADABLE, "", self._problem)
        elif not (self.sessions or self._narrowed):
            advice = "Every game is saved as you play it, and is listed here to replay or resume."
            paint_message(canvas, look, inside, "No games yet", "", advice)
        elif not self.listed:
            self._paint_filters(canvas, top.inset(2, 0))
            paint_message(canvas, look, rows, "No session matches", "Esc shows them all again.")
        else:
            self._paint_filters(canvas, top.inset(2, 0))
            titles = heading(look, Columns.fitting(inside.w - 3))
            paint_row(canvas, top.x + 2, top.y + 1, titles, top.w - 2)
            paint_thumb(canvas, self._list)

    def _paint_filters(self, canvas: Canvas, line: Rect) -> None:
        look = self.look
        x = line.x
        filters = (
            ("game", self._game.title() if self._game != _ALL else "", "all games"),
            ("state", self._state if self._state != _ALL else "", "any state"),
            ("search", self._search.value, "search"),
        )
        for name, value, otherwise in filters:
            start = canvas.text(x, line.y, self.label(f"history.{name}"), look.accent) + 1
            ink = look.strong if value else look.muted
            end = canvas.text(start, line.y, value or otherwise, ink, line.right - start)
            press = partial(self.app.call_later, self.app.perform, f"history.{name}")
            canvas.button(Rect(x, line.y, end - x, 1), press)
            x = max(end, start + 10) + 2
        self._search_column = start

    def status(self) -> str:
        if self._typing:
            return "Type a name, date, preset, level, won or lost."
        done, total = self._listing.steps
        return f"Reading your games: {done:,} of {total:,}…" if self._listing.slow else ""

    def footer(self) -> list[FooterKey]:
        chosen = self.chosen
        if self._typing:
            return [("any.confirm", "done"), ("any.up any.down", "choose"), ("any.back", "clear")]
        if self.sessions is None:
            return [("any.back", "cancel")]
        keys = [("history.undo", "undo" if self._deleted else "")]
        if chosen:
            keys = [
                ("any.confirm", "open"),
                *keys,
                ("history.replay", "replay" if chosen.played or chosen.state == "unread" else ""),
                ("history.resume", "" if chosen.state == "finished" or chosen.hosted else "resume"),
                ("history.delete", "" if chosen.hosted else "delete"),
            ]
        elif not self.sessions:
            keys.append(("any.confirm", "new game"))
        back = ("any.back", "show all" if self._narrowed else "back")
        return [*keys, ("history.trash", "trash"), back, ("any.help", "help")]

    def key_help(self) -> list[tuple[str, str]]:
        return [(self.label("any.confirm"), "Open the score sheet")]

    def on_input_changed(self) -> None:
        self._filter()

    def on_descendant_focus(self) -> None:
        self._search.display = self._typing

    def action_step(self, rows: int) -> None:
        self._list.action_step(rows)

    def action_search(self) -> None:
        if self.sessions:
            self._search.styles.margin = (1, 2, 0, self._search_column)
            self._search.display = True
            self.set_focus(self._search)

    def action_game(self) -> None:
        self._game = stepped((_ALL, *GAMES), self._game, 1)
        self._filter()

    def action_state(self) -> None:
        self._state = stepped(_STATES, self._state, 1)
        self._filter()

    def action_back(self) -> None:
        if self._typing:
            self._stop_typing(clear=True)
            self._filter()
        elif self._narrowed and self.sessions is not None:
            self._widen()
            self._take(self.sessions)
        else:
            super().action_back()

    async def action_confirm(self) -> None:
        if self._typing:
            self._stop_typing()
        elif self.sessions == []:
            self.post_message(Open("setup", in_place=True))
        else:
            await self._open(self._show_sheet)

    async def action_replay(self) -> None:
        await self._open(self._show_replay)

    async def _open(self, show: Callable[[Summary, Record], None]) -> None:
        if not (chosen := self.chosen):
            return

        def opened(found: tuple[Record | None, BadFile | None]) -> None:
            record, error = found
            if record:
                show(chosen._replace(problem=error.reason if error else ""), record)
            elif error:
                self.post_message(Recover(error))

        await when_read(self.app, in_thread(lambda _: _read(chosen.path)), opened)

    def _show_sheet(self, summary: Summary, record: Record) -> None:
        filed = Filed(summary.path, summary.problem, partial(self._delete, summary))
        self.post_message(ShowSheet(record, filed))

    def _show_replay(self, summary: Summary, record: Record) -> None:
        if record.finished_hands:
            self.post_message(ShowReplay(record, 0))
        else:
            self.refuse(f"no {record.game.HAND} is finished yet, so there is none to replay")

    def action_resume(self) -> None:
        if self.chosen and self.chosen.state == "finished":
            self.refuse("this session is over, so there is nothing to resume")
        elif self.chosen:
            self.post_message(Resume(self.chosen.path))

    def action_delete(self) -> None:
        if self.chosen:
            self._delete(self.chosen)

    def _delete(self, summary: Summary) -> None:
        self.app.guard.spend()
        try:
            self._deleted.append(history.trash(summary.path))
        except OSError as error:
            self.refuse(f"not deleted: {why(error)}")
        except BadFile:
            self.refuse("not deleted: it is being hosted; stop that host first")
        else:
            self._take([other for other in self.sessions or () if other.path != summary.path])
            undo = self.label("history.undo")
            self.notice = f"{quote(summary.id)} is in the trash. Press {undo} to undo."
        self._refresh()

    def action_undo(self) -> None:
        if not self._deleted:
            trash = self.label("history.trash")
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

    def action_trash(self) -> None:
        self.app.push_screen(TrashScreen(self._restore))

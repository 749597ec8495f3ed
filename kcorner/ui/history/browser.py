"""The saved sessions: finding one, and opening, resuming or deleting it."""

import asyncio
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from textual.geometry import Size
from textual.widget import Widget
from textual.widgets import Input

from kcorner import history
from kcorner.controls.base import step_round
from kcorner.core.record import Record
from kcorner.core.text import count, quote
from kcorner.games.catalog import GAMES
from kcorner.history import Summary, Trashed
from kcorner.live.background import in_thread
from kcorner.storage.files import failure_reason
from kcorner.storage.saves import BadFile, load
from kcorner.ui.draw.canvas import Canvas, Rect, width_of
from kcorner.ui.draw.chrome import paint_frame
from kcorner.ui.draw.rows import Row, paint_message, paint_row, paint_rows
from kcorner.ui.history.columns import Columns, details, heading, session_row
from kcorner.ui.history.trash import TrashScreen
from kcorner.ui.widgets.base_app import start_work
from kcorner.ui.widgets.bindings import bindings
from kcorner.ui.widgets.dialogs import when_read
from kcorner.ui.widgets.messages import Filed, Open, Recover, Resume, ShowReplay, ShowSheet
from kcorner.ui.widgets.page import FooterKey, Page
from kcorner.ui.widgets.pane import Pane
from kcorner.ui.widgets.progress import Progress, Report
from kcorner.ui.widgets.scrolling import LongList, paint_thumb
from kcorner.ui.widgets.text_field import EndField

_ALL = "all"
_STATES = (_ALL, "unfinished", "finished", "practice", "damaged")
UNREADABLE = "Your games can't be listed"
_LEAST_FILTER_WIDTH = 10  # The next filter stays still while this one's value changes.
_FILTERS_X = 3  # The first filter's column in the pane.


class _Filter(NamedTuple):
    """One entry of the line above the list, such as "g all games"."""

    action_id: str
    words: str
    is_set: bool
    key_x: int
    words_x: int


def _read(path: Path) -> tuple[Record | None, BadFile | None]:
    """Return as much of a session as can be read, and what is wrong with the rest."""
    try:
        return load(path), None
    except BadFile as error:
        return error.good, error


class HistoryScreen(Page[None]):
    """A list of the saved sessions, with filters above it and the chosen one's details below."""

    AUTO_FOCUS = "LongList"
    BINDINGS = bindings("history any.confirm any.up any.down", up="step(-1)", down="step(1)")
    KEY_CONTEXTS = ("history",)

    def __init__(self) -> None:
        super().__init__()
        self.sessions: list[Summary] | None = None
        """Every saved session, or None until the folder has been listed."""
        self.listed: list[Summary] = []
        """The sessions that pass the filters and the search."""
        self._game = _ALL
        self._state = _ALL
        self._search = EndField(limit=100)
        self._problem = ""
        self._deleted: list[Trashed] = []  # What undo can bring back, the latest last.
        self._restored: Path | None = None  # A session that the cursor is to go to, once listed.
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
        """The session under the cursor."""
        return self.listed[self._list.cursor] if self.listed else None

    @property
    def _is_filtered(self) -> bool:
        return bool(self._search.value or self._game != _ALL or self._state != _ALL)

    def on_screen_resume(self) -> None:
        self._reload()

    def final_actions(self) -> tuple[str, ...]:
        return ("delete", "resume")

    def _reload(self) -> None:
        start_work(self, self._read_folder)

    async def _read_folder(self) -> None:
        loop = asyncio.get_running_loop()
        still_reading = True  # A part of the list must not arrive after the whole, and replace it.

        def show_part(sessions: list[Summary]) -> None:
            if still_reading:
                self._show_sessions(sessions)
                self.redraw()

        def read(report: Report, _: object) -> list[Summary]:
            return history.sessions(report, lambda part: loop.call_soon_threadsafe(show_part, part))

        try:
            self._show_sessions(await self._listing.run(read))
            self._problem = ""
        except BadFile as error:
            self._show_sessions([])
            self._problem = str(error)
        finally:
            still_reading = False
        self.redraw()

    def _show_sessions(self, sessions: list[Summary]) -> None:
        """Replace the list, keeping the cursor on its session or moving it to a restored one."""
        wanted = self._restored or self._path_to_follow()
        for summary in sessions:
            if summary.path == self._restored and not self._passes(summary):
                self._clear_filters()
        self.sessions = sessions
        if all(summary.state != "unread" for summary in sessions):
            self._restored = None
        self.listed = list(filter(self._passes, sessions))
        paths = [summary.path for summary in self.listed]
        self._list.move_to(paths.index(wanted) if wanted in paths else self._list.cursor)

    def _path_to_follow(self) -> Path | None:
        """Return the session that the cursor should stay on if the rows change their order."""
        if not self.chosen:
            return None
        if self._list.cursor == 0 and self.chosen.state == "unread":
            return None  # The row may move once its date is known, and the cursor stays at the top.
        return self.chosen.path

    def _passes(self, summary: Summary) -> bool:
        """Return whether a session passes both filters and the search."""
        if self._game not in (_ALL, summary.game):
            return False
        if self._state == "practice":
            has_state = summary.practice
        else:
            has_state = self._state in (_ALL, summary.state)
        return has_state and history.matches(summary, self._search.value)

    def _apply_filters(self) -> None:
        self.listed = list(filter(self._passes, self.sessions or ()))
        self._list.cursor = 0

    def _clear_filters(self) -> None:
        self._game = _ALL
        self._state = _ALL
        self._stop_typing(clear=True)

    def _stop_typing(self, clear: bool = False) -> None:
        if clear:
            with self._search.prevent(Input.Changed):
                self._search.value = ""
        self._search.display = False
        self.set_focus(self._list)

    def titles(self) -> tuple[str, ...]:
        if not self.sessions:
            return "History", ""
        tally = count(len(self.sessions), "session")
        return "History", f"{len(self.listed)} of {tally}" if self._is_filtered else tally

    def _row(self, index: int, width: int) -> Row:
        return session_row(self.look, self.listed[index], Columns.fitting(width - 1))

    def _details_height(self, room: Size) -> int:
        """Keep to two lines, so that the list stays still, but show up to six of a problem."""
        chosen = self.chosen
        if not chosen:
            return 0
        lines = 2
        if chosen.problem or chosen.warnings:
            needed = len(details(self.look, chosen, room.width - 4))
            lines = min(max(2, needed), 6)
        return lines + 2  # The frame takes a row above and one below.

    def _paint_details(self, canvas: Canvas) -> None:
        if chosen := self.chosen:
            inside = paint_frame(canvas, self.look, canvas.area, chosen.id).inset(1, 0)
            paint_rows(canvas, inside, details(self.look, chosen, inside.w))

    def _paint_sessions(self, canvas: Canvas) -> None:
        look = self.look
        place = f"{self._list.cursor + 1} of {len(self.listed)}" if self.listed else ""
        inside = paint_frame(canvas, look, canvas.area, "Sessions", place)
        top, rows = inside.split_top(2)
        if self.sessions is None:
            return
        if self._problem:
            paint_message(canvas, look, inside, UNREADABLE, "", self._problem)
        elif not (self.sessions or self._is_filtered):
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

    def _filters(self) -> list[_Filter]:
        """Return the filters and then the search, each with its columns in the pane."""
        game = "" if self._game == _ALL else self._game.title()
        state = "" if self._state == _ALL else self._state
        entries = (
            ("history.game", game, "all games"),
            ("history.state", state, "any state"),
            ("history.search", self._search.value, "search"),
        )
        filters = []
        key_x = _FILTERS_X
        for action_id, value, if_unset in entries:
            words = value or if_unset
            words_x = key_x + width_of(self.label(action_id)) + 1
            filters.append(_Filter(action_id, words, bool(value), key_x, words_x))
            key_x = words_x + max(width_of(words), _LEAST_FILTER_WIDTH) + 2
        return filters

    def _paint_filters(self, canvas: Canvas, line: Rect) -> None:
        look = self.look
        for entry in self._filters():
            canvas.text(entry.key_x, line.y, self.label(entry.action_id), look.accent)
            ink = look.strong if entry.is_set else look.muted
            end = canvas.text(entry.words_x, line.y, entry.words, ink, line.right - entry.words_x)
            press = partial(self.app.call_later, self.app.perform, entry.action_id)
            canvas.button(Rect(entry.key_x, line.y, end - entry.key_x, 1), press)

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
        undo = ("history.undo", "undo" if self._deleted else "")
        if chosen:
            can_replay = chosen.played or chosen.state == "unread"
            can_resume = chosen.state != "finished" and not chosen.hosted
            keys = [
                ("any.confirm", "open"),
                undo,
                ("history.replay", "replay" if can_replay else ""),
                ("history.resume", "resume" if can_resume else ""),
                ("history.delete", "" if chosen.hosted else "delete"),
            ]
        else:
            keys = [undo, ("any.confirm", "" if self.sessions else "new game")]
        back = ("any.back", "show all" if self._is_filtered else "back")
        return [*keys, ("history.trash", "trash"), back, ("any.help", "help")]

    def key_help(self) -> list[tuple[str, str]]:
        return [(self.label("any.confirm"), "Open the score sheet")]

    def on_input_changed(self) -> None:
        self._apply_filters()

    def on_descendant_focus(self) -> None:
        self._search.display = self._typing

    def action_step(self, rows: int) -> None:
        self._list.action_step(rows)

    def action_search(self) -> None:
        if self.sessions:
            search = self._filters()[-1]
            self._search.styles.margin = (1, 2, 0, search.words_x)
            self._search.display = True
            self.set_focus(self._search)

    def action_game(self) -> None:
        self._game = step_round((_ALL, *GAMES), self._game, 1)
        self._apply_filters()

    def action_state(self) -> None:
        self._state = step_round(_STATES, self._state, 1)
        self._apply_filters()

    def action_back(self) -> None:
        if self._typing:
            self._stop_typing(clear=True)
            self._apply_filters()
        elif self._is_filtered and self.sessions is not None:
            self._clear_filters()
            self._show_sessions(self.sessions)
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
        """Read the chosen session and show it, or offer to recover one that has no good part."""
        chosen = self.chosen
        if not chosen:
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
            self.refuse(f"not deleted: {failure_reason(error)}")
        except BadFile:
            self.refuse("not deleted: it is being hosted; stop that host first")
        else:
            self._show_sessions(
                [other for other in self.sessions or () if other.path != summary.path]
            )
            undo = self.label("history.undo")
            self.notice = f"{quote(summary.id)} is in the trash. Press {undo} to undo."
        self._reload()

    def action_undo(self) -> None:
        if not self._deleted:
            trash = self.label("history.trash")
            self.refuse(f"nothing to undo; {trash} opens the trash")
        elif problem := self._restore(self._deleted[-1]):
            self._deleted.pop()
            self.refuse(problem)
        else:
            self.notice = "The session is back."
            self._reload()

    def _restore(self, game: Trashed) -> str | None:
        """Put a session back from the trash, and return what went wrong, if anything did."""
        try:
            self._restored = history.restore(game)
        except OSError as error:
            return f"not restored: {failure_reason(error)}"
        self._deleted = [other for other in self._deleted if other.path != game.path]
        return None

    def action_trash(self) -> None:
        self.app.push_screen(TrashScreen(self._restore))

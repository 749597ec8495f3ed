"""The deleted sessions, any of which can be put back."""

from collections.abc import Callable, Iterable
from pathlib import Path

from textual.widget import Widget

from kcorner.core.text import count, quote
from kcorner.history import Trashed, trashed
from kcorner.storage.saves import BadFile, load
from kcorner.ui.draw.canvas import Canvas
from kcorner.ui.draw.chrome import paint_frame
from kcorner.ui.draw.rows import Row, pad, paint_message
from kcorner.ui.history.columns import when_text
from kcorner.ui.widgets.base_app import start_work
from kcorner.ui.widgets.bindings import bindings
from kcorner.ui.widgets.page import FooterKey, Page
from kcorner.ui.widgets.pane import Pane
from kcorner.ui.widgets.progress import Progress, Report
from kcorner.ui.widgets.scrolling import LongList, paint_thumb

_WHEN_WIDTH = 14
_ID_WIDTH = 15


def _describe(path: Path) -> str:
    """Read a saved game, and return a line on its rules, its length and its players."""
    try:
        record = load(path)
    except BadFile as error:
        return f"damaged: {error.reason}"
    played = count(len(record.finished_hands), record.game.HAND)
    rules = f"{record.game.KEY.title()} {record.chosen['preset']}"
    return f"{rules} · {played} · {', '.join(record.names)}"


class TrashScreen(Page[None]):
    """A list of the trash. `restore` puts a session back, and returns any problem."""

    BINDINGS = bindings("any.confirm")

    def __init__(self, restore: Callable[[Trashed], str | None]) -> None:
        super().__init__()
        self._restore = restore
        self._games: list[Trashed] = []
        self._problem = ""
        self._list_games()
        self._descriptions: dict[Path, str] = {}
        self._list = LongList(lambda: len(self._games), self._row)

    def _list_games(self) -> None:
        try:
            self._games = trashed()
            self._problem = ""
        except BadFile as error:
            self._games = []
            self._problem = str(error)

    def compose_body(self) -> Iterable[Widget]:
        yield Pane(self._paint_frame, self._list, classes="headed")

    def titles(self) -> tuple[str, ...]:
        return "History", "trash"

    def final_actions(self) -> tuple[str, ...]:
        return ("confirm",)

    def on_screen_resume(self) -> None:
        start_work(self, self._describe_games)

    async def _describe_games(self) -> None:
        unread = [game.path for game in self._games if game.path not in self._descriptions]

        def read(report: Report, _: object) -> None:
            for done, path in enumerate(unread):
                report(done, len(unread))
                self._descriptions[path] = _describe(path)

        await Progress(self.redraw).run(read)
        self.redraw()

    def _paint_frame(self, canvas: Canvas) -> None:
        look = self.look
        tally = count(len(self._games), "session") if self._games else ""
        inside = paint_frame(canvas, look, canvas.area, "Trash", tally)
        if self._games:
            titles = "Deleted".ljust(_WHEN_WIDTH) + "Id".ljust(_ID_WIDTH) + "Game"
            canvas.text(inside.x + 2, inside.y, titles, look.muted)
            paint_thumb(canvas, self._list)
        elif self._problem:
            paint_message(canvas, look, inside, "The trash can't be listed", "", self._problem)
        else:
            advice = "A session that you delete waits here until you want it back."
            paint_message(canvas, look, inside, "The trash is empty", "", advice)

    def _row(self, index: int, width: int) -> Row:
        game = self._games[index]
        return [
            (pad(when_text(game.when, _WHEN_WIDTH), _WHEN_WIDTH), self.look.text),
            (pad(game.id, _ID_WIDTH - 1) + " ", self.look.muted),
            (self._descriptions.get(game.path, "…"), self.look.text),
        ]

    def footer(self) -> list[FooterKey]:
        if not self._games:
            return [("any.back", "back")]
        return [("any.up any.down", "choose"), ("any.confirm", "restore"), ("any.back", "back")]

    def action_confirm(self) -> None:
        if not self._games:
            return
        game = self._games[self._list.cursor]
        self.app.guard.spend()
        if problem := self._restore(game):
            self.refuse(problem)
        else:
            self.notice = f"{quote(game.id)} is back in the history."
        self._list_games()
        self._list.move_to(self._list.cursor)

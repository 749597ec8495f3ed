"""The deleted sessions, any of which can be put back."""

from collections.abc import Callable
from pathlib import Path

from kcorner.history import Trashed, trashed
from kcorner.saves import BadFile, load
from kcorner.text import count, quote
from kcorner.ui.draw.canvas import Canvas
from kcorner.ui.draw.chrome import pane, title_bar
from kcorner.ui.draw.rows import Row, pad, paint_message
from kcorner.ui.history.columns import when_text
from kcorner.ui.page import FooterKey, body_of
from kcorner.ui.pages.listing import ListPage
from kcorner.ui.pages.progress import Progress, Report
from kcorner.ui.shell import Shell

_WHEN, _ID = 14, 15


def _describe(path: Path) -> str:
    try:
        record = load(path)
    except BadFile as error:
        return f"damaged: {error.reason}"
    played = count(len(record.finished_hands), record.game.HAND)
    rules = f"{record.game.KEY.title()} {record.chosen['preset']}"
    return f"{rules} · {played} · {', '.join(record.names)}"


class TrashPage(ListPage):
    def __init__(self, shell: Shell, restore: Callable[[Trashed], str | None]) -> None:
        """`restore` returns what went wrong, if anything did."""
        super().__init__(shell)
        self._restore = restore
        self._games = trashed()
        self._about: dict[Path, str] = {}
        self._reading = Progress(self)

    def size(self) -> int:
        return len(self._games)

    def guarded_actions(self) -> tuple[str, ...]:
        return ("confirm",)

    def shown(self) -> None:
        unread = [game.path for game in self._games if game.path not in self._about]

        def read(report: Report, _: object) -> None:
            for done, path in enumerate(unread):
                report(done, len(unread))
                self._about[path] = _describe(path)

        self._reading.start(read, lambda _: None)

    def paint(self, canvas: Canvas) -> None:
        look = self.look
        title_bar(canvas, look, "History", "trash")
        tally = count(self.size(), "session") * bool(self._games)
        inside = pane(canvas, look, body_of(canvas), "Trash", tally)
        if self._games:
            top, rows = inside.split_top(1)
            canvas.text(top.x + 2, top.y, f"{'Deleted':{_WHEN}}{'Id':{_ID}}Game", look.muted)
            self.paint_list(canvas, rows, self._row)
        else:
            advice = "A session that you delete waits here until you want it back."
            paint_message(canvas, look, inside, "The trash is empty", "", advice)
        self.paint_status(canvas)

    def _row(self, at: int) -> Row:
        game = self._games[at]
        return [
            (pad(when_text(game.when, _WHEN), _WHEN), self.look.text),
            (pad(game.id, _ID - 1) + " ", self.look.muted),
            (self._about.get(game.path, "…"), self.look.text),
        ]

    def footer(self) -> list[FooterKey]:
        keys = [("any.up any.down", "choose"), ("any.confirm", "restore")]
        return [*keys * bool(self._games), ("any.back", "back")]

    def do_confirm(self) -> None:
        if not self._games:
            return
        game = self._games[self.cursor]
        self.shell.guard.spend()
        if problem := self._restore(game):
            self.refuse(problem)
        else:
            self.notice = f"{quote(game.id)} is back in the history."
        self._games = trashed()
        self.move_to(self.cursor)

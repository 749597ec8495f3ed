"""What every full-screen page or dialog has: painting, actions, a footer, timers and thinking."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, ClassVar, TypeVar

from kcorner.ai import Cancelled
from kcorner.ui.draw.canvas import Canvas, Rect, width_of
from kcorner.ui.draw.look import Look
from kcorner.ui.draw.rows import paint_row, sentence

if TYPE_CHECKING:
    from kcorner.record import Record
    from kcorner.ui.shell import Shell

_Answer = TypeVar("_Answer")
FooterKey = tuple[str, str]
"""Space-separated action ids, and what they do here."""


class Task:
    """A timer or a piece of thinking that may be called off."""

    cancelled = False

    def cancel(self) -> None:
        self.cancelled = True


class Page:
    """The shell repaints after every key, click, timer and answer, so a page only changes state."""

    CONTEXTS: ClassVar[tuple[str, ...]] = ()
    OVERLAY: ClassVar[bool] = False
    """Whether the page below shows around this one."""

    def __init__(self, shell: "Shell") -> None:
        self.shell = shell
        self.notice = ""
        """A message that lasts until the next key."""
        self.refused = False
        self._tasks: set[Task] = set()

    @property
    def look(self) -> Look:
        return self.shell.look

    def paint(self, canvas: Canvas) -> None:
        """Paint all but the bottom row, which is the footer's."""
        raise NotImplementedError

    def footer(self) -> list[FooterKey]:
        """The keys that work now. If they don't all fit, those just before the last go first."""
        return [("any.back", "back")]

    def key_help(self) -> list[tuple[str, str]]:
        """Keys and what they do here, beyond what `keys.ACTIONS` says of this page's contexts."""
        return []

    def legend(self) -> list[str]:
        """What the marks on this page mean, for the help."""
        return []

    def subject(self) -> "Record | None":
        """The game that this page is about, whose rules the help shows."""
        return None

    def guarded_actions(self) -> tuple[str, ...]:
        """The names of the actions that are final just now, which a stray key must not trigger."""
        return ()

    def shown(self) -> None:
        """The page has come to the top."""

    def hidden(self) -> None:
        """The page was covered or closed, which calls off its timers and its thinking."""
        self.cancel_tasks()

    def closed(self) -> None:
        """The page has gone for good."""

    def may_close(self, go_on: Callable[[], None]) -> bool:
        """False if the page has opened a question instead, whose answer may call `go_on`."""
        return True

    def type_key(self, key: str) -> bool:
        """Take a key as text, before it is looked up as an action. True if it was taken."""
        return False

    def perform(self, name: str) -> None:
        if method := getattr(self, f"do_{name}", None):
            method()

    def refuse(self, reason: str) -> None:
        """Say why not, and drop the keys that were sent on the strength of this one."""
        self.notice, self.refused = as_sentence(reason), True
        self.shell.guard.drop_burst(self.shell.host.now())

    def later(self, delay: float, work: Callable[[], object]) -> Task:
        task = self._new_task()
        self.shell.host.later(delay, partial(self._finish, task, work))
        return task

    def think(
        self, work: Callable[[Callable[[], bool]], _Answer], done: Callable[[_Answer], object]
    ) -> Task:
        """Run `work` on a thread, giving it a way to ask "am I cancelled?", and then `done`."""
        task, host = self._new_task(), self.shell.host

        def cancelled() -> bool:
            host.give_way()
            return task.cancelled

        def run() -> None:
            try:
                outcome: Callable[[], object] = partial(done, work(cancelled))
            except Cancelled:
                return
            except Exception as error:
                outcome = partial(_raise, error)
            if not task.cancelled:
                host.soon(partial(self._finish, task, outcome))

        host.in_background(run)
        return task

    def cancel_tasks(self) -> None:
        for task in self._tasks:
            task.cancel()
        self._tasks.clear()

    def paint_status(self, canvas: Canvas, text: str = "") -> None:
        """The row above the footer: the notice if there is one, or else `text`."""
        look = self.look
        ink = look.text if not self.notice else look.bad if self.refused else look.accent
        row = sentence(look, self.notice or text, ink)
        paint_row(canvas, 1, canvas.area.h - 2, row, canvas.area.w - 2)

    def paint_footer(self, canvas: Canvas) -> None:
        shell, (_, _, width, height) = self.shell, canvas.area
        items = [(actions, shell.keymap.label(actions), text) for actions, text in self.footer()]

        def needed(gap: int) -> int:
            return sum(width_of(key) + 1 + width_of(text) + gap for _, key, text in items) - gap

        while len(items) > 1 and needed(2) > width - 2:
            del items[-2]
        gap, x, y = 3 if needed(3) <= width - 2 else 2, 1, height - 1
        canvas.fill(Rect(0, y, width, 1), self.look.text)
        for actions, key, text in items:
            end = canvas.text(
                canvas.text(x, y, key, self.look.accent) + 1, y, text, self.look.muted
            )
            canvas.button(Rect(x, y, end - x, 1), partial(shell.act, actions.split()[-1]))
            x = end + gap

    def do_back(self) -> None:
        self.shell.back()

    def do_help(self) -> None:
        from kcorner.ui.pages.help import HelpPage

        self.shell.open(HelpPage(self.shell))

    def do_wheel_up(self) -> None:
        self.perform("up")

    def do_wheel_down(self) -> None:
        self.perform("down")

    def _new_task(self) -> Task:
        task = Task()
        self._tasks.add(task)
        return task

    def _finish(self, task: Task, work: Callable[[], object]) -> None:
        self._tasks.discard(task)
        if not task.cancelled:
            work()
            self.shell.repaint()


def _raise(error: Exception) -> None:
    raise error


def as_sentence(clause: str) -> str:
    if clause.endswith("."):  # It is one already, and may start with a key such as "b".
        return clause
    return clause[:1].upper() + clause[1:] + ("" if clause.endswith(("!", "?", "…")) else ".")


def body_of(canvas: Canvas) -> Rect:
    """The room between the title bar and the status line."""
    return Rect(0, 1, canvas.area.w, canvas.area.h - 3)

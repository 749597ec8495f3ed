"""A progress bar for long commands, shown only where stderr is a terminal."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_BAR_WIDTH = 24
_REDRAWS_PER_SECOND = 5


def _ignore(done: int, total: int) -> None:
    """Take a report of progress where no bar is shown."""


@contextmanager
def progress_bar(unit: str) -> Iterator[Callable[[int, int], None]]:
    """Show a bar during the block, and wipe it afterwards.

    Yields a function to call with how many are done, and the total. `unit` names what is counted,
    as in "hands".
    """
    if not (sys.stderr and sys.stderr.isatty()):
        yield _ignore
        return

    from rich.console import Console
    from rich.progress import BarColumn, Progress, TimeRemainingColumn

    console = Console(stderr=True)
    if not console.is_interactive:  # A dumb terminal can't redraw a line.
        yield _ignore
        return

    progress = Progress(
        BarColumn(_BAR_WIDTH),
        "{task.completed}/{task.total} {task.description},",
        TimeRemainingColumn(compact=True),
        "left",
        console=console,
        transient=True,
        redirect_stdout=False,
        refresh_per_second=_REDRAWS_PER_SECOND,
    )
    task = progress.add_task(unit, visible=False)

    def update(done: int, total: int) -> None:
        progress.update(task, completed=done, total=total, visible=total > 0)

    with progress:
        console.show_cursor()  # Rich hides it, and a command that was killed would leave it so.
        yield update

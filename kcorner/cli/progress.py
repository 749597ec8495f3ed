"""A progress bar for long commands, shown only where stderr is a terminal."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic

from kcorner.storage.files import WINDOWS

REDRAW_SECONDS = 0.1
_BAR = 24


def _time_left(seconds: float) -> str:
    return f"{seconds:.0f} s" if seconds < 100 else f"{seconds / 60:.0f} min"


def _columns() -> int:
    try:
        return os.get_terminal_size(sys.stderr.fileno()).columns or 80
    except OSError:  # On Windows, NUL passes for a terminal.
        return 80


def _overwrite(line: str) -> None:
    width = _columns() - 1
    # A Windows console may show an escape code as text.
    wiped = f"{line[:width]:<{width}}\r" if WINDOWS else f"{line[:width]}\x1b[K"
    print(f"\r{wiped}", end="", file=sys.stderr, flush=True)


@contextmanager
def progress_bar(unit: str) -> Iterator[Callable[[int, int], None]]:
    """Gives a function to call with (done, total). The bar is wiped at the end."""
    shown = sys.stderr and sys.stderr.isatty() and os.environ.get("TERM") != "dumb"
    began = monotonic()
    due = began

    def draw(done: int, total: int) -> None:
        nonlocal due
        if not shown or not total or (now := monotonic()) < due:
            return
        due = now + REDRAW_SECONDS
        line = f"[{'#' * (_BAR * done // total):-<{_BAR}}] {done}/{total} {unit}"
        if done and now - began > 2:
            line += f", {_time_left((now - began) * (total - done) / done)} left"
        _overwrite(line)

    try:
        yield draw
    finally:
        if shown:
            _overwrite("")

"""Leaving properly when it wasn't the player's idea: a signal, a hang-up or a crash."""

import os
import signal
import threading
import time
from collections.abc import Callable

from kcorner import __version__
from kcorner.storage import paths
from kcorner.storage.files import make_folder, open_private

CRASHED = 70
"""The exit status after an unexpected error: EX_SOFTWARE in sysexits.h."""
_HARD_STOP = 2.0  # Seconds to wait for output that may be stalled for ever.


def leave_on_signals(leave: Callable[[int], None], restore: Callable[[], None]) -> None:
    """On a signal, call `leave` with an exit status.

    If that doesn't soon end the process, call `restore` to mend the terminal, and stop by force.
    """

    def hard_stop(status: int) -> None:
        time.sleep(_HARD_STOP)
        restore()
        os._exit(status)

    def handle(number: int, frame: object) -> None:
        status = 128 + number  # As a shell reports a death by that signal.
        threading.Thread(target=hard_stop, args=(status,), daemon=True).start()
        leave(status)

    for name in ("SIGTERM", "SIGHUP", "SIGINT"):
        if hasattr(signal, name):  # Windows has no hang-up.
            signal.signal(getattr(signal, name), handle)


def report_crash(error: BaseException, what: str = "kcorner") -> str:
    """Log the traceback, which holds no variables, and return one line for the player."""
    import traceback

    log = paths.data_dir() / "crash.log"
    try:
        make_folder(log.parent)
        with open(log, "a", encoding="utf-8", errors="replace", opener=open_private) as file:
            print(f"kcorner {__version__}, {time.ctime()}", file=file)
            traceback.print_exception(error, file=file)
    except OSError:
        return f"{what} stopped on an unexpected {type(error).__name__}."
    return f"{what} stopped on an unexpected error. The details are in {log}"

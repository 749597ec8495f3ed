"""Running the app in this process's own terminal."""

import asyncio
import gc
import os
import sys
from contextlib import suppress

from kcorner.live.background import start_thread
from kcorner.live.signals import CRASHED, leave_on_signals, report_crash
from kcorner.ui.app import KcornerApp, MakeListener, Opening
from kcorner.ui.preferences import Preferences
from kcorner.ui.terminal.abilities import detect, given_environment

_STILL_OPEN = "The table is still open. Enter takes you back to it, and Ctrl+C stops hosting."


def launch(opening: Opening, make_listener: MakeListener, ascii_only: bool = False) -> int:
    """Run until the player leaves, and return the exit status.

    If a host's screen fails, their guests play on, and the host can come back in a new app.
    """
    # A thinking bot then gives way to a key within a fraction of a millisecond.
    sys.setswitchinterval(0.0005)
    preferences = Preferences(detect(given_environment()), ascii_only)
    app = KcornerApp(opening, preferences, make_listener)
    parting = app.keeper.parting_words
    streams = sys.stdout, sys.stderr
    with asyncio.Runner() as runner:
        loop = runner.get_loop()
        try:
            status = _run(app, loop)
            while hosting := app.table_left_open:
                if status := loop.run_until_complete(_wait_for_host()):
                    loop.run_until_complete(hosting.close())
                    break
                app = KcornerApp(None, preferences, make_listener, hosting=hosting)
                app.keeper.parting_words = parting
                status = _run(app, loop)
        finally:
            sys.stdout, sys.stderr = streams  # Guests' apps that overlap leave them captured.
            app.keeper.close()
    _tell(*dict.fromkeys(parting))
    return status


def _run(app: KcornerApp, loop: asyncio.AbstractEventLoop) -> int:
    app.call_after_refresh(_collect_again)
    leave_on_signals(app.leave_from_signal, app.restore_terminal)
    status = app.run(loop=loop) or 0
    app.leaving = True  # Or being continued after Ctrl+Z would give it the terminal again.
    if app.crash:
        _tell(report_crash(app.crash, "Your screen" if app.table_left_open else "kcorner"))
        return CRASHED
    return status


def _collect_again() -> None:
    gc.freeze()  # No later collection holds up a key to look through all that again.
    gc.enable()


async def _wait_for_host() -> int:
    """Keep a table open with no screen. Returns 0 to go back to it, or else the exit status."""
    loop = asyncio.get_running_loop()
    answers: asyncio.Queue[int] = asyncio.Queue()

    def answer(status: int) -> None:
        loop.call_soon_threadsafe(answers.put_nowait, status)

    def read_line() -> None:
        with suppress(OSError):  # The terminal has gone, which the next app will see.
            os.read(0, 4096)  # Not `input`, whose lock this thread could hold as Python exits.
        answer(0)

    leave_on_signals(answer, restore=lambda: None)
    _tell(_STILL_OPEN)
    start_thread(read_line)
    return await answers.get()


def _tell(*lines: str) -> None:
    with suppress(OSError):  # The terminal may be gone.
        for line in lines:
            print(line, file=sys.__stderr__)

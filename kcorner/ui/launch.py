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
    parting_words = app.current_game.parting_words
    streams = sys.stdout, sys.stderr
    with asyncio.Runner() as runner:
        loop = runner.get_loop()
        try:
            status = _run(app, loop)
            while hosting := app.table_left_open:
                status = loop.run_until_complete(_wait_for_host())
                if status:
                    loop.run_until_complete(hosting.close())
                    break
                app = KcornerApp(None, preferences, make_listener, hosting=hosting)
                app.current_game.parting_words = parting_words
                status = _run(app, loop)
        finally:
            sys.stdout, sys.stderr = streams  # Guests' apps that overlap leave them captured.
            app.current_game.close()
    _print(*dict.fromkeys(parting_words))  # Each line once.
    return status


def _run(app: KcornerApp, loop: asyncio.AbstractEventLoop) -> int:
    """Run one app to its end, report any crash, and return the exit status."""
    app.call_after_refresh(_enable_gc)
    leave_on_signals(app.leave_from_signal, app.restore_terminal)
    status = app.run(loop=loop) or 0
    app.leaving = True  # Otherwise it would take the terminal again after Ctrl+Z and fg.
    if app.crash:
        _print(report_crash(app.crash, "Your screen" if app.table_left_open else "kcorner"))
        return CRASHED
    return status


def _enable_gc() -> None:
    """Turn garbage collection back on after the first frame. Start-up runs without it."""
    gc.freeze()  # Later collections skip what start-up made, and so don't hold up a key.
    gc.enable()


async def _wait_for_host() -> int:
    """Keep a table open with no screen. Returns 0 to go back to it, or else the exit status."""
    loop = asyncio.get_running_loop()
    answers: asyncio.Queue[int] = asyncio.Queue()

    def answer(status: int) -> None:
        loop.call_soon_threadsafe(answers.put_nowait, status)

    def read_line() -> None:
        with suppress(OSError):  # The terminal has gone, which the next app will see.
            os.read(0, 4096)  # `input` takes a lock, which this thread could hold at exit.
        answer(0)

    leave_on_signals(answer, restore=lambda: None)
    _print(_STILL_OPEN)
    start_thread(read_line)
    return await answers.get()


def _print(*lines: str) -> None:
    """Print to the real stderr, which an app may have replaced."""
    with suppress(OSError):  # The terminal may be gone.
        for line in lines:
            print(line, file=sys.__stderr__)

"""Running the app in this process's own terminal."""

import gc
import sys
from contextlib import suppress

from kcorner.leaving import CRASHED, leave_on_signals, report_crash
from kcorner.ui.app import KcornerApp, MakeDoor, Opening
from kcorner.ui.preferences import Preferences
from kcorner.ui.terminal.abilities import detect, given_environment


def launch(opening: Opening, make_door: MakeDoor, ascii_only: bool = False) -> int:
    """Run until the player leaves, and return the exit status."""

    def collect_again() -> None:
        gc.freeze()  # No later collection holds up a key to look through all that again.
        gc.enable()

    # A thinking bot then gives way to a key within a fraction of a millisecond.
    sys.setswitchinterval(0.0005)
    app = KcornerApp(opening, Preferences(detect(given_environment()), ascii_only), make_door)
    app.call_after_refresh(collect_again)
    leave_on_signals(app.leave_from_signal, app.restore_terminal)
    streams = sys.stdout, sys.stderr
    try:
        status = app.run() or 0
    finally:
        sys.stdout, sys.stderr = streams  # Guests' apps that overlap leave them captured.
        app.keeper.close()
    parting = app.keeper.parting_words
    if app.crash:
        status, parting = CRASHED, [report_crash(app.crash), *parting]
    with suppress(OSError):  # The terminal may be gone.
        for line in parting:
            print(line, file=sys.stderr)
    return status

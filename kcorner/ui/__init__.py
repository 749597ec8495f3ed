"""The screens. Only `app` and `terminal.internals` know Textual; a page just paints a canvas."""

import gc
import sys
from contextlib import suppress
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from kcorner.ui.opening import Opening


def launch(opening: "Opening", ascii_only: bool = False) -> int:
    """Run until the player leaves, and return the exit status."""
    gc.disable()  # Start-up makes almost no garbage, and looking for it is a tenth of the time.
    from kcorner.ui.app import KcornerApp
    from kcorner.ui.opening import begin
    from kcorner.ui.shell import Shell
    from kcorner.ui.terminal.abilities import detect, given_environment
    from kcorner.ui.terminal.leaving import CRASHED, leave_on_signals, report_crash

    def start(shell: Shell) -> None:
        begin(shell, opening)
        gc.freeze()  # No later collection holds up a key to look through all that again.
        gc.enable()

    # A thinking bot then gives way to a key within a fraction of a millisecond.
    sys.setswitchinterval(0.0005)
    app = KcornerApp(start, detect(given_environment()), ascii_only)
    leave_on_signals(app.leave_from_signal, app.device)
    try:
        status = app.run() or 0
        parting = app.shell.shut_down()  # Before the wait below, which may be cut short.
    finally:
        app.device.hand_back()
        app.device.drain()
    if app.crash:
        status = CRASHED
        parting.insert(0, report_crash(app.crash))
    with suppress(OSError):  # The terminal may be gone.
        for line in parting:
            print(line, file=sys.stderr)
    return status

"""The screens. Only `app` and `terminal.internals` know Textual; a page just paints a canvas."""

import os
import sys
from contextlib import suppress
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from kcorner.ui.opening import Opening


def launch(opening: "Opening", ascii_only: bool = False) -> int:
    """Run until the player leaves, and return the exit status."""
    from kcorner.ui.app import KcornerApp
    from kcorner.ui.opening import begin
    from kcorner.ui.terminal.abilities import detect
    from kcorner.ui.terminal.leaving import CRASHED, leave_on_signals, report_crash

    # A thinking bot then gives way to a key within a fraction of a millisecond.
    sys.setswitchinterval(0.0005)
    app = KcornerApp(lambda shell: begin(shell, opening), detect(os.environ), ascii_only)
    leave_on_signals(app.leave_from_signal)
    status = app.run() or 0
    parting = app.shell.shut_down()
    if app.crash:
        status = CRASHED
        parting.insert(0, report_crash(app.crash))
    with suppress(OSError):  # The terminal may be gone.
        for line in parting:
            print(line, file=sys.stderr)
    return status

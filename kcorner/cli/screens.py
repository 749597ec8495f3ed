"""Starting the screens from a command, and checking that there is a terminal for them."""

import argparse
import gc
import os
import sys
from typing import TYPE_CHECKING, TextIO

from kcorner.cli.common import UsageError

if TYPE_CHECKING:
    from kcorner.clubs.room import Room
    from kcorner.ui.app import Opening
    from kcorner.ui.friends.listener import Listener


def _is_terminal(stream: TextIO | None) -> bool:
    return stream is not None and stream.isatty()


def has_terminal() -> bool:
    """Return whether all three standard streams are a terminal that can show the screens."""
    streams = (sys.stdin, sys.stdout, sys.stderr)
    capable = sys.platform == "win32" or os.environ.get("TERM", "") not in ("", "dumb")
    return capable and all(map(_is_terminal, streams))


def require_terminal() -> None:
    """Raise UsageError unless the screens can be shown."""
    if not has_terminal():
        raise UsageError(
            "this needs a terminal: stdin, stdout and stderr must all be one, and TERM must be "
            "set and not dumb. Over SSH, use ssh -t. For plain commands, see kcorner --help."
        )


def _make_listener(room: "Room") -> "Listener":
    from kcorner.server.listener import Server  # It costs start-up time and memory.

    return Server(room)


def show(opening: "Opening", args: argparse.Namespace) -> int:
    """Run the app, starting at `opening`, and return its exit status."""
    gc.disable()  # Start-up makes almost no garbage, and collecting takes a tenth of the time.
    from kcorner.ui.launch import launch

    return launch(opening, _make_listener, args.ascii)

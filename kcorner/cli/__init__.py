"""The `kcorner` command.

`arguments` lists the subcommands and their flags. Each subcommand is the module of its name, with a
`run(args)` that returns the exit status. A module is imported only when its command is used.
"""

import sys
from collections.abc import Sequence
from importlib import import_module

from kcorner.cli.arguments import build_parser
from kcorner.cli.output import allow_any_encoding, ascii_output, complain, drop_dead_streams, tell

__all__ = ["main"]

# The statuses that a shell reports for SIGINT and SIGPIPE.
_INTERRUPTED = 130
_PIPE_CLOSED = 141
_SCREEN_COMMANDS = (None, "new", "resume", "replay", "host", "puzzle", "daily", "ladder")


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command line, and return its exit status: 0 fine, 1 a bad file, 2 bad usage."""
    allow_any_encoding()
    try:
        status = _run(argv)
        if sys.stdout and not status:  # A failure to write mustn't hide the failure before it.
            sys.stdout.flush()
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        return _PIPE_CLOSED
    except OSError as error:
        from kcorner.storage.files import failure_reason, in_the_way

        names_a_file = error.filename and not in_the_way(error)
        complain(
            f"{error.filename}: {failure_reason(error)}" if names_a_file else failure_reason(error)
        )
        return 1
    except Exception as error:
        from kcorner.live.signals import CRASHED, report_crash

        tell(report_crash(error))
        return CRASHED
    finally:
        drop_dead_streams()
    return status


def _run(argv: Sequence[str] | None) -> int:
    """Parse the arguments, run the command, and turn its expected errors into a status."""
    try:
        args = build_parser().parse_args(argv)
    except SystemExit as stop:
        return int(stop.code or 0)

    from kcorner.cli.common import UsageError
    from kcorner.core.errors import GameError
    from kcorner.storage.saves import BadFile, SaveFailed

    prints_text = args.command not in _SCREEN_COMMANDS  # The screens apply --ascii themselves.
    with ascii_output(args.ascii and prints_text):
        try:
            command = import_module(f"kcorner.cli.{args.command or 'home'}")
            status: int = command.run(args)
        except (UsageError, BadFile, SaveFailed, GameError) as error:
            complain(str(error))
            return 2 if isinstance(error, UsageError) else 1
    return status

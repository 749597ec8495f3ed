"""The command line's grammar. It imports no game, so that --help is instant."""

import argparse
import re
from collections.abc import Callable
from datetime import date
from typing import Any, Literal

from kcorner import __version__
from kcorner.practice.schedule import LEVELS

_EPILOG = """\
With no command, kcorner opens the home screen. GAME is a file, or an id from `kcorner history`.
KCORNER_HOME, when set, holds all games and settings.
Exit status: 0 fine, 1 a bad file, 2 bad usage or no terminal."""
SHELLS = ("bash", "zsh", "fish", "tcsh", "powershell")
_ASCII_HELP = "use only ASCII characters"

_Keywords = dict[str, Any]
"""The keyword arguments of one call to argparse's `add_argument`."""


def _whole_number(least: int | None = None, most: int | None = None) -> Callable[[str], int]:
    """Return an argparse type that reads a whole number within these bounds."""

    def read(text: str) -> int:
        try:
            number = int(text)
        except ValueError:
            raise argparse.ArgumentTypeError(f"{text[:40]!r} is not a whole number") from None
        if least is not None and number < least:
            raise argparse.ArgumentTypeError(f"must be at least {least}")
        if most is not None and number > most:
            raise argparse.ArgumentTypeError(f"must be at most {most}")
        return number

    return read


def _lower_case(text: str) -> str:
    return text.strip().lower()


def _date(text: str) -> date:
    """Read a date written as YYYY-MM-DD."""
    if re.fullmatch(r"[0-9]{4}-[0-9]{2}-[0-9]{2}", text.strip()):
        try:
            return date.fromisoformat(text.strip())
        except ValueError as error:
            raise argparse.ArgumentTypeError(f"{text!r} is not a date: {error}") from None
    raise argparse.ArgumentTypeError(f"{text[:40]!r} is not a date such as 2025-03-09")


def _count_flag(about: str) -> _Keywords:
    """Describe a flag that takes a whole number from 1 up."""
    return {"type": _whole_number(1), "metavar": "N", "help": about}


_FILE_HELP = "a game file, or an id from `kcorner history`"
# Every argument that any command takes.
_ARGUMENTS: dict[str, _Keywords] = {
    "file": {"metavar": "GAME", "nargs": "?", "help": f"{_FILE_HELP} (default: the latest)"},
    "--game": {
        "type": _lower_case,
        "metavar": "G",
        "help": "kings (the default) or liverpool",
    },
    "--rules": {
        "metavar": "R",
        "help": "a preset such as chips or shanghai, or a rule set's name or file; sets the game",
    },
    "--rule": {
        "metavar": "KEY=VALUE",
        "action": "append",
        "default": [],
        "help": "a house rule, such as hands=4; may be repeated",
    },
    "--players": _count_flag("how many seats, with yours (default: 4)"),
    "--level": {
        "type": _lower_case,
        "metavar": "L",
        "help": "easy, normal, hard, expert, greedy or (in Kings) hoarder",
    },
    "--seed": {"type": _whole_number(), "metavar": "N", "help": "makes the result repeatable"},
    "--daily": {"action": "store_true", "help": "today's puzzle, which is the same for everybody"},
    "--date": {"type": _date, "metavar": "YYYY-MM-DD", "help": "that day's, in place of today's"},
    "--hand": _count_flag("which hand or deal, counting from 1"),
    "--seat": _count_flag("which seat, counting from 1"),
    "--bots": {"metavar": "A,B,...", "required": True, "help": "a level for each seat"},
    "--each": {"metavar": "A,B,...", "help": "try each of these levels in place of the first bot"},
    "--hands": _count_flag("how many hands to play in all (default: 200)"),
    "--jobs": _count_flag("how many processes to play in (default: one for each core)"),
    "--save-dir": {"metavar": "DIR", "help": "keep the games as files in this folder"},
    "--transcript": {"action": "store_true", "help": "write it in words, not as a game file"},
    "--output": {"metavar": "FILE", "help": "write to this new file, not to standard output"},
    "--guests": _count_flag("how many seats are for guests (default: 1)"),
    "--listen": {
        "metavar": "ADDRESS",
        "help": "0.0.0.0 opens the table to the network (default: this computer only)",
    },
    "--port": {
        "type": _whole_number(0, 65535),
        "metavar": "N",
        "help": "default: 2222; 0 picks a free one",
    },
    "--club": {"metavar": "CLUB", "help": "the name of a club, which keeps its members' lines"},
    "--address": {
        "metavar": "NAME",
        "help": "the host name or IP address to print in ssh lines and links (default: a guess)",
    },
    "--web": {
        "action": argparse.BooleanOptionalAction,
        "help": "serve the page for phones, as by default",
    },
    "--web-port": {
        "type": _whole_number(0, 65535),
        "metavar": "N",
        "help": "the page's port (default: 6000 above --port, or else any); 0 picks a free one",
    },
    "--url": {
        "metavar": "URL",
        "help": "the https address of a tunnel or proxy that leads to the page, to print in links",
    },
    "--qr": {"action": "store_true", "help": "also print the link as a QR code"},
    "--headless": {"action": "store_true", "help": "with no screen, and no seat for the host"},
    "--hints": {"action": argparse.BooleanOptionalAction, "help": "allow hints, as by default"},
    "--answer-time": {
        "type": _whole_number(0, 3600),
        "metavar": "SECONDS",
        "help": "after which silence passes a buy or a call; 0 for never (default: 10 in a "
        "named club, or else 0)",
    },
    "--turn-time": {
        "type": _whole_number(0, 3600),
        "metavar": "SECONDS",
        "help": "after which a bot stands in for somebody who is idle (default: 0, for never)",
    },
    "club": {"metavar": "CLUB", "help": "the club's name"},
    "person": {"metavar": "PERSON", "help": "the member's name"},
    "new_name": {"metavar": "NEW", "help": "their new name"},
    "--renew": {"action": "store_true", "help": "replace their invitation, if they have one"},
    "--pace": {
        "type": _lower_case,
        "choices": ("slow", "normal", "fast", "instant"),
        "help": "of the bots",
    },
    "--review": {"action": "store_true", "help": "first have the coach go over any new hands"},
    "--session": {"action": "store_true", "help": "give a verdict on all the finished hands"},
    "--watch": {"action": "store_true", "help": "the watchers' code"},
    "shell": {
        "type": _lower_case,
        "choices": SHELLS,
        "help": "the shell that is to run the script",
    },
    "--json": {"action": "store_true", "help": "print JSON"},
}
# Each command's line of help, and the names of its arguments.
_COMMANDS = {
    "new": ("start a session", "--game --rules --rule --players --level --seed"),
    "resume": ("go on with a session", "file"),
    "host": (
        "open a table to friends, who need only ssh or a browser; with GAME, go on with that one",
        "file --club --game --rules --rule --players --guests --level --seed --listen --port "
        "--address --web --web-port --url --headless --hints --answer-time --turn-time "
        "--pace --json",
    ),
    "club": ("invite a club's members, and see who is ahead", ""),
    "revoke": (
        "replace a hosted game's code, and close its connections",
        "file --club --seat --watch --json",
    ),
    "puzzle": (
        "solve a puzzle: go out in this turn, or win by force",
        "--game --level --seed --daily --date --json",
    ),
    "daily": ("play the day's deals, scored against expert", "--game --date"),
    "ladder": ("climb from easy to expert, with a lesson and a match on each rung", "--game"),
    "replay": ("watch a finished hand again", "file --hand"),
    "history": ("list the saved sessions", "--json"),
    "stats": ("show your level, your progress and your wins", "--review --json"),
    "check": ("replay a game file through the rules, and report", "file --json"),
    "export": (
        "write one hand as a game file or a transcript",
        "file --hand --transcript --output",
    ),
    "hint": ("show what a bot would do for the seat to act", "file --level --seed --json"),
    "review": (
        "have the coach go over a finished hand, or a whole session",
        "file --hand --session --seat --seed --json",
    ),
    "arena": (
        "play bots against bots",
        "--bots --each --game --rules --rule --hands --seed --jobs --save-dir --json",
    ),
    "completion": ("print a script that makes Tab complete these commands", "shell"),
    "manual": ("print the manual page, for man to show", ""),
}
# The same for the commands that come after another.
_SUBCOMMANDS = {
    "club": {
        "invite": (
            "add a member, or show their invitation again",
            "club person --renew --qr --json",
        ),
        "rename": ("change a member's name", "club person new_name"),
        "remove": ("end a member's invitation, and keep their results", "club person"),
        "delete": ("end a club and its lines, and keep its games", "club"),
        "show": ("show the members and the standings", "club --json"),
        "list": ("list the clubs", "--json"),
    },
}
# Keywords that replace the usual ones, for one argument of one command.
_OVERRIDES: dict[tuple[str, str], _Keywords] = {
    ("puzzle", "--level"): {
        "choices": LEVELS,
        "help": "easy, normal, hard or expert (default: to suit your rating)",
    },
}


def build_parser(
    on_argument: Callable[[argparse.Action], None] | None = None, *, colour: bool = True
) -> argparse.ArgumentParser:
    """Build the parser for every command.

    `on_argument` is called with each argument of each command, and may change it.

    From Python 3.14, argparse may colour its help. With `colour=False` it never does, whatever
    FORCE_COLOR or PYTHON_COLORS say, so the help can be copied into a script or a manual page.
    """
    # Abbreviations are off: each would be a promise that the next new flag could break.
    parser = argparse.ArgumentParser(
        prog="kcorner",
        description="Kings in the Corner and Liverpool rummy in the terminal.",
        epilog=_EPILOG,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    vars(parser)["color"] = colour  # The commands inherit it. Older Pythons ignore it.
    parser.add_argument("--version", action="version", version=f"kcorner {__version__}")
    parser.add_argument("--ascii", action="store_true", help=_ASCII_HELP)
    _add_commands(parser, "command", _COMMANDS, on_argument)
    return parser


def _add_commands(
    parser: argparse.ArgumentParser,
    level: Literal["command", "subcommand"],
    table: dict[str, tuple[str, str]],
    on_argument: Callable[[argparse.Action], None] | None,
) -> None:
    commands = parser.add_subparsers(
        dest=level, metavar="COMMAND", title="commands", required=level == "subcommand"
    )
    for name, (about, arguments) in table.items():
        description = f"{about[0].upper()}{about[1:]}."
        command = commands.add_parser(name, help=about, description=description, allow_abbrev=False)
        for argument in arguments.split():
            details = _ARGUMENTS[argument] | _OVERRIDES.get((name, argument), {})
            action = command.add_argument(argument, **details)
            if on_argument:
                on_argument(action)
        command.add_argument(
            "--ascii", action="store_true", default=argparse.SUPPRESS, help=_ASCII_HELP
        )
        if name in _SUBCOMMANDS:
            _add_commands(command, "subcommand", _SUBCOMMANDS[name], on_argument)

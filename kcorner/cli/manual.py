"""`kcorner manual`: print the manual page.

The wheel's build imports this module, when none of kcorner's other dependencies is installed.
"""

import argparse

from argparse_manpage.manpage import Manpage

from kcorner import __version__
from kcorner.cli.arguments import build_parser

_SECTIONS = {
    "environment": {
        "KCORNER_HOME": "When set, this one folder holds all games, settings and caches.",
        "NO_COLOR": "When set, the screens use no colour.",
    },
    "files": {
        "~/.local/share/kcorner/saves/": "The games, one TOML file each.",
        "~/.local/share/kcorner/ladder/": "Your matches of the ladder, and the games that set par.",
        "~/.local/share/kcorner/daily/": "Your daily deals, and expert's playing of them.",
        "~/.local/share/kcorner/hosting/": "Your clubs with their codes, and the host key.",
        "~/.local/share/kcorner/progress.json": "Your puzzle ratings, streaks and rungs.",
        "~/.config/kcorner/settings.toml": "The settings and keys.",
        "~/.config/kcorner/themes/": "Your own themes.",
        "~/.config/kcorner/rules/": "Your rule sets, which --rules takes by name.",
        "~/.cache/kcorner/": "Safe to delete. These paths are for Linux, with no XDG variable set.",
    },
    "exit status": {
        "0": "Fine. Any warnings are on standard error.",
        "1": "A file is missing, unreadable or against the rules, or can't be written.",
        "2": "Bad usage, or no terminal.",
        "70": "A bug in kcorner. The details are in crash.log, beside the saves folder.",
        "128+n": "Stopped by signal n.",
    },
}


def manual_page() -> str:
    """Return the manual page as roff, made from the argument parser."""
    parser = build_parser(colour=False)
    parser.epilog = None  # The sections say it at more length.
    parser.description = f"{parser.description} With no command, kcorner opens the home screen."
    page = Manpage(parser)
    page.section = 6
    page.manual = "Games"
    page.source = f"kcorner {__version__}"
    page.description = "a card table for the terminal"
    for heading, entries in _SECTIONS.items():
        lines = (f".TP\n.B {term}\n{about}" for term, about in entries.items())
        page.add_section(heading, "=", "\n".join(lines))
    return str(page)


def run(args: argparse.Namespace) -> int:
    print(manual_page(), end="")
    return 0

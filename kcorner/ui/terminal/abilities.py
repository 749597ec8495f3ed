"""What this terminal can show, judged from the environment."""

import locale
import os
import sys
from collections.abc import Mapping
from pathlib import Path

from kcorner.ui.draw.look import Abilities, Depth


def _depth(environ: Mapping[str, str]) -> Depth:
    if environ.get("NO_COLOR"):
        return "none"
    if environ.get("STY"):  # GNU screen passes COLORTERM on, but not the colours that it promises.
        return "256"
    if environ.get("COLORTERM", "").strip().lower() in ("truecolor", "24bit"):
        return "truecolor"
    term = environ.get("TERM", "").lower()
    rich_terms = ("256", "direct", "tmux", "kitty", "alacritty", "ghostty", "foot", "wezterm")
    return "256" if any(name in term for name in rich_terms) else "16"


def _speaks_utf8(environ: Mapping[str, str]) -> bool:
    name = next(filter(None, map(environ.get, ("LC_ALL", "LC_CTYPE", "LANG"))), "C")
    if "." in name or name in ("C", "POSIX", "UTF-8"):
        return "utf8" in name.lower().replace("-", "")
    return locale.getencoding().lower() == "utf-8"


def given_environment() -> dict[str, str]:
    """The environment before Python swapped a C or unknown locale for UTF-8, through LC_CTYPE."""
    environ = dict(os.environ)
    if environ.get("LC_CTYPE") in ("C.UTF-8", "C.utf8", "UTF-8"):
        try:
            entries = os.fsdecode(Path("/proc/self/environ").read_bytes()).split("\0")
            environ["LC_CTYPE"] = dict(e.partition("=")[::2] for e in entries).get("LC_CTYPE", "")
        except OSError:
            # The swap turns UTF-8 mode on, which is the only other trace of it where that mode
            # is not the default. Elsewhere, it can only have happened under a C locale.
            asked = "PYTHONUTF8" in environ or sys.version_info >= (3, 15)
            if environ.get("LANG") in ("C", "POSIX") if asked else sys.flags.utf8_mode:
                del environ["LC_CTYPE"]
    return environ


def detect(environ: Mapping[str, str]) -> Abilities:
    if sys.platform == "win32":  # Its console has all the colours and symbols, and no TERM.
        return Abilities("none" if environ.get("NO_COLOR") else "truecolor")
    return Abilities(_depth(environ), not _speaks_utf8(environ))


def detect_guest(environ: Mapping[str, str]) -> Abilities:
    """SSH seldom passes a locale on, so without one only an old terminal's name means ASCII."""
    if name := next(filter(None, map(environ.get, ("LC_ALL", "LC_CTYPE", "LANG"))), ""):
        return Abilities(_depth(environ), "utf8" not in name.lower().replace("-", ""))
    return Abilities(_depth(environ), environ["TERM"].startswith(("vt", "ansi", "dumb")))

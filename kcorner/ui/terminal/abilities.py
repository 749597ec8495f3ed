"""What this terminal can show, judged from the environment."""

import locale
import os
import sys
from collections.abc import Mapping
from pathlib import Path

from kcorner.ui.draw.look import Abilities, Depth

_HAVE_256_COLOURS = ("256", "direct", "tmux", "kitty", "alacritty", "ghostty", "foot", "wezterm")
_OLD_TERMINALS = ("vt", "ansi", "dumb")
_PYTHONS_UTF8_LOCALES = ("C.UTF-8", "C.utf8", "UTF-8")


def _depth(environ: Mapping[str, str]) -> Depth:
    if environ.get("NO_COLOR"):
        return "none"
    if environ.get("STY"):  # GNU screen passes COLORTERM on, but not the colours that it promises.
        return "256"
    if environ.get("COLORTERM", "").strip().lower() in ("truecolor", "24bit"):
        return "truecolor"
    term = environ.get("TERM", "").lower()
    return "256" if any(name in term for name in _HAVE_256_COLOURS) else "16"


def _locale_name(environ: Mapping[str, str]) -> str:
    """Return the locale that decides the encoding, or "" if none is set."""
    return environ.get("LC_ALL") or environ.get("LC_CTYPE") or environ.get("LANG") or ""


def _names_utf8(locale_name: str) -> bool:
    return "utf8" in locale_name.lower().replace("-", "")


def _speaks_utf8(environ: Mapping[str, str]) -> bool:
    name = _locale_name(environ) or "C"
    if "." in name or name in ("C", "POSIX", "UTF-8"):
        return _names_utf8(name)
    return locale.getencoding().lower() == "utf-8"  # A name such as "en_IN" doesn't say.


def given_environment() -> dict[str, str]:
    """Return the environment as it was before Python swapped a C or unknown locale for UTF-8."""
    environ = dict(os.environ)
    if environ.get("LC_CTYPE") in _PYTHONS_UTF8_LOCALES:
        try:
            environ["LC_CTYPE"] = _variable_at_start("LC_CTYPE")
        except OSError:
            if _locale_seems_swapped(environ):
                del environ["LC_CTYPE"]
    return environ


def _variable_at_start(name: str) -> str:
    """Return the value that this process was given. Raises OSError where there is no /proc."""
    for entry in os.fsdecode(Path("/proc/self/environ").read_bytes()).split("\0"):
        if entry.startswith(f"{name}="):
            return entry.removeprefix(f"{name}=")
    return ""


def _locale_seems_swapped(environ: Mapping[str, str]) -> bool:
    """Guess whether Python set LC_CTYPE itself."""
    if "PYTHONUTF8" in environ or sys.version_info >= (3, 15):
        # UTF-8 mode tells nothing here, but a swap can only have happened under a C locale.
        return environ.get("LANG") in ("C", "POSIX")
    return bool(sys.flags.utf8_mode)  # The swap turns this mode on, and leaves no other trace.


def detect(environ: Mapping[str, str]) -> Abilities:
    """Return the abilities of this process's own terminal."""
    if sys.platform == "win32":  # Its console has all the colours and symbols, and no TERM.
        return Abilities("none" if environ.get("NO_COLOR") else "truecolor")
    return Abilities(_depth(environ), ascii_only=not _speaks_utf8(environ))


def detect_guest(environ: Mapping[str, str]) -> Abilities:
    """Return the abilities of a guest's terminal, from the variables that SSH passed on."""
    if name := _locale_name(environ):
        return Abilities(_depth(environ), ascii_only=not _names_utf8(name))
    # SSH seldom passes a locale on, so without one only an old terminal's name means ASCII.
    return Abilities(_depth(environ), ascii_only=environ["TERM"].startswith(_OLD_TERMINALS))

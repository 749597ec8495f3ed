"""What this terminal can show, judged from the environment."""

import locale
from collections.abc import Mapping

from kcorner.ui.draw.look import Abilities, Depth


def _depth(environ: Mapping[str, str]) -> Depth:
    if environ.get("NO_COLOR"):
        return "none"
    if environ.get("COLORTERM", "").strip().lower() in ("truecolor", "24bit"):
        return "truecolor"
    term = environ.get("TERM", "").lower()
    rich_terms = ("256", "direct", "kitty", "alacritty", "ghostty", "foot", "wezterm")
    return "256" if any(name in term for name in rich_terms) else "16"


def _speaks_utf8(environ: Mapping[str, str]) -> bool:
    names = [environ.get(name, "") for name in ("LC_ALL", "LC_CTYPE", "LANG")]
    # Python swaps the C locale for a UTF-8 one by setting LC_CTYPE, and turns on its UTF-8 mode
    # as it does so. What the terminal was told is then in LANG.
    if names[1] in ("C.UTF-8", "C.utf8", "UTF-8") and locale.getpreferredencoding() == "utf-8":
        names[1] = ""
    name = next((name for name in names if name), "C")
    if "." in name or name in ("C", "POSIX", "UTF-8"):
        return "utf8" in name.lower().replace("-", "")
    return locale.getencoding().lower() == "utf-8"


def detect(environ: Mapping[str, str]) -> Abilities:
    return Abilities(_depth(environ), not _speaks_utf8(environ))

"""The names of members and clubs, and when two of them are the same."""

import getpass
import re
import unicodedata
from contextlib import suppress
from functools import lru_cache

from kcorner.core.errors import Illegal
from kcorner.core.record import Player, shown_name
from kcorner.core.text import NAME_LIMIT, printable, quote

# These show as nothing, though Unicode doesn't class them as formatting: the combining grapheme
# joiner, fillers, variation selectors and the blank braille cell.
_BLANKS = (
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\U000e0100-\U000e01ef]"
)
_NOT_A_PERSONS = r"you|guest \d+"
_LONGEST_READ = 200  # Characters. Normalising more could take quadratic time.


def one_line(text: str) -> str:
    """Return typed text with no control characters, and single spaces between its words."""
    return " ".join(printable(text).split())


@lru_cache(maxsize=1024)
def name_key(name: str) -> str:
    """Return what is left of a name without its case, its encoding and invisible characters."""
    without_blanks = re.sub(_BLANKS, "", printable(name[:_LONGEST_READ]))
    visible = "".join(char for char in without_blanks if unicodedata.category(char) != "Cf")
    folded = unicodedata.normalize("NFKD", visible).casefold()
    return one_line(unicodedata.normalize("NFKC", folded))


def checked_name(typed: str) -> str:
    """Return a typed name, tidied. Raises Illegal if it is blank or too long."""
    name = unicodedata.normalize("NFC", one_line(typed[:_LONGEST_READ]))
    if not name_key(name):
        raise Illegal("a name is needed")
    if len(name) > NAME_LIMIT:
        raise Illegal(f"a name can have at most {NAME_LIMIT} characters")
    return name


def checked_persons_name(typed: str) -> str:
    """Do as `checked_name` does, and also refuse the words that the table has for people."""
    name = checked_name(typed)
    if re.fullmatch(_NOT_A_PERSONS, name_key(name)):
        raise Illegal(f"a name is needed that the others know, and not {quote(name)}")
    return name


def public_name(player: Player, seat: int) -> str:
    """Return what others call a player. A game begun at one keyboard may have stored "You"."""
    if name_key(player.name) == "you":
        return f"Player {seat + 1}"
    return shown_name(player.name, seat)


def guess_host_name() -> str:
    """Return a first guess at the host's name, from their login."""
    with suppress(OSError, LookupError):
        user = getpass.getuser()
        if user != "root":
            return user.capitalize()[:NAME_LIMIT]
    return "Host"

"""Writing to stdout and stderr, whatever they can encode and even if they have closed."""

import codecs
import io
import os
import sys
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from kcorner.core.text import BARS, printable

_ERROR_HANDLER = "kcorner-plain"
_SUBSTITUTES = {
    **dict(zip("♠♥♣♦", "SHCD", strict=True)),
    **dict(zip("…·•–—’→←×", "~-*--'><x", strict=True)),
    **dict(zip(BARS, "_.:-=+*#", strict=True)),
    "±": "+-",
}


def _to_ascii(char: str) -> str:
    """Return the nearest ASCII: a substitute, the letter without its accent, or "?"."""
    if char in _SUBSTITUTES:
        return _SUBSTITUTES[char]
    unaccented = unicodedata.normalize("NFKD", char).encode("ascii", "ignore").decode()
    return unaccented or "?"


def _replace_unencodable(error: UnicodeError) -> tuple[str, int]:
    """Handle an encoding error: return the text to write instead, and where to go on from."""
    assert isinstance(error, UnicodeEncodeError)
    unencodable = error.object[error.start : error.end]
    return "".join(map(_to_ascii, unencodable)), error.end


def _streams() -> list[io.TextIOWrapper]:
    """Return stdout and stderr, leaving out any that is missing or has been replaced."""
    return [stream for stream in (sys.stdout, sys.stderr) if isinstance(stream, io.TextIOWrapper)]


def allow_any_encoding() -> None:
    """Write Q♥ as QH and Zoë as Zoe where a stream can't take them."""
    codecs.register_error(_ERROR_HANDLER, _replace_unencodable)
    for stream in _streams():
        stream.reconfigure(errors=_ERROR_HANDLER)


@contextmanager
def ascii_output(wanted: bool) -> Iterator[None]:
    """Make both streams write only ASCII inside the block, if that is `wanted`."""
    before = [(stream, stream.encoding) for stream in _streams() if wanted]
    for stream, _ in before:
        stream.reconfigure(encoding="ascii", errors=_ERROR_HANDLER)
    try:
        yield
    finally:
        for stream, encoding in before:
            stream.reconfigure(encoding=encoding, errors=_ERROR_HANDLER)


def tell(line: str) -> None:
    """Write a line to stderr, if there is still anybody there."""
    if sys.stderr:
        with suppress(OSError):
            print(line, file=sys.stderr)


def complain(message: str) -> None:
    """Write an error or a warning to stderr."""
    tell(f"kcorner: {printable(message)}")


def drop_dead_streams() -> None:
    """Flush both streams, and point any that fails at the null device.

    Python flushes them again as it exits, and a failure then would make the status 120.
    """
    for stream in _streams():
        try:
            stream.flush()
        except OSError:
            nowhere = os.open(os.devnull, os.O_WRONLY)
            os.dup2(nowhere, stream.fileno())
            os.close(nowhere)

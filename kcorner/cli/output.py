"""Getting text out whole, whatever the streams can encode."""

import codecs
import io
import os
import sys
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from kcorner.core.text import printable

_FALLBACK = "kcorner-plain"
_STAND_INS = dict(zip("♠♥♣♦…·•–—’→←×±▁▂▃▄▅▆▇█", "SHCD~-*--'><x~_.:-=+*#", strict=True)) | {
    "±": "+-"
}


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    plain = (
        _STAND_INS.get(char)
        or unicodedata.normalize("NFKD", char).encode("ascii", "ignore").decode()
        or "?"
        for char in error.object[error.start : error.end]
    )
    return "".join(plain), error.end


def _streams() -> list[io.TextIOWrapper]:
    return [stream for stream in (sys.stdout, sys.stderr) if isinstance(stream, io.TextIOWrapper)]


def allow_any_encoding() -> None:
    """Write Q♥ as QH and Zoë as Zoe where a stream can't take them."""
    codecs.register_error(_FALLBACK, _stand_in)
    for stream in _streams():
        stream.reconfigure(errors=_FALLBACK)


@contextmanager
def ascii_output(wanted: bool) -> Iterator[None]:
    before = [(stream, stream.encoding) for stream in _streams() if wanted]
    for stream, _ in before:
        stream.reconfigure(encoding="ascii", errors=_FALLBACK)
    try:
        yield
    finally:
        for stream, encoding in before:
            stream.reconfigure(encoding=encoding, errors=_FALLBACK)


def tell(line: str) -> None:
    """Write a line to stderr, if there is still anybody there."""
    if sys.stderr:
        with suppress(OSError):
            print(line, file=sys.stderr)


def complain(message: str) -> None:
    tell(f"kcorner: {printable(message)}")


def drop_dead_streams() -> None:
    """Python flushes both streams again as it exits, and a failure then makes the status 120."""
    for stream in _streams():
        try:
            stream.flush()
        except OSError:
            nowhere = os.open(os.devnull, os.O_WRONLY)
            os.dup2(nowhere, stream.fileno())
            os.close(nowhere)

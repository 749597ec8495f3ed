"""Getting text out whole, whatever the streams can encode."""

import codecs
import io
import sys
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager

from kcorner.text import printable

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


def complain(message: str) -> None:
    if sys.stderr:
        print(f"kcorner: {printable(message)}", file=sys.stderr)

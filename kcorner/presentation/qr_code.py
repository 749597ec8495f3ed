"""A link as a QR code, in half blocks, for a phone to read off a terminal."""

from itertools import zip_longest

import segno

USUAL_MARGIN = 4
"""The light modules round a code that the standard asks for."""
_BLOCKS = {(0, 0): " ", (1, 0): "▀", (0, 1): "▄", (1, 1): "█"}  # By which halves are dark.


def qr_code(link: str, margin: int = USUAL_MARGIN) -> list[str]:
    """Return the rows of a code, to be shown in dark ink on a light ground."""
    modules = list(segno.make_qr(link, error="L").matrix_iter(border=margin))
    pairs = zip_longest(modules[::2], modules[1::2], fillvalue=())
    return [
        "".join(_BLOCKS[halves] for halves in zip_longest(upper, lower, fillvalue=0))
        for upper, lower in pairs
    ]

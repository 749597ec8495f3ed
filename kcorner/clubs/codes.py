"""The secret code in an invitation."""

import hmac
import secrets

CODE_LENGTH = 16  # That makes 79 bits.
_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"  # No letter that looks like another.
_GROUP_LENGTH = 4  # Letters between hyphens.
_LONGEST_GUESS = 100  # Characters of an offered code that are looked at.


def new_code() -> str:
    """Return a random code, such as "kyhv-e52u-ay7t-cupn"."""
    letters = "".join(secrets.choice(_LETTERS) for _ in range(CODE_LENGTH))
    starts = range(0, CODE_LENGTH, _GROUP_LENGTH)
    return "-".join(letters[start : start + _GROUP_LENGTH] for start in starts)


def normalised(code: str) -> bytes:
    """Return a code as it is compared: in lower case, with no hyphens."""
    return code[:_LONGEST_GUESS].lower().replace("-", "").encode(errors="replace")


def same_code(offered: str, secret: str) -> bool:
    """Compare in constant time, so that the delay tells a guesser nothing."""
    return hmac.compare_digest(normalised(offered), normalised(secret))

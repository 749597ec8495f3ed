"""Finding the key or the name that a misspelt one was meant to be."""

from collections.abc import Collection

from kcorner.core.text import normalise_width

_LONGEST_KEY = 60
_SIMILARITY = 0.75  # The least ratio, as difflib measures it, between a key and a misspelling.


def _letters_of(spelling: str) -> str:
    """Return a key's letters and digits alone, in lower case."""
    lower = normalise_width(spelling[:_LONGEST_KEY]).lower().replace("color", "colour")
    return "".join(filter(str.isalnum, lower))


def _one_typo_apart(one: str, other: str) -> bool:
    """Return whether two words differ by a letter added, dropped or changed, or by two swapped."""
    while one and other and one[0] == other[0]:
        one = one[1:]
        other = other[1:]
    added = one[1:] == other
    dropped = one == other[1:]
    changed = one[1:] == other[1:]
    swapped = one[:2][::-1] == other[:2] and one[2:] == other[2:]
    return added or dropped or changed or swapped


def likely_meant(spelling: str, keys: Collection[str], loosely: bool = True) -> str | None:
    """Return the key of which `spelling` looks like a misspelling, if there is one.

    It must be within one typo of that key or, if `loosely`, have most of its letters.
    """
    given = _letters_of(spelling)
    keys_by_letters = {_letters_of(key): key for key in keys}
    if given in keys_by_letters:
        return keys_by_letters[given]
    for letters, key in keys_by_letters.items():
        if _one_typo_apart(given, letters):
            return key
    if loosely:
        from difflib import get_close_matches  # Late, to keep start-up short.

        for letters in get_close_matches(given, keys_by_letters, n=1, cutoff=_SIMILARITY):
            return keys_by_letters[letters]
    return None

"""Words in large letters, for the few moments that deserve them."""

from kcorner.ui.draw.canvas import width_of

# Each letter is five rows of dots, from the top, with spaces between the rows.
_LETTERS = {
    "A": ".#. #.# ### #.# #.#", "C": "### #.. #.. #.. ###", "D": "##. #.# #.# #.# ##.",
    "E": "### #.. ##. #.. ###", "I": "### .#. .#. .#. ###", "L": "#.. #.. #.. #.. ###",
    "N": "#..# ##.# #.## #..# #..#", "O": "### #.# #.# #.# ###", "P": "### #.# ### #.. #..",
    "R": "##. #.# ##. #.# #.#", "T": "### .#. .#. .#. .#.", "U": "#.# #.# #.# #.# ###",
    "V": "#.# #.# #.# #.# .#.", "W": "#...# #...# #.#.# #.#.# .#.#.", "X": "#.# #.# .#. #.# #.#",
    "K": "#..# #.#. ##.. #.#. #..#", "Y": "#.# #.# ### .#. .#.", "B": "##. #.# ##. #.# ##.",
    "F": "### #.. ##. #.. #..", "G": "#### #... #.## #..# ####", "H": "#.# #.# ### #.# #.#",
    "J": "..# ..# ..# #.# ###", "M": "#...# ##.## #.#.# #...# #...#", "S": "### #.. ### ..# ###",
    "Q": "###. #.#. #.#. #.#. ####", "Z": "### ..# .#. #.. ###",
    "!": "# # # . #", " ": ". . . . .",
}  # fmt: skip
# The character for a cell, by its upper dot and its lower dot.
_HALF_BLOCKS = {"..": " ", "#.": "▀", ".#": "▄", "##": "█"}


def can_letter(words: str) -> bool:
    """Return whether there is a large letter for every character."""
    return set(words) <= _LETTERS.keys()


def lettering(words: str, width: int, height: int, ascii_only: bool) -> list[str]:
    """Return the words as rows of equal width, in the largest letters that fit."""
    letters = [_LETTERS[char].split() for char in words]
    dots = [".".join(row) for row in zip(*letters, strict=True)]
    sizes = [_large(dots)] if ascii_only else [_large(dots), _small(dots)]
    for rows in sizes:
        if len(rows) <= height and width_of(rows[0]) <= width:
            return rows
    return [" ".join(words)]


def _large(dots: list[str]) -> list[str]:
    """Draw each dot two cells wide, which makes it about square."""
    return [row.replace(".", "  ").replace("#", "██") for row in dots]


def _small(dots: list[str]) -> list[str]:
    """Draw each dot as half of a cell."""
    blank = "." * len(dots[0])
    rows = []
    for upper, lower in zip(dots[::2], [*dots[1::2], blank], strict=True):
        cells = zip(upper, lower, strict=True)
        rows.append("".join(_HALF_BLOCKS[above + below] for above, below in cells))
    return rows

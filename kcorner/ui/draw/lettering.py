"""Words in large letters, for the few moments that deserve them."""

from kcorner.ui.draw.canvas import width_of

# Five rows of dots, from the top.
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
_HALVES = {"..": " ", "#.": "▀", ".#": "▄", "##": "█"}


def can_letter(words: str) -> bool:
    return set(words) <= _LETTERS.keys()


def lettering(words: str, width: int, height: int, ascii_only: bool) -> list[str]:
    """Rows of equal width, in the largest letters that fit."""
    dots = [".".join(row) for row in zip(*(_LETTERS[c].split() for c in words), strict=True)]
    sizes = [[row.replace(".", "  ").replace("#", "██") for row in dots]]
    if not ascii_only:
        pairs = zip(dots[::2], [*dots[1::2], "." * len(dots[0])], strict=True)
        sizes.append(
            ["".join(_HALVES[a + b] for a, b in zip(*pair, strict=True)) for pair in pairs]
        )
    fitting = (rows for rows in sizes if len(rows) <= height and width_of(rows[0]) <= width)
    return next(fitting, [" ".join(words)])

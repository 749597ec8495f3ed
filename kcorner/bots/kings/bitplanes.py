"""Arithmetic on many deals at once.

A *plane* is one long int, with a bit for each deal, or *lane*. One `&` of two planes does the work
of thousands of `if`s, at the speed of C. *Cells* are a cardset turned on its side: a plane for each
of its 52 bits. Negative ints are slow, so `a ^ a & b` stands for `a & ~b` throughout.
"""

from collections.abc import Iterable, Sequence
from functools import reduce
from operator import or_
from random import Random

from kcorner.bots.kings.cardset import KINDS

Cells = list[int]
CELLS = 2 * KINDS
ABOVE = 4
"""How far up the cell is that a cell builds on."""


def union(planes: Iterable[int]) -> int:
    return reduce(or_, planes, 0)


def spread(cards: int, lanes: int) -> Cells:
    """The same cardset in each of the lanes."""
    return [lanes if cards >> cell & 1 else 0 for cell in range(CELLS)]


def joined(first: Cells, second: Cells) -> Cells:
    cells: Cells = []
    for a, aa, b, bb in zip(first[::2], first[1::2], second[::2], second[1::2], strict=False):
        cells += (a | b, aa | bb | a & b) if b else (a, aa)
    return cells


def without(whole: Cells, part: Cells) -> Cells:
    cells: Cells = []
    for a, aa, b, bb in zip(whole[::2], whole[1::2], part[::2], part[1::2], strict=False):
        one = a ^ b
        two = aa ^ bb
        cells += one | two, one & two
    return cells


def add_card(cells: Cells, card: Sequence[int], lanes: int) -> None:
    """`card` has a plane for each kind, and at most one of them is set in any lane."""
    for kind, plane in enumerate(card):
        if plane := plane & lanes:
            cells[2 * kind + 1] |= cells[2 * kind] & plane
            cells[2 * kind] |= plane


def counted(planes: Iterable[int]) -> list[int]:
    """How many of the planes are set in each lane, as binary digits from the lowest up."""
    digits = []
    column = [plane for plane in planes if plane]
    while column:
        if len(column) % 2 == 0:
            column.append(0)
        total = column[0]
        carries = []
        for a, b in zip(column[1::2], column[2::2], strict=True):
            either = a ^ b
            if carry := a & b | total & either:
                carries.append(carry)
            total ^= either
        digits.append(total)
        column = carries
    return digits


def repeated(plane: int, width: int, times: int) -> int:
    """Copies of a plane of `width` lanes, end to end."""
    if not plane or times == 1:
        return plane
    half = repeated(plane, width, times // 2)
    whole = half << width * (times // 2) | half
    return whole << width | plane if times % 2 else whole


def block_counts(plane: int, width: int, blocks: int) -> list[int]:
    """How many lanes are set in each block of `width`, which is a multiple of 8."""
    size = width // 8
    read = int.from_bytes
    data = plane.to_bytes(size * blocks)
    return [read(data[at - size : at]).bit_count() for at in range(len(data), 0, -size)]


def by_chance(chance: float, width: int, rng: Random) -> int:
    """A plane with each lane set at that chance, to the nearest sixteenth."""
    sixteenths = round(chance * 16)
    plane = 0
    if sixteenths >= 16:
        return (1 << width) - 1
    for digit in range(4):
        if sixteenths >> digit & 1:
            plane |= rng.getrandbits(width)
        elif plane:
            plane &= rng.getrandbits(width)
    return plane

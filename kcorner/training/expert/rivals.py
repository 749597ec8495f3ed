"""Rivals for the compact table, which play much as `greedy`, `easy` and `normal` do."""

import numpy as np

from kcorner.bots.liverpool.expert.faces import WILD, beside, held_over, lowest, same_rank, two_away
from kcorner.bots.liverpool.expert.position import buys_needed, fitting
from kcorner.training.expert.melding import BOOKS, SWAPS
from kcorner.training.expert.table import Table

GREEDY, EASY, NORMAL, PUPIL = range(4)


def fits_of(table: Table) -> int:
    return fitting(table.runs, table.faces[BOOKS] | table.faces[SWAPS])


def wants(table: Table, seat: int) -> int:
    return fits_of(table) | 1 << WILD if table.players[seat].down else table.outs[seat]


def _is_nearly_over(table: Table) -> bool:
    return len([player for player in table.players if player.down and player.cards < 3]) > 0


def buys(table: Table, seat: int, style: int) -> bool:
    terms = table.terms
    size = table.players[seat].cards + 1
    if style == GREEDY or (style == EASY and np.random.random() > 0.3):
        return False
    needed = buys_needed(terms, size) > 0
    if needed and table.shorts[seat] <= terms.size - size + 1:
        return True
    if (terms.whole and not needed) or (style == NORMAL and _is_nearly_over(table)):
        return False
    return table.outs[seat] >> table.discards[-1] & 1 != 0


def mates(table: Table, cards: int) -> int:
    terms = table.terms
    of_rank = same_rank(cards) if terms.melds > terms.runs else 0
    return of_rank | beside(cards) | two_away(cards) if terms.runs else of_rank


def discard(table: Table, seat: int, style: int, spare: int) -> int:
    held = held_over(table.hands[seat], 0)
    after = table.players[(seat + 1) % len(table.players)]
    building = not table.players[seat].down and not _is_nearly_over(table)
    cards = spare or held
    best = WILD
    most = -1e9
    while cards:
        face = lowest(cards)
        card = cards & -cards
        cards ^= card
        appeal = table.costs[face] + face % 13 / 100
        if style == EASY:
            appeal = np.random.random()
        elif style == NORMAL:
            appeal -= 6 * building * (mates(table, card) & held & ~card).bit_count()
            if after.down:
                appeal -= 10 * (fits_of(table) >> face & 1)
            else:
                appeal -= 1.5 * (mates(table, card) & after.known).bit_count()
        if appeal > most:
            best = face
            most = appeal
    return best

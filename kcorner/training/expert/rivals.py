"""Rivals for the compact table, which play much as `greedy`, `easy` and `normal` do."""

import numpy as np

from kcorner.bots.liverpool.expert.faces import (
    RANKS,
    WILD,
    beside,
    faces_held,
    faces_in,
    has_face,
    same_rank,
    two_away,
)
from kcorner.bots.liverpool.expert.position import buys_needed
from kcorner.bots.liverpool.heuristic import EASY_NOTICES_A_BUY
from kcorner.training.expert.table import Table, faces_that_fit

GREEDY, EASY, NORMAL, ACTOR = range(4)  # The levels that a seat can have.


def wanted_faces(table: Table, seat: int) -> int:
    """Return the mask of the faces that the seat could lay off or, until it is down, its outs."""
    if table.players[seat].down:
        return faces_that_fit(table) | 1 << WILD
    return table.outs[seat]


def meld_mates(table: Table, cards: int) -> int:
    """Return the mask of the faces that could share one of the contract's melds with the cards."""
    mates = same_rank(cards) if table.terms.books else 0
    if table.terms.runs:
        mates |= beside(cards) | two_away(cards)
    return mates


def _is_nearly_over(table: Table) -> bool:
    """Return whether somebody is down with fewer than three cards."""
    return len([player for player in table.players if player.down and player.card_count < 3]) > 0


def buys(table: Table, seat: int, level: int) -> bool:
    """Return whether a rival of that level buys the top discard."""
    if level == GREEDY:
        return False
    if level == EASY and np.random.random() > EASY_NOTICES_A_BUY:
        return False
    terms = table.terms
    cards = table.players[seat].card_count
    too_small = buys_needed(terms, cards + 1) > 0
    if too_small and table.cards_short[seat] <= terms.size - cards:
        return True
    if terms.whole and not too_small:
        return False
    if level == NORMAL and _is_nearly_over(table):
        return False
    return has_face(table.outs[seat], table.discards[-1])


def _reluctance(table: Table, seat: int, face: int) -> float:
    """Return the points that `normal` holds against a discard, for whom the card might help."""
    card = 1 << face
    mates = meld_mates(table, card)
    points = 0.0
    if not table.players[seat].down and not _is_nearly_over(table):
        points += 6 * (mates & faces_held(table.hands[seat], 1) & ~card).bit_count()
    following = table.players[(seat + 1) % len(table.players)]
    if not following.down:
        points += 1.5 * (mates & following.known).bit_count()
    elif has_face(faces_that_fit(table), face):
        points += 10
    return points


def choose_discard(table: Table, seat: int, level: int, spare: int) -> int:
    """Return the face that a rival discards: one from the mask `spare`, unless that is empty."""
    candidates = spare if spare else faces_held(table.hands[seat], 1)
    best = WILD
    best_appeal = -1e9
    for face in faces_in(candidates):
        appeal = table.costs[face] + (face % RANKS) / 100  # The higher rank breaks a tie.
        if level == EASY:
            appeal = np.random.random()
        elif level == NORMAL:
            appeal -= _reluctance(table, seat, face)
        if appeal > best_appeal:
            best = face
            best_appeal = appeal
    return best

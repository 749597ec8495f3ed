"""One deal on the compact table, from the first draw to the last card."""

import numpy as np
from numpy.typing import NDArray

from kcorner.bots.liverpool.expert.faces import FACES, WILD, held_over
from kcorner.bots.liverpool.expert.inputs import DISCARD, could_use, holding_of, offer_rows, row
from kcorner.bots.liverpool.expert.position import Terms, buys_needed, may_buy
from kcorner.training.expert import rivals
from kcorner.training.expert.actor import Weights, choose, read
from kcorner.training.expert.luck import note_luck
from kcorner.training.expert.melding import go_down, lay_off
from kcorner.training.expert.notes import ROWS, Notes
from kcorner.training.expert.rivals import GREEDY, PUPIL
from kcorner.training.expert.table import (
    Table,
    deal,
    draw,
    hand_cost,
    nearest_plans,
    pick_up,
    position_of,
    take_stock_of,
)
from kcorner.training.expert.watching import note_discard, watch

MOST_TURNS = 400
ROWS_A_TURN = 100  # More than one turn can add to the notes.
_IDLE_LAPS = 3
_IDLE_BUYS = 0.3  # The share of useless buys that are weighed, since the coach must price them.
_WATCHED = 0.06  # The share of turns that make a lesson for the reader.

Pupils = tuple[NDArray[np.int64], Weights, Notes, int]
"""Each seat's style, what the pupils think and write with, and the first seat's episode."""


def _has_it(table: Table, seat: int, turn: int, pupils: Pupils) -> bool:
    """Whether the seat takes the discard or, out of turn, buys it."""
    styles, mind, notes, episode = pupils
    face = table.discards[-1]
    if styles[seat] != PUPIL:
        if seat != turn:
            return rivals.buys(table, seat, styles[seat])
        return rivals.wants(table, seat) >> face & 1 != 0
    position = position_of(table, seat, turn)
    if seat != turn and not could_use(position, face) and np.random.random() > _IDLE_BUYS:
        return False
    if seat == turn and face == WILD:
        return True
    scene = read(position, mind)
    rows = offer_rows(scene, face, seat != turn)
    return choose(table, seat, scene, rows, mind, notes, episode) == 1


def _offer_for_sale(table: Table, turn: int, discarder: int, pupils: Pupils) -> None:
    seats = len(table.hands)
    face = table.discards[-1]
    table.players[turn].leaves(face, True)
    for step in range(1, seats if table.stock else 0):
        seat = (turn + step) % seats
        if seat != discarder and may_buy(table.terms, table.players[seat]):
            if _has_it(table, seat, turn, pupils):
                pick_up(table, seat)
                note_luck(table, seat, pupils[2])
                draw(table, seat)
                table.players[seat].bought += 1
                take_stock_of(table, seat)
                return
            table.players[seat].leaves(face, False)


def _pupils_discard(table: Table, seat: int, turn: int, spare: bool, pupils: Pupils) -> int:
    """With a `spare` joker, which could be laid off, it also chooses whether to keep that."""
    _, mind, notes, episode = pupils
    hand = table.hands[seat]
    faces = [face for face in range(WILD) if hand[face]]
    if not faces or sum(hand) == 1 + spare:
        hand[WILD] -= spare and sum(hand) > 1
        return faces[0] if faces else WILD
    if hand[WILD] and not spare and np.random.random() < 0.1:
        faces.append(WILD)  # Never right, but the coach must know what it costs.
    scene = read(position_of(table, seat, turn), mind)
    holding = holding_of(scene, hand, sum(hand))
    rows = [row(scene, holding, DISCARD, face) for face in faces]
    if spare:
        fewer = hand.copy()
        fewer[WILD] -= 1
        holding = holding_of(scene, fewer, sum(fewer))
        rows += [row(scene, holding, DISCARD, face) for face in faces]
    chosen = choose(table, seat, scene, rows, mind, notes, episode)
    hand[WILD] -= chosen >= len(faces)
    return faces[chosen % len(faces)]


def _discard(table: Table, seat: int, face: int) -> None:
    table.hands[seat][face] -= 1
    table.discards.append(face)
    player = table.players[seat]
    player.discards(face)
    player.known &= held_over(table.hands[seat], 0) | int(table.hands[seat][WILD] > 0) << WILD
    take_stock_of(table, seat)


def _play_turn(table: Table, seat: int, pupils: Pupils) -> int:
    """From the draw on. Returns the discard, or -1 if the seat went out with none."""
    terms = table.terms
    hand = table.hands[seat]
    player = table.players[seat]
    style = pupils[0][seat]
    size = sum(hand)
    was_down = player.down
    spare_cards = 0
    spare_joker = False
    fitted = rivals.fits_of(table)
    if not was_down:
        short, plans = nearest_plans(table, seat, size)
        spare_cards = plans[0].once
        if not short and not buys_needed(terms, size) and not (terms.whole and spare_cards):
            go_down(terms, plans, table.costs, hand, table.runs, table.faces)
            player.goes_down()
    if player.down and (was_down or terms.lay_at_once):
        lay_off(hand, table.runs, table.faces, terms.swaps, int(style == PUPIL))
        spare_joker = style == PUPIL and hand[WILD] > 0
    opened = rivals.fits_of(table) & ~fitted
    for each in table.players:
        each.opened |= opened
    if not sum(hand) or (player.down and terms.whole):
        hand[WILD] = 0
        return -1
    if style == PUPIL:
        face = _pupils_discard(table, seat, seat, spare_joker, pupils)
    else:
        if player.down:
            spare_cards = held_over(hand, 0) & ~rivals.fits_of(table)
        face = rivals.discard(table, seat, style, spare_cards)
    _discard(table, seat, face)
    return face


def _call(table: Table, turn: int, pupils: Pupils) -> int:
    """Anybody who can, calls "Liverpool!". Returns the seat whose discard is now on top."""
    seats = len(table.hands)
    face = table.discards[-1]
    callers = [(turn + step) % seats for step in range(1, seats)]
    callers = [seat for seat in callers if table.players[seat].down]
    if not (callers and (rivals.fits_of(table) | 1 << WILD) >> face & 1):
        return turn
    seat = callers[0]
    called = [0] * FACES
    called[table.discards.pop()] = 1
    lay_off(called, table.runs, table.faces, False, 0)
    if pupils[0][seat] == PUPIL:
        _discard(table, seat, _pupils_discard(table, seat, turn, False, pupils))
    else:
        _discard(table, seat, rivals.discard(table, seat, pupils[0][seat], 0))
    return seat


def play_out(table: Table, pupils: Pupils) -> None:
    seats = len(table.hands)
    notes = pupils[2]
    turn = np.random.randint(seats)
    discarder = -1
    idle = 0
    notes.latest[:] = -1
    for _ in range(MOST_TURNS):
        if notes.counts[ROWS] + ROWS_A_TURN > len(notes.rows):
            return
        lesson = watch(table, turn, notes) if np.random.random() < _WATCHED else -1
        if idle < _IDLE_LAPS * seats and _has_it(table, turn, turn, pupils):
            pick_up(table, turn)
            idle += 1
        else:
            _offer_for_sale(table, turn, discarder, pupils)
            idle = 0
            note_luck(table, turn, notes)
            if not draw(table, turn):
                return
        face = _play_turn(table, turn, pupils)
        if face < 0 or not sum(table.hands[turn]):
            return
        note_discard(notes, lesson, face)
        discarder = _call(table, turn, pupils) if table.terms.calls else turn
        if not sum(table.hands[discarder]):
            return
        turn = (turn + 1) % seats


def play(
    terms: Terms,
    costs: NDArray[np.float64],
    pack: NDArray[np.int64],
    sizes: NDArray[np.int64],
    remakes: int,
    pupils: Pupils,
    seed: int,
) -> list[float]:
    """What each seat is left holding, in points. `sizes` are the hands dealt."""
    np.random.seed(seed)
    table = deal(
        terms, [float(cost) for cost in costs], [int(face) for face in pack], sizes, remakes
    )
    if np.random.random() < 6 / 7:  # Any deal but a game's first.
        for seat, player in enumerate(table.players):
            player.habit = -1.0 if pupils[0][seat] == GREEDY or np.random.random() < 0.08 else 1.0
    play_out(table, pupils)
    return [hand_cost(table, seat) for seat in range(len(sizes))]

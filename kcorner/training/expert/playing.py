"""One deal on the compact table, from the first draw to the last card."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kcorner.bots.liverpool.expert.choices import could_use, discard_rows, offer_rows
from kcorner.bots.liverpool.expert.faces import FACES, NO_FACE, WILD, faces_held, faces_in, has_face
from kcorner.bots.liverpool.expert.position import Terms, buys_needed, may_buy
from kcorner.training.expert import rivals
from kcorner.training.expert.actor import Lineup, choose, read_rivals
from kcorner.training.expert.layers import Indices
from kcorner.training.expert.luck import record_luck
from kcorner.training.expert.melding import go_down, lay_off
from kcorner.training.expert.reader_samples import NO_SAMPLE, record_discard, record_hand
from kcorner.training.expert.rivals import ACTOR, GREEDY
from kcorner.training.expert.samples import ROWS
from kcorner.training.expert.table import (
    Table,
    deal,
    draw,
    faces_that_fit,
    hand_cost,
    nearest_plans,
    pick_up,
    position_of,
    recount_hand,
)

_MOST_TURNS = 400
_MOST_ROWS_A_TURN = 100  # More than one turn can add to the samples.
_MOST_LAPS_WITHOUT_A_DRAW = 3  # Then a seat must draw, so that the deal comes to an end.
_HAND_SAMPLE_SHARE = 0.06  # The share of turns that make a sample for the reader.
# These choices are never right, but the coach must price them, so they are sometimes offered.
_USELESS_BUY_SHARE = 0.3
_JOKER_DISCARD_SHARE = 0.1
_LATER_DEAL_SHARE = 6 / 7  # Only after a game's first deal are the seats' buying habits known.
_NEVER_BOUGHT_SHARE = 0.08  # Of the seats that do buy, those that haven't yet in this game.


class Setting(NamedTuple):
    """The rules of one deal, in a form that compiled code can be given."""

    terms: Terms
    costs: NDArray[np.float64]
    pack: Indices  # The face of each card.
    seats: int
    remakes: int


def _picks_up(table: Table, seat: int, turn: int, lineup: Lineup) -> bool:
    """Return whether the seat takes the top discard or, out of turn, buys it."""
    face = table.discards[-1]
    level = lineup.levels[seat]
    buying = seat != turn
    if level != ACTOR:
        if buying:
            return rivals.buys(table, seat, level)
        return has_face(rivals.wanted_faces(table, seat), face)
    position = position_of(table, seat, turn)
    if buying and not could_use(position, face) and np.random.random() > _USELESS_BUY_SHARE:
        return False
    if face == WILD and not buying:
        return True
    situation = read_rivals(position, lineup.policy)
    leaving_or_having = offer_rows(situation, face, buying)
    return choose(table, seat, situation, leaving_or_having, lineup) == 1


def _offer_for_sale(table: Table, turn: int, discarder: int, lineup: Lineup) -> None:
    """Offer the discard that the seat in turn has left to each other seat, until one buys it."""
    seats = len(table.hands)
    face = table.discards[-1]
    table.players[turn].note_refusal(face, True)
    if not table.stock:
        return
    for step in range(1, seats):
        seat = (turn + step) % seats
        player = table.players[seat]
        if seat == discarder or not may_buy(table.terms, player):
            continue
        if _picks_up(table, seat, turn, lineup):
            pick_up(table, seat)
            record_luck(table, seat, lineup.samples)
            draw(table, seat)
            player.buys += 1
            recount_hand(table, seat)
            return
        player.note_refusal(face, False)


def _actors_discard(table: Table, seat: int, turn: int, spare_joker: bool, lineup: Lineup) -> int:
    """Return the face that an actor discards.

    With `spare_joker` it holds one that could be laid off, and also chooses whether to do that.
    """
    hand = table.hands[seat]
    faces = faces_in(faces_held(hand, 1))
    goes_out = sum(hand) == (2 if spare_joker else 1)
    if goes_out or not faces:
        if spare_joker and sum(hand) > 1:
            hand[WILD] -= 1
        return faces[0] if faces else WILD
    if hand[WILD] and not spare_joker and np.random.random() < _JOKER_DISCARD_SHARE:
        faces.append(WILD)
    situation = read_rivals(position_of(table, seat, turn), lineup.policy)
    rows = discard_rows(situation, hand, faces)
    if spare_joker:
        without_joker = hand.copy()
        without_joker[WILD] -= 1
        rows += discard_rows(situation, without_joker, faces)
    chosen = choose(table, seat, situation, rows, lineup)
    if chosen >= len(faces):
        hand[WILD] -= 1
    return faces[chosen % len(faces)]


def _discard(table: Table, seat: int, face: int) -> None:
    hand = table.hands[seat]
    hand[face] -= 1
    table.discards.append(face)
    player = table.players[seat]
    player.note_discard(face)
    # Tabling isn't noted card by card, so forget here any known card that has left the hand.
    jokers_held = 1 << WILD if hand[WILD] else 0
    player.known &= faces_held(hand, 1) | jokers_held
    recount_hand(table, seat)


def _go_down_if_able(table: Table, seat: int) -> int:
    """Go down if the hand has the contract. Return the mask of faces that its plan leaves over."""
    terms = table.terms
    hand = table.hands[seat]
    short, plans = nearest_plans(table, seat, sum(hand))
    spare = plans[0].left_once
    too_small = buys_needed(terms, sum(hand)) > 0
    too_big = terms.whole and spare != 0
    if not (short or too_small or too_big):
        go_down(terms, plans, table.costs, hand, table.melds)
        table.players[seat].note_going_down()
    return spare


def _play_turn(table: Table, seat: int, lineup: Lineup) -> int:
    """Play a turn after its draw. Return the discard, or NO_FACE if the seat went out with none."""
    terms = table.terms
    hand = table.hands[seat]
    player = table.players[seat]
    level = lineup.levels[seat]
    was_down = player.down
    fitted_before = faces_that_fit(table)
    spare = 0 if was_down else _go_down_if_able(table, seat)
    spare_joker = False
    if was_down or (player.down and terms.lay_at_once):
        jokers_to_keep = 1 if level == ACTOR else 0
        lay_off(hand, table.melds, terms.swaps, jokers_to_keep)
        spare_joker = level == ACTOR and hand[WILD] > 0
    fits = faces_that_fit(table)
    for onlooker in table.players:
        onlooker.newly_fitting |= fits & ~fitted_before
    if not sum(hand) or (player.down and terms.whole):
        hand[WILD] = 0
        return NO_FACE
    if level == ACTOR:
        face = _actors_discard(table, seat, seat, spare_joker, lineup)
    else:
        if player.down:
            spare = faces_held(hand, 1) & ~fits
        face = rivals.choose_discard(table, seat, level, spare)
    _discard(table, seat, face)
    return face


def _call(table: Table, turn: int, lineup: Lineup) -> int:
    """Have the first seat that can call "Liverpool!" do so. Return whose discard is now on top."""
    seats = len(table.hands)
    others = [(turn + step) % seats for step in range(1, seats)]
    callers = [seat for seat in others if table.players[seat].down]
    face = table.discards[-1]
    fits = face == WILD or has_face(faces_that_fit(table), face)
    if not callers or not fits:
        return turn
    seat = callers[0]
    called = [0] * FACES
    called[table.discards.pop()] = 1
    lay_off(called, table.melds, False, 0)
    if lineup.levels[seat] == ACTOR:
        _discard(table, seat, _actors_discard(table, seat, turn, False, lineup))
    else:
        _discard(table, seat, rivals.choose_discard(table, seat, lineup.levels[seat], 0))
    return seat


def _play_out(table: Table, lineup: Lineup) -> None:
    """Play until a seat is out, or there is no card to draw or no room for more samples."""
    seats = len(table.hands)
    samples = lineup.samples
    samples.latest_decisions[:] = -1
    turn = np.random.randint(seats)
    discarder = -1
    turns_without_a_draw = 0
    for _ in range(_MOST_TURNS):
        if samples.counts[ROWS] + _MOST_ROWS_A_TURN > len(samples.decisions.rows):
            return
        hand_sample = NO_SAMPLE
        if np.random.random() < _HAND_SAMPLE_SHARE:
            hand_sample = record_hand(table, turn, samples)
        may_take = turns_without_a_draw < _MOST_LAPS_WITHOUT_A_DRAW * seats
        if may_take and _picks_up(table, turn, turn, lineup):
            pick_up(table, turn)
            turns_without_a_draw += 1
        else:
            _offer_for_sale(table, turn, discarder, lineup)
            turns_without_a_draw = 0
            record_luck(table, turn, samples)
            if not draw(table, turn):
                return
        face = _play_turn(table, turn, lineup)
        if not sum(table.hands[turn]) or face == NO_FACE:
            return
        record_discard(samples, hand_sample, face)
        discarder = _call(table, turn, lineup) if table.terms.calls else turn
        if not sum(table.hands[discarder]):
            return
        turn = (turn + 1) % seats


def play(setting: Setting, hand_sizes: Indices, lineup: Lineup, seed: int) -> list[float]:
    """Deal hands of those sizes and play them out. Return the points left in each hand."""
    np.random.seed(seed)
    costs = [float(cost) for cost in setting.costs]
    pack = [int(face) for face in setting.pack]
    table = deal(setting.terms, costs, pack, hand_sizes, setting.remakes)
    if np.random.random() < _LATER_DEAL_SHARE:
        for seat, player in enumerate(table.players):
            never_bought = lineup.levels[seat] == GREEDY or np.random.random() < _NEVER_BOUGHT_SHARE
            player.buying_habit = -1.0 if never_bought else 1.0
    _play_out(table, lineup)
    return [hand_cost(table, seat) for seat in range(setting.seats)]

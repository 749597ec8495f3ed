"""Samples for the network that reads a hand: what could be seen of a seat, and what it held."""

from kcorner.bots.liverpool.expert.clues import FACT_COUNT, Evidence, evidence_of
from kcorner.bots.liverpool.expert.faces import FACES, WILD, faces_in, has_face
from kcorner.bots.liverpool.expert.inference import DISCARDS, EXTENDS, FINISHES, HOLDS, WANTS
from kcorner.training.expert.layers import Floats
from kcorner.training.expert.melding import copy_melds, lay_off
from kcorner.training.expert.rivals import wanted_faces
from kcorner.training.expert.samples import HANDS, Samples
from kcorner.training.expert.table import Table, nearest_plans, position_of

NO_SAMPLE = -1


def _short_and_ends(table: Table, seat: int) -> tuple[int, int]:
    """Return how many cards keep the seat from going down or out, and a mask.

    The mask has the faces that would fit the melds that the seat is building.
    """
    player = table.players[seat]
    if not player.down:
        short, plans = nearest_plans(table, seat, player.card_count + 1)
        return short, plans[0].ends
    left = table.hands[seat].copy()
    lay_off(left, copy_melds(table.melds), table.terms.swaps, 0)
    return sum(left), 0


def _write_inputs(inputs: Floats, evidence: Evidence) -> None:
    """Fill a blank row of the reader's inputs for each face."""
    for column, fact in enumerate(evidence.facts):
        inputs[:, column] = fact
    for clue, mask in enumerate(evidence.clues):
        for face in faces_in(mask):
            inputs[face, FACT_COUNT + clue] = 1


def _write_targets(targets: Floats, table: Table, seat: int) -> None:
    """Fill in for each face the truth of every guess about the seat, but for its next discard."""
    short, ends = _short_and_ends(table, seat)
    wanted = wanted_faces(table, seat)
    for face in range(FACES):
        known_copies = 1 if has_face(table.players[seat].known, face) else 0
        is_wanted = has_face(wanted, face)
        targets[face, HOLDS] = table.hands[seat][face] - known_copies
        targets[face, WANTS] = is_wanted
        targets[face, FINISHES] = short == 0 or (short == 1 and is_wanted)
        targets[face, EXTENDS] = face == WILD or has_face(ends, face)


def record_hand(table: Table, seat: int, samples: Samples) -> int:
    """Sample a seat's hand as its turn starts. Return the sample's index, or NO_SAMPLE if full."""
    hands = samples.hands
    index = int(samples.counts[HANDS])
    if index == len(hands.inputs):
        return NO_SAMPLE
    samples.counts[HANDS] += 1
    seats = len(table.hands)
    seats_away = 1 + index % (seats - 1)  # The other seats take turns to be the onlooker.
    position = position_of(table, (seat - seats_away) % seats, seat)
    _write_inputs(hands.inputs[index], evidence_of(position)[seats_away - 1])
    _write_targets(hands.targets[index], table, seat)
    for face in range(FACES):
        hands.unseen[index, face] = position.unseen[face]
    return index


def record_discard(samples: Samples, index: int, face: int) -> None:
    """Add to a sample the discard that ended its turn, unless the onlooker knew of that card."""
    if index != NO_SAMPLE and samples.hands.unseen[index, face]:
        samples.hands.targets[index, face, DISCARDS] = 1

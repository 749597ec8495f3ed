"""Lessons for the network that reads a hand: what could be seen of a seat, and what it held."""

from kcorner.bots.liverpool.expert.clues import FACTS, evidence_of
from kcorner.bots.liverpool.expert.faces import FACES, WILD, lowest
from kcorner.bots.liverpool.expert.inference import EXTENDS, FINISHES, HOLDS, SHEDS, WANTS
from kcorner.training.expert.melding import lay_off
from kcorner.training.expert.notes import LESSONS, Notes
from kcorner.training.expert.rivals import wants
from kcorner.training.expert.table import Table, nearest_plans, position_of


def _short_and_ends(table: Table, seat: int) -> tuple[int, int]:
    """How many cards the seat lacks to go down or out, and what would fit the melds it builds."""
    player = table.players[seat]
    if not player.down:
        short, plans = nearest_plans(table, seat, player.cards + 1)
        return short, plans[0].ends
    left = table.hands[seat].copy()
    lay_off(left, table.runs.copy(), table.faces.copy(), table.terms.swaps, 0)
    return sum(left), 0


def watch(table: Table, seat: int, notes: Notes) -> int:
    """Note a lesson about a seat as its turn starts. Returns its number, or -1 if full."""
    number = notes.counts[LESSONS]
    seats = len(table.hands)
    if number == len(notes.seen):
        return -1
    notes.counts[LESSONS] += 1
    steps = 1 + number % (seats - 1)  # From the onlooker to the seat.
    position = position_of(table, (seat - steps) % seats, seat)
    facts, clues = evidence_of(position)[steps - 1]
    seen = notes.seen[number]
    truths = notes.truths[number]
    seen[:] = 0
    truths[:] = 0
    for at, fact in enumerate(facts):
        seen[:, at] = fact
    for at, mask in enumerate(clues):
        while mask:
            seen[lowest(mask), FACTS + at] = 1
            mask &= mask - 1
    (short, ends) = _short_and_ends(table, seat)
    wanted = wants(table, seat)
    for face in range(FACES):
        notes.unseen[number, face] = position.unseen[face]
        truths[face, HOLDS] = table.hands[seat][face] - (table.players[seat].known >> face & 1)
        truths[face, WANTS] = wanted >> face & 1
        truths[face, FINISHES] = short == 0 or (short == 1 and wanted >> face & 1 != 0)
        truths[face, EXTENDS] = face == WILD or ends >> face & 1 != 0
    return int(number)


def note_discard(notes: Notes, lesson: int, face: int) -> None:
    """A card that everybody knew of is no lesson."""
    if lesson >= 0 and notes.unseen[lesson, face]:
        notes.truths[lesson, face, SHEDS] = 1

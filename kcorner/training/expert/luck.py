"""The luck of each draw: what came, less what the stock promised.

It comes to nothing on average, whatever was chosen, so taking it off a result teaches nothing
false, and leaves much less noise.
"""

from kcorner.bots.liverpool.expert.faces import WILD, faces_held, has_face
from kcorner.training.expert.rivals import meld_mates
from kcorner.training.expert.samples import LUCK_KINDS, Samples
from kcorner.training.expert.table import Table, faces_that_fit


def _lucky_faces(table: Table, seat: int) -> list[int]:
    """Return for each kind of luck the mask of faces that bring it, or 0 if it doesn't apply.

    The last kind is left out, since it is the card's cost.
    """
    held = faces_held(table.hands[seat], 1)
    fits = faces_that_fit(table)
    joker = 1 << WILD
    short = table.cards_short[seat]
    outs = table.outs[seat]
    down = table.players[seat].down
    stuck = (held & ~fits).bit_count() if down else 0
    return [
        outs if short == 1 else 0,
        outs if short == 2 else 0,
        outs if short >= 3 else 0,
        fits | joker if stuck == 1 else 0,
        fits | joker if stuck == 2 else 0,
        fits | joker if stuck >= 3 else 0,
        joker,
        0 if down else fits & ~outs,
        0 if down else meld_mates(table, held) & ~outs,
    ]


def share_of_stock(table: Table, faces: int) -> float:
    """Return the share of the stock's cards that are in the mask."""
    if not faces:
        return 0.0
    return len([face for face in table.stock if has_face(faces, face)]) / max(1, len(table.stock))


def record_luck(table: Table, seat: int, samples: Samples) -> None:
    """Add the luck of the draw that the seat is about to make to each actor's latest decision."""
    if not table.stock:
        return
    top = table.stock[-1]
    lucks = [
        float(has_face(faces, top)) - share_of_stock(table, faces)
        for faces in _lucky_faces(table, seat)
    ]
    mean_cost = sum([table.costs[face] for face in table.stock]) / len(table.stock)
    lucks.append((table.costs[top] - mean_cost) / 10)
    for other in range(len(table.hands)):
        decision = samples.latest_decisions[other]
        if decision < 0:
            continue
        first_column = 0 if other == seat else LUCK_KINDS
        for kind, luck in enumerate(lucks):
            samples.decisions.luck[decision, first_column + kind] += luck

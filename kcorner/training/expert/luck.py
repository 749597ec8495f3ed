"""The luck of each draw: what came, less what the stock promised.

It comes to nothing on average, whatever was chosen, so taking it off a result teaches nothing
false, and leaves much less noise.
"""

from kcorner.bots.liverpool.expert.faces import WILD, held_over
from kcorner.training.expert.notes import LUCKS, Notes
from kcorner.training.expert.rivals import fits_of, mates
from kcorner.training.expert.table import Table

_FARTHEST = 3  # Cards short. A hand that is further off counts as this far.


def _welcome(table: Table, seat: int) -> list[int]:
    """For each kind of luck but the last, which is the card's cost, the faces that bring it."""
    held = held_over(table.hands[seat], 0)
    fits = fits_of(table)
    joker = 1 << WILD
    short = table.shorts[seat]
    outs = table.outs[seat]
    down = table.players[seat].down
    stuck = (held & ~fits).bit_count() if down else 0
    return (
        [outs * (min(short, _FARTHEST) == each) for each in range(1, _FARTHEST + 1)]
        + [(fits | joker) * (min(stuck, _FARTHEST) == each) for each in range(1, _FARTHEST + 1)]
        + [joker, fits & ~outs if not down else 0, mates(table, held) & ~outs if not down else 0]
    )


def note_luck(table: Table, seat: int, notes: Notes) -> None:
    """Before the seat draws. It goes to each pupil's latest decision, as its own or a rival's."""
    stock = table.stock
    if not stock:
        return
    lucks = []
    for faces in _welcome(table, seat):
        promised = sum([faces >> face & 1 for face in stock]) if faces else 0
        lucks.append((faces >> stock[-1] & 1) - promised / len(stock))
    usual = sum([table.costs[face] for face in stock]) / len(stock)
    lucks.append((table.costs[stock[-1]] - usual) / 10)
    for other in range(len(table.hands)):
        if notes.latest[other] >= 0:
            for kind, luck in enumerate(lucks):
                notes.luck[notes.latest[other], kind + LUCKS * (other != seat)] += luck

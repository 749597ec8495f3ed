"""What everybody has seen go into each hand, and what is left of the stock."""

from kcorner.core.text import count
from kcorner.games.liverpool import bookkeeping
from kcorner.games.liverpool.views import View

ABOUT_BRACKETS = "Cards in brackets have since left that hand."


def pickup_lines(view: View, seat: int) -> list[str]:
    """Return what a seat took, what it bought, and how many buys it has left."""
    pickups = [pickup for pickup in bookkeeping.pickups(view) if pickup.seat == seat]
    lines = []
    for verb, bought in (("took", False), ("bought", True)):
        cards = [
            str(pickup.card) if pickup.held else f"({pickup.card})"
            for pickup in pickups
            if pickup.bought == bought
        ]
        if cards:
            lines.append(" ".join([verb, *cards]))
    if not pickups:
        lines.append("nothing")
    buys = bookkeeping.buys_left(view, seat)
    if buys is not None:
        lines.append(f"{count(buys, 'buy')} left")
    return lines


def about_stock(view: View) -> str:
    remakes = count(view.table.rules.remakes - view.table.remade, "remake")
    return f"The stock has {count(view.stock_size, 'card')} and {remakes} left."

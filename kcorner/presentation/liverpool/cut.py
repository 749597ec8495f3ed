"""What the cutter is told."""

from kcorner.games.liverpool.model import Table
from kcorner.games.liverpool.views import View

ABOUT_SLIPS = "Your thumb may slip a card or two."


def cut_instructions(table: Table) -> tuple[str, ...]:
    """Return what earns the bonus, in three short lines."""
    hands = f"{table.seats} hands of {table.contract.cards}"
    return (
        f"{hands} and the face-up card make {table.exact_cut}.",
        f"Lift exactly that many of the {len(table.pack)}, by eye,",
        f"and {table.rules.cut_bonus} comes off your score.",
    )


def cut_hint(view: View) -> str:
    return f"Aim {view.table.exact_cut / view.stock_size:.0%} of the way from the top."

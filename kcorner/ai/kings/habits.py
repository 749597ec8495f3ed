"""What the play so far says of the other players."""

from kcorner.games.kings.views import View


def faces_hoarder(view: View) -> bool:
    table = view.table
    return any(
        table.passes[seat] >= 3 and view.counts[seat] >= 10
        for seat in table.seats
        if seat != view.seat
    )

"""Going out at Kings: as a moment at the table, and for the summary."""

from collections.abc import Sequence
from itertools import takewhile

from kcorner.core.text import count, says
from kcorner.games.kings.model import Pile
from kcorner.games.kings.scoring import hand_cost, has_pool, paid
from kcorner.games.kings.views import View
from kcorner.ui.table.moments import Ending, Moment


def _last_cards(view: View) -> Pile:
    turn = takewhile(lambda event: event.kind != "end", reversed(view.events))
    return tuple(event.card for event in turn if event.kind == "play" and event.card)[::-1]


def moment(view: View, names: Sequence[str]) -> Moment | None:
    if (winner := view.table.winner) is None:
        return None
    cards = _last_cards(view)
    how = f", with {count(len(cards), 'card')} in one turn" if len(cards) > 2 else ""
    return Moment("OUT!", f"{says(names[winner], 'go')} out{how}.", winner, (cards,))


def ending(view: View, names: Sequence[str]) -> Ending:
    table = view.table
    rules = view.table.rules
    played = {event.seat for event in view.events if event.kind in ("end", "out")}
    remark = "Totals count pools won, not payments." if rules.scoring == "pools" else ""
    payments = [
        hand_cost(rules, hand or ()) + paid(table, seat) for seat, hand in enumerate(view.hands)
    ]
    if rules.scoring == "net" and table.winner is not None:
        payments[table.winner] = 0
    chips = payments if has_pool(rules) else ()
    return Ending(view.hands, frozenset(played), remark, chips)

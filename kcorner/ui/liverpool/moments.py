"""Liverpool's moments at the table, and the end of a deal for the summary."""

from collections.abc import Sequence

from kcorner.core.text import says, whose
from kcorner.games.liverpool import bookkeeping
from kcorner.games.liverpool.melds import spent
from kcorner.games.liverpool.model import Pile
from kcorner.games.liverpool.views import View
from kcorner.ui.table.moments import Ending, Moment


def _last_cards(view: View) -> tuple[Pile, ...]:
    """The melds, lay-offs and discard of the last turn."""
    groups: list[Pile] = []
    for event in reversed(view.events):
        if event.kind in ("take", "draw", "call", "dry"):
            break
        groups[:0] = [meld.cards for meld in event.melds]
        if event.plays:
            groups.insert(0, tuple(spent(event.plays)))
        elif event.kind == "discard" and event.card:
            groups.insert(0, (event.card,))
    return tuple(groups)


def moment(view: View, names: Sequence[str]) -> Moment | None:
    if not view.events:
        return None
    table = view.table
    last = view.events[-1]
    seat = last.seat
    name = names[last.seat]
    if last.kind == "out":
        return Moment("OUT!", f"{says(name, 'go')} out.", seat, _last_cards(view))
    if last.kind == "down":
        melds = tuple(meld.cards for meld in last.melds)
        return Moment("DOWN!", f"{says(name, 'go')} down.", seat, melds, mid_turn=True)
    if last.kind == "call" and last.card:
        caption = f"{says(name, 'call')} {last.card}, which fits meld {last.plays[0].meld + 1}."
        meld = table.melds[last.plays[0].meld].cards
        return Moment("LIVERPOOL!", caption, seat, (meld,), mid_turn=True)
    if last.kind == "turn up" and (bonus := bookkeeping.cut_bonus(view, table.cutter)):
        lifts = f"{says(names[table.cutter], 'lift')} exactly {table.exact_cut} cards"
        return Moment("EXACT CUT!", f"{lifts}: {bonus} off.", table.cutter)
    return None


def ending(view: View, names: Sequence[str]) -> Ending:
    table = view.table
    remarks = []
    if table.winner is None:
        remarks.append("The stock ran out.")
    if [event.kind for event in view.events[-3:]] == ["call", "discard", "out"]:
        called = view.events[-4]
        remarks.append(f"{whose(names[called.seat])} {called.card} was called: Liverpool!")
    if bonus := bookkeeping.cut_bonus(view, table.cutter):
        remarks.append(f"{whose(names[table.cutter])} cut was exact, which takes {bonus} off.")
    played = frozenset(event.seat for event in view.events if event.kind in ("take", "draw"))
    return Ending(view.hands, played, " ".join(remarks))

"""Liverpool's moments at the table, and the end of a deal for the summary."""

from collections.abc import Sequence

from kcorner.core.text import possessive, with_verb
from kcorner.games.liverpool import bookkeeping
from kcorner.games.liverpool.model import Pile
from kcorner.games.liverpool.views import View
from kcorner.presentation.moments import Ending, Moment


def _last_cards(view: View) -> tuple[Pile, ...]:
    """Return the melds, the lay-offs and the discard of the last turn, in order."""
    groups: list[Pile] = []
    for event in reversed(view.events):
        if event.kind in ("take", "draw", "call", "dry"):
            break
        groups = [meld.cards for meld in event.melds] + groups
        if event.plays:
            groups.insert(0, tuple(bookkeeping.played(event)))
        elif event.kind == "discard" and event.card:
            groups.insert(0, (event.card,))
    return tuple(groups)


def moment(view: View, names: Sequence[str]) -> Moment | None:
    """Return the latest event if it deserves a banner: out, down, a call or an exact cut."""
    if not view.events:
        return None
    table = view.table
    last = view.events[-1]
    seat = last.seat
    name = names[seat]
    if last.kind == "out":
        return Moment("OUT!", f"{with_verb(name, 'go')} out.", seat, _last_cards(view))
    if last.kind == "down":
        melds = tuple(meld.cards for meld in last.melds)
        return Moment("DOWN!", f"{with_verb(name, 'go')} down.", seat, melds, mid_turn=True)
    if last.kind == "call" and last.card:
        number = last.plays[0].meld
        caption = f"{with_verb(name, 'call')} {last.card}, which fits meld {number + 1}."
        return Moment("LIVERPOOL!", caption, seat, (table.melds[number].cards,), mid_turn=True)
    bonus = bookkeeping.cut_bonus(view, table.cutter) if last.kind == "turn up" else 0
    if bonus:
        lifts = f"{with_verb(names[table.cutter], 'lift')} exactly {table.exact_cut} cards"
        return Moment("EXACT CUT!", f"{lifts}: {bonus} off.", table.cutter)
    return None


def ending(view: View, names: Sequence[str]) -> Ending:
    """Return the facts for a summary, given the face-up view of a finished deal."""
    table = view.table
    remarks = []
    if table.winner is None:
        remarks.append("The stock ran out.")
    if [event.kind for event in view.events[-3:]] == ["call", "discard", "out"]:
        called = view.events[-4]  # The discard before the call.
        remarks.append(f"{possessive(names[called.seat])} {called.card} was called: Liverpool!")
    if table.winner is not None and table.rules.out_bonus:
        remarks.append(f"Going out takes {table.rules.out_bonus} off.")
    if bonus := bookkeeping.cut_bonus(view, table.cutter):
        remarks.append(f"{possessive(names[table.cutter])} cut was exact, which takes {bonus} off.")
    had_a_turn = frozenset(event.seat for event in view.events if event.kind in ("take", "draw"))
    return Ending(view.hands, had_a_turn, " ".join(remarks))

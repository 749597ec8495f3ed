"""What a Kings table shows: the stakes, the hand with its marks, and how a hand ended."""

from collections.abc import Sequence
from itertools import takewhile

from kcorner.controls.kings.controls import KingsControls
from kcorner.core.cards import Card
from kcorner.core.text import count, with_verb
from kcorner.games.kings.legality import must_move, owed_cards
from kcorner.games.kings.model import PLACES, Pile
from kcorner.games.kings.scoring import hand_cost, has_pool, paid, pool
from kcorner.games.kings.views import View
from kcorner.presentation.cards import FITS, Held, Tint
from kcorner.presentation.moments import Ending, Moment


def stakes(view: View, wide: bool) -> str:
    """Return a few words on what the game is played for, such as "5 chips" or "first to 3"."""
    rules = view.table.rules
    if has_pool(rules):
        chips = count(pool(view.table), "chip")
        return f"{chips} · to {rules.target}" if rules.target and wide else chips
    if rules.scoring == "corners":
        return "most corners"
    if rules.scoring == "wins":
        return f"first to {rules.target}"
    if rules.scoring == "knockout":
        return f"out at {rules.target}"
    return f"ends at {rules.target}"


def totals(view: View) -> list[int]:
    """Return each seat's total so far, with the corners that it has scored in this hand."""
    table = view.table
    return [total + table.corners[seat] for seat, total in enumerate(table.standing.totals)]


def total_text(view: View, total: int) -> str:
    return f"{total:+}" if total and view.table.rules.scoring == "net" else str(total)


def recent_changes(view: View) -> tuple[set[int], int | None]:
    """Return the places that others changed since the viewer's turn, and the last to change."""
    changed: set[int] = set()
    latest = None
    for event in reversed(view.events):
        if event.kind == "end":
            # An onlooker has no turn, and is shown the last one that changed anything.
            if event.seat == view.seat or (view.seat is None and changed):
                break
        elif event.kind in ("play", "move"):
            if latest is None:
                latest = event.target
            if event.seat != view.seat or event.forced:
                changed.add(event.target)
    return changed, latest


def hand_note(controls: KingsControls) -> str:
    """Return the size of the hand, or what the rules demand of it."""
    view = controls.view
    note = "" if view.seat is None else count(len(view.hand), "card")
    if controls.my_turn and must_move(view.table, view.hand):
        return "all have passed: you must move"
    if controls.my_turn and controls.assisted and owed_cards(view.table, view.hand):
        return f"{note} · play what fits"
    return note


def held_cards(controls: KingsControls) -> list[Held]:
    new_cards = _new_cards(controls.view)
    return [_held(controls, card, card in new_cards) for card in controls.cards]


def _held(controls: KingsControls, card: Card, is_new: bool) -> Held:
    """Return one card of the hand, with its tint and where it plays."""
    moves = controls.marked.get(card)
    selected = card == controls.selected
    tint: Tint = "plain"
    if selected:
        tint = "selected"
    elif controls.my_turn and controls.assisted and not moves:
        tint = "dull"
    foot = f"{FITS}{PLACES[moves[0].target]}" if moves else ""
    return Held(card, tint, foot, "new" if is_new else "", raised=selected)


def moment(view: View, names: Sequence[str]) -> Moment | None:
    """Return the only event that deserves a banner, which is going out, if it has happened."""
    winner = view.table.winner
    if winner is None:
        return None
    cards = _cards_of_last_turn(view)
    feat = f", with {count(len(cards), 'card')} in one turn" if len(cards) > 2 else ""
    return Moment("OUT!", f"{with_verb(names[winner], 'go')} out{feat}.", winner, (cards,))


def ending(view: View, names: Sequence[str]) -> Ending:
    """Return the facts for a summary, given the face-up view of a finished hand."""
    had_a_turn = frozenset(event.seat for event in view.events if event.kind in ("end", "out"))
    counts_pools = view.table.rules.scoring == "pools"
    remark = "Totals count pools won, not payments." if counts_pools else ""
    return Ending(view.hands, had_a_turn, remark, _payments(view))


def _cards_of_last_turn(view: View) -> Pile:
    """Return the cards that were played since a turn last ended, in order."""
    newest_first = takewhile(lambda event: event.kind != "end", reversed(view.events))
    cards = [event.card for event in newest_first if event.kind == "play" and event.card]
    return tuple(reversed(cards))


def _payments(view: View) -> list[int]:
    """Return the chips that the winner gets from each seat, or nothing if there is no pool."""
    table = view.table
    if not has_pool(table.rules):
        return []
    payments = [
        hand_cost(table.rules, hand or ()) + paid(table, seat)
        for seat, hand in enumerate(view.hands)
    ]
    if table.rules.scoring == "net" and table.winner is not None:
        payments[table.winner] = 0  # A net score doesn't count the winner's own chips.
    return payments


def _new_cards(view: View) -> set[Card | None]:
    """Return the cards of the viewer's latest draw, or run of draws."""
    new: set[Card | None] = set()
    for event in reversed(view.events):
        if event.kind == "draw" and event.seat == view.seat:
            new.add(event.card)
        elif new and event.seat != view.seat:
            break
    return new

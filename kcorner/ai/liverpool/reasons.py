"""Why a move is made. Each reason is a fact that is checked against the view before it is given."""

from collections.abc import Sequence

from kcorner.ai.liverpool.rivals import Rivals, company
from kcorner.ai.liverpool.turns import after, goes_out, is_nearer, lays_off, short_with, stuck
from kcorner.cards import JOKER, Card, labels
from kcorner.games.liverpool import aids
from kcorner.games.liverpool.legality import may_take
from kcorner.games.liverpool.melds import plays_for, spent
from kcorner.games.liverpool.model import CUT_BONUS, Move
from kcorner.games.liverpool.scoring import card_cost, hand_cost
from kcorner.games.liverpool.views import View
from kcorner.text import count


def _for_wanting(view: View, card: Card) -> str:
    table = view.table
    if card == JOKER:
        return "a joker stands for any card"
    if table.is_down(view.seat):
        if lays_off(view, card):
            return f"{card} can be laid off"
    elif is_nearer(view, card):
        short = short_with(view, card)
        leaves = f"leaves you {count(short, 'card')} short of" if short else "completes"
        return f"{card} {leaves} {table.contract}"
    elif plays_for(card, table.melds):
        return f"{card} can be laid off once you are down"
    elif mates := company(table.contract, view.hand, card):
        return f"{card} goes with {labels(mates[:3])}"
    dearest = max(view.hand, key=lambda held: (held != JOKER, card_cost(table.rules, held), held))
    if card_cost(table.rules, card) < card_cost(table.rules, dearest):
        return f"{card} costs less to hold than {dearest}"
    return f"a stock card may cost more to hold than {card}"


def _for_leaving(view: View, card: Card) -> str:
    table = view.table
    if table.phase == "draw" and not may_take(table):
        return "after three idle laps the draw must be from the stock"
    if table.is_down(view.seat):
        return f"{card} {'can wait' if lays_off(view, card) else 'fits no meld'}"
    if not is_nearer(view, card):
        return f"{card} brings the contract no nearer"
    if table.phase == "draw":
        return f"{card} would help, but a stock card may help more"
    if table.contract.whole:
        return f"{card} would help, but the runs would have to hold two more cards"
    return f"{card} would help, but a buy means two more cards to get rid of"


def _for_discarding(view: View, card: Card) -> str:
    table, rivals = view.table, Rivals(view)
    cost, down = card_cost(table.rules, card), table.is_down(view.seat)
    kept = after(view, Move(table.turn, "discard", (card,)))
    if down:
        idle = list(stuck(table, view.hand))
    else:
        idle = [] if is_nearer(kept, card) else [card, *aids.progress(view).spare]
    if card not in idle:
        return f"something has to go, and {card} costs {cost}"
    useless = f"{card} {'fits no meld' if down else 'brings the contract no nearer'}"
    dearer = [held for held in idle if card_cost(table.rules, held) > cost and held != JOKER]
    for held in dearer:
        if rivals.can_lay_off(held) and not rivals.can_lay_off(card):
            return f"{useless}, and a rival could lay off {held}"
        if rivals.collectors(held) and not rivals.collectors(card):
            return f"{useless}, and a rival may be collecting {held}"
    if not down and not company(table.contract, kept.hand, card):
        useless = f"{card} goes with no other card"
    return f"{useless}, and costs {cost}"


def explain(view: View, plan: Sequence[Move]) -> str:
    move, table = plan[0], view.table
    if move.kind == "cut":
        return f"cutting exactly {table.exact_cut} cards takes {CUT_BONUS} off your score"
    if goes_out(view, plan):
        return "that empties your hand"
    match move.kind:
        case "take" | "buy":
            return _for_wanting(view, table.discards[-1])
        case "draw" | "pass":
            return _for_leaving(view, table.discards[-1])
        case "down":
            return f"your hand holds {table.contract}"
        case "lay":
            return f"that sheds {count(hand_cost(table.rules, spent(move.plays)), 'point')}"
        case "call":
            return f"{table.discards[-1]} fits a meld, and calling it earns a discard"
    return _for_discarding(view, move.card)

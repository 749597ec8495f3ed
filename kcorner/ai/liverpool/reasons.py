"""Why a move is made. Each reason is a fact that is checked against the view before it is given."""

from collections.abc import Sequence

from kcorner.ai.liverpool.opponent_model import Rivals, meld_mates
from kcorner.ai.liverpool.turns import after, goes_out, is_nearer, lays_off, short_with
from kcorner.cards import JOKER, Card, labels
from kcorner.games.liverpool import bookkeeping
from kcorner.games.liverpool.legality import may_take
from kcorner.games.liverpool.melds import plays_for, spent
from kcorner.games.liverpool.model import Move, card_at
from kcorner.games.liverpool.scoring import card_cost, hand_cost
from kcorner.games.liverpool.spans import run_spans
from kcorner.games.liverpool.suggestions import stuck
from kcorner.games.liverpool.views import View
from kcorner.text import count

_MOST_NAMED = 3


def _best_mates(view: View, card: Card) -> list[Card]:
    """The most cards of the hand that could share one meld of the contract with this one."""
    contract, hand = view.table.contract, view.hand
    melds = [[held for held in hand if held.rank == card.rank]] if contract.books else []
    for span in run_spans(contract.runs[0]) if contract.runs else ():
        faces = [card_at(place, span.suit) for place in range(span.low, span.high + 1)]
        if card in faces:
            melds.append([face for face in faces if face in hand and face != card])
    return max(melds, key=len)[:_MOST_NAMED]


def _for_wanting(view: View, card: Card) -> str:
    table = view.table
    if card == JOKER:
        return "a joker stands for any card"
    if table.is_down(view.seat):
        if lays_off(view, card):
            return f"{card} can be {'tabled' if table.rules.extra_melds else 'laid off'}"
    elif is_nearer(view, card):
        short = short_with(view, card)
        leaves = f"leaves you {count(short, 'card')} short of" if short else "completes"
        return f"{card} {leaves} {table.contract}"
    elif table.phase == "buy" and (buys := bookkeeping.buys_needed(view)):
        return f"your hand is too small to go down without {count(buys, 'more buy')}"
    elif plays_for(card, table.melds):
        return f"{card} can be laid off once you are down"
    elif mates := _best_mates(view, card):
        return f"{card} goes with your {labels(mates)}"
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
        return f"{card} would help, but your melds would have to hold two more cards"
    return f"{card} would help, but a buy means two more cards to get rid of"


def _for_discarding(view: View, card: Card) -> str:
    table, rivals = view.table, Rivals(view)
    cost, down = card_cost(table.rules, card), table.is_down(view.seat)
    kept = after(view, Move(table.turn, "discard", (card,)))
    if down:
        idle = list(stuck(table, view.hand))
    else:
        idle = [] if is_nearer(kept, card) else [card, *bookkeeping.progress(view).spare]
    if card not in idle:
        return f"something has to go, and {card} costs {cost}"
    useless = f"{card} {'fits no meld' if down else 'is spare'}"
    if not down and card not in bookkeeping.progress(view).spare:
        useless = f"you are just as near without {card}"
    dearer = [held for held in idle if card_cost(table.rules, held) > cost and held != JOKER]
    for held in dearer:
        if rivals.can_lay_off(held) and not rivals.can_lay_off(card):
            return f"{useless}; {held} costs more, but a rival could lay it off"
        if rivals.collectors(held) and not rivals.collectors(card):
            return f"{useless}; {held} costs more, but a rival may want it"
    if not down and not meld_mates(table.contract, kept.hand, card):
        useless = f"{card} goes with no other card"
    return f"{useless}, and it costs {cost}"


def fault(view: View, played: Sequence[Move], better: Sequence[Move]) -> str:
    """What a discard broke up, where the better one breaks up nothing."""
    if view.table.is_down(view.seat) or {played[0].kind, better[0].kind} != {"discard"}:
        return ""
    short, least = (short_with(after(view, plan[0])) for plan in (played, better))
    if short <= least:
        return ""
    return f"without {played[0].card} you are {count(short, 'card')} short, and not {least}"


def explain(view: View, plan: Sequence[Move]) -> str:
    move, table = plan[0], view.table
    if move.kind == "cut":
        bonus = table.rules.cut_bonus
        return f"cutting exactly {table.exact_cut} cards takes {bonus} off your score"
    if goes_out(view, plan):
        return "that empties your hand"
    match move.kind:
        case "take" | "buy":
            return _for_wanting(view, table.discards[-1])
        case "draw" | "pass":
            return _for_leaving(view, table.discards[-1])
        case "down":
            return f"your hand holds {table.contract}"
        case "lay" | "meld":
            shed = move.melds[0].cards if move.melds else spent(move.plays)
            return f"that sheds {count(hand_cost(table.rules, shed), 'point')}"
        case "call":
            return f"{table.discards[-1]} fits a meld, and calling it earns a discard"
    return _for_discarding(view, move.card)

"""Kings positions, written as a player would describe them."""

from kcorner.core.cards import PACK, codes
from kcorner.core.events import EventLog
from kcorner.core.game import Standing
from kcorner.core.options import choose_rules
from kcorner.core.values import read_cards
from kcorner.games import kings
from kcorner.games.kings.model import PLACES, Deal, Event, State, Table

NAMES = ("You", "Ann", "Bob", "Cy")


def cards(text):
    return read_cards(text, "cards")


def rules_of(seats=2, **given):
    """Return the rules for a table of that size, with any preset and house rules given."""
    return kings.make_rules(choose_rules(kings.PRESETS, kings.OPTIONS, given, seats))


def position(*hands, stock="", piles=None, **given):
    """Return a state with the first seat to act, and only the cards named.

    An empty hand is a seat that is knocked out. Unless `piles` says otherwise, each side holds an
    ace, on which nothing fits.
    """
    laid = {"N": "AS", "E": "AH", "S": "AC", "W": "AD", **(piles or {})}
    table = Table(
        rules=rules_of(len(hands), **given),
        standing=Standing.fresh(len(hands)),
        seats=tuple(seat for seat, hand in enumerate(hands) if hand),
        dealer=len(hands) - 1,
        cuts=(),
        piles=tuple(cards(laid.get(place, "")) for place in PLACES),
        turn=0,
        passes=(0,) * len(hands),
        corners=(0,) * len(hands),
        began_without_stock=not stock,
    )
    turned_up = (Event("turn up", table.dealer),) * 4
    return State(table, tuple(map(cards, hands)), cards(stock), EventLog(turned_up))


def deal_of(*hands, cross, stock="", dealer=None):
    """Return a whole deal. The cards that aren't named lie under those of `stock`."""
    named = cards(" ".join([*hands, cross, stock]))
    rest = tuple(card for card in PACK if card not in named)
    dealer = len(hands) - 1 if dealer is None else dealer
    return Deal(dealer, tuple(map(cards, hands)), cards(cross), cards(stock) + rest)


def started(*hands, cross, stock="", **given):
    """Return the first state of a hand that is dealt like that."""
    deal = deal_of(*hands, cross=cross, stock=stock)
    return kings.start(rules_of(len(hands), **given), Standing.fresh(len(hands)), deal)


def after(state, moves):
    """Return the state after moves such as "play QH NW, end", each made by whoever is in turn."""
    for move in moves.split(","):
        state = kings.apply(state, kings.read_move(f"p{state.table.turn + 1} {move}"))
    return state


def pile(state, place):
    """Return the codes of the pile at a place such as "NW"."""
    return codes(state.table.piles[PLACES.index(place)])


def hand(state, seat=0):
    """Return the codes of a seat's hand."""
    return codes(state.hands[seat])


def offered(state):
    """Return the legal moves as a file writes them, without their seat."""
    return {str(move).split(" ", 1)[1] for move in kings.legal_moves(state)}

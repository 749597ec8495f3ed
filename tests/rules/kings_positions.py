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
    return kings.make_rules(choose_rules(kings.PRESETS, kings.OPTIONS, given, seats))


def position(*hands, stock="", piles=None, **given):
    """Seat 1 to act, with only the cards named. An empty hand is a seat that is knocked out.

    Unless `piles` says otherwise, each side holds an ace, on which nothing fits.
    """
    laid = {"N": "AS", "E": "AH", "S": "AC", "W": "AD", **(piles or {})}
    none = (0,) * len(hands)
    table = Table(
        rules=rules_of(len(hands), **given),
        standing=Standing.fresh(len(hands)),
        seats=tuple(seat for seat, hand in enumerate(hands) if hand),
        dealer=len(hands) - 1,
        cuts=(),
        piles=tuple(cards(laid.get(place, "")) for place in PLACES),
        turn=0,
        passes=none,
        corners=none,
        began_dry=not stock,
    )
    turned_up = (Event("turn up", table.dealer),) * 4
    return State(table, tuple(map(cards, hands)), cards(stock), EventLog(turned_up))


def deal_of(*hands, cross, stock="", dealer=None):
    """A whole deal: the cards that aren't named lie under `stock`."""
    named = cards(" ".join([*hands, cross, stock]))
    rest = tuple(card for card in PACK if card not in named)
    dealer = len(hands) - 1 if dealer is None else dealer
    return Deal(dealer, tuple(map(cards, hands)), cards(cross), cards(stock) + rest)


def started(*hands, cross, stock="", **given):
    deal = deal_of(*hands, cross=cross, stock=stock)
    return kings.start(rules_of(len(hands), **given), Standing.fresh(len(hands)), deal)


def after(state, moves):
    """Make moves such as "play QH NW, end", each for whoever is in turn."""
    for move in moves.split(","):
        state = kings.apply(state, kings.read_move(f"p{state.table.turn + 1} {move}"))
    return state


def pile(state, place):
    return codes(state.table.piles[PLACES.index(place)])


def hand(state, seat=0):
    return codes(state.hands[seat])


def offered(state):
    return {str(move).split(" ", 1)[1] for move in kings.legal_moves(state)}

"""Reading and writing the deals and moves of a game file. `str(move)` writes a move."""

from collections.abc import Mapping
from functools import lru_cache

from kcorner.core.cards import codes
from kcorner.core.dealing import read_cuts, write_cuts
from kcorner.core.errors import Unreadable
from kcorner.core.game import DealTable
from kcorner.core.text import listing, quote
from kcorner.core.values import (
    check_length,
    read_card,
    read_cards,
    read_hands,
    read_number,
    read_seat,
)
from kcorner.games.kings.model import PLACES, Deal, Move
from kcorner.games.kings.presets import SEATS

DEAL_KEYS = ("dealer", "cut_for_deal", "deal", "cross", "stock")


def read_deal(table: Mapping[str, object]) -> Deal:
    """Parse a deal from a hand's TOML table. Raises Unreadable."""
    return Deal(
        dealer=read_number(table.get("dealer"), "dealer", range(1, SEATS.stop)) - 1,
        hands=read_hands(table.get("deal"), "deal"),
        cross=read_cards(table.get("cross"), "cross"),
        stock=read_cards(table.get("stock"), "stock"),
        cuts=read_cuts(table),
    )


def write_deal(deal: Deal) -> DealTable:
    """Return a deal as a hand's TOML table."""
    return {
        "dealer": deal.dealer + 1,
        **write_cuts(deal.cuts),
        "deal": [codes(hand) for hand in deal.hands],
        "cross": codes(deal.cross),
        "stock": codes(deal.stock),
    }


def _read_place(word: str) -> int:
    """Parse the name of a place, such as "NW", into its index. Raises Unreadable."""
    if word.upper() not in PLACES:
        raise Unreadable(f"{quote(word)} is not a place; the places are {listing(PLACES)}")
    return PLACES.index(word.upper())


def read_move(text: str, rules: object = None) -> Move:
    """Parse a move such as "p1 play QH NW", whether or not it is legal. Raises Unreadable.

    It reads the same under any rules.
    """
    return _read_move(text)


@lru_cache(maxsize=4096)  # A long file repeats the same few thousand moves.
def _read_move(text: str) -> Move:
    check_length(text, "a move")
    match text.lower().split():
        case [seat, "play", card, target]:
            return Move(read_seat(seat), "play", read_card(card), target=_read_place(target))
        case [seat, "move", source, target]:
            return Move(read_seat(seat), "move", None, _read_place(source), _read_place(target))
        case [seat, "end"]:
            return Move(read_seat(seat), "end")
        case [seat, "draw"]:
            return Move(read_seat(seat), "draw")
    raise Unreadable("moves are written as p1 play QH NW, p1 move N NW, p1 end or p1 draw")

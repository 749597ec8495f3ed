"""The ways to play Liverpool: presets, house rules, and the value that holds them."""

from collections.abc import Mapping
from typing import NamedTuple

from kcorner.game import Option, Preset, Value
from kcorner.text import count

LAST_DEAL = 7
SEATS = range(3, 9)


class Rules(NamedTuple):
    preset: str
    long_melds: bool
    lay_at_once: bool
    buys: int | None  # None for no limit.
    card_values: str
    must_discard: bool
    calls: bool
    remakes: int
    first_deal: int
    deals: int


OPTIONS = {
    "long_melds": Option(
        "Long melds",
        "How long a meld may be when going down.",
        {
            False: "Go down with books of exactly 3 and runs of exactly 4.",
            True: "Books and runs may be longer when you go down.",
        },
    ),
    "lay_at_once": Option(
        "Lay off at once",
        "Whether you may lay off on the turn you go down.",
        {
            False: "Laying off starts on the turn after you go down.",
            True: "You may lay off on the turn you go down.",
        },
    ),
    "buys": Option(
        "Buys",
        "How often each player may buy in a deal.",
        {
            "unlimited": "There is no limit on buys.",
            "0": "Nobody may buy.",
            **{str(n): f"Each player has {count(n, 'buy')} a deal." for n in range(1, 10)},
        },
    ),
    "card_values": Option(
        "Card values",
        "What the cards left in a hand cost.",
        {
            "pips": "2 to 10 cost their pips, J Q K 10, aces and jokers 15.",
            "fives": "2 to 9 cost 5, 10 to K 10, aces 15 and jokers 20.",
        },
    ),
    "must_discard": Option(
        "Must discard",
        "Whether the last card must be discarded.",
        {
            False: "You may go out with or without a discard.",
            True: "Your last card must be discarded, unless the contract is 3 runs.",
        },
    ),
    "calls": Option(
        "Liverpool!",
        "Whether a discard that fits a meld can be called.",
        {
            False: "A discard that fits a meld can't be called.",
            True: "Once down, call a discard that fits: table it, and discard a card.",
        },
    ),
    "remakes": Option("Stock remakes", "How often an empty stock is remade in a deal.", range(21)),
    "first_deal": Option("First deal", "The contract to start from.", range(1, LAST_DEAL + 1)),
    "deals": Option(
        "Deals", "The most deals to play. Deal 7 is the last.", range(1, LAST_DEAL + 1)
    ),
}

_WHOLE_GAME = {"first_deal": 1, "deals": LAST_DEAL}

PRESETS = {
    "standard": Preset(
        "Melds of exact size, unlimited buys, and cards cost their pips.",
        SEATS,
        {
            "long_melds": False,
            "lay_at_once": False,
            "buys": "unlimited",
            "card_values": "pips",
            "must_discard": False,
            "calls": False,
            "remakes": 1,
            **_WHOLE_GAME,
        },
    ),
    "family": Preset(
        'Longer melds, three buys, a last discard, and "Liverpool!" calls.',
        SEATS,
        {
            "long_melds": True,
            "lay_at_once": True,
            "buys": "3",
            "card_values": "fives",
            "must_discard": True,
            "calls": True,
            "remakes": 5,
            **_WHOLE_GAME,
        },
    ),
}


def make_rules(chosen: Mapping[str, Value]) -> Rules:
    return Rules(
        preset=str(chosen["preset"]),
        long_melds=bool(chosen["long_melds"]),
        lay_at_once=bool(chosen["lay_at_once"]),
        buys=None if chosen["buys"] == "unlimited" else int(chosen["buys"]),
        card_values=str(chosen["card_values"]),
        must_discard=bool(chosen["must_discard"]),
        calls=bool(chosen["calls"]),
        remakes=int(chosen["remakes"]),
        first_deal=int(chosen["first_deal"]),
        deals=int(chosen["deals"]),
    )

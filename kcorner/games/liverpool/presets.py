"""Where the house rules and presets of Liverpool are declared.

A house rule is a field of `Rules`, an entry in `OPTIONS`, a default in `_STANDARD`, on which the
other presets are based, and a line in `make_rules`. A scale of card values is an entry in
`CARD_VALUES`. A preset is an entry in `PRESETS`.

The docstring of `kcorner.games` says what a new rule or preset means for the file format.
"""

from collections.abc import Mapping
from typing import NamedTuple

from kcorner.core.cards import Card
from kcorner.core.costs import Costs, costs_option, read_costs
from kcorner.core.options import (
    AUTO,
    NONE,
    Entries,
    LengthOf,
    Option,
    Preset,
    SomeCards,
    Value,
    cards_named,
    entries_of,
    number_of,
)
from kcorner.core.text import count
from kcorner.games.liverpool.contracts import (
    MOST_DEALS,
    SYNTAX,
    Contract,
    read_contract,
    tidy_contract,
)

SEATS = range(2, 9)
PACKS = range(1, 5)
MOST_WILDS = 8  # Of the 52 cards of a pack.
BUY_CARDS = range(1, 4)


class CardValues(NamedTuple):
    """A scale of penalty points for the cards left in a hand."""

    about: str
    ace_to_king: tuple[int, ...]  # The cost of each rank.
    joker: int  # The cost of a joker, unless the rule `joker_cost` gives another.


CARD_VALUES = {
    "pips": CardValues(
        "2 to 10 cost their pips, J Q K 10, and aces 15.",
        ace_to_king=(15, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10),
        joker=15,
    ),
    "fives": CardValues(
        "2 to 9 cost 5, 10 to K 10, and aces 15.",
        ace_to_king=(15, 5, 5, 5, 5, 5, 5, 5, 5, 10, 10, 10, 10),
        joker=20,
    ),
}


class Rules(NamedTuple):
    """The rules of one game. OPTIONS explains each field but for `preset`."""

    preset: str
    contracts: tuple[Contract, ...]
    wilds: frozenset[Card]  # As natural cards. `model.as_played` makes them wild.
    long_melds: bool
    wild_limit: str
    lay_at_once: bool
    extra_melds: bool
    swaps: str
    buys: int | None  # None for no limit.
    buy_cards: int
    must_discard: bool
    calls: bool
    card_values: str  # A key of CARD_VALUES.
    joker_cost: int
    costs: Costs
    out_bonus: int
    cut_bonus: int
    cutter: str
    packs: int | None  # None to let the number of players decide.
    jokers: int  # In each pack.
    jokers_total: int | None  # None to have `jokers` in each pack.
    remakes: int
    first_deal: int
    deals: int


OPTIONS = {
    "contracts": Option(
        "Contracts",
        "The deals: how many cards each has, and its melds.",
        Entries("deal", range(1, MOST_DEALS + 1), tidy_contract, SYNTAX),
    ),
    "wilds": Option(
        "Wild cards", "The cards that are wild, beside the jokers.", SomeCards(MOST_WILDS)
    ),
    "long_melds": Option(
        "Long melds",
        "How long a meld may be when going down.",
        {
            False: "Go down with melds of exactly the contract's sizes.",
            True: "Books and runs may be longer when you go down.",
        },
    ),
    "wild_limit": Option(
        "Wild limit",
        "How many wild cards a meld may have when it is first tabled.",
        {
            "any": "A new meld needs just one natural card.",
            "half": "A new meld may have no more wild cards than natural ones.",
            "one": "A new meld may have one wild card at most.",
        },
    ),
    "lay_at_once": Option(
        "Lay at once",
        "Whether you may lay off on the turn you go down.",
        {
            False: "Laying off starts on the turn after you go down.",
            True: "You may lay off on the turn you go down.",
        },
    ),
    "extra_melds": Option(
        "Extra melds",
        "Whether further melds may be tabled after the contract.",
        {
            False: "After the contract there are no new melds.",
            True: "When you may lay off, you may also table further books and runs.",
        },
    ),
    "swaps": Option(
        "Wild swaps",
        "Where a card can be swapped for a wild one.",
        {
            "runs": "Swap a card for its wild card in a run, and table that at once.",
            "none": "A wild card on the table stays where it is.",
            "any": "Swap a card for its wild card in any meld, and table that at once.",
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
    "buy_cards": Option("Buy cards", "How many stock cards come with a buy.", BUY_CARDS),
    "card_values": Option(
        "Card values",
        "What the cards left in a hand cost.",
        {name: scale.about for name, scale in CARD_VALUES.items()},
    ),
    "joker_cost": Option(
        "Joker cost",
        "The points for a joker, or another wild card, left in hand.",
        range(101),
        auto="A joker left in hand costs 15 under pips, and 20 under fives.",
    ),
    "costs": costs_option(least=0, jokers=True),
    "out_bonus": Option("Out bonus", "The points off for going out.", range(101)),
    "cut_bonus": Option(
        "Cut bonus", "The points off for an exact cut. At 0, nobody cuts.", range(101)
    ),
    "cutter": Option(
        "Cutter",
        "Who cuts for the bonus.",
        {"right": "The player on the dealer's right cuts.", "dealer": "The dealer cuts."},
    ),
    "packs": Option(
        "Packs",
        "How many packs are shuffled together.",
        PACKS,
        auto="Two packs for up to four players, and three for more.",
    ),
    "jokers": Option("Jokers a pack", "How many jokers each pack has.", range(5)),
    "jokers_total": Option(
        "Jokers in all",
        "How many jokers there are, however many packs.",
        range(17),
        auto="Each pack has its own jokers.",
    ),
    "must_discard": Option(
        "Must discard",
        "Whether the last card must be discarded.",
        {
            False: "You may go out with or without a discard.",
            True: "Your last card must be discarded, unless the contract takes them all.",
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
    "first_deal": Option("First deal", "The contract to start from.", range(1, MOST_DEALS + 1)),
    "deals": Option(
        "Deals",
        "The most deals to play. The last contract ends the game.",
        range(1, MOST_DEALS + 1),
    ),
}

_STANDARD: dict[str, Value | LengthOf] = {
    "contracts": (
        "10: B3 B3",
        "10: B3 R4",
        "10: R4 R4",
        "10: B3 B3 B3",
        "12: B3 B3 R4",
        "12: B3 R4 R4",
        "12: R4 R4 R4 all",
    ),
    "wilds": NONE,
    "long_melds": False,
    "wild_limit": "any",
    "lay_at_once": False,
    "extra_melds": False,
    "swaps": "runs",
    "buys": "unlimited",
    "buy_cards": 1,
    "card_values": "pips",
    "joker_cost": AUTO,
    "costs": (),
    "out_bonus": 0,
    "cut_bonus": 50,
    "cutter": "right",
    "packs": AUTO,
    "jokers": 2,
    "jokers_total": AUTO,
    "must_discard": False,
    "calls": False,
    "remakes": 1,
    "first_deal": 1,
    "deals": LengthOf("contracts"),
}

PRESETS = {
    "standard": Preset(
        "Melds of exact size, unlimited buys, and cards cost their pips.", SEATS, _STANDARD
    ),
    "family": Preset(
        'Longer melds, three buys, a last discard, and "Liverpool!" calls.',
        SEATS,
        {
            **_STANDARD,
            "long_melds": True,
            "lay_at_once": True,
            "buys": "3",
            "card_values": "fives",
            "must_discard": True,
            "calls": True,
            "remakes": 5,
        },
    ),
    "shanghai": Preset(
        "Ten deals of 11 cards, with runs of up to ten, and three buys.",
        SEATS,
        {
            **_STANDARD,
            "contracts": (
                "11: B3 B3",
                "11: B3 R4",
                "11: R4 R4",
                "11: B3 B3 B3",
                "11: B3 R7",
                "11: B3 B3 R5",
                "11: R4 R4 R4",
                "11: B3 R10",
                "11: B3 B3 B3 R5",
                "11: R5 R5 R5",
            ),
            "wild_limit": "half",
            "lay_at_once": True,
            "buys": "3",
            "card_values": "fives",
            "joker_cost": 25,
            "cut_bonus": 0,
            "remakes": 5,
        },
    ),
}


def make_rules(chosen: Mapping[str, Value]) -> Rules:
    """Build Rules from the chosen options, working out what AUTO and "unlimited" mean."""
    long_melds = bool(chosen["long_melds"])
    wild_limit = str(chosen["wild_limit"])
    wilds = cards_named(chosen["wilds"])
    card_values = str(chosen["card_values"])
    joker_cost = chosen["joker_cost"]
    if joker_cost == AUTO:
        joker_cost = CARD_VALUES[card_values].joker
    return Rules(
        preset=str(chosen["preset"]),
        contracts=tuple(
            read_contract(text, long_melds, wild_limit, wilds)
            for text in entries_of(chosen["contracts"])
        ),
        wilds=wilds,
        long_melds=long_melds,
        wild_limit=wild_limit,
        lay_at_once=bool(chosen["lay_at_once"]),
        extra_melds=bool(chosen["extra_melds"]),
        swaps=str(chosen["swaps"]),
        buys=None if chosen["buys"] == "unlimited" else number_of(chosen["buys"]),
        buy_cards=number_of(chosen["buy_cards"]),
        must_discard=bool(chosen["must_discard"]),
        calls=bool(chosen["calls"]),
        card_values=card_values,
        joker_cost=number_of(joker_cost),
        costs=read_costs(entries_of(chosen["costs"])),
        out_bonus=number_of(chosen["out_bonus"]),
        cut_bonus=number_of(chosen["cut_bonus"]),
        cutter=str(chosen["cutter"]),
        packs=None if chosen["packs"] == AUTO else number_of(chosen["packs"]),
        jokers=number_of(chosen["jokers"]),
        jokers_total=None if chosen["jokers_total"] == AUTO else number_of(chosen["jokers_total"]),
        remakes=number_of(chosen["remakes"]),
        first_deal=number_of(chosen["first_deal"]),
        deals=number_of(chosen["deals"]),
    )

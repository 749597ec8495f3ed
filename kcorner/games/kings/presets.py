"""Where the house rules and presets of Kings are declared.

A house rule is a field of `Rules`, an entry in `OPTIONS`, a default in each preset that offers
it, and a line in `make_rules`. A preset is an entry in both `PRESETS` and `_SCORING_BY_PRESET`.

The docstring of `kcorner.games` says what a new rule or preset means for the file format.
"""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from kcorner.core.costs import Costs, costs_option, read_costs
from kcorner.core.errors import Illegal
from kcorner.core.options import Option, PerSeat, Preset, Value, entries_of, number_of

Scoring = Literal["net", "penalty", "knockout", "corners", "pools", "wins"]
"""How a preset keeps score:

net       Losers pay chips for passes and leftover cards, and whoever goes out takes them.
pools     The same payments, but a total counts only the chips won.
penalty   Leftover cards are penalty points, and the lowest total wins.
knockout  The same points, but a seat that reaches the target is out.
corners   A total counts the corners collected.
wins      A total counts the hands won.
"""

SEATS = range(2, 7)
_MOST_DEALT = 44  # This leaves the four sides, and a card to replace each king among them.


class Rules(NamedTuple):
    """The rules of one session. OPTIONS explains each field but for the first two.

    A cost that the preset doesn't offer is filled in, so that play never asks which preset it is.
    """

    preset: str
    scoring: Scoring
    draw: str
    dealt_kings: str
    forced_kings: bool
    must_play: bool
    hand_size: int
    undo: bool
    king_cost: int
    face_cost: int
    card_cost: int
    costs: Costs
    pass_cost: int
    ante: int
    target: int | None  # None if the session has a fixed number of hands.
    hands: int | None  # None if the session is played to a target.


OPTIONS = {
    "hands": Option("Hands", "How many hands the session lasts.", range(1, 100_001)),
    "target": Option("Target", "The total that ends play for someone.", range(1, 100_001)),
    "draw": Option(
        "Draw",
        "When a card is drawn.",
        {
            "end": "Ending a turn draws one card, whether or not you moved.",
            "start": "Each turn starts by drawing one card.",
            "until-playable": "To pass, draw until a card fits, play it, and draw one more.",
        },
    ),
    "dealt_kings": Option(
        "Dealt kings",
        "What becomes of a king dealt to a side.",
        {
            "stay": "A king dealt to a side waits for someone to move it.",
            "corner": "A king dealt to a side is cornered and replaced from the stock.",
        },
    ),
    "forced_kings": Option(
        "Forced kings",
        "Whether kings go to the corners by themselves.",
        {False: "A king may be held back.", True: "Kings go to the corners by themselves."},
    ),
    "must_play": Option(
        "Must play",
        "Whether a card that fits has to be played.",
        {
            False: "Cards may be held back.",
            True: "A turn can't end while a card fits, even in an empty side.",
        },
    ),
    "hand_size": Option("Hand size", "How many cards each player is dealt.", range(3, 11)),
    "undo": Option(
        "Undo",
        "Whether moves can be taken back.",
        {False: "A move stands once it is made.", True: "Moves can be taken back within the turn."},
    ),
    "king_cost": Option(
        "King cost", "What a king left in hand costs, unless Card costs says.", range(1, 1001)
    ),
    "face_cost": Option(
        "Face cost",
        "What a queen or jack left in hand costs, unless Card costs says.",
        range(1, 1001),
    ),
    "card_cost": Option(
        "Usual cost",
        "What any other card left in hand costs, unless Card costs says.",
        range(1, 1001),
    ),
    "costs": costs_option(least=1, jokers=False),
    "pass_cost": Option("Pass cost", "Chips paid for a turn with no move.", range(1001)),
    "ante": Option("Ante", "Chips that everyone pays in before a hand.", range(1001)),
}

# Every preset offers these options.
_COMMON: dict[str, Value] = {
    "draw": "end",
    "dealt_kings": "stay",
    "forced_kings": False,
    "must_play": False,
    "hand_size": 7,
    "undo": True,
}
_TWO_DEALS_EACH = {"hands": PerSeat(2)}
_CARD_COSTS: dict[str, Value] = {"card_cost": 1, "costs": ()}
_COSTS = {"king_cost": 10, **_CARD_COSTS}

PRESETS = {
    "chips": Preset(
        "Passes and leftover cards pay chips, and whoever goes out takes them.",
        SEATS,
        {**_TWO_DEALS_EACH, **_COMMON, **_COSTS, "pass_cost": 1},
    ),
    "paper": Preset(
        "As chips, but passing is free.",
        SEATS,
        {**_TWO_DEALS_EACH, **_COMMON, **_COSTS, "pass_cost": 0},
    ),
    "knockout": Preset(
        "Leftover cards are penalty points. Reach the target and you are out.",
        range(2, 5),
        {"target": 25, **_COMMON, "undo": False, **_COSTS, "face_cost": 2},
    ),
    "corners": Preset(
        "Bring a corner down to its ace to collect it. Most corners wins.",
        range(2, 5),
        {**_TWO_DEALS_EACH, **_COMMON, "undo": False},
    ),
    "points": Preset(
        "Leftover cards are penalty points. Lowest wins at the target.",
        SEATS,
        {"target": 25, **_COMMON, **_COSTS},
    ),
    "boxed": Preset(
        "Ante up, kings are forced, and the first to win the target in pools wins.",
        SEATS,
        {"target": 100, **_COMMON, "forced_kings": True, **_CARD_COSTS, "pass_cost": 1, "ante": 1},
    ),
    "plain": Preset(
        "The children's game: play what fits, and count the hands won.",
        SEATS,
        {"target": 3, **_COMMON, "must_play": True},
    ),
}

_SCORING_BY_PRESET: dict[Value, Scoring] = {
    "chips": "net",
    "paper": "net",
    "knockout": "knockout",
    "corners": "corners",
    "points": "penalty",
    "boxed": "pools",
    "plain": "wins",
}


def make_rules(chosen: Mapping[str, Value]) -> Rules:
    """Build Rules from the chosen options. With no cost of its own, a card costs `card_cost`."""
    card_cost = number_of(chosen.get("card_cost", 0))
    return Rules(
        preset=str(chosen["preset"]),
        scoring=_SCORING_BY_PRESET[chosen["preset"]],
        draw=str(chosen["draw"]),
        dealt_kings=str(chosen["dealt_kings"]),
        forced_kings=bool(chosen["forced_kings"]),
        must_play=bool(chosen["must_play"]),
        hand_size=number_of(chosen["hand_size"]),
        undo=bool(chosen["undo"]),
        king_cost=number_of(chosen.get("king_cost", card_cost)),
        face_cost=number_of(chosen.get("face_cost", card_cost)),
        card_cost=card_cost,
        costs=read_costs(entries_of(chosen.get("costs", ()))),
        pass_cost=number_of(chosen.get("pass_cost", 0)),
        ante=number_of(chosen.get("ante", 0)),
        target=number_of(chosen["target"]) if "target" in chosen else None,
        hands=number_of(chosen["hands"]) if "hands" in chosen else None,
    )


def check_rules(rules: Rules, seats: int) -> None:
    """Raise Illegal, with a remedy, if the pack is too small for that many hands."""
    dealt = rules.hand_size * seats
    if dealt > _MOST_DEALT:
        raise Illegal(
            f"{seats} hands of {rules.hand_size} take {dealt} cards, and the pack can spare "
            f"{_MOST_DEALT}; lower hand_size to {_MOST_DEALT // seats}, "
            f"or seat {_MOST_DEALT // rules.hand_size} players"
        )


def advise_on_rules(rules: Rules, seats: int) -> str:
    """Point two players to `must_play`. Without it, each does well to hold back and pass."""
    if seats == 2 and not rules.must_play:
        label = OPTIONS["must_play"].label
        return f"With two, turn on {label} in House rules, or expect a lot of passing."
    return ""

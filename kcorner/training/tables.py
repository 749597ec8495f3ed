"""The tables that the Liverpool bots are trained at: who plays, and by what rules."""

from random import Random

from kcorner.core.errors import Illegal
from kcorner.core.options import choose_rules, entries_of
from kcorner.games import liverpool
from kcorner.games.liverpool import Rules
from kcorner.games.liverpool.contracts import read_contract

HELD_OUT = (
    "9: B4 B3",
    "10: R6 B3",
    "12: B4 B4 R4",
    "12: R6 R5",
    "13: B5 R8",
    "14: B3 B3 R4 R4",
    "10: B3 B3 R4 all",
)
"""No table plays these, with any number of cards, so they show how well the bots generalise."""

_PRESETS = ["standard"] * 5 + ["family"] * 3 + ["shanghai"] * 4
_SEATS = [4] * 12 + [2, 3, 3, 3, 5, 5, 6, 7, 8]
_MELDS = ["B3"] * 8 + ["R4"] * 6 + ["B4", "B4", "B5", "R5", "R5", "R5", "R6", "R7", "R8", "R9"]
_MOST_CARDS = 16
_INVENTED, _WHOLE, _HOUSE_RULE = 0.3, 0.15, 0.25  # Shares of the tables.
_HOUSE_RULES: dict[str, list[object]] = {
    "wild_limit": ["any", "half", "one"],
    "jokers": [0, 1, 3, 4],
    "packs": [2, 3, 4],
    "joker_cost": [10, 25, 50],
    "swaps": ["none", "any"],
    "extra_melds": [True],
    "buys": [1, 2, 3, 5, "unlimited"],
}


def _invented(rng: Random) -> str:
    held_out = {read_contract(text)[1:3] for text in HELD_OUT}
    while True:
        melds = " ".join(rng.choices(_MELDS, k=rng.choice([1, 2, 2, 2, 3, 3, 3, 4])))
        text = f"{rng.randint(7, 15)}: {melds}{' all' if rng.random() < _WHOLE else ''}"
        contract = read_contract(text)
        if contract.size <= min(_MOST_CARDS, contract.cards + 4) and contract[1:3] not in held_out:
            return text


def random_table(rng: Random) -> tuple[Rules, int]:
    """Rules that can be played, for one deal, and how many play it."""
    while True:
        preset = rng.choice(_PRESETS)
        seats = rng.choice(_SEATS)
        given: dict[str, object] = {"preset": preset}
        if rng.random() < _INVENTED:
            given["contracts"] = _invented(rng)
            for key, values in _HOUSE_RULES.items():
                if rng.random() < _HOUSE_RULE:
                    given[key] = rng.choice(values)
        else:
            usual = liverpool.PRESETS[preset].filled({}, seats)["contracts"]
            given["contracts"] = rng.choice(entries_of(usual))
        chosen = choose_rules(liverpool.PRESETS, liverpool.OPTIONS, given, seats)
        rules = liverpool.make_rules(chosen)
        try:
            liverpool.check_rules(rules, seats)
        except Illegal:
            continue
        return rules, seats

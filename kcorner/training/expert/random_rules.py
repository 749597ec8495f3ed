"""The rules and numbers of players that the Liverpool bots are trained on."""

from random import Random

from kcorner.core.errors import Illegal
from kcorner.core.options import choose_rules, entries_of
from kcorner.games import liverpool
from kcorner.games.liverpool import Rules
from kcorner.games.liverpool.contracts import Contract, read_contract

HELD_OUT = (
    "9: B4 B3",
    "10: R6 B3",
    "12: B4 B4 R4",
    "12: R6 R5",
    "13: B5 R8",
    "14: B3 B3 R4 R4",
    "10: B3 B3 R4 all",
)
"""Contracts whose melds are never trained on, so that they show how well the bots generalise."""

# An entry is repeated to make it likelier.
_PRESETS = ["standard"] * 5 + ["family"] * 3 + ["shanghai"] * 4
_SEATS = [4] * 12 + [2, 3, 3, 3, 5, 5, 6, 7, 8]
_MELDS = ["B3"] * 8 + ["R4"] * 6 + ["B4", "B4", "B5", "R5", "R5", "R5", "R6", "R7", "R8", "R9"]
_MELD_COUNTS = [1, 2, 2, 2, 3, 3, 3, 4]
_MOST_CARDS = 16
_CHANCE_OF_INVENTED_CONTRACT = 0.3
# These two apply only where the contract is invented.
_CHANCE_OF_WHOLE_CONTRACT = 0.15
_CHANCE_OF_EACH_HOUSE_RULE = 0.25
_HOUSE_RULES: dict[str, list[object]] = {
    "wild_limit": ["any", "half", "one"],
    "jokers": [0, 1, 3, 4],
    "packs": [2, 3, 4],
    "joker_cost": [10, 25, 50],
    "swaps": ["none", "any"],
    "extra_melds": [True],
    "buys": [1, 2, 3, 5, "unlimited"],
}


def _melds(contract: Contract) -> tuple[tuple[int, ...], tuple[int, ...]]:
    return contract.books, contract.runs


def _invent_contract(rng: Random) -> str:
    """Return a random contract, as people write one, that is within reach and not held out."""
    held_out = {_melds(read_contract(text)) for text in HELD_OUT}
    while True:
        melds = " ".join(rng.choices(_MELDS, k=rng.choice(_MELD_COUNTS)))
        text = f"{rng.randint(7, 15)}: {melds}"
        if rng.random() < _CHANCE_OF_WHOLE_CONTRACT:
            text += " all"
        contract = read_contract(text)
        within_reach = contract.size <= min(_MOST_CARDS, contract.cards + 4)
        if within_reach and _melds(contract) not in held_out:
            return text


def _preset_contracts(preset: str, seats: int) -> list[str]:
    return list(entries_of(liverpool.PRESETS[preset].filled({}, seats)["contracts"]))


def random_rules(rng: Random) -> tuple[Rules, int]:
    """Return playable rules for one deal, and how many seats play it."""
    while True:
        preset = rng.choice(_PRESETS)
        seats = rng.choice(_SEATS)
        options: dict[str, object] = {"preset": preset}
        if rng.random() < _CHANCE_OF_INVENTED_CONTRACT:
            options["contracts"] = _invent_contract(rng)
            for key, values in _HOUSE_RULES.items():
                if rng.random() < _CHANCE_OF_EACH_HOUSE_RULE:
                    options[key] = rng.choice(values)
        else:
            options["contracts"] = rng.choice(_preset_contracts(preset, seats))
        chosen = choose_rules(liverpool.PRESETS, liverpool.OPTIONS, options, seats)
        rules = liverpool.make_rules(chosen)
        try:
            liverpool.check_rules(rules, seats)
        except Illegal:
            continue
        return rules, seats


def random_usual_rules(rng: Random) -> tuple[Rules, int]:
    """Return what `random_rules` does, but only for the seven deals of the `standard` preset."""
    usual = [read_contract(text) for text in _preset_contracts("standard", 4)]
    while True:
        rules, seats = random_rules(rng)
        if rules.contracts[0]._replace(long_melds=False) in usual:
            return rules, seats

"""Refusing a choice of rules that can't be played, with the cause and the possible remedies."""

from functools import lru_cache

from kcorner.core.errors import Illegal
from kcorner.core.text import count, listing
from kcorner.games.liverpool.contracts import DEALT, Contract
from kcorner.games.liverpool.legality import buy_size, buys_needed, cards_kept_back
from kcorner.games.liverpool.melds import joker_rule
from kcorner.games.liverpool.model import (
    Pile,
    pack_for,
    pack_in_play,
    packs_for,
    wilds_in,
)
from kcorner.games.liverpool.placing import Search, shapes
from kcorner.games.liverpool.presets import PACKS, Rules
from kcorner.games.liverpool.scoring import contracts_played

LEAST_STOCK = 10
"""The fewest cards that a deal may leave in the stock."""


def check_rules(rules: Rules, seats: int) -> None:
    """Raise Illegal, with remedies, unless that many players can play every deal of the game."""
    last = len(rules.contracts)
    for key, number in (("first_deal", rules.first_deal), ("deals", rules.deals)):
        if number > last:
            raise Illegal(
                f"{key} is {number}, and the list has only {count(last, 'contract')}; "
                f"lower it to {last}, or add contracts"
            )
    for number, contract in contracts_played(rules).items():
        if reason := _why_unplayable(rules, contract, seats):
            remedies = listing(_remedies(rules, contract, seats), "or")
            raise Illegal(f"deal {number} {reason}; {remedies}")


def advise_on_rules(rules: Rules, seats: int) -> str:
    """Return "", because no rule suits one size of table better than another."""
    return ""


def _stock_size(rules: Rules, contract: Contract, seats: int) -> int:
    """Return how many cards are left once the hands and the upcard are dealt."""
    return len(pack_for(rules, seats)) - seats * contract.cards - 1


def _most_buys(rules: Rules, contract: Contract, seats: int) -> int:
    """Return the most buys that a player could count on in one deal."""
    if seats == 2:  # The other player is nearly always the discarder, who may not buy.
        return 0
    most = _stock_size(rules, contract, seats) // (rules.buy_cards + 1)  # A draw follows each.
    return most if rules.buys is None else min(most, rules.buys)


def _hand_size(rules: Rules, contract: Contract, buys: int) -> int:
    """Return the size of a hand after that many buys and its turn's draw."""
    return contract.cards + buy_size(rules) * buys + 1


@lru_cache(maxsize=256)
def _capacity(pack: Pile, contract: Contract, most: int) -> int:
    """Return the most cards, up to `most`, with which the whole pack makes the contract, or 0."""
    search = Search(pack, contract)
    for size in range(most, contract.size - 1, -1):
        if any(any(search.placings(shape)) for shape in shapes(contract, pack, size)):
            return size
    return 0


def _why_unplayable(rules: Rules, contract: Contract, seats: int) -> str | None:
    """Return why one deal can't be played, worded to follow "deal 3", or None if it can be."""
    stock = _stock_size(rules, contract, seats)
    if stock < LEAST_STOCK:
        left = f"{count(stock, 'card')} in the stock" if stock > 0 else "no stock"
        return f"leaves {left} with {seats} players, and needs {LEAST_STOCK} cards there"

    buys = buys_needed(rules, contract, contract.cards)
    most_buys = _most_buys(rules, contract, seats)
    if buys > most_buys:
        needs = count(contract.size, "card")
        if cards_kept_back(rules, contract):
            needs += " and a discard"
        limit = f"with {count(most_buys, 'buy')}"
        if seats == 2:
            limit = "two players can't count on buying, so"
        reached = _hand_size(rules, contract, most_buys)
        return f"needs {needs}, but {limit} a hand reaches {reached}"

    held = _hand_size(rules, contract, buys)
    most = held if contract.any_length else contract.size
    capacity = _capacity(pack_in_play(rules, seats), contract, most)
    if not capacity:
        return f"needs {contract}, which {_why_out_of_reach(rules, contract, seats)}"
    if contract.whole and held > capacity:
        return f"must table all {held} cards, and {contract} can hold only {capacity}"
    return None


def _why_out_of_reach(rules: Rules, contract: Contract, seats: int) -> str:
    """Return why not even the whole pack makes a contract, worded to follow "which"."""
    pack = pack_in_play(rules, seats)
    if _capacity(pack, contract._replace(wild_limit="any"), contract.size):
        return f"can't be made when {joker_rule(contract)}"
    wilds = count(len(wilds_in(pack)), contract.wild_noun)
    return f"can't be made from {count(packs_for(rules, seats), 'pack')} with {wilds}"


def _remedies(rules: Rules, contract: Contract, seats: int) -> list[str]:
    """Return the smallest change of each kind that would mend a deal, in words.

    A change of rules or of seats is offered only if it makes every other deal playable too.
    """
    remedies: dict[str, str] = {}

    def consider(kind: str, words: str, rules: Rules, seats: int) -> None:
        deals = contracts_played(rules).values()
        if kind not in remedies and not any(_why_unplayable(rules, each, seats) for each in deals):
            remedies[kind] = words

    for buys in range(1, 10):
        consider("buys", f"allow {count(buys, 'buy')}", rules._replace(buys=buys), seats)
    consider("buys", "allow unlimited buys", rules._replace(buys=None), seats)
    for packs in PACKS:
        consider("packs", f"use {count(packs, 'pack')}", rules._replace(packs=packs), seats)
    consider("price", "set buy_cards to 1", rules._replace(buy_cards=1), seats)
    unlimited = tuple(each._replace(wild_limit="any") for each in rules.contracts)
    consider("limit", "set wild_limit to any", rules._replace(contracts=unlimited), seats)
    # Two players need a third to be able to buy. A larger table can only gain by shrinking.
    table_sizes = [3] if seats == 2 else range(seats - 1, 1, -1)
    for size in table_sizes:
        consider("seats", f"seat {size} players", rules, size)
    for cards in sorted(DEALT, key=lambda cards: abs(cards - contract.cards)):
        if not _why_unplayable(rules, contract._replace(cards=cards), seats):
            remedies.setdefault("cards", f"deal {cards} cards")
    return list(remedies.values()) or ["change its melds"]

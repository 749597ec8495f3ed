"""Refusing a choice of rules that can't be played, with the cause and the possible remedies."""

from kcorner.core.cards import SUITS
from kcorner.core.errors import Illegal
from kcorner.core.text import count, listing
from kcorner.games.liverpool.contracts import DEALT, Contract
from kcorner.games.liverpool.legality import buys_needed, cards_kept_back
from kcorner.games.liverpool.model import HIGH_ACE, pack_for, packs_for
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
    most = _stock_size(rules, contract, seats) // 2  # Each buy takes two cards out of play.
    return most if rules.buys is None else min(most, rules.buys)


def _hand_size(contract: Contract, buys: int) -> int:
    """Return the size of a hand after that many buys and its turn's draw."""
    return contract.cards + 2 * buys + 1


def _capacity(rules: Rules, contract: Contract, seats: int) -> int:
    """Return the most cards that the contract's melds could hold with this pack."""
    packs = packs_for(rules, seats)
    books = len(contract.books)
    naturals_per_book = len(SUITS) * packs
    jokers_in_pack = rules.jokers * packs
    jokers_per_book = max(
        jokers
        for jokers in range(jokers_in_pack + 1)
        if jokers <= contract.most_jokers(naturals_per_book + jokers)
    )
    in_books = books * naturals_per_book + min(jokers_in_pack, books * jokers_per_book)
    in_runs = len(contract.runs) * HIGH_ACE
    return in_books + in_runs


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
        return f"needs {needs}, but {limit} a hand reaches {_hand_size(contract, most_buys)}"

    held = _hand_size(contract, buys)
    capacity = _capacity(rules, contract, seats)
    if contract.whole and held > capacity:
        return f"must table all {held} cards, and {contract} can hold only {capacity}"
    return None


def _remedies(rules: Rules, contract: Contract, seats: int) -> list[str]:
    """Return the smallest change of each kind that would make a deal playable, in words."""
    remedies: dict[str, str] = {}

    def consider(kind: str, words: str, rules: Rules, contract: Contract, seats: int) -> None:
        if kind not in remedies and _why_unplayable(rules, contract, seats) is None:
            remedies[kind] = words

    for buys in range(1, 10):
        consider("buys", f"allow {count(buys, 'buy')}", rules._replace(buys=buys), contract, seats)
    consider("buys", "allow unlimited buys", rules._replace(buys=None), contract, seats)
    for packs in PACKS:
        consider("packs", f"use {packs} packs", rules._replace(packs=packs), contract, seats)
    # Two players need a third to be able to buy. A larger table can only gain by shrinking.
    table_sizes = [3] if seats == 2 else range(seats - 1, 1, -1)
    for size in table_sizes:
        consider("seats", f"seat {size} players", rules, contract, size)
    for cards in sorted(DEALT, key=lambda cards: abs(cards - contract.cards)):
        consider("cards", f"deal {cards} cards", rules, contract._replace(cards=cards), seats)
    return list(remedies.values()) or ["change its melds"]

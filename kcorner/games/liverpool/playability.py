"""Refusing rules that can't be played, with the cause and what would mend it."""

from kcorner.core.cards import SUITS
from kcorner.core.errors import Illegal
from kcorner.core.text import count, listing
from kcorner.games.liverpool.contracts import DEALT, Contract
from kcorner.games.liverpool.legality import buys_needed
from kcorner.games.liverpool.model import HIGH_ACE, pack_for, packs_for
from kcorner.games.liverpool.presets import PACKS, Rules
from kcorner.games.liverpool.scoring import contracts_played

LEAST_STOCK = 10


def check_rules(rules: Rules, seats: int) -> None:
    last = len(rules.contracts)
    for key, number in (("first_deal", rules.first_deal), ("deals", rules.deals)):
        if number > last:
            raise Illegal(
                f"{key} is {number}, and the list has only {count(last, 'contract')}; "
                f"lower it to {last}, or add contracts"
            )
    for number, contract in contracts_played(rules).items():
        if fault := _fault(rules, contract, seats):
            mends = listing(_mends(rules, contract, seats), "or")
            raise Illegal(f"deal {number} {fault}; {mends}")


def _stock(rules: Rules, contract: Contract, seats: int) -> int:
    return len(pack_for(rules, seats)) - seats * contract.cards - 1


def _most_buys(rules: Rules, contract: Contract, seats: int) -> int:
    """Two players can hardly ever buy. Otherwise each buy takes two cards out of play."""
    if seats == 2:
        return 0
    most = _stock(rules, contract, seats) // 2
    return most if rules.buys is None else min(most, rules.buys)


def _room(rules: Rules, contract: Contract, seats: int) -> int:
    """The most cards that the contract's melds can hold."""
    packs = packs_for(rules, seats)
    books = len(contract.books)
    naturals = len(SUITS) * packs
    jokers = rules.jokers * packs
    in_a_book = max(n for n in range(jokers + 1) if n <= contract.most_jokers(naturals + n))
    return len(contract.runs) * HIGH_ACE + books * naturals + min(jokers, books * in_a_book)


def _fault(rules: Rules, contract: Contract, seats: int) -> str:
    if (stock := _stock(rules, contract, seats)) < LEAST_STOCK:
        left = f"leaves {count(stock, 'card')} in the stock" if stock > 0 else "leaves no stock"
        return f"{left} with {seats} players, and needs {LEAST_STOCK} cards there"
    buys = buys_needed(rules, contract, contract.cards)
    most = _most_buys(rules, contract, seats)
    if buys > most:
        needs = count(contract.size, "card")
        if rules.must_discard and not contract.whole:
            needs += " and a discard"
        why = (
            "two players can't count on buying, so" if seats == 2 else f"with {count(most, 'buy')}"
        )
        return f"needs {needs}, but {why} a hand reaches {contract.cards + 1 + 2 * most}"
    held = contract.cards + 1 + 2 * buys
    room = _room(rules, contract, seats)
    if contract.whole and held > room:
        return f"must table all {held} cards, and {contract} can hold only {room}"
    return ""


def _mends(rules: Rules, contract: Contract, seats: int) -> list[str]:
    """The smallest change of each kind that would make this deal playable."""
    found: dict[str, str] = {}

    def suggest(kind: str, words: str, rules: Rules, contract: Contract, seats: int) -> None:
        if kind not in found and not _fault(rules, contract, seats):
            found[kind] = words

    for buys in range(1, 10):
        suggest("buys", f"allow {count(buys, 'buy')}", rules._replace(buys=buys), contract, seats)
    suggest("buys", "allow unlimited buys", rules._replace(buys=None), contract, seats)
    for packs in PACKS:
        suggest("packs", f"use {packs} packs", rules._replace(packs=packs), contract, seats)
    for other in [3] if seats == 2 else range(seats - 1, 1, -1):
        suggest("seats", f"seat {other} players", rules, contract, other)
    for cards in sorted(DEALT, key=lambda cards: abs(cards - contract.cards)):
        suggest("cards", f"deal {cards} cards", rules, contract._replace(cards=cards), seats)
    return list(found.values()) or ["change its melds"]

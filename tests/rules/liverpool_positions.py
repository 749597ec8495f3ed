"""Liverpool positions, written as a player would describe them."""

from collections import Counter
from contextlib import suppress

import pytest

from kcorner.core.cards import JOKER, Card, codes
from kcorner.core.errors import Illegal
from kcorner.core.events import EventLog
from kcorner.core.game import CHANCE, Standing
from kcorner.core.options import choose_rules
from kcorner.core.values import read_cards
from kcorner.games import liverpool
from kcorner.games.liverpool import suggestions
from kcorner.games.liverpool.model import State, Table, as_played, pack_in_play
from kcorner.games.liverpool.placing import longest_run

NAMES = ("You", "Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus")
MELDS = ["B3"] * 3 + ["R4"] * 3 + ["B4", "B5", *(f"R{size}" for size in range(5, 11))]


def cards(text):
    return read_cards(text, "cards")


def melds_of(text, rules=None):
    """Parse melds such as "7S 7H 7D / 4C 5C 6C 7C"."""
    return liverpool.read_move(f"p1 down {text}", rules).melds if text else ()


def rules_of(seats=4, **given):
    """Return the rules for a table of that size, with any preset and house rules given."""
    return liverpool.make_rules(choose_rules(liverpool.PRESETS, liverpool.OPTIONS, given, seats))


CONTRACTS = rules_of().contracts


def pack_of(seats, **given):
    return pack_in_play(rules_of(seats, **given), seats)


def random_contract(rng, most=40):
    """Return a contract such as "10: B3 R4", whose melds have at most `most` cards in all."""
    while True:
        melds = rng.choices(MELDS, k=rng.randint(1, 4))
        if sum(int(meld[1:]) for meld in melds) <= most:
            return f"{rng.randint(7, 15)}: {' '.join(melds)}"


def position(*hands, deal=1, phase="play", down=None, stock="2C 2D 2H 2S", discards="KC", **given):
    """Return a state with the first seat in turn, and only the cards named.

    `down` maps seats, counted from 1, to their melds. At least four seats are filled.
    """
    hands = (*hands, *["3C 6D"] * (4 - len(hands)))
    rules = rules_of(len(hands), **given)
    tabled = [
        (seat - 1, meld) for seat, text in (down or {}).items() for meld in melds_of(text, rules)
    ]

    def pile(text):
        return as_played(cards(text), rules.wilds)

    table = Table(
        rules=rules,
        standing=Standing.fresh(len(hands)),
        number=deal,
        dealer=len(hands) - 1,
        cuts=(),
        turn=0,
        bought=(0,) * len(hands),
        phase=phase,
        discards=pile(discards),
        discarder=len(hands) - 1,
        melds=tuple(meld for _, meld in tabled),
        owners=tuple(seat for seat, _ in tabled),
    )
    return State(table, tuple(map(pile, hands)), pile(stock), EventLog())


def after(state, moves):
    """Return the state after moves such as "draw, pass, buy", each made by whoever is to act."""
    for move in moves.split(","):
        seat = state.table.to_act
        who = "chance" if seat == CHANCE else f"p{(seat or 0) + 1}"
        state = liverpool.apply(state, liverpool.read_move(f"{who} {move}", state.table.rules))
    return state


def refusal(state, moves):
    """Return the reason for which one of the moves is refused."""
    with pytest.raises(Illegal) as caught:
        after(state, moves)
    return str(caught.value)


def look(state):
    """Return the view of the seat to act."""
    return liverpool.view(state, state.table.to_act)


def layable(view):
    """Return the cards of the hand that the seat could lay off now, each on its own."""
    found = set()
    for card in view.hand:
        with suppress(Illegal):
            suggestions.lay_offs(view, [card])
            found.add(card)
    return found


def hand(state, seat=0):
    """Return the codes of a seat's hand."""
    return codes(state.hands[seat])


def meld(state, number):
    """Return the code of a meld on the table, counted from 1."""
    return state.table.melds[number - 1].code


def spelt(moves):
    """Return moves as a file writes them, without their seat."""
    return [str(move).split(" ", 1)[1] for move in moves]


def played_out(rules, seats, rng, choose):
    """Yield each state of one deal. `choose(state)` returns the next moves of the seat to act."""
    standing = Standing.fresh(seats)
    state = liverpool.start(rules, standing, liverpool.shuffle(rules, standing, rng))
    yield state
    while (seat := state.table.to_act) is not None:
        moves = [liverpool.chance(state, rng)] if seat == CHANCE else choose(state)
        for move in moves:
            state = liverpool.apply(state, move)
            yield state


def rank_at(place):
    return 1 if place == 14 else place


def near_miss(rng, contract, extra):
    """Return a hand that makes the contract or nearly does, with `extra` cards beyond its size.

    Its melds come from only a few suits and ranks, so that they compete for cards.
    """
    hand = []
    suits = rng.choice(["S", "SH", "SSH"])
    ranks = rng.sample(range(1, 14), 3)
    for size in contract.runs:
        low = rng.randint(1, 15 - size)
        suit = rng.choice(suits)
        hand += [Card(rank_at(place), suit) for place in range(low, low + size)]
    for size in contract.books:
        rank = rng.choice(ranks)
        hand += [Card(rank, rng.choice("SHC")) for _ in range(size)]
    for _ in range(rng.randint(0, 2)):
        hand.pop(rng.randrange(len(hand)))
    for index in rng.sample(range(len(hand)), min(len(hand), rng.choice([0, 0, 1, 2, 4]))):
        hand[index] = JOKER
    while len(hand) < contract.size + extra:
        hand.append(Card(rng.choice([*ranks, rng.randint(1, 13)]), rng.choice(suits)))
    copies = Counter(hand) & Counter(pack_of(8))
    return rng.sample(list(copies.elements()), copies.total())


def wild_hands(rng, wilds, kind, limit):
    """Yield (contract, `near_miss`) under the rule `wilds`. `kind` is "exact", "long" or "all"."""
    while True:
        text = random_contract(rng, most=11) + (" all" if kind == "all" else "")
        rules = rules_of(contracts=text, wilds=wilds, wild_limit=limit, long_melds=kind == "long")
        [contract] = rules.contracts
        hand = near_miss(rng, contract, rng.randint(0, 2))
        # Most jokers become cards that the rule makes wild.
        hand = [rng.choice([JOKER, *sorted(rules.wilds)]) if each.wild else each for each in hand]
        if max(contract.runs, default=0) <= longest_run(contract):
            yield contract, list(as_played(hand, rules.wilds))

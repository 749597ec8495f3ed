"""The ways to go down, meld, lay off and call, from a view alone.

They come best first. Where a player picked the cards, Illegal says why there is no way.
"""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import chain, islice

from kcorner.core.cards import JOKER, Card
from kcorner.core.errors import Illegal
from kcorner.core.text import count
from kcorner.games.liverpool import legality, scoring
from kcorner.games.liverpool.bookkeeping import lacking
from kcorner.games.liverpool.finder import Melds, least_ways, nearness, whole_ways
from kcorner.games.liverpool.layoffs import STEPS, Plays, most_laid, ways_to_lay
from kcorner.games.liverpool.melds import (
    NEEDS_GAP,
    beyond,
    joker_rule,
    laid,
    named,
    spent,
    touch,
    without,
)
from kcorner.games.liverpool.model import Move, Pile, Play, Table
from kcorner.games.liverpool.placing import shapes
from kcorner.games.liverpool.views import View

MOST_WAYS = 8
_A_CARD = 100  # Points, so that shedding more cards comes before shedding dearer ones.
_SMALL_HAND = 20
_SHAPES_EXPLAINED = 40  # With more ways to size the melds, finding the fault takes too long.
_LAY_OFFS_WEIGHED = 40
_STEPS_TO_RANK = 8  # Ranking many ways can afford only a glance at each one's lay-offs.


def _not_laid(table: Table, melds: Melds, hand: Pile, steps: int) -> Pile:
    def worth(card: Card) -> int:
        return _A_CARD + scoring.card_cost(table.rules, card)

    return without(hand, spent(most_laid(melds, hand, worth, table.rules.swaps, steps)))


def _burden(table: Table, melds: Melds, hand: Pile) -> tuple[int, int]:
    """The number and cost of the cards that a hand could not lay off on these melds."""
    left = _not_laid(table, melds, hand, _STEPS_TO_RANK)
    return len(left), scoring.hand_cost(table.rules, left)


def _rest(hand: Pile, melds: Melds) -> Pile:
    return without(hand, [card for meld in melds for card in meld.cards])


def _lengthened(table: Table, hand: Pile, melds: Melds) -> Melds:
    """The melds with every natural card that they take as they go down."""
    left = list(_rest(hand, melds))
    for index in sorted(range(len(melds)), key=lambda index: not melds[index].suit):
        meld = melds[index]
        of_rank = [card for card in left if card.rank == meld.low]
        for cards in beyond(meld) if meld.suit else [of_rank]:
            for card in cards:
                if card not in left or len(left) <= legality.keeps_discard(table):
                    break
                grown = laid(melds, [Play(card, index)])
                if any(touch(grown[index], other) for other in grown):
                    break
                melds = grown
                left.remove(card)
    return melds


def _best_first(
    table: Table, hand: Pile, ways: Iterable[Melds], most: int = MOST_WAYS
) -> list[Melds]:
    def leftovers(melds: Melds) -> tuple[int, ...]:
        left = _rest(hand, melds)
        return *_burden(table, table.melds + melds, left), scoring.hand_cost(table.rules, left)

    ways = iter(ways)
    first = list(islice(ways, 1))
    if not first or not _rest(hand, first[0]):  # How a hand goes out doesn't matter.
        return first
    weighed = islice(chain(first, ways), 2 * most if len(hand) <= _SMALL_HAND else most)
    return sorted(dict.fromkeys(weighed), key=leftovers)


def _ways_out(table: Table, hand: Pile, ways: list[Melds]) -> list[Melds]:
    """A way to go down with long melds that leaves only a discard, where that takes a joker."""
    if not ways or JOKER not in _rest(hand, ways[0]) or len(hand) > _SMALL_HAND:
        return []
    kept = (without(hand, [card]) for card in dict.fromkeys(hand))
    return list(islice((way for cards in kept for way in whole_ways(cards, table.contract)), 1))


def ways_down(view: View, lengthen: bool = True, most: int = MOST_WAYS) -> list[Move]:
    """Up to `most` ways to go down with the hand, in any phase; empty if it has none.

    The best leaves least that can't be laid off. Where the rules allow, melds come lengthened.
    """
    table = view.table
    hand = view.hand
    if view.seat is None or table.is_down(view.seat):
        return []
    if table.contract.whole and len(hand) <= table.contract.cards:
        return []
    ways = _best_first(table, hand, legality.contracts_in(table, hand), most)[:most]
    if lengthen and table.rules.long_melds:
        ways = [*_ways_out(table, hand, ways), *(_lengthened(table, hand, way) for way in ways)]
    distinct = {tuple(sorted((m.low, m.suit, *sorted(m.cards)) for m in way)): way for way in ways}
    return [Move(view.seat, "down", melds=melds) for melds in distinct.values()][:most]


def _why_not_down(table: Table, cards: Sequence[Card]) -> str:
    contract = table.contract
    loose = table.contract.any_length
    if len(cards) - cards.count(JOKER) < contract.melds <= cards.count(JOKER):
        return joker_rule(contract)
    if loose and len(shapes(contract, cards, len(cards))) > _SHAPES_EXPLAINED:
        return f"these {len(cards)} cards don't make {contract}"
    if loose or len(cards) == contract.size:
        if any(whole_ways(cards, contract, may_touch=True)):
            return f"the runs would touch; {NEEDS_GAP}"
        if any(whole_ways(cards, contract._replace(wild_limit="any"))):
            return joker_rule(contract)
    near = nearness(cards, contract, len(cards))
    if near.short and not (contract.whole and not nearness(cards, contract).short):
        return f"{count(near.short, 'card')} short of {contract}: {lacking(near)}"
    if not loose:
        return f"go down with exactly {contract.size} cards: leave out {named(near.spare)}"
    strays = near.spare
    if not contract.whole:
        least = next(least_ways(cards, contract, len(cards)))
        strays = _rest(tuple(cards), _lengthened(table, tuple(cards), least)) or strays
    strays = tuple(card for card in strays if card != JOKER) or strays
    return f"{named(strays)} {'has' if len(strays) == 1 else 'have'} no place in {contract}"


def go_down_with(view: View, cards: Sequence[Card]) -> list[Move]:
    """The ways to go down with exactly these cards, picked in any order. Never empty."""
    table = view.table
    legality.check_turn(table, view.seat, "down")
    legality.check_may_go_down(table, view.seat)
    left = without(view.hand, cards)
    fits = table.contract.any_length or len(cards) == table.contract.size
    ways = _best_first(table, view.hand, whole_ways(cards, table.contract)) if fits else []
    if not ways:
        raise Illegal(_why_not_down(table, cards))
    if left and table.contract.whole:
        raise Illegal(f"{legality.WHOLE_HAND}, and {named(left)} would be left")
    legality.hand_after(table, view.hand, cards)
    return [Move(table.turn, "down", melds=melds) for melds in ways[:MOST_WAYS]]


def _best_plays(table: Table, left: Pile, ways: Iterable[Plays]) -> list[Plays]:
    def leftovers(plays: Plays) -> tuple[int, ...]:
        on_runs = sum(bool(table.melds[play.meld].suit) for play in plays)
        return *_burden(table, laid(table.melds, plays), left), len(plays), on_runs

    return sorted(islice(ways, _LAY_OFFS_WEIGHED if left else 1), key=leftovers)


def lay_offs(view: View, cards: Sequence[Card]) -> list[Move]:
    """The ways to lay off all of these cards, picked in any order, joker swaps too. Never empty.

    Ways that leave the same table to play on come once, so one way means that there is no choice.
    """
    table = view.table
    legality.check_turn(table, view.seat, "lay")
    legality.check_may_lay_off(table, view.seat)
    if not cards:
        raise Illegal("pick a card to lay off")
    left = without(view.hand, cards)
    ways = _best_plays(table, left, ways_to_lay(table.melds, cards, table.rules.swaps))
    if not ways:
        most = most_laid(table.melds, cards, lambda card: 1, table.rules.swaps)
        odd = without(cards, spent(most))
        raise Illegal(f"{named(odd)} {'fits' if len(odd) == 1 else 'fit'} no meld")
    legality.hand_after(table, view.hand, cards)
    return [Move(table.turn, "lay", plays=plays) for plays in ways]


def lay_off_all(view: View) -> Move | None:
    """One move that lays off as much as the hand can, if the seat may lay off anything now."""
    table = view.table
    hand = view.hand
    if not (view.acting and table.phase == "play" and legality.may_lay_off(table, view.seat)):
        return None
    cost = partial(scoring.card_cost, table.rules)
    swaps = table.rules.swaps
    plays = most_laid(table.melds, hand, lambda card: _A_CARD + cost(card), swaps)
    if legality.keeps_discard(table) and len(spent(plays)) == len(hand):
        tries = (
            most_laid(table.melds, without(hand, [kept]), cost, swaps)
            for kept in dict.fromkeys(hand)
        )
        plays = next((way for way in tries if len(spent(way)) == len(hand) - 1), plays[:-1])
    return Move(table.turn, "lay", plays=plays) if plays else None


def stuck(table: Table, hand: Pile, steps: int = STEPS) -> Pile:
    """The cards that can't be laid off on the melds as they stand, or go in an extra meld."""
    left = _not_laid(table, table.melds, hand, steps)
    if left and table.rules.extra_melds:
        jokers = (JOKER,) * (hand.count(JOKER) - left.count(JOKER))
        free = table._replace(rules=table.rules._replace(must_discard=False))
        if meld := next(legality.extra_melds_in(free, left + jokers), None):
            grown = table._replace(melds=(*table.melds, meld))
            return min(left, stuck(grown, without(hand, meld.cards), steps), key=len)
    return left


def best_extra_meld(view: View) -> Move | None:
    """The extra meld that leaves least to be stuck with, if one beats laying off alone."""
    table = view.table
    hand = view.hand
    if not (view.acting and table.phase == "play" and legality.may_lay_off(table, view.seat)):
        return None

    def leftovers(melds: Melds) -> tuple[int, int]:
        if not melds:
            return _burden(table, table.melds, hand)
        left = stuck(table._replace(melds=table.melds + melds), _rest(hand, melds), _STEPS_TO_RANK)
        return len(left), scoring.hand_cost(table.rules, left)

    ways: list[Melds] = [(meld,) for meld in legality.extra_melds_in(table, hand)]
    if not ways or not (best := min([(), *ways], key=leftovers)):
        return None
    return Move(table.turn, "meld", melds=min(_lengthened(table, hand, best), best, key=leftovers))


def meld_with(view: View, cards: Sequence[Card]) -> list[Move]:
    """The ways to table exactly these cards as an extra meld. Never empty."""
    table = view.table
    legality.check_turn(table, view.seat, "meld")
    legality.check_may_meld(table, view.seat)
    kinds = legality.single_melds(table)
    ways = _best_first(table, view.hand, chain(*(whole_ways(cards, kind) for kind in kinds)))
    if not ways:
        if any(any(whole_ways(cards, kind._replace(wild_limit="any"))) for kind in kinds):
            raise Illegal(joker_rule(table.contract))
        raise Illegal(f"{named(cards)} {'is' if len(cards) == 1 else 'make'} no book or run")
    legality.hand_after(table, view.hand, cards)
    return [Move(table.turn, "meld", melds=melds) for melds in ways[:MOST_WAYS]]


def calls(view: View) -> list[Move]:
    """The ways to call "Liverpool!" on the discard; empty unless the seat is being asked."""
    moves = {move.plays: move for move in view.legal_moves() if move.kind == "call"}
    return [moves[plays] for plays in _best_plays(view.table, view.hand, moves)]

"""What cards cost, what a deal scores, and who wins the game."""

from collections.abc import Iterable, Mapping

from kcorner.core.cards import JOKER, PACK, Card
from kcorner.core.costs import listed_cost
from kcorner.core.game import Result, Standing
from kcorner.core.options import Value
from kcorner.games.liverpool.contracts import Contract
from kcorner.games.liverpool.model import Pile, State, Table, as_played
from kcorner.games.liverpool.presets import CARD_VALUES, Rules, make_rules


def card_cost(rules: Rules, card: Card) -> int:
    """Return the penalty points for a card left in a hand.

    A wild card costs what a joker does, unless the rule `costs` names it or its rank alone.
    """
    if rules.costs and (listed := listed_cost(rules.costs, card)) is not None:
        return listed
    if card.wild:
        return rules.joker_cost if card == JOKER else card_cost(rules, JOKER)
    return CARD_VALUES[rules.card_values].ace_to_king[card.rank - 1]


def kinds_of_card(rules: Rules) -> Pile:
    """Return one pack as it plays, and the joker, whose cost is that of any other wild card too."""
    return as_played((*PACK, JOKER), rules.wilds)


def hand_cost(rules: Rules, hand: Iterable[Card]) -> int:
    """Return the total `card_cost` of some cards."""
    return sum(card_cost(rules, card) for card in hand)


def dearest_first(rules: Rules, cards: Iterable[Card]) -> list[Card]:
    """Return the cards from the one that costs most to keep, to the one that costs least."""
    return sorted(cards, key=lambda card: -card_cost(rules, card))


def out_bonus(table: Table, seat: int) -> int:
    """Return the points that come off a seat's score for going out, or 0 if it hasn't."""
    return table.rules.out_bonus if seat == table.winner else 0


def cut_bonus(table: Table, seat: int) -> int:
    """Return the points that come off a seat's score for an exact cut, or 0 if it made none."""
    if seat != table.cutter or table.phase == "slip":  # Until the slip, `cut` is only an aim.
        return 0
    return table.rules.cut_bonus if table.cut == table.exact_cut else 0


def result(state: State) -> Result | None:
    """Return the deal's scores and winner, or None while it is being played."""
    table = state.table
    if table.phase != "over":
        return None
    scores = tuple(
        hand_cost(table.rules, hand) - cut_bonus(table, seat) - out_bonus(table, seat)
        for seat, hand in enumerate(state.hands)
    )
    return Result(scores, table.winner)


def lowest_wins(rules: Rules) -> bool:
    """Return True, because totals are always penalty points."""
    return True


def session_length(rules: Rules) -> int:
    """Return the number of deals in a game."""
    return min(rules.deals, len(rules.contracts) - hands_skipped(rules))


def hands_skipped(rules: Rules) -> int:
    """Return how many contracts come before the game's first."""
    return rules.first_deal - 1


def contracts_played(rules: Rules) -> dict[int, Contract]:
    """Return the contracts that a game goes through, by their numbers in the list, from 1."""
    numbers = range(rules.first_deal, rules.first_deal + session_length(rules))
    return {number: rules.contracts[number - 1] for number in numbers}


def deal_number(rules: Rules, standing: Standing) -> int:
    """Return the number of the next deal's contract in the list, from 1."""
    return rules.first_deal + standing.played


def dealt_in(rules: Rules, standing: Standing) -> tuple[int, ...]:
    """Return every seat, because nobody is ever knocked out."""
    return tuple(range(len(standing.totals)))


def winners(rules: Rules, standing: Standing) -> tuple[int, ...]:
    """Return the seats with the lowest total after the last deal, and until then none."""
    if standing.played < session_length(rules):
        return ()
    lowest = min(standing.totals)
    return tuple(seat for seat, total in enumerate(standing.totals) if total == lowest)


def single_hand_session(
    chosen: Mapping[str, Value], standing: Standing
) -> tuple[dict[str, Value], Standing]:
    """Return (chosen rules, opening standing) for a game of only the deal after `standing`."""
    number = deal_number(make_rules(chosen), standing)
    one_deal = {**chosen, "first_deal": number, "deals": 1}
    return one_deal, Standing.fresh(len(standing.totals))

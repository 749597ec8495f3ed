"""What a deal is worth, and when a game ends."""

from collections.abc import Iterable, Mapping

from kcorner.core.cards import ACE, JOKER, Card
from kcorner.core.game import Result, Standing
from kcorner.core.options import Value
from kcorner.games.liverpool.contracts import Contract
from kcorner.games.liverpool.model import State, Table
from kcorner.games.liverpool.presets import Rules, make_rules


def card_cost(rules: Rules, card: Card) -> int:
    if card == JOKER:
        return rules.joker_cost
    if card.rank == ACE:
        return 15
    if card.rank >= 10:
        return 10
    return 5 if rules.card_values == "fives" else card.rank


def hand_cost(rules: Rules, hand: Iterable[Card]) -> int:
    return sum(card_cost(rules, card) for card in hand)


def cut_bonus(table: Table, seat: int) -> int:
    """What an exact cut takes off that seat's score, if it made one."""
    exact = table.phase != "slip" and table.cut == table.exact_cut
    return table.rules.cut_bonus if exact and seat == table.cutter else 0


def result(state: State) -> Result | None:
    table = state.table
    if table.phase != "over":
        return None
    hands = enumerate(state.hands)
    scores = tuple(hand_cost(table.rules, hand) - cut_bonus(table, seat) for seat, hand in hands)
    return Result(scores, table.winner)


def lowest_wins(rules: Rules) -> bool:
    return True


def length(rules: Rules) -> int:
    return min(rules.deals, len(rules.contracts) - skipped(rules))


def skipped(rules: Rules) -> int:
    return rules.first_deal - 1


def contracts_played(rules: Rules) -> dict[int, Contract]:
    """Those of one game, by their numbers in the list."""
    return dict(enumerate(rules.contracts[skipped(rules) :][: rules.deals], rules.first_deal))


def deal_number(rules: Rules, standing: Standing) -> int:
    """Which contract is next."""
    return rules.first_deal + standing.played


def dealt_in(rules: Rules, standing: Standing) -> tuple[int, ...]:
    return tuple(range(len(standing.totals)))


def winners(rules: Rules, standing: Standing) -> tuple[int, ...]:
    if standing.played < length(rules):
        return ()
    lowest = min(standing.totals)
    return tuple(seat for seat, total in enumerate(standing.totals) if total == lowest)


def stand_alone(
    chosen: Mapping[str, Value], standing: Standing
) -> tuple[dict[str, Value], Standing]:
    """A game of one deal, with the same contract."""
    single = {"first_deal": deal_number(make_rules(chosen), standing), "deals": 1}
    return {**chosen, **single}, Standing.fresh(len(standing.totals))

"""What cards cost, what a hand scores, and who wins the session.

`presets.Scoring` describes the six ways of keeping score.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from kcorner.core.cards import JACK, KING, PACK, Card
from kcorner.core.costs import listed_cost
from kcorner.core.game import Result, Standing
from kcorner.core.options import Value
from kcorner.games.kings.model import State, Table
from kcorner.games.kings.presets import Rules, make_rules


def card_cost(rules: Rules, card: Card) -> int:
    """Return the chips or points that a card costs if it is left in a loser's hand."""
    if rules.costs and (listed := listed_cost(rules.costs, card)) is not None:
        return listed
    if card.rank == KING:
        return rules.king_cost
    if card.rank >= JACK:
        return rules.face_cost
    return rules.card_cost


@lru_cache
def usual_cost(rules: Rules) -> int:
    """Return what an ordinary card costs, which is the middle one of the pack's costs."""
    costs = sorted(card_cost(rules, card) for card in PACK)
    return costs[len(costs) // 2]


def kinds_of_card(rules: Rules) -> Sequence[Card]:
    """Return the pack, which no rule changes."""
    return PACK


def hand_cost(rules: Rules, hand: Sequence[Card]) -> int:
    """Return the total `card_cost` of some cards."""
    return sum(card_cost(rules, card) for card in hand)


def has_pool(rules: Rules) -> bool:
    """Return whether players pay chips into a pool, which whoever goes out takes."""
    return rules.scoring in ("net", "pools")


def paid(table: Table, seat: int) -> int:
    """Return the chips that a seat has put into the pool so far, as ante and for passes."""
    return table.rules.ante + table.passes[seat] * table.rules.pass_cost


def pool(table: Table) -> int:
    """Return the chips in the pool, before the losers pay for their cards."""
    return sum(paid(table, seat) for seat in table.seats)


def scores(table: Table, hands: Sequence[Sequence[Card]]) -> tuple[int, ...]:
    """Return what each seat adds to its total, once `table.winner` has gone out."""
    rules = table.rules
    seats = range(len(hands))
    if rules.scoring == "corners":
        return table.corners
    if rules.scoring == "wins":
        return tuple(1 if seat == table.winner else 0 for seat in seats)
    costs = tuple(hand_cost(rules, hand) for hand in hands)
    if not has_pool(rules):
        return costs
    payments = [costs[seat] + paid(table, seat) for seat in seats]
    winnings = tuple(sum(payments) if seat == table.winner else 0 for seat in seats)
    if rules.scoring == "pools":
        return winnings
    return tuple(winnings[seat] - payments[seat] for seat in seats)


def result(state: State) -> Result | None:
    """Return the hand's scores and winner, or None until somebody has gone out."""
    if state.table.winner is None:
        return None
    return Result(scores(state.table, state.hands), state.table.winner)


def lowest_wins(rules: Rules) -> bool:
    """Return whether totals are penalty points."""
    return rules.scoring in ("penalty", "knockout")


def session_length(rules: Rules) -> int | None:
    """Return the number of hands in a session, or None if it is played to a target."""
    return rules.hands


def hands_skipped(rules: Rules) -> int:
    """Return 0, because a session of Kings always begins at its first hand."""
    return 0


def _reaches_target(rules: Rules, total: int) -> bool:
    return rules.target is not None and total >= rules.target


def dealt_in(rules: Rules, standing: Standing) -> tuple[int, ...]:
    """Return the seats that get cards in the next hand: all that are not knocked out."""
    seats = range(len(standing.totals))
    if rules.scoring != "knockout":
        return tuple(seats)
    return tuple(seat for seat in seats if not _reaches_target(rules, standing.totals[seat]))


def _session_is_over(rules: Rules, standing: Standing) -> bool:
    if rules.scoring == "knockout":
        return len(dealt_in(rules, standing)) <= 1
    if rules.hands is not None:
        return standing.played >= rules.hands
    return _reaches_target(rules, max(standing.totals))


def winners(rules: Rules, standing: Standing) -> tuple[int, ...]:
    """Return the seats with the best total once the session is over, and until then none."""
    if not _session_is_over(rules, standing):
        return ()

    def merit(seat: int) -> tuple[int, int]:
        total = standing.totals[seat]
        tie_break = standing.wins[seat] if rules.scoring == "corners" else 0
        return (-total if lowest_wins(rules) else total), tie_break

    seats = range(len(standing.totals))
    best = max(map(merit, seats))
    return tuple(seat for seat in seats if merit(seat) == best)


def single_hand_session(
    chosen: Mapping[str, Value], standing: Standing
) -> tuple[dict[str, Value], Standing]:
    """Return (chosen rules, opening standing) for exporting one hand as a session by itself.

    Rules that count hands are cut to one. Totals start from 0, except that a seat that is knocked
    out keeps its total, so that it stays out.
    """
    one_hand = dict(chosen)
    if "hands" in chosen:
        one_hand["hands"] = 1
    still_in = dealt_in(make_rules(chosen), standing)
    totals = tuple(0 if seat in still_in else total for seat, total in enumerate(standing.totals))
    return one_hand, Standing.fresh(len(totals))._replace(totals=totals)

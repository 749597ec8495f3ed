"""What a hand is worth, and when a session ends."""

from collections.abc import Mapping, Sequence

from kcorner.core.cards import JACK, KING, Card
from kcorner.core.game import Result, Standing
from kcorner.core.options import Value
from kcorner.games.kings.model import State, Table
from kcorner.games.kings.presets import Rules, make_rules


def card_cost(rules: Rules, card: Card) -> int:
    if card.rank == KING:
        return rules.king_cost
    return rules.face_cost if card.rank >= JACK else rules.card_cost


def hand_cost(rules: Rules, hand: Sequence[Card]) -> int:
    return sum(card_cost(rules, card) for card in hand)


def has_pool(rules: Rules) -> bool:
    return rules.scoring in ("net", "pools")


def paid(table: Table, seat: int) -> int:
    """The chips that a seat has put into the pool so far."""
    return table.rules.ante + table.passes[seat] * table.rules.pass_cost


def pool(table: Table) -> int:
    return sum(paid(table, seat) for seat in table.seats)


def scores(table: Table, hands: Sequence[Sequence[Card]]) -> tuple[int, ...]:
    """What each seat adds to its total, once `table.winner` is out."""
    rules = table.rules
    if rules.scoring == "corners":
        return table.corners
    if rules.scoring == "wins":
        return tuple(int(seat == table.winner) for seat in range(len(hands)))
    left = tuple(hand_cost(rules, hand) for hand in hands)
    if not has_pool(rules):
        return left
    stakes = [cost + paid(table, seat) for seat, cost in enumerate(left)]
    won = [sum(stakes) if seat == table.winner else 0 for seat in range(len(stakes))]
    if rules.scoring == "net":
        return tuple(chips - stake for chips, stake in zip(won, stakes, strict=True))
    return tuple(won)


def result(state: State) -> Result | None:
    winner = state.table.winner
    return None if winner is None else Result(scores(state.table, state.hands), winner)


def lowest_wins(rules: Rules) -> bool:
    return rules.scoring in ("penalty", "knockout")


def length(rules: Rules) -> int | None:
    return rules.hands


def skipped(rules: Rules) -> int:
    return 0


def _at_target(rules: Rules, total: int) -> bool:
    return rules.target is not None and total >= rules.target


def dealt_in(rules: Rules, standing: Standing) -> tuple[int, ...]:
    return tuple(
        seat
        for seat, total in enumerate(standing.totals)
        if not (rules.scoring == "knockout" and _at_target(rules, total))
    )


def winners(rules: Rules, standing: Standing) -> tuple[int, ...]:
    totals = standing.totals
    if rules.scoring == "knockout":
        over = len(dealt_in(rules, standing)) <= 1
    elif rules.hands is not None:
        over = standing.played >= rules.hands
    else:
        over = _at_target(rules, max(totals))
    if not over:
        return ()
    merits = [
        (-total if lowest_wins(rules) else total, wins if rules.scoring == "corners" else 0)
        for total, wins in zip(totals, standing.wins, strict=True)
    ]
    return tuple(seat for seat, merit in enumerate(merits) if merit == max(merits))


def stand_alone(
    chosen: Mapping[str, Value], standing: Standing
) -> tuple[dict[str, Value], Standing]:
    """One hand long where the rules count hands. Only the knocked-out keep their totals."""
    seats = dealt_in(make_rules(chosen), standing)
    totals = tuple(0 if seat in seats else total for seat, total in enumerate(standing.totals))
    single: dict[str, Value] = {"hands": 1} if "hands" in chosen else {}
    return {**chosen, **single}, Standing.fresh(len(totals))._replace(totals=totals)

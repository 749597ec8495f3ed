"""Trying several ways to play a turn on the same invented deals."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from kcorner.bots.kings.bitplanes import CELLS, repeated, spread, without
from kcorner.bots.kings.candidates import Candidate
from kcorner.bots.kings.cardset import cardset, plus
from kcorner.bots.kings.payoffs import mean_payoffs
from kcorner.bots.kings.playouts import Playouts
from kcorner.bots.kings.policies import policy_of
from kcorner.bots.kings.styles import Style
from kcorner.bots.kings.turn_builder import laid_cards
from kcorner.bots.kings.worlds import Worlds
from kcorner.games.kings.views import View

_STRAGGLERS = 100  # The last lane in so many isn't worth the turns that it takes.


class Trial(NamedTuple):
    """A candidate for this turn, and the style that the seat plays in afterwards."""

    candidate: Candidate
    style: Style


class Results(NamedTuple):
    """Each trial's mean payoff in each batch of the deals, and the finished play-outs."""

    means: list[list[float]]
    playouts: Playouts


def try_out(
    view: View,
    trials: Sequence[Trial],
    worlds: Worlds,
    deals: range,
    batches: int,
    check: Callable[[], None],
) -> Results:
    """Each trial has a block of lanes, which holds a copy of those `deals` of the worlds."""
    seat = view.table.turn
    width = len(deals)
    count = len(trials)
    lanes = (1 << width * count) - 1
    laid = laid_cards(view.events)
    block = (1 << width) - 1
    fills = bytes(width // 8), b"\xff" * (width // 8)

    def wide(plane: int) -> int:
        return repeated(plane >> deals.start & block, width, count)

    @cache
    def blocks(*chosen: bool) -> int:
        return int.from_bytes(b"".join(fills[flag] for flag in chosen), "little")

    @cache
    def stock(depth: int) -> list[int]:
        return [*map(wide, worlds.stock(depth))]

    afters = [plus(laid, trial.candidate.cards) for trial in trials]
    cells = [blocks(*(after >> cell & 1 > 0 for after in afters)) for cell in range(CELLS)]
    hands = [[] if at == seat else [*map(wide, hand)] for at, hand in enumerate(worlds.hands)]
    hands[seat] = without(spread(plus(laid, cardset(view.hand)), lanes), cells)
    players = [
        policy_of((style, wide(cast)) for style, cast in worlds.styles.get(at, {}).items())
        for at in range(len(hands))
    ]
    players[seat] = policy_of(
        (style, blocks(*(trial.style == style for trial in trials)))
        for style in {trial.style for trial in trials}
    )
    playouts = Playouts(view.table, lanes, cells, hands, stock, view.stock_size)
    playouts.empty = [blocks(*(trial.candidate.empty > n for trial in trials)) for n in range(4)]
    playouts.end_turn(blocks(*(trial.candidate.moved for trial in trials)))
    playouts.run(players, check, width * count // _STRAGGLERS)
    means = mean_payoffs(playouts, seat, width // batches, count * batches)
    by_trial = [
        [mean + trial.candidate.corners for mean in means[at * batches : (at + 1) * batches]]
        for at, trial in enumerate(trials)
    ]
    return Results(by_trial, playouts)

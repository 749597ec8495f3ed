"""Trying several ways to play a turn on the same invented deals, all in one set of play-outs.

Each trial gets a *block* of every mask, which holds its own copy of the deals. With three trials on
eight deals, a mask has 24 bits: 0 to 7 are the first trial's, 8 to 15 the second's, and so on.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import NamedTuple

from kcorner.bots.kings.bitslice import (
    CARD_BITS,
    Mask,
    SlicedCard,
    SlicedCards,
    full_mask,
    repeated,
    sliced,
    sliced_minus,
)
from kcorner.bots.kings.candidates import Candidate
from kcorner.bots.kings.card_costs import expected_costs
from kcorner.bots.kings.cardset import SIDE_COUNT, cardset, plus
from kcorner.bots.kings.payoffs import mean_payoffs
from kcorner.bots.kings.playouts import Playouts
from kcorner.bots.kings.policies import Policy, policy_of
from kcorner.bots.kings.styles import Style
from kcorner.bots.kings.turn_builder import laid_cards
from kcorner.bots.kings.worlds import Worlds
from kcorner.games.kings.model import Pile
from kcorner.games.kings.views import View

_DEALS_PER_STRAGGLER = 100  # The slowest deal in so many isn't worth the turns that it takes.


class Trial(NamedTuple):
    """A candidate for this turn, and the style that the seat plays in afterwards."""

    candidate: Candidate
    style: Style


class Results(NamedTuple):
    """Each trial's mean payoff in each batch of the deals, and the finished play-outs."""

    means: list[list[float]]
    playouts: Playouts


class _Blocks:
    """Makes masks that have one block for each trial. `deals` says which of the worlds to use."""

    def __init__(self, deals: range, count: int) -> None:
        self.all_deals = full_mask(len(deals) * count)
        self._deals = deals
        self._count = count
        self._one_block = full_mask(len(deals))
        self._known: dict[tuple[bool, ...], Mask] = {}

    def copy_to_all(self, worlds_mask: Mask) -> Mask:
        """Return a mask that has the chosen deals of a mask of the worlds in every block."""
        block = (worlds_mask >> self._deals.start) & self._one_block
        return repeated(block, len(self._deals), self._count)

    def where(self, flags: Iterable[bool]) -> Mask:
        """Return the mask of the whole block of each trial whose flag is true."""
        key = tuple(flags)
        if key not in self._known:
            size = len(self._deals) // 8
            full = b"\xff" * size
            empty = bytes(size)
            data = b"".join([full if flag else empty for flag in key])
            self._known[key] = int.from_bytes(data, "little")
        return self._known[key]


def try_out(
    view: View,
    trials: Sequence[Trial],
    worlds: Worlds,
    deals: range,
    batches: int,
    check: Callable[[], None],
) -> Results:
    """Play every trial to the end of the hand, on those `deals` of the worlds.

    The deals are split into equal `batches`, whose spread shows how noisy the means are. A batch
    must be a multiple of 8 deals. `check` is called now and then, and raises to cancel.
    """
    blocks = _Blocks(deals, len(trials))
    playouts = _after_candidates(view, [trial.candidate for trial in trials], worlds, blocks)
    stragglers = len(deals) * len(trials) // _DEALS_PER_STRAGGLER
    playouts.run(_policies(view, trials, worlds, blocks), check, stragglers)

    @cache
    def means_after(cheap_twins: Pile) -> list[float]:
        costs = expected_costs(view, cheap_twins)
        width = len(deals) // batches
        return mean_payoffs(playouts, costs, view.table.turn, width, len(trials) * batches)

    by_trial = []
    for index, trial in enumerate(trials):
        means = means_after(trial.candidate.cheap_twins)
        own_means = means[index * batches : (index + 1) * batches]
        # The play-outs began after this turn, so they haven't counted the corners that it won.
        by_trial.append([mean + trial.candidate.corners for mean in own_means])
    return Results(by_trial, playouts)


def _after_candidates(
    view: View, candidates: Sequence[Candidate], worlds: Worlds, blocks: _Blocks
) -> Playouts:
    """Return play-outs in which each block's candidate has been played, and the turn has ended."""
    laid_before = laid_cards(view.events)
    layouts = [plus(laid_before, candidate.cards) for candidate in candidates]
    laid = [blocks.where([cards >> bit & 1 == 1 for cards in layouts]) for bit in range(CARD_BITS)]

    hands: list[SlicedCards] = []
    for seat, hand in enumerate(worlds.hands):
        if seat == view.table.turn:
            laid_and_hand = sliced(plus(laid_before, cardset(view.hand)), blocks.all_deals)
            hands.append(sliced_minus(laid_and_hand, laid))
        else:
            hands.append(list(map(blocks.copy_to_all, hand)))

    @cache
    def stock(depth: int) -> SlicedCard:
        return list(map(blocks.copy_to_all, worlds.stock(depth)))

    playouts = Playouts(view.table, blocks.all_deals, laid, hands, stock, view.stock_size)
    playouts.empty_sides = [
        blocks.where(candidate.empty_sides > n for candidate in candidates)
        for n in range(SIDE_COUNT)
    ]
    playouts.end_turn(blocks.where(candidate.moved for candidate in candidates))
    return playouts


def _policies(view: View, trials: Sequence[Trial], worlds: Worlds, blocks: _Blocks) -> list[Policy]:
    """Return each seat's policy: the trials' styles for the seat to act, the worlds' for others."""
    policies = []
    for seat in range(len(worlds.hands)):
        if seat == view.table.turn:
            styles = {
                style: blocks.where(trial.style == style for trial in trials)
                for style in {trial.style for trial in trials}
            }
        else:
            in_worlds = worlds.styles.get(seat, {})
            styles = {style: blocks.copy_to_all(deals) for style, deals in in_worlds.items()}
        policies.append(policy_of(styles.items()))
    return policies

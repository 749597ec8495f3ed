"""Where each choice would leave a seat, as the numbers that `network` turns into points."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from math import prod
from typing import Literal, NamedTuple, get_args

from kcorner.bots.arithmetic import add_up, log, power
from kcorner.bots.brain import Thinking
from kcorner.bots.liverpool.hard.contract_odds import ContractOdds
from kcorner.bots.liverpool.hard.futures import Futures
from kcorner.bots.liverpool.hard.layoffs import LayOffs
from kcorner.bots.liverpool.opponent_model import Rivals, meld_mates
from kcorner.core.cards import JOKER, Card
from kcorner.games.liverpool.contracts import BOOK_SIZE, RUN_SIZE
from kcorner.games.liverpool.finder import Nearness, nearness
from kcorner.games.liverpool.legality import buys_left, buys_needed
from kcorner.games.liverpool.melds import without
from kcorner.games.liverpool.model import Pile, Table, packs_for
from kcorner.games.liverpool.scoring import card_cost, hand_cost
from kcorner.games.liverpool.suggestions import stuck
from kcorner.games.liverpool.views import View

Stage = Literal["building", "whole", "down"]
Step = Literal["take", "draw", "buy", "pass", "discard"]
_STEPS: tuple[Step, ...] = get_args(Step)
_LONGEST_WHOLE_HAND = 21
_LONGEST_HAND = 30
_REACH, _REACH_BY_BUYING = 1.2, 0.15  # Cards a turn; and more for each rival's discards.
_SAMPLES = 384  # Of the futures, which is what makes its odds rough.
_BUY_COMES = 0.7  # The chance of each buy that a hand needs, to be big enough to go down.


class Features(NamedTuple):
    """`context` is what anyone can see, and the step taken. More of a merit is never worse."""

    stage: Stage
    context: tuple[float, ...]
    merits: tuple[float, ...]


def too_big(view: View) -> bool:
    """A hand this size has odds that would be slow to count."""
    return len(view.hand) > (_LONGEST_WHOLE_HAND if view.table.contract.whole else _LONGEST_HAND)


def _contract_inputs(table: Table) -> tuple[float, ...]:
    contract = table.contract
    return (
        len(contract.books) / 2,
        len(contract.runs) / 2,
        bool(contract.books),
        bool(contract.runs),
        (contract.cards - 10) / 4,
        sum(size - BOOK_SIZE for size in contract.books) / 3,
        sum(size - RUN_SIZE for size in contract.runs) / 5,
        max(0, max(contract.runs, default=0) - 6) / 4,
        min(4, buys_needed(table.rules, contract, contract.cards)) / 2,
    )


class FeatureExtractor:
    def __init__(self, view: View, thinking: Thinking) -> None:
        assert view.seat is not None
        self._view = view
        self._table = view.table
        self._hand = view.hand
        self._seat = view.seat
        self._thinking = thinking
        self._rivals = Rivals(view)
        self._stage: Stage = "whole" if view.table.contract.whole else "building"
        if view.table.is_down(view.seat):
            self._stage = "down"
        self._odds: dict[int, ContractOdds] = {}

    def drawing(self, card: Card) -> dict[bool, Features]:
        """By whether the discard is taken."""
        taken = (*self._hand, card)
        size = len(taken)
        return {
            True: self._features("take", taken, size, self._near(taken, size)),
            False: self._features("draw", self._hand, size, self._near(self._hand, size)),
        }

    def buying(self, card: Card) -> dict[bool, Features]:
        """By whether the discard is bought."""
        bought = (*self._hand, card)
        size = len(self._hand) + 1
        return {
            True: self._features("buy", bought, size + 2, self._near(bought, size + 2)),
            False: self._features("pass", self._hand, size, self._near(self._hand, size)),
        }

    def discarding(self, cards: Sequence[Card] = ()) -> dict[Card, Features]:
        """For these cards, or for all but the jokers."""
        size = len(self._hand)
        choices = {}
        near = self._near(self._hand, size)
        for card in cards or sorted(set(self._hand) - {JOKER}) or [JOKER]:
            hand = without(self._hand, [card])
            left = near
            if near and card in near.spare:
                left = near._replace(spare=without(near.spare, [card]))
            elif near:
                left = near._replace(short=near.short + 1)
            choices[card] = self._features("discard", hand, size, left, card)
        return choices

    def would_be_left_over(self, card: Card) -> bool:
        """Whether the hand holds its contract already, and the card would have no place after."""
        size = len(self._hand) + 1
        before = self._near(self._hand, size)
        near = before and not before.short and self._near((*self._hand, card), size)
        return bool(near and card in near.spare and not self._lay_offs.has_a_place(card, near))

    def has_a_use(self, card: Card) -> bool:
        """A quick test that spares most offers of a buy the count of the odds."""
        if self._lay_offs.fits(card) or self._buys_needed(len(self._hand) + 1):
            return True
        return bool(meld_mates(self._table.contract, self._hand, card))

    def _buys_needed(self, size: int) -> int:
        table = self._table
        return 0 if self._stage == "down" else buys_needed(table.rules, table.contract, size - 1)

    @cached_property
    def _live(self) -> Counter[Card]:
        return Counter(self._table.pack) - Counter(self._hand)

    @cached_property
    def _lay_offs(self) -> LayOffs:
        return LayOffs(self._view.table)

    @cached_property
    def _context(self) -> tuple[float, ...]:
        view = self._view
        table = self._table
        rivals = self._rivals
        rules = self._table.rules
        down = [view.counts[seat] for seat in rivals.seats if table.is_down(seat)]
        waiting = [view.counts[seat] for seat in rivals.seats if not table.is_down(seat)]
        fitting = sum(copies for card, copies in self._live.items() if self._lay_offs.fits(card))
        others = len(rivals.seats)
        left = buys_left(table, self._seat)
        return (
            *_contract_inputs(table),
            log(table.seats / 4),
            (self._seat - table.turn) % table.seats / table.seats,
            log(rivals.laps) / 2,
            min(rivals.laps_played, 20) / 10,
            1 / (1 + rivals.laps_of_stock),
            len(down) / others,
            down.count(1),
            down.count(2),
            sum(down) / others / 4,
            min(sum(waiting) / others, 20) / 10,
            min(sum(table.bought[seat] for seat in rivals.seats) / others, 4) / 2,
            4 * fitting / max(1, self._live.total()),
            left == 0,
            rules.lay_at_once,
            rules.calls,
            rules.must_discard,
            rules.extra_melds,
            rules.swaps == "none",
            rules.wild_limit == "half",
            rules.wild_limit == "one",
            (rules.jokers - 2) / 2,
            packs_for(rules, table.seats) == 4,
            0 if left is None else 1 / (1 + left),
        )

    def _near(self, hand: Pile, size: int) -> Nearness | None:
        return None if self._stage == "down" else nearness(hand, self._table.contract, size)

    def _chances(self, hand: Pile, draws: int, size: int) -> tuple[float, ...]:
        """Of going down, sooner or later, after `draws` unknown cards from the stock."""
        if draws not in self._odds:
            table = self._table
            buying = not table.contract.whole and buys_left(table, self._seat) != 0
            reach = _REACH
            if buying:
                reach += _REACH_BY_BUYING * min(4, table.seats - 2)
            futures = Futures(self._live, self._rivals.laps, reach, draws)
            self._odds[draws] = ContractOdds(futures, table.contract, _SAMPLES)
        return self._odds[draws].chances(hand, size)

    def _features(
        self, step: Step, hand: Pile, size: int, near: Nearness | None, given: Card | None = None
    ) -> Features:
        """`size` is what the hand will come to at its next draw."""
        self._thinking.check()
        rules, owed = self._table.rules, step == "take"  # A discard is owed.
        spare = near.spare if near else stuck(self._table, hand)
        # The hardest to be rid of go first: as discards, if there are turns to come.
        idle = sorted(
            (
                (float(self._lay_offs.has_a_place(card, near)), card_cost(rules, card))
                for card in spare
            ),
            key=lambda pair: (pair[0] - 1) * (8 + pair[1]),
        )
        cost = hand_cost(rules, hand) - (idle[0][1] if owed and idle else 0)
        left = [pair for pair in idle[owed + (near.short if near else 0) :] if pair[0] < 1]
        costs = sorted(cost for _, cost in left)
        chances = self._chances(hand, step in ("draw", "buy"), size) if near else (1.0,) * 4
        if buys := self._buys_needed(size):
            chances = tuple(chance * power(_BUY_COMES, buys) for chance in chances)
        merits = (
            *chances,
            chances[0] == 1,
            -cost / 50,
            -cost / 50 * (1 - chances[1]),
            -(len(hand) - owed) / 5,
            hand.count(JOKER) / 2,
            not left,
            1 / (1 + len(left)),
            -len(left) / 3,
            -sum(costs) / 20,
            -sum(costs[:-1]) / 20,
            -add_up(1 - chance for chance, _ in left) / 3,
            -add_up((1 - chance) * cost for chance, cost in left) / 20,
            prod(chance for chance, _ in left),
            *(-gift for gift in self._gifts(given)),
            -min(buys, 4) / 2,
            -near.short / 4 if near else 0,
        )
        return Features(self._stage, (*self._context, *(step == each for each in _STEPS)), merits)

    def _gifts(self, card: Card | None) -> tuple[float, ...]:
        """What a discard gives away: a lay-off, a way out, and help with a contract."""
        if card is None:
            return 0, 0, 0
        counts = [self._view.counts[seat] for seat in self._rivals.can_lay_off(card)]
        wanted = add_up(fit for _, fit in self._rivals.collectors(card))
        return bool(counts), power(min(counts), -2) if counts else 0, wanted

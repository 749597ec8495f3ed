"""What each choice is worth to a seat, in points gained on its rivals. Higher is better."""

from collections import Counter
from functools import cached_property
from typing import NamedTuple

from kcorner.ai.brain import Thinking
from kcorner.ai.liverpool.futures import SAMPLES, Futures
from kcorner.ai.liverpool.odds import Odds
from kcorner.ai.liverpool.rivals import Rivals, company
from kcorner.ai.liverpool.turns import lays_off, stuck
from kcorner.cards import JOKER, Card
from kcorner.games.liverpool import aids
from kcorner.games.liverpool.finder import Nearness
from kcorner.games.liverpool.legality import buys_left
from kcorner.games.liverpool.melds import beyond, openings, without
from kcorner.games.liverpool.model import RUN_SIZE, Pile, pack_for
from kcorner.games.liverpool.scoring import card_cost, hand_cost
from kcorner.games.liverpool.views import View

_AVERAGE_CARD = 8.0
_LONGEST_WHOLE_HAND = 21
_LONGEST_HAND = 30


class Skill(NamedTuple):
    samples: int = SAMPLES
    counts: bool = True
    holds_jokers: bool = True
    looks_ahead: bool = True
    horizon: float = 0.7
    horizon7: float = 1.1
    reach: float = 1.2
    reach_buy: float = 0.25
    stake: float = 100.0
    stake7: float = 130.0
    shed: float = 1.1
    shed_down: float = 1.2
    buy: float = 3.0
    buy_pts: float = 1.5
    buy7: float = 4.0
    take: float = 2.0
    take7: float = 3.0
    fit: float = 0.8
    feed: float = 1.0
    collect: float = 3.0
    card_out: float = 8.0
    hold_at: int = 2
    floor7: float = 0.2


EXPERT = Skill()
HARD = Skill(samples=64, counts=False, holds_jokers=False, looks_ahead=False)


def too_big(view: View) -> bool:
    """A hand this size is left to rules of thumb, since its odds would be slow to count."""
    return len(view.hand) > (_LONGEST_WHOLE_HAND if view.table.contract.whole else _LONGEST_HAND)


class Prices:
    def __init__(self, view: View, skill: Skill, thinking: Thinking) -> None:
        assert view.seat is not None
        self._view, self._table, self._hand = view, view.table, view.hand
        self._seat = view.seat
        self._skill = skill
        self._thinking = thinking
        self._rivals = Rivals(view)
        self._down = view.table.is_down(view.seat)
        self._whole = view.table.contract.whole
        self._stake = skill.stake7 if self._whole else skill.stake
        self._open = {face for meld in view.table.melds for face in openings(meld)}
        self._odds: dict[int, Odds] = {}

    @cached_property
    def urgency(self) -> float:
        """The share of a card's cost that keeping it for now is likely to add to the score."""
        skill = self._skill
        floor = skill.floor7 if self._whole else 0.05
        return min(1.0, floor + (skill.shed_down if self._down else skill.shed) / self._rivals.laps)

    @cached_property
    def _live(self) -> Counter[Card]:
        if self._skill.counts:
            return self._rivals.live
        return Counter(pack_for(self._table.seats)) - Counter(self._hand)

    @cached_property
    def _near(self) -> Nearness:
        return aids.progress(self._view)

    def _cost(self, card: Card) -> int:
        return card_cost(self._table.rules, card)

    def _burden(self, card: Card) -> float:
        """What it costs, once down, to hold a card that fits nothing."""
        return self._skill.card_out + self.urgency * self._cost(card)

    def _fits(self, card: Card) -> bool:
        return card == JOKER or card in self._open or Card(card.rank, "") in self._open

    def _chance(self, hand: Pile, draws: int = 0, size: int = 0) -> float:
        """Of going down in time with that hand, after `draws` unknown cards from the stock."""
        self._thinking.check()
        if draws not in self._odds:
            skill, table = self._skill, self._table
            buying = not self._whole and buys_left(table, self._seat) != 0
            reach = skill.reach + buying * skill.reach_buy * min(4, table.seats - 2)
            turns = self._rivals.laps * (skill.horizon7 if self._whole else skill.horizon)
            self._odds[draws] = Odds(
                Futures(self._live, turns, reach, draws), table.contract, skill.samples
            )
        return self._odds[draws].chance(hand, size or len(hand) + 1)

    def _extends_own(self, card: Card) -> bool:
        """Whether the card would go on a meld that the hand has made, but not yet tabled."""
        for run, cards, lacks in self._near.partials:
            if lacks or cards[0] == JOKER:
                continue
            if not run and card.rank == cards[0].rank:
                return True
            if run and card.suit == cards[0].suit and card.rank - cards[0].rank in (-1, RUN_SIZE):
                return True
        return False

    def _prospect(self, card: Card) -> float:
        """The chance that a card will have a meld to go on before the deal ends."""
        if self._fits(card):
            return 1.0
        if not self._skill.looks_ahead:
            return 0.0
        if not self._down and self._extends_own(card):
            return 1.0
        table, rivals, never = self._table, self._rivals, 1.0
        for faces in (
            end for meld in table.melds if meld.suit == card.suit for end in beyond(meld)
        ):
            if card in faces:
                bridged = 1.0
                for face in faces[: faces.index(card)]:
                    bridged *= 1 if face in self._hand else 0.2 + 0.15 * self._live[face]
                never *= 1 - bridged
        for seat in rivals.seats:
            if not table.is_down(seat):
                books = table.contract.books * (0.04 + 0.4 * rivals.collects(seat, card))
                never *= 1 - min(0.6, books + 0.02 * table.contract.runs)
        return (1 - never) * min(1.0, 0.4 + rivals.laps / 6)

    def _as_spare(self, card: Card, chance: float) -> float:
        """What a card is worth as a later lay-off, to a hand with that chance of going down."""
        if self._whole or not self._skill.looks_ahead:
            return 0.0
        return self._skill.fit * chance * self._skill.card_out * self._prospect(card)

    def _feeding(self, card: Card) -> float:
        """What it costs to let the rivals have this card."""
        skill = self._skill
        cost = sum(fit for _, fit in self._rivals.collectors(card)) * skill.collect
        if seats := self._rivals.can_lay_off(card):
            exposed = hand_cost(self._table.rules, self._hand) * 0.5 + 10
            cost += skill.feed * exposed / min(self._view.counts[seat] for seat in seats) ** 1.5
        return cost

    def _wanted(self, card: Card) -> bool:
        """A quick test that spares most discards the count of the odds."""
        return self._fits(card) or bool(company(self._table.contract, self._hand, card))

    def taking(self, card: Card) -> float:
        """What taking the discard gains over drawing from the stock."""
        if self._down:
            return self._taking_when_down(card)
        size = len(self._hand) + 1
        taken = self._chance((*self._hand, card), 0, size)
        gain = self._stake * (taken - self._chance(self._hand, 1, size))
        gain += self._as_spare(card, taken) + 10 * (card == JOKER)
        cheaper = self.urgency * (_AVERAGE_CARD - self._cost(card)) * 0.5 * (card != JOKER)
        return gain + cheaper - (self._skill.take7 if self._whole else self._skill.take)

    def _taking_when_down(self, card: Card) -> float:
        worst = max(map(self._burden, stuck(self._table, self._hand)), default=self._skill.card_out)

        def worth(card: Card, fits: bool) -> float:
            return worst if fits else max(0.0, worst - self._burden(card))

        drawn = sum(copies * worth(c, self._fits(c)) for c, copies in self._live.items())
        return worth(card, lays_off(self._view, card)) - drawn / max(1, self._live.total())

    def buying(self, card: Card) -> float:
        """What buying gains over passing."""
        skill = self._skill
        price = skill.buy7 if self._whole else skill.buy
        price += min(1.0, skill.buy_pts / self._rivals.laps) * (self._cost(card) + _AVERAGE_CARD)
        if not self._wanted(card):
            return -price
        bought = self._chance((*self._hand, card), 1, len(self._hand) + 3)
        gain = self._stake * (bought - self._chance(self._hand))
        return gain + self._as_spare(card, bought) * 0.5 + 10 * (card == JOKER) - price

    def discarding(self, also: Card | None = None) -> dict[Card, float]:
        """The price of each discard; only the differences mean anything. Jokers only if asked."""
        cards = sorted({card for card in self._hand if card != JOKER or card == also}) or [JOKER]
        left = stuck(self._table, self._hand) if self._down else self._near.spare
        prices = {}
        for card in cards:
            price = self.urgency * self._cost(card) - self._feeding(card) - 15 * (card == JOKER)
            if self._down:
                price -= self._burden(card) * (self._prospect(card) if card in left else 1.5)
            else:
                chance = self._chance(without(self._hand, [card]))
                price += self._stake * chance - (card in left and self._as_spare(card, chance))
            prices[card] = price
        return prices

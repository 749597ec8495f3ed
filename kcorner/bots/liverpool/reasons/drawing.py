"""Why the discard is taken or bought, or left."""

from collections.abc import Iterator
from itertools import chain

from kcorner.bots.liverpool.reasons.facts import Facts
from kcorner.bots.liverpool.reasons.ranking import LONGEST, Reason, telling
from kcorner.core.cards import JOKER, labels
from kcorner.core.text import count
from kcorner.games.liverpool import bookkeeping
from kcorner.games.liverpool.legality import buys_left, may_take
from kcorner.games.liverpool.model import Kind, Move
from kcorner.games.liverpool.suggestions import stuck

_MISTAKES = {  # By the better move.
    "take": "left a useful discard",
    "draw": "took a poor discard",
    "buy": "passed a good buy",
    "pass": "made a poor buy",
}
_INSTEAD: dict[Kind, Kind] = {"take": "draw", "draw": "take", "buy": "pass", "pass": "buy"}


class _Offer:
    def __init__(self, facts: Facts) -> None:
        self._facts = facts
        self._card = facts.table.discards[-1]
        self._with = (*facts.hand, self._card)
        self._buying = facts.table.phase == "buy"

    def _is_nearer(self) -> bool:
        facts = self._facts
        return not facts.down and facts.short(self._with) < facts.short(facts.hand)

    def _can_be_tabled(self) -> bool:
        """With the help of the hand, if need be."""
        table = self._facts.table
        return len(stuck(table, self._with)) <= len(stuck(table, self._facts.hand))

    def _average_cost(self) -> int:
        unseen = self._facts.unseen
        return round(sum(map(self._facts.cost, unseen.elements())) / max(1, unseen.total()))

    # For having it

    def helps_contract(self) -> Iterator[Reason]:
        facts = self._facts
        card = self._card
        if facts.down:
            return
        if self._is_nearer():
            short = facts.short(self._with)
            partners = facts.partners(card, self._with)
            gain = f"leaves you {count(short, 'card')} short" if short else "completes the contract"
            if self._buying and facts.contract.whole:  # The hand grows, so it is no nearer.
                gain = "has a place in your melds"
            yield Reason(
                f"{card} goes with your {labels(partners)}, and {gain}"
                if partners
                else f"{card} {gain}"
            )
        if self._buying and (buys := bookkeeping.buys_needed(facts.view)):
            yield Reason(f"your hand is too small to go down without {count(buys, 'more buy')}")
        outs = facts.outs(self._with)
        fewer = facts.outs(facts.hand)
        odds = ""
        if outs is not None and fewer is not None and outs > fewer:
            odds = f"{count(outs, 'unseen card')} would help, against {fewer}"
        if facts.short(facts.hand) and (mates := facts.mates(card, facts.hand)):
            yield Reason(
                f"{card} goes with your {labels(mates)}", more=odds and f"; with it, {odds}"
            )
        if odds:
            yield Reason(f"with {card}, {odds}")

    def lays_off(self) -> Iterator[Reason]:
        facts = self._facts
        card = self._card
        if number := facts.meld_for(card):
            yield Reason(
                f"{card} can go on meld {number}{'' if facts.down else ' once you are down'}"
            )
        if facts.down and self._can_be_tabled():
            yield Reason(f"{card} can be tabled with cards that you hold")
        ready = not (facts.down or facts.contract.whole or facts.short(facts.hand))
        if ready and (mates := facts.mates(card, facts.hand)):
            yield Reason(f"{card} goes with your {labels(mates)}")
        if gap := facts.gap_to_meld(card):
            yield Reason(f"{card} can go on meld {gap[0]} after {gap[1]}")

    def is_cheap(self) -> Iterator[Reason]:
        card = self._card
        cost = self._facts.cost(self._card)
        usual = self._average_cost()
        if cost < usual and not self._buying:
            yield Reason(f"{card} costs only {cost} to hold, and the average unseen card {usual}")

    def odds_for_having(self) -> Reason:
        facts = self._facts
        card = self._card
        if self._buying:
            odds = next(self.stock_may_help(), None)
            return Reason("a buy brings a stock card too", more=f"; {odds}" if odds else "")
        dearer = sum(facts.cost(other) > facts.cost(card) for other in facts.unseen.elements())
        return Reason(f"{dearer} of the {facts.unseen.total()} unseen cards cost more than {card}")

    # For leaving it

    def worth(self) -> str:
        """What the card would do for the hand, which may be nothing."""
        facts = self._facts
        card = self._card
        if facts.down:
            return f"{card} {'fits a meld' if facts.meld_for(card) else 'fits no meld'}"
        if not facts.short(facts.hand):
            return "you hold the contract already"
        return f"{card} {'would help' if self._is_nearer() else 'brings the contract no nearer'}"

    def has_worth(self) -> bool:
        facts = self._facts
        return bool(facts.meld_for(self._card)) if facts.down else self._is_nearer()

    def stock_may_help(self) -> Iterator[Reason]:
        facts = self._facts
        total = self._facts.unseen.total()
        if not facts.down and (outs := facts.outs(facts.hand)):
            yield Reason(f"{outs} of the {total} unseen cards would help")

    def stock_may_fit(self) -> Iterator[Reason]:
        facts = self._facts
        if (facts.down or not facts.short(facts.hand)) and (fitting := facts.fitting()):
            yield Reason(f"{fitting} of the {facts.unseen.total()} unseen cards would fit")

    def is_dear(self) -> Iterator[Reason]:
        cost = self._facts.cost(self._card)
        usual = self._average_cost()
        if cost > usual:
            named = "it" if str(self._card) in self.worth() else self._card
            yield Reason(f"{named} costs {cost}, and the average unseen card {usual}")

    def buy_is_dear(self) -> Iterator[Reason]:
        facts = self._facts
        points = self._facts.cost(self._card) + self._average_cost()
        if (seat := facts.nearest_out()) is not None:
            yield Reason(
                f"{facts.who(seat)} is down, with {count(facts.view.counts[seat], 'card')} left"
            )
        yield Reason(f"a buy adds about {points} points to your hand")

    def buy_is_a_burden(self) -> Iterator[Reason]:
        facts = self._facts
        if facts.contract.whole:
            yield Reason("your melds would have to hold two more cards")
        last = ", and is your last" if buys_left(facts.table, facts.seat) == 1 else ""
        yield Reason("a buy is two more cards to get rid of", more=last)


def _for_having(facts: Facts, move: Move, other: Move) -> Reason:
    offer = _Offer(facts)
    card = facts.table.discards[-1]
    if card == JOKER:
        return Reason("a joker stands for any card")
    reasons = chain(
        telling(
            facts.view,
            move,
            other,
            {
                "contract": offer.helps_contract,
                "lay-offs": offer.lays_off,
                "points": offer.is_cheap,
            },
        ),
        offer.helps_contract(),
        offer.lays_off(),
        offer.is_cheap(),
    )
    return next(chain(reasons, [offer.odds_for_having()]))


def _for_leaving(facts: Facts, move: Move, other: Move) -> Reason:
    offer = _Offer(facts)
    if move.kind == "draw":
        weighed = telling(
            facts.view,
            move,
            other,
            {
                "contract": offer.stock_may_help,
                "lay-offs": offer.stock_may_fit,
                "points": offer.is_dear,
            },
        )
        reasons = chain(weighed, offer.stock_may_help(), offer.stock_may_fit())
    else:
        weighed = telling(
            facts.view,
            move,
            other,
            {"lay-offs": offer.buy_is_a_burden, "points": offer.buy_is_dear},
        )
        reasons = chain(weighed, offer.buy_is_a_burden())
    worth = offer.worth()
    for reason in reasons:
        text = f"{worth}{', but' if offer.has_worth() else ';'} {reason.text}"
        if len(text) <= LONGEST:
            return reason._replace(text=text)
    return Reason(worth)


def for_answering(facts: Facts, move: Move) -> Reason:
    """For a take, a draw, a buy or a pass."""
    if move.kind == "draw" and not may_take(facts.table):
        return Reason("after three idle laps the draw must be from the stock")
    other = move._replace(kind=_INSTEAD[move.kind])
    reason_for = _for_having if move.kind in ("take", "buy") else _for_leaving
    return reason_for(facts, move, other)._replace(kind=_MISTAKES[move.kind])

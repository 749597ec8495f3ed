"""Why the top discard is taken or bought, or left."""

from collections.abc import Iterator
from itertools import chain

from kcorner.bots.liverpool.reasons.facts import Facts
from kcorner.bots.liverpool.reasons.ranking import (
    MAX_LENGTH,
    Reason,
    ReasonsByAspect,
    ranked_reasons,
)
from kcorner.core.cards import JOKER, labels
from kcorner.core.text import count
from kcorner.games.liverpool import bookkeeping
from kcorner.games.liverpool.legality import buys_left, may_take
from kcorner.games.liverpool.model import Kind, Move
from kcorner.games.liverpool.suggestions import stuck

_MISTAKES = {  # The key is the better move.
    "take": "left a useful discard",
    "draw": "took a poor discard",
    "buy": "passed a good buy",
    "pass": "made a poor buy",
}
_OPPOSITE: dict[Kind, Kind] = {"take": "draw", "draw": "take", "buy": "pass", "pass": "buy"}


def for_answering(facts: Facts, move: Move) -> Reason:
    """Return the reason for a take, a draw, a buy or a pass."""
    if move.kind == "draw" and not may_take(facts.table):
        return Reason("after three idle laps the draw must be from the stock")
    opposite = move._replace(kind=_OPPOSITE[move.kind])
    if move.kind in ("take", "buy"):
        reason = _for_picking_up(facts, move, opposite)
    else:
        reason = _for_leaving(facts, move, opposite)
    return reason._replace(kind=_MISTAKES[move.kind])


def _for_picking_up(facts: Facts, move: Move, opposite: Move) -> Reason:
    """Return the reason for a take or a buy: one that mattered to `expert`, or any true one."""
    offer = _Offer(facts)
    if offer.card == JOKER:
        return Reason("a joker stands for any card")
    by_aspect: ReasonsByAspect = {
        "contract": offer.helps_contract,
        "lay-offs": offer.lays_off,
        "points": offer.is_cheap,
    }
    ranked = ranked_reasons(facts.view, move, opposite, by_aspect)
    reasons = chain(ranked, offer.helps_contract(), offer.lays_off(), offer.is_cheap())
    return next(reasons, None) or offer.last_resort()


def _for_leaving(facts: Facts, move: Move, opposite: Move) -> Reason:
    """Return the reason for a draw or a pass: what the card would do, and why that isn't enough."""
    offer = _Offer(facts)
    by_aspect: ReasonsByAspect
    fallbacks: Iterator[Reason]
    if move.kind == "draw":
        by_aspect = {
            "contract": offer.stock_may_help,
            "lay-offs": offer.stock_may_fit,
            "points": offer.is_costly,
        }
        fallbacks = chain(offer.stock_may_help(), offer.stock_may_fit())
    else:
        by_aspect = {"lay-offs": offer.buy_adds_cards, "points": offer.buy_adds_points}
        fallbacks = offer.buy_adds_cards()
    effect = offer.effect_text()
    joint = ", but" if offer.is_useful() else ";"
    for reason in chain(ranked_reasons(facts.view, move, opposite, by_aspect), fallbacks):
        text = f"{effect}{joint} {reason.text}"
        if len(text) <= MAX_LENGTH:
            return reason._replace(text=text)
    return Reason(effect)


class _Offer:
    """The top discard, and the true things that can be said for and against picking it up."""

    def __init__(self, facts: Facts) -> None:
        self.card = facts.table.discards[-1]
        self._facts = facts
        self._hand_with_card = (*facts.hand, self.card)
        self._buying = facts.table.phase == "buy"

    def is_useful(self) -> bool:
        """Return whether the card brings the contract nearer, or once down, fits a meld."""
        facts = self._facts
        if facts.down:
            return bool(facts.meld_for(self.card))
        return facts.cards_short(self._hand_with_card) < facts.cards_short(facts.hand)

    def effect_text(self) -> str:
        """Say what the card would do for the hand, which may be nothing."""
        card = self.card
        if self._facts.down:
            return f"{card} fits a meld" if self.is_useful() else f"{card} fits no meld"
        if self._holds_contract():
            return "you hold the contract already"
        if self.is_useful():
            return f"{card} would help"
        return f"{card} brings the contract no nearer"

    # Reasons for picking it up

    def helps_contract(self) -> Iterator[Reason]:
        """Yield what the card does for the contract, the plainest gain first."""
        facts = self._facts
        card = self.card
        if facts.down:
            return
        if self.is_useful():
            gain = self._gain_text()
            if partners := facts.planned_partners(card, self._hand_with_card):
                yield Reason(f"{card} goes with your {labels(partners)}, and {gain}")
            else:
                yield Reason(f"{card} {gain}")
        if self._buying and (buys := bookkeeping.buys_needed(facts.view)):
            yield Reason(f"your hand is too small to go down without {count(buys, 'more buy')}")
        odds = self._better_odds_text()
        partners = facts.possible_partners(card, facts.hand)
        if partners and not self._holds_contract():
            detail = f"; with it, {odds}" if odds else ""
            yield Reason(f"{card} goes with your {labels(partners)}", detail=detail)
        if odds:
            yield Reason(f"with {card}, {odds}")

    def lays_off(self) -> Iterator[Reason]:
        """Yield the ways in which the card could be put on the table, now or later."""
        facts = self._facts
        card = self.card
        if number := facts.meld_for(card):
            when = "" if facts.down else " once you are down"
            yield Reason(f"{card} can go on meld {number}{when}")
        if facts.down and self._can_be_tabled():
            yield Reason(f"{card} can be tabled with cards that you hold")
        ready = not facts.down and not facts.contract.whole and self._holds_contract()
        if ready and (partners := facts.possible_partners(card, facts.hand)):
            yield Reason(f"{card} goes with your {labels(partners)}")
        if gap := facts.gap_to_meld(card):
            yield Reason(f"{card} can go on meld {gap.meld_number} after {gap.missing}")

    def is_cheap(self) -> Iterator[Reason]:
        """Yield a reason to take the card if it costs less than a draw is likely to."""
        card = self.card
        cost = self._facts.cost(card)
        average = self._average_cost()
        if cost < average and not self._buying:
            yield Reason(f"{card} costs only {cost} to hold, and the average unseen card {average}")

    def last_resort(self) -> Reason:
        """Return a fact about picking the card up that can be stated in any position."""
        facts = self._facts
        card = self.card
        if self._buying:
            odds = next(self.stock_may_help(), None)
            return Reason("a buy brings a stock card too", detail=f"; {odds}" if odds else "")
        unseen = facts.unseen
        costlier = sum(facts.cost(other) > facts.cost(card) for other in unseen.elements())
        return Reason(f"{costlier} of the {unseen.total()} unseen cards cost more than {card}")

    # Reasons for leaving it

    def stock_may_help(self) -> Iterator[Reason]:
        """Yield the odds that a stock card brings the contract nearer, if it can."""
        facts = self._facts
        if not facts.down and (outs := facts.outs(facts.hand)):
            yield Reason(f"{outs} of the {facts.unseen.total()} unseen cards would help")

    def stock_may_fit(self) -> Iterator[Reason]:
        """Yield the odds that a stock card fits a meld, for a seat that is down or about to be."""
        facts = self._facts
        if (facts.down or self._holds_contract()) and (fitting := facts.unseen_that_fit()):
            yield Reason(f"{fitting} of the {facts.unseen.total()} unseen cards would fit")

    def is_costly(self) -> Iterator[Reason]:
        """Yield a reason to draw if the card costs more than a draw is likely to."""
        cost = self._facts.cost(self.card)
        average = self._average_cost()
        if cost > average:
            subject = "it" if str(self.card) in self.effect_text() else self.card
            yield Reason(f"{subject} costs {cost}, and the average unseen card {average}")

    def buy_adds_points(self) -> Iterator[Reason]:
        """Yield reasons to pass that are about being caught with the two cards of a buy."""
        facts = self._facts
        seat = facts.nearest_out()
        if seat is not None:
            left = count(facts.view.counts[seat], "card")
            yield Reason(f"{facts.name_of(seat)} is down, with {left} left")
        points = facts.cost(self.card) + self._average_cost()
        yield Reason(f"a buy adds about {points} points to your hand")

    def buy_adds_cards(self) -> Iterator[Reason]:
        """Yield reasons to pass that are about getting rid of the two cards of a buy."""
        facts = self._facts
        if facts.contract.whole:
            yield Reason("your melds would have to hold two more cards")
        detail = ", and is your last" if buys_left(facts.table, facts.seat) == 1 else ""
        yield Reason("a buy is two more cards to get rid of", detail=detail)

    def _holds_contract(self) -> bool:
        return self._facts.cards_short(self._facts.hand) == 0

    def _can_be_tabled(self) -> bool:
        """Return whether the card can go on the table, if need be with other cards of the hand."""
        table = self._facts.table
        return len(stuck(table, self._hand_with_card)) <= len(stuck(table, self._facts.hand))

    def _average_cost(self) -> int:
        """Return the cost of the average unseen card, to the nearest point."""
        unseen = self._facts.unseen
        return round(sum(map(self._facts.cost, unseen.elements())) / max(1, unseen.total()))

    def _gain_text(self) -> str:
        """Say how near to the contract a useful card leaves the hand."""
        if self._buying and self._facts.contract.whole:  # The hand grows, so it is no nearer.
            return "has a place in your melds"
        short = self._facts.cards_short(self._hand_with_card)
        return f"leaves you {count(short, 'card')} short" if short else "completes the contract"

    def _better_odds_text(self) -> str | None:
        """Say how many more unseen cards would help with the card in hand, or None if no more."""
        outs = self._facts.outs(self._hand_with_card)
        outs_now = self._facts.outs(self._facts.hand)
        if outs is None or outs_now is None or outs <= outs_now:
            return None
        return f"{count(outs, 'unseen card')} would help, against {outs_now}"

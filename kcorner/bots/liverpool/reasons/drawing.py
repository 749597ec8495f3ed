"""Why the top discard is taken or bought, or left."""

from collections.abc import Iterator
from functools import cached_property
from statistics import fmean

from kcorner.bots.liverpool.differences import Guesses
from kcorner.bots.liverpool.reasons.facts import Facts
from kcorner.bots.liverpool.reasons.ranking import (
    CLEAR_GUESS,
    UNEXPLAINED,
    Reason,
    ReasonsByAspect,
    goes_with,
    ranked_reasons,
)
from kcorner.core.cards import Card, labels
from kcorner.core.text import count
from kcorner.games.liverpool import bookkeeping
from kcorner.games.liverpool.legality import buy_size, buys_left, may_take
from kcorner.games.liverpool.melds import wild_name
from kcorner.games.liverpool.model import Move
from kcorner.games.liverpool.narration import stock_cards

_MISTAKES = {  # The key is the better move.
    "take": "left a useful discard",
    "draw": "took a poor discard",
    "buy": "passed a good buy",
    "pass": "made a poor buy",
}


def for_answering(facts: Facts, move: Move) -> Reason:
    """Return the reason for a take, a draw, a buy or a pass."""
    if move.kind == "draw" and not may_take(facts.table):
        return Reason("after three idle laps the draw must be from the stock")
    offer = _Offer(facts)
    if move.kind == "draw":
        reasons = offer.for_drawing()
    elif move.kind == "pass":
        reasons = offer.for_passing()
    else:
        reasons = offer.for_picking_up(move)
    found = next((reason for reason in reasons if reason.fits), Reason(UNEXPLAINED))
    return found._replace(kind=_MISTAKES[move.kind])


class _Offer:
    """The top discard, and the true things that can be said for and against picking it up."""

    def __init__(self, facts: Facts) -> None:
        card = facts.table.discards[-1]
        self._card = card
        self._facts = facts
        self._hand_with_card = (*facts.hand, card)
        self._buying = facts.table.phase == "buy"
        self._short = 0 if facts.down else facts.cards_short(facts.hand)
        # A hand wants cards for its contract, and once it holds that, cards that it can lay off.
        if self._short:
            self._is_useful = facts.cards_short(self._hand_with_card) < self._short
        else:
            self._is_useful = facts.could_lay_off(card)

    @cached_property
    def _chance(self) -> int | None:
        """The percentage of draws that would be useful, or None if that can't be counted."""
        facts = self._facts
        return facts.chance_of_help(facts.hand) if self._short else facts.chance_of_a_lay_off

    @cached_property
    def _partners(self) -> list[Card]:
        return self._facts.partners(self._card, self._facts.hand) if self._short else []

    @property
    def _penalty_cards(self) -> str:
        cards = self._facts.table.rules.buy_cards
        return "the penalty card" if cards == 1 else f"{cards} penalty cards"

    # Reasons for picking it up

    def for_picking_up(self, move: Move) -> Iterator[Reason]:
        """Yield the reasons for a take or a buy: a sure gain, or else what counted most."""
        facts = self._facts
        if self._card.wild:
            yield self._at_a_price(f"{wild_name(self._card)} stands for any card")
        if self._is_useful:
            yield from self._sure_gain()
        if self._buying and (buys := bookkeeping.buys_needed(facts.view)):
            yield Reason(f"your hand is too small to go down without {count(buys, 'more buy')}")
        by_aspect: ReasonsByAspect = {
            "contract": self._about_contract,
            "lay-offs": self._about_lay_offs,
            "points": self._about_points,
        }
        leaving = move._replace(kind="pass" if self._buying else "draw")
        yield from ranked_reasons(facts.view, move, leaving, by_aspect)
        if self._buying and self._short and self._chance:
            rules = facts.table.rules
            each = "each " if rules.buy_cards > 1 else ""
            odds = f"{each}with a {self._chance}% chance of helping"
            text = f"a buy brings {stock_cards(rules)} too, {odds}"
            yield Reason(text, drawback=f"holding about {self._points_bought()} more points")

    def _at_a_price(self, text: str) -> Reason:
        """Return a reason to pick the card up, weighed against a penalty card or a lost draw."""
        if self._buying:
            return Reason(text, drawback=self._penalty_cards)
        if not self._chance:
            return Reason(text)
        use = "helping" if self._short else "a lay-off"
        return Reason(text, drawback=f"a draw's {self._chance}% chance of {use}")

    def _sure_gain(self) -> Iterator[Reason]:
        """Yield what a useful card does for certain, with the odds of a draw's doing as much."""
        facts = self._facts
        card = self._card
        if not self._short:
            number = facts.meld_for(card)
            text = f"{card} can go on meld {number}" if number else f"{card} can be laid off"
            if not facts.down:
                text += " once you are down"
            elif not number:
                text += " with cards that you hold"
        elif partners := facts.planned_partners(card, self._hand_with_card):
            text = f"{goes_with(card, partners)} and {self._gain_text()}"
        else:
            text = f"{card} {self._gain_text()}"
        if self._buying:
            yield self._at_a_price(text)
        elif self._chance is None:
            yield Reason(text)
        elif self._chance < 100:
            as_much = "would do that" if self._short else "could be laid off"
            yield Reason(f"{text}; only {self._chance}% of draws {as_much}")

    def _gain_text(self) -> str:
        """Say how near to the contract a useful card leaves the hand."""
        if self._buying and self._facts.contract.whole:  # The hand grows, so it is no nearer.
            return "fills a gap"
        short = self._facts.cards_short(self._hand_with_card)
        if not short:
            return "completes the contract"
        return f"leaves you {count(short, 'card')} short, not {self._short}"

    def _about_contract(self) -> Iterator[Reason]:
        """Yield what a card does for the contract, though it brings that no nearer."""
        card = self._card
        fitting = goes_with(card, self._partners)
        chance = self._chance_with_card()
        if self._chance is not None and chance > self._chance:
            subject = f"{fitting} and" if self._partners else card
            text = f"{subject} lifts your useful draws from {self._chance}% to {chance}%"
            yield self._at_a_price(text) if self._buying else Reason(text)
        if self._partners:
            yield self._at_a_price(fitting)

    def _chance_with_card(self) -> int:
        """Return the percentage of draws that would help once the card is picked up, or 0."""
        facts = self._facts
        if self._is_useful or not self._short or (self._buying and facts.contract.whole):
            return 0
        if self._buying:
            return facts.chance_of_help(self._hand_with_card) or 0
        return facts.chance_of_help_after_discard(self._hand_with_card, self._card)

    def _about_lay_offs(self) -> Iterator[Reason]:
        """Yield the ways in which the card could be laid off later."""
        facts = self._facts
        gap = facts.gap_to_meld(self._card, facts.hand)
        if gap and (gap.between or self._short):  # Otherwise a card in the hand needs that place.
            text = f"{self._card} can go on meld {gap.meld_number}"
            when = f"after {labels(gap.between)}" if gap.between else "once you are down"
            yield self._at_a_price(f"{text} {when}")
        if self._buying or facts.contract.whole or not facts.unseen:
            return
        will_fit = Guesses(facts.view).will_fit
        chance = will_fit(self._card)
        usual = round(fmean(map(will_fit, facts.unseen.elements())))
        if chance >= usual + CLEAR_GUESS:
            odds = f"{self._card} ({chance}%) beats a draw ({usual}%)"
            yield self._at_a_price(f"{odds} for fitting a rival's next meld")

    def _about_points(self) -> Iterator[Reason]:
        """Yield a reason to take the card if it costs less than a draw is likely to."""
        if not self._buying and self._facts.cost(self._card) < self._facts.average_cost:
            yield self._at_a_price(f"{self._card} {self._cost_text()}")

    def _cost_text(self) -> str:
        facts = self._facts
        return f"costs {facts.cost(self._card)} points, and the average draw {facts.average_cost}"

    # Reasons for leaving it

    def _lack_text(self) -> str:
        """Say what a card that isn't useful fails to do, and own up to any promise that it has."""
        card = self._card
        if not self._short:
            is_taken = self._facts.meld_for(card)  # It fits only where a card in the hand does.
            return f"{card} adds no lay-off" if is_taken else f"{card} can't be laid off"
        lack = "brings the contract no nearer"
        if self._buying and self._facts.contract.whole:
            lack = "fills no gap"
        if self._chance_with_card() > (self._chance or 0) and self._partners:
            return f"{goes_with(card, self._partners)} but {lack}"
        return f"{card} {lack}"

    def _noting_contract(self, text: str) -> Reason:
        """Return a reason about lay-offs, saying why they matter to a seat that isn't yet down."""
        is_ready = not self._short and not self._facts.down
        return Reason(text, fuller=f"you hold the contract: {text}" if is_ready else "")

    def for_drawing(self) -> Iterator[Reason]:
        """Yield the reasons to draw from the stock."""
        facts = self._facts
        card = self._card
        if not self._is_useful and self._chance:
            verb = "would" if self._short or facts.meld_for(card) else "could"
            yield self._noting_contract(f"{self._lack_text()}, and {self._chance}% of draws {verb}")
        if facts.cost(card) > facts.average_cost:
            drawback = "its help" if self._is_useful else ""
            yield Reason(f"{card} {self._cost_text()}", drawback=drawback)

    def for_passing(self) -> Iterator[Reason]:
        """Yield the reasons not to buy."""
        facts = self._facts
        card = self._card
        if facts.contract.whole:
            price = "in this deal your melds must hold every card you buy"
        elif points := self._points_bought():
            price = f"buying it adds about {points} points to your hand"
        else:
            price = f"buying it adds {buy_size(facts.table.rules)} cards to get rid of"
        if not self._is_useful:
            yield self._noting_contract(f"{self._lack_text()}, and {price}")
            return
        if facts.contract.whole:
            price = f"your melds must hold {self._penalty_cards} too"
        use = "would help" if self._short else "could be laid off"
        text = f"{card} {use}, but {price}"
        if sign := facts.sign_of_the_end():
            yield Reason(f"{text}, with {sign}")
        if buys_left(facts.table, facts.seat) == 1:
            yield Reason(f"{text}, and uses your last buy")
        if self._short and self._chance:
            yield Reason(f"{text}, while {self._chance}% of draws help for free")
        yield Reason(text)

    def _points_bought(self) -> int:
        """Return the likely cost of the card and its penalty cards."""
        facts = self._facts
        return facts.cost(self._card) + facts.table.rules.buy_cards * facts.average_cost

"""What one turn does that another doesn't, in words. Each claim comes from the two layouts left."""

from collections.abc import Callable, Iterator, Sequence
from typing import Literal, NamedTuple

from kcorner.bots.kings.cardset import KIND, cardset, free_sides, minus, one, plus, wanted
from kcorner.bots.kings.estimates import Estimate
from kcorner.bots.kings.turn_builder import TurnBuilder
from kcorner.core.cards import ACE, KING, RANK_WORDS, Card, by_rank
from kcorner.core.text import count, listing, tenths
from kcorner.games.kings.legality import builds_on
from kcorner.games.kings.model import CORNERS, SIDES, Move
from kcorner.games.kings.narration import score_noun
from kcorner.games.kings.presets import Rules
from kcorner.games.kings.scoring import card_cost
from kcorner.games.kings.views import View

Cause = Literal["race", "costly cards", "passes"]
"""Where a gain comes from. The race is to go out first, or to collect corners."""

_CLEAR_ODDS = 0.02
_FAIR_SHARE = 0.25
MOST_NAMED = 3


class Reason(NamedTuple):
    """`kind` names the mistake of not playing so."""

    words: str
    kind: str
    cause: Cause = "race"


def price(rules: Rules, amount: int) -> str:
    noun = score_noun(rules)
    return f"a {noun}" if amount == 1 else count(amount, noun)


def rival(view: View, among_many: str = "a rival") -> str:
    return "your rival" if len(view.table.seats) == 2 else among_many


def named(cards: Sequence[Card]) -> str:
    """Such as "the 9♦ and 8♣"."""
    return f"the {listing(sorted(cards, key=by_rank))}"


class Difference:
    """Two ways to play one turn. Cards of a rank and colour count as the same."""

    def __init__(self, view: View, better: Sequence[Move], other: Sequence[Move]) -> None:
        self.view = view
        self.rules = view.table.rules
        self._unseen = view.unseen()
        self._better = TurnBuilder(view, better)
        self._other = TurnBuilder(view, other)
        self.shed = _only_in(self._better, self._other)
        self.kept = _only_in(self._other, self._better)

    def reason(self, estimates: Callable[[], Sequence[Estimate]]) -> Reason | None:
        """The true reason that accounts for most of the gain. `estimates` is the better's first."""
        reasons = [*self.reasons()]
        if len({reason.cause for reason in reasons}) < 2:
            return next(iter(reasons), None)
        gains = _gains(*estimates())
        return max(reasons, key=lambda reason: gains[reason.cause])

    def measured(self, better: Estimate, other: Estimate) -> Reason | None:
        """The same, but only if its cause brings a fair share of the gain."""
        reason = self.reason(lambda: (better, other))
        least = _FAIR_SHARE * (better.payoff - other.payoff)
        return reason if reason and _gains(better, other)[reason.cause] >= least else None

    def reasons(self) -> Iterator[Reason]:
        """All that are true, the most telling of each cause first."""
        yield from self._corners()
        yield from self._costly_cards()
        yield from self._sides()
        yield from self._places()
        yield from self._cards_shed()
        yield from self._passes()

    def _corners(self) -> Iterator[Reason]:
        if self.rules.scoring != "corners":
            return
        seat = self._better.seat
        if self._better.table.corners[seat] > self._other.table.corners[seat]:
            yield Reason(
                "this brings a corner down to its ace, so you collect it", "missed a corner"
            )
        ends = [pile[-1] for at in CORNERS if (pile := self._other.table.piles[at])]
        for card in self.kept:
            if card in ends and card.rank == ACE + 1 and (ace := self._opened_by(card)):
                keep, it = self._keep(card)
                taker = f"{rival(self.view)} could play {ace} on {it} and collect the corner"
                yield Reason(f"{keep}, or {taker}", "left a corner for a rival")

    def _costly_cards(self) -> Iterator[Reason]:
        def cost(card: Card) -> int:
            return card_cost(self.rules, card)

        card = max(self.shed, key=cost, default=None)
        if card and cost(card) > max([self.rules.card_cost, *map(cost, self.kept)]):
            risk = f"{price(self.rules, cost(card))} if {rival(self.view)} goes out"
            words = f"play the {card} now: left in your hand, it costs you {risk}"
            yield Reason(words, "kept a costly card", "costly cards")

    def _sides(self) -> Iterator[Reason]:
        if free_sides(self._better.laid) or not free_sides(self._other.laid):
            return
        who = rival(self.view, "the next player")
        kind = "left a side for a rival"
        piles = self._better.table.piles
        for card in self.kept:
            frees = free_sides(plus(self._better.laid, one(KIND[card])))
            for base in (piles[side][0] for side in SIDES if frees):
                if builds_on(base, card):
                    keep, it = self._keep(card)
                    risk = f"{who} could move the {base} pile onto {it} and use the empty side"
                    yield Reason(f"{keep}, or {risk}", kind)
        for card in self._fillers():
            yield Reason(f"putting the {card} on a side leaves no free side for {who}", kind)

    def _places(self) -> Iterator[Reason]:
        if free_sides(self._better.laid):  # Then any card has a place.
            return
        for card in self.kept:
            if follower := self._opened_by(card):
                keep, it = self._keep(card)
                words = f"{keep}, or {rival(self.view)} could play {follower} on {it}"
                yield Reason(words, "opened a pile for a rival")
        for card in self.shed:
            twins = [other for other in self._unseen if KIND[other] == KIND[card]]
            if twins and card.rank < KING and self._shut_out(card):
                words = (
                    f"the {card} takes the place where {rival(self.view)} could play the {twins[0]}"
                )
                yield Reason(words, "left a place for a rival")

    def _cards_shed(self) -> Iterator[Reason]:
        left = len(self._better.hand)
        instead = len(self._other.hand)
        tables = self.view.table, self._better.table, self._other.table
        ends = [pile[-1] for table in tables for pile in table.piles if pile]
        for card in self._fillers():
            if card.rank < KING and not any(builds_on(card, end) for end in ends):
                words = f"the {card} fits on no pile, so a free side is your chance to play it"
                yield Reason(words, "kept an awkward card")
        if left < instead:
            few = not self.kept and len(self.shed) <= MOST_NAMED
            subject = f"playing {named(self.shed)}" if few else "this"
            words = (
                f"{subject} leaves you {count(left, 'card')} to get rid of, instead of {instead}"
            )
            yield Reason(words, "held cards back")

    def _passes(self) -> Iterator[Reason]:
        rules = self.rules
        better = self._better
        other = self._other
        if not (rules.pass_cost and better.table.moved):
            return
        fee = price(rules, rules.pass_cost)
        if not other.table.moved and len(self.shed) <= MOST_NAMED:
            deed = f"playing {named(self.shed)}" if self.shed else "moving a pile"
            words = f"{deed} saves you {fee}, which is what a pass costs"
            yield Reason(words, "paid for a needless pass", "passes")
        if rules.must_play or any(sure_to_fit(self.view, other.laid, c) for c in other.hand):
            return
        for card in self.kept:
            if sure_to_fit(self.view, better.laid, card):
                saving = f"playing it then saves you {fee} for a pass"
                words = f"keep the {card} for next turn: nobody can take its place, and {saving}"
                yield Reason(words, "left nothing for the next turn", "passes")

    def _keep(self, card: Card) -> tuple[str, str]:
        """The advice to keep it, with any others that are kept, and what to call it afterwards."""
        if len(self.kept) == 1:
            return f"keep the {card}", "it"
        if len(self.kept) <= MOST_NAMED:
            return f"keep {named(self.kept)}", f"the {card}"
        return f"keep the {card} and {len(self.kept) - 1} more of your cards", f"the {card}"

    def _fillers(self) -> list[Card]:
        """The cards that only the better turn plays, and that stay as the base of a side."""
        piles = self._better.table.piles
        sides = {pile[0] for side in SIDES if (pile := piles[side])}
        return [card for card in self.shed if card in sides]

    def _shut_out(self, card: Card) -> bool:
        """Whether such a card has a place after the other turn, and none after the better."""
        return bool(wanted(self._other.laid) & ~wanted(self._better.laid) & one(KIND[card]))

    def _opened_by(self, card: Card) -> str:
        """What somebody else may hold that only has a place once the card is played."""
        cards = [other for other in self._unseen if builds_on(other, card)]
        if not (cards and self._shut_out(cards[0])):
            return ""
        if len(cards) == 1:
            return f"the {cards[0]}"
        return f"a {'red' if cards[0].red else 'black'} {RANK_WORDS[cards[0].rank]}"


def _only_in(line: TurnBuilder, other: TurnBuilder) -> list[Card]:
    """The cards that one line plays and the other doesn't, kings first."""
    extra = minus(line.laid, line.laid & other.laid)
    cards = []
    for card in sorted(filter(None, (move.card for move in line.moves)), key=by_rank):
        if card in other.hand and extra & one(KIND[card]):
            extra = minus(extra, one(KIND[card]))
            cards.append(card)
    return cards


def sure_to_fit(view: View, laid: int, card: Card) -> bool:
    """Whether the card has a place that nobody else can take."""
    twins = cardset(other for other in view.unseen() if KIND[other] == KIND[card])
    return bool(wanted(plus(laid, twins)) & one(KIND[card]))


def missed_way_out(view: View, better: Sequence[Move], played: Sequence[Move]) -> Reason | None:
    if TurnBuilder(view, better).hand or not TurnBuilder(view, played).hand:
        return None
    words = f"you could have gone out this turn, in {count(len(better), 'move')}"
    return Reason(words, "missed a way out")


def _gains(better: Estimate, other: Estimate) -> dict[Cause, float]:
    costly = other.costly_cards - better.costly_cards
    passes = other.passes - better.passes
    race = better.payoff - other.payoff - costly - passes
    return {"race": race, "costly cards": costly, "passes": passes}


def odds(view: View, better: Estimate, other: Estimate, otherwise: str) -> str:
    """For want of a short reason. `otherwise` names the other turn, as in "if you pass"."""
    if better.wins - other.wins >= _CLEAR_ODDS and view.table.rules.scoring != "corners":
        chances = f"about {better.wins:.0%} of the time this way, and {other.wins:.0%}"
        return f"you go out first {chances} {otherwise}"
    gain = f"{tenths(better.payoff - other.payoff)} {score_noun(view.table.rules)}s"
    return f"on average you end the hand about {gain} better off this way than {otherwise}"

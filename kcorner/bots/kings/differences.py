"""What one turn does that another doesn't, in words. Each claim comes from the two layouts left."""

from collections.abc import Callable, Iterator, Sequence
from typing import Literal, NamedTuple

from kcorner.bots.kings.cardset import (
    KIND,
    CardSet,
    cardset,
    free_sides,
    minus,
    one_of,
    open_places,
    plus,
)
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

MOST_NAMED = 3  # A reason lists no more cards than this.
_CLEAR_ODDS = 0.02  # The least difference in the chance to go out that is worth quoting.
_FAIR_SHARE = 0.25  # The least share of a gain that a mark's reason must account for.


class Reason(NamedTuple):
    """Why one turn is better than another."""

    text: str
    kind: str  # The name of the mistake, if the other turn is played.
    cause: Cause = "race"


def amount_text(rules: Rules, amount: int) -> str:
    """Return an amount of the score in words, such as "a chip" or "3 points"."""
    noun = score_noun(rules)
    return f"a {noun}" if amount == 1 else count(amount, noun)


def rival_text(view: View, among_many: str = "a rival") -> str:
    """Return "your rival" with two players, and otherwise `among_many`."""
    return "your rival" if len(view.table.seats) == 2 else among_many


def cards_text(cards: Sequence[Card]) -> str:
    """Return the cards in words, such as "the 9♦ and 8♣"."""
    return f"the {listing(sorted(cards, key=by_rank))}"


def odds_text(view: View, better: Estimate, other: Estimate, otherwise: str) -> str:
    """Compare two turns by their figures, where no plain fact sets them apart.

    `otherwise` names the other turn, as in "if you pass".
    """
    if better.wins - other.wins >= _CLEAR_ODDS and view.table.rules.scoring != "corners":
        chances = f"about {better.wins:.0%} of the time this way, and {other.wins:.0%}"
        return f"you go out first {chances} {otherwise}"
    gain = f"{tenths(better.payoff - other.payoff)} {score_noun(view.table.rules)}s"
    return f"on average you end the hand about {gain} better off this way than {otherwise}"


def sure_to_fit(view: View, laid: CardSet, card: Card) -> bool:
    """Return whether the card has a place that nobody else can take."""
    twins = cardset(other for other in view.unseen() if KIND[other] == KIND[card])
    return bool(open_places(plus(laid, twins)) & one_of(KIND[card]))


def missed_way_out(view: View, better: Sequence[Move], played: Sequence[Move]) -> Reason | None:
    """Return a reason if `better` goes out and `played` doesn't, or else None."""
    if TurnBuilder(view, better).hand or not TurnBuilder(view, played).hand:
        return None
    text = f"you could have gone out this turn, in {count(len(better), 'move')}"
    return Reason(text, "missed a way out")


class Difference:
    """A comparison of two ways to play one turn. Cards of a rank and colour count as the same.

    `shed` has the cards that only the better turn plays, and `kept` those that only the other does.
    """

    def __init__(self, view: View, better: Sequence[Move], other: Sequence[Move]) -> None:
        self._view = view
        self._rules = view.table.rules
        self._unseen = view.unseen()
        self._better = TurnBuilder(view, better)
        self._other = TurnBuilder(view, other)
        self.shed = _played_only_in(self._better, self._other)
        self.kept = _played_only_in(self._other, self._better)

    def reason(self, estimates: Callable[[], Sequence[Estimate]]) -> Reason | None:
        """Return the true reason whose cause brings most of the gain, or None if none is true.

        `estimates` gives the better turn's and then the other's. That is slow, so it is called only
        if the reasons have different causes.
        """
        reasons = list(self.reasons())
        if not reasons:
            return None
        if len({reason.cause for reason in reasons}) == 1:
            return reasons[0]
        gains = _gains_by_cause(*estimates())
        return max(reasons, key=lambda reason: gains[reason.cause])

    def measured_reason(self, better: Estimate, other: Estimate) -> Reason | None:
        """Return the best reason, but only if its cause brings a fair share of the gain."""
        reason = self.reason(lambda: (better, other))
        least = _FAIR_SHARE * (better.payoff - other.payoff)
        if reason and _gains_by_cause(better, other)[reason.cause] >= least:
            return reason
        return None

    def reasons(self) -> Iterator[Reason]:
        """Yield every reason that is true. Of those with one cause, the strongest comes first."""
        yield from self._corners()
        yield from self._costly_cards()
        yield from self._sides()
        yield from self._places()
        yield from self._cards_shed()
        yield from self._passes()

    def _corners(self) -> Iterator[Reason]:
        """Yield reasons about collecting a corner, or not setting one up for a rival."""
        if self._rules.scoring != "corners":
            return
        if self._better.corners > self._other.corners:
            text = "this brings a corner down to its ace, so you collect it"
            yield Reason(text, "missed a corner")
        piles = self._other.table.piles
        exposed = [piles[corner][-1] for corner in CORNERS if piles[corner]]
        for card in self.kept:
            is_two_on_corner = card.rank == ACE + 1 and card in exposed
            if is_two_on_corner and (ace := self._follower_text(card)):
                keep, it = self._keep_text(card)
                risk = f"{rival_text(self._view)} could play {ace} on {it} and collect the corner"
                yield Reason(f"{keep}, or {risk}", "left a corner for a rival")

    def _costly_cards(self) -> Iterator[Reason]:
        """Yield a reason if a card shed costs more than an ordinary one, and than any card kept."""
        if not self.shed:
            return
        rules = self._rules
        card = max(self.shed, key=lambda shed: card_cost(rules, shed))
        cost = card_cost(rules, card)
        if cost > rules.card_cost and all(cost > card_cost(rules, kept) for kept in self.kept):
            risk = f"{amount_text(rules, cost)} if {rival_text(self._view)} goes out"
            text = f"play the {card} now: left in your hand, it costs you {risk}"
            yield Reason(text, "kept a costly card", "costly cards")

    def _sides(self) -> Iterator[Reason]:
        """Yield reasons if only the other turn leaves a free side for the next player."""
        if free_sides(self._better.laid) or not free_sides(self._other.laid):
            return
        who = rival_text(self._view, "the next player")
        kind = "left a side for a rival"
        for card in self.kept:
            would_free_a_side = free_sides(plus(self._better.laid, one_of(KIND[card])))
            if not would_free_a_side:
                continue
            for base in self._side_bases():
                if builds_on(base, card):
                    keep, it = self._keep_text(card)
                    risk = f"{who} could move the {base} pile onto {it} and use the empty side"
                    yield Reason(f"{keep}, or {risk}", kind)
        for card in self._side_fillers():
            yield Reason(f"putting the {card} on a side leaves no free side for {who}", kind)

    def _places(self) -> Iterator[Reason]:
        """Yield reasons about a place on a pile that only the other turn leaves for a rival."""
        if free_sides(self._better.laid):  # Then any card has a place.
            return
        who = rival_text(self._view)
        for card in self.kept:
            if follower := self._follower_text(card):
                keep, it = self._keep_text(card)
                text = f"{keep}, or {who} could play {follower} on {it}"
                yield Reason(text, "opened a pile for a rival")
        for card in self.shed:
            twins = [other for other in self._unseen if KIND[other] == KIND[card]]
            if twins and card.rank < KING and self._is_shut_out(card):
                text = f"the {card} takes the place where {who} could play the {twins[0]}"
                yield Reason(text, "left a place for a rival")

    def _cards_shed(self) -> Iterator[Reason]:
        """Yield reasons about getting rid of an awkward card, or simply of more cards."""
        piles = self._view.table.piles + self._better.table.piles + self._other.table.piles
        exposed = [pile[-1] for pile in piles if pile]
        for card in self._side_fillers():
            if card.rank < KING and not any(builds_on(card, end) for end in exposed):
                text = f"the {card} fits on no pile, so a free side is your chance to play it"
                yield Reason(text, "kept an awkward card")
        left = len(self._better.hand)
        instead = len(self._other.hand)
        if left < instead:
            can_name = not self.kept and len(self.shed) <= MOST_NAMED
            action = f"playing {cards_text(self.shed)}" if can_name else "this"
            text = f"{action} leaves you {count(left, 'card')} to get rid of, instead of {instead}"
            yield Reason(text, "held cards back")

    def _passes(self) -> Iterator[Reason]:
        """Yield reasons about saving the cost of a pass, in this turn or the next."""
        rules = self._rules
        better = self._better
        other = self._other
        if not (rules.pass_cost and better.table.moved):
            return
        fee = amount_text(rules, rules.pass_cost)
        if not other.table.moved and len(self.shed) <= MOST_NAMED:
            action = f"playing {cards_text(self.shed)}" if self.shed else "moving a pile"
            text = f"{action} saves you {fee}, which is what a pass costs"
            yield Reason(text, "paid for a needless pass", "passes")
        if rules.must_play or any(sure_to_fit(self._view, other.laid, card) for card in other.hand):
            return
        for card in self.kept:
            if sure_to_fit(self._view, better.laid, card):
                saving = f"playing it then saves you {fee} for a pass"
                text = f"keep the {card} for next turn: nobody can take its place, and {saving}"
                yield Reason(text, "left nothing for the next turn", "passes")

    def _keep_text(self, card: Card) -> tuple[str, str]:
        """Return the advice to keep the card and any others, and how to refer to it after that."""
        if len(self.kept) == 1:
            return f"keep the {card}", "it"
        if len(self.kept) <= MOST_NAMED:
            return f"keep {cards_text(self.kept)}", f"the {card}"
        return f"keep the {card} and {len(self.kept) - 1} more of your cards", f"the {card}"

    def _side_bases(self) -> list[Card]:
        """Return the bottom card of each side pile after the better turn."""
        piles = self._better.table.piles
        return [piles[side][0] for side in SIDES if piles[side]]

    def _side_fillers(self) -> list[Card]:
        """Return the cards that only the better turn plays, and that stay as the base of a side."""
        side_bases = self._side_bases()
        return [card for card in self.shed if card in side_bases]

    def _is_shut_out(self, card: Card) -> bool:
        """Return whether such a card has a place after the other turn, but not the better."""
        closed = open_places(self._other.laid) & ~open_places(self._better.laid)
        return bool(closed & one_of(KIND[card]))

    def _follower_text(self, card: Card) -> str | None:
        """Name what a rival may hold that has no place until the card is played, or return None."""
        followers = [other for other in self._unseen if builds_on(other, card)]
        if not followers or not self._is_shut_out(followers[0]):
            return None
        follower = followers[0]
        if len(followers) == 1:
            return f"the {follower}"
        colour = "red" if follower.red else "black"
        return f"a {colour} {RANK_WORDS[follower.rank]}"


def _played_only_in(turn: TurnBuilder, other: TurnBuilder) -> list[Card]:
    """Return the cards that one turn plays and the other doesn't, kings first."""
    extra = minus(turn.laid, turn.laid & other.laid)
    played = [move.card for move in turn.moves if move.card]
    cards = []
    for card in sorted(played, key=by_rank):
        if card in other.hand and extra & one_of(KIND[card]):
            extra = minus(extra, one_of(KIND[card]))
            cards.append(card)
    return cards


def _gains_by_cause(better: Estimate, other: Estimate) -> dict[Cause, float]:
    """Split the better turn's lead between the causes. The race gets what the others leave."""
    costly = other.costly_cards - better.costly_cards
    passes = other.passes - better.passes
    race = better.payoff - other.payoff - costly - passes
    return {"race": race, "costly cards": costly, "passes": passes}

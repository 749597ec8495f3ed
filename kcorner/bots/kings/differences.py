"""What one turn does that another doesn't, in words. Each claim comes from the two layouts left."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Literal, NamedTuple

from kcorner.bots.kings.cardset import (
    KIND,
    TWIN,
    CardSet,
    cardset,
    free_sides,
    minus,
    one_of,
    open_places,
    plus,
)
from kcorner.bots.kings.turn_builder import TurnBuilder
from kcorner.core.cards import ACE, KING, RANK_WORDS, Card, by_rank
from kcorner.core.text import count, listing
from kcorner.games.kings.legality import builds_on, places_for
from kcorner.games.kings.model import CORNERS, SIDES, Move
from kcorner.games.kings.narration import score_noun
from kcorner.games.kings.presets import Rules
from kcorner.games.kings.scoring import card_cost, usual_cost
from kcorner.games.kings.views import View

Cause = Literal["race", "costly cards", "passes"]
"""Where a gain comes from. The race is to go out first, or to collect corners."""

MOST_NAMED = 3  # A reason lists no more cards than this.


class Reason(NamedTuple):
    """Why one turn is better than another."""

    text: str
    kind: str  # The name of the mistake, if the other turn is played.
    cause: Cause = "race"
    card: Card | None = None  # The card that it is about, or the base of the pile.
    is_gamble: bool = False  # The same fact could as well help a rival, so it needs its odds.


def amount_text(rules: Rules, amount: int) -> str:
    """Return an amount of the score in words, such as "a chip" or "3 points"."""
    noun = score_noun(rules)
    return f"a {noun}" if amount == 1 else count(amount, noun)


def rival_text(view: View, among_many: str = "a rival") -> str:
    """Return "your rival" with two players, and otherwise `among_many`."""
    return "your rival" if len(view.table.seats) == 2 else among_many


def cards_text(cards: Sequence[Card]) -> str:
    """Return the cards in words, such as "the 9♦ and 8♣", or "the 9♦ and 3 more"."""
    cards = sorted(cards, key=by_rank)
    if len(cards) > MOST_NAMED:
        return f"the {cards[0]} and {len(cards) - 1} more"
    return f"the {listing(cards)}"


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
    Neither has the twins of which each turn plays one, even if they cost different amounts.
    """

    def __init__(self, view: View, better: Sequence[Move], other: Sequence[Move]) -> None:
        self._view = view
        self._rules = view.table.rules
        self._unseen = view.unseen()
        self._better = TurnBuilder(view, better)
        self._other = TurnBuilder(view, other)
        self.shed = _played_only_in(self._better, self._other)
        self.kept = _played_only_in(self._other, self._better)

    def choices(self) -> tuple[str, str]:
        """Name each turn by what sets it apart, as in "if you play the 4♠", "if you keep it"."""
        shed = self.shed
        kept = self.kept
        if shed and kept:
            return f"if you play {cards_text(shed)}", f"if you play {cards_text(kept)} instead"
        if shed:
            any_fits = any(places_for(card, self._view.table.piles) for card in shed)
            moves_first = self._better.moves[0].kind == "move"
            play = "free a side for" if moves_first and not any_fits else "play"
            return f"if you {play} {cards_text(shed)}", f"if you keep {_pronoun(shed)}"
        if kept:
            play = "free a side for" if self._needs_a_pile_move(kept) else "play"
            return f"if you keep {cards_text(kept)}", f"if you {play} {_pronoun(kept)}"
        for card in self._better.hand:
            if self._is_swapped_for_its_twin(card):
                return f"if you play the {TWIN[card]}", f"if you play the {card} instead"
        if base := _base_moved_only_in(self._better, self._other):
            return f"if you move the {base} pile", "if you leave it"
        if base := _base_moved_only_in(self._other, self._better):
            return f"if you leave the {base} pile", "if you move it"
        return "this way", "with the same cards in other places"

    def reasons(self) -> Iterator[Reason]:
        """Yield every reason that is true. Of those with one cause, the strongest comes first."""
        yield from self._corners()
        yield from self._costly_cards()
        yield from self._sides()
        yield from self._places()
        yield from self._room_made()
        yield from self._chances_taken()
        yield from self._passes()
        yield from self._pile_moves()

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
                yield Reason(f"{keep}, or {risk}", "left a corner for a rival", card=card)

    def _costly_cards(self) -> Iterator[Reason]:
        """Yield a reason if a card shed costs more than an ordinary one, and than any card kept.

        A card that is played in place of its cheaper twin counts too.
        """
        rules = self._rules
        cost_of = partial(card_cost, rules)
        ordinary = max([usual_cost(rules), *map(cost_of, self.kept)])
        costly = [card for card in self.shed if cost_of(card) > ordinary]
        costly += [
            TWIN[card] for card in self._other.cheap_twins if self._is_swapped_for_its_twin(card)
        ]
        if costly:
            card = max(costly, key=cost_of)
            risk = f"{amount_text(rules, cost_of(card))} if {rival_text(self._view)} goes out"
            text = f"play the {card} now: left in your hand, it costs you {risk}"
            yield Reason(text, "kept a costly card", "costly cards", card)

    def _sides(self) -> Iterator[Reason]:
        """Yield reasons if only the other turn leaves a free side for the next player."""
        if not self._closes_the_sides():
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
                    risk = f"{who} could move the {base} pile onto {it} and use the side"
                    yield Reason(f"{keep}, or {risk}", kind, card=card)
        for card in self._side_fillers():
            text = f"putting the {card} on a side leaves no free side for {who}"
            yield Reason(text, kind, card=card)

    def _places(self) -> Iterator[Reason]:
        """Yield reasons about a place on a pile that only the other turn leaves for a rival."""
        if free_sides(self._better.laid):  # Then any card has a place.
            return
        who = rival_text(self._view)
        for card in self.kept:
            if follower := self._follower_text(card):
                keep, it = self._keep_text(card)
                text = f"{keep}, or {who} could play {follower} on {it}"
                yield Reason(text, "opened a pile for a rival", card=card)
        for card in self.shed:
            twins = self._unseen_twins(card)
            if twins and card.rank < KING and self._is_shut_out(card):
                text = f"the {card} takes the place where {who} could play the {twins[0]}"
                yield Reason(text, "left a place for a rival", card=card)

    def _room_made(self) -> Iterator[Reason]:
        """Yield reasons about a move that lets the better turn play a card which has no place."""
        piles = self._view.table.piles
        homeless = [card for card in self.shed if not places_for(card, piles)]
        events = self._better.events
        for index, event in enumerate(events):
            if event.kind == "play" and event.card in homeless and event.onto in self.shed:
                text = f"the {event.onto} makes a place for your {event.card}"
                yield Reason(text, "held cards back", card=event.onto)
            if event.kind != "move":
                continue
            filler = next((e.card for e in events[index:] if e.target == event.source), None)
            if filler not in homeless:
                continue
            if event.onto in self.shed:
                freed = f"which frees a side for your {filler}"
                text = f"the {event.card} pile can move onto the {event.onto}, {freed}"
                yield Reason(text, "held cards back", card=event.onto)
                continue
            text = f"moving the {event.card} pile frees a side for your {filler}"
            if self._closes_the_sides():
                text += f" before {rival_text(self._view, 'the next player')} can use it"
            yield Reason(text, "held cards back", card=event.card)

    def _chances_taken(self) -> Iterator[Reason]:
        """Yield reasons about playing a card that may have no place by the next turn."""
        piles = self._view.table.piles + self._better.table.piles + self._other.table.piles
        exposed = [pile[-1] for pile in piles if pile]
        for card in self._side_fillers():
            if card.rank < KING and not any(builds_on(card, end) for end in exposed):
                text = f"the {card} fits on no pile, so a free side is your chance to play it"
                yield Reason(text, "kept an awkward card", card=card)
        for card in self.shed:
            twins = self._unseen_twins(card)
            has_place = open_places(self._other.laid) & one_of(KIND[card])
            if twins and has_place and not sure_to_fit(self._view, self._other.laid, card):
                risk = f"{rival_text(self._view)} could take its place with the {twins[0]}"
                yield Reason(f"play the {card} now, or {risk}", "held cards back", card=card)

    def _pile_moves(self) -> Iterator[Reason]:
        """Yield reasons for a pile move that makes room for none of the player's own cards."""
        base = _base_moved_only_in(self._better, self._other)
        if base is None or self.shed:
            return
        if self.kept and TurnBuilder(self._view).obliged and self._better.hand == self._view.hand:
            text = f"you may not pass, and moving the {base} pile lets you keep all your cards"
            yield Reason(text, "chose the wrong cards", card=base)
        opens_a_side = len(self._better.empty_sides()) > len(self._other.empty_sides())
        if opens_a_side and not self.kept and self._is_waiting_for_a_card():
            who = rival_text(self._view, "the next player")
            text = f"an empty side may tempt {who} to play a card that yours can build on"
            yield Reason(text, "chose the wrong cards", card=base, is_gamble=True)

    def _passes(self) -> Iterator[Reason]:
        """Yield reasons about saving the cost of a pass, in this turn or the next."""
        rules = self._rules
        better = self._better
        other = self._other
        if not (rules.pass_cost and better.table.moved):
            return
        fee = amount_text(rules, rules.pass_cost)
        if not other.table.moved:
            first = better.events[0]
            action = (
                f"playing the {first.card}"
                if first.kind == "play"
                else f"moving the {first.card} pile"
            )
            text = f"{action} saves you {fee}, which is what a pass costs"
            yield Reason(text, "paid for a needless pass", "passes", first.card)
        if rules.must_play or any(sure_to_fit(self._view, other.laid, card) for card in other.hand):
            return
        for card in self.kept:
            if sure_to_fit(self._view, better.laid, card):
                text = f"keep the {card} to save a pass next turn: nobody can take its place"
                yield Reason(text, "left nothing for the next turn", "passes", card)

    def _keep_text(self, card: Card) -> tuple[str, str]:
        """Return the advice to keep the card and any others, and how to refer to it after that."""
        if self._needs_a_pile_move(self.kept):
            return f"don't free a side for the {card}", "it"
        if len(self.kept) == 1:
            return f"keep the {card}", "it"
        if len(self.kept) <= MOST_NAMED:
            return f"keep {cards_text(self.kept)}", f"the {card}"
        return f"keep the {card} and {len(self.kept) - 1} more", f"the {card}"

    def _needs_a_pile_move(self, cards: Sequence[Card]) -> bool:
        """Return whether these are one card that doesn't fit yet, and the turns play no other."""
        better = self._better
        other = self._other
        played = {move.card for move in better.moves + other.moves if move.card}
        alone = len(played) == 1 and played == set(cards)
        return alone and not places_for(cards[0], self._view.table.piles)

    def _is_swapped_for_its_twin(self, card: Card) -> bool:
        """Return whether the better turn keeps the card, and the other a twin of another cost."""
        twin = TWIN[card]
        better = set(self._better.hand)
        other = set(self._other.hand)
        is_swapped = card in better - other and twin in other - better
        return is_swapped and card_cost(self._rules, card) != card_cost(self._rules, twin)

    def _closes_the_sides(self) -> bool:
        """Return whether only the other turn leaves a free side."""
        return not free_sides(self._better.laid) and free_sides(self._other.laid) > 0

    def _is_waiting_for_a_card(self) -> bool:
        """Return whether a card that the better turn keeps would build on one that is unseen."""
        return any(builds_on(card, other) for card in self._better.hand for other in self._unseen)

    def _unseen_twins(self, card: Card) -> list[Card]:
        return [other for other in self._unseen if KIND[other] == KIND[card]]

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


def _base_moved_only_in(turn: TurnBuilder, other: TurnBuilder) -> Card | None:
    """Return the base of a pile that one turn moves and the other doesn't, or None."""
    also_moved = {event.card for event in other.events if event.kind == "move"}
    moved = (event.card for event in turn.events if event.kind == "move")
    return next((base for base in moved if base not in also_moved), None)


def _pronoun(cards: Sequence[Card]) -> str:
    return "it" if len(cards) == 1 else "them"

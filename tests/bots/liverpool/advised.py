"""A position in which advice was given, with the counts that `claims` checks a reason against."""

from collections import Counter
from functools import reduce

from kcorner.core.cards import JOKER, PACK
from kcorner.games import liverpool
from kcorner.games.liverpool.finder import nearness


def less(hand, *cards):
    """Return the hand without those cards."""
    left = list(hand)
    for card in cards:
        left.remove(card)
    return left


def in_one_run(cards, places):
    """Return whether the cards fit in one run of that many places, with aces low or high."""
    if len({card.suit for card in cards}) > 1 or len(set(cards)) < len(cards):
        return False
    readings = ([card.rank for card in cards], [(card.rank - 2) % 13 for card in cards])
    return any(max(ranks) - min(ranks) < places for ranks in readings)


class Position:
    """The position that a reason is about. For a discard, it follows what the plan tables."""

    def __init__(self, state, better, played, about_the_discard):
        self.start = state
        self.better = better
        self.played = played
        self.move = better[-1] if about_the_discard else better[0]
        self.state = reduce(liverpool.apply, better[:-1], state) if about_the_discard else state
        self.table = self.state.table
        self.seat = self.move.seat
        self.hand = self.state.hands[self.seat]
        self.contract = self.table.contract
        self.down = self.seat in self.table.owners
        self.discarding = self.move.kind == "discard"
        self.card = self.move.card if self.discarding else (None, *self.table.discards)[-1]
        self.wanting = self.move.kind in ("take", "buy")
        self.leaving = self.move.kind in ("draw", "pass")
        self.neighbour = (self.seat + 1) % self.table.seats
        self.taker = self.table.turn if self.table.phase == "shed" else self.neighbour

    def cost(self, *cards):
        rules = self.table.rules
        low = {rank: 5 if rules.card_values == "fives" else rank for rank in range(2, 10)}
        return sum({0: rules.joker_cost, 1: 15, **low}.get(card.rank, 10) for card in cards)

    def short(self, hand):
        """Count the cards that the hand lacks for the contract."""
        assert not self.down
        return nearness(hand, self.contract, len(self.hand) + (not self.discarding)).short

    def helpers(self, hand):
        """Return the cards that would bring the hand nearer to the contract."""
        now = self.short(hand)
        possible = [card for card in (*PACK, JOKER) if card == JOKER or hand.count(card) < 4]
        return {card for card in possible if self.short([*hand, card]) < now}

    def picked_up(self, seat):
        """Return the discards that a seat picked up and may still hold."""
        held = Counter()
        for event in self.state.events:
            if event.seat == seat and event.kind in ("take", "buy"):
                held[event.card] += 1
            elif event.seat == seat and event.kind == "discard":
                held -= Counter([event.card])
            elif event.seat == seat and event.kind != "call":
                gone = Counter(card for meld in event.melds for card in meld.cards)
                gone += Counter(play.card for play in event.plays)
                held -= gone - Counter(JOKER for play in event.plays if play.swap)
        return held

    def unseen(self):
        """Return the cards that are neither in sight nor known to be in a rival's hand."""
        cards = Counter(self.table.pack) - Counter([*self.hand, *self.table.discards])
        cards -= Counter(card for meld in self.table.melds for card in meld.cards)
        for seat in self.table.seats_after(self.seat):
            cards -= self.picked_up(seat)
        return cards

    def outs(self, hand):
        """Count the unseen cards that would help the hand."""
        unseen = self.unseen()
        return sum(unseen[card] for card in self.helpers(hand))

    def average(self):
        """Return the cost of the average unseen card."""
        return self.cost(*self.unseen().elements()) / self.unseen().total()

    def fits(self, card, number=None, swaps=True):
        """Return whether the card fits the meld of that number, or by default any meld."""
        rule = self.table.rules.swaps if swaps else "none"
        for meld in self.table.melds if number is None else [self.table.melds[number - 1]]:
            if not meld.suit:
                if card.rank in (0, meld.low):
                    return True
                continue
            places = [place for place in (meld.low - 1, meld.high + 1) if 1 <= place <= 14]
            if card == JOKER and places:
                return True
            if rule != "none":
                places += [
                    meld.low + index for index, held in enumerate(meld.cards) if held == JOKER
                ]
            if card.suit == meld.suit and card.rank in {(place - 1) % 13 + 1 for place in places}:
                return True
        return False

    def could_meld(self, *cards, places=None):
        """Return whether the cards could share one of the contract's melds."""
        book = self.contract.books and len({card.rank for card in cards}) == 1
        longest = places or (14 if self.contract.whole else max(self.contract.runs, default=0))
        return bool(book or (self.contract.runs and in_one_run(cards, longest)))

    def keeps(self, card):
        """Return whether the better plan keeps the card, which any plan played discarded."""
        instead = self.played is None or self.played[-1].cards == (card,)
        return self.discarding and card != self.card and card in self.hand and instead

    def favours(self, card):
        """Return whether the better plan keeps the card or picks it up."""
        return self.keeps(card) or (self.wanting and card == self.card)

    def sets_back(self, card):
        return not self.down and self.short(less(self.hand, card)) > self.short(self.hand)

    def gives_up(self):
        """Return whether the discard is a setback that another discard would avoid."""
        if not (self.discarding and self.sets_back(self.card)):
            return False
        return not all(map(self.sets_back, set(self.hand) - {JOKER}))

    def seat_of(self, who):
        """Return the seat that words such as "the next player" mean."""
        seats = self.table.seats
        named = {
            "the next player": self.taker,
            "the player before you": (self.seat - 1) % seats,
            "the player after next": (self.taker + 1) % seats,
        }
        seat = named[who] if who in named else int(who[-1]) - 1
        assert seat != self.seat
        return seat

    def ends(self):
        """Return the states after the better plan, and after the plan played."""
        return [reduce(liverpool.apply, plan, self.start) for plan in (self.better, self.played)]

"""One of the two moves that a reason is about, with the counts that `claims` compares them by."""

from collections import Counter
from functools import cached_property, reduce

from kcorner.bots import Thinking
from kcorner.bots.liverpool.expert.appraisal import Appraisal
from kcorner.core.cards import JOKER
from kcorner.games import liverpool
from kcorner.games.liverpool.finder import nearness
from kcorner.games.liverpool.model import naturals_in
from kcorner.games.liverpool.suggestions import stuck, ways_down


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


class Choice:
    """A plan in a state. If it ends in a discard, all is counted after what it first tables."""

    def __init__(self, start, plan):
        self.start = start
        self.plan = tuple(plan)
        self.kind = plan[-1].kind
        self.discarding = self.kind == "discard"
        self.state = reduce(liverpool.apply, plan[:-1], start)
        self.table = self.state.table
        self.seat = plan[0].seat
        self.hand = list(self.state.hands[self.seat])
        self.contract = self.table.contract
        self.down = self.seat in self.table.owners
        self.card = plan[-1].card if self.discarding else (None, *start.table.discards)[-1]
        """The card that is discarded, or else the one on offer."""
        self.picks_up = self.kind in ("take", "buy")
        neighbour = (self.seat + 1) % self.table.seats
        self.taker = self.table.turn if self.table.phase == "shed" else neighbour

    @cached_property
    def left(self):
        """The hand after the plan, less any card from the stock."""
        if self.kind in ("take", "buy", "draw", "pass"):
            return self.hand + [self.card] * self.picks_up
        return list(reduce(liverpool.apply, self.plan, self.start).hands[self.seat])

    def tabled_first(self):
        """Return the cards that the plan's first move puts on the table, out of the hand."""
        if self.plan[0].kind not in ("down", "meld", "lay"):
            return Counter()
        later = liverpool.apply(self.start, self.plan[0])
        return Counter(self.start.hands[self.seat]) - Counter(later.hands[self.seat])

    def cost(self, *cards):
        rules = self.table.rules
        low = {rank: 5 if rules.card_values == "fives" else rank for rank in range(2, 10)}
        own = {cost.low: cost.points for cost in rules.costs}  # Only single ranks are tried here.
        usual = {0: rules.joker_cost, 1: 15, **low}
        return sum(own.get(card.printed.rank, usual.get(card.rank, 10)) for card in cards)

    @property
    def every_card(self):
        return list(dict.fromkeys([*self.table.pack, JOKER]))

    def short(self, hand):
        """Count the cards that the hand lacks for the contract."""
        if self.down:
            return 0
        return nearness(hand, self.contract, len(self.hand) + (not self.discarding)).short

    @property
    def gives_up(self):
        """Whether the plan's discard is a setback that another discard would avoid."""
        now = self.short(self.hand)
        if not self.discarding or self.short(self.left) == now:
            return False
        return any(self.short(less(self.hand, card)) == now for card in naturals_in(set(self.hand)))

    def helpers(self, hand, among=None):
        """Return the cards that would bring the hand nearer to the contract."""
        now = self.short(hand)
        among = self.every_card if among is None else among
        possible = [card for card in among if card.wild or hand.count(card) < 4]
        return {card for card in possible if now and self.short([*hand, card]) < now}

    def discarded(self, seat):
        events = self.state.events
        return [event.card for event in events if (event.seat, event.kind) == (seat, "discard")]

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
                held -= gone - Counter(event.freed)
        return held

    @cached_property
    def unseen(self):
        """The cards that are neither in sight nor known to be in a rival's hand."""
        cards = Counter(self.table.pack) - Counter([*self.hand, *self.table.discards])
        cards -= Counter(card for meld in self.table.melds for card in meld.cards)
        for seat in self.table.seats_after(self.seat):
            cards -= self.picked_up(seat)
        return cards

    def share(self, cards):
        """Return the percentage of draws that are among those cards."""
        return round(100 * sum(self.unseen[card] for card in cards) / self.unseen.total())

    @cached_property
    def average(self):
        """The cost of the average unseen card."""
        return round(self.cost(*self.unseen.elements()) / self.unseen.total())

    def stuck(self, hand):
        """Return what the hand can't lay off, after going down first if the seat has yet to."""
        table = self.table
        if not self.down:
            free = table._replace(rules=table.rules._replace(must_discard=False))
            (way,) = ways_down(liverpool.view(self.state._replace(table=free), self.seat), most=1)
            table = table._replace(melds=table.melds + way.melds)
            hand = less(hand, *(card for meld in way.melds for card in meld.cards))
        return stuck(table, tuple(hand))

    def useful(self, hand, among=None):
        """Return the cards that bring the contract nearer or, if it is held, can be laid off."""
        if self.short(hand):
            return self.helpers(hand, among)
        now = len(self.stuck(hand))
        return {card for card in among or self.every_card if len(self.stuck([*hand, card])) <= now}

    @cached_property
    def useful_draws(self):
        """The percentage of draws that would be useful, after any discard and before any pickup."""
        return self.share(self.useful(self.left if self.discarding else self.hand))

    @cached_property
    def offer_is_useful(self):
        return bool(self.useful(self.hand, [self.card]))

    @property
    def chance_of_use(self):
        """The percent chance that a take, draw, buy or pass brings a useful card at once."""
        if self.picks_up and self.offer_is_useful:
            return 100
        return self.useful_draws if self.kind in ("draw", "buy") else 0

    @property
    def points_gained(self):
        """The points that a take, draw, buy or pass adds to the hand, on average."""
        from_the_stock = self.average * {"draw": 1, "buy": self.table.rules.buy_cards}.get(
            self.kind, 0
        )
        return from_the_stock + (self.cost(self.card) if self.picks_up else 0)

    def later_useful_draws(self):
        """Return the percentage of useful draws once a card is picked up, and any discard made."""
        if not self.picks_up:
            return self.useful_draws
        helpers = self.helpers(self.left)
        if self.kind == "buy":
            return self.share(helpers)
        hands = [less(self.left, card) for card in naturals_in(set(self.hand) - {self.card})]
        as_near = [hand for hand in hands if self.short(hand) == self.short(self.left)]
        return max((self.share(self.helpers(hand, helpers)) for hand in as_near), default=0)

    def fits(self, card, number=None, swaps=True):
        """Return whether the card fits the meld of that number, or by default any meld."""
        rule = self.table.rules.swaps if swaps else "none"
        for meld in self.table.melds if number is None else [self.table.melds[number - 1]]:
            if not meld.suit:
                if card.rank in (0, meld.low):
                    return True
                continue
            places = [place for place in (meld.low - 1, meld.high + 1) if 1 <= place <= 14]
            if card.wild and places:
                return True
            if rule != "none":
                places += [meld.low + index for index, held in enumerate(meld.cards) if held.wild]
            if card.suit == meld.suit and card.rank in {(place - 1) % 13 + 1 for place in places}:
                return True
        return False

    def ways_to_a_run(self, card):
        """Yield each run's number, with the cards that must go on it before this one can."""
        for number, meld in enumerate(self.table.melds, 1):
            if meld.suit != card.suit or not meld.suit:
                continue
            for places in (range(meld.high + 1, 15), range(meld.low - 1, 0, -1)):
                faces = [card._replace(rank=(place - 1) % 13 + 1) for place in places]
                if card in faces:
                    yield number, faces[: faces.index(card)]

    def distance(self, card, held):
        """Count the cards, not held, that must be laid off before this one. Far away is 9."""
        if self.fits(card):
            return 0
        ways = [between for _, between in self.ways_to_a_run(card) if len(between) <= 2]
        lacking = [[other for other in between if other not in held] for between in ways]
        return min((len(way) for way in lacking if all(map(self.unseen.get, way))), default=9)

    def could_meld(self, *cards, places=None):
        """Return whether the cards could share one of the contract's melds."""
        book = self.contract.books and len({card.rank for card in cards}) == 1
        longest = places or (14 if self.contract.whole else max(self.contract.runs, default=0))
        return bool(book or (self.contract.runs and in_one_run(cards, longest)))

    def most_partners(self, card, others):
        """Count the most of the others, up to three, that fit a book or run of 4 with the card."""
        book = sum(other.rank == card.rank for other in others) if self.contract.books else 0
        run = 0
        if self.contract.runs and card not in others:
            ranks = {other.rank for other in others if other.suit == card.suit}
            runs = [{(low + step) % 13 + 1 for step in range(4)} for low in range(11)]
            run = max(len(ranks & places) for places in runs if card.rank in places)
        return min(3, max(book, run))

    def could_table(self, seat):
        """Return whether that rival could lay off or call the plan's discard."""
        if seat not in self.table.owners or seat == self.seat:
            return False
        may_call = self.table.rules.calls and self.table.phase == "play"
        return (seat == self.taker and self.fits(self.card)) or (
            may_call and self.fits(self.card, swaps=False)
        )

    @property
    def feeds(self):
        return any(map(self.could_table, range(self.table.seats)))

    @cached_property
    def beliefs(self):
        """What the trained network guesses of the rivals' hands."""
        return Appraisal(liverpool.view(self.state, self.seat), Thinking(0)).situation.beliefs

    def really_wants(self, seat, card):
        """Return whether the card would help a rival, by the cards that it really holds."""
        hand = self.state.hands[seat]
        with_card, now = (
            nearness(cards, self.contract, len(hand) + 1).short for cards in ((*hand, card), hand)
        )
        return with_card < now

    def really_building_for(self, card):
        """Return whether the card goes on the end of a meld that some rival is really building."""
        for seat in set(self.table.seats_after(self.seat)) - set(self.table.owners):
            for meld in nearness(self.state.hands[seat], self.contract).partials:
                faces = [face for face in (*meld.cards, *meld.lacks) if not face.wild]
                if meld.run and in_one_run([*faces, card], len(meld.cards) + len(meld.lacks) + 1):
                    return True
                if not meld.run and faces and faces[0].rank == card.rank:
                    return True
        return False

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

"""What a piece of advice does, by the real rules, for `claims` to hold its reason to.

Who wins by force comes from the solver, which brute force vouches for, and odds from play-outs on
deals that the coach never saw.
"""

import re

from kcorner.bots import Thinking
from kcorner.bots.kings.cardset import cardset
from kcorner.bots.kings.endings import ending_of
from kcorner.bots.kings.estimates import estimate
from kcorner.bots.kings.search import BUDGETS, Search
from kcorner.bots.kings.turn_builder import TurnBuilder, way_out
from kcorner.core.cards import KING, RANK_WORDS, find_card
from kcorner.games import kings
from kcorner.games.kings.legality import builds_on, places_for, table_moves
from tests.bots.kings.positions import after, seen

CARD = "(?:10|[2-9AJQK])[♠♥♣♦]"
_STEPS = 300_000


def cards_in(text):
    return [find_card(word) for word in re.findall(CARD, text)]


def alike(card, cards):
    return sum((other.rank, other.red) == (card.rank, card.red) for other in cards)


def laid_by(plan):
    return [move.card for move in plan if move.card]


def stopped(state, plan):
    """The state once a plan's cards and piles have moved, with the turn not yet over."""
    state = state._replace(table=state.table._replace(must_play_drawn=False))
    return after(state, [move for move in plan if move.kind in ("play", "move")])


def layouts(state):
    """The piles as they lie, and after each run of pile moves."""
    yield state.table.piles
    for move in table_moves(state.table, ()) if state.table.winner is None else ():
        yield from layouts(kings.apply(state, move))


def has_place(state, card):
    return any(places_for(card, piles) for piles in layouts(state))


def has_free_side(state):
    return any(not all(piles[:4]) for piles in layouts(state))


def winner_by_force(state):
    if state.table.winner is not None:
        return state.table.winner
    won = ending_of(seen(state), Thinking(0), _STEPS).won
    assert won is not None
    return next(seat for seat in state.table.seats if won == (seat == state.table.turn))


def best_play_score(state, seat):
    while state.table.winner is None:
        ending = ending_of(seen(state), Thinking(0), _STEPS)
        state = after(state, ending.best_scoring_plan())
    scores = kings.result(state).scores
    lead = 2 * scores[seat] - sum(scores)
    return {"net": scores[seat], "pools": lead}.get(state.table.rules.scoring, -lead)


class Advice:
    """A plan that was advised. For a mark, `played` is the one that it was preferred to."""

    def __init__(self, state, plan, played=None, past=()):
        self.state = state
        self.plan = plan
        self.played = played
        self.first = plan[0]
        self.table = state.table
        self.rules = state.table.rules
        self.seat = state.table.turn
        self.view = seen(state, past)
        self.hand = self.view.hand
        self.unseen = self.view.unseen()
        self.end = stopped(state, plan)
        self.left = self.end.hands[self.seat]
        self.events = self.end.events[len(state.events) :]

    def who(self, words):
        return (words == "your rival") == (len(self.table.seats) == 2)

    def costs(self, price, amount):
        number, noun = price.split()
        right = noun.removesuffix("s") == kings.score_noun(self.rules)
        return right and amount == (1 if number == "a" else int(number))

    def may_pass(self):
        legal = kings.legal_moves(self.state)
        return not self.table.moved and any(move.kind in ("end", "draw") for move in legal)

    def other(self, card):
        """Where the turn played ended, or for a hint, where playing that card as well would."""
        if self.played:
            return stopped(self.state, self.played)
        turn = TurnBuilder(self.view, self.plan)
        turn.play(card)
        return stopped(self.state, turn.moves)

    def keeps(self, words):
        """Those cards stay in hand, and a turn that is blamed did play them."""
        cards = cards_in(words)
        spent = laid_by(self.played or ())
        fewer = sum(
            max(0, alike(card, spent) - alike(card, laid_by(self.plan))) / alike(card, spent)
            for card in spent
        )
        more = re.search(r"(\d+) more", words)
        if self.played and fewer != len(cards) + (int(more[1]) if more else 0):
            return False
        return all(card in self.left and (card in spent or not self.played) for card in cards)

    def sheds(self, words):
        """The plan plays those cards, and a turn that is blamed didn't."""
        mine = laid_by(self.plan)
        theirs = laid_by(self.played or ())
        return all(c in mine and alike(c, mine) > alike(c, theirs) for c in cards_in(words))

    def theirs(self, words):
        if cards := cards_in(words):
            return [card for card in cards if card in self.unseen]
        _, colour, rank = words.split()
        red = colour == "red"
        return [card for card in self.unseen if (card.red, RANK_WORDS[card.rank]) == (red, rank)]

    def lets_in(self, kept, who, theirs, it):
        [card] = cards_in(kept if it == "it" else it)
        followers = self.theirs(theirs)
        return (
            self.keeps(kept)
            and self.who(who)
            and followers
            and all(builds_on(follower, card) for follower in followers)
            and has_place(self.other(card), followers[0])
            and not has_place(self.end, followers[0])
        )

    def lets_collect(self, kept, who, theirs, it):
        [card] = cards_in(kept if it == "it" else it)
        cornered = any(pile[-1:] == (card,) for pile in self.other(card).table.piles[4:])
        for_corners = self.rules.scoring == "corners" and card.rank == 2
        return for_corners and cornered and self.lets_in(kept, who, theirs, it)

    def lets_move(self, kept, who, base, it):
        [card] = cards_in(kept if it == "it" else it)
        base = find_card(base)
        return (
            self.keeps(kept)
            and self.who(who)
            and builds_on(base, card)
            and any(pile[:1] == (base,) for pile in self.end.table.piles[:4])
            and has_free_side(self.other(card))
            and not has_free_side(self.end)
        )

    def on_a_side(self, word):
        bases = [pile[0] for pile in self.end.table.piles[:4] if pile]
        return self.sheds(word) and find_card(word) in bases

    def blocks(self, word, who):
        opened = not self.played or has_free_side(self.other(None))
        return self.on_a_side(word) and self.who(who) and opened and not has_free_side(self.end)

    def takes_place(self, word, who, twin):
        card = find_card(word)
        twin = find_card(twin)
        return (
            self.sheds(word)
            and self.who(who)
            and twin in self.unseen
            and alike(card, [twin])
            and has_place(self.other(None) if self.played else self.state, twin)
            and not has_place(self.end, twin)
        )

    def is_stray(self, word):
        card = find_card(word)
        ends = [self.state, self.end, self.other(None) if self.played else self.end]
        tops = [pile[-1] for end in ends for pile in end.table.piles if pile]
        return (
            self.on_a_side(word) and card.rank < KING and not any(builds_on(card, t) for t in tops)
        )

    def leaves(self, left, instead=None, shed=""):
        others = len(self.other(None).hands[self.seat]) if self.played else len(self.left) + 1
        true = len(self.left) == int(left) and (instead is None or int(instead) == others)
        return true and self.sheds(shed)

    def saves_pass(self, price):
        passed = not self.played or kings.is_pass(self.state, self.played[0])
        return self.may_pass() and passed and self.costs(price, self.rules.pass_cost)

    def safe(self, word):
        """Nothing that anybody else could play or move would take the card's last place."""
        card = find_card(word)
        piles = self.end.table.piles
        takers = alike(card, [*self.unseen, *(pile[0] for pile in piles[:4] if pile)])
        places = sum(builds_on(card, pile[-1]) for pile in piles if pile)
        return card in self.left and (card.rank == KING or places > takers)

    def spare(self, word, price):
        kept = not self.played or find_card(word) in laid_by(self.played)
        free = not self.rules.must_play and self.end.table.moved
        return kept and free and self.safe(word) and self.costs(price, self.rules.pass_cost)

    def moves(self, base):
        return self.first.kind == "move" and str(self.table.piles[self.first.source][0]) == base

    def fills(self, side, word):
        return any(e.target == side and not e.onto and str(e.card) == word for e in self.events)

    def lands_on_first(self, kind, word):
        landed = (e for e in self.events if e.kind == kind and e.onto == self.first.card)
        return next((event for event in landed if str(event.card) == word), None)

    def fits(self, word, where):
        event = self.events[0]
        place = "on an empty side" if event.target < 4 else "in an empty corner"
        said = f"fits on the {event.onto}" if event.onto else f"can go {place}"
        return (word, where) == (str(event.card), said)

    def wins(self, plan):
        known = not self.state.stock and len(self.table.seats) == 2
        return known and winner_by_force(after(self.state, plan)) == self.seat

    def is_lost(self):
        return not self.state.stock and winner_by_force(self.state) != self.seat

    def lets_out(self, plan):
        state = after(self.state, plan)
        out = way_out(seen(state))
        return bool(out) and after(state, out).table.winner == state.table.turn != self.seat

    def lets_out_with(self, word):
        return self.lets_out([*self.plan[:-1], *self._extra(find_card(word)), self.plan[-1]])

    def _extra(self, card):
        turn = TurnBuilder(self.view, self.plan)
        turn.play(card)
        return turn.moves[len(self.plan) - 1 :]

    def replies(self, words):
        """The rival wins after the turn played, in the way that the words say."""
        if words == "go out at once":
            return self.lets_out(self.played)
        start = after(self.state, self.played)
        rival = start.table.turn
        cards = cards_in(words)
        if not cards:
            return winner_by_force(start) == rival
        states = [start]
        tried = set()
        for state in states:
            for move in kings.legal_moves(state):
                if move.kind == "end" and not set(cards) & set(state.hands[rival]):
                    if winner_by_force(kings.apply(state, move)) == rival:
                        return True
                elif move.kind == "move" or move.card in cards:
                    then = kings.apply(state, move)
                    piles = then.table.piles
                    if (key := (frozenset(piles[:4]), frozenset(piles[4:]))) not in tried:
                        tried.add(key)
                        states.append(then)
        return False

    def goes_out(self, moves):
        missed = not self.played or self.other(None).table.winner is None
        return self.end.table.winner == self.seat and len(self.plan) == int(moves) and missed

    def gains(self, price):
        best, actual = (
            best_play_score(after(self.state, plan), self.seat) for plan in (self.plan, self.played)
        )
        return self.costs(price, best - actual)

    def estimates(self, otherwise):
        other = self.played
        if "you play the" in otherwise:
            other = [*self.plan[:-1], *self._extra(*cards_in(otherwise))]
        elif "you keep the" in otherwise:
            turn = TurnBuilder(self.view)
            [card] = cards_in(otherwise)
            turn.play_all(cardset(other for other in laid_by(self.plan) if other != card))
            other = turn.moves
        search = Search(self.view, BUDGETS["expert"], Thinking("checker"))
        return estimate(search, [self.plan, TurnBuilder(self.view, other).finish()], 4096)

    def odds(self, better, worse, otherwise):
        found = [100 * each.wins for each in self.estimates(otherwise)]
        near = abs(found[0] - int(better)) <= 7 and abs(found[1] - int(worse)) <= 7
        return near and int(better) > int(worse)

    def better_off(self, gain, otherwise):
        better, worse = self.estimates(otherwise)
        slack = 0.35 * float(gain) + (0.05 if self.rules.card_cost == 0 else self.rules.card_cost)
        return abs(better.payoff - worse.payoff - float(gain)) <= slack

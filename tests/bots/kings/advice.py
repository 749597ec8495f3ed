"""What a turn does, by the real rules, for `claims` to hold a reason to.

Nothing here comes from the code that words reasons. Who wins by force comes from the solver, which
brute force vouches for, and odds from play-outs on deals that the coach never saw.
"""

import re
from functools import cached_property
from math import sqrt
from statistics import stdev

from kcorner.bots import Thinking
from kcorner.bots.kings.endings import ending_of
from kcorner.bots.kings.estimates import estimate
from kcorner.bots.kings.search import BUDGETS, Search
from kcorner.bots.kings.turn_builder import way_out
from kcorner.core.cards import KING, RANK_WORDS, find_card
from kcorner.games import kings
from kcorner.games.kings.legality import builds_on, places_for, table_moves
from kcorner.games.kings.scoring import usual_cost
from tests.bots.kings.positions import after, seen

CARD = "(?:10|[2-9AJQK])[♠♥♣♦]"
_STEPS = 300_000
_DEALS = 4096


def cards_in(text):
    return [find_card(word) for word in re.findall(CARD, text)]


def alike(card, cards):
    """Count the cards of that card's rank and colour, which all play the same."""
    return sum((other.rank, other.red) == (card.rank, card.red) for other in cards)


def layouts(state):
    """The piles as they lie, and after each run of pile moves."""
    yield state.table.piles
    for move in table_moves(state.table, ()) if state.table.winner is None else ():
        yield from layouts(kings.apply(state, move))


def within_turn(start, allowed=lambda move: True):
    """Yield each different state that the seat to act can reach without ending its turn."""
    states = [start]
    tried = set()
    for state in states:
        yield state
        for move in kings.legal_moves(state):
            if move.kind in ("play", "move") and allowed(move):
                then = kings.apply(state, move)
                ends = [pile[:1] + pile[-1:] for pile in then.table.piles]
                hand = frozenset(then.hands[start.table.turn])
                if (key := (frozenset(ends[:4]), frozenset(ends[4:]), hand)) not in tried:
                    tried.add(key)
                    states.append(then)


def ended(state):
    """The state once the turn has ended there, or None if the rules don't let it."""
    ends = [move for move in kings.legal_moves(state) if move.kind == "end"]
    return after(state, ends) if ends else None


def can_go_out(state):
    out = state.table.winner is None and way_out(seen(state))
    return bool(out) and after(state, out).table.winner == state.table.turn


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


class Turn:
    """One way to play a turn from `start`. `end` is the state just before the turn closes."""

    def __init__(self, start, moves):
        self.start = start
        self.moves = moves
        self.table = start.table
        self.rules = start.table.rules
        self.seat = start.table.turn
        self.hand = start.hands[self.seat]
        self.unseen = seen(start).unseen()
        unforced = start._replace(table=start.table._replace(must_play_drawn=False))
        self.end = after(unforced, [move for move in moves if move.kind in ("play", "move")])
        self.left = self.end.hands[self.seat]
        self.played = [move.card for move in moves if move.card]
        self.events = self.end.events[len(start.events) :]
        self.side_bases = [pile[0] for pile in self.end.table.piles[:4] if pile]

    # Any hand

    def who(self, words):
        return (words == "your rival") == (len(self.table.seats) == 2)

    def costs(self, price, amount):
        number, noun = price.split()
        right = noun.removesuffix("s") == kings.score_noun(self.rules)
        return right and amount == (1 if number == "a" else int(number))

    def plays(self, words):
        return all(card in self.played for card in cards_in(words))

    def keeps(self, words):
        return all(card in self.left for card in cards_in(words))

    def fits_at_first(self, word):
        return bool(places_for(find_card(word), self.table.piles))

    def goes_out(self):
        return self.end.table.winner == self.seat

    def passes(self):
        return kings.is_pass(self.start, self.moves[0])

    def may_pass(self):
        legal = kings.legal_moves(self.start)
        return not self.table.moved and any(move.kind in ("end", "draw") for move in legal)

    def collects(self):
        return self.end.table.corners[self.seat] - self.table.corners[self.seat]

    def has_place(self, card):
        return any(places_for(card, piles) for piles in layouts(self.end))

    def has_free_side(self):
        return any(not all(piles[:4]) for piles in layouts(self.end))

    def empty_sides(self):
        return 4 - len(self.side_bases)

    def exposes(self, word, places=slice(8)):
        return any(alike(find_card(word), pile[-1:]) for pile in self.end.table.piles[places])

    def theirs(self, words):
        """The unseen cards that the words name, such as "the 8♣" or "a black 8"."""
        if cards := cards_in(words):
            return [card for card in cards if card in self.unseen]
        _, colour, rank = words.split()
        red = colour == "red"
        return [card for card in self.unseen if (card.red, RANK_WORDS[card.rank]) == (red, rank)]

    def event(self, kind, word, onto=None):
        """The event in which that card was played, or that base moved, or None."""
        found = (e for e in self.events if e.kind == kind and str(e.card) == word)
        return next((event for event in found if onto in (None, str(event.onto))), None)

    def frees_side(self, base, filler, onto=None):
        moved = self.event("move", base, onto)
        filled = self.event("play", filler)
        return bool(moved and filled) and not filled.onto and filled.target == moved.source

    def is_safe(self, card):
        """The card is kept, and nothing that others could play or move takes its last place."""
        takers = alike(card, [*self.unseen, *self.side_bases])
        places = sum(builds_on(card, pile[-1]) for pile in self.end.table.piles if pile)
        return card in self.left and (card.rank == KING or places > takers)

    # Endings of two players

    @cached_property
    def next(self):
        """The state in which the rival's turn begins."""
        assert not self.start.stock and len(self.table.seats) == 2
        return after(self.start, self.moves)

    def wins(self):
        return winner_by_force(self.next) == self.seat

    def lets_out(self):
        return can_go_out(self.next)

    def rivals_plays(self):
        return {card for card in self.unseen if self.has_place(card)}

    def is_stuck(self, word):
        """No run of the rival's moves plays that card of theirs."""
        card = find_card(word)
        reached = within_turn(self.next)
        return card in self.unseen and not any(places_for(card, s.table.piles) for s in reached)

    def sides_needed(self, card=None):
        """Count the sides taken if the rival laid its whole hand, or those taken by such cards."""
        laid = [each for pile in self.end.table.piles for each in pile] + self.unseen
        kinds = {(each.rank, each.red): each for each in ([card] if card else laid)}
        return sum(
            max(0, alike(each, laid) - sum(builds_on(each, other) for other in laid))
            for each in kinds.values()
            if each.rank < KING
        )

    def is_zugzwang(self):
        """The rival has to move before the seat does, and the seat goes out after any move."""
        if passed := ended(self.next):
            back = ended(passed)
            if not back or ended(back):
                return False
        moved = (state for state in within_turn(self.next) if state.table.moved)
        stops = (state if state.table.winner is not None else ended(state) for state in moved)
        return bool(self.rivals_plays()) and all(map(can_go_out, filter(None, stops)))

    def is_beaten_by(self, reply):
        """The rival wins after this turn, in the way that the words say."""
        if reply.startswith("go out"):
            return self.lets_out()
        if reply == "win" or "more" in reply:
            return not self.wins() and set(cards_in(reply)) <= set(self.unseen)
        cards = set(cards_in(reply))
        rival = self.next.table.turn
        for state in within_turn(self.next, lambda move: not move.card or move.card in cards):
            done = cards.isdisjoint(state.hands[rival]) and ended(state)
            if done and winner_by_force(done) == rival:
                return cards <= set(self.unseen)
        return False

    def score(self):
        return best_play_score(self.next, self.seat)


class Advice:
    """A turn that was advised, and the `other` that its reason compares it with, if any."""

    def __init__(self, state, plan, other=None, is_mark=False):
        self.state = state
        self.is_mark = is_mark
        self.better = Turn(state, plan)
        self.other = other and Turn(state, other)

    @cached_property
    def estimates(self):
        search = Search(seen(self.state), BUDGETS["expert"], Thinking("checker"))
        return estimate(search, [self.better.moves, self.other.moves], _DEALS)

    @property
    def gain(self):
        """The advised turn's lead in the play-outs, in the game's score."""
        better, other = self.estimates
        return better.payoff - other.payoff

    @property
    def slack(self):
        """What counts as about the same: three quarters of a card, and a little for noise."""
        rules = self.state.table.rules
        card = 0.04 if rules.scoring in ("corners", "wins") else usual_cost(rules)
        return 0.75 * card + 0.02 * abs(self.estimates[0].payoff)

    def is_close(self):
        """The two turns are about the same, as far as these play-outs can tell."""
        better, other = self.estimates
        gains = [high - low for high, low in zip(better.payoffs, other.payoffs, strict=True)]
        return abs(self.gain) <= self.slack + 3 * stdev(gains) / sqrt(len(gains))

"""Hints give true reasons, and a review speaks only when it is sure."""

import re
from collections import Counter

import pytest

from kcorner.ai import Thinking
from kcorner.ai import kings as bots
from kcorner.ai.kings.reasons import fault
from kcorner.cards import ACE, RANK_WORDS, find_card
from kcorner.games import kings
from kcorner.games.kings.legality import builds_on, places_for, table_moves
from kcorner.games.kings.scoring import card_cost
from tests.ai.kings.positions import after, any_deal, dealt, plan_for, random_states, seen, set_out

STUCK = {"N": "5S", "E": "5C", "S": "9H", "W": "9D"}


def moves(*texts):
    return [kings.read_move(f"p1 {text}") for text in texts]


class Case:
    """A plan, and the rules' own account of what it does."""

    def __init__(self, state, plan):
        self.state, self.plan, self.first = state, plan, plan[0]
        self.table, self.seat = state.table, state.table.turn
        self.hand, self.unseen = state.hands[self.seat], seen(state).unseen()
        self.end = after(state, [move for move in plan if move.kind in ("play", "move")])
        self.events = self.end.events[len(state.events) :]

    def names(self, card, word):
        return word in (str(card), RANK_WORDS[card.rank])

    def lands_on_first(self, kind, word):
        onto = (e.card for e in self.events if e.kind == kind and e.onto == self.first.card)
        return any(self.names(card, word) for card in onto)

    def frees(self, base):
        return str(self.table.piles[self.first.source][0]) == base

    def fills_freed_side(self, word):
        fills = (e for e in self.events if e.target == self.first.source and not e.onto)
        return any(self.names(event.card, word) for event in fills)

    def fits(self, word):
        return find_card(word) in self.hand and places_for(find_card(word), self.table.piles)

    def safe(self, word):
        """Nothing that anybody else could play or move would take the card's last place."""
        card, piles = find_card(word), self.table.piles
        rivals = [*self.unseen, *(pile[0] for pile in piles[:4] if pile)]
        takers = sum((other.rank, other.red) == (card.rank, card.red) for other in rivals)
        places = sum(builds_on(card, pile[-1]) for pile in piles if pile)
        return self.fits(word) and (card.rank == 13 or places > takers)

    def costs(self, price, amount):
        return amount == (1 if price == "a" else int(price))

    def saves_pass(self, price):
        return not self.table.moved and self.costs(price, self.table.rules.pass_cost)

    def pile_moves(self, state):
        return table_moves(state.table, ())

    def takes_pile(self, word):
        sides = self.table.piles[:4]
        return any(builds_on(pile[0], find_card(word)) for pile in sides if pile)

    def lets_in(self, word, colour, rank):
        wanted = (card for card in self.unseen if builds_on(card, find_card(word)))
        return any(
            card.red == (colour == "red") and RANK_WORDS[card.rank] == rank for card in wanted
        )


CLAIMS = {
    "the _ just drawn must be played": lambda c, card: (
        c.table.must_play_drawn and str(c.hand[-1]) == card
    ),
    "the _ is your last card, so you go out": lambda c, card: c.hand == (find_card(card),),
    "you can go out this turn, in _ moves": lambda c, count: (
        c.end.table.winner == c.seat and len(c.plan) == int(count)
    ),
    "it brings the corner down to its ace, so you collect it": lambda c: (
        c.events[1].kind == "collect"
    ),
    "moving the _ frees a side for your _": lambda c, base, card: (
        c.frees(base) and c.fills_freed_side(card)
    ),
    "you may not pass, and moving the _ gives up no card": lambda c, base: (
        c.frees(base) and all(move.kind != "end" for move in kings.legal_moves(c.state))
    ),
    "moving the _ saves _ chips? for a pass, and gives up no card": lambda c, base, price: (
        c.frees(base) and c.saves_pass(price)
    ),
    "moving the _ frees a side": Case.frees,
    "the _ would cost _ (?:chips|points) if someone else went out": lambda c, card, price: c.costs(
        price, card_cost(c.table.rules, find_card(card))
    ),
    "the _ makes a place for your _": lambda c, _, card: c.lands_on_first("play", card),
    "the _ lets the _ move, which frees a side": lambda c, _, base: c.lands_on_first("move", base),
    "the _ fills a side, and this turn leaves none for the next player": lambda c, _: (
        not c.events[0].onto and all(c.end.table.piles[:4]) and not c.pile_moves(c.end)
    ),
    "any card may fill an empty side, so the _ can go": lambda c, _: (
        c.first.target < 4 and not c.events[0].onto
    ),
    "the _ fits, and a turn can't end while a card does": lambda c, card: (
        c.fits(card) and all(move.kind in ("play", "move") for move in kings.legal_moves(c.state))
    ),
    "playing the _ saves _ chips? for a pass": lambda c, _, price: c.saves_pass(price),
    "nothing goes on an ace, so the _ makes a place for nobody": lambda c, card: (
        find_card(card).rank == ACE
    ),
    "nobody else can hold a card that goes on the _": lambda c, card: (
        not any(builds_on(other, find_card(card)) for other in c.unseen)
    ),
    "the _ opens a corner, and leaves you a card fewer": lambda c, _: (
        c.first.target >= 4 and not c.events[0].onto
    ),
    "the _ fits on the _, and leaves you a card fewer": lambda c, _, onto: (
        str(c.events[0].onto) == onto
    ),
    "no card of yours fits as the piles lie, and moving one would open a side": lambda c: (
        {move.kind for move in table_moves(c.table, c.hand)} == {"move"}
    ),
    "none of your cards fits, and no pile can move": lambda c: not table_moves(c.table, c.hand),
    "keep the _: it saves _ chips? next turn": lambda c, card, price: (
        c.safe(card) and c.costs(price, c.table.rules.pass_cost)
    ),
    "keep the _: it may save _ chips? next turn": lambda c, card, price: (
        c.fits(card) and c.costs(price, c.table.rules.pass_cost)
    ),
    "keep the _: playing it would let a pile move, and free a side": lambda c, card: (
        c.fits(card) and c.takes_pile(card)
    ),
    "keep the _: playing it would make a place for a _ _": lambda c, card, colour, rank: (
        c.fits(card) and c.lets_in(card, colour, rank)
    ),
    "keep the _: it will still fit next turn": Case.safe,
    "keep the _: it may still fit next turn": Case.fits,
}


def test_every_reason_is_true():
    patterns = {re.compile(claim.replace("_", "([^ ,:]+)")): test for claim, test in CLAIMS.items()}
    given = Counter()
    for seed in range(24):
        for state in random_states(any_deal(seed), seed, passing=0.5):
            legal = kings.legal_moves(state)
            for plan in (
                plan_for(state, "easy", seed),
                plan_for(state, "normal"),
                legal[-1:],
                legal[:1],
            ):
                reason = bots.explain(seen(state), plan)
                [(pattern, match)] = [(p, m) for p in patterns if (m := p.fullmatch(reason))]
                assert patterns[pattern](Case(state, plan), *match.groups()), reason
                given[pattern] += 1
    assert {pattern.pattern for pattern in patterns if not given[pattern]} == set()


def test_reasons_read_as_a_teacher_would_put_them():
    state = set_out("QH 2S 2C", N="7C", E="8H", S="4S", W="4C")
    reason = bots.explain(seen(state), moves("move N E", "play QH N", "end"))
    assert reason == "moving the 7♣ frees a side for your queen"
    state = after(set_out("5D 8S QH", N="6S", E="6C", S="9H", W="9D"), moves("play 8S S"))
    assert bots.explain(seen(state), moves("end")) == "keep the 5♦: it saves a chip next turn"


def test_a_missed_way_out_is_marked_with_the_line():
    state = set_out("QH 6H", N="5S", E="9H", S="2S")
    verdict = bots.judge(seen(state), moves("play QH W", "end"), Thinking(0))
    assert after(state, verdict.better).table.winner == 0
    assert verdict.cost > 5
    assert bots.judge(seen(state), verdict.better, Thinking(0)) is None


def test_kings_kept_for_no_reason_are_marked_at_about_what_they_cost():
    state = set_out("KH KD 2S 2C JH JD", rules={"preset": "points"}, others=1, **STUCK)
    verdict = bots.judge(seen(state), moves("end"), Thinking(0))
    assert 2 < verdict.cost < 20


@pytest.mark.parametrize("seed", range(3))
def test_a_turn_that_differs_only_in_suit_or_place_is_not_marked(seed):
    state = set_out("KH KD 2S 2C JH JD", rules={"preset": "points"}, **STUCK)
    assert bots.judge(seen(state), moves("play KD SW", "play KH SE", "end"), Thinking(seed)) is None


def test_the_experts_own_turns_are_seldom_marked():
    states = [dealt(seed) for seed in range(6)]
    verdicts = [bots.judge(seen(s), plan_for(s, "expert"), Thinking(1)) for s in states]
    assert sum(map(bool, verdicts)) <= 1


@pytest.mark.parametrize(
    ("played", "better", "reason"),
    [
        (["play 9D N"], [], "keep the 9♦: playing it would make a place for a black 8"),
        (["play 9H N"], ["play 4H E"], "keep the 9♥: playing it would make a place for a black 8"),
        (["play 9H N"], ["play 9D N", "play 4H E"], ""),
    ],
)
def test_a_review_names_the_card_that_should_have_been_kept(played, better, reason):
    state = set_out("9H 9D 4H 2C", N="10S", E="5C", S="QH", W="QD")
    assert fault(seen(state), moves(*played, "end"), moves(*better, "end")) == reason


def test_a_hint_to_keep_a_king_speaks_of_the_king():
    reason = bots.explain(seen(set_out("KD 8S 2C", **STUCK)), moves("end"))
    assert reason == "keep the K♦: playing it would make a place for a black queen"

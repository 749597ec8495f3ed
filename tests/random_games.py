"""Sessions played at random, and worlds that a seat can't tell apart, for either game."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace

from kcorner.core.errors import Illegal
from kcorner.core.events import EventLog
from kcorner.core.game import CHANCE
from kcorner.core.record import Player, Record

MOST_MOVES = 20_000


def new_record(game, seats, given):
    return Record.new(game, given, [Player(f"P{seat + 1}", "human") for seat in range(seats)])


def dealt(record, rng):
    return record.deal(record.game.shuffle(record.rules, record.standing, rng))


def random_move(game, state, rng):
    """Each kind of move is as likely as another, and tabling cards more so, or little would be."""
    if game.to_act(state) == CHANCE:
        return game.chance(state, rng)
    moves = game.legal_moves(state)
    if rng.random() < 0.6:
        moves = [move for move in moves if not game.closes(state, move)] or moves
    kind = rng.choice(sorted({move.kind for move in moves}))
    return rng.choice([move for move in moves if move.kind == kind])


def played_out(record, rng):
    """The record with its last hand finished by random moves."""
    while record.live:
        assert len(record.live.moves) < MOST_MOVES, "the hand never ends"
        record = record.play(random_move(record.game, record.live.state, rng))
    return record


def play_bots(session):
    """Submit each bot's plan, until a person is to act or the hand is over."""
    while (seat := session.record.to_act) is not None and not session.record.players[seat].human:
        session.submit(seat, *session.planner(seat)(None))


def with_unseen_shuffled(state, seat, rng):
    """The state with the stock and the others' hidden cards dealt anew, past draws included."""
    pools, known = [], []
    for owner, hand in enumerate(state.hands):
        shown = [e.card for e in state.events if e.seat == owner and e.kind in ("take", "buy")]
        known.append(Counter(hand) & Counter(hand if owner == seat else shown))
        pools += (Counter(hand) - known[-1]).elements()
    pools += state.stock
    rng.shuffle(pools)

    def redrawn(event):
        field = "drawn" if hasattr(event, "drawn") else "card"
        if event.seat == seat or event.kind not in ("draw", "buy") or not pools:
            return event
        return event._replace(**{field: rng.choice(pools)})

    events = EventLog(map(redrawn, state.events))
    hands = tuple(
        hand if owner == seat else (*kept.elements(), *(pools.pop() for _ in hand[kept.total() :]))
        for owner, (hand, kept) in enumerate(zip(state.hands, known, strict=True))
    )
    return state._replace(hands=hands, stock=tuple(pools), events=events)


def dealt_otherwise(record, rng, swaps=25):
    """The live hand's moves on another deal, of which the seat to act knows just the same."""
    seat, before = record.to_act, record.live
    earlier = replace(record, hands=record.hands[:-1])
    view = record.view(seat)
    for _ in range(swaps):
        deal = record.live.deal
        hands, stock = [list(hand) for hand in deal.hands], list(deal.stock)
        hand = rng.choice([hand for owner, hand in enumerate(hands) if hand and owner != seat])
        held, under = rng.randrange(len(hand)), rng.randrange(len(stock))
        hand[held], stock[under] = stock[under], hand[held]
        with suppress(Illegal):
            other = earlier.deal(deal._replace(hands=tuple(map(tuple, hands)), stock=tuple(stock)))
            for move in before.moves:
                other = other.play(move)
            if other.view(seat) == view:
                record = other
    assert record.live.state.hands != before.state.hands
    return record

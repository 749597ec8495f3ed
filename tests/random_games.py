"""Sessions played at random, and positions that a seat can't tell apart, for either game."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace

from kcorner.core.errors import Illegal
from kcorner.core.events import EventLog
from kcorner.core.game import CHANCE
from kcorner.core.record import Player, Record

MOST_MOVES = 20_000


def new_record(game, seats, given):
    """Return a session of people, with no hands yet."""
    return Record.new(game, given, [Player(f"P{seat + 1}", "human") for seat in range(seats)])


def dealt(record, rng):
    """Return the record with its next hand dealt."""
    return record.deal(record.game.shuffle(record.rules, record.standing, rng))


def random_move(game, state, rng):
    """Return a random legal move.

    The kind of move is chosen first. Moves that table cards are favoured, or few would be made.
    """
    if game.to_act(state) == CHANCE:
        return game.chance(state, rng)
    moves = game.legal_moves(state)
    if rng.random() < 0.6:
        moves = [move for move in moves if not game.ends_plan(state, move)] or moves
    kind = rng.choice(sorted({move.kind for move in moves}))
    return rng.choice([move for move in moves if move.kind == kind])


def played_out(record, rng):
    """Return the record with its last hand finished by random moves."""
    while record.current_hand:
        assert len(record.current_hand.moves) < MOST_MOVES, "the hand never ends"
        record = record.play(random_move(record.game, record.current_hand.state, rng))
    return record


def play_bots(session):
    """Submit each bot's plan, until a person is to act or the hand is over."""
    while (seat := session.record.to_act) is not None and not session.record.players[seat].human:
        session.submit(seat, *session.planner(seat)(None))


def with_unseen_shuffled(state, seat, rng):
    """Return the state with every card that `seat` can't know dealt anew, past draws included."""
    unseen = []
    known_by_owner = []
    for owner, hand in enumerate(state.hands):
        held = Counter(hand)
        known = held if owner == seat else held & _picked_up(state, owner)
        known_by_owner.append(known)
        unseen += (held - known).elements()
    unseen += state.stock
    rng.shuffle(unseen)

    def redrawn(event):
        if event.seat == seat or event.kind not in ("draw", "buy") or not unseen:
            return event
        field = "drawn" if hasattr(event, "drawn") else "card"  # Liverpool's, or else Kings'.
        return event._replace(**{field: rng.choice(unseen)})

    events = EventLog(map(redrawn, state.events))
    hands = list(state.hands)
    for owner, known in enumerate(known_by_owner):
        if owner != seat:
            hidden = len(hands[owner]) - known.total()
            hands[owner] = (*known.elements(), *(unseen.pop() for _ in range(hidden)))
    return state._replace(hands=tuple(hands), stock=tuple(unseen), events=events)


def _picked_up(state, seat):
    """Count the discards that everybody saw a seat take or buy."""
    pickups = [event for event in state.events if event.kind in ("take", "buy")]
    return Counter(event.card for event in pickups if event.seat == seat)


def dealt_otherwise(record, rng, swaps=25):
    """Return the live hand replayed on another deal, which looks the same to the seat to act.

    Each try swaps a card of another hand with one of the stock, and is kept if it doesn't show.
    """
    seat = record.to_act
    original = record.current_hand
    earlier_hands = replace(record, hands=record.hands[:-1])
    view = record.view(seat)
    for _ in range(swaps):
        deal = _with_a_card_swapped(record.current_hand.deal, seat, rng)
        with suppress(Illegal):
            other = earlier_hands.deal(deal).play(*original.moves)
            if other.view(seat) == view:
                record = other
    assert record.current_hand.state.hands != original.state.hands
    return record


def _with_a_card_swapped(deal, seat, rng):
    """Return the deal with a card of the stock exchanged for one of a seat other than `seat`."""
    hands = [list(hand) for hand in deal.hands]
    stock = list(deal.stock)
    hand = rng.choice([hand for owner, hand in enumerate(hands) if hand and owner != seat])
    in_hand = rng.randrange(len(hand))
    in_stock = rng.randrange(len(stock))
    hand[in_hand], stock[in_stock] = stock[in_stock], hand[in_hand]
    return deal._replace(hands=tuple(map(tuple, hands)), stock=tuple(stock))

"""The log behaves as a tuple, and the states of a long hand share it."""

import pickle
import tracemalloc
from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kcorner.core.events import CHUNK, EventLog
from kcorner.core.record import CHECKPOINT_INTERVAL
from kcorner.games import kings, liverpool
from kcorner.games.liverpool import bookkeeping
from tests.long_deals import long_liverpool, stalled_kings
from tests.random_games import dealt, new_record, played_out

BLOCK = CHECKPOINT_INTERVAL
INDEXES = st.none() | st.integers(-5 * CHUNK, 5 * CHUNK)


def log_of(length, step=1):
    log = EventLog()
    for start in range(0, length, step):
        log = log.then(*range(start, min(start + step, length)))
    return log


@given(st.integers(0, 4 * CHUNK), st.integers(1, 3), INDEXES, INDEXES, st.integers(-3, 3))
def test_a_log_reads_as_a_tuple(length, step, start, stop, stride):
    log = log_of(length, step)
    events = tuple(range(length))
    assert (len(log), tuple(log), tuple(reversed(log))) == (length, events, events[::-1])
    assert [log[at] for at in range(-length, length)] == [*events, *events]
    assert log[start : stop : stride or None] == events[start : stop : stride or None]
    assert log == events == log_of(length) == EventLog(events) == log
    assert hash(log) == hash(events)
    assert log != log.then(0) != log.then(1)
    for beyond in (length, -length - 1):
        with pytest.raises(IndexError):
            log[beyond]


def test_a_very_long_log_can_be_compared_pickled_and_freed():
    log = log_of(3000 * CHUNK, CHUNK)
    assert pickle.loads(pickle.dumps(log)) == log == log_of(3000 * CHUNK, CHUNK)


def test_a_fold_goes_over_old_events_once_and_keeps_branches_apart():
    seen = []

    def total(before, events):
        seen.extend(events)
        return before + sum(events)

    trunk = log_of(10 * CHUNK)
    assert trunk.then(-1).fold(total, 0) == sum(trunk) - 1
    seen.clear()
    assert trunk.then(-2).fold(total, 0) == sum(trunk) - 2
    assert seen == [-2]


@pytest.mark.parametrize("make", [lambda: long_liverpool(1), stalled_kings])
def test_each_seat_sees_only_its_own_draws_however_long_the_hand(make):
    hand = make().hands[0]
    hidden = {"card": None} if hand.game is kings else {"drawn": ()}
    assert len(hand.state.events) > 5 * CHUNK
    for state in hand.positions()[::37]:
        for seat in (None, 0, 1):
            assert hand.game.view(state, seat).events == tuple(
                event._replace(**hidden) if event.kind == "draw" and event.seat != seat else event
                for event in state.events
            )


@pytest.mark.parametrize("seed", range(3))
def test_the_running_summaries_agree_with_the_whole_log(seed):
    rng = Random(seed)
    record = played_out(dealt(new_record(liverpool, 5, {"preset": "family"}), rng), rng)
    assert len(record.hands[0].state.events) > 2 * CHUNK
    for state in record.hands[0].positions()[::7]:
        view = liverpool.view(state, 0)
        held = [(each.seat, each.card) for each in bookkeeping.pickups(view) if each.held]
        kinds = Counter(event.kind for event in view.events)
        assert list(bookkeeping.known_cards(view)) == held
        assert bookkeeping.turns_taken(view) == kinds["take"] + kinds["draw"]


@pytest.mark.parametrize("moves", [0, 1, BLOCK - 1, BLOCK, BLOCK + 1, 5 * BLOCK + 7])
def test_positions_are_the_states_of_a_plain_replay_in_any_order(moves):
    hand = stalled_kings().hands[0].rewound(moves)
    states = [kings.start(hand.rules, hand.standing, hand.deal)]
    for move in hand.moves:
        states.append(kings.apply(states[-1], move))
    positions = hand.positions()
    assert (len(positions), list(positions), positions[-1]) == (moves + 1, states, hand.state)
    assert positions[::-7] == states[::-7]
    order = Random(0).sample(range(-len(states), len(states)), len(states))
    assert [positions[at] for at in order] == [states[at] for at in order]
    with pytest.raises(IndexError):
        positions[moves + 1]


def bytes_a_move(hand):
    """Return the memory taken, for each move, by holding every position and a view of it."""
    tracemalloc.start()
    held = [(state, hand.game.view(state, 0)) for state in hand.positions()]
    size = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    return size / len(held)


def test_a_position_takes_no_more_memory_late_in_a_long_hand():
    short, long = (bytes_a_move(long_liverpool(stocks).hands[0]) for stocks in (1, 4))
    assert long < 1.2 * short
    assert bytes_a_move(stalled_kings().hands[0]) < 1.2 * short

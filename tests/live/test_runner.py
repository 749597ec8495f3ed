"""A game runs with no screen, and a seat shows and allows only what is its own."""

import asyncio
from dataclasses import replace
from random import Random

import pytest

from kcorner.bots import Thinking, brain_of
from kcorner.core.record import Player, Record
from kcorner.games.catalog import GAMES, find_game
from kcorner.live.base_runner import BEATS
from kcorner.live.runner import Runner
from kcorner.live.session import Session
from kcorner.storage.saves import GameFile, load
from tests.storage.playing import play_of

SHORT = {"kings": {"hands": 3}, "liverpool": {"deals": 2}}


def session_of(game, *levels, seed=3):
    players = [Player(f"P{at}", level) for at, level in enumerate(levels)]
    record = Record.new(find_game(game), SHORT[game], players)
    return Session(record, GameFile.create(record), seed)


def choice(update):
    return brain_of(update.record.game).plan(update.view, "greedy", Thinking(0))


async def play(seat, number):
    async for update in seat.watch():
        if update.record.finished:
            return
        if update.to_act is None:
            seat.ready()
        elif update.to_act == number:
            assert await seat.submit(update.serial, choice(update)) is None


async def at_first_turn(session, pace="instant"):
    runner = Runner(session, pace)
    seats = runner.seats(session.record.humans)
    runner.running = asyncio.create_task(runner.run())
    async for update in seats[None].watch():
        if update.to_act in session.record.humans:
            return runner, seats, seats[update.to_act]
    raise AssertionError


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("people", [0, 2])
def test_a_whole_session_runs_and_is_saved_with_no_screen(loop, game, people):
    session = session_of(game, *["human"] * people, *["greedy"] * (4 - people))

    async def run():
        runner = Runner(session, "normal")
        await asyncio.gather(runner.run(), *(play(runner.seat(n), n) for n in range(people)))

    loop.run_until_complete(run())
    saved = load(session.file.path)
    assert saved.finished and saved.standing == session.record.standing


@pytest.mark.parametrize("game", GAMES)
def test_every_change_is_on_disk_before_anybody_hears_of_it(loop, game):
    session, saved = session_of(game, "greedy", "greedy", "greedy"), []

    async def run():
        runner = Runner(session, "normal")
        runner.running = asyncio.create_task(runner.run())
        async for _ in runner.seat(None).watch():
            saved.append(play_of(load(session.file.path)) == play_of(runner.published.record))
            if len(saved) == 20:
                break
        runner.running.cancel()

    loop.run_until_complete(run())
    assert saved == [True] * 20


@pytest.mark.parametrize("game", GAMES)
def test_an_update_is_the_same_whatever_the_unseen_cards_and_the_seed(loop, game):
    record = session_of(game, "human", "human", "human").record
    deal = record.game.shuffle(record.rules, record.standing, Random(1))
    first, second, third = deal.hands
    other = deal._replace(hands=(first, third, second), stock=deal.stock[::-1])

    async def seen(deal, seed):
        runner = Runner(Session(replace(record.deal(deal), extras={"note": str(deal)}), seed=seed))
        updates = [runner.seat(number).latest for number in (0, None)]
        return [(replace(u, record=None), u.record.hands, u.record.extras) for u in updates]

    assert loop.run_until_complete(seen(deal, 1)) == loop.run_until_complete(seen(other, 2))


def test_a_late_or_repeated_move_and_another_seats_are_refused(loop):
    async def run():
        runner, seats, seat = await at_first_turn(session_of("kings", "human", "human"))
        update = seat.latest
        moves, other = choice(update), seats[1 - update.to_act]
        assert "its own moves" in await other.submit(update.serial, moves)
        assert "onlooker" in await seats[None].submit(update.serial, moves)
        assert await seat.submit(update.serial, moves) is None
        made = runner.session.record
        assert "moved on" in await seat.submit(update.serial, moves)
        assert "moved on" in await other.submit(update.serial, choice(other.latest))
        assert "moved on" in await seat.take_back(update.serial)
        assert runner.session.record is made

    loop.run_until_complete(run())


def test_a_bots_seat_is_never_handed_out(loop):
    async def run():
        with pytest.raises(ValueError, match="seat 2"):
            Runner(session_of("kings", "human", "easy")).seat(1)

    loop.run_until_complete(run())


def test_bots_keep_the_pace_and_wait_while_everybody_is_away(loop):
    async def run():
        _, seats, seat = await at_first_turn(session_of("kings", "human", "hoarder"), "slow")
        await seat.submit(seat.latest.serial, seat.latest.view.legal_moves()[-1:])
        await asyncio.sleep(BEATS["slow"] - 0.1)
        assert seat.latest.to_act == 1
        for taken in seats.values():
            taken.set_away(True)
        await asyncio.sleep(60)
        assert seat.latest.to_act == 1
        seat.set_away(False)
        await asyncio.sleep(0.01)
        assert seat.latest.to_act == 0

    loop.run_until_complete(run())


def test_the_next_hand_waits_for_every_person(loop):
    async def run():
        _, seats, _ = await at_first_turn(session_of("kings", "human", "human"))
        while (number := seats[None].latest.to_act) is not None:
            update = seats[number].latest
            await seats[number].submit(update.serial, choice(update))
        seats[None].ready()
        seats[0].ready()
        await asyncio.sleep(60)
        assert (seats[0].latest.number, seats[0].latest.to_act) == (1, None)
        seats[1].ready()
        assert seats[0].latest.number == 2 and len(seats[0].latest.record.hands) == 1

    loop.run_until_complete(run())

"""Playing one sitting, through the same session as any other game."""

from collections.abc import Callable, Iterator
from random import Random
from time import perf_counter, process_time
from typing import NamedTuple

from kcorner.arena.contest import Contest, Sitting, Task
from kcorner.bots import Cancelled
from kcorner.core.game import Deal, Move
from kcorner.live.session import Session


class Turn(NamedTuple):
    """How long a bot thought about one turn, and whether it passed."""

    seconds: float
    cpu_seconds: float
    passed: bool


class BotResult(NamedTuple):
    """How one bot did in one hand."""

    score: int
    won: bool
    turns: tuple[Turn, ...]
    won_session: bool  # This can be true only in a session's last hand.


class PlayedHand(NamedTuple):
    """A finished hand. `deal` and `moves` are given only if the contest keeps moves."""

    sitting: Sitting
    results: tuple[BotResult | None, ...]  # In line-up order, with None for a bot knocked out.
    ends_session: bool
    deal: Deal | None = None
    moves: tuple[Move, ...] = ()


def play(contest: Contest, task: Task, stopped: Callable[[], bool] | None) -> Iterator[PlayedHand]:
    """Play a task, and yield each hand as it ends. Raises Cancelled once `stopped` returns True."""
    sitting = task.sitting
    # All the sittings of a round share this seed, and so get the same deals.
    seed = Random(f"arena {contest.seed} {sitting.round}").getrandbits(64)
    session = Session(contest.record(sitting.lineup, sitting.rotation), seed=seed)
    lineup_seats = [(index + sitting.rotation) % contest.seats for index in range(contest.seats)]
    while len(session.record.hands) < task.limit and not session.record.finished:
        turns = _play_hand(session, stopped)
        record = session.record
        hand = record.hands[-1]
        session_winners = record.winners
        assert hand.result
        scores, winner = hand.result
        by_seat = {
            seat: BotResult(
                scores[seat], seat == winner, tuple(turns[seat]), seat in session_winners
            )
            for seat in record.game.dealt_in(record.rules, hand.standing)
        }
        results = tuple(by_seat.get(seat) for seat in lineup_seats)
        played = PlayedHand(sitting, results, ends_session=bool(session_winners))
        if contest.keep_moves:
            played = played._replace(deal=hand.deal, moves=hand.moves)
        yield played


def _play_hand(session: Session, stopped: Callable[[], bool] | None) -> list[list[Turn]]:
    """Play the session's next hand, and return each seat's turns.

    A turn's time includes the answers that its seat gives before its next turn, such as to the
    offer of a buy.
    """
    session.advance()
    game = session.record.game
    turns: list[list[Turn]] = [[] for _ in session.record.players]
    while (seat := session.record.to_act) is not None:
        if stopped and stopped():
            raise Cancelled
        wall_start = perf_counter()
        cpu_start = process_time()
        plan = session.planner(seat)(stopped)
        seconds = perf_counter() - wall_start
        cpu_seconds = process_time() - cpu_start
        before = session.record.hands[-1].state
        session.submit(seat, *plan)
        if game.opens_turn(before, plan[0]):
            turns[seat].append(Turn(seconds, cpu_seconds, game.is_pass(before, plan[0])))
        elif turns[seat]:
            last = turns[seat][-1]
            turns[seat][-1] = Turn(
                last.seconds + seconds, last.cpu_seconds + cpu_seconds, last.passed
            )
    return turns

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
    seconds: float
    cpu_seconds: float
    passed: bool


class Share(NamedTuple):
    """One bot's part in a hand."""

    score: int
    won: bool
    turns: tuple[Turn, ...]
    won_session: bool


class Played(NamedTuple):
    """A finished hand. `shares` is in line-up order, with None for a bot that is knocked out."""

    sitting: Sitting
    shares: tuple[Share | None, ...]
    ends_session: bool
    deal: Deal | None = None
    moves: tuple[Move, ...] = ()


def play(contest: Contest, task: Task, stopped: Callable[[], bool] | None) -> Iterator[Played]:
    """Each hand as it ends. Raises Cancelled once `stopped`."""
    sitting = task.sitting
    seed = Random(f"arena {contest.seed} {sitting.round}").getrandbits(64)
    session = Session(contest.record(sitting.lineup, sitting.rotation), seed=seed)
    seats = [(at + sitting.rotation) % contest.seats for at in range(contest.seats)]
    while len(session.record.hands) < task.limit and not session.record.finished:
        turns = _play_hand(session, stopped)
        record = session.record
        hand = record.hands[-1]
        winners = record.winners
        assert hand.result
        scores, winner = hand.result
        dealt = record.game.dealt_in(record.rules, hand.standing)
        shares = tuple(
            Share(scores[seat], seat == winner, tuple(turns[seat]), seat in winners)
            if seat in dealt
            else None
            for seat in seats
        )
        played = Played(sitting, shares, bool(winners))
        yield played._replace(deal=hand.deal, moves=hand.moves) if contest.keep else played


def _play_hand(session: Session, stopped: Callable[[], bool] | None) -> list[list[Turn]]:
    """Play the next hand, and list each seat's turns. A turn's time includes the answers
    that its seat gives before its next, such as to the offer of a buy.
    """
    session.advance()
    game = session.record.game
    turns: list[list[Turn]] = [[] for _ in session.record.players]
    while (seat := session.record.to_act) is not None:
        if stopped and stopped():
            raise Cancelled
        wall = perf_counter()
        cpu = process_time()
        plan = session.planner(seat)(stopped)
        wall = perf_counter() - wall
        cpu = process_time() - cpu
        before = session.record.hands[-1].state
        session.submit(seat, *plan)
        if game.opens_turn(before, plan[0]):
            turns[seat].append(Turn(wall, cpu, game.is_pass(before, plan[0])))
        elif turns[seat]:
            turn = turns[seat][-1]
            turns[seat][-1] = Turn(turn.seconds + wall, turn.cpu_seconds + cpu, turn.passed)
    return turns

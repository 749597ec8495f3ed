"""Puzzles of the bank, for tests."""

from itertools import count

from kcorner.live.session import Session
from kcorner.practice.bank import from_bank
from kcorner.practice.schedule import Pick


def first_with(goal, game="kings"):
    puzzles = (from_bank(Pick(game, "normal", number)) for number in count())
    return next(puzzle for puzzle in puzzles if puzzle.goal == goal)


def played_out(session):
    """The hand's end, with `greedy` in every seat."""
    while (seat := session.record.to_act) is not None:
        session.submit(seat, *session.planner(seat, "greedy")(None))
    return session.record


def let_go(puzzle):
    return played_out(Session(puzzle.record, seed=0))

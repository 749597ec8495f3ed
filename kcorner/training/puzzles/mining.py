"""Finding puzzles in play, and measuring how hard each is."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from math import log2
from typing import Any, Protocol

from kcorner.bots import Thinking, brain_of
from kcorner.bots.arithmetic import add_up
from kcorner.core.game import Game, Move
from kcorner.core.options import Value
from kcorner.core.record import HUMAN, Player, Record, bot
from kcorner.live.session import Session
from kcorner.practice.bank import SUITINGS, entry_for, read_entry
from kcorner.practice.puzzle import Aim, Puzzle
from kcorner.practice.schedule import Pick
from kcorner.practice.solvers import solver_of

LIKELIEST = 0.4
"""No puzzle is solved more often than this by playing at random."""
_LEAST_RATING = 800
_MOST_RATING = 2400
_RATING_A_BIT = 300
_FOR_A_WIN = 300  # A way out can be tried and taken back, but a win has to be seen.


class Seam(Protocol):
    """One kind of puzzle, and the games in which to look for it."""

    game: Game
    goal: Aim

    def table(self, seed: int) -> tuple[Mapping[str, Value], Sequence[str]]:
        """The rules, and each seat's level."""

    def worth_a_look(self, view: Any) -> bool: ...

    def instead(self, view: Any, plan: Sequence[Any]) -> Sequence[Any]:
        """What is played in place of a bot's plan, to lead to more puzzles."""

    def careless_turns(self, state: Any) -> list[Sequence[Any]]:
        """Turns that must fail, besides `greedy`'s."""

    def fits(self, state: Any) -> Sequence[Any]:
        """The moves among which somebody who plays whatever fits would choose."""

    def gist(self, state: Any) -> Hashable:
        """Equal for positions within one turn that play alike."""


def _solves(puzzle: Puzzle, moves: Sequence[Move]) -> bool:
    return puzzle.judge(puzzle.record.play(*moves), Thinking(0)).passed


def bot_solves(puzzle: Puzzle, level: str, seed: int = 0) -> bool:
    view = puzzle.record.view(puzzle.seat)
    return _solves(puzzle, brain_of(puzzle.record.game).plan(view, level, Thinking(seed)))


def chance_at_random(puzzle: Puzzle, seam: Seam) -> float:
    """The exact chance of solving it by choosing evenly, at every move, among those that fit."""
    game = seam.game
    known = dict[Hashable, float]()

    def chance(state: Any) -> float:
        if result := game.result(state):
            return float(result.winner == puzzle.seat)
        if game.to_act(state) != puzzle.seat:
            if puzzle.goal == "out":
                return 0
            view = game.view(state, puzzle.seat)
            return float(bool(solver_of(game).wins_by_force(view, puzzle.seat, Thinking(0))))
        if (gist := seam.gist(state)) not in known:
            moves = seam.fits(state)
            known[gist] = add_up(chance(game.apply(state, move)) / len(moves) for move in moves)
        return known[gist]

    return chance(puzzle.record.hands[-1].state)


def _is_sound(puzzle: Puzzle, seam: Seam) -> bool:
    """In each of its suits, as it will be read back."""
    line = entry_for(puzzle)
    for suiting in SUITINGS:
        read = read_entry(line, Pick(seam.game.KEY, "", 0), suiting)
        careless = seam.careless_turns(read.record.hands[-1].state)
        if bot_solves(read, "greedy") or any(_solves(read, turn) for turn in careless):
            return False
        assert _solves(read, read.solution)
    return True


def _puzzle_at(record: Record, seat: int, seam: Seam) -> Puzzle | None:
    solver = solver_of(seam.game)
    view = record.view(seat)
    if not seam.worth_a_look(view):
        return None
    solution = solver.way_out(view)
    if seam.goal == "win":
        solution = None if solution else solver.forced_win(view, Thinking(0))
    if not solution:
        return None
    players = (*record.players[:seat], Player("You", HUMAN), *record.players[seat + 1 :])
    puzzle = Puzzle(replace(record, players=players), seam.goal, tuple(solution), "")
    if bot_solves(puzzle, "greedy") or not _is_sound(puzzle, seam):
        return None
    chance = chance_at_random(puzzle, seam)
    if not 0 < chance <= LIKELIEST:
        return None
    rating = _LEAST_RATING + _RATING_A_BIT * log2(LIKELIEST / chance)
    if seam.goal == "win":
        rating += _FOR_A_WIN
    return replace(puzzle, rating=min(_MOST_RATING, int(round(rating, -1))))


def mine(seam: Seam, hands: int) -> Iterator[Puzzle]:
    """At most one from each hand. The seeds are 0 and up."""
    for seed in range(hands):
        rules, levels = seam.table(seed)
        players = (bot(level, seat) for seat, level in enumerate(levels))
        session = Session(Record.new(seam.game, rules, players), seed=seed)
        session.advance()
        while (seat := session.record.to_act) is not None:
            if puzzle := _puzzle_at(session.record, seat, seam):
                yield puzzle
                break
            session.submit(seat, *seam.instead(session.look(seat), session.planner(seat)(None)))

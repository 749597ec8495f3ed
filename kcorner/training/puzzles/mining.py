"""Finding puzzles in play, and measuring how hard each is."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from math import log2
from typing import Protocol

from kcorner.bots import Thinking, brain_of
from kcorner.bots.arithmetic import add_up
from kcorner.core.game import Game, Move, MoveT, StateT, ViewT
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
_RATING_PER_HALVING = 300  # Of the chance of solving it at random.
_RATING_FOR_A_WIN = 300  # A way out can be tried and taken back, but a win has to be seen.


class PuzzleKind(Protocol[StateT, ViewT, MoveT]):
    """One kind of puzzle, and the games in which to look for it."""

    game: Game[StateT, ViewT, MoveT]
    goal: Aim

    def rules_and_levels(self, seed: int) -> tuple[Mapping[str, Value], Sequence[str]]:
        """Return the rules, and each seat's level, for the game with that seed."""

    def is_candidate(self, view: ViewT) -> bool:
        """Return whether the position is worth the time that solving it takes."""

    def steer(self, view: ViewT, plan: Sequence[MoveT]) -> Sequence[MoveT]:
        """Return what to play in place of a bot's plan, to lead to more puzzles."""

    def careless_turns(self, state: StateT) -> list[Sequence[MoveT]]:
        """Return the turns that must not solve a puzzle, besides `greedy`'s."""

    def fits(self, state: StateT) -> Sequence[MoveT]:
        """Return the moves among which somebody who plays whatever fits would choose."""

    def position_key(self, state: StateT) -> Hashable:
        """Return a key that is equal for the positions within one turn that play alike."""


def _solves(puzzle: Puzzle, moves: Sequence[Move]) -> bool:
    return puzzle.judge(puzzle.record.play(*moves), Thinking(0)).passed


def bot_solves(puzzle: Puzzle, level: str, seed: int = 0) -> bool:
    """Return whether a bot of that level finds a solution."""
    view = puzzle.record.view(puzzle.seat)
    plan = brain_of(puzzle.record.game).plan(view, level, Thinking(seed))
    return _solves(puzzle, plan)


def chance_at_random(puzzle: Puzzle, kind: PuzzleKind[StateT, ViewT, MoveT]) -> float:
    """Return the exact chance of solving the puzzle by picking each move that fits at random."""
    game = kind.game
    chances: dict[Hashable, float] = {}

    def chance_once_turn_is_over(state: StateT) -> float:
        if puzzle.goal == "out":
            return 0.0
        view = game.view(state, puzzle.seat)
        return 1.0 if solver_of(game).wins_by_force(view, puzzle.seat, Thinking(0)) else 0.0

    def chance_from(state: StateT) -> float:
        if result := game.result(state):
            return 1.0 if result.winner == puzzle.seat else 0.0
        if game.to_act(state) != puzzle.seat:
            return chance_once_turn_is_over(state)
        key = kind.position_key(state)
        if key not in chances:
            next_states = [game.apply(state, move) for move in kind.fits(state)]
            chances[key] = add_up(chance_from(each) / len(next_states) for each in next_states)
        return chances[key]

    return chance_from(puzzle.record.hands[-1].state)


def _resists_careless_play(puzzle: Puzzle, kind: PuzzleKind) -> bool:
    """Return whether `greedy` and the careless turns fail, however the bank swaps its suits."""
    entry = entry_for(puzzle)
    for suiting in SUITINGS:
        variant = read_entry(entry, Pick(kind.game.KEY, "", 0), suiting)
        careless = kind.careless_turns(variant.record.hands[-1].state)
        if bot_solves(variant, "greedy") or any(_solves(variant, turn) for turn in careless):
            return False
        assert _solves(variant, variant.solution)
    return True


def _solution(view: ViewT, kind: PuzzleKind[StateT, ViewT, MoveT]) -> Sequence[MoveT] | None:
    """Return moves that reach the kind's goal. A plain way out doesn't count as a forced win."""
    solver = solver_of(kind.game)
    way_out = solver.way_out(view)
    if kind.goal != "win":
        return way_out
    return None if way_out else solver.forced_win(view, Thinking(0))


def _rating(chance: float, goal: Aim) -> int:
    """Return the rating, to the nearest ten, of a puzzle that random play solves so often."""
    rating = _LEAST_RATING + _RATING_PER_HALVING * log2(LIKELIEST / chance)
    if goal == "win":
        rating += _RATING_FOR_A_WIN
    return min(_MOST_RATING, int(round(rating, -1)))


def _puzzle_at(record: Record, seat: int, kind: PuzzleKind) -> Puzzle | None:
    """Return the record's last position as a rated puzzle for that seat, if it makes a good one."""
    view = record.view(seat)
    if not kind.is_candidate(view):
        return None
    solution = _solution(view, kind)
    if not solution:
        return None
    players = (*record.players[:seat], Player("You", HUMAN), *record.players[seat + 1 :])
    puzzle = Puzzle(replace(record, players=players), kind.goal, tuple(solution), "")
    if bot_solves(puzzle, "greedy") or not _resists_careless_play(puzzle, kind):
        return None
    chance = chance_at_random(puzzle, kind)
    if not 0 < chance <= LIKELIEST:
        return None
    return replace(puzzle, rating=_rating(chance, kind.goal))


def mine(kind: PuzzleKind, hands: int) -> Iterator[Puzzle]:
    """Have bots play that many hands, with seeds from 0 up, and yield the first puzzle in each."""
    for seed in range(hands):
        rules, levels = kind.rules_and_levels(seed)
        players = (bot(level, seat) for seat, level in enumerate(levels))
        session = Session(Record.new(kind.game, rules, players), seed=seed)
        session.advance()
        while (seat := session.record.to_act) is not None:
            if puzzle := _puzzle_at(session.record, seat, kind):
                yield puzzle
                break
            plan = session.planner(seat)(None)
            session.submit(seat, *kind.steer(session.look(seat), plan))

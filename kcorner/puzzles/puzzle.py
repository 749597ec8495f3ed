"""A position with a goal, and whether a try reaches it."""

from dataclasses import dataclass
from typing import Literal

from kcorner.ai import Thinking, brain_of
from kcorner.game import Move
from kcorner.host.challenge import BestLine, Verdict
from kcorner.puzzles.schedule import Pick
from kcorner.puzzles.solvers import solver_of
from kcorner.record import Record
from kcorner.text import count

Aim = Literal["out", "win"]
_BRIEFS = {"out": "Go out in this turn.", "win": "Play a turn that wins by force."}


@dataclass(frozen=True)
class Puzzle:
    """Meets `Challenge`. One from the player's own game has no `pick`, and so no rating."""

    record: Record
    goal: Aim
    solution: tuple[Move, ...]
    key: str
    pick: Pick | None = None
    rating: int = 0

    @property
    def seat(self) -> int:
        return self.solution[0].seat

    def brief(self) -> list[str]:
        givens = solver_of(self.record.game).givens(self.record.view(self.seat))
        if not self.pick:
            return [_BRIEFS[self.goal], f"You missed this one in a game. {givens}".strip()]
        return [_BRIEFS[self.goal], givens or "Playing whatever fits won't do it."]

    def is_over(self, tried: Record) -> bool:
        return tried.to_act != self.seat

    def judge(self, tried: Record, thinking: Thinking) -> Verdict:
        """By where the try ends, and so any line counts."""
        result = tried.hands[-1].result
        if result and result.winner == self.seat:
            return Verdict(True, "Solved!", "You go out.")
        if self.goal == "out":
            way = count(len(self.solution), "move")
            return Verdict(False, "Not out", f"There is a way out in {way}.")
        if solver_of(tried.game).wins_by_force(tried.view(self.seat), self.seat, thinking):
            return Verdict(True, "Solved!", "Whatever your rival does now, you can go out first.")
        return Verdict(
            False, "The win has slipped", "With best play, your rival now goes out first."
        )

    def best_line(self, thinking: Thinking) -> BestLine:
        """A win is played out to its end, against one defence."""
        if self.goal == "out":
            return BestLine(self.solution)
        game, record = self.record.game, self.record.play(*self.solution)
        while (seat := record.to_act) is not None:
            view = record.view(seat)
            plan = solver_of(game).forced_win(view, thinking) if seat == self.seat else None
            record = record.play(*(plan or brain_of(game).plan(view, "normal", thinking)))
        moves = record.hands[-1].moves[len(self.record.hands[-1].moves) :]
        return BestLine(moves, "Every other defence loses too.", face_up=True)

"""A position with a goal, and whether a try reaches it."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

from kcorner.bots import Thinking, brain_of
from kcorner.core.game import Move
from kcorner.core.record import Record
from kcorner.core.text import count
from kcorner.live.challenge import BestLine, Verdict
from kcorner.practice.schedule import Pick
from kcorner.practice.solvers import solver_of

Aim = Literal["out", "win"]
"""A puzzle's goal: to go out in this turn, or to play a turn that wins by force."""
_BRIEFS = {"out": "Go out in this turn.", "win": "Play a turn that wins by force."}


@dataclass(frozen=True)
class Puzzle:
    """A `Challenge` to go out, or to win by force, from the position where `record` ends.

    One that comes from the player's own game has no `pick`, and so no rating.
    """

    record: Record
    goal: Aim
    solution: tuple[Move, ...]
    key: str
    pick: Pick | None = None
    rating: int = 0
    reply: tuple[Move, ...] = ()  # The rival's last turn, in a win that is being played out.

    @property
    def seat(self) -> int:
        return self.solution[0].seat

    def brief(self) -> list[str]:
        givens = solver_of(self.record.game).givens(self.record.view(self.seat))
        if self.reply:
            rival = self.record.names[self.reply[0].seat]
            phrase = self.record.game.describe_move
            return ["Keep the win.", f"{rival}: {', '.join(map(phrase, self.reply))}.", givens]
        if not self.pick:
            return [_BRIEFS[self.goal], f"You missed this one in a game. {givens}".strip()]
        return [_BRIEFS[self.goal], givens or "Playing whatever fits won't do it."]

    def is_over(self, tried: Record) -> bool:
        return tried.to_act != self.seat

    def judge(self, tried: Record, thinking: Thinking) -> Verdict:
        """Judge a try by the position that it reaches, so that any winning line counts."""
        result = tried.hands[-1].result
        if result and result.winner == self.seat:
            return Verdict(True, "Proved!" if self.reply else "Solved!", "You go out.")
        if self.goal == "out":
            way = count(len(self.solution), "move")
            return Verdict(False, "Not out", f"There is a way out in {way}.")
        if solver_of(tried.game).wins_by_force(tried.view(self.seat), self.seat, thinking):
            promise = "Whatever your rival does now, you can go out first."
            return Verdict(True, "Solved!", promise, sequel=partial(self._next_turn, tried))
        threat = "With best play, your rival now goes out first."
        rebuttal = partial(self._played_out, tried)
        return Verdict(False, "The win has slipped", threat, rebuttal=rebuttal)

    def best_line(self, thinking: Thinking) -> BestLine:
        if self.goal == "out":
            return BestLine(self.solution)
        return self._played_out(self.record.play(*self.solution), thinking)

    def _played_out(self, record: Record, thinking: Thinking) -> BestLine:
        """Play on from `record` with best play, and return every move since the puzzle's."""
        while record.to_act is not None:
            record = record.play(*_best_turn(record, thinking))
        moves = record.hands[-1].moves[len(self.record.hands[-1].moves) :]
        return BestLine(moves, "Every other defence loses too.", face_up=True)

    def _next_turn(self, tried: Record, thinking: Thinking) -> "Puzzle":
        """Return the puzzle of keeping the win, after the rival's best reply to `tried`."""
        reply = _best_turn(tried, thinking)
        record = tried.play(*reply)
        return replace(self, record=record, solution=_best_turn(record, thinking), reply=reply)


def _best_turn(record: Record, thinking: Thinking) -> tuple[Move, ...]:
    """Return the turn of the seat to act: its forced win, or else `expert`'s best defence."""
    assert record.to_act is not None
    game = record.game
    view = record.view(record.to_act)
    win = solver_of(game).forced_win(view, thinking)
    return tuple(win or brain_of(game).plan(view, "expert", thinking))

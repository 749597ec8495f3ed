"""The ladder's lessons. Each teaches one idea, in a position where the player makes one turn.

A game's lessons are the `[[lesson]]` tables of the TOML file that has its key for a name:

    key, title, idea  What the ladder stores, lists, and shows before the position.
    goal              What to do in this position, without giving the move away.
    solution, why     One right answer, and why it works. `why` must be true of every right answer.
    slip              The ways to miss the idea, each with the words that explain it.
    rules, levels, deal, moves   The position, as the puzzle bank stores one.

Only the coach decides whether a try passes. So a lesson needs a position where the coach marks
every turn that misses its idea, which the tests check by playing them all.
"""

import re
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import Any, NamedTuple

from kcorner.bots import Judgement, Thinking, brain_of
from kcorner.core.game import Move
from kcorner.core.record import Record
from kcorner.core.text import as_sentence
from kcorner.games.catalog import find_game
from kcorner.live.challenge import BestLine, Verdict, moves_tried, plan_is_over
from kcorner.practice.bank import read_position
from kcorner.practice.puzzle import Puzzle
from kcorner.practice.solvers import solver_of


class Slip(NamedTuple):
    """A way to miss a lesson's idea. Its patterns are regular expressions over a file's moves."""

    say: str
    makes: str = ""  # The try has a move like this. An empty pattern matches any move.
    omits: str = ""  # The try has no move like this. An empty pattern asks nothing.

    def describes(self, moves: Sequence[Move]) -> bool:
        """Return whether a try with those moves is this slip."""

        def has(pattern: str) -> bool:
            return any(re.search(pattern, str(move)) for move in moves)

        return has(self.makes) and not (self.omits and has(self.omits))


@dataclass(frozen=True)
class Exercise:
    """A `Challenge` to carry out one idea. Its position is built when it is first wanted."""

    game_key: str
    key: str
    title: str
    idea: str
    goal: str
    why: str
    slips: tuple[Slip, ...]
    entry: Mapping[str, Any] = field(repr=False, compare=False)  # Its whole table in the file.

    @cached_property
    def record(self) -> Record:
        return read_position(find_game(self.game_key), self.entry)

    @cached_property
    def solution(self) -> tuple[Move, ...]:
        return tuple(map(self.record.read_move, self.entry["solution"]))

    def brief(self) -> list[str]:
        givens = solver_of(self.record.game).givens(self.record.view(self._seat))
        return [self.goal, givens] if givens else [self.goal]

    def is_over(self, tried: Record) -> bool:
        return plan_is_over(self.record, tried)

    def judge(self, tried: Record, thinking: Thinking) -> Verdict:
        """Pass any try that the coach would not mark, and say why it works or what it gives up."""
        made = moves_tried(self.record, tried)
        judgement = brain_of(tried.game).judge(self.record.view(self._seat), made, thinking)
        verdict = self._pass(tried) if judgement is None else self._fail(made, judgement)
        if ending := self._ending(thinking):
            proof = ending.judge(tried, thinking)
            return verdict._replace(sequel=proof.sequel, rebuttal=proof.rebuttal)
        return verdict

    def best_line(self, thinking: Thinking) -> BestLine:
        if ending := self._ending(thinking):
            return ending.best_line(thinking)._replace(why=self.why)
        return BestLine(self.solution, self.why)

    @property
    def _seat(self) -> int:
        return self.record.humans[0]

    def _pass(self, tried: Record) -> Verdict:
        went_out = tried.hands[-1].result is not None
        return Verdict(True, "You go out!" if went_out else "That's it!", self.why)

    def _fail(self, made: Sequence[Move], judgement: Judgement) -> Verdict:
        """Explain the first slip that fits, or leave any other mistake to the coach's words."""
        for slip in self.slips:
            if slip.describes(made):
                return Verdict(False, "Not quite", slip.say)
        return Verdict(False, "Not quite", as_sentence(judgement.fault))

    def _ending(self, thinking: Thinking) -> Puzzle | None:
        """Return the position as a puzzle if it is won by force, so that it can be played out."""
        view = self.record.view(self._seat)
        if not solver_of(self.record.game).wins_by_force(view, self._seat, thinking):
            return None
        return Puzzle(self.record, "win", self.solution, self.key)


@cache
def exercises(game_key: str) -> Sequence[Exercise]:
    """Return the game's lessons, from the bottom of its ladder. No game or bot is imported."""
    text = Path(__file__).with_name(f"{game_key}.toml").read_text(encoding="utf-8")
    return tuple(_read_exercise(game_key, entry) for entry in tomllib.loads(text)["lesson"])


def _read_exercise(game_key: str, entry: Mapping[str, Any]) -> Exercise:
    return Exercise(
        game_key=game_key,
        key=entry["key"],
        title=entry["title"],
        idea=entry["idea"],
        goal=entry["goal"],
        why=entry["why"],
        slips=tuple(Slip(**slip) for slip in entry["slip"]),
        entry=entry,
    )

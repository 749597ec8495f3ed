"""The ladder's page, from which a rung's exercise and its matches are opened."""

from collections.abc import Callable, Iterable
from functools import partial

from textual.widget import Widget

from kcorner.controls.base import step_round
from kcorner.core.errors import Illegal
from kcorner.core.record import Record
from kcorner.core.text import count, listing
from kcorner.games.catalog import GAMES
from kcorner.practice import progress
from kcorner.practice.ladder.exercises import exercises
from kcorner.practice.ladder.matches import Match, RungHistory, catch_up, passes
from kcorner.practice.ladder.rungs import LADDERS, Rung
from kcorner.practice.par import why_not_credited
from kcorner.ui.draw.canvas import Canvas
from kcorner.ui.draw.chrome import paint_frame
from kcorner.ui.draw.rows import Row, pad, paint_rows, prose
from kcorner.ui.practice.attempt import Attempt, AttemptSetup
from kcorner.ui.practice.match import MatchResultScreen
from kcorner.ui.practice.par import start_par
from kcorner.ui.table_app import TableApp
from kcorner.ui.widgets.bindings import bindings
from kcorner.ui.widgets.dialogs import ask
from kcorner.ui.widgets.messages import PlayMatch
from kcorner.ui.widgets.page import FooterKey, Page
from kcorner.ui.widgets.pane import Group, Pane
from kcorner.ui.widgets.scrolling import LongList

_TITLE_COLUMN = 7  # After the drawing of the rung, and its number.
_LEVEL_WIDTH = 7
_WIDTH_FOR_LEVELS = 36
_MOST_MATCHES_LISTED = 10


class _Rungs(LongList):
    """A ladder's rungs, with the top one first. They stand as far apart as there is room for."""

    @property
    def spacing(self) -> int:
        return max(1, (self.size.height + 1) // self._count())

    def rows_of(self, item: int) -> range:
        return range(item * self.spacing, item * self.spacing + 1)


def _describe_match(rung: Rung) -> str:
    """Return what a rung's match is, such as "4 hands against Duck (easy)."."""
    record = rung.new_record()
    game = record.game
    hands = count(game.session_length(record.rules) or 0, game.HAND)
    rivals = listing(f"{rival.name} ({rival.level})" for rival in record.players[1:])
    return f"{hands} against {rivals}. {rung.rule_to_know}".strip()


def _describe_result(match: Match, record: Record) -> str:
    """Return how a finished match went, in a few words."""
    result = match.compare(record)
    if reason := why_not_credited(record):
        return reason
    if not result.complete:
        return "played"
    return result.outcome("par") + (" ✓" if passes(match.rung, result) else "")


class LadderScreen(Page[None]):
    """One game's ladder, beside the lesson and the match of the rung that is picked."""

    app: TableApp
    BINDINGS = bindings("ladder any.confirm", game="other_game")
    KEY_CONTEXTS = ("ladder",)

    def __init__(self, game: str) -> None:
        super().__init__()
        self._list = _Rungs(lambda: len(LADDERS[self._game]), self._row_at)
        self._turn_to(game)

    def _turn_to(self, game: str) -> None:
        """Show a game's ladder, with the cursor on the rung to climb."""
        self._game = game
        self._read_progress()
        self._list.move_to(self._standing.total - self._standing.current)

    def _read_progress(self) -> None:
        self._standing = catch_up(self._game)
        self._progress = progress.load()
        self._histories: dict[int, RungHistory] = {}

    def on_screen_resume(self) -> None:
        self._read_progress()
        self._finish_par()

    def _finish_par(self) -> None:
        """Work out the par of any match that was left without it, and so may have passed."""
        game = self._game
        match = self._history_of(LADDERS[game][self._standing.current - 1]).awaiting_par()

        def show_any_climb() -> None:
            if match and match.par.finished and game == self._game:
                self._turn_to(game)

        if match:
            start_par(self.app, match, show_any_climb)

    def _rung_at(self, item: int) -> Rung:
        return LADDERS[self._game][-1 - item]

    @property
    def _rung(self) -> Rung:
        """The rung that is picked."""
        return self._rung_at(self._list.cursor)

    @property
    def _history(self) -> RungHistory:
        return self._history_of(self._rung)

    def _history_of(self, rung: Rung) -> RungHistory:
        if rung.number not in self._histories:
            self._histories[rung.number] = RungHistory.read(rung)
        return self._histories[rung.number]

    @property
    def _in_reach(self) -> bool:
        return self._rung.number <= self._standing.current

    @property
    def _exercise_is_next(self) -> bool:
        tried = self._rung.number <= self._progress.exercises.get(self._game, 0)
        return not (tried or self._history.finished or self._history.unfinished)

    def compose_body(self) -> Iterable[Widget]:
        rungs = Pane(self._paint_frame, self._list, id="rungs")
        yield Group(rungs, Pane(self._paint_rung), id="ladder")

    def subject(self) -> Record:
        return self._rung.new_record()

    def titles(self) -> tuple[str, ...]:
        return "Ladder", self.subject().game.TITLE, self._standing.words.capitalize()

    def _paint_frame(self, canvas: Canvas) -> None:
        paint_frame(canvas, self.look, canvas.area, "Rungs", focused=True)

    def _row_at(self, index: int, width: int) -> Row:
        look = self.look
        item, between = divmod(index, self._list.spacing)
        rung = self._rung_at(item)
        climbed = rung.number <= self._standing.climbed
        if between:  # The rails below a rung are lit once the player has reached it.
            return [("│ │", look.good if rung.number <= self._standing.current else look.border)]
        ink = look.strong if rung.number == self._standing.current else look.muted
        level = rung.level.rjust(_LEVEL_WIDTH) if width >= _WIDTH_FOR_LEVELS else ""
        title = exercises(rung.game)[rung.number - 1].title
        return [
            ("├✓┤", look.good) if climbed else ("├─┤", look.border),
            (f" {rung.number:>2} ", ink),
            (pad(title, width - _TITLE_COLUMN - len(level)), look.text if climbed else ink),
            (level, look.muted),
        ]

    def _paint_rung(self, canvas: Canvas) -> None:
        """Paint as many of the sections about the picked rung as fit whole."""
        look = self.look
        rung = self._rung
        room = paint_frame(canvas, look, canvas.area, f"Rung {rung.number}", rung.level).inset(1, 0)
        exercise = exercises(rung.game)[rung.number - 1]
        sections = {
            exercise.title: exercise.idea,
            "The match": f"{_describe_match(rung)} To pass, {rung.goal}.",
        }
        rows: list[Row] = []
        for heading, text in sections.items():
            section = [[(heading, look.accent)], *prose(look, [text], room.w, look.text), []]
            if not rows or len(rows) + len(section) - 1 <= room.h:
                rows += section
        paint_rows(canvas, room, rows)

    def status(self) -> str:
        enter = self.label("any.confirm")
        if self._progress.problem:
            return self._progress.problem
        if not self._in_reach:
            return f"Climb rung {self._standing.current} first."
        if self._exercise_is_next:
            return f"{enter} tries the idea in one position, before the match."
        if self._history.unfinished:
            return f"{enter} goes on with your match."
        played = len(self._history.finished)
        if played:
            return f"{enter} deals another match. You have played {played} on this rung."
        return f"{enter} deals the match."

    def footer(self) -> list[FooterKey]:
        keys = [("any.up any.down", "choose")]
        if self._in_reach:
            if self._exercise_is_next:
                keys += [("any.confirm", "lesson"), ("ladder.match", "match")]
            else:
                keys += [("any.confirm", "match"), ("ladder.lesson", "lesson")]
            keys.append(("ladder.results", "results" if self._history.finished else ""))
        other_game = step_round(GAMES, self._game).title()
        return [*keys, ("ladder.game", other_game), ("any.back", "home")]

    def _require_reach(self) -> None:
        if not self._in_reach:
            raise Illegal(f"climb rung {self._standing.current} first")

    def action_confirm(self) -> None:
        if self._exercise_is_next:
            self.action_lesson()
        else:
            self.action_match()

    def action_lesson(self) -> None:
        self._require_reach()
        rung = self._rung
        exercise = exercises(rung.game)[rung.number - 1]
        setup = AttemptSetup(
            challenge=exercise,
            titles=lambda: (f"Rung {rung.number}", exercise.title, "Lesson"),
            answer_name="the solution",
            next_choices={"Play the match": lambda: self.app.post_message(PlayMatch(rung))},
            leave_label="Back to the ladder",
            on_verdict=partial(_note_exercise, rung),
        )
        Attempt(self.app, setup)

    def action_match(self) -> None:
        self._require_reach()
        self.post_message(PlayMatch(self._rung))

    def action_results(self) -> None:
        """Offer the picked rung's finished matches, the newest first."""
        choices: dict[str, Callable[[], object]] = {}
        numbered = list(enumerate(self._history.finished, 1))
        for number, record in reversed(numbered[-_MOST_MATCHES_LISTED:]):
            if match := Match.of(record):
                label = f"Match {number}: {_describe_result(match, record)}"
                choices[label] = partial(self._show_result, match, record)
        if not choices:
            raise Illegal("you have finished no match on this rung")
        ask(self.app, f"Rung {self._rung.number}", ["Your matches:"], choices)

    def _show_result(self, match: Match, record: Record) -> None:
        start_par(self.app, match, lambda: match.credit(record))
        self.app.push_screen(MatchResultScreen(match, record))

    def action_other_game(self) -> None:
        self._turn_to(step_round(GAMES, self._game))
        self._finish_par()


def _note_exercise(rung: Rung) -> None:
    progress.change(lambda so_far: so_far.note_exercise(rung.game, rung.number))

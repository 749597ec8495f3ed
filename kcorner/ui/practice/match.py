"""A match of the ladder at a table, and its result."""

from typing import Any

from kcorner.core.record import Record
from kcorner.core.text import as_sentence
from kcorner.live.session import Session
from kcorner.practice.ladder.exercises import exercises
from kcorner.practice.ladder.matches import Match, RungHistory, passes
from kcorner.practice.ladder.rungs import LADDERS, Rung
from kcorner.practice.par import scores_of, why_not_credited
from kcorner.practice.requests import LadderRequest
from kcorner.presentation.wording import signed
from kcorner.storage.saves import BadFile
from kcorner.ui.draw.rows import Row, centred, prose
from kcorner.ui.practice.par import ParScreen, SitDown, explain_refusal, start_par
from kcorner.ui.table.screen import TableScreen
from kcorner.ui.table.summary_rows import with_top_margin
from kcorner.ui.table_app import TableApp
from kcorner.ui.widgets.bindings import bindings
from kcorner.ui.widgets.messages import PlayMatch, ShowLadder
from kcorner.ui.widgets.page import FooterKey


def play_next_match(app: TableApp, rung: Rung, sit_down: SitDown) -> None:
    """Go on with the rung's unfinished match or begin another, or say why its file can't open."""
    history = RungHistory.read(rung)
    match = history.next_match()
    try:
        session = match.open(history.next_path)
    except BadFile as error:
        explain_refusal(app, "match", error)
    else:
        _open_table(app, match, session, sit_down)


def resume_match(app: TableApp, session: Session, sit_down: SitDown) -> None:
    """Go on with a match that was opened as a saved game."""
    if match := Match.of(session.record):
        _open_table(app, match, match.play(session.record, session.file), sit_down)
    else:
        sit_down(session, "This is no longer a match of the ladder.", None)


def _open_table(app: TableApp, match: Match, session: Session, sit_down: SitDown) -> None:
    """Open the table of a match. Its title gains par as soon as that is known."""
    rung = match.rung

    def adjust_table(table: TableScreen[Any, Any]) -> None:
        def show_par() -> None:
            table.flow.title = f"Rung {rung.number}"
            if match.par.finished:
                table.flow.title += f" · par {signed(match.par, sum(scores_of(match.par)))}"
            match.credit(session.record)  # The player may have finished first.

        table.flow.contest = "match"
        table.no_hints_reason = "a match has no hints"
        table.flow.make_standings = lambda: MatchResultScreen(match, session.record)
        show_par()
        start_par(app, match, show_par)

    goal = f"To pass, {rung.goal}."
    sit_down(session, match.notice or goal, adjust_table)


class MatchResultScreen(ParScreen):
    """Whether a match climbs its rung, with its scores beside par."""

    BINDINGS = bindings("match any.confirm", par="watch_par")
    KEY_CONTEXTS = ("match",)

    def __init__(self, match: Match, record: Record) -> None:
        super().__init__(match, record)
        self._match = match
        self._rung = match.rung
        self._cards_come_again = RungHistory.read(match.rung).next_has_old_cards

    @property
    def _passed(self) -> bool:
        return passes(self._rung, self.result)

    @property
    def _is_top(self) -> bool:
        return self._rung.number == len(LADDERS[self._rung.game])

    def titles(self) -> tuple[str, ...]:
        return "Ladder", self._match.game.TITLE, f"Rung {self._rung.number}"

    def _headlines(self) -> tuple[str, str]:
        """Return whether the rung is climbed, and why."""
        if reason := why_not_credited(self.record):
            return "Not this time", f"It doesn't count, since {reason}."
        if not self.result.complete:
            return "Working out par…", ""
        outcome = f"you finish {self.result.outcome('par')}"
        if self._passed:
            cheer = "Top of the ladder!" if self._is_top else f"Rung {self._rung.number} climbed!"
            return f"★ {cheer} ★", as_sentence(outcome)
        if sum(self.result.leads) >= 0:
            outcome += ", but this rung needs a win too"
        return "Not this time", as_sentence(outcome)

    def _what_next(self) -> str:
        if not self._passed:
            cards = "cards that you have played before" if self._cards_come_again else "new cards"
            return f"The next match has {cards}."
        if self._is_top:
            return f"You have beaten {self._rung.level}."
        return f"Next: {exercises(self._rung.game)[self._rung.number].title}."

    def rows(self, width: int, height: int) -> list[Row]:
        look = self.look
        headline, detail = self._headlines()
        par_is = f"Par is what the {self._rung.level} bot scored with your cards."
        rows = prose(look, [headline], width, look.accent if self._passed else look.strong)
        rows += prose(look, [detail, ""], width, look.text)
        if scores := self.score_rows("par", {}):
            rows += [*scores, *prose(look, ["", par_is], width, look.muted)]
        rows += prose(look, [self._what_next()], width, look.text)
        return with_top_margin([centred(row, width, look.text) for row in rows], height)

    def status(self) -> str:
        return self.how_to_read("par")

    def own_keys(self) -> list[FooterKey]:
        return [
            ("any.confirm", "climb on" if self._passed else "try again"),
            ("match.verdict", "verdict" if self.record.finished_hands else ""),
            ("match.replay", "replay" if self.record.finished_hands else ""),
            ("match.par", f"watch {self._rung.level}" if self._match.par.finished_hands else ""),
            ("any.back", "ladder"),
        ]

    def action_confirm(self) -> None:
        if self._passed:
            self.action_back()
        elif self.result.complete:
            self.post_message(PlayMatch(self._rung))

    def action_back(self) -> None:
        self.post_message(ShowLadder(LadderRequest(self._rung.game)))

"""What the daily deal and the ladder's matches share: their table, and the page of their result."""

from collections.abc import Callable, Mapping
from typing import Any

from kcorner.core.record import Record
from kcorner.live.session import Session
from kcorner.practice.par import ParResult, SetDeals, mark_for
from kcorner.presentation.wording import signed
from kcorner.storage.saves import BadFile
from kcorner.ui.draw.rows import Row
from kcorner.ui.table.screen import TableScreen
from kcorner.ui.table_app import TableApp
from kcorner.ui.widgets.dialogs import ask
from kcorner.ui.widgets.messages import ShowReplay, ShowVerdict
from kcorner.ui.widgets.scrolling import TextPage

SitDown = Callable[[Session, str, Callable[[TableScreen[Any, Any]], None] | None], None]
"""Opens a table, given a session, a notice to show, and any function that adjusts the table."""

_LABEL_WIDTH = 7
_SCORE_WIDTH = 9
_LEAD_WIDTH = 9


def start_par(app: TableApp, deals: SetDeals, on_hand: Callable[[], object] = lambda: None) -> None:
    """Work out par in the background, calling `on_hand` and redrawing after each of its hands."""

    def show_progress() -> None:
        on_hand()
        if app.pages:
            app.pages[-1].redraw()

    # As a page's own worker, it would stop behind every summary.
    app.run_worker(deals.work_out_par(show_progress), group="par", exclusive=True)


def explain_refusal(app: TableApp, what: str, error: BadFile) -> None:
    """Say why a game's file was not opened."""
    lines = [str(error), "", "The file is as it was, and nothing has been dealt."]
    ask(app, f"This {what} can't be opened", lines, declined=app.stay)


class ParScreen(TextPage[None]):
    """A page that sets a game of the player's beside par, and can replay either."""

    HEADING = "Result"
    QUESTION = True

    def __init__(self, deals: SetDeals, record: Record) -> None:
        super().__init__()
        self._deals = deals
        self.record = record

    @property
    def result(self) -> ParResult:
        return self._deals.compare(self.record)

    def subject(self) -> Record:
        return self.record

    def score_rows(self, par_name: str, more: Mapping[str, list[int]]) -> list[Row]:
        """Return a row for each hand, with columns for the player, par and any `more`."""
        result = self.result
        columns = {"you": result.yours, par_name: result.par, **more}
        hands = len(result.yours)

        # The yardstick may still be playing, and so have fewer scores.
        def of_hand(scores: list[int], index: int) -> int | None:
            return scores[index] if index < len(scores) else None

        def total(scores: list[int]) -> int | None:
            return sum(scores[:hands]) if len(scores) >= hands else None

        names = "".join(name.rjust(_SCORE_WIDTH) for name in columns)
        rows = [[(" " * _LABEL_WIDTH + names + " " * _LEAD_WIDTH, self.look.muted)]]
        for index in range(hands):
            label = f"{self.record.game.HAND.capitalize()} {self.record.shown_number(index + 1)}"
            scores = [of_hand(column, index) for column in columns.values()]
            rows.append(self._score_row(label, scores, of_hand(result.leads, index)))
        totals = [total(column) for column in columns.values()]
        return [*rows, self._score_row("Total", totals, total(result.leads))] if hands else []

    def _score_row(self, label: str, scores: list[int | None], lead: int | None) -> Row:
        """Return a row of scores and the player's lead on par. None is not yet known."""
        look = self.look
        row = [(label.ljust(_LABEL_WIDTH), look.muted)]
        for score in scores:
            text = "…" if score is None else signed(self.record, score)
            row.append((text.rjust(_SCORE_WIDTH), look.text))
        lead_text = "" if lead is None else f"   {mark_for(lead)} {abs(lead) or ''}"
        lead_ink = look.for_score(lead or 0, lowest_wins=False)
        return [*row, (lead_text.ljust(_LEAD_WIDTH), lead_ink)]

    def how_to_read(self, par_name: str) -> str:
        """Return a status line that explains the table of scores, if there is one."""
        if not self.record.finished_hands:
            return ""
        better = "Low" if self.record.game.lowest_wins(self.record.rules) else "High"
        return f"{better} scores win. ▲ is where you beat {par_name}."

    def action_replay(self) -> None:
        if self.record.finished_hands:
            self.post_message(ShowReplay(self.record, 0))

    def action_watch_par(self) -> None:
        if self._deals.par.finished_hands:
            self.post_message(ShowReplay(self._deals.par, 0))

    def action_verdict(self) -> None:
        if self.record.finished_hands:
            self.post_message(ShowVerdict(self.record))

"""A session's scores hand by hand, with a chart of the running totals."""

from collections.abc import Iterable
from functools import partial

from textual.geometry import Size
from textual.widget import Widget

from kcorner.core.errors import Illegal
from kcorner.core.record import Record
from kcorner.core.text import count, listing, with_verb
from kcorner.presentation.score_sheet import BONUS, STAND_IN, WENT_OUT
from kcorner.storage.saves.provenance import own_seat
from kcorner.ui.draw.canvas import Canvas, Rect
from kcorner.ui.draw.chart import Chart, paint_chart, seat_series
from kcorner.ui.draw.chrome import paint_frame
from kcorner.ui.draw.rows import Row, paint_message, paint_row
from kcorner.ui.history.scores import Scores
from kcorner.ui.widgets.bindings import bindings
from kcorner.ui.widgets.messages import Export, Filed, Resume, ShowCoach, ShowReplay
from kcorner.ui.widgets.page import FooterKey, Page
from kcorner.ui.widgets.pane import Pane
from kcorner.ui.widgets.scrolling import LongList, paint_thumb

_FRAME_ROWS = 4  # The rows of the scores' pane that are not hands.
_LEAST_CHART_ROWS = 6
_ALWAYS_WHOLE = 7  # A session of so few hands never scrolls.


def _first_seat_to_explain(record: Record) -> int:
    for seat in record.humans:
        if record.names[seat] == "You":
            return seat
    return own_seat(record) or 0


class SheetScreen(Page[None]):
    """A score sheet, on which one hand and one seat are picked.

    `filed` is given for a session from the history, which can be resumed or deleted here.
    """

    BINDINGS = bindings(
        "sheet any.confirm any.left any.right", confirm="replay", left="seat(-1)", right="seat(1)"
    )
    KEY_CONTEXTS = ("sheet",)

    def __init__(self, record: Record, filed: Filed | None = None, in_play: bool = False) -> None:
        super().__init__()
        self.record = record
        self._filed = filed
        self._scores = scores = Scores(record, in_play)
        self._played = len(scores.hands)
        self._list = LongList(lambda: self._played, self._row, scores.rows - self._played)
        self._list.styles.max_height = scores.rows
        self.seat = _first_seat_to_explain(record)
        self._chart_alone = False
        if not filed:
            self._list.move_to(self._played)  # From a table, the latest hand matters most.
        elif filed.problem:
            self.notice = f"Damaged: {filed.problem}."
            self.refused = True

    def compose_body(self) -> Iterable[Widget]:
        yield Pane(self._paint_table, self._list, id="sheet")
        yield Pane(self._paint_chart, height=self._chart_height)

    def subject(self) -> Record:
        return self.record

    def final_actions(self) -> tuple[str, ...]:
        return ("delete", "resume")

    @property
    def _resumable(self) -> bool:
        if not self._filed:
            return False
        return bool(self._filed.problem) or not self.record.finished

    def titles(self) -> tuple[str, ...]:
        record = self.record
        detail = f"{record.game.KEY.title()} {record.rules_title}"
        if record.practice:
            detail += " · practice"
        return "Score sheet", detail, self._outcome()

    def _chart_height(self, room: Size) -> int:
        """Give the chart what the scores leave, or nothing if that is too little to read."""
        if self._chart_alone:
            return room.height
        table_height = _FRAME_ROWS + self._scores.rows
        if self._scores.rows > _ALWAYS_WHOLE:
            table_height = min(table_height, room.height * 3 // 5)
        spare = room.height - table_height
        return spare if spare >= max(_LEAST_CHART_ROWS, len(self.record.players)) else 0

    def _row(self, index: int, width: int) -> Row:
        return self._scores.row(self.look, self._scores.grid(width, self.seat), index)

    def _outcome(self) -> str:
        """Return the title bar's note: who won, or how far the session has got."""
        record = self.record
        if self._filed and self._filed.problem:
            return "damaged"
        if record.given_up_by is not None:
            return f"{record.names[record.given_up_by]} gave up"
        winners = [record.names[seat] for seat in record.winners]
        if len(winners) == 1:
            return with_verb(winners[0], "win")
        if len(winners) == 2:
            return f"{listing(winners)} tie"
        if winners:
            return f"{count(len(winners), 'player')} tie"
        played = record.standing.played
        if length := record.game.session_length(record.rules):
            return f"{played} of {length} played"
        return f"{count(played, record.game.HAND)} played"

    def _paint_table(self, canvas: Canvas) -> None:
        """Paint what lies round the list: the frame, the names above and the totals below."""
        look = self.look
        scores = self._scores
        inside = paint_frame(canvas, look, canvas.area, "Scores", scores.legend())
        grid = scores.grid(inside.w - 2, self.seat)
        left = inside.x + 2
        totals_y = inside.y + 1 + min(inside.h - 2, scores.rows)
        paint_row(canvas, left, inside.y, scores.heading(look, grid, self.seat), inside.w - 2)
        paint_thumb(canvas, self._list)
        paint_row(canvas, left, totals_y, scores.total_row(look, grid), inside.w - 2)
        for place, seat in enumerate(grid.seats):
            name = Rect(left + grid.label + place * grid.cell, inside.y, grid.cell, 1)
            canvas.button(name, partial(self._pick_seat, seat))
        if grid.seats.start > 0:
            canvas.text(0, inside.y, "◀", look.accent)
        if grid.seats.stop < len(scores.totals):
            canvas.text(inside.right, inside.y, "▶", look.accent)

    def _paint_chart(self, canvas: Canvas) -> None:
        look = self.look
        record = self.record
        scores = self._scores
        best = "lowest wins" if record.game.lowest_wins(record.rules) else "highest wins"
        inside = paint_frame(canvas, look, canvas.area, "Running totals", best).inset(1, 0)
        if not self._played:
            if record.finished:
                message = "No scores", f"It was given up before a {record.game.HAND} was finished."
            else:
                message = (
                    "No scores yet",
                    f"The chart begins once a {record.game.HAND} is finished.",
                )
            paint_message(canvas, look, inside, *message)
            return
        series = [
            seat_series(look, seat, name, scores.totals[seat])
            for seat, name in enumerate(record.names)
        ]
        numbers = range(scores.number(-1), scores.number(self._played))
        here = scores.number(self._list.cursor)
        chart = Chart(numbers, series, record.game.HAND, focus=self.seat, cursor=here)
        paint_chart(canvas, look, inside, chart)

    def status(self) -> str:
        if not self._played:
            return ""
        game = self.record.game
        hand = self._scores.hands[self._list.cursor]
        account = game.explain_score(hand.open_view, self.seat)
        title = f"{game.HAND.title()} {self.record.shown_number(hand.number)}"
        if self._scores.hand_goals:
            title, _brief = self._scores.hand_goals[self._list.cursor]
        return f"{title} · {self.record.names[self.seat]}: {account}."

    def footer(self) -> list[FooterKey]:
        def if_played(words: str) -> str:
            return words if self._played else ""

        return [
            ("any.confirm", if_played("replay")),
            ("sheet.resume", "resume" if self._resumable else ""),
            ("sheet.chart", if_played("scores" if self._chart_alone else "chart")),
            ("sheet.coach", if_played("coach")),
            ("sheet.export", if_played("export")),
            ("sheet.delete", "delete" if self._filed else ""),
            ("any.left any.right", if_played("player")),
            ("any.back", "back"),
            ("any.help", "help"),
        ]

    def key_help(self) -> list[tuple[str, str]]:
        label = self.label
        return [
            (label("any.up any.down"), f"Pick a {self.record.game.HAND}"),
            (label("any.left any.right"), "Pick a player, to explain the score and mark the line"),
        ]

    def legend(self) -> list[str]:
        notes = [
            f"{WENT_OUT} marks who went out, and {BONUS} a score with a bonus in it.",
            "In the chart the heavy line is the player picked; the others carry seat numbers.",
        ]
        if self._scores.stand_ins:
            notes.append(f"{STAND_IN} marks a score for which a bot made some of a person's moves.")
        if self._scores.hand_goals:
            notes.append("In a narrow window, 2B 1R is two books and one run.")
        return notes

    def _picked_hand(self) -> int:
        """Return the index of the hand under the cursor, or refuse the key if there is none."""
        if not self._played:
            raise Illegal(f"no {self.record.game.HAND} is finished yet")
        return self._list.cursor

    def _pick_seat(self, seat: int) -> None:
        self.seat = seat % len(self.record.players)

    def action_seat(self, step: int) -> None:
        self._pick_seat(self.seat + step)

    def action_chart(self) -> None:
        """Switch between the chart alone and the scores with it."""
        self._chart_alone = bool(self._played) and not self._chart_alone
        self.query_one("#sheet").styles.max_height = 0 if self._chart_alone else None

    def action_replay(self) -> None:
        self.post_message(ShowReplay(self.record, self._picked_hand()))

    def action_coach(self) -> None:
        self.post_message(ShowCoach(self.record, self._picked_hand()))

    def action_export(self) -> None:
        self.post_message(Export(self.record, self._picked_hand()))

    def action_resume(self) -> None:
        if self._filed and self._resumable:
            self.post_message(Resume(self._filed.path))
        elif self._filed:
            self.refuse("this session is over, so there is nothing to resume")

    def action_delete(self) -> None:
        if self._filed:
            self.dismiss(None)
            self._filed.delete()

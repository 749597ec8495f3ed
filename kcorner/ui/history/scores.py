"""How the figures of a score sheet fit a width."""

from typing import NamedTuple

from kcorner.core.record import Record
from kcorner.presentation.score_sheet import ScoreSheet
from kcorner.presentation.wording import signed
from kcorner.ui.draw.canvas import Ink, fit, width_of
from kcorner.ui.draw.look import Look
from kcorner.ui.draw.rows import Row, pad

_WIDEST_CELL = 14  # Only a long name makes a column wider.
_COMFORTABLE_CELL = 7  # The contracts are cut short before a column gets narrower.
_LEAST_LABEL = 6


class Grid(NamedTuple):
    """The width of the rows' labels and of each seat's column, and the seats in sight."""

    label: int
    cell: int
    seats: range


class Scores(ScoreSheet):
    """A score sheet, laid out in the cells of a terminal."""

    def __init__(self, record: Record, in_play: bool) -> None:
        super().__init__(record, in_play)
        self._lowest_wins = record.game.lowest_wins(record.rules)
        specially_marked = [*self.bonuses, *self.stand_ins]
        self._marks_width = max((len(self.marks(*cell)) for cell in specially_marked), default=1)
        self._number_width = len(str(self.number(self.rows - 1)))
        self._least_cell = self._widest_figure() + self._marks_width + 1

    def _widest_figure(self) -> int:
        figures = set(self.record.standing.totals)
        for result in self.results:
            figures.update(result.scores)
        return max(len("out"), *(len(signed(self.record, figure)) for figure in figures))

    def grid(self, width: int, seat: int) -> Grid:
        """Share out the width among as many seats as fit, of which `seat` is always one."""
        name_width = 1 + max(map(width_of, self.record.names))
        label = self._label_width(width, name_width)
        room = width - label
        seats_shown = max(1, min(len(self.record.players), room // self._least_cell))
        first = max(0, seat - seats_shown + 1)
        widest = max(_WIDEST_CELL, name_width)
        cell = max(self._least_cell, min(widest, room // seats_shown))
        return Grid(label, cell, range(first, first + seats_shown))

    def _label_width(self, width: int, name_width: int) -> int:
        """Return room for the contracts' full names, unless brief ones spare a name or a seat."""
        seats = len(self.record.players)
        full = self._width_to_label([full for full, _ in self.hand_goals])
        brief = self._width_to_label([brief for _, brief in self.hand_goals])
        brief_spares_names = brief <= width - seats * name_width < full
        is_crowded = full + seats * max(_COMFORTABLE_CELL, self._least_cell) > width
        return brief if is_crowded or brief_spares_names else full

    def _width_to_label(self, contracts: list[str]) -> int:
        """Return the width of a hand's number, a full stop, the longest contract and the gaps."""
        longest = max(map(len, contracts), default=0)
        return max(_LEAST_LABEL, self._number_width + 3 + longest)

    def heading(self, look: Look, grid: Grid, chosen: int) -> Row:
        """Return the row of names, with that of the `chosen` seat underlined."""
        row = [(pad(self.record.game.HAND.title(), grid.label), look.muted)]
        for seat in grid.seats:
            name = self.record.names[seat]
            if width_of(name) >= grid.cell:  # Closing up keeps "Bot 2" apart from "Bot 3".
                name = fit(name.replace(" ", ""), grid.cell - 1)
            # A name ends above its figures, or above their marks if it needs the room.
            after = min(self._marks_width, grid.cell - 1 - width_of(name))
            ink = look.for_seat(seat)
            row += [
                (" " * (grid.cell - width_of(name) - after), look.text),
                (name, ink._replace(bold=True, underline=seat == chosen)),
                (" " * after, look.text),
            ]
        return row

    def row(self, look: Look, grid: Grid, index: int) -> Row:
        """Return the row of a hand, which may be finished, in play or still to come."""
        label = pad(self._label(grid, index), grid.label)
        if index >= self.hands_begun:
            return [(label, look.muted)]
        if index >= len(self.hands):
            state = "in play" if self.record.given_up_by is None else "given up"
            return [(label + state.center(grid.cell * len(grid.seats)), look.muted)]
        row = [(label, look.text)]
        for seat in grid.seats:
            text, ink = self._score(look, index, seat)
            row.append((text.rjust(grid.cell - self._marks_width), ink))
            row.append((self.marks(index, seat).ljust(self._marks_width), look.accent))
        return row

    def _label(self, grid: Grid, index: int) -> str:
        number = str(self.number(index)).rjust(self._number_width)
        if index >= len(self.hand_goals):
            return number
        full, brief = self.hand_goals[index]
        has_room = grid.label >= self._width_to_label([name for name, _ in self.hand_goals])
        return f"{number}. {full if has_room else brief}"

    def _score(self, look: Look, index: int, seat: int) -> tuple[str, Ink]:
        """Return the text and the ink of one seat's score in a finished hand."""
        score = self.score(index, seat)
        if score is None:
            return "out", look.muted
        return signed(self.record, score), look.for_score(score, self._lowest_wins)

    def total_row(self, look: Look, grid: Grid) -> Row:
        record = self.record
        row = [(pad("Total", grid.label), look.strong)]
        for seat in grid.seats:
            total = signed(record, record.standing.totals[seat])
            ink = look.accent if seat in record.winners else look.strong
            row.append((pad(total.rjust(grid.cell - self._marks_width), grid.cell), ink))
        return row

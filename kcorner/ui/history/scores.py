"""The figures of a score sheet, and how they fit a width. Only finished hands are looked at."""

from typing import NamedTuple

from kcorner.core.record import Record
from kcorner.ui.draw.canvas import Ink, fit, width_of
from kcorner.ui.draw.look import Look
from kcorner.ui.draw.rows import Row, pad
from kcorner.ui.table.wording import signed

WENT_OUT = "•"
BONUS = "!"
STAND_IN = "*"
_WIDEST_CELL = 14  # Only a long name makes a column wider.
_COMFORTABLE_CELL = 7  # The contracts are cut short before a column gets narrower.
_LEAST_LABEL = 6


class Grid(NamedTuple):
    """The width of the rows' labels and of each seat's column, and the seats in sight."""

    label: int
    cell: int
    seats: range


class Scores:
    """The table of a score sheet, with a row for each hand and a column for each seat.

    `in_play` says that a hand is on the table, though the record leaves it out.
    """

    def __init__(self, record: Record, in_play: bool) -> None:
        self.record = record
        self.hands = record.finished_hands
        self.results = [hand.result for hand in self.hands if hand.result]
        self.hand_goals = record.game.hand_goals(record.rules)[record.opening.played :]
        """The full and the brief name of each hand's contract, in a game that has them."""
        self._hands_begun = len(self.hands)
        if in_play or record.unfinished_hand:
            self._hands_begun += 1
        self.rows = max(self._hands_begun, len(self.hand_goals))
        """The number of rows, with those of a hand in play and of the contracts to come."""
        standings = [*(hand.standing for hand in self.hands), record.standing]
        self.totals = list(zip(*(standing.totals for standing in standings), strict=True))
        """Each seat's running totals, from before the first hand to after the last."""
        self.bonuses = self._find_bonuses()
        self.stand_ins = {
            (index, seat)
            for index, hand in enumerate(self.hands)
            for seat in filter(hand.had_stand_in, record.humans)
        }
        """The hand's index and the seat, wherever a bot played for a person."""

        self._lowest_wins = record.game.lowest_wins(record.rules)
        specially_marked = [*self.bonuses, *self.stand_ins]
        self._marks_width = max((len(self._marks(*cell)) for cell in specially_marked), default=1)
        self._number_width = len(str(self.number(self.rows - 1)))
        self._least_cell = self._widest_figure() + self._marks_width + 1

    def _find_bonuses(self) -> dict[tuple[int, int], str]:
        """Return the name of each bonus that was scored, by the hand's index and the seat."""
        bonuses = {}
        for index, hand in enumerate(self.hands):
            for seat in range(len(self.record.players)):
                if bonus := self.record.game.explain_bonus(hand.open_view, seat):
                    bonuses[index, seat] = bonus
        return bonuses

    def _widest_figure(self) -> int:
        figures = set(self.record.standing.totals)
        for result in self.results:
            figures.update(result.scores)
        return max(len("out"), *(len(signed(self.record, figure)) for figure in figures))

    def number(self, index: int) -> int:
        """Return the number by which the hand in that row is known."""
        return self.record.shown_number(self.record.opening.played + index + 1)

    def legend(self) -> str:
        """Return what the marks beside the scores mean."""
        if not self.hands:
            return ""
        bonuses = [f"{BONUS} {bonus}" for bonus in sorted(set(self.bonuses.values()))]
        stand_in = [f"{STAND_IN} a bot played"] if self.stand_ins else []
        return "  ".join([f"{WENT_OUT} went out", *bonuses, *stand_in])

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
        if index >= self._hands_begun:
            return [(label, look.muted)]
        if index >= len(self.hands):
            state = "in play" if self.record.given_up_by is None else "given up"
            return [(label + state.center(grid.cell * len(grid.seats)), look.muted)]
        row = [(label, look.text)]
        for seat in grid.seats:
            text, ink = self._score(look, index, seat)
            row.append((text.rjust(grid.cell - self._marks_width), ink))
            row.append((self._marks(index, seat).ljust(self._marks_width), look.accent))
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
        record = self.record
        if seat not in record.game.dealt_in(record.rules, self.hands[index].standing):
            return "out", look.muted
        score = self.results[index].scores[seat]
        return signed(record, score), look.for_score(score, self._lowest_wins)

    def _marks(self, index: int, seat: int) -> str:
        went_out = WENT_OUT if seat == self.results[index].winner else ""
        bonus = BONUS if (index, seat) in self.bonuses else ""
        stand_in = STAND_IN if (index, seat) in self.stand_ins else ""
        return went_out + bonus + stand_in

    def total_row(self, look: Look, grid: Grid) -> Row:
        record = self.record
        row = [(pad("Total", grid.label), look.strong)]
        for seat in grid.seats:
            total = signed(record, record.standing.totals[seat])
            ink = look.accent if seat in record.winners else look.strong
            row.append((pad(total.rjust(grid.cell - self._marks_width), grid.cell), ink))
        return row

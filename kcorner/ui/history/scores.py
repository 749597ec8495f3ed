"""The figures of a score sheet, and how they fit a width. Only finished hands are looked at."""

from typing import NamedTuple

from kcorner.core.record import Record
from kcorner.ui.draw.canvas import fit, width_of
from kcorner.ui.draw.look import Look
from kcorner.ui.draw.rows import Row, pad
from kcorner.ui.table.wording import signed

WENT_OUT = "•"
BONUS = "!"
_WIDEST_CELL = 14


class Grid(NamedTuple):
    """The width of the rows' labels and of each seat's column, and the seats in sight."""

    label: int
    cell: int
    seats: range


class Scores:
    def __init__(self, record: Record, in_play: bool) -> None:
        self.record = record
        self.hands = record.finished_hands
        game = record.game
        seats = range(len(record.players))
        self.results = [hand.result for hand in self.hands if hand.result]
        self.programme = game.programme(record.rules)[record.opening.played :]
        self._begun = len(self.hands) + (in_play or bool(record.live))
        self.rows = max(self._begun, len(self.programme))
        """With those of a hand in play, and of the contracts to come."""
        standings = [*(hand.standing for hand in self.hands), record.standing]
        self.totals = list(zip(*(standing.totals for standing in standings), strict=True))
        self.bonuses = {
            (at, seat): bonus
            for at, hand in enumerate(self.hands)
            for seat in seats
            if (bonus := game.bonus(hand.open_view, seat))
        }
        self._lowest_wins = game.lowest_wins(record.rules)
        self._marks = 1 + any(self.results[at].winner == seat for at, seat in self.bonuses)
        self._digits = len(str(self.number(self.rows - 1)))
        figures = {*record.standing.totals, *(s for result in self.results for s in result.scores)}
        self._least_cell = max(3, *(len(signed(record, n)) for n in figures)) + self._marks + 1

    def number(self, at: int) -> int:
        return self.record.listed(self.record.opening.played + at + 1)

    def key(self) -> str:
        notes = [f"{BONUS} {bonus}" for bonus in sorted(set(self.bonuses.values()))]
        return "  ".join([f"{WENT_OUT} went out", *notes]) if self.hands else ""

    def grid(self, width: int, seat: int) -> Grid:
        """The contracts are cut short if that spares a name or a seat. `seat` is always shown."""
        seats = len(self.record.players)
        full, brief = (
            max(
                6, self._digits + 3 + max((len(names[form]) for names in self.programme), default=0)
            )
            for form in (0, 1)
        )
        named = 1 + max(map(width_of, self.record.names))
        spares_names = brief <= width - seats * named < full
        crowded = full + seats * max(7, self._least_cell) > width
        label = brief if crowded or spares_names else full
        shown = max(1, min(seats, (width - label) // self._least_cell))
        first = max(0, seat - shown + 1)
        cell = max(self._least_cell, min(max(_WIDEST_CELL, named), (width - label) // shown))
        return Grid(label, cell, range(first, first + shown))

    def heading(self, look: Look, grid: Grid, chosen: int) -> Row:
        row = [(pad(self.record.game.HAND.title(), grid.label), look.muted)]
        for seat in grid.seats:
            name = self.record.names[seat]
            if width_of(name) >= grid.cell:  # Closing up keeps "Bot 2" apart from "Bot 3".
                name = fit(name.replace(" ", ""), grid.cell - 1)
            after = min(self._marks, grid.cell - 1 - width_of(name))
            ink = look.series[seat % len(look.series)]
            row += [
                (" " * (grid.cell - width_of(name) - after), look.text),
                (name, ink._replace(bold=True, underline=seat == chosen)),
                (" " * after, look.text),
            ]
        return row

    def row(self, look: Look, grid: Grid, at: int) -> Row:
        label = f"{self.number(at):>{self._digits}}"
        if at < len(self.programme):
            full, brief = self.programme[at]
            longest = max(len(words) for words, _ in self.programme)
            label += f". {full if self._digits + 2 + longest < grid.label else brief}"
        if at >= len(self.hands):
            playing = "in play".center(grid.cell * len(grid.seats)) if at < self._begun else ""
            return [(pad(label, grid.label) + playing, look.muted)]
        dealt = self.record.game.dealt_in(self.record.rules, self.hands[at].standing)
        row = [(pad(label, grid.label), look.text)]
        result = self.results[at]
        for seat in grid.seats:
            marks = WENT_OUT if seat == result.winner else ""
            marks += BONUS if (at, seat) in self.bonuses else ""
            score = result.scores[seat]
            text = signed(self.record, score) if seat in dealt else "out"
            ink = look.for_score(score, self._lowest_wins) if seat in dealt else look.muted
            row += [(text.rjust(grid.cell - self._marks), ink)]
            row += [(marks.ljust(self._marks), look.accent)]
        return row

    def total_row(self, look: Look, grid: Grid) -> Row:
        record = self.record
        row = [(pad("Total", grid.label), look.strong)]
        for seat in grid.seats:
            total = signed(record, record.standing.totals[seat]).rjust(grid.cell - self._marks)
            row.append(
                (pad(total, grid.cell), look.accent if seat in record.winners else look.strong)
            )
        return row

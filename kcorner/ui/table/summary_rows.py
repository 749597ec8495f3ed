"""A summary's rows: how the hand ended, the cards that were left, and where the chips went.

A seat's *account* is the phrase that explains its score, which starts with "pays" or "scores".
"""

from itertools import zip_longest
from typing import NamedTuple

from kcorner.core.record import Record
from kcorner.presentation.moments import Ending
from kcorner.presentation.summary import HandSummary
from kcorner.presentation.wording import signed
from kcorner.ui.draw.canvas import Canvas, Ink, width_of
from kcorner.ui.draw.cards import CardSize
from kcorner.ui.draw.faces import SPACED_LINE, Face, Fan, fans_for, paint_fan
from kcorner.ui.draw.lettering import lettering
from kcorner.ui.draw.look import Look
from kcorner.ui.draw.rows import Row, centred, labelled, pad, prose, row_width, rows_of

NAME_GAP = 2
"""The columns between a name and what follows it."""

_SCORE_WIDTH = 6
TOTAL_WIDTH = 7
_COLUMN_GAP = 2
_FIGURES_WIDTH = _SCORE_WIDTH + TOTAL_WIDTH + _COLUMN_GAP
_WIDTH_BESIDES_NAME = 44  # The figures, and a hand of seven cards.
_MIN_BLOCK_WIDTH = 70
_MIN_ACCOUNT_WIDTH = 20
_MAX_CHIP_DISCS = 12
_ROWS_PER_CARD_ROW = 5  # A card takes at most a fifth of the height.
_SIDE_BY_SIDE_FANS = (Fan(CardSize(13, 9), 14), Fan(CardSize(11, 7), 12))


class _Layout(NamedTuple):
    """A way to lay out a summary."""

    fan: Fan
    gap: int  # The blank rows between seats.
    tells_last_turn: bool


def name_column_width(record: Record, max_name_width: int) -> int:
    """Return the width of a column of the players' names, with the gap after it."""
    return min(max_name_width, max(map(width_of, record.names))) + NAME_GAP


def name_cell(record: Record, seat: int, width: int) -> str:
    """Return a seat's name, cut or filled to a width that includes the gap after it."""
    return pad(record.names[seat], width - NAME_GAP) + " " * NAME_GAP


def score_cell(look: Look, record: Record, points: int, width: int) -> tuple[str, Ink]:
    """Return a score, aligned to the right, with the ink that says whether it is good."""
    lowest_wins = record.game.lowest_wins(record.rules)
    return signed(record, points).rjust(width), look.for_score(points, lowest_wins)


def with_top_margin(rows: list[Row], height: int) -> list[Row]:
    """Return the rows after a third of the spare height, which looks better than half of it."""
    margin: list[Row] = [[] for _ in range((height - len(rows)) // 3)]
    return margin + rows


def _accounts_beside_cards(
    look: Look, hands: list[list[Row]], accounts: list[str], width: int
) -> list[list[Row]] | None:
    """Return each seat's cards with its account in a column beside them, or None if one won't fit.

    `hands` has the rows of each seat's cards.
    """
    card_widths = [row_width(row) for cards in hands for row in cards]
    account_column = max(card_widths) + _COLUMN_GAP if card_widths else 0
    cells = []
    for cards, account in zip(hands, accounts, strict=True):
        start = account_column
        if not cards and width_of(account) > width - start:
            start = 0  # With no cards in its way, a long account starts where they would.
        room = width - start
        lines = prose(look, [account], max(1, room), look.muted) if account else []
        too_narrow = room < min(_MIN_ACCOUNT_WIDTH, len(account))
        if cards and account and (too_narrow or len(lines) > len(cards)):
            return None
        rows = []
        for card_row, line in zip_longest(cards, lines, fillvalue=Row()):
            padding = (" " * (start - row_width(card_row)), look.text)
            rows.append([*card_row, padding, *line] if line else card_row)
        cells.append(rows)
    return cells


def _is_itemised(account: str) -> bool:
    """Return whether an account has several items, and so says more than the score and cards."""
    return "," in account or " and " in account


class SummaryRows:
    """Lays out the summary of a record's last hand, at any size."""

    def __init__(self, record: Record, ending: Ending) -> None:
        self._record = record
        self._ending = ending
        self._summary = HandSummary(record, ending)
        self._winner = self._summary.winner

    def rows(self, look: Look, width: int, height: int) -> list[Row]:
        """Return the summary in the first layout that fits, or else in the smallest."""
        for layout in self._layouts(look, width, height):
            table = self._table(look, width, layout)
            block_width = min(width, max(_MIN_BLOCK_WIDTH, *map(row_width, table)))
            intro = self._introduction(look, block_width, layout)
            if len(intro) + layout.gap + len(table) <= height:
                break
        if len(intro) + len(table) < height:
            intro.append([])
        indent = (" " * ((width - block_width) // 2), look.text)
        rows = [[indent, *row] for row in intro + table]
        letters = lettering("OUT!", width, height - len(rows) - 2, look.ascii_only)
        if self._ending.own_win and len(letters) > 1 and layout.gap:
            big_letters = [centred([(line, look.accent)], width, look.text) for line in letters]
            rows = [*big_letters, [], *rows]
        return with_top_margin(rows, height)

    def _layouts(self, look: Look, width: int, height: int) -> list[_Layout]:
        """Return the layouts to try, from the largest cards to the tightest lines."""
        layouts = [
            _Layout(fan, gap=1, tells_last_turn=True)
            for fan in (*_SIDE_BY_SIDE_FANS, *fans_for(look))
            if 1 < fan.size.h <= height // _ROWS_PER_CARD_ROW
        ]
        cards_width = width - self._name_width(width) - _FIGURES_WIDTH
        biggest_hand = max(len(cards or ()) for cards in self._ending.cards_left)
        spaced_cards_fit = SPACED_LINE.holds(cards_width) >= biggest_hand
        one_line = SPACED_LINE if spaced_cards_fit else fans_for(look)[-1]
        for gap in (1, 0):
            layouts.append(_Layout(one_line, gap, tells_last_turn=True))
            if not self._summary.had_no_turn:  # Somebody who had no turn is always told why.
                layouts.append(_Layout(one_line, gap, tells_last_turn=False))
        return layouts

    def _name_width(self, width: int) -> int:
        return name_column_width(self._record, width - _WIDTH_BESIDES_NAME)

    def _introduction(self, look: Look, width: int, layout: _Layout) -> list[Row]:
        """Return the sentences above the table."""
        ink = look.accent if self._ending.own_win else look.strong
        rows = prose(look, [self._summary.headline()], width, ink)
        if self._winner is not None and layout.tells_last_turn:
            rows += prose(look, [self._summary.last_turn], width, look.muted)
        return rows + prose(look, self._summary.notes(), width, look.text)

    def _table(self, look: Look, width: int, layout: _Layout) -> list[Row]:
        """Return a heading, and then each seat's name, score, total, cards and account."""
        name_width = self._name_width(width)
        label_width = name_width + _FIGURES_WIDTH
        cards_width = width - label_width
        seats = range(len(self._record.players))
        hands = [self._card_rows(look, seat, layout.fan, cards_width) for seat in seats]
        cells, accounts_below = self._place_accounts(look, hands, cards_width)
        fit_under_cards = max(map(width_of, accounts_below)) <= cards_width
        account_indent = label_width if fit_under_cards else _COLUMN_GAP

        figures = self._record.game.HAND.rjust(_SCORE_WIDTH) + "total".rjust(TOTAL_WIDTH)
        heading = (" " * name_width + figures).ljust(label_width) + "cards left"
        rows: list[Row] = [[(heading, look.muted)]]
        for seat in seats:
            if seat > 0 and layout.gap:
                rows.append([])
            seat_rows = labelled(self._label(look, seat, name_width), cells[seat], look.text)
            chips = self._chips_paid(look, seat, label_width)
            if chips and len(hands[seat]) > 1:  # They replace the indent under the name.
                _indent, *cards = seat_rows[1]
                seat_rows[1] = chips + cards
            rows += seat_rows
            if accounts_below[seat]:
                lines = prose(look, [accounts_below[seat]], width - account_indent, look.muted)
                rows += labelled([(" " * account_indent, look.text)], lines, look.text)
        return rows

    def _place_accounts(
        self, look: Look, hands: list[list[Row]], width: int
    ) -> tuple[list[list[Row]], list[str]]:
        """Return the rows beside each seat's figures, and the account to go below them, if any.

        All seats are laid out alike. Accounts go beside the cards if they fit. Failing that,
        those that add nothing are dropped, and failing that the rest go below the cards.
        """
        accounts = [self._summary.account(seat) for seat in range(len(hands))]
        essential = [
            account if _is_itemised(account) or not cards else ""
            for cards, account in zip(hands, accounts, strict=True)
        ]
        for shown in (accounts, essential):
            if beside := _accounts_beside_cards(look, hands, shown, width):
                return beside, [""] * len(hands)
        cells = []
        below = []
        for cards, account in zip(hands, essential, strict=True):
            cells.append(cards or prose(look, [account], width, look.muted))
            below.append(account if cards else "")
        return cells, below

    def _card_rows(self, look: Look, seat: int, fan: Fan, width: int) -> list[Row]:
        """Return the picture of the cards that a seat had left, in as many lines as they need."""
        cards = self._summary.cards_left(seat)
        per_line = max(1, fan.holds(width))
        rows: list[Row] = []
        for start in range(0, len(cards), per_line):
            faces = [Face(card) for card in cards[start : start + per_line]]
            canvas = Canvas(fan.width(len(faces)), fan.size.h, look.text, look.ascii_only)
            paint_fan(canvas, look, 0, 0, fan, faces)
            if rows and fan.size.h > 1:
                rows.append([])
            rows += rows_of(canvas)
        return rows

    def _label(self, look: Look, seat: int, name_width: int) -> Row:
        """Return a seat's name, its score for the hand and its total."""
        record = self._record
        name = name_cell(record, seat, name_width)
        return [
            (name, look.accent if seat == self._winner else look.strong),
            score_cell(look, record, self._summary.scores[seat], _SCORE_WIDTH),
            score_cell(look, record, record.standing.totals[seat], TOTAL_WIDTH),
            (" " * _COLUMN_GAP, look.text),
        ]

    def _chips_paid(self, look: Look, seat: int, width: int) -> Row:
        """Return a loser's chips with an arrow to the winner, or nothing if the seat pays none."""
        chips = self._ending.payments[seat] if self._ending.payments else 0
        if not chips or self._winner is None or self._winner == seat:
            return []
        discs = "●" * chips if chips <= _MAX_CHIP_DISCS else f"●●● {chips}"
        arrow = pad(f" → {self._record.names[self._winner]}", width - len(discs) - 1)
        return [(discs, look.accent), (f"{arrow} ", look.muted)]

"""A summary's rows: how the hand ended, the cards that were left, and where the chips went."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from kcorner.core.cards import Card, by_rank
from kcorner.core.record import Record
from kcorner.core.text import count, listing, says, whose
from kcorner.ui.draw.canvas import Canvas, width_of
from kcorner.ui.draw.cards import CardSize
from kcorner.ui.draw.faces import SPACED_LINE, Face, Fan, fans_for, paint_fan
from kcorner.ui.draw.lettering import lettering
from kcorner.ui.draw.look import Look
from kcorner.ui.draw.rows import Row, centred, labelled, pad, prose, row_width, rows_of
from kcorner.ui.table.entries import newest_first
from kcorner.ui.table.moments import Ending
from kcorner.ui.table.wording import mid_sentence, signed

_SIDE_BY_SIDE = (Fan(CardSize(13, 9), 14), Fan(CardSize(11, 7), 12))
_FIGURES = 15  # The columns of a score and a total.
_BESIDE_A_NAME = 44  # The figures, and a hand of seven cards.
_MOST_CHIPS = 12
_NARROWEST = 70


class _Shape(NamedTuple):
    fan: Fan
    gap: int  # Rows between seats.
    story: bool  # Whether the winner's last turn is told.


def name_width(record: Record, room: int) -> int:
    """With the gap after it."""
    return min(room, max(map(width_of, record.names))) + 2


def score(look: Look, record: Record, points: int, width: int) -> Row:
    lowest_wins = record.game.lowest_wins(record.rules)
    return [(signed(record, points).rjust(width), look.for_score(points, lowest_wins))]


def _beside(
    look: Look, hands: list[list[Row]], accounts: list[str], room: int
) -> list[list[Row]] | None:
    """Every seat's cards, with the accounts in one column beside them. None if one won't go."""
    column = 2 + max((row_width(row) for rows in hands for row in rows), default=-2)
    cells: list[list[Row]] = []
    for rows, account in zip(hands, accounts, strict=True):
        # With no cards in its way, a long account starts where they would.
        start = column if rows or width_of(account) <= room - column else 0
        words = prose(look, filter(None, [account]), max(1, room - start), look.muted)
        if rows and account and (len(words) > len(rows) or room - start < min(20, len(account))):
            return None
        cells.append(
            [
                [*row, (" " * (start - row_width(row)), look.text), *line] if line else row
                for row, line in zip_longest(rows, words, fillvalue=Row())
            ]
        )
    return cells


def _is_itemised(account: str) -> bool:
    """If not, it says no more than the score and the cards do."""
    return "," in account or " and " in account


class SummaryRows:
    def __init__(self, record: Record, ending: Ending) -> None:
        self._record = record
        self._ending = ending
        self._hand = record.hands[-1]
        result = self._hand.result
        assert result
        self._scores, self._winner = result
        dealt_in = record.game.dealt_in(record.rules, self._hand.standing)
        self._had_no_turn = [s for s in record.humans if s in dealt_in and s not in ending.played]
        lines = record.game.narrate(self._hand.open_view, record.names)
        self._story = next(newest_first(lines)).text

    def rows(self, look: Look, width: int, height: int) -> list[Row]:
        """With the largest cards that fit. Somebody who had no turn is always told the story."""
        fans = [fan for fan in (*_SIDE_BY_SIDE, *fans_for(look)) if 1 < fan.size.h <= height // 5]
        shapes = [_Shape(fan, 1, True) for fan in fans]
        stories = (True, bool(self._had_no_turn))
        room = width - name_width(self._record, width - _BESIDE_A_NAME) - _FIGURES
        most = max(len(cards or ()) for cards in self._ending.left)
        line = SPACED_LINE if SPACED_LINE.holds(room) >= most else fans_for(look)[-1]
        shapes += [_Shape(line, gap, story) for gap in (1, 0) for story in stories]
        for shape in shapes:
            table = self._table(look, width, shape)
            block = min(width, max(_NARROWEST, *map(row_width, table)))
            head = self._head(look, block, shape)
            if len(head) + shape.gap + len(table) <= height:
                break
        gap: list[Row] = [[]] if len(head) + len(table) < height else []
        rows = [[(" " * ((width - block) // 2), look.text), *row] for row in head + gap + table]
        letters = lettering("OUT!", width, height - len(rows) - 2, look.ascii_only)
        if self._winner is not None and len(letters) > 1 and shape.gap:
            rows = [
                *(centred([(row, look.accent)], width, look.text) for row in letters),
                [],
                *rows,
            ]
        return [*[[]] * ((height - len(rows)) // 3), *rows]

    def _head(self, look: Look, width: int, shape: _Shape) -> list[Row]:
        record = self._record
        winner = self._winner
        headline = f"Nobody goes out in {record.game.HAND} {record.listed(self._hand.number)}."
        told: list[str] = []
        if winner is not None:
            late = listing(mid_sentence(whose(record.names[seat])) for seat in self._had_no_turn)
            before = f" before {late} first turn" if late else ""
            headline = f"{says(record.names[winner], 'go')} out{before}!"
            told = [self._story] if shape.story else []
        rows = prose(look, [headline], width, look.accent) + prose(look, told, width, look.muted)
        notes = filter(None, (self._takings(), self._ending.remark))
        return rows + prose(look, notes, width, look.text)

    def _takings(self) -> str:
        names = self._record.names
        payments = self._ending.payments
        winner = self._winner
        if winner is None or not any(payments):
            return ""
        parts = [
            f"{chips} back from the pool"
            if seat == winner
            else f"{chips} from {mid_sentence(names[seat])}"
            for seat, chips in enumerate(payments)
            if chips
        ]
        takes = f"{says(names[winner], 'take')} {count(sum(payments), 'chip')}"
        return takes + (f": {listing(parts)}." if parts[1:] else f" {parts[0].partition(' ')[2]}.")

    def _table(self, look: Look, width: int, shape: _Shape) -> list[Row]:
        record = self._record
        names = name_width(self._record, width - _BESIDE_A_NAME)
        room = width - names - _FIGURES
        seats = range(len(record.players))
        cards = [self._cards(look, seat, shape.fan, room) for seat in seats]
        cells, under = self._with_accounts(look, cards, room)
        indent = names + _FIGURES if max(map(width_of, under)) <= room else 2
        heading = f"{'':{names}}{record.game.HAND:>6}{'total':>7}  cards left"
        rows: list[Row] = [[(heading, look.muted)]]
        for seat in seats:
            own = labelled(self._label(look, seat, names), cells[seat], look.text)
            if len(cards[seat]) > 1 and (chips := self._chips(look, seat, names + _FIGURES)):
                own[1] = [*chips, *own[1][1:]]
            if under[seat]:
                words = prose(look, [under[seat]], width - indent, look.muted)
                own += labelled([(" " * indent, look.text)], words, look.text)
            rows += [[]] * (shape.gap if seat else 0) + own
        return rows

    def _with_accounts(
        self, look: Look, cards: list[list[Row]], room: int
    ) -> tuple[list[list[Row]], list[str]]:
        """Each seat's cards, and the account to go under them. All seats are laid out alike."""
        every = [self._account(seat) for seat in range(len(cards))]
        needed = [
            account if _is_itemised(account) or not rows else ""
            for rows, account in zip(cards, every, strict=True)
        ]
        if cells := _beside(look, cards, every, room) or _beside(look, cards, needed, room):
            return cells, [""] * len(cards)
        return (
            [rows or prose(look, [every[at]], room, look.muted) for at, rows in enumerate(cards)],
            [needed[at] if rows else "" for at, rows in enumerate(cards)],
        )

    def _cards(self, look: Look, seat: int, fan: Fan, room: int) -> list[Row]:
        cards: Sequence[Card] = sorted(self._ending.left[seat] or (), key=by_rank)
        across = max(1, fan.holds(room))
        rows: list[Row] = []
        for start in range(0, len(cards), across):
            faces = [Face(card) for card in cards[start : start + across]]
            canvas = Canvas(fan.width(len(faces)), fan.size.h, look.text, look.ascii_only)
            paint_fan(canvas, look, 0, 0, fan, faces)
            rows += [*([[]] if start and fan.size.h > 1 else []), *rows_of(canvas)]
        return rows

    def _label(self, look: Look, seat: int, names: int) -> Row:
        record = self._record
        ink = look.accent if seat == self._winner else look.strong
        return [
            (pad(record.names[seat], names - 2) + "  ", ink),
            *score(look, record, self._scores[seat], 6),
            *score(look, record, record.standing.totals[seat], 7),
            ("  ", look.text),
        ]

    def _chips(self, look: Look, seat: int, width: int) -> Row:
        """A loser's chips, on their way to the winner."""
        payments = self._ending.payments
        winner = self._winner
        if not payments or not payments[seat] or winner in (None, seat):
            return []
        assert winner is not None
        discs = "●" * payments[seat] if payments[seat] <= _MOST_CHIPS else f"●●● {payments[seat]}"
        to = pad(f" → {self._record.names[winner]}", width - len(discs) - 1)
        return [(discs, look.accent), (f"{to} ", look.muted)]

    def _account(self, seat: int) -> str:
        record = self._record
        hand = self._hand
        account = record.game.account(hand.open_view, seat)
        before, after = (
            seat in record.game.dealt_in(record.rules, standing)
            for standing in (hand.standing, record.standing)
        )
        return f"{account}, and is knocked out" if before and not after else account

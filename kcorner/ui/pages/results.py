"""The summary after each hand, and the standings after the last."""

from typing import TYPE_CHECKING

from kcorner.cards import by_rank
from kcorner.record import Record
from kcorner.text import count, listing, says
from kcorner.ui import opening
from kcorner.ui.draw.canvas import width_of
from kcorner.ui.draw.rows import Row, card_rows, labelled, pad, prose
from kcorner.ui.games import screens_for
from kcorner.ui.page import FooterKey
from kcorner.ui.pages.scroll import ScrollPage
from kcorner.ui.shell import Shell
from kcorner.ui.table.page import hand_title

if TYPE_CHECKING:
    from kcorner.ui.table.flow import TableFlow

_ROOM_TO_WRAP = 45  # In less, a long account goes under the name, where it takes fewer rows.


def signed(record: Record, score: int) -> str:
    """With a plus sign only under rules where scores go both ways."""
    result = record.hands[0].result if record.hands else None
    lowest_wins = record.game.lowest_wins(record.rules)
    goes_both_ways = result and min(result.scores) < 0 and not lowest_wins
    return f"{score:+}" if score and goes_both_ways else str(score)


class _ResultPage(ScrollPage):
    CONTEXTS = ("result",)

    def __init__(self, shell: Shell, record: Record) -> None:
        super().__init__(shell)
        self.record = record
        self.name_width = min(18, max(map(width_of, record.names))) + 2

    def subject(self) -> Record:
        return self.record

    def shown(self) -> None:
        self.shell.guard.arrive(self.shell.host.now())

    def guarded_actions(self) -> tuple[str, ...]:
        return ("confirm",)

    def score(self, score: int, width: int = 6) -> Row:
        lowest_wins = self.record.game.lowest_wins(self.record.rules)
        return [(signed(self.record, score).rjust(width), self.look.for_score(score, lowest_wins))]

    def do_replay(self) -> None:
        from kcorner.ui.pages.replay import ReplayPage

        self.shell.open(ReplayPage(self.shell, self.record, len(self.record.hands) - 1))

    def do_coach(self) -> None:
        from kcorner.ui.pages.coach import CoachPage

        self.shell.open(CoachPage(self.shell, self.record, len(self.record.hands) - 1))

    def do_sheet(self) -> None:
        from kcorner.ui.history.sheet import SheetPage

        self.shell.open(SheetPage(self.shell, self.record))


_LOOK_BACK = [("result.replay", "replay"), ("result.coach", "coach"), ("result.sheet", "scores")]


class SummaryPage(_ResultPage):
    def __init__(self, shell: Shell, table: "TableFlow") -> None:
        super().__init__(shell, table.record)
        self._table = table
        self._hand = table.record.hands[-1]

    def titles(self) -> tuple[str, str, str]:
        return self.record.game.TITLE, hand_title(self.record, self._hand.number), "Summary"

    def rows(self, width: int, height: int) -> list[Row]:
        look, record, result = self.look, self.record, self._hand.result
        assert result
        word, view = record.game.HAND, self._hand.open_view
        headline = f"Nobody goes out in {word} {self._hand.number}."
        if result.winner is not None:
            headline = f"{says(record.names[result.winner], 'go')} out!"
        remark = screens_for(record.game).remark(view, record.names)
        head = [[(headline, look.accent)], *prose(look, [remark] * bool(remark), width, look.text)]
        head.append([(f"{' ' * self.name_width}{word:>6}{'total':>7}  cards left", look.muted)])
        blocks = [self._seat_rows(seat, width) for seat in range(len(record.players))]
        roomy = len(head) + sum(len(block) + 1 for block in blocks) <= height
        gap: list[Row] = [[]] * roomy
        seats = [row for block in blocks for row in gap + block][roomy:]
        return [*head[:-1], *gap, head[-1], *seats]

    def _seat_rows(self, seat: int, width: int) -> list[Row]:
        look, record, view, result = self.look, self.record, self._hand.open_view, self._hand.result
        assert result
        name = pad(record.names[seat], self.name_width - 2) + "  "
        label = [
            (name, look.accent if seat == result.winner else look.strong),
            *self.score(result.scores[seat]),
            *self.score(record.standing.totals[seat], 7),
            ("  ", look.text),
        ]
        room = width - self.name_width - 15
        cards = sorted(screens_for(record.game).holdings(view)[seat][0] or (), key=by_rank)
        account = record.game.account(view, seat)
        dealt_in = (
            record.game.dealt_in(record.rules, s) for s in (self._hand.standing, record.standing)
        )
        if [seat in seats for seats in dealt_in] == [True, False]:
            account += ", and is knocked out"
        shown = card_rows(look, cards, room, look.text)
        if width_of(account) <= room or room >= _ROOM_TO_WRAP:
            return labelled(label, shown + prose(look, [account], room, look.muted), look.text)
        words = prose(look, [account], width - 2, look.muted)
        return labelled(label, shown, look.text) + labelled([("  ", look.text)], words, look.text)

    def _onward(self) -> str:
        return "final standings" if self.record.finished else f"next {self.record.game.HAND}"

    def status(self) -> str:
        return f"{self.shell.keymap.label('any.confirm')} goes on to the {self._onward()}."

    def own_keys(self) -> list[FooterKey]:
        rush = [("result.skip", "to the result")] * (
            self._table.knocked_out and not self.record.finished
        )
        return [("any.confirm", self._onward()), *rush, *_LOOK_BACK, ("any.back", "table")]

    def do_confirm(self) -> None:
        if self.record.finished:
            self.shell.open(StandingsPage(self.shell, self.record))
        else:
            self.shell.back()
            self._table.deal()

    def do_skip(self) -> None:
        if self._table.knocked_out:
            self.shell.back()
            self._table.rush_to_result()


class StandingsPage(_ResultPage):
    def titles(self) -> tuple[str, str, str]:
        record = self.record
        detail = f"{record.chosen['preset']} · {count(len(record.hands), record.game.HAND)}"
        return record.game.TITLE, detail, "Final standings"

    def rows(self, width: int, height: int) -> list[Row]:
        look, record, standing = self.look, self.record, self.record.standing
        names = [record.names[seat] for seat in record.winners]
        headline = f"{listing(names)} share the win!" if names[1:] else f"{says(names[0], 'win')}!"
        sign = 1 if record.game.lowest_wins(record.rules) else -1
        merit = [
            (seat not in record.winners, sign * total) for seat, total in enumerate(standing.totals)
        ]
        header = f"{'':4}{'':{self.name_width}}{'':8}{'total':>7}{'went out':>10}"
        margin = [(" " * max(0, (width - len(header)) // 2), look.text)]
        rows = [
            [(" " * ((width - sum(width_of(text) for text, _ in row)) // 2), look.text), *row]
            for row in prose(look, [f"★ {headline} ★", ""], width, look.accent)
        ]
        rows.append([*margin, (header, look.muted)])
        for seat in sorted(range(len(merit)), key=merit.__getitem__):
            player, place = record.players[seat], 1 + sum(other < merit[seat] for other in merit)
            ink = look.accent if place == 1 else look.strong
            rows.append(
                [
                    *margin,
                    (f"{place}.  {pad(record.names[seat], self.name_width - 2)}  ", ink),
                    (pad("" if player.human else player.level, 8), look.muted),
                    *self.score(standing.totals[seat], 7),
                    (str(standing.wins[seat]).rjust(10), look.text),
                ]
            )
        return [*[[]] * max(0, (height - len(rows)) // 3), *rows]

    def status(self) -> str:
        return f"{self.shell.keymap.label('any.confirm')} deals a rematch, with the same rules."

    def own_keys(self) -> list[FooterKey]:
        return [("any.confirm", "rematch"), *_LOOK_BACK, ("any.back", "home")]

    def do_confirm(self) -> None:
        record = self.record
        opening.play_new(self.shell, Record.new(record.game, record.chosen, record.players))

    def do_back(self) -> None:
        self.shell.go_home()

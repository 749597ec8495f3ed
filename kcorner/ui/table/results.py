"""The summary after each hand, and the standings after the last."""

from collections.abc import Callable, Sequence
from typing import Any, Literal

from kcorner.cards import Card, by_rank
from kcorner.host import Seat
from kcorner.record import Record
from kcorner.text import count, listing, says
from kcorner.ui.draw.canvas import width_of
from kcorner.ui.draw.rows import Row, card_rows, labelled, pad, prose
from kcorner.ui.table.wording import hand_title, signed
from kcorner.ui.widgets.base_app import bindings, start_work
from kcorner.ui.widgets.messages import GoBack, GoHome, Play, ShowCoach, ShowReplay, ShowSheet
from kcorner.ui.widgets.page import FooterKey, Page
from kcorner.ui.widgets.scrolling import TextPage

Onward = Literal["next hand", "to the result"]
_ROOM_TO_WRAP = 45  # In less, a long account goes under the name, where it takes fewer rows.


class _ResultScreen(TextPage[Onward | None]):
    BINDINGS = bindings("result any.confirm")
    KEY_CONTEXTS = ("result",)
    QUESTION = True

    def __init__(self, record: Record) -> None:
        super().__init__()
        self.record = record
        self.name_width = min(18, max(map(width_of, record.names))) + 2

    def subject(self) -> Record:
        return self.record

    def score(self, score: int, width: int = 6) -> Row:
        lowest_wins = self.record.game.lowest_wins(self.record.rules)
        return [(signed(self.record, score).rjust(width), self.look.for_score(score, lowest_wins))]

    def action_replay(self) -> None:
        self.post_message(ShowReplay(self.record, len(self.record.hands) - 1))

    def action_coach(self) -> None:
        self.post_message(ShowCoach(self.record, len(self.record.hands) - 1))

    def action_sheet(self) -> None:
        self.post_message(ShowSheet(self.record))


_LOOK_BACK = [("result.replay", "replay"), ("result.coach", "coach"), ("result.sheet", "scores")]


class SummaryScreen(_ResultScreen):
    """`left` has each seat's cards, and `remark` whatever the game finds worth pointing out."""

    HEADING = "Summary"
    standings: Callable[[], Page[Any]]

    def __init__(
        self, record: Record, left: Sequence[Sequence[Card] | None], remark: str, knocked_out: bool
    ) -> None:
        super().__init__(record)
        self._hand, self._left, self._remark = record.hands[-1], left, remark
        self._may_rush = knocked_out and not record.finished

    def titles(self) -> tuple[str, ...]:
        return self.record.game.TITLE, hand_title(self.record, self._hand.number)

    def rows(self, width: int, height: int) -> list[Row]:
        look, record, result = self.look, self.record, self._hand.result
        assert result
        word = record.game.HAND
        headline = f"Nobody goes out in {word} {record.listed(self._hand.number)}."
        if result.winner is not None:
            headline = f"{says(record.names[result.winner], 'go')} out!"
        remark = [self._remark] if self._remark else []
        head = [[(headline, look.accent)], *prose(look, remark, width, look.text)]
        head.append([(f"{' ' * self.name_width}{word:>6}{'total':>7}  cards left", look.muted)])
        blocks = [self._seat_rows(seat, width) for seat in range(len(record.players))]
        roomy = len(head) + sum(len(block) + 1 for block in blocks) <= height
        gap: list[Row] = [[]] if roomy else []
        seats = [row for block in blocks for row in gap + block][len(gap) :]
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
        cards = sorted(self._left[seat] or (), key=by_rank)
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
        return f"{self.label('any.confirm')} goes on to the {self._onward()}."

    def own_keys(self) -> list[FooterKey]:
        rush = ("result.skip", "to the result" if self._may_rush else "")
        return [("any.confirm", self._onward()), rush, *_LOOK_BACK, ("any.back", "table")]

    def action_confirm(self) -> None:
        if self.record.finished:
            self.app.push_screen(self.standings())
        else:
            self.dismiss("next hand")

    def action_skip(self) -> None:
        if self._may_rush:
            self.dismiss("to the result")


class StandingsScreen(_ResultScreen):
    HEADING = "Final standings"

    def __init__(self, record: Record, seat: Seat, watching: bool) -> None:
        super().__init__(record)
        self._seat, self._watching, self._asked = seat, watching, False

    def on_screen_resume(self) -> None:
        start_work(self, self._watch)

    async def _watch(self) -> None:
        async for _ in self._seat.watch():
            self.redraw()

    def titles(self) -> tuple[str, ...]:
        game, hands = self.record.game, len(self.record.hands)
        return game.TITLE, f"{self.record.rules.preset} · {count(hands, game.HAND)}"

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
        update = self._seat.latest
        friends, players = update.friends, update.record.players
        if friends and (self._asked or self._watching):
            late = [
                self.record.names[seat] + (" (away)" if players[seat].presence else "")
                for seat in friends.not_ready
            ]
            return f"A rematch waits for {listing(late)}." if late else ""
        does = "asks for" if friends else "deals"
        return f"{self.label('any.confirm')} {does} a rematch, with the same rules."

    def own_keys(self) -> list[FooterKey]:
        back = "back" if self._seat.latest.friends else "home"
        return [
            ("any.confirm", "" if self._watching else "rematch"),
            *_LOOK_BACK,
            ("any.back", back),
        ]

    def action_confirm(self) -> None:
        record = self.record
        if self._seat.latest.friends:
            self._asked = True
            self._seat.ready()
        else:
            self.post_message(Play(Record.new(record.game, record.chosen, record.players)))

    def action_back(self) -> None:
        self.post_message(GoBack() if self._seat.latest.friends else GoHome())

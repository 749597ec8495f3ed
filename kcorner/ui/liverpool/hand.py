"""The viewer's hand at the Liverpool table: its order, the cursor and the picked cards."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from typing import Any

from kcorner.cards import JOKER, Card
from kcorner.games.liverpool import bookkeeping
from kcorner.games.liverpool.legality import may_lay_off
from kcorner.games.liverpool.scoring import card_cost
from kcorner.games.liverpool.views import View
from kcorner.session import Session
from kcorner.text import count
from kcorner.ui.draw.canvas import Canvas, Rect
from kcorner.ui.draw.chrome import pane
from kcorner.ui.draw.look import Tint
from kcorner.ui.draw.rows import Row, paint_row, sentence
from kcorner.ui.liverpool.arranging import Arrangement, Slot, match
from kcorner.ui.liverpool.contract import nearness_row
from kcorner.ui.liverpool.reading import BLANK, basis, new_cards, read
from kcorner.ui.liverpool.wording import some_cards
from kcorner.ui.shell import Shell
from kcorner.ui.table.hand import Held, paint_hand
from kcorner.ui.table.lesson import Lesson
from kcorner.ui.table.selecting import SelectingTable


class HandTable(SelectingTable):
    view: View
    selected: Slot | None

    def __init__(self, shell: Shell, session: Session, lesson: Lesson | None = None) -> None:
        super().__init__(shell, session, lesson)
        self.reading = BLANK
        self.picked: list[Slot] = []
        self._arrangements: dict[int | None, Arrangement] = defaultdict(Arrangement)
        self._basis: Hashable = None
        self._owner: int | None = None
        self._useful: set[Slot] = set()
        self._new: set[Slot] = set()

    def reconsider(self) -> None:
        """The view, the cursor or the picked cards have changed."""

    @property
    def arrangement(self) -> Arrangement:
        return self._arrangements[self.view.seat]

    @property
    def cards(self) -> Sequence[Slot]:
        return self.arrangement.slots

    @property
    def phase(self) -> str:
        """What the viewer is being asked, or "" while somebody else is."""
        return self.view.table.phase if self.my_turn else ""

    @property
    def discarding(self) -> bool:
        return self.phase in ("play", "shed")

    def seen(self) -> None:
        super().seen()
        view, before = self.view, set(self.cards)
        if not view.events:  # A new deal, for those who aren't looking too.
            for arrangement in self._arrangements.values():
                arrangement.follow(())
        self.arrangement.follow(view.hand, self.discarding)
        if view.seat != self._owner or before - set(self.cards):
            self._owner, self.picked, self.chosen = view.seat, [], False
        newest_first = sorted(self.cards, key=lambda slot: -slot.serial)
        self._new = set(match(newest_first, new_cards(view)))
        if basis(view) != self._basis:
            self._basis, self.reading = basis(view), read(view)
        self._arrange()
        if not self.chosen:
            self.selected = min(self.cards, key=self.promise) if self.discarding else None
        self.reconsider()

    def make(self, *moves: Any) -> bool:
        self.arrangement.leaving = [*self.picked, *filter(None, [self.selected])]
        was_chosen, self.chosen = self.chosen, False
        if not (made := super().make(*moves)):
            self.chosen = was_chosen
        return made

    def _arrange(self) -> None:
        reading = self.reading
        self.arrangement.sort(reading.melds, self.shell.settings.sort)
        if reading.near:
            self._useful = set(match(self.cards, sum(reading.melds, ())))
        else:
            layable = {*reading.fits, *reading.layable}
            self._useful = {slot for slot in self.cards if slot.card in layable}

    def promise(self, piece: Slot) -> Any:
        """Cards to lay off, and then cards to discard: the loneliest and costliest first."""
        card, table = piece.card, self.view.table
        fits = card in self.reading.fits
        lays = fits and self.reading.lay_all is not None
        kept = (card == JOKER, piece in self._useful, fits, self._has_company(card))
        return not lays, *kept, -card_cost(table.rules, card), piece

    def _has_company(self, card: Card) -> bool:
        """Whether the card and another could be the start of a meld that the hand still needs."""
        contract, hand = self.view.table.contract, self.view.hand
        if not self.reading.near:
            return False
        if contract.books and sum(other.rank == card.rank for other in hand) > 1:
            return True
        return bool(contract.runs) and any(
            other.suit == card.suit and abs(other.rank - card.rank) in (1, 2, 12) for other in hand
        )

    def select(self, piece: Slot) -> None:
        super().select(piece)
        self.pane = "Hand"
        self.reconsider()

    def toggle_pick(self) -> None:
        if self.selected in self.picked:
            self.picked.remove(self.selected)
        elif self.selected:
            self.picked.append(self.selected)
        self.chosen = True
        self.reconsider()

    def do_joker(self) -> None:
        self.select_rank(JOKER.rank)

    def do_sort(self) -> None:
        self.arrangement.next_order()
        self._arrange()
        self.notice = f"Sorted by {self.arrangement.order}."

    def do_move_left(self, step: int = -1) -> None:
        if slot := self._to_arrange():
            self.arrangement.move(slot, step)

    def do_move_right(self) -> None:
        self.do_move_left(1)

    def do_group(self) -> None:
        if self.picked:
            self.arrangement.gather(self.picked)
            self.picked = []
            self.reconsider()
        elif slot := self._to_arrange():
            self.arrangement.toggle_gap(slot)

    def _to_arrange(self) -> Slot | None:
        self.chosen = self.selected is not None
        if not self.chosen:
            self.refuse("select a card first")
        return self.selected

    def paint_own_hand(self, canvas: Canvas, rect: Rect, going: Sequence[Card]) -> None:
        """`going` are the cards that Enter would table."""
        look, view, slots = self.look, self.view, self.cards
        points = None if view.seat is None else bookkeeping.hand_value(view, view.seat)
        note = f"{count(len(slots), 'card')} · {count(points or 0, 'point')}" if slots else ""
        focused = self.pane == "Hand" and self.my_turn
        line, inside = pane(canvas, look, rect, "Hand", note, focused=focused, felt=True).split_top(
            1
        )
        canvas.fill(line, look.text)
        paint_row(canvas, line.x + 1, line.y, self._progress(line.w - 2), line.w - 1)
        lit = set(self.picked or match(sorted(slots, key=lambda s: s not in self._useful), going))
        held = [self._held(at, slot, slot in lit) for at, slot in enumerate(slots)]
        paint_hand(canvas, look, inside, held, lambda at: self._click_card(slots[at]))
        if self.viewer is None and self.record.humans:
            canvas.centre(inside, inside.y + 1, "Hands are hidden between turns.", look.felt_faint)

    def _progress(self, width: int) -> Row:
        look, reading, table = self.look, self.reading, self.view.table
        if reading.downs:
            text = f" · you hold {table.contract}, but are not down yet"
            return [("Ready", look.accent), (text, look.text)]
        if reading.near:
            return nearness_row(look, reading.near, width)
        if not self.cards:
            return []
        fitting = list({slot.card for slot in self._useful})
        if cards := reading.layable:
            out = ", and you are out" if len(cards) == len(self.cards) else ""
            text = f"{self.key('liverpool.lay_all')} lays off {some_cards(cards)}{out}"
        elif not fitting:
            text = "nothing fits a meld"
        elif self.phase == "play" and may_lay_off(table, self.viewer):
            text = "the last card must be discarded"
        else:
            when = "after your draw" if self.phase == "draw" else "next turn"
            text = f"{some_cards(fitting)} can be laid off {when}"
        return [("Down", look.accent), (" · ", look.muted), *sentence(look, text, look.text)]

    def _held(self, at: int, slot: Slot, lit: bool) -> Held:
        here, plays = slot == self.selected, self.reading.fits.get(slot.card)
        idle = slot not in self._useful and slot.card != JOKER
        tint: Tint = "selected" if here else "target" if lit else "dull" if idle else "plain"
        foot = f"{'★' if plays[0].swap else '→'}{plays[0].meld + 1}" if plays else ""
        mark = "✓" if slot in self.picked else "new" * (slot in self._new)
        return Held(slot.card, tint, foot, mark, here, self.arrangement.starts_group(at))

    def _click_card(self, slot: Slot) -> None:
        self.drop_hint()
        again = slot == self.selected and self.chosen
        self.select(slot)
        if self.phase == "play" and (again or self.picked):
            self.toggle_pick()

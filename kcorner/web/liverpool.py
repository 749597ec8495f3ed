"""The Liverpool table on the page."""

from collections.abc import Hashable, Sequence
from functools import partial
from typing import Literal

from kcorner.controls.dragging import Drops
from kcorner.controls.liverpool import prompts
from kcorner.controls.liverpool.advice import advise_in_background
from kcorner.controls.liverpool.arranging import Slot
from kcorner.controls.liverpool.buying import discard_id
from kcorner.controls.liverpool.controls import LiverpoolControls
from kcorner.controls.liverpool.dragging import LiverpoolDrops
from kcorner.controls.liverpool.wording import (
    MUST_DRAW,
    asked_for,
    describe,
    meld_numbers,
    waiting_words,
)
from kcorner.core.errors import Illegal
from kcorner.core.text import count
from kcorner.core.values import read_number
from kcorner.games.liverpool.legality import buys_left, may_take
from kcorner.games.liverpool.model import Kind, Move
from kcorner.games.liverpool.views import View
from kcorner.live import Seats
from kcorner.live.background import in_thread
from kcorner.presentation.cards import Held, Tint
from kcorner.presentation.liverpool import moments
from kcorner.presentation.liverpool.cut import ABOUT_SLIPS, cut_hint, cut_instructions
from kcorner.presentation.liverpool.hand import held_cards, progress_line
from kcorner.presentation.liverpool.needs import Phrase
from kcorner.presentation.liverpool.pickups import ABOUT_BRACKETS, about_stock, pickup_lines
from kcorner.presentation.liverpool.player_areas import discard_tint
from kcorner.presentation.people import Choices
from kcorner.presentation.wording import about_time_limit
from kcorner.web.actions import Button
from kcorner.web.boards import LiverpoolBoard
from kcorner.web.screen import Shell
from kcorner.web.table import Table

Mode = Literal["", "picking", "arranging"]
_LONGEST_PROGRESS_LINE = 66  # Characters, which make two lines on a narrow phone.
_HEADINGS = {"cut": "Your cut", "buy": "Your say", "call": "Your say"}


class LiverpoolTable(Table[View, Move]):
    NAME = "liverpool_table"
    CONTROLS = LiverpoolControls
    SHOWS_FEET = True
    controls: LiverpoolControls
    moment = staticmethod(moments.moment)
    ending = staticmethod(moments.ending)

    def __init__(self, shell: Shell, seats: Seats[View, Move]) -> None:
        super().__init__(shell, seats)
        self.controls.has_adviser = lambda: True
        self.mode: Mode = ""
        """What a tap on a card is for, if it is for more than selecting it."""
        self._cards_held = 0

    def drops(self) -> Drops[Move]:
        return LiverpoolDrops(self.controls)

    @property
    def _buyer(self) -> int | None:
        """The viewer's seat, if they may answer about the discard now."""
        controls = self.controls
        return controls.seat if controls.phase == "buy" else controls.side_buyer

    @property
    def question(self) -> Hashable:
        if self._buyer is None:
            # A warning, or a question of where, gives the same tap a new meaning.
            return super().question, self.controls.warned, str(self.controls.ways.aim)
        # It stays the same question while the player in turn makes up their mind.
        return "buy", discard_id(self.update)

    def position_changed(self) -> None:
        controls = self.controls
        if self.mode == "picking" and len(controls.cards) < self._cards_held:
            self.mode = ""
        self._cards_held = len(controls.cards)
        if controls.advice.is_awaited(self.update):
            self.start(self._take_advice)
        if controls.holding.analysis.lay_all:
            ways = controls.ways
            self.shell.start(lambda: in_thread(lambda _: ways.look_ahead()))

    async def _take_advice(self) -> None:
        update = self.update
        self.controls.take_advice(update, await advise_in_background(update))

    # What it shows

    def board(self) -> LiverpoolBoard:
        return LiverpoolBoard(self.update.record, self.update.view, self.controls.ways.preview)

    def hand(self) -> list[tuple[str, Slot, Held]]:
        """Return each card of the hand, after its element's id and its spot."""
        pairs = zip(self.controls.cards, held_cards(self.controls), strict=True)
        return [(f"card-{slot.serial}", slot, held) for slot, held in pairs]

    @property
    def _only_swaps(self) -> bool:
        """Whether the selection can be tabled, but only by freeing a joker."""
        ways = self.controls.ways.all
        return bool(ways) and all(way.plays and way.plays[0].swap for way in ways)

    def lit_melds(self) -> Sequence[int]:
        """Return the melds that the selection goes on, or could, or else its freed joker could."""
        ways = self.controls.ways
        if self._only_swaps and not ways.move:
            return [way.plays[-1].meld for way in ways.all]
        return ways.melds

    def progress(self) -> Phrase:
        return progress_line(self.controls, _LONGEST_PROGRESS_LINE)

    @property
    def discard_tint(self) -> Tint:
        controls = self.controls
        is_urged = controls.phase in ("draw", "buy") and prompts.urges_offer(controls)
        return discard_tint(controls.view, is_urged or controls.phase == "call")

    def about_cut(self) -> str:
        return " ".join(cut_instructions(self.update.view.table))

    def pickups(self) -> list[tuple[str, str]]:
        """Return each player's name, with what they took and bought."""
        view = self.update.view
        return [
            (name, "; ".join(pickup_lines(view, seat)))
            for seat, name in enumerate(self.controls.names)
        ]

    def about_known_cards(self) -> str:
        return f"{ABOUT_BRACKETS} {about_stock(self.update.view)}"

    @property
    def heading(self) -> str:
        return _HEADINGS.get(self.controls.phase, super().heading)

    def waiting_words(self, to_act: int) -> str:
        friends = self.update.friends
        assert friends
        if self._buyer is None:
            return super().waiting_words(to_act)
        card = self.update.view.discard
        if friends.answer:
            bought = friends.answer.kind == "buy"
            return asked_for(card) if bought else f"You pass {card}."
        return f"{waiting_words(self.update.view, self.controls.names, '')} You may buy {card}."

    def prompt(self) -> str:
        controls = self.controls
        limit = about_time_limit(self.update.friends)
        if controls.phase == "cut":
            return ABOUT_SLIPS
        if controls.phase == "buy":
            return f"Buy {prompts.offered_card(controls)}? {prompts.price_of_buy(controls)} {limit}"
        if controls.phase != "draw":
            return f"{self._tabling_prompt()} {limit}"
        if may_take(controls.view.table):
            return f"Take {prompts.offered_card(controls)}, or draw."
        return MUST_DRAW

    def _tabling_prompt(self) -> str:
        controls = self.controls
        ways = controls.ways
        if ways.move:
            number = prompts.way_number(controls)
            which = f" ({number})" if number else ""
            return f"This {describe(controls.view.table, ways.move)}{which}."
        if ways.all:
            if self._only_swaps:
                noun = controls.view.table.contract.wild_noun
                return f"This frees a {noun}. Tap the meld where that goes."
            first_plays = [way.plays[0] for way in ways.all]
            return f"Tap where it goes: {meld_numbers(first_plays, 'or')}."
        if controls.holding.picked:
            return prompts.picking_prompt(controls)
        if controls.selected:
            return f"Discarding {controls.selected.card} ends your turn."
        if controls.is_down and prompts.may_table(controls):
            return "Tap a card, to lay it off or discard it."
        return "Tap the card that you want to discard."

    # The buttons

    def move_buttons(self) -> list[Button]:
        controls = self.controls
        if self._buyer is not None:
            return self._buy_buttons(self._buyer)
        confirm = partial(self.play, controls.confirm)
        decline = partial(self.play, controls.draw_pass_or_pick)
        if controls.phase == "cut":
            return [Button("Cut here", confirm, "main")]
        if controls.phase == "draw":
            take = partial(self.play, self._accept) if may_take(controls.view.table) else None
            is_urged = prompts.urges_offer(controls) and not controls.told_to_decline
            draw = "Draw" if prompts.can_draw(controls) else "End the deal"
            return [
                Button(f"Take {controls.view.discard}", take, "main" if is_urged else ""),
                Button(draw, decline, "" if is_urged else "main"),
            ]
        if controls.phase == "call":
            call = Button("Call it", partial(self.play, self._accept), "main")
            return [call, *self._other_way(), Button("Pass", decline)]
        if controls.discarding:
            tabling = self._tabling_button()
            if controls.hinted and controls.hinted.kind == "discard":
                tabling = tabling._replace(style="")
            return [tabling, *self._other_way(), self._discard_button(not tabling.style)]
        return [Button("Take"), Button("Draw")]

    def _buy_buttons(self, seat: int) -> list[Button]:
        controls = self.controls
        friends = self.update.friends
        answer = friends.answer.kind if friends and friends.answer else ""
        left = buys_left(controls.view.table, seat)
        buy = f"Buy {controls.view.discard}" + (f" ({left} left)" if left else "")
        is_urged = controls.phase == "buy" and prompts.urges_offer(controls)

        def button(label: str, kind: Kind, is_main: bool) -> Button:
            answer_so = None if answer == kind else partial(self.submit, [Move(seat, kind)])
            return Button(label, answer_so, "main" if is_main else "")

        is_asked = controls.phase == "buy"
        return [button(buy, "buy", is_urged), button("Pass", "pass", is_asked and not is_urged)]

    def _tabling_button(self) -> Button:
        controls = self.controls
        ways = controls.ways
        confirm = partial(self.play, controls.confirm)
        may_try = not controls.assisted and prompts.may_table(controls)
        style = "main" if ways.all else ""
        if not controls.is_down:
            label = "Go out" if controls.view.table.contract.whole else "Go down"
            return Button(label, confirm if ways.all or may_try else None, style)
        if ways.all or (may_try and controls.selected):
            is_meld = ways.move is not None and bool(ways.move.melds)
            label = "Swap" if self._only_swaps else "Lay off"
            return Button("Meld" if is_meld else label, confirm, style)
        if controls.holding.analysis.lay_all and not controls.selected:
            cards = count(len(controls.holding.analysis.layable(controls.view)), "card")
            return Button(f"Lay off {cards}", partial(self.play, controls.lay_all), "main")
        return Button("Lay off")

    def _other_way(self) -> list[Button]:
        if not prompts.way_number(self.controls):
            return []
        return [Button("Other way", self._step_way, "minor", is_final=False)]

    def _step_way(self) -> None:
        self.drop_hint()
        self.controls.ways.step(1)

    def _discard_button(self, is_main: bool) -> Button:
        controls = self.controls
        if not controls.selected or self.mode == "picking":
            return Button("Discard")
        label = f"Discard {controls.selected.card}" + (" anyway" if controls.warned else "")
        return Button(label, partial(self.play, controls.discard), "main" if is_main else "")

    def _accept(self) -> Move | None:
        """Take or call the discard."""
        self.drop_hint()  # If it said to leave the discard, `confirm` would.
        return self.controls.confirm()

    def options(self) -> Choices:
        seat = self.hotseat.viewer
        if seat is None or self.update.view.table.rules.buys == 0:
            return {}
        declines = self.controls.buying.declines(seat, self.update.number)
        label = "Offer me buys again" if declines else "No more buys in this deal"
        return {label: partial(self.controls.toggle_buys, seat)}

    # Taps on the cards

    def tap_card(self, slot: Slot) -> None:
        self.drop_hint()
        controls = self.controls
        if slot != controls.selected or not controls.selected_by_player:
            controls.select(slot)
        if self.mode == "picking":
            controls.toggle_pick()

    async def tap_meld(self, index: int) -> None:
        await self.play(partial(self.controls.click_meld, index))

    async def tap_stock(self) -> None:
        if self.controls.phase == "draw" and prompts.can_draw(self.controls):
            await self.play(self.controls.draw_pass_or_pick)
        else:
            self.shell.tell(about_stock(self.update.view))

    async def tap_discard(self) -> None:
        """Take the discard, or discard onto it. A buy has a price, so only its button does that."""
        controls = self.controls
        if controls.phase == "draw":
            await self.play(self._accept)
        elif controls.discarding and not controls.selected:
            raise Illegal("first tap the card that you want to discard")
        elif controls.discarding and self.mode != "picking":
            await self.play(controls.discard)
        elif self._buyer is not None:
            self.shell.tell("to buy it, tap Buy")

    def aim_cut(self, depth: str) -> None:
        self.controls.aim_cut(read_number(depth, "the cut", self.update.view.table.cut_depths))

    def toggle_hint(self) -> None:
        if self.controls.phase == "cut":
            self.shell.tell(cut_hint(self.update.view))
        else:
            self.mode = ""
            super().toggle_hint()

    # Picking and arranging

    def set_mode(self, mode: Mode) -> None:
        self.drop_hint()
        self.mode = mode
        self.controls.let_go()

    def sort(self) -> None:
        self.shell.tell(f"sorted by {self.controls.sort()}")

    def group_picked(self) -> None:
        if not self.controls.holding.picked:
            raise Illegal("first tap the cards to group")
        self.controls.group()
        self.set_mode("")

"""The Liverpool table."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING

from textual.geometry import Size
from textual.widget import Widget

from kcorner.controls.liverpool import prompts
from kcorner.controls.liverpool.arranging import Slot
from kcorner.controls.liverpool.controls import LiverpoolControls
from kcorner.core.cards import JOKER
from kcorner.games.liverpool.legality import may_take
from kcorner.games.liverpool.model import Kind, Move
from kcorner.games.liverpool.views import View
from kcorner.live import Seats
from kcorner.live.background import in_thread
from kcorner.presentation.liverpool import moments
from kcorner.presentation.liverpool.cut import cut_hint
from kcorner.ui.draw.canvas import Canvas, Rect
from kcorner.ui.liverpool.adviser import AdviceWorker
from kcorner.ui.liverpool.cut import paint_cut
from kcorner.ui.liverpool.hand import hand_display
from kcorner.ui.liverpool.melds_pane import MeldChoice, MeldsPane
from kcorner.ui.liverpool.panes import make_board
from kcorner.ui.liverpool.piles import PileButton, PileButtons
from kcorner.ui.preferences import Preferences
from kcorner.ui.table.hand import HandDisplay
from kcorner.ui.table.screen import TableScreen
from kcorner.ui.terminal.internals import now
from kcorner.ui.widgets.bindings import bindings
from kcorner.ui.widgets.page import FooterKey
from kcorner.ui.widgets.pane import Pane

if TYPE_CHECKING:  # Only the mouse needs it, and it costs start-up time.
    from kcorner.controls.dragging import Drops

_BUYING_ACTIONS = ("buy", "no_buys", "good_buys")
# The action and the verb of a click on the discard, in each phase.
_DISCARD_CLICKS = {
    "draw": ("any.confirm", "take"),
    "call": ("any.confirm", "call"),
    "buy": ("liverpool.buy", "buy"),
    "play": ("liverpool.discard", "discard"),
    "shed": ("liverpool.discard", "discard"),
}


class CutPane(Pane, can_focus=True):
    """The pane that takes the board's place while the viewer cuts the pack."""


class LiverpoolTable(TableScreen[View, Move]):
    """The screen at which Liverpool rummy is played."""

    BINDINGS = bindings(
        "liverpool", joker=f"rank({JOKER.rank})", move_left="shift(-1)", move_right="shift(1)"
    )
    KEY_CONTEXTS = ("liverpool", "table")
    FINAL_ACTIONS = ("confirm", "draw", "discard", "lay_all", *_BUYING_ACTIONS)
    CONTROLS = LiverpoolControls
    controls: LiverpoolControls
    moment = staticmethod(moments.moment)
    ending = staticmethod(moments.ending)
    _prompt_width = 0

    def __init__(self, seats: Seats[View, Move], preferences: Preferences) -> None:
        super().__init__(seats, preferences)
        self._adviser = AdviceWorker(self, self.controls, self.flow)

    def compose_body(self) -> Iterable[Widget]:
        hand = self.make_hand_pane(has_progress_line=True)
        self.board = make_board(
            self.position, self.log_pane, self._meld_choice, self._pile_buttons, hand
        )
        yield self.board
        yield CutPane(self._paint_cut, id="cut")

    def fit_window(self, window: Size) -> None:
        super().fit_window(window)
        self._prompt_width = window.width - 2

    @property
    def _asking_openly(self) -> bool:
        """Whether a person is being asked to buy or to call, with their cards still hidden."""
        return self.hotseat.awaited_in_the_open is not None

    def position_changed(self) -> None:
        controls = self.controls
        self.set_class(controls.phase == "cut", "-cutting")
        super().position_changed()
        if self.pane == "cut":
            self.focus_hand()
        self._adviser.position_changed()
        if controls.holding.analysis.lay_all:
            ways = controls.ways
            self.run_worker(in_thread(lambda _: ways.look_ahead()))
        # These questions can follow the player's own move, whose key must not answer them too.
        if controls.phase in ("draw", "buy", "call") or self._asking_openly:
            self.app.guard.note_question(now())

    def focus_hand(self) -> None:
        pane = self.query_one("#cut" if self.has_class("-cutting") else "#hand")
        self.set_focus(pane, scroll_visible=False)

    def final_actions(self) -> tuple[str, ...]:
        return super().final_actions() or _BUYING_ACTIONS  # The buying keys work out of turn too.

    def refuse(self, reason: str) -> None:
        super().refuse(reason or self.prompt())

    def prompt(self) -> str:
        return prompts.prompt(self.controls, self._prompt_width)

    def drops(self) -> "Drops[Move]":
        from kcorner.controls.liverpool.dragging import LiverpoolDrops

        return LiverpoolDrops(self.controls)

    def turn_keys(self) -> list[FooterKey]:
        if self.pane in ("scores", "log"):
            return [("any.up any.down", "scroll"), ("table.next_pane", "pane")]
        return prompts.turn_keys(self.controls)

    def footer(self) -> list[FooterKey]:
        usual = super().footer()
        if self._asking_openly:
            usual = usual[1:]  # The first is Enter, for which the buying keys have other words.
        return [*prompts.side_keys(self.controls, self._asking_openly), *usual]

    def legend(self) -> list[str]:
        changed = "Blue cards" if self.look.solid else "Underlined or double-edged cards"
        wild = self.controls.view.table.contract.wild_noun
        assists = [
            f"• →3 on a card means that it fits meld 3, and ★3 that it frees a {wild} there.",
            "• Dull cards in your hand are those that you can best spare.",
        ]
        return [
            *(assists if self.controls.assisted else ()),
            f"• In a meld, ★ is a {wild}, with the rank that it stands for. "
            "… stands for more cards.",
            f"• {changed} in melds have landed since your last turn.",
            "• A discard that a player has taken or bought, and still has, is listed after "
            '"holds", or lies face up in their hand.',
        ]

    def key_help(self) -> list[tuple[str, str]]:
        return [
            *super().key_help(),
            (self.label("any.up any.down"), "Scroll the melds"),
            ("Mouse", "Click a pile, or a card and then a meld or the discard; twice picks a card"),
            ("Drag", "A card to a meld, to the discard or along the hand; a pile to the hand"),
        ]

    async def action_draw(self) -> None:
        seat = self.controls.side_buyer
        if seat is not None and (self.hotseat.viewer is None or self.update.friends):
            await self._answer_on_the_side(seat, "pass")
        else:
            await self.play(self.controls.draw_pass_or_pick)

    async def action_buy(self) -> None:
        seat = self.controls.side_buyer
        if seat is not None:
            await self._answer_on_the_side(seat, "buy")
            return
        await self.play(self.controls.buy)

    async def action_lay_all(self) -> None:
        await self.play(self.controls.lay_all)

    async def action_discard(self) -> None:
        self.app.guard.spend()  # A doubled key must not confirm a doubtful discard.
        await self.play(self.controls.discard)

    async def action_no_buys(self) -> None:
        """Switch between passing every buy of this deal and being asked."""
        seat = self.controls.side_buyer
        if seat is None:
            seat = self.hotseat.viewer
        if seat is not None and not self.update.guidance:
            notice = self.controls.toggle_buys(seat)
            await self._proceed()
            self.notice = notice

    async def action_good_buys(self) -> None:
        """Switch between being offered every buy and only the useful ones."""
        offers, notice = self.controls.other_buy_offers()
        problem = self.app.change_settings(buy_offers=offers)
        await self._proceed()
        self.notice = problem or notice

    async def _answer_on_the_side(self, seat: int, kind: Kind) -> None:
        """Record a buy or a pass for a seat that isn't the viewer's, or isn't asked yet."""
        if self.update.friends:  # The table keeps it, so it holds whatever screen is open.
            await self.submit([Move(seat, kind)])
            return
        self.controls.buying.answer_early(seat, self.update, kind)
        await self._proceed()

    async def _proceed(self) -> None:
        self.app.guard.spend()
        await self.flow.proceed()

    def action_other_way(self) -> None:
        """Preview the next way to put the same cards on the table."""
        ways = self.controls.ways
        if len(ways.all) > 1:
            ways.step(1)
        elif ways.all:
            self.notice = "This is the only way."
        elif self.my_turn:
            self.refuse(ways.obstacle or "there is nothing to table just now")

    def action_sort(self) -> None:
        self.notice = f"Sorted by {self.controls.sort()}."

    def action_shift(self, step: int) -> None:
        self.controls.shift(step)

    def action_group(self) -> None:
        self.controls.group()

    def action_arrow(self, across: int, down: int) -> None:
        melds = self.query_one(MeldsPane)
        choosing = self.controls.asking or self.pane == "cut"
        if down and melds.overflows and self.pane != "log" and not choosing:
            melds.step(down)
        else:
            super().action_arrow(across, down)

    def action_hint(self) -> None:
        if self.controls.phase == "cut" and self.hints_allowed:
            self.notice = cut_hint(self.update.view)
        else:
            super().action_hint()

    def action_view(self) -> None:
        from kcorner.ui.liverpool.pickups import PickupsScreen  # It costs start-up time.

        self.app.push_screen(
            PickupsScreen(self.update.view, self.controls.names, self.controls.assisted)
        )

    async def _click(self, choose: Callable[[int], Move | None], index: int) -> None:
        """Make the move, if any, that `choose` returns for the meld or the seat clicked."""
        self.drop_hint()
        self.focus_hand()
        await self.play(partial(choose, index))

    def _click_card(self, slot: Slot) -> None:
        self.drop_hint()
        self.focus_hand()
        self.controls.click_card(slot)

    def _click_pile(self, action: str) -> None:
        self.drop_hint()
        self.focus_hand()
        self.app.call_later(self.app.perform, action)

    def _meld_choice(self) -> MeldChoice:
        controls = self.controls
        return MeldChoice(
            preview=controls.ways.preview,
            fitting_melds=controls.ways.melds,
            on_meld_click=partial(self._click, controls.click_meld),
            on_seat_click=partial(self._click, controls.click_seat),
        )

    def _pile_buttons(self) -> PileButtons:
        """Return what clicks on the stock and on the discard do just now."""
        if self.banner.holds_turn:
            return PileButtons()
        if self.controls.phase == "draw":
            return PileButtons(self._pile_button("liverpool.draw", "draw"), self._discard_button())
        return PileButtons(discard=self._discard_button())

    def _discard_button(self) -> PileButton:
        controls = self.controls
        phase = controls.phase
        if controls.side_buyer is not None:
            return self._pile_button(*_DISCARD_CLICKS["buy"])
        may_not_take = phase == "draw" and not may_take(controls.view.table)
        if phase not in _DISCARD_CLICKS or may_not_take or controls.told_to_decline:
            return PileButton()
        helps = prompts.urges_offer(controls) or phase == "call"
        return self._pile_button(*_DISCARD_CLICKS[phase], highlighted=helps)

    def _pile_button(self, action: str, verb: str, highlighted: bool = False) -> PileButton:
        label = f"{self.label(action)} {verb}"
        return PileButton(label, partial(self._click_pile, action), highlighted)

    def hand_display(self) -> HandDisplay:
        question = self.status() if self._asking_openly else ""
        return hand_display(self.look, self.controls, self._click_card, question)

    def _paint_cut(self, canvas: Canvas) -> None:
        controls = self.controls
        roomy = self.board.table.roomy
        paint_cut(canvas, self.look, roomy, controls.view.table, controls.depth, controls.aim_cut)
        self.paint_notice(canvas, Rect(0, canvas.height - 1, canvas.width, 1))

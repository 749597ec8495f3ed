"""The Liverpool table."""

from collections.abc import Callable, Iterable
from functools import partial

from textual.geometry import Size
from textual.widget import Widget

from kcorner.controls.liverpool import buy_keys, prompts
from kcorner.controls.liverpool.arranging import Slot
from kcorner.controls.liverpool.controls import LiverpoolControls
from kcorner.core.cards import JOKER
from kcorner.games.liverpool.legality import may_take
from kcorner.games.liverpool.model import Kind, Move
from kcorner.games.liverpool.views import View
from kcorner.live.background import in_thread
from kcorner.ui.draw.canvas import Canvas
from kcorner.ui.liverpool import moments
from kcorner.ui.liverpool.cut import paint_cut
from kcorner.ui.liverpool.hand import own_hand
from kcorner.ui.liverpool.melds_pane import MeldsPane, Offer
from kcorner.ui.liverpool.panes import board
from kcorner.ui.liverpool.piles import Spot
from kcorner.ui.table.hand import Tray
from kcorner.ui.table.screen import TableScreen
from kcorner.ui.terminal.internals import now
from kcorner.ui.widgets.base_app import bindings
from kcorner.ui.widgets.page import FooterKey
from kcorner.ui.widgets.pane import Pane

_BUYING = ("buy", "no_buys", "good_buys")
_ON_THE_DISCARD = {
    "draw": ("any.confirm", "take"),
    "call": ("any.confirm", "call"),
    "buy": ("liverpool.buy", "buy"),
    "play": ("liverpool.discard", "discard"),
    "shed": ("liverpool.discard", "discard"),
}


class CutPane(Pane, can_focus=True):
    pass


class LiverpoolTable(TableScreen[View, Move]):
    BINDINGS = bindings(
        "liverpool", joker=f"rank({JOKER.rank})", move_left="shift(-1)", move_right="shift(1)"
    )
    KEY_CONTEXTS = ("liverpool", "table")
    FINAL_ACTIONS = ("confirm", "draw", "discard", "lay_all", *_BUYING)
    CONTROLS = LiverpoolControls
    controls: LiverpoolControls
    moment = staticmethod(moments.moment)
    ending = staticmethod(moments.ending)
    _prompt_width = 0

    def compose_body(self) -> Iterable[Widget]:
        hand = self.hand_pane(has_line=True)
        self.board = board(self.position, self.log_pane, self._offer, self._spots, hand)
        yield self.board
        yield CutPane(self._paint_cut, id="cut")

    def fit_window(self, window: Size) -> None:
        super().fit_window(window)
        self._prompt_width = window.width - 2

    def seen(self) -> None:
        controls = self.controls
        cutting = self.controls.phase == "cut"
        self.set_class(cutting, "-cutting")
        super().seen()
        if self.pane == "cut":
            self.focus_hand()
        if controls.holding.reading.lay_all:
            ways = controls.ways
            self.run_worker(in_thread(lambda _: ways.look_ahead()))
        in_the_open = self.hotseat.awaited_in_the_open is not None
        if (
            controls.phase in ("draw", "buy", "call") or in_the_open
        ):  # They can follow one's own move.
            self.app.guard.arrive(now())

    def focus_hand(self) -> None:
        self.set_focus(self.query_one("#cut" if self.has_class("-cutting") else "#hand"), False)

    def final_actions(self) -> tuple[str, ...]:
        return super().final_actions() or _BUYING

    def refuse(self, reason: str) -> None:
        super().refuse(reason or self.prompt())

    def prompt(self) -> str:
        return prompts.prompt(self.controls, self._prompt_width)

    def turn_keys(self) -> list[FooterKey]:
        if self.pane in ("scores", "log"):
            return [("any.up any.down", "scroll"), ("table.next_pane", "pane")]
        return prompts.turn_keys(self.controls)

    def footer(self) -> list[FooterKey]:
        in_the_open = self.hotseat.awaited_in_the_open is not None
        usual = super().footer()
        return [*prompts.side_keys(self.controls, in_the_open), *usual[1 if in_the_open else 0 :]]

    def legend(self) -> list[str]:
        changed = "Blue cards" if self.look.solid else "Underlined or double-edged cards"
        assists = [
            "• →3 on a card means that it fits meld 3, and ★3 that it frees a joker there.",
            "• Dull cards in your hand aren't helping.",
        ]
        return [
            *(assists if self.controls.assisted else ()),
            "• In a meld, ★ is a joker, with the rank that it stands for. … stands for more cards.",
            f"• {changed} in melds have landed since your last turn.",
            "• A discard that a player has taken or bought, and still has, is listed after "
            '"holds", or lies face up in their hand.',
        ]

    def key_help(self) -> list[tuple[str, str]]:
        return [
            *super().key_help(),
            (self.label("any.up any.down"), "Scroll the melds"),
            ("Mouse", "Click a pile, or a card and then a meld or the discard; twice picks a card"),
        ]

    async def action_draw(self) -> None:
        if (seat := self.controls.side_buyer) is not None and self.hotseat.viewer is None:
            await self._answer_on_the_side(seat, "pass")
        else:
            await self.play(self.controls.draw)

    async def action_buy(self) -> None:
        if (seat := self.controls.side_buyer) is not None:
            await self._answer_on_the_side(seat, "buy")
            return
        serial = self.update.serial
        asked = self.my_turn
        await self.play(self.controls.buy)
        if asked and not self.my_turn and self.update.serial == serial:
            self.notice = "You have asked for it. An earlier seat has first choice."

    async def action_lay_all(self) -> None:
        await self.play(self.controls.lay_all)

    async def action_discard(self) -> None:
        self.app.guard.spend()  # A doubled key is not a second thought.
        await self.play(self.controls.discard)

    async def action_no_buys(self) -> None:
        seat = self.hotseat.viewer if self.controls.side_buyer is None else self.controls.side_buyer
        if seat is not None and not self.update.guidance:
            notice = buy_keys.toggle_buys(self.controls, seat)
            await self._go_on()
            self.notice = notice

    async def action_good_buys(self) -> None:
        offers, notice = buy_keys.other_buy_offers(self.controls)
        problem = self.app.change_settings(buy_offers=offers)
        await self._go_on()
        self.notice = problem or notice

    async def _answer_on_the_side(self, seat: int, kind: Kind) -> None:
        self.controls.buying.say(seat, self.update, kind)
        await self._go_on()

    async def _go_on(self) -> None:
        self.app.guard.spend()
        await self.flow.proceed()

    def action_other_way(self) -> None:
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
            melds.top += down
        else:
            super().action_arrow(across, down)

    def action_hint(self) -> None:
        view = self.update.view
        if self.controls.phase == "cut" and self.hints_allowed:
            self.notice = (
                f"Aim {view.table.exact_cut / view.stock_size:.0%} of the way from the top."
            )
        else:
            super().action_hint()

    def action_view(self) -> None:
        from kcorner.ui.liverpool.pickups import PickupsScreen  # Only here: it costs start-up time.

        self.app.push_screen(
            PickupsScreen(self.update.view, self.controls.names, self.controls.assisted)
        )

    async def _click(self, choose: Callable[[int], Move | None], at: int) -> None:
        self.drop_hint()
        self.focus_hand()
        await self.play(partial(choose, at))

    def _click_card(self, slot: Slot) -> None:
        self.drop_hint()
        self.focus_hand()
        self.controls.click_card(slot)

    def _click_pile(self, action: str) -> None:
        self.drop_hint()
        self.focus_hand()
        self.app.call_later(self.app.perform, action)

    def _offer(self) -> Offer:
        controls = self.controls
        clicks = (
            partial(self._click, click) for click in (controls.click_meld, controls.click_seat)
        )
        return Offer(controls.ways.preview, controls.ways.melds, *clicks)

    def _spots(self) -> tuple[Spot, Spot]:
        def spot(action: str, verb: str, lit: bool = False) -> Spot:
            return Spot(f"{self.label(action)} {verb}", partial(self._click_pile, action), lit)

        if self.stage.holding:
            return Spot(), Spot()
        controls = self.controls
        phase = self.controls.phase
        stock = spot("liverpool.draw", "draw") if phase == "draw" else Spot()
        if controls.side_buyer is not None:
            return stock, spot(*_ON_THE_DISCARD["buy"])
        barred = phase == "draw" and not may_take(controls.view.table)
        if phase not in _ON_THE_DISCARD or barred or controls.told_to_decline:
            return stock, Spot()
        lit = bool(controls.holding.offer_does) or phase == "call"
        return stock, spot(*_ON_THE_DISCARD[phase], lit)

    def tray(self) -> Tray:
        question = "" if self.hotseat.awaited_in_the_open is None else self.status()
        return own_hand(self.look, self.controls, self._click_card)._replace(question=question)

    def _paint_cut(self, canvas: Canvas) -> None:
        controls = self.controls
        paint_cut(
            canvas,
            self.look,
            self.board.table.roomy,
            controls.view.table,
            controls.depth,
            controls.aim_cut,
        )
        self.paint_notice(canvas, canvas.area.split_top(canvas.area.h - 1)[1])

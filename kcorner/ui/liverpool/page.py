"""The Liverpool table as it is shown: its panes, its status line and its footer."""

from functools import partial

from kcorner.games.liverpool.legality import buys_left, may_take
from kcorner.text import says, whose
from kcorner.ui.draw.canvas import Canvas, Rect, width_of
from kcorner.ui.liverpool.choosing import tabled_by
from kcorner.ui.liverpool.cut import paint_cut
from kcorner.ui.liverpool.panes import Spot, paint_table
from kcorner.ui.liverpool.turn import TurnTable
from kcorner.ui.liverpool.wording import describe, meld_numbers
from kcorner.ui.page import FooterKey, as_sentence
from kcorner.ui.table.hand import hand_height

_ACROSS = "any.left any.right"
_QUESTIONS = ("buy", "call", "cut")
_ON_THE_DISCARD = {
    "draw": ("any.confirm", "take"),
    "call": ("any.confirm", "call"),
    "buy": ("liverpool.buy", "buy"),
    "play": ("liverpool.discard", "discard"),
    "shed": ("liverpool.discard", "discard"),
}


class LiverpoolTable(TurnTable):
    CONTEXTS = ("liverpool", "table")
    PANES = ("Hand", "Melds", "Log")

    def asked_of(self, seat: int) -> str:
        phase, name = self.view.table.phase, self.names[seat]
        if phase in ("buy", "call"):
            return f"{name} may {phase} {self.view.discard}"
        return f"{whose(name)} {'cut' if phase == 'cut' else 'turn'}"

    def whose_turn(self) -> str:
        table = self.view.table
        if table.phase in ("buy", "call") and not self.my_turn:
            return f"{whose(self.names[table.turn])} turn"
        return super().whose_turn()

    def status(self) -> str:
        table, skips = self.view.table, f"{self.key('any.confirm')} skips ahead."
        if self.my_turn or self.keeper.lost or table.phase not in _QUESTIONS:
            return super().status()
        if table.phase == "cut":
            return f"{says(self.names[table.cutter], 'be')} cutting. {skips}"
        return f"The others may {table.phase} {self.view.discard}. {skips}"

    def prompt(self) -> str:
        enter, space = self.key("any.confirm"), self.key("liverpool.draw")
        table, card, helps = self.view.table, self.view.discard, self.reading.helps
        offer = f"{card}, which {helps}" if helps else str(card)
        if self.pane != "Hand":
            what = "opens the score sheet" if self.pane == "Melds" else "goes back to the hand"
            return f"{enter} {what}."
        if self.told_to_decline:
            return f"{enter} leaves {card}, and {'draws' if self.phase == 'draw' else 'passes'}."
        if self.phase == "cut":
            return f"{enter} cuts here."
        if self.phase == "buy":
            buys, passes = f"{self.key('liverpool.buy')} buys {offer}.", f"{space} passes."
            cost = "It comes with a stock card."
            if table.contract.whole:
                cost = "Your runs must hold 2 more cards."
            return f"{self._fitted(buys, cost, len(passes) + 1)} {passes}"
        if self.phase != "draw":
            return self._tabling_prompt()
        remakes = table.remade < table.rules.remakes and len(table.discards) > 1
        draws = f"{space} {'draws' if self.view.stock_size or remakes else 'ends the deal'}."
        if may_take(table):
            return f"{enter} takes {offer}. {draws}"
        return f"After three laps of taking, you must draw. {draws}"

    def _tabling_prompt(self) -> str:
        enter, other = self.key("any.confirm"), f"{self.key('liverpool.draw')} passes."
        if self.selected and self.discarding:
            how = " anyway" if self.warned else ", and you are out" * (len(self.cards) == 1)
            other = f"{self.key('liverpool.discard')} discards {self.selected.card}{how}."
        if move := self.move:
            doing = f"{enter} {describe(self.view.table, move)}."
        elif not self.ways:
            return self._fitted(self._picking_prompt(), other) if self.picked else other
        elif all(way.plays[0].swap for way in self.ways):
            doing = f"{enter} asks where the freed joker goes."
        else:
            where = meld_numbers([way.plays[0] for way in self.ways], "or")
            doing = f"{enter} asks where it goes: {where}."
        return self._fitted(doing, f"{self.key(_ACROSS)} other ways." if self.asking else other)

    def _picking_prompt(self) -> str:
        contract = self.view.table.contract
        size = len(self.cards) if contract.whole else contract.size
        if self.reading.near and len(self.picked) < size:
            return f"{len(self.picked)} of {size} cards picked."
        return as_sentence(self.obstacle)

    def _fitted(self, first: str, second: str, kept_free: int = 0) -> str:
        both = f"{first} {second}"
        return both if width_of(both) + kept_free <= self.shell.size[0] - 2 else first

    def paint_panes(self, canvas: Canvas, area: Rect) -> None:
        look, view, move = self.look, self.view, self.move
        if self.phase == "cut":
            paint_cut(canvas, look, area, view.table, self.depth, self.aim_cut)
            return
        above, below = area.split_top(area.h - hand_height(area) - 1)
        self.melds.focused = self.pane == "Melds"
        self.melds.on_meld, self.melds.on_seat = self.click_meld, self.click_seat
        paint_table(canvas, look, above, view, self.log, self.melds, self.seats, self._spots())
        self.paint_own_hand(canvas, below, tabled_by(move) if move else ())

    def _spots(self) -> tuple[Spot, Spot]:
        def spot(action: str, verb: str, lit: bool = False) -> Spot:
            return Spot(f"{self.key(action)} {verb}", partial(self.click_pile, action), lit)

        stock = spot("liverpool.draw", "draw") if self.phase == "draw" else Spot()
        barred = self.phase == "draw" and not may_take(self.view.table)
        if not self.phase or barred or self.told_to_decline:
            return stock, Spot()
        lit = bool(self.reading.helps) or self.phase == "call"
        return stock, spot(*_ON_THE_DISCARD[self.phase], lit)

    def turn_keys(self) -> list[FooterKey]:
        """They don't follow the cursor, which keeps a cursor move cheap."""
        table, reading, move = self.view.table, self.reading, self.move
        arrange = [(_ACROSS, "card"), ("liverpool.sort", "sort")]
        if self.pane != "Hand":
            return [("any.up any.down", "scroll"), ("table.next_pane", "pane")]
        if self.phase == "cut":
            return [(_ACROSS, "one card"), ("any.up any.down", "further"), ("any.confirm", "cut")]
        if self.phase == "draw":
            take = [("any.confirm", "take")] * (may_take(table) and not self.told_to_decline)
            return [*take, ("liverpool.draw", "draw"), *arrange]
        if self.phase == "buy":
            choosy = "ask always" if self.viewer in self.choosy else "ask if it helps"
            fewer = [("liverpool.no_buys", "no more buys"), ("liverpool.good_buys", choosy)]
            left = buys_left(table, self.viewer or 0)
            keys = [
                ("liverpool.buy", f"buy ({left} left)" if left else "buy"),
                ("liverpool.draw", "pass"),
            ]
            return keys if self.lesson else keys + fewer
        ways = []
        if move and move in self.ways and len(self.ways) > 1 and (self.aim or move.melds):
            ways = [("liverpool.other_way", f"way {self.ways.index(move) + 1}/{len(self.ways)}")]
        if self.phase == "call":
            return [("any.confirm", "call"), ("liverpool.draw", "pass"), *ways]
        tables = bool(reading.downs or reading.lay_all)
        going = "go out" if table.contract.whole else "go down"
        return [
            *[("any.confirm", going if reading.near else "lay off")] * tables,
            *ways,
            ("liverpool.discard", "discard"),
            *[("liverpool.lay_all", "lay all")] * (len(reading.layable) > 1),
            *[("liverpool.draw", "pick")] * tables,
            *arrange * (not tables and not table.just_down),
        ]

    def legend(self) -> list[str]:
        changed = "Blue cards" if self.look.solid else "Underlined cards"
        return [
            "• →3 on a card means that it fits meld 3, and ★3 that it frees a joker there.",
            "• In a meld, ★ is a joker, with the rank that it stands for. 7×4 is a book of four.",
            f"• {changed} in melds have landed since your last turn. Dull cards in your hand "
            "aren't helping.",
            '• "holds" lists the discards that a player has taken or bought, and still has.',
        ]

    def key_help(self) -> list[tuple[str, str]]:
        return [
            *[entry for entry in super().key_help() if entry[0] != "Mouse"],
            (self.key("any.up any.down"), "Scroll the melds"),
            ("Mouse", "Click a pile, or a card and then a meld or the discard; twice picks a card"),
        ]

    def do_hint(self) -> None:
        if self.phase != "cut":
            super().do_hint()
            return
        table = self.view.table
        self.notice = f"Aim {table.exact_cut / self.view.stock_size:.0%} of the way from the top."

    def do_view(self) -> None:
        from kcorner.ui.liverpool.pickups import PickupsPage

        self.shell.open(PickupsPage(self.shell, self.view, self.names))

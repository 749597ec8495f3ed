"""The Liverpool table: the keys of each phase of a turn, and what the screen says about them."""

from typing import Any

from kcorner.cards import JOKER, Card
from kcorner.game import Illegal
from kcorner.games.liverpool import aids
from kcorner.games.liverpool.legality import check_may_lay_off, check_turn, may_take
from kcorner.games.liverpool.melds import plays_for
from kcorner.games.liverpool.model import Move
from kcorner.session import Session
from kcorner.text import says, whose
from kcorner.ui.draw.canvas import Canvas, Rect, width_of
from kcorner.ui.liverpool.choosing import ChoosingTable, tabled_by
from kcorner.ui.liverpool.cut import first_depth, paint_cut
from kcorner.ui.liverpool.panes import Spot, paint_table
from kcorner.ui.liverpool.reading import what_it_does
from kcorner.ui.liverpool.wording import describe, meld_numbers
from kcorner.ui.page import FooterKey, as_sentence
from kcorner.ui.shell import Shell
from kcorner.ui.table.hand import hand_height
from kcorner.ui.table.lesson import Lesson

_CUT_STRIDE = 8
_ACROSS = "any.left any.right"


class LiverpoolTable(ChoosingTable):
    CONTEXTS = ("liverpool", "table")
    PANES = ("Hand", "Melds", "Log")
    FINAL_ACTIONS = ("confirm", "draw", "discard", "buy", "no_buys", "good_buys", "lay_all")
    TURN_ACTIONS = ("other_way",)

    def __init__(self, shell: Shell, session: Session, lesson: Lesson | None = None) -> None:
        super().__init__(shell, session, lesson)
        self.depth = 0
        self.not_buying: set[int] = set()
        self.choosy: set[int] = set()
        """The seats that are asked to buy only what helps them."""
        self._warned: Card | None = None
        self.melds.on_meld, self.melds.on_seat = self._click_meld, self._click_seat

    def seen(self) -> None:
        super().seen()
        self._warned = None
        if self.view.table.phase == "cut":
            self.not_buying.clear()
            self.depth = first_depth(self.view.table, str(self.record.hands[-1].deal))
        if self.my_turn:
            self.pane = "Hand"
        if self.phase in ("draw", "buy", "call"):  # These can follow the person's own move.
            self.shell.guard.arrive(self.shell.host.now())

    def make(self, *moves: Any) -> bool:
        was_chosen, self.chosen = self.chosen, False
        if not (made := super().make(*moves)):
            self.chosen = was_chosen
        return made

    def beats_before(self, move: Any) -> float:
        if move.kind == "pass":
            return 0
        return 2 if self.view.events and self.view.events[-1].kind == "down" else 1

    def answer_for(self, seat: int) -> Move | None:
        if seat not in self.not_buying | self.choosy:
            return None
        view = self.session.look(seat)
        if view.table.phase != "buy":
            return None
        declines = seat in self.not_buying or not what_it_does(view, aids.progress(view))
        return Move(seat, "pass") if declines else None

    def keeps_cards(self) -> bool:
        """While a draw waits only for answers that need nobody at the keyboard."""
        table, seat = self.session.look(None).table, self.record.to_act
        if seat is None or table.phase != "buy" or table.turn != self.viewer:
            return False
        return not self.record.players[seat].human or self.answer_for(seat) is not None

    def whose_turn(self) -> str:
        table = self.view.table
        if self.phase in ("buy", "call", "cut"):
            return {"buy": "Buy?", "call": "Liverpool!", "cut": "Your cut"}[self.phase]
        if table.phase in ("buy", "call"):
            return f"{whose(self.record.names[table.turn])} turn"
        return super().whose_turn()

    def status(self) -> str:
        table, enter = self.view.table, self.key("any.confirm")
        if self.my_turn or self.keeper.lost or table.phase not in ("buy", "call", "cut"):
            return super().status()
        if table.phase == "cut":
            return f"{says(self.record.names[table.cutter], 'be')} cutting. {enter} skips ahead."
        return f"The others may {table.phase} {self.view.discard}. {enter} skips ahead."

    def prompt(self) -> str:
        enter, space = self.key("any.confirm"), self.key("liverpool.draw")
        card, helps = self.view.discard, self.reading.helps
        offer = f"{card}, which {helps}" if helps else str(card)
        if self.pane != "Hand":
            what = "opens the score sheet" if self.pane == "Melds" else "goes back to the hand"
            return f"{enter} {what}."
        if self.phase == "cut":
            return f"{enter} cuts here."
        if self.phase == "buy":
            buy = f"{self.key('liverpool.buy')} buys {offer}"
            return self._fitted(f"{buy}. {space} passes.", "A buy brings a stock card too.")
        if self.phase == "draw" and not may_take(self.view.table):
            return f"Nobody has drawn for three laps, so you must: {space}."
        if self.phase == "draw":
            ends = "" if self._can_draw() else ", which ends the deal"
            return f"{enter} takes {offer}. {space} draws{ends}."
        other = self._discard_prompt() if self.discarding else f"{space} passes."
        if move := self.move:
            other = f"{self.key(_ACROSS)} other ways." if self.asking else other
            return self._fitted(f"{enter} {describe(self.view.table, move)}.", other)
        if self.ways:
            where = meld_numbers([play for way in self.ways for play in way.plays], "or")
            swaps = all(way.plays[0].swap for way in self.ways)
            question = "where the freed joker goes" if swaps else f"where it goes: {where}"
            return self._fitted(f"{enter} asks {question}.", other)
        if self.picked:
            return as_sentence(self.obstacle)
        return (
            other
            if self.reading.near or self.phase == "shed"
            else self._fitted(other, as_sentence(self.obstacle))
        )

    def _fitted(self, first: str, second: str) -> str:
        both = f"{first} {second}"
        return both if width_of(both) <= self.shell.size[0] - 2 else first

    def _discard_prompt(self) -> str:
        card = self.selected and self.selected.card
        out = ", and you are out" if len(self.cards) == 1 else ""
        return f"{self.key('liverpool.discard')} discards {card}{out}."

    def _can_draw(self) -> bool:
        table = self.view.table
        remakes = table.remade < table.rules.remakes and len(table.discards) > 1
        return bool(self.view.stock_size or remakes)

    def turn_keys(self) -> list[FooterKey]:
        table, move = self.view.table, self.move
        if self.pane != "Hand":
            return [("any.up any.down", "scroll"), ("table.next_pane", "pane")]
        if self.phase == "cut":
            return [(_ACROSS, "a card"), ("any.up any.down", "further"), ("any.confirm", "cut")]
        sort = ("liverpool.sort", "sort")
        if self.phase == "buy":
            fewer = [
                ("liverpool.no_buys", "no more buys"),
                (
                    "liverpool.good_buys",
                    "any card" if self.viewer in self.choosy else "only if it helps",
                ),
            ]
            return [
                ("liverpool.buy", "buy"),
                ("liverpool.draw", "pass"),
                *fewer * (not self.lesson),
            ]
        if self.phase == "draw":
            take = [("any.confirm", f"take {self.view.discard}")] * may_take(table)
            return [*take, ("liverpool.draw", "draw"), (_ACROSS, "card"), sort]
        at = self.ways.index(move) + 1 if move in self.ways else 0
        ways = [("liverpool.other_way", f"way {at}/{len(self.ways)}")] * (
            at > 0 and len(self.ways) > 1
        )
        if self.phase == "call":
            return [("any.confirm", "call"), ("liverpool.draw", "pass"), *ways]
        verb = "go down" if self.reading.near else "lay off"
        return [
            *[("any.confirm", verb)] * bool(self.ways or move),
            *ways,
            ("liverpool.discard", "discard"),
            *[("liverpool.lay_all", "lay all")] * (len(self.reading.layable) > 1),
            *[("liverpool.draw", "pick")] * (self.phase == "play" and not table.just_down),
            *[(_ACROSS, "card"), sort] * (not self.ways and not table.just_down),
        ]

    def key_help(self) -> list[tuple[str, str]]:
        return [
            *[entry for entry in super().key_help() if entry[0] != "Mouse"],
            (self.key("any.up any.down"), "Scroll the melds"),
            ("→3 ★3", "On a card: it fits meld 3, or can be swapped for a joker there"),
            ("Mouse", "Click a pile, or a card and then a meld or the discard; twice picks a card"),
        ]

    def paint_panes(self, canvas: Canvas, area: Rect) -> None:
        look, view, move = self.look, self.view, self.move
        if self.phase == "cut":
            paint_cut(canvas, look, area, view.table, self.depth, self._aim_cut)
            return
        above, below = area.split_top(area.h - hand_height(area) - 1)
        self.melds.focused = self.pane == "Melds"
        paint_table(canvas, look, above, view, self.log, self.melds, self.seats, self._spots())
        self.paint_own_hand(canvas, below, tabled_by(move) if move else ())

    def _spots(self) -> tuple[Spot, Spot]:
        stock = f"{self.key('liverpool.draw')} draw" if self.phase == "draw" else ""
        action, verb = {
            "draw": ("any.confirm", "take"),
            "call": ("any.confirm", "call"),
            "buy": ("liverpool.buy", "buy"),
        }.get(self.phase, ("liverpool.discard", "discard"))
        usable = self.my_turn and (self.phase != "draw" or may_take(self.view.table))
        return (
            Spot(stock, self.do_draw if stock else None),
            Spot(
                f"{self.key(action)} {verb}" * usable,
                (lambda: self._click_discard(action)) if usable else None,
                bool(self.reading.helps) or self.phase == "call",
            ),
        )

    def perform(self, name: str) -> None:
        if name != "discard":
            self._warned = None
        if name in ("no_buys", "good_buys"):
            self._change_buying(self.not_buying if name == "no_buys" else self.choosy)
        else:
            if self.hint and name in ("left", "right", "up", "down"):
                self.take_aim(None)
            super().perform(name)

    def _act(self, kind: Any, **details: Any) -> None:
        assert self.viewer is not None
        self.make(Move(self.viewer, kind, **details))

    def _allowed(self, kind: str) -> bool:
        try:
            check_turn(self.view.table, self.viewer, kind)
            if kind == "lay":
                check_may_lay_off(self.view.table, self.viewer)
        except Illegal as error:
            self.refuse(str(error))
            return False
        return True

    def confirm(self) -> None:
        if self.pane == "Melds":
            self.open_sheet()
        elif self.pane == "Log":
            self.pane = "Hand"
        elif self.phase == "cut":
            self._act("cut", number=self.depth)
        elif self.phase == "draw":
            self._act("take")
        elif move := self.move:
            self.make(move)
        elif self.ways:
            self.take_aim(self.ways[0])
        else:
            self.refuse(self.obstacle or self.prompt())

    def do_draw(self) -> None:
        if self.phase == "play":
            self.toggle_pick()
        elif self._allowed(kind := "pass" if self.phase in ("buy", "call") else "draw"):
            self._act(kind)

    def do_buy(self) -> None:
        if self.phase == "buy":
            self._act("buy")
        else:
            self.refuse("there is nothing to buy in your own turn")

    def _change_buying(self, seats: set[int]) -> None:
        if self.viewer is None or self.lesson:
            return
        seats ^= {self.viewer}
        self.shell.guard.spend()
        if self.my_turn and (answer := self.answer_for(self.viewer)):
            self.make(answer)
        action, rule = (
            ("no_buys", "No more buys in this deal.")
            if self.viewer in self.not_buying
            else ("good_buys", "You'll be offered only buys that help.")
        )
        fewer = self.viewer is None or self.viewer in self.not_buying | self.choosy
        undo = f"{rule} {self.key(f'liverpool.{action}')} undoes that."
        self.notice = (
            "" if self.viewer is None else undo if fewer else "You'll be offered every buy."
        )

    def do_lay_all(self) -> None:
        if self.reading.lay_all:
            self.make(self.reading.lay_all)
        elif self._allowed("lay"):
            self.refuse("nothing can be laid off")

    def do_discard(self) -> None:
        if not self._allowed("discard") or not self.selected:
            return
        card = self.selected.card
        if card != self._warned and (doubt := self._doubt(card)) and not self.lesson:
            self._warned = card
            self.refuse(f"{doubt}. {self.key('liverpool.discard')} again discards it.")
            self.shell.guard.spend()  # A doubled key is not a second thought.
        else:
            self._act("discard", cards=(card,))

    def _doubt(self, card: Card) -> str:
        """Why the player may not mean to discard that card."""
        reading = self.reading
        if len(self.cards) == 1:
            return ""
        if reading.downs:
            return f"you could go down before losing {card}"
        has_choice = reading.lay_all or any(slot.card not in reading.fits for slot in self.cards)
        if card in reading.fits and has_choice:
            return f"{card} fits meld {reading.fits[card][0].meld + 1}"
        if card in reading.layable:
            return f"{card} can be laid off"
        return "a joker fits anywhere" if card == JOKER and has_choice else ""

    def do_view(self) -> None:
        from kcorner.ui.liverpool.pickups import PickupsPage

        self.shell.open(PickupsPage(self.shell, self.view, self.record.names))

    def arrow(self, across: int, down: int) -> None:
        if self.phase == "cut":
            self._aim_cut(self.depth + across - down * _CUT_STRIDE)
        elif self.asking:
            self.do_other_way(across + down)
        elif down and self.pane != "Log" and self.melds.overflows:
            self.melds.top += down
        else:
            super().arrow(across, down)

    def _aim_cut(self, depth: int) -> None:
        depths = self.view.table.cut_depths
        self.depth = max(depths[0], min(depth, depths[-1]))

    def _click_discard(self, action: str) -> None:
        self.pane = "Hand"
        self.drop_hint()
        self.perform(action.partition(".")[2])

    def _click_seat(self, seat: int) -> None:
        if seat == self.viewer and self.phase == "play" and self.reading.near:
            self.pane = "Hand"
            self.confirm()

    def _click_meld(self, index: int) -> None:
        melds = self.view.table.melds
        if index >= len(melds):
            self._click_seat(self.view.table.turn)
            return
        if self.phase != "call" and not (self.my_turn and self._allowed("lay")):
            return
        self.drop_hint()
        ways = [way for way in self.ways if way.plays[-1].meld == index]
        ways = ways or [way for way in self.ways if way.plays[0].meld == index]
        if self.aim in ways or len(ways) == 1:
            self.make(self.aim if self.aim in ways else ways[0])
        elif ways:
            self.take_aim(ways[0])
        elif not self.ways:
            self.refuse(self.obstacle)
        else:
            self._place_on(index)

    def _place_on(self, index: int) -> None:
        """Twin melds count as one way, but a click may name either."""
        best = self.ways[0]
        fits = plays_for(best.plays[0].card, self.view.table.melds) if len(best.plays) == 1 else []
        if play := next((play for play in fits if play.meld == index), None):
            self.make(best._replace(plays=(play,)))
        else:
            self.refuse(f"that doesn't fit meld {index + 1}")

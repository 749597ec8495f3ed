"""The keys that make moves: cutting, drawing, buying, calling, tabling and discarding."""

from typing import Any

from kcorner.cards import JOKER, Card
from kcorner.game import Illegal
from kcorner.games.liverpool import bookkeeping
from kcorner.games.liverpool.legality import callers, check_may_lay_off, check_turn
from kcorner.games.liverpool.melds import plays_for
from kcorner.games.liverpool.model import Move
from kcorner.session import Session
from kcorner.ui.liverpool.choosing import ChoosingTable
from kcorner.ui.liverpool.cut import first_depth
from kcorner.ui.liverpool.reading import what_it_does
from kcorner.ui.shell import Shell
from kcorner.ui.table.lesson import Lesson

_CUT_STRIDE = 8
_BUYING = ("no_buys", "good_buys")


class TurnTable(ChoosingTable):
    """Enter and Space also skip ahead, so buying and discarding have keys of their own."""

    FINAL_ACTIONS = ("confirm", "draw", "discard", "buy", "lay_all", *_BUYING)
    TURN_ACTIONS = ("other_way",)

    def __init__(self, shell: Shell, session: Session, lesson: Lesson | None = None) -> None:
        super().__init__(shell, session, lesson)
        self.depth = 0
        self.not_buying: set[int] = set()
        self.choosy: set[int] = set()
        """The seats that are asked to buy only what helps them."""
        self.warned = False
        """Whether the selected card's discard has been questioned."""

    @property
    def told_to_decline(self) -> bool:
        """Whether a hint says to leave the discard, which Enter then does."""
        move: Any = self.hint and self.hint.moves[0]
        return bool(move) and move.kind in ("draw", "pass")

    def seen(self) -> None:
        super().seen()
        if self.view.table.phase == "cut":
            self.not_buying.clear()
            self.depth = first_depth(self.view.table, str(self.record.hands[-1].deal))
        if self.my_turn:
            self.pane = "Hand"
        if self.phase in ("draw", "buy", "call"):  # These can follow the person's own move.
            self.shell.guard.arrive(self.shell.host.now())

    def reconsider(self) -> None:
        super().reconsider()
        self.warned = False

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
        declines = seat in self.not_buying or not what_it_does(view, bookkeeping.progress(view))
        return Move(seat, "pass") if declines else None

    def has_secrets(self) -> bool:
        return bool(self.view.table.phase != "cut")

    def keeps_cards(self) -> bool:
        """While a draw waits only for answers that need nobody at the keyboard."""
        table, seat = self.session.look(None).table, self.record.to_act
        if seat is None or table.phase != "buy" or table.turn != self.viewer:
            return False
        return not self.record.players[seat].human or self.answer_for(seat) is not None

    def guarded_actions(self) -> tuple[str, ...]:
        return super().guarded_actions() or _BUYING

    def perform(self, name: str) -> None:
        if name in _BUYING:
            self._change_buying(self.not_buying if name == "no_buys" else self.choosy)
            return
        if self.hint and name in ("left", "right", "up", "down"):
            self.take_aim(None)
        super().perform(name)

    def _act(self, kind: Any, **details: Any) -> None:
        assert self.viewer is not None
        self.make(Move(self.viewer, kind, **details))

    def _allowed(self, kind: str) -> bool:
        """Refuses, with the rules' reason, if this is not the time for that kind of move."""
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
        elif self.told_to_decline:
            self.do_draw()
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
            self.refuse("there is nothing to buy just now")

    def _change_buying(self, seats: set[int]) -> None:
        seat = self.viewer
        if seat is None or self.lesson:
            return
        seats ^= {seat}
        self.shell.guard.spend()
        if self.my_turn and (answer := self.answer_for(seat)):
            self.make(answer)
        if seat in self.not_buying:
            self.notice = f"No more buys in this deal. {self.key('liverpool.no_buys')} undoes that."
        elif seat in self.choosy:
            self.notice = f"Only buys that help. {self.key('liverpool.good_buys')} undoes that."
        else:
            self.notice = "You will be offered every buy."

    def do_lay_all(self) -> None:
        if self.reading.lay_all:
            self.make(self.reading.lay_all)
        elif self._allowed("lay"):
            self.refuse("nothing can be laid off")

    def do_discard(self) -> None:
        if not self._allowed("discard") or not self.selected:
            return
        card = self.selected.card
        if not (self.warned or self.lesson) and (doubt := self._doubt(card)):
            self.warned = True
            self.refuse(doubt)
            self.shell.guard.spend()  # A doubled key is not a second thought.
        else:
            self._act("discard", cards=(card,))

    def _doubt(self, card: Card) -> str:
        """Why the player may not mean to discard that card."""
        reading, table = self.reading, self.view.table
        if len(self.cards) == 1:
            return ""
        if reading.downs:
            going = "out" if table.contract.whole else "down first"
            return f"you can go {going}, with {self.key('any.confirm')}"
        has_choice = reading.lay_all or any(slot.card not in reading.fits for slot in self.cards)
        if card in reading.fits and has_choice:
            called = self.phase == "play" and callers(table, table.turn, card)
            return f"{card} fits meld {reading.fits[card][0].meld + 1}" + (
                ", and could be called" if called else ""
            )
        if card in reading.layable:
            return f"{card} can be laid off, with {self.key('liverpool.lay_all')}"
        return "a joker is wild" if card == JOKER and has_choice else ""

    def arrow(self, across: int, down: int) -> None:
        if self.phase == "cut":
            self.aim_cut(self.depth + across - down * _CUT_STRIDE)
        elif self.asking:
            self.do_other_way(across + down)
        elif down and self.pane != "Log" and self.melds.overflows:
            self.melds.top += down
        else:
            super().arrow(across, down)

    def aim_cut(self, depth: int) -> None:
        depths = self.view.table.cut_depths
        self.depth = max(depths[0], min(depth, depths[-1]))

    def click_pile(self, action: str) -> None:
        self.pane = "Hand"
        self.drop_hint()
        self.perform(action.partition(".")[2])

    def click_seat(self, seat: int) -> None:
        if seat == self.viewer and self.phase == "play" and self.reading.near:
            self.click_pile("any.confirm")

    def click_meld(self, index: int) -> None:
        if index >= len(self.view.table.melds):  # One of the contract that is being proposed.
            self.click_seat(self.view.table.turn)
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
        elif self.ways:
            self._place_on(index)
        else:
            self.refuse(self.obstacle)

    def _place_on(self, index: int) -> None:
        """Twin melds count as one way, but a click may name either."""
        best = self.ways[0]
        fits = plays_for(best.plays[0].card, self.view.table.melds) if len(best.plays) == 1 else []
        if play := next((play for play in fits if play.meld == index), None):
            self.make(best._replace(plays=(play,)))
        else:
            self.refuse(f"that doesn't fit meld {index + 1}")

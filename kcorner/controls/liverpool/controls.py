"""The keys of a Liverpool turn: cutting, drawing, buying, calling, tabling and discarding.

Enter and Space also skip ahead, so buying and discarding have keys of their own.
"""

from collections.abc import Sequence
from random import Random

from kcorner.controls.base import Answer, Controls
from kcorner.controls.keys import Keymap
from kcorner.controls.liverpool.arranging import Slot, match
from kcorner.controls.liverpool.buying import Buying, buyer_on_the_side
from kcorner.controls.liverpool.holding import Holding
from kcorner.controls.liverpool.meld_choice import Ways, tabled_by
from kcorner.controls.liverpool.memos import memo_of, recall
from kcorner.controls.liverpool.warnings import doubt_about
from kcorner.controls.liverpool.wording import waiting_words
from kcorner.core.errors import Illegal
from kcorner.core.text import whose
from kcorner.games.liverpool.legality import check_may_lay_off, check_turn
from kcorner.games.liverpool.melds import plays_for
from kcorner.games.liverpool.model import Move, Table
from kcorner.games.liverpool.views import View
from kcorner.live import Memo, Update

_CUT_STRIDE = 8


def first_depth(table: Table) -> int:
    """Where the thumb starts. It varies, so that counting key presses is no use."""
    depths = table.cut_depths
    return Random(str(table)).choice(depths[len(depths) // 6 : -len(depths) // 3])


class LiverpoolControls(Controls[View, Move, Slot]):
    ways: Ways

    def __init__(self, keymap: Keymap, names: Sequence[str]) -> None:
        super().__init__(keymap, names)
        self.holding = Holding()
        self.depth = 0
        self.buying = Buying()
        self.warned = False
        """Whether the selected card's discard has been questioned."""
        self._deal = 0

    @property
    def cards(self) -> Sequence[Slot]:
        return self.holding.slots

    @property
    def phase(self) -> str:
        """What the viewer is being asked, or "" while somebody else is."""
        return self.view.table.phase if self.my_turn else ""

    @property
    def discarding(self) -> bool:
        return self.phase in ("play", "shed")

    @property
    def asking(self) -> bool:
        """Whether the arrow keys are choosing a way."""
        ways = self.ways
        return bool(ways.aim and ways.aim.plays and len(ways.all) > 1 and not self.hinted)

    @property
    def told_to_decline(self) -> bool:
        """Whether a hint says to leave the discard, which Enter then does."""
        return self.hinted is not None and self.hinted.kind in ("draw", "pass")

    def see(self, update: Update[View, Move]) -> None:
        self.update, holding = update, self.holding
        self._come_to_deal(update.number)
        if update.view.table.phase == "cut":
            self.depth = first_depth(update.view.table)
        if holding.follow(update.view, self.discarding, self.assisted):
            self.chosen = False
        holding.arrange(self.settings().sort)
        if not self.chosen:
            self.selected = min(self.cards, key=holding.promise) if self.discarding else None
        self.ways = Ways(update.view, holding.reading)
        self._reconsider()
        if update.guidance and update.guidance.move and self.discarding:
            self.point_at(update.guidance.move)
            self.chosen, self.ways.aim = False, None  # So that the rank's key stays on it.
        self.remember(update.view.seat)

    def _come_to_deal(self, number: int) -> None:
        if number != self._deal:
            self._deal = number
            self.holding.start_deal()

    def remember(self, seat: int | None) -> None:
        if seat is not None:
            self.keep(seat, memo_of(seat, self._deal, self.holding, self.buying))

    def recall(self, update: Update[View, Move], memo: Memo) -> None:
        self._come_to_deal(update.number)
        recall(memo, update, self.holding, self.buying)

    @property
    def is_down(self) -> bool:
        return self.view.table.is_down(self.view.seat)

    def _reconsider(self, trying: bool = False) -> None:
        """With no assists, the cards that aren't picked count only when the player tries them."""
        holding = self.holding
        slots = self.holding.picked
        if not slots and self.is_down and self.selected and (self.assisted or trying):
            slots = [self.selected]
        elif not slots and trying and self.view.table.contract.whole:
            slots = list(self.cards)
        cards = sorted(slot.card for slot in slots)
        self.ways.consider(tuple(cards) if self.phase == "play" else (), bool(holding.picked))
        self.warned = False

    def _making(self, move: Move) -> Move:
        self.holding.arrangement.leaving = [*self.holding.picked, *filter(None, [self.selected])]
        self.chosen = False
        return move

    @property
    def _seat(self) -> int:
        assert self.view.seat is not None
        return self.view.seat

    # The hand

    def of_rank(self, rank: int) -> list[Slot]:
        return sorted((slot for slot in self.cards if slot.rank == rank), key=self.holding.promise)

    def select(self, piece: Slot) -> None:
        self.selected = piece
        self.chosen = True
        self._reconsider()

    def toggle_pick(self) -> None:
        picked = self.holding.picked
        if self.selected in picked:
            picked.remove(self.selected)
        elif self.selected:
            picked.append(self.selected)
        self.chosen = True
        self._reconsider()

    def click_card(self, slot: Slot) -> None:
        again = slot == self.selected and self.chosen
        self.select(slot)
        if self.phase == "play" and (again or self.holding.picked):
            self.toggle_pick()

    def sort(self) -> str:
        arrangement = self.holding.arrangement
        arrangement.next_order()
        if arrangement.order == "meld" and not self.assisted:
            arrangement.next_order()
        self.holding.arrange(self.settings().sort)
        self.remember(self.view.seat)
        return arrangement.order

    def shift(self, step: int) -> None:
        self.holding.arrangement.move(self._to_arrange(), step)
        self.remember(self.view.seat)

    def group(self) -> None:
        holding = self.holding
        if holding.picked:
            holding.arrangement.gather(holding.picked)
            holding.picked = []
            self._reconsider()
        else:
            holding.arrangement.toggle_gap(self._to_arrange())
        self.remember(self.view.seat)

    def _to_arrange(self) -> Slot:
        if self.selected is None:
            raise Illegal("select a card first")
        self.chosen = True
        return self.selected

    # Choosing

    def steer(self, across: int, down: int, pane: str) -> bool:
        if self.phase == "cut":
            self.aim_cut(self.depth + across - down * _CUT_STRIDE)
        elif self.asking:
            self.ways.step(across + down)
        return self.phase == "cut" or self.asking

    def aim_cut(self, depth: int) -> None:
        depths = self.view.table.cut_depths
        self.depth = max(depths[0], min(depth, depths[-1]))

    def step_back(self, pane: str) -> bool:
        if self.ways.aim:
            self.ways.aim = None
        elif self.holding.picked:
            self.holding.picked = []
            self._reconsider()
        else:
            return False
        return True

    def point_at(self, move: Move | None) -> None:
        if move:
            self.holding.picked = []
            likeliest = sorted(self.cards, key=self.holding.promise)
            for slot in match(likeliest, (move.cards or tabled_by(move))[:1]):
                self.select(slot)
        self.ways.aim = move if move and (move.melds or move.plays) else None

    def offered(self) -> Move | None:
        if self.ways.move or self.ways.all or not (self.discarding and self.selected):
            return self.ways.move
        return Move(self._seat, "discard", (self.selected.card,))

    def may_play_through(self, moves: Sequence[Move]) -> bool:
        return moves[-1].kind != "discard"  # Enter never discards, not even to go out.

    # Moves

    def confirm(self) -> Move | None:
        """A refusal has no words where the status line already has them."""
        if self.told_to_decline:
            return self.draw()
        if self.phase == "cut":
            return Move(self._seat, "cut", number=self.depth)
        if self.phase == "draw":
            return self._making(Move(self._seat, "take"))
        self._try_selection()
        if self.ways.move:
            return self._making(self.ways.move)
        if not self.ways.all:
            raise Illegal(self.ways.obstacle)
        self.ways.aim = self.ways.all[0]
        return None

    def _try_selection(self) -> None:
        if not (self.assisted or self.ways.aim):
            self._reconsider(trying=True)

    def draw(self) -> Move | None:
        if self.phase == "play":
            self.toggle_pick()
            return None
        move = Move(self._seat, "pass" if self.phase in ("buy", "call") else "draw")
        check_turn(self.view.table, self._seat, move.kind)
        return self._making(move)

    def buy(self) -> Move:
        if self.phase != "buy":
            raise Illegal("there is nothing to buy just now")
        return self._making(Move(self._seat, "buy"))

    def lay_all(self) -> Move:
        if move := self.holding.reading.lay_all:
            return self._making(move)
        self._check_may_lay_off()
        raise Illegal("nothing can be laid off" if self.assisted else "assists are off")

    def discard(self) -> Move | None:
        check_turn(self.view.table, self._seat, "discard")
        if not self.selected:
            return None
        card = self.selected.card
        minded = self.assisted and not (self.warned or self.update.guidance)
        if minded and (doubt := doubt_about(card, self.holding, self.key)):
            self.warned = True
            raise Illegal(doubt)
        return self._making(Move(self._seat, "discard", (card,)))

    def _check_may_lay_off(self) -> None:
        check_turn(self.view.table, self._seat, "lay")
        check_may_lay_off(self.view.table, self._seat)

    def click_seat(self, seat: int) -> Move | None:
        melding = not self.is_down or (self.ways.move and self.ways.move.melds)
        return self.confirm() if seat == self._seat and self.phase == "play" and melding else None

    def click_meld(self, index: int) -> Move | None:
        if index >= len(self.view.table.melds):  # One of the contract that is being proposed.
            return self.click_seat(self.view.table.turn)
        if self.phase != "call":
            self._check_may_lay_off()
            self._try_selection()
        every = [way for way in self.ways.all if way.plays]
        aim = self.ways.aim
        ways = [way for way in every if way.plays[-1].meld == index]
        ways = ways or [way for way in every if way.plays[0].meld == index]
        if aim in ways or len(ways) == 1:
            return self._making(aim if aim in ways else ways[0])
        if ways:
            self.ways.aim = ways[0]
            return None
        if not every:
            raise Illegal(self.ways.obstacle)
        # Twin melds count as one way, but a click may name either.
        first, *others = every[0].plays
        for play in () if others else plays_for(first.card, self.view.table.melds):
            if play.meld == index:
                return self._making(every[0]._replace(plays=(play,)))
        raise Illegal(f"that doesn't fit meld {index + 1}")

    # The others

    @property
    def choosy(self) -> bool:
        """Whether a lone person is stopped only for a buy that helps."""
        return self.assisted and self.settings().buy_offers == "helpful"

    @property
    def side_buyer(self) -> int | None:
        seat = None if self.my_turn else buyer_on_the_side(self.update)
        return None if seat is None or self.buying.declines(seat, self._deal) else seat

    def answer_for(self, update: Update[View, Move]) -> Answer[Move] | None:
        return self.buying.answer_for(update, self.choosy)

    def asks_in_the_open(self, public: View) -> bool:
        return public.table.phase == "buy"

    def open_prompt(self, seat: int) -> str:
        if self.side_buyer is None:
            return super().open_prompt(seat)
        buy = self.key("liverpool.buy")
        space = self.key("liverpool.draw")
        return f"{self.names[seat]}: {buy} buys {self.view.discard}. {space} passes."

    def has_secrets(self) -> bool:
        return self.view.table.phase != "cut"

    def keeps_cards(self, public: View, seat: int) -> bool:
        return public.table.phase == "buy" and public.table.turn == seat

    def asked_of(self, seat: int) -> str:
        phase = self.view.table.phase
        name = self.names[seat]
        if phase in ("buy", "call"):
            return f"{name} may {phase} {self.view.discard}"
        return f"{whose(name)} {'cut' if phase == 'cut' else 'turn'}"

    def waiting_for(self, seat: int) -> tuple[str, str]:
        table = self.view.table
        buyer = self.side_buyer
        unnamed = table.phase in ("buy", "call") and (buyer is None or buyer == self.view.seat)
        note = f"{whose(self.names[table.turn])} turn" if unnamed else self.asked_of(seat)
        if buyer is not None and self.buying.said(buyer, self.update):
            return note, f"You have asked for {self.view.discard}."
        buy_key = "" if buyer is None else self.key("liverpool.buy")
        return note, waiting_words(self.view, self.names, buy_key)
